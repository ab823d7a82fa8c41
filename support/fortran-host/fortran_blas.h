/* The routines that plain Fortran calls as cublas_sgemm and the like. The file that includes this one defines how an
   array arrives (ARRAY), how it gets to the GPU (IN and OUT), and what follows the call (FINISH). */
#ifndef HIPIFY_FORTRAN_BLAS_H
#define HIPIFY_FORTRAN_BLAS_H

#include "legacy_cublas.h"

#ifdef __cplusplus
#define ROUTINE extern "C"
#else
#define ROUTINE
#endif
#define IS(letter, wanted) ((*(letter) | 32) == (wanted))
/* The elements from an array's first to its last. */
#define VECTOR(n, step) ((n) > 0 ? 1 + ((size_t)(n) - 1) * (size_t)abs(step) : 0)
#define MATRIX(rows, columns, lead) ((rows) > 0 && (columns) > 0 ? ((size_t)(columns) - 1) * (size_t)(lead) + (size_t)(rows) : 0)
#define X_IN IN(x, VECTOR(*n, *incx))
#define SIDE (IS(side, 'l') ? *m : *n)

#define REDUCTION(name, Name, T, Result) \
  ROUTINE Result cublas_##name##_(const int *n, ARRAY(T) x, const int *incx) { \
    START; \
    const Result result = hipifyBlas##Name(*n, (T *)X_IN, *incx); \
    FINISH; \
    return result; \
  }
#define DOT(name, Name, T) \
  ROUTINE T cublas_##name##_(const int *n, ARRAY(T) x, const int *incx, ARRAY(T) y, const int *incy) { \
    START; \
    const T result = hipifyBlas##Name(*n, (T *)X_IN, *incx, (T *)IN(y, VECTOR(*n, *incy)), *incy); \
    FINISH; \
    return result; \
  }
#define ACTION(name, parameters, call) \
  ROUTINE void cublas_##name##_ parameters { \
    START; \
    call; \
    FINISH; \
  }
#define TRIANGULAR(name, Name, T) \
  ACTION(name, (const char *side, const char *uplo, const char *trans, const char *diag, const int *m, const int *n, const T *alpha, \
                ARRAY(T) a, const int *lda, ARRAY(T) b, const int *ldb), \
         hipifyBlas##Name(*side, *uplo, *trans, *diag, *m, *n, *alpha, (T *)IN(a, MATRIX(SIDE, SIDE, *lda)), *lda, \
                          (T *)OUT(b, MATRIX(*m, *n, *ldb)), *ldb))
#define OPERAND(a, trans, rows, columns, lead) IN(a, IS(trans, 'n') ? MATRIX(rows, columns, lead) : MATRIX(columns, rows, lead))

