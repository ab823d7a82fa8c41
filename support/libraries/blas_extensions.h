/* cuBLAS's extensions that hipBLAS lacks: packed triangles, and groups of batches. */
#ifndef HIPIFY_BLAS_EXTENSIONS_H
#define HIPIFY_BLAS_EXTENSIONS_H

#include "host_hipblas.h"

/* One copy for each column, on the handle's stream. */
HIPIFY_HOST_FUNCTION hipblasStatus_t hipifyBlasRepack(hipblasHandle_t handle, hipblasFillMode_t fill, int n, char *packed, char *full,
                                                      int leading, size_t element, int unpacks) {
  hipStream_t stream;
  int column;
  const hipblasStatus_t status = hipblasGetStream(handle, &stream);
  if (status != HIPBLAS_STATUS_SUCCESS) return status;
  if (n < 0 || leading < n || leading < 1 || fill == HIPBLAS_FILL_MODE_FULL) return HIPBLAS_STATUS_INVALID_VALUE;
  for (column = 0; column < n; ++column) {
    const int is_upper = fill == HIPBLAS_FILL_MODE_UPPER;
    const size_t bytes = (is_upper ? column + 1 : n - column) * element;
    char *part = full + ((size_t)column * leading + (is_upper ? 0 : column)) * element;
    if (hipMemcpyAsync(unpacks ? part : packed, unpacks ? packed : part, bytes, hipMemcpyDeviceToDevice, stream) != hipSuccess)
      return HIPBLAS_STATUS_EXECUTION_FAILED;
    packed += bytes;
  }
  return HIPBLAS_STATUS_SUCCESS;
}

#define HIPIFY_REPACKING(P, T)                                                                                                             \
  HIPIFY_HOST_FUNCTION hipblasStatus_t hipifyBlas##P##tpttr(hipblasHandle_t handle, hipblasFillMode_t fill, int n, const T *packed, T *full, int leading) { \
    return hipifyBlasRepack(handle, fill, n, (char *)packed, (char *)full, leading, sizeof(T), 1);                                         \
  }                                                                                                                                        \
  HIPIFY_HOST_FUNCTION hipblasStatus_t hipifyBlas##P##trttp(hipblasHandle_t handle, hipblasFillMode_t fill, int n, const T *full, int leading, T *packed) { \
    return hipifyBlasRepack(handle, fill, n, (char *)packed, (char *)full, leading, sizeof(T), 0);                                         \
  }
HIPIFY_REPACKING(S, float)
HIPIFY_REPACKING(D, double)
HIPIFY_REPACKING(C, hipComplex)
HIPIFY_REPACKING(Z, hipDoubleComplex)

/* One batch for each group. */
#define HIPIFY_GROUP_SHAPES hipblasHandle_t handle, const hipblasOperation_t of_a[], const hipblasOperation_t of_b[], const int m[], const int n[], const int k[]
#define HIPIFY_EACH_GROUP(function, ...)                                                                         \
  hipblasStatus_t status = groups < 0 ? HIPBLAS_STATUS_INVALID_VALUE : HIPBLAS_STATUS_SUCCESS;                   \
  size_t first = 0;                                                                                              \
  int at;                                                                                                        \
  for (at = 0; at < groups && status == HIPBLAS_STATUS_SUCCESS; first += sizes[at++])                            \
    status = function(handle, of_a[at], of_b[at], m[at], n[at], k[at], __VA_ARGS__);                             \
  return status;
#define HIPIFY_GROUPED(P, T)                                                                                                             \
  HIPIFY_HOST_FUNCTION hipblasStatus_t hipifyBlas##P##gemmGroupedBatched(HIPIFY_GROUP_SHAPES, const T alpha[], const T *const a[],       \
      const int lda[], const T *const b[], const int ldb[], const T beta[], T *const c[], const int ldc[], int groups, const int sizes[]) { \
    HIPIFY_EACH_GROUP(hipblas##P##gemmBatched, alpha + at, a + first, lda[at], b + first, ldb[at], beta + at, c + first, ldc[at], sizes[at]) \
  }
HIPIFY_GROUPED(S, float)
HIPIFY_GROUPED(D, double)

HIPIFY_HOST_FUNCTION hipblasStatus_t hipifyBlasGemmGroupedBatchedEx(HIPIFY_GROUP_SHAPES, const void *alpha, const void *const a[], hipDataType type_a,
    const int lda[], const void *const b[], hipDataType type_b, const int ldb[], const void *beta, void *const c[], hipDataType type_c,
    const int ldc[], int groups, const int sizes[], hipblasComputeType_t compute) {
  /* cuBLAS takes real factors of these two sizes only. */
  const size_t factor = type_c == HIP_R_64F ? sizeof(double) : sizeof(float);
  HIPIFY_EACH_GROUP(hipblasGemmBatchedEx, (const char *)alpha + at * factor, (const void **)a + first, type_a, lda[at], (const void **)b + first, type_b,
                    ldb[at], (const char *)beta + at * factor, (void **)c + first, type_c, ldc[at], sizes[at], compute, HIPBLAS_GEMM_DEFAULT)
}

#endif
