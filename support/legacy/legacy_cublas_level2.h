/* The first cuBLAS API's matrix-vector routines. Each macro is one argument list, followed by its routines. */
#ifndef HIPIFY_LEGACY_CUBLAS_LEVEL2_H
#define HIPIFY_LEGACY_CUBLAS_LEVEL2_H

#include "legacy_cublas_call.h"

#define HIPIFY_BLAS_GEMV(name, Element) \
  HIPIFY_HOST_FUNCTION void hipifyBlas##name(char trans, int m, int n, Element alpha, const Element *a, int lda, \
      const Element *x, int incx, Element beta, Element *y, int incy) { \
    HIPIFY_BLAS_CALL(hipblas##name, hipifyBlasOp(trans), m, n, &alpha, a, lda, x, incx, &beta, y, incy); \
  }
HIPIFY_BLAS_GEMV(Sgemv, float)
HIPIFY_BLAS_GEMV(Dgemv, double)
HIPIFY_BLAS_GEMV(Cgemv, hipComplex)
HIPIFY_BLAS_GEMV(Zgemv, hipDoubleComplex)

#define HIPIFY_BLAS_GBMV(name, Element) \
  HIPIFY_HOST_FUNCTION void hipifyBlas##name(char trans, int m, int n, int kl, int ku, Element alpha, \
      const Element *a, int lda, const Element *x, int incx, Element beta, Element *y, int incy) { \
    HIPIFY_BLAS_CALL(hipblas##name, hipifyBlasOp(trans), m, n, kl, ku, &alpha, a, lda, x, incx, &beta, y, incy); \
  }
HIPIFY_BLAS_GBMV(Sgbmv, float)
HIPIFY_BLAS_GBMV(Dgbmv, double)
HIPIFY_BLAS_GBMV(Cgbmv, hipComplex)
HIPIFY_BLAS_GBMV(Zgbmv, hipDoubleComplex)

#define HIPIFY_BLAS_TRIANGLE(name, Element) \
  HIPIFY_HOST_FUNCTION void hipifyBlas##name(char uplo, char trans, char diag, int n, const Element *a, int lda, \
      Element *x, int incx) { \
    HIPIFY_BLAS_CALL(hipblas##name, hipifyBlasFill(uplo), hipifyBlasOp(trans), hipifyBlasDiag(diag), n, a, lda, x, \
        incx); \
  }
HIPIFY_BLAS_TRIANGLE(Strmv, float)
HIPIFY_BLAS_TRIANGLE(Dtrmv, double)
HIPIFY_BLAS_TRIANGLE(Ctrmv, hipComplex)
HIPIFY_BLAS_TRIANGLE(Ztrmv, hipDoubleComplex)
HIPIFY_BLAS_TRIANGLE(Strsv, float)
HIPIFY_BLAS_TRIANGLE(Dtrsv, double)
HIPIFY_BLAS_TRIANGLE(Ctrsv, hipComplex)
HIPIFY_BLAS_TRIANGLE(Ztrsv, hipDoubleComplex)

#define HIPIFY_BLAS_BANDED_TRIANGLE(name, Element) \
  HIPIFY_HOST_FUNCTION void hipifyBlas##name(char uplo, char trans, char diag, int n, int k, const Element *a, \
      int lda, Element *x, int incx) { \
    HIPIFY_BLAS_CALL(hipblas##name, hipifyBlasFill(uplo), hipifyBlasOp(trans), hipifyBlasDiag(diag), n, k, a, lda, x, \
        incx); \
  }
HIPIFY_BLAS_BANDED_TRIANGLE(Stbmv, float)
HIPIFY_BLAS_BANDED_TRIANGLE(Dtbmv, double)
HIPIFY_BLAS_BANDED_TRIANGLE(Ctbmv, hipComplex)
HIPIFY_BLAS_BANDED_TRIANGLE(Ztbmv, hipDoubleComplex)
HIPIFY_BLAS_BANDED_TRIANGLE(Stbsv, float)
HIPIFY_BLAS_BANDED_TRIANGLE(Dtbsv, double)
HIPIFY_BLAS_BANDED_TRIANGLE(Ctbsv, hipComplex)
HIPIFY_BLAS_BANDED_TRIANGLE(Ztbsv, hipDoubleComplex)

#define HIPIFY_BLAS_PACKED_TRIANGLE(name, Element) \
  HIPIFY_HOST_FUNCTION void hipifyBlas##name(char uplo, char trans, char diag, int n, const Element *packed, \
      Element *x, int incx) { \
    HIPIFY_BLAS_CALL(hipblas##name, hipifyBlasFill(uplo), hipifyBlasOp(trans), hipifyBlasDiag(diag), n, packed, x, \
        incx); \
  }
HIPIFY_BLAS_PACKED_TRIANGLE(Stpmv, float)
HIPIFY_BLAS_PACKED_TRIANGLE(Dtpmv, double)
HIPIFY_BLAS_PACKED_TRIANGLE(Ctpmv, hipComplex)
HIPIFY_BLAS_PACKED_TRIANGLE(Ztpmv, hipDoubleComplex)
HIPIFY_BLAS_PACKED_TRIANGLE(Stpsv, float)
HIPIFY_BLAS_PACKED_TRIANGLE(Dtpsv, double)
HIPIFY_BLAS_PACKED_TRIANGLE(Ctpsv, hipComplex)
HIPIFY_BLAS_PACKED_TRIANGLE(Ztpsv, hipDoubleComplex)

