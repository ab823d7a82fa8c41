/* BLAS for plain Fortran, on arrays of the GPU's. Fortran holds their addresses in integers of 8 bytes. */
#include <stdlib.h>

#define ARRAY(T) void *const *
#define START
#define IN(array, elements) *array
#define OUT(array, elements) *array
#define FINISH
#include "fortran_blas.h"

ROUTINE int cublas_alloc_(const int *n, const int *size, void **address) { return hipifyBlasAlloc(*n, *size, address); }
ROUTINE int cublas_free_(void *const *address) { return hipifyBlasFree(*address); }

ROUTINE int cublas_set_vector_(const int *n, const int *size, const void *x, const int *incx, void *const *y, const int *incy) {
  return hipblasSetVector(*n, *size, x, *incx, *y, *incy);
}
ROUTINE int cublas_get_vector_(const int *n, const int *size, void *const *x, const int *incx, void *y, const int *incy) {
  return hipblasGetVector(*n, *size, *x, *incx, y, *incy);
}
ROUTINE int cublas_set_matrix_(const int *rows, const int *columns, const int *size, const void *a, const int *lda, void *const *b, const int *ldb) {
  return hipblasSetMatrix(*rows, *columns, *size, a, *lda, *b, *ldb);
}
ROUTINE int cublas_get_matrix_(const int *rows, const int *columns, const int *size, void *const *a, const int *lda, void *b, const int *ldb) {
  return hipblasGetMatrix(*rows, *columns, *size, *a, *lda, b, *ldb);
}
