/* hipBLAS with cuBLAS's types, and the version queries that it lacks. */
#ifndef HIPIFY_HOST_HIPBLAS_H
#define HIPIFY_HOST_HIPBLAS_H

#include "host_linkage.h"

#ifndef HIPBLAS_V2
#define HIPBLAS_V2
#endif
#ifndef HIPBLAS_USE_HIP_HALF
#define HIPBLAS_USE_HIP_HALF
#endif

/* Old programs often include cublas.h inside extern "C". */
#ifdef __cplusplus
extern "C++" {
#endif
#include <hip/hip_runtime.h>
#include <hipblas/hipblas.h>
#ifdef __cplusplus
}
#endif

/* hipBLAS's version in cuBLAS's encoding. */
HIPIFY_HOST_FUNCTION hipblasStatus_t hipifyBlasGetVersion(hipblasHandle_t handle, int *version) {
  (void)handle;
  if (!version) return HIPBLAS_STATUS_INVALID_VALUE;
  *version = hipblasVersionMajor * 10000 + hipblasVersionMinor * 100 + hipblasVersionPatch;
  return HIPBLAS_STATUS_SUCCESS;
}

HIPIFY_HOST_FUNCTION size_t hipifyBlasGetRuntimeVersion(void) {
  int version = 0;
  return hipRuntimeGetVersion(&version) == hipSuccess ? (size_t)version : 0;
}

#endif
