/* The first cuBLAS API's vector routines. Each macro is one argument list, followed by its routines. */
#ifndef HIPIFY_LEGACY_CUBLAS_LEVEL1_H
#define HIPIFY_LEGACY_CUBLAS_LEVEL1_H

#include "legacy_cublas_call.h"

/* Positions count from 1, in hipBLAS as in cuBLAS. */
#define HIPIFY_BLAS_REDUCE(name, Element, Result) \
  HIPIFY_HOST_FUNCTION Result hipifyBlas##name(int n, const Element *x, int incx) { \
    Result result = 0; \
    HIPIFY_BLAS_CALL(hipblas##name, n, x, incx, &result); \
    return result; \
  }
HIPIFY_BLAS_REDUCE(Snrm2, float, float)
HIPIFY_BLAS_REDUCE(Dnrm2, double, double)
HIPIFY_BLAS_REDUCE(Scnrm2, hipComplex, float)
HIPIFY_BLAS_REDUCE(Dznrm2, hipDoubleComplex, double)
HIPIFY_BLAS_REDUCE(Sasum, float, float)
HIPIFY_BLAS_REDUCE(Dasum, double, double)
HIPIFY_BLAS_REDUCE(Scasum, hipComplex, float)
HIPIFY_BLAS_REDUCE(Dzasum, hipDoubleComplex, double)
HIPIFY_BLAS_REDUCE(Isamax, float, int)
HIPIFY_BLAS_REDUCE(Idamax, double, int)
HIPIFY_BLAS_REDUCE(Icamax, hipComplex, int)
HIPIFY_BLAS_REDUCE(Izamax, hipDoubleComplex, int)
HIPIFY_BLAS_REDUCE(Isamin, float, int)
HIPIFY_BLAS_REDUCE(Idamin, double, int)
HIPIFY_BLAS_REDUCE(Icamin, hipComplex, int)
HIPIFY_BLAS_REDUCE(Izamin, hipDoubleComplex, int)

#define HIPIFY_BLAS_DOT(name, Element, zero) \
  HIPIFY_HOST_FUNCTION Element hipifyBlas##name(int n, const Element *x, int incx, const Element *y, int incy) { \
    Element result = zero; \
    HIPIFY_BLAS_CALL(hipblas##name, n, x, incx, y, incy, &result); \
    return result; \
  }
HIPIFY_BLAS_DOT(Sdot, float, 0)
HIPIFY_BLAS_DOT(Ddot, double, 0)
HIPIFY_BLAS_DOT(Cdotu, hipComplex, make_hipComplex(0, 0))
HIPIFY_BLAS_DOT(Zdotu, hipDoubleComplex, make_hipDoubleComplex(0, 0))
HIPIFY_BLAS_DOT(Cdotc, hipComplex, make_hipComplex(0, 0))
HIPIFY_BLAS_DOT(Zdotc, hipDoubleComplex, make_hipDoubleComplex(0, 0))

#define HIPIFY_BLAS_SCAL(name, Element, Scalar) \
  HIPIFY_HOST_FUNCTION void hipifyBlas##name(int n, Scalar alpha, Element *x, int incx) { \
    HIPIFY_BLAS_CALL(hipblas##name, n, &alpha, x, incx); \
  }
HIPIFY_BLAS_SCAL(Sscal, float, float)
HIPIFY_BLAS_SCAL(Dscal, double, double)
HIPIFY_BLAS_SCAL(Cscal, hipComplex, hipComplex)
HIPIFY_BLAS_SCAL(Zscal, hipDoubleComplex, hipDoubleComplex)
HIPIFY_BLAS_SCAL(Csscal, hipComplex, float)
HIPIFY_BLAS_SCAL(Zdscal, hipDoubleComplex, double)

