/* The driver API's first way to launch: the block shape and the arguments are set on the function, call by call. */
#ifndef HIPIFY_LEGACY_LAUNCH_H
#define HIPIFY_LEGACY_LAUNCH_H

#include "host_linkage.h"
#include <hip/hip_runtime_api.h>
#include <stdlib.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

/* CUDA's limit on a kernel's arguments when these calls were current. */
enum { HIPIFY_LAUNCH_MAX_ARGUMENT_BYTES = 4096 };

/* The argument of cuParamSetTexRef that names no particular texture unit. */
enum { HIPIFY_PARAM_TR_DEFAULT = -1 };

typedef struct hipifyLaunchSetup {
  unsigned char arguments[HIPIFY_LAUNCH_MAX_ARGUMENT_BYTES];
  size_t argumentBytes;
  unsigned block[3];
  unsigned sharedBytes;
  hipFunction_t function;
  struct hipifyLaunchSetup *next;
} hipifyLaunchSetup;

/* One entry a function. The list only grows at its head, so threads read it without a lock. */
HIPIFY_ONE_PER_PROGRAM hipifyLaunchSetup *hipifyLaunchSetups;

#ifdef __cplusplus
}
#endif

HIPIFY_HOST_FUNCTION hipError_t hipifyFindLaunchSetup(hipFunction_t function, hipifyLaunchSetup **found) {
  hipifyLaunchSetup *head = __atomic_load_n(&hipifyLaunchSetups, __ATOMIC_ACQUIRE);
  hipifyLaunchSetup *setup = head;
  if (!function) return hipErrorInvalidHandle;
  while (setup && setup->function != function) setup = setup->next;
  if (!setup) {
    setup = (hipifyLaunchSetup *)calloc(1, sizeof *setup);
    if (!setup) return hipErrorOutOfMemory;
    setup->function = function;
    setup->block[0] = setup->block[1] = setup->block[2] = 1;
    do setup->next = head;
    while (!__atomic_compare_exchange_n(&hipifyLaunchSetups, &head, setup, 0, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE));
  }
  *found = setup;
  return hipSuccess;
}

HIPIFY_HOST_FUNCTION hipError_t hipifyParamSetv(hipFunction_t function, int offset, const void *value, unsigned bytes) {
  const size_t limit = HIPIFY_LAUNCH_MAX_ARGUMENT_BYTES;
  hipifyLaunchSetup *setup;
  hipError_t error;
  if (!value || offset < 0 || bytes > limit || (size_t)offset > limit - bytes) return hipErrorInvalidValue;
  error = hipifyFindLaunchSetup(function, &setup);
  if (error == hipSuccess) memcpy(setup->arguments + offset, value, bytes);
  return error;
}

HIPIFY_HOST_FUNCTION hipError_t hipifyParamSeti(hipFunction_t function, int offset, unsigned value) {
  return hipifyParamSetv(function, offset, &value, sizeof value);
}

HIPIFY_HOST_FUNCTION hipError_t hipifyParamSetf(hipFunction_t function, int offset, float value) {
  return hipifyParamSetv(function, offset, &value, sizeof value);
}

HIPIFY_HOST_FUNCTION hipError_t hipifyParamSetSize(hipFunction_t function, unsigned bytes) {
  hipifyLaunchSetup *setup;
  hipError_t error;
  if (bytes > HIPIFY_LAUNCH_MAX_ARGUMENT_BYTES) return hipErrorInvalidValue;
  error = hipifyFindLaunchSetup(function, &setup);
  if (error == hipSuccess) setup->argumentBytes = bytes;
  return error;
}

/* A kernel sees every texture reference of its module without being told. */
HIPIFY_HOST_FUNCTION hipError_t hipifyParamSetTexRef(hipFunction_t function, int unit, const void *texture) {
  if (!function || !texture) return hipErrorInvalidHandle;
  return unit == HIPIFY_PARAM_TR_DEFAULT ? hipSuccess : hipErrorInvalidValue;
}

HIPIFY_HOST_FUNCTION hipError_t hipifyFuncSetBlockShape(hipFunction_t function, int x, int y, int z) {
  hipifyLaunchSetup *setup;
  hipError_t error;
  if (x <= 0 || y <= 0 || z <= 0) return hipErrorInvalidValue;
  error = hipifyFindLaunchSetup(function, &setup);
  if (error != hipSuccess) return error;
  setup->block[0] = (unsigned)x;
  setup->block[1] = (unsigned)y;
  setup->block[2] = (unsigned)z;
  return hipSuccess;
}

HIPIFY_HOST_FUNCTION hipError_t hipifyFuncSetSharedSize(hipFunction_t function, unsigned bytes) {
  hipifyLaunchSetup *setup;
  hipError_t error = hipifyFindLaunchSetup(function, &setup);
  if (error == hipSuccess) setup->sharedBytes = bytes;
  return error;
}

HIPIFY_HOST_FUNCTION hipError_t hipifyLaunchGridAsync(hipFunction_t function, int width, int height,
                                                      hipStream_t stream) {
  void *extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, NULL, HIP_LAUNCH_PARAM_BUFFER_SIZE, NULL, HIP_LAUNCH_PARAM_END};
  hipifyLaunchSetup *setup;
  hipError_t error;
  if (width <= 0 || height <= 0) return hipErrorInvalidValue;
  error = hipifyFindLaunchSetup(function, &setup);
  if (error != hipSuccess) return error;
  extra[1] = setup->arguments;
  extra[3] = &setup->argumentBytes;
  return hipModuleLaunchKernel(function, (unsigned)width, (unsigned)height, 1, setup->block[0], setup->block[1],
                               setup->block[2], setup->sharedBytes, stream, NULL, setup->argumentBytes ? extra : NULL);
}

HIPIFY_HOST_FUNCTION hipError_t hipifyLaunchGrid(hipFunction_t function, int width, int height) {
  return hipifyLaunchGridAsync(function, width, height, NULL);
}

HIPIFY_HOST_FUNCTION hipError_t hipifyLaunch(hipFunction_t function) {
  return hipifyLaunchGrid(function, 1, 1);
}

#endif
