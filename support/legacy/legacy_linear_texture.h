/* A texture over linear memory, for the GPUs that have no texture units (gfx942, gfx950): an address and a format. */
#ifndef HIPIFY_LEGACY_LINEAR_TEXTURE_H
#define HIPIFY_LEGACY_LINEAR_TEXTURE_H

#include "host_linkage.h"
#include <hip/hip_runtime.h>
#include <limits.h>

#ifndef __HIP_PLATFORM_NVIDIA__

typedef struct {
  const void *texels;
  unsigned count;
  unsigned char channels, channelBytes;
  /* A hipChannelFormatKind and a hipTextureReadMode. */
  unsigned char kind, readMode;
} hipifyLinearTexture;

/* Where the query fails, HIP's own call goes on to say why. */
HIPIFY_HOST_FUNCTION int hipifyLacksTextureUnits(void) {
  int device, hasImages;
  return hipGetDevice(&device) == hipSuccess &&
         hipDeviceGetAttribute(&hasImages, hipDeviceAttributeImageSupport, device) == hipSuccess && !hasImages;
}

HIPIFY_HOST_FUNCTION hipError_t hipifyDescribeLinearTexture(hipifyLinearTexture *linear, const void *texels,
                                                            size_t bytes, const hipChannelFormatDesc *format,
                                                            enum hipTextureReadMode readMode) {
  const int bits = format->x;
  const int channels = format->w ? 4 : format->y ? 2 : 1;
  const int isUniform = format->y == (channels > 1 ? bits : 0) && format->z == (channels > 2 ? bits : 0) &&
                        format->w == format->z;
  size_t count;
  if (!texels || !isUniform || (bits != 8 && bits != 16 && bits != 32)) return hipErrorInvalidValue;
  count = bytes / (size_t)(channels * bits / 8);
  linear->texels = texels;
  linear->count = count > INT_MAX ? (unsigned)INT_MAX : (unsigned)count;
  linear->channels = (unsigned char)channels;
  linear->channelBytes = (unsigned char)(bits / 8);
  linear->kind = (unsigned char)format->f;
  linear->readMode = (unsigned char)readMode;
  return hipSuccess;
}

#endif

#endif
