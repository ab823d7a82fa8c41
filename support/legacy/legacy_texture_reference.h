/* Binds a texture reference to linear memory: also without a size, and also on a GPU without texture units. */
#ifndef HIPIFY_LEGACY_TEXTURE_REFERENCE_H
#define HIPIFY_LEGACY_TEXTURE_REFERENCE_H

#include "legacy_linear_texture.h"

/* CUDA 12 removed texture references. */
#if !defined(__HIP_PLATFORM_NVIDIA__) || CUDART_VERSION < 12000

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

/* CUDA's default size, which stands for the rest of the allocation. HIP takes it literally. */
#define HIPIFY_TEXTURE_UNSIZED ((size_t)UINT_MAX)

HIPIFY_HOST_FUNCTION hipError_t hipifyBindTexture(size_t *offset, const struct textureReference *reference,
                                                  const void *texels, const hipChannelFormatDesc *format,
                                                  size_t bytes
#ifdef __cplusplus
                                                  = HIPIFY_TEXTURE_UNSIZED
#endif
) {
#ifndef __HIP_PLATFORM_NVIDIA__
  hipError_t error;
  if (!reference || !texels || !format) return hipErrorInvalidValue;
  if (bytes == HIPIFY_TEXTURE_UNSIZED) {
    hipDeviceptr_t start;
    if ((error = hipMemGetAddressRange(&start, &bytes, (hipDeviceptr_t)texels)) != hipSuccess) return error;
    bytes -= (size_t)((const char *)texels - (const char *)start);
  }
  if (hipifyLacksTextureUnits()) {
    hipifyLinearTexture linear;
    error = hipifyDescribeLinearTexture(&linear, texels, bytes, format, reference->readMode);
    /* Kernels that were launched with the old binding may still be using it. */
    if (error == hipSuccess) error = hipDeviceSynchronize();
    if (error != hipSuccess) return error;
    if (offset) *offset = 0;
    /* The device's copy of the reference serves no other purpose here, so it holds the description. */
    return hipMemcpyToSymbol((const void *)reference, &linear, sizeof linear, 0, hipMemcpyHostToDevice);
  }
#endif
  return hipBindTexture(offset, (struct textureReference *)reference, texels, format, bytes);
}

HIPIFY_HOST_FUNCTION hipError_t hipifyUnbindTexture(const struct textureReference *reference) {
#ifdef __HIP_PLATFORM_NVIDIA__
  return hipCUDAErrorTohipError(cudaUnbindTexture(reference));
#else
  return reference && hipifyLacksTextureUnits() ? hipSuccess : hipUnbindTexture(reference);
#endif
}

/* A reference is its own symbol. HIP's call fails on a GPU without texture units. */
HIPIFY_HOST_FUNCTION hipError_t hipifyGetTextureReference(const struct textureReference **reference,
                                                          const void *symbol) {
  if (!reference || !symbol) return hipErrorInvalidValue;
  *reference = (const struct textureReference *)symbol;
  return hipSuccess;
}

#ifdef __cplusplus
extern "C++" {
static inline hipError_t hipifyBindTexture(size_t *offset, const textureReference &reference, const void *texels,
                                    const hipChannelFormatDesc &format, size_t bytes = HIPIFY_TEXTURE_UNSIZED) {
  return hipifyBindTexture(offset, &reference, texels, &format, bytes);
}

static inline hipError_t hipifyBindTexture(size_t *offset, const textureReference &reference, const void *texels,
                                    size_t bytes = HIPIFY_TEXTURE_UNSIZED) {
  return hipifyBindTexture(offset, &reference, texels, &reference.channelDesc, bytes);
}

static inline hipError_t hipifyUnbindTexture(const textureReference &reference) {
  return hipifyUnbindTexture(&reference);
}
}
#endif

#pragma GCC diagnostic pop

#endif

#endif
