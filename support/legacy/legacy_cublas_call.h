/* What the routines of the first cuBLAS API share: option letters, and the call itself. */
#ifndef HIPIFY_LEGACY_CUBLAS_CALL_H
#define HIPIFY_LEGACY_CUBLAS_CALL_H

#include "legacy_cublas_state.h"

/* Calls a hipBLAS routine with the program's handle, and keeps a failure for hipifyBlasGetError. */
#define HIPIFY_BLAS_CALL(routine, ...) \
  do { \
    hipblasHandle_t handle; \
    hipblasStatus_t status = hipifyBlasGetHandle(&handle); \
    hipifyBlasKeepError(status == HIPBLAS_STATUS_SUCCESS ? routine(handle, __VA_ARGS__) : status); \
  } while (0)

/* Any other letter gives 0, which is no option's value: hipBLAS refuses it and touches nothing. */

HIPIFY_HOST_FUNCTION hipblasOperation_t hipifyBlasOp(char letter) {
  if (letter == 'N' || letter == 'n') return HIPBLAS_OP_N;
  if (letter == 'T' || letter == 't') return HIPBLAS_OP_T;
  if (letter == 'C' || letter == 'c') return HIPBLAS_OP_C;
  return (hipblasOperation_t)0;
}

/* To BLAS, the rank-k updates of a real matrix take 'C' as another spelling of 'T'. */
HIPIFY_HOST_FUNCTION hipblasOperation_t hipifyBlasRealOp(char letter) {
  return hipifyBlasOp(letter) == HIPBLAS_OP_C ? HIPBLAS_OP_T : hipifyBlasOp(letter);
}

HIPIFY_HOST_FUNCTION hipblasFillMode_t hipifyBlasFill(char letter) {
  if (letter == 'U' || letter == 'u') return HIPBLAS_FILL_MODE_UPPER;
  if (letter == 'L' || letter == 'l') return HIPBLAS_FILL_MODE_LOWER;
  return (hipblasFillMode_t)0;
}

HIPIFY_HOST_FUNCTION hipblasDiagType_t hipifyBlasDiag(char letter) {
  if (letter == 'N' || letter == 'n') return HIPBLAS_DIAG_NON_UNIT;
  if (letter == 'U' || letter == 'u') return HIPBLAS_DIAG_UNIT;
  return (hipblasDiagType_t)0;
}

HIPIFY_HOST_FUNCTION hipblasSideMode_t hipifyBlasSide(char letter) {
  if (letter == 'L' || letter == 'l') return HIPBLAS_SIDE_LEFT;
  if (letter == 'R' || letter == 'r') return HIPBLAS_SIDE_RIGHT;
  return (hipblasSideMode_t)0;
}

#endif
