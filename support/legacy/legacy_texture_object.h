/* Texture objects that also exist, over linear memory, on a GPU without texture units. */
#ifndef HIPIFY_LEGACY_TEXTURE_OBJECT_H
#define HIPIFY_LEGACY_TEXTURE_OBJECT_H

#include "legacy_linear_texture.h"

HIPIFY_HOST_FUNCTION hipError_t hipifyCreateTextureObject(hipTextureObject_t *object, const hipResourceDesc *resource,
                                                          const hipTextureDesc *sampling,
                                                          const hipResourceViewDesc *view) {
#ifndef __HIP_PLATFORM_NVIDIA__
  if (object && resource && sampling && resource->resType == hipResourceTypeLinear && hipifyLacksTextureUnits()) {
    hipifyLinearTexture linear;
    void *onDevice = NULL;
    hipError_t error = hipifyDescribeLinearTexture(&linear, resource->res.linear.devPtr,
        resource->res.linear.sizeInBytes, &resource->res.linear.desc, sampling->readMode);
    if (error == hipSuccess) error = hipMalloc(&onDevice, sizeof linear);
    if (error == hipSuccess) error = hipMemcpy(onDevice, &linear, sizeof linear, hipMemcpyHostToDevice);
    if (error == hipSuccess) *object = (hipTextureObject_t)onDevice;
    else (void)hipFree(onDevice);
    return error;
  }
#endif
  return hipCreateTextureObject(object, resource, sampling, view);
}

HIPIFY_HOST_FUNCTION hipError_t hipifyDestroyTextureObject(hipTextureObject_t object) {
#ifndef __HIP_PLATFORM_NVIDIA__
  /* Such a GPU has no other kind of texture object. */
  if (hipifyLacksTextureUnits()) return hipFree(object);
#endif
  return hipDestroyTextureObject(object);
}

#endif
