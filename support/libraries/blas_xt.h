/* cublasXt on one GPU. Matrices on the host are copied there whole, so they have to fit. */
#ifndef HIPIFY_BLAS_XT_H
#define HIPIFY_BLAS_XT_H

#include "host_hipblas.h"
#include <stdlib.h>

typedef struct hipifyBlasXt {
  hipblasHandle_t blas;
  int device, block;
} *hipifyBlasXtHandle_t;

HIPIFY_HOST_FUNCTION hipblasStatus_t hipifyBlasXtCreate(hipifyBlasXtHandle_t *handle) {
  *handle = (hipifyBlasXtHandle_t)calloc(1, sizeof **handle);
  if (*handle) (*handle)->block = 1024;
  return *handle ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_ALLOC_FAILED;
}
HIPIFY_HOST_FUNCTION hipblasStatus_t hipifyBlasXtDestroy(hipifyBlasXtHandle_t handle) {
  const hipblasStatus_t status = handle && handle->blas ? hipblasDestroy(handle->blas) : HIPBLAS_STATUS_SUCCESS;
  free(handle);
  return status;
}
HIPIFY_HOST_FUNCTION hipblasStatus_t hipifyBlasXtDeviceSelect(hipifyBlasXtHandle_t handle, int count, const int *devices) {
  int current = 0;
  hipblasStatus_t status;
  if (count < 1 || handle->blas || hipGetDevice(&current) != hipSuccess || hipSetDevice(devices[0]) != hipSuccess) return HIPBLAS_STATUS_INVALID_VALUE;
  handle->device = devices[0];
  status = hipblasCreate(&handle->blas);
  (void)hipSetDevice(current);
  return status;
}
/* The size of the tiles changes no result. */
HIPIFY_HOST_FUNCTION hipblasStatus_t hipifyBlasXtSetBlockDim(hipifyBlasXtHandle_t handle, int block) {
  handle->block = block;
  return block > 0 ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_INVALID_VALUE;
}
HIPIFY_HOST_FUNCTION hipblasStatus_t hipifyBlasXtGetBlockDim(hipifyBlasXtHandle_t handle, int *block) {
  *block = handle->block;
  return HIPBLAS_STATUS_SUCCESS;
}

/* One call's copies. The last is the result. */
typedef struct {
  hipblasStatus_t status;
  int earlier_device, count;
  void *copies[3];
  size_t bytes;
} hipifyBlasXtCall;

HIPIFY_HOST_FUNCTION void *hipifyBlasXtCopy(hipifyBlasXtCall *call, const void *matrix, size_t rows, size_t columns, size_t leading, size_t element) {
  void **copy = &call->copies[call->count++];
  call->bytes = rows && columns ? ((columns - 1) * leading + rows) * element : 0;
  if ((rows | columns | leading) >> 31) call->status = HIPBLAS_STATUS_NOT_SUPPORTED;
  else if (hipMalloc(copy, call->bytes + 1) != hipSuccess) call->status = HIPBLAS_STATUS_ALLOC_FAILED;
  else if (hipMemcpy(*copy, matrix, call->bytes, hipMemcpyDefault) != hipSuccess) call->status = HIPBLAS_STATUS_MAPPING_ERROR;
  return *copy;
}
HIPIFY_HOST_FUNCTION hipblasStatus_t hipifyBlasXtFinish(hipifyBlasXtCall *call, void *result) {
  if (call->status == HIPBLAS_STATUS_SUCCESS && hipMemcpy(result, call->copies[call->count - 1], call->bytes, hipMemcpyDefault) != hipSuccess)
    call->status = HIPBLAS_STATUS_EXECUTION_FAILED;
  while (call->count > 0) (void)hipFree(call->copies[--call->count]);
  (void)hipSetDevice(call->earlier_device);
  return call->status;
}

