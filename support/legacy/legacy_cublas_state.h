/* The first cuBLAS API has no handle argument and returns no status: this file keeps both for it. */
#ifndef HIPIFY_LEGACY_CUBLAS_STATE_H
#define HIPIFY_LEGACY_CUBLAS_STATE_H

#include "host_hipblas.h"
#include "host_linkage.h"

#ifdef __cplusplus
extern "C" {
#endif

enum { HIPIFY_BLAS_MAX_DEVICES = 64 };

/* A hipBLAS handle works only on the device that was current when it was made. */
HIPIFY_ONE_PER_PROGRAM hipblasHandle_t hipifyBlasHandles[HIPIFY_BLAS_MAX_DEVICES];
HIPIFY_ONE_PER_PROGRAM hipblasStatus_t hipifyBlasLastError;

#ifdef __cplusplus
}
#endif

HIPIFY_HOST_FUNCTION hipblasHandle_t *hipifyBlasHandleSlot(void) {
  int device;
  return hipGetDevice(&device) == hipSuccess && device < HIPIFY_BLAS_MAX_DEVICES ? &hipifyBlasHandles[device] : NULL;
}

/* The current device's handle, made on first use: many programs never call cublasInit. */
HIPIFY_HOST_FUNCTION hipblasStatus_t hipifyBlasGetHandle(hipblasHandle_t *handle) {
  hipblasHandle_t *slot = hipifyBlasHandleSlot();
  hipblasHandle_t created;
  hipblasStatus_t status;
  if (!slot) return HIPBLAS_STATUS_NOT_INITIALIZED;
  *handle = __atomic_load_n(slot, __ATOMIC_ACQUIRE);
  if (*handle) return HIPBLAS_STATUS_SUCCESS;

  status = hipblasCreate(&created);
  if (status != HIPBLAS_STATUS_SUCCESS) return status;
  /* Where another thread was first, its handle is the one to use. */
  if (!__atomic_compare_exchange_n(slot, handle, created, 0, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
    return hipblasDestroy(created);
  *handle = created;
  return HIPBLAS_STATUS_SUCCESS;
}

HIPIFY_HOST_FUNCTION hipblasStatus_t hipifyBlasInit(void) {
  hipblasHandle_t handle;
  return hipifyBlasGetHandle(&handle);
}

HIPIFY_HOST_FUNCTION hipblasStatus_t hipifyBlasShutdown(void) {
  hipblasHandle_t *slot = hipifyBlasHandleSlot();
  hipblasHandle_t handle;
  if (!slot) return HIPBLAS_STATUS_NOT_INITIALIZED;
  handle = __atomic_exchange_n(slot, (hipblasHandle_t)NULL, __ATOMIC_ACQ_REL);
  return handle ? hipblasDestroy(handle) : HIPBLAS_STATUS_SUCCESS;
}

HIPIFY_HOST_FUNCTION hipblasStatus_t hipifyBlasSetKernelStream(hipStream_t stream) {
  hipblasHandle_t handle;
  hipblasStatus_t status = hipifyBlasGetHandle(&handle);
  return status == HIPBLAS_STATUS_SUCCESS ? hipblasSetStream(handle, stream) : status;
}

/* The last failure of a BLAS routine since the previous call. */
HIPIFY_HOST_FUNCTION hipblasStatus_t hipifyBlasGetError(void) {
  return __atomic_exchange_n(&hipifyBlasLastError, HIPBLAS_STATUS_SUCCESS, __ATOMIC_RELAXED);
}

HIPIFY_HOST_FUNCTION void hipifyBlasKeepError(hipblasStatus_t status) {
  /* A bad option letter is an invalid value to cuBLAS, which has no status for enumerations. */
  if (status == HIPBLAS_STATUS_INVALID_ENUM) status = HIPBLAS_STATUS_INVALID_VALUE;
  if (status != HIPBLAS_STATUS_SUCCESS) __atomic_store_n(&hipifyBlasLastError, status, __ATOMIC_RELAXED);
}

HIPIFY_HOST_FUNCTION hipblasStatus_t hipifyBlasAlloc(int count, int elementSize, void **pointer) {
  if (count <= 0 || elementSize <= 0) return HIPBLAS_STATUS_INVALID_VALUE;
  if (hipMalloc(pointer, (size_t)count * (size_t)elementSize) != hipSuccess) return HIPBLAS_STATUS_ALLOC_FAILED;
  return HIPBLAS_STATUS_SUCCESS;
}

/* Early releases took a pointer to const. */
HIPIFY_HOST_FUNCTION hipblasStatus_t hipifyBlasFree(const void *pointer) {
  return hipFree((void *)pointer) == hipSuccess ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_INTERNAL_ERROR;
}

HIPIFY_HOST_FUNCTION hipblasStatus_t hipifyBlasLegacyGetVersion(int *version) {
  return hipifyBlasGetVersion(NULL, version);
}

#endif
