/* The warp size for host code, in C and C++. It is 32 on every GPU, to agree with the kernels (see warp.h). */
#ifndef HIPIFY_WARP_HOST_H
#define HIPIFY_WARP_HOST_H

#include <hip/hip_runtime_api.h>

#define HIPIFY_WARP_SIZE 32

/* Stands for the member warpSize of a device's properties. */
#define HIPIFY_WARP_SIZE_OF(...) ((void)(__VA_ARGS__), HIPIFY_WARP_SIZE)

static inline hipError_t hipifyGetDeviceProperties(hipDeviceProp_t *properties, int device) {
  const hipError_t status = hipGetDeviceProperties(properties, device);
  if (status == hipSuccess) properties->warpSize = HIPIFY_WARP_SIZE;
  return status;
}

static inline hipError_t hipifyDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int device) {
  const hipError_t status = hipDeviceGetAttribute(value, attribute, device);
  if (status == hipSuccess && attribute == hipDeviceAttributeWarpSize) *value = HIPIFY_WARP_SIZE;
  return status;
}

#endif