#define HIPIFY_XT_COPY(T, x, rows, columns) T *x##_there = (T *)hipifyBlasXtCopy(&call, x, rows, columns, ld##x, sizeof(T));
#define HIPIFY_XT_OPERAND(T, x, op, rows, columns) HIPIFY_XT_COPY(T, x, op == HIPBLAS_OP_N ? rows : columns, op == HIPBLAS_OP_N ? columns : rows)
#define HIPIFY_XT_SQUARE(T) HIPIFY_XT_COPY(T, a, side == HIPBLAS_SIDE_LEFT ? m : n, side == HIPBLAS_SIDE_LEFT ? m : n)
#define HIPIFY_XT_BODY(name, copies, result, ...)                                                         \
  {                                                                                                       \
    hipifyBlasXtCall call = {HIPBLAS_STATUS_SUCCESS, 0, 0, {NULL, NULL, NULL}, 0};                        \
    if (!handle->blas) return HIPBLAS_STATUS_NOT_INITIALIZED;                                             \
    (void)hipGetDevice(&call.earlier_device), (void)hipSetDevice(handle->device);                         \
    {                                                                                                     \
      copies if (call.status == HIPBLAS_STATUS_SUCCESS) call.status = hipblas##name(handle->blas, __VA_ARGS__); \
    }                                                                                                     \
    return hipifyBlasXtFinish(&call, result);                                                             \
  }
#define HIPIFY_XT_ROUTINES(P, T)                                                                                                              \
  HIPIFY_HOST_FUNCTION hipblasStatus_t hipifyBlasXt##P##gemm(hipifyBlasXtHandle_t handle, hipblasOperation_t of_a, hipblasOperation_t of_b,   \
      size_t m, size_t n, size_t k, const T *alpha, const T *a, size_t lda, const T *b, size_t ldb, const T *beta, T *c, size_t ldc)          \
  HIPIFY_XT_BODY(P##gemm, HIPIFY_XT_OPERAND(T, a, of_a, m, k) HIPIFY_XT_OPERAND(T, b, of_b, k, n) HIPIFY_XT_COPY(T, c, m, n), c,              \
                 of_a, of_b, m, n, k, alpha, a_there, lda, b_there, ldb, beta, c_there, ldc)                                                  \
  HIPIFY_HOST_FUNCTION hipblasStatus_t hipifyBlasXt##P##symm(hipifyBlasXtHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t fill,     \
      size_t m, size_t n, const T *alpha, const T *a, size_t lda, const T *b, size_t ldb, const T *beta, T *c, size_t ldc)                    \
  HIPIFY_XT_BODY(P##symm, HIPIFY_XT_SQUARE(T) HIPIFY_XT_COPY(T, b, m, n) HIPIFY_XT_COPY(T, c, m, n), c,                                       \
                 side, fill, m, n, alpha, a_there, lda, b_there, ldb, beta, c_there, ldc)                                                     \
  HIPIFY_HOST_FUNCTION hipblasStatus_t hipifyBlasXt##P##syrk(hipifyBlasXtHandle_t handle, hipblasFillMode_t fill, hipblasOperation_t of_a,    \
      size_t n, size_t k, const T *alpha, const T *a, size_t lda, const T *beta, T *c, size_t ldc)                                            \
  HIPIFY_XT_BODY(P##syrk, HIPIFY_XT_OPERAND(T, a, of_a, n, k) HIPIFY_XT_COPY(T, c, n, n), c, fill, of_a, n, k, alpha, a_there, lda, beta, c_there, ldc) \
  HIPIFY_HOST_FUNCTION hipblasStatus_t hipifyBlasXt##P##trsm(hipifyBlasXtHandle_t handle, hipblasSideMode_t side, hipblasFillMode_t fill,     \
      hipblasOperation_t of_a, hipblasDiagType_t diagonal, size_t m, size_t n, const T *alpha, const T *a, size_t lda, T *b, size_t ldb)      \
  HIPIFY_XT_BODY(P##trsm, HIPIFY_XT_SQUARE(T) HIPIFY_XT_COPY(T, b, m, n), b, side, fill, of_a, diagonal, m, n, alpha, a_there, lda, b_there, ldb)
HIPIFY_XT_ROUTINES(S, float)
HIPIFY_XT_ROUTINES(D, double)
HIPIFY_XT_ROUTINES(C, hipComplex)
HIPIFY_XT_ROUTINES(Z, hipDoubleComplex)

#endif
