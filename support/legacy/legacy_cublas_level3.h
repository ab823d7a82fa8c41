/* The first cuBLAS API's matrix-matrix routines. Each macro is one argument list, followed by its routines. */
#ifndef HIPIFY_LEGACY_CUBLAS_LEVEL3_H
#define HIPIFY_LEGACY_CUBLAS_LEVEL3_H

#include "legacy_cublas_call.h"

#define HIPIFY_BLAS_GEMM(name, Element) \
  HIPIFY_HOST_FUNCTION void hipifyBlas##name(char transa, char transb, int m, int n, int k, Element alpha, \
      const Element *a, int lda, const Element *b, int ldb, Element beta, Element *c, int ldc) { \
    HIPIFY_BLAS_CALL(hipblas##name, hipifyBlasOp(transa), hipifyBlasOp(transb), m, n, k, &alpha, a, lda, b, ldb, \
        &beta, c, ldc); \
  }
HIPIFY_BLAS_GEMM(Sgemm, float)
HIPIFY_BLAS_GEMM(Dgemm, double)
HIPIFY_BLAS_GEMM(Cgemm, hipComplex)
HIPIFY_BLAS_GEMM(Zgemm, hipDoubleComplex)

#define HIPIFY_BLAS_SYRK(name, Element, Scalar, operation) \
  HIPIFY_HOST_FUNCTION void hipifyBlas##name(char uplo, char trans, int n, int k, Scalar alpha, const Element *a, \
      int lda, Scalar beta, Element *c, int ldc) { \
    HIPIFY_BLAS_CALL(hipblas##name, hipifyBlasFill(uplo), operation(trans), n, k, &alpha, a, lda, &beta, c, ldc); \
  }
HIPIFY_BLAS_SYRK(Ssyrk, float, float, hipifyBlasRealOp)
HIPIFY_BLAS_SYRK(Dsyrk, double, double, hipifyBlasRealOp)
HIPIFY_BLAS_SYRK(Csyrk, hipComplex, hipComplex, hipifyBlasOp)
HIPIFY_BLAS_SYRK(Zsyrk, hipDoubleComplex, hipDoubleComplex, hipifyBlasOp)
HIPIFY_BLAS_SYRK(Cherk, hipComplex, float, hipifyBlasOp)
HIPIFY_BLAS_SYRK(Zherk, hipDoubleComplex, double, hipifyBlasOp)

#define HIPIFY_BLAS_SYR2K(name, Element, Scalar, operation) \
  HIPIFY_HOST_FUNCTION void hipifyBlas##name(char uplo, char trans, int n, int k, Element alpha, const Element *a, \
      int lda, const Element *b, int ldb, Scalar beta, Element *c, int ldc) { \
    HIPIFY_BLAS_CALL(hipblas##name, hipifyBlasFill(uplo), operation(trans), n, k, &alpha, a, lda, b, ldb, &beta, c, \
        ldc); \
  }
HIPIFY_BLAS_SYR2K(Ssyr2k, float, float, hipifyBlasRealOp)
HIPIFY_BLAS_SYR2K(Dsyr2k, double, double, hipifyBlasRealOp)
HIPIFY_BLAS_SYR2K(Csyr2k, hipComplex, hipComplex, hipifyBlasOp)
HIPIFY_BLAS_SYR2K(Zsyr2k, hipDoubleComplex, hipDoubleComplex, hipifyBlasOp)
HIPIFY_BLAS_SYR2K(Cher2k, hipComplex, float, hipifyBlasOp)
HIPIFY_BLAS_SYR2K(Zher2k, hipDoubleComplex, double, hipifyBlasOp)

#define HIPIFY_BLAS_SYMM(name, Element) \
  HIPIFY_HOST_FUNCTION void hipifyBlas##name(char side, char uplo, int m, int n, Element alpha, const Element *a, \
      int lda, const Element *b, int ldb, Element beta, Element *c, int ldc) { \
    HIPIFY_BLAS_CALL(hipblas##name, hipifyBlasSide(side), hipifyBlasFill(uplo), m, n, &alpha, a, lda, b, ldb, &beta, \
        c, ldc); \
  }
HIPIFY_BLAS_SYMM(Ssymm, float)
HIPIFY_BLAS_SYMM(Dsymm, double)
HIPIFY_BLAS_SYMM(Csymm, hipComplex)
HIPIFY_BLAS_SYMM(Zsymm, hipDoubleComplex)
HIPIFY_BLAS_SYMM(Chemm, hipComplex)
HIPIFY_BLAS_SYMM(Zhemm, hipDoubleComplex)

#define HIPIFY_BLAS_TRSM(name, Element) \
  HIPIFY_HOST_FUNCTION void hipifyBlas##name(char side, char uplo, char trans, char diag, int m, int n, \
      Element alpha, const Element *a, int lda, Element *b, int ldb) { \
    HIPIFY_BLAS_CALL(hipblas##name, hipifyBlasSide(side), hipifyBlasFill(uplo), hipifyBlasOp(trans), \
        hipifyBlasDiag(diag), m, n, &alpha, a, lda, b, ldb); \
  }
HIPIFY_BLAS_TRSM(Strsm, float)
HIPIFY_BLAS_TRSM(Dtrsm, double)
HIPIFY_BLAS_TRSM(Ctrsm, hipComplex)
HIPIFY_BLAS_TRSM(Ztrsm, hipDoubleComplex)

/* hipBLAS writes the product to a third matrix, and works in place when that is the second. */
#define HIPIFY_BLAS_TRMM(name, Element) \
  HIPIFY_HOST_FUNCTION void hipifyBlas##name(char side, char uplo, char trans, char diag, int m, int n, \
      Element alpha, const Element *a, int lda, Element *b, int ldb) { \
    HIPIFY_BLAS_CALL(hipblas##name, hipifyBlasSide(side), hipifyBlasFill(uplo), hipifyBlasOp(trans), \
        hipifyBlasDiag(diag), m, n, &alpha, a, lda, b, ldb, b, ldb); \
  }
HIPIFY_BLAS_TRMM(Strmm, float)
HIPIFY_BLAS_TRMM(Dtrmm, double)
HIPIFY_BLAS_TRMM(Ctrmm, hipComplex)
HIPIFY_BLAS_TRMM(Ztrmm, hipDoubleComplex)

#endif