#define OF_EACH_TYPE(p, P, T) \
  REDUCTION(i##p##amax, I##p##amax, T, int) \
  REDUCTION(i##p##amin, I##p##amin, T, int) \
  ACTION(p##scal, (const int *n, const T *alpha, ARRAY(T) x, const int *incx), \
         hipifyBlas##P##scal(*n, *alpha, (T *)OUT(x, VECTOR(*n, *incx)), *incx)) \
  ACTION(p##axpy, (const int *n, const T *alpha, ARRAY(T) x, const int *incx, ARRAY(T) y, const int *incy), \
         hipifyBlas##P##axpy(*n, *alpha, (T *)X_IN, *incx, (T *)OUT(y, VECTOR(*n, *incy)), *incy)) \
  ACTION(p##copy, (const int *n, ARRAY(T) x, const int *incx, ARRAY(T) y, const int *incy), \
         hipifyBlas##P##copy(*n, (T *)X_IN, *incx, (T *)OUT(y, VECTOR(*n, *incy)), *incy)) \
  ACTION(p##swap, (const int *n, ARRAY(T) x, const int *incx, ARRAY(T) y, const int *incy), \
         hipifyBlas##P##swap(*n, (T *)OUT(x, VECTOR(*n, *incx)), *incx, (T *)OUT(y, VECTOR(*n, *incy)), *incy)) \
  ACTION(p##gemv, (const char *trans, const int *m, const int *n, const T *alpha, ARRAY(T) a, const int *lda, ARRAY(T) x, \
                   const int *incx, const T *beta, ARRAY(T) y, const int *incy), \
         hipifyBlas##P##gemv(*trans, *m, *n, *alpha, (T *)IN(a, MATRIX(*m, *n, *lda)), *lda, \
                             (T *)IN(x, VECTOR(IS(trans, 'n') ? *n : *m, *incx)), *incx, *beta, \
                             (T *)OUT(y, VECTOR(IS(trans, 'n') ? *m : *n, *incy)), *incy)) \
  ACTION(p##gemm, (const char *transa, const char *transb, const int *m, const int *n, const int *k, const T *alpha, ARRAY(T) a, \
                   const int *lda, ARRAY(T) b, const int *ldb, const T *beta, ARRAY(T) c, const int *ldc), \
         hipifyBlas##P##gemm(*transa, *transb, *m, *n, *k, *alpha, (T *)OPERAND(a, transa, *m, *k, *lda), *lda, \
                             (T *)OPERAND(b, transb, *k, *n, *ldb), *ldb, *beta, (T *)OUT(c, MATRIX(*m, *n, *ldc)), *ldc)) \
  ACTION(p##symm, (const char *side, const char *uplo, const int *m, const int *n, const T *alpha, ARRAY(T) a, const int *lda, \
                   ARRAY(T) b, const int *ldb, const T *beta, ARRAY(T) c, const int *ldc), \
         hipifyBlas##P##symm(*side, *uplo, *m, *n, *alpha, (T *)IN(a, MATRIX(SIDE, SIDE, *lda)), *lda, \
                             (T *)IN(b, MATRIX(*m, *n, *ldb)), *ldb, *beta, (T *)OUT(c, MATRIX(*m, *n, *ldc)), *ldc)) \
  ACTION(p##syrk, (const char *uplo, const char *trans, const int *n, const int *k, const T *alpha, ARRAY(T) a, const int *lda, \
                   const T *beta, ARRAY(T) c, const int *ldc), \
         hipifyBlas##P##syrk(*uplo, *trans, *n, *k, *alpha, (T *)OPERAND(a, trans, *n, *k, *lda), *lda, *beta, \
                             (T *)OUT(c, MATRIX(*n, *n, *ldc)), *ldc)) \
  TRIANGULAR(p##trsm, P##trsm, T) \
  TRIANGULAR(p##trmm, P##trmm, T)

#define OF_REALS(p, P, T) \
  REDUCTION(p##nrm2, P##nrm2, T, T) \
  REDUCTION(p##asum, P##asum, T, T) \
  DOT(p##dot, P##dot, T) \
  ACTION(p##ger, (const int *m, const int *n, const T *alpha, ARRAY(T) x, const int *incx, ARRAY(T) y, const int *incy, ARRAY(T) a, \
                  const int *lda), \
         hipifyBlas##P##ger(*m, *n, *alpha, (T *)IN(x, VECTOR(*m, *incx)), *incx, (T *)IN(y, VECTOR(*n, *incy)), *incy, \
                            (T *)OUT(a, MATRIX(*m, *n, *lda)), *lda))

OF_EACH_TYPE(s, S, float)
OF_EACH_TYPE(d, D, double)
OF_EACH_TYPE(c, C, hipComplex)
OF_EACH_TYPE(z, Z, hipDoubleComplex)
OF_REALS(s, S, float)
OF_REALS(d, D, double)
REDUCTION(scnrm2, Scnrm2, hipComplex, float)
REDUCTION(dznrm2, Dznrm2, hipDoubleComplex, double)

ROUTINE int cublas_init_(void) { return hipifyBlasInit(); }
ROUTINE int cublas_shutdown_(void) { return hipifyBlasShutdown(); }
ROUTINE int cublas_get_error_(void) { return hipifyBlasGetError(); }

#endif