#define HIPIFY_BLAS_SYMV(name, Element) \
  HIPIFY_HOST_FUNCTION void hipifyBlas##name(char uplo, int n, Element alpha, const Element *a, int lda, \
      const Element *x, int incx, Element beta, Element *y, int incy) { \
    HIPIFY_BLAS_CALL(hipblas##name, hipifyBlasFill(uplo), n, &alpha, a, lda, x, incx, &beta, y, incy); \
  }
HIPIFY_BLAS_SYMV(Ssymv, float)
HIPIFY_BLAS_SYMV(Dsymv, double)
HIPIFY_BLAS_SYMV(Chemv, hipComplex)
HIPIFY_BLAS_SYMV(Zhemv, hipDoubleComplex)

#define HIPIFY_BLAS_SBMV(name, Element) \
  HIPIFY_HOST_FUNCTION void hipifyBlas##name(char uplo, int n, int k, Element alpha, const Element *a, int lda, \
      const Element *x, int incx, Element beta, Element *y, int incy) { \
    HIPIFY_BLAS_CALL(hipblas##name, hipifyBlasFill(uplo), n, k, &alpha, a, lda, x, incx, &beta, y, incy); \
  }
HIPIFY_BLAS_SBMV(Ssbmv, float)
HIPIFY_BLAS_SBMV(Dsbmv, double)
HIPIFY_BLAS_SBMV(Chbmv, hipComplex)
HIPIFY_BLAS_SBMV(Zhbmv, hipDoubleComplex)

#define HIPIFY_BLAS_SPMV(name, Element) \
  HIPIFY_HOST_FUNCTION void hipifyBlas##name(char uplo, int n, Element alpha, const Element *packed, \
      const Element *x, int incx, Element beta, Element *y, int incy) { \
    HIPIFY_BLAS_CALL(hipblas##name, hipifyBlasFill(uplo), n, &alpha, packed, x, incx, &beta, y, incy); \
  }
HIPIFY_BLAS_SPMV(Sspmv, float)
HIPIFY_BLAS_SPMV(Dspmv, double)
HIPIFY_BLAS_SPMV(Chpmv, hipComplex)
HIPIFY_BLAS_SPMV(Zhpmv, hipDoubleComplex)

#define HIPIFY_BLAS_GER(name, Element) \
  HIPIFY_HOST_FUNCTION void hipifyBlas##name(int m, int n, Element alpha, const Element *x, int incx, \
      const Element *y, int incy, Element *a, int lda) { \
    HIPIFY_BLAS_CALL(hipblas##name, m, n, &alpha, x, incx, y, incy, a, lda); \
  }
HIPIFY_BLAS_GER(Sger, float)
HIPIFY_BLAS_GER(Dger, double)
HIPIFY_BLAS_GER(Cgeru, hipComplex)
HIPIFY_BLAS_GER(Zgeru, hipDoubleComplex)
HIPIFY_BLAS_GER(Cgerc, hipComplex)
HIPIFY_BLAS_GER(Zgerc, hipDoubleComplex)

#define HIPIFY_BLAS_SYR(name, Element, Real) \
  HIPIFY_HOST_FUNCTION void hipifyBlas##name(char uplo, int n, Real alpha, const Element *x, int incx, Element *a, \
      int lda) { \
    HIPIFY_BLAS_CALL(hipblas##name, hipifyBlasFill(uplo), n, &alpha, x, incx, a, lda); \
  }
HIPIFY_BLAS_SYR(Ssyr, float, float)
HIPIFY_BLAS_SYR(Dsyr, double, double)
HIPIFY_BLAS_SYR(Cher, hipComplex, float)
HIPIFY_BLAS_SYR(Zher, hipDoubleComplex, double)

#define HIPIFY_BLAS_SPR(name, Element, Real) \
  HIPIFY_HOST_FUNCTION void hipifyBlas##name(char uplo, int n, Real alpha, const Element *x, int incx, \
      Element *packed) { \
    HIPIFY_BLAS_CALL(hipblas##name, hipifyBlasFill(uplo), n, &alpha, x, incx, packed); \
  }
HIPIFY_BLAS_SPR(Sspr, float, float)
HIPIFY_BLAS_SPR(Dspr, double, double)
HIPIFY_BLAS_SPR(Chpr, hipComplex, float)
HIPIFY_BLAS_SPR(Zhpr, hipDoubleComplex, double)

#define HIPIFY_BLAS_SYR2(name, Element) \
  HIPIFY_HOST_FUNCTION void hipifyBlas##name(char uplo, int n, Element alpha, const Element *x, int incx, \
      const Element *y, int incy, Element *a, int lda) { \
    HIPIFY_BLAS_CALL(hipblas##name, hipifyBlasFill(uplo), n, &alpha, x, incx, y, incy, a, lda); \
  }
HIPIFY_BLAS_SYR2(Ssyr2, float)
HIPIFY_BLAS_SYR2(Dsyr2, double)
HIPIFY_BLAS_SYR2(Cher2, hipComplex)
HIPIFY_BLAS_SYR2(Zher2, hipDoubleComplex)

#define HIPIFY_BLAS_SPR2(name, Element) \
  HIPIFY_HOST_FUNCTION void hipifyBlas##name(char uplo, int n, Element alpha, const Element *x, int incx, \
      const Element *y, int incy, Element *packed) { \
    HIPIFY_BLAS_CALL(hipblas##name, hipifyBlasFill(uplo), n, &alpha, x, incx, y, incy, packed); \
  }
HIPIFY_BLAS_SPR2(Sspr2, float)
HIPIFY_BLAS_SPR2(Dspr2, double)
HIPIFY_BLAS_SPR2(Chpr2, hipComplex)
HIPIFY_BLAS_SPR2(Zhpr2, hipDoubleComplex)

#endif