#define HIPIFY_BLAS_AXPY(name, Element) \
  HIPIFY_HOST_FUNCTION void hipifyBlas##name(int n, Element alpha, const Element *x, int incx, Element *y, \
      int incy) { \
    HIPIFY_BLAS_CALL(hipblas##name, n, &alpha, x, incx, y, incy); \
  }
HIPIFY_BLAS_AXPY(Saxpy, float)
HIPIFY_BLAS_AXPY(Daxpy, double)
HIPIFY_BLAS_AXPY(Caxpy, hipComplex)
HIPIFY_BLAS_AXPY(Zaxpy, hipDoubleComplex)

#define HIPIFY_BLAS_COPY(name, Element) \
  HIPIFY_HOST_FUNCTION void hipifyBlas##name(int n, const Element *x, int incx, Element *y, int incy) { \
    HIPIFY_BLAS_CALL(hipblas##name, n, x, incx, y, incy); \
  }
HIPIFY_BLAS_COPY(Scopy, float)
HIPIFY_BLAS_COPY(Dcopy, double)
HIPIFY_BLAS_COPY(Ccopy, hipComplex)
HIPIFY_BLAS_COPY(Zcopy, hipDoubleComplex)

#define HIPIFY_BLAS_SWAP(name, Element) \
  HIPIFY_HOST_FUNCTION void hipifyBlas##name(int n, Element *x, int incx, Element *y, int incy) { \
    HIPIFY_BLAS_CALL(hipblas##name, n, x, incx, y, incy); \
  }
HIPIFY_BLAS_SWAP(Sswap, float)
HIPIFY_BLAS_SWAP(Dswap, double)
HIPIFY_BLAS_SWAP(Cswap, hipComplex)
HIPIFY_BLAS_SWAP(Zswap, hipDoubleComplex)

#define HIPIFY_BLAS_ROT(name, Element, Real, Sine) \
  HIPIFY_HOST_FUNCTION void hipifyBlas##name(int n, Element *x, int incx, Element *y, int incy, Real cosine, \
      Sine sine) { \
    HIPIFY_BLAS_CALL(hipblas##name, n, x, incx, y, incy, &cosine, &sine); \
  }
HIPIFY_BLAS_ROT(Srot, float, float, float)
HIPIFY_BLAS_ROT(Drot, double, double, double)
HIPIFY_BLAS_ROT(Crot, hipComplex, float, hipComplex)
HIPIFY_BLAS_ROT(Zrot, hipDoubleComplex, double, hipDoubleComplex)
HIPIFY_BLAS_ROT(Csrot, hipComplex, float, float)
HIPIFY_BLAS_ROT(Zdrot, hipDoubleComplex, double, double)

/* The numbers that describe a rotation live on the host, as in the default pointer mode of hipBLAS. */
#define HIPIFY_BLAS_ROTG(name, Real) \
  HIPIFY_HOST_FUNCTION void hipifyBlas##name(Real *a, Real *b, Real *cosine, Real *sine) { \
    HIPIFY_BLAS_CALL(hipblas##name, a, b, cosine, sine); \
  }
HIPIFY_BLAS_ROTG(Srotg, float)
HIPIFY_BLAS_ROTG(Drotg, double)

#define HIPIFY_BLAS_COMPLEX_ROTG(name, Element, Real) \
  HIPIFY_HOST_FUNCTION void hipifyBlas##name(Element *a, Element b, Real *cosine, Element *sine) { \
    HIPIFY_BLAS_CALL(hipblas##name, a, &b, cosine, sine); \
  }
HIPIFY_BLAS_COMPLEX_ROTG(Crotg, hipComplex, float)
HIPIFY_BLAS_COMPLEX_ROTG(Zrotg, hipDoubleComplex, double)

#define HIPIFY_BLAS_ROTM(name, Element) \
  HIPIFY_HOST_FUNCTION void hipifyBlas##name(int n, Element *x, int incx, Element *y, int incy, \
      const Element *param) { \
    HIPIFY_BLAS_CALL(hipblas##name, n, x, incx, y, incy, param); \
  }
HIPIFY_BLAS_ROTM(Srotm, float)
HIPIFY_BLAS_ROTM(Drotm, double)

#define HIPIFY_BLAS_ROTMG(name, Real) \
  HIPIFY_HOST_FUNCTION void hipifyBlas##name(Real *d1, Real *d2, Real *x1, const Real *y1, Real *param) { \
    HIPIFY_BLAS_CALL(hipblas##name, d1, d2, x1, y1, param); \
  }
HIPIFY_BLAS_ROTMG(Srotmg, float)
HIPIFY_BLAS_ROTMG(Drotmg, double)

#endif
