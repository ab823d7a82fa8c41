/* Calls that only advise NVIDIA's hardware or profiler. With nothing to advise on AMD, they succeed. */
#ifndef HIPIFY_HOST_HINTS_H
#define HIPIFY_HOST_HINTS_H

#include "host_linkage.h"
#include <hip/hip_runtime_api.h>

#ifdef __HIP_PLATFORM_NVIDIA__
#define HIPIFY_HINT(call) (call)
#else
#define HIPIFY_HINT(call) hipSuccess
#endif

/* On AMD, HIP's own two fail with hipErrorNotSupported, which ends a program that checks its calls. */
HIPIFY_HOST_FUNCTION hipError_t hipifyProfilerStart(void) {
  return HIPIFY_HINT(hipProfilerStart());
}

HIPIFY_HOST_FUNCTION hipError_t hipifyProfilerStop(void) {
  return HIPIFY_HINT(hipProfilerStop());
}

/* HIP's calls of these names take a kernel's address, not a function from a module. */
HIPIFY_HOST_FUNCTION hipError_t hipifyFuncSetCacheConfig(hipFunction_t function, int config) {
  (void)config;
  if (!function) return hipErrorInvalidHandle;
  return HIPIFY_HINT(hipCUResultTohipError(cuFuncSetCacheConfig(function, (CUfunc_cache)config)));
}

HIPIFY_HOST_FUNCTION hipError_t hipifyFuncSetSharedMemConfig(hipFunction_t function, int config) {
  (void)config;
  /* Only Kepler could change its bank size, so this does nothing on NVIDIA either. */
  return function ? hipSuccess : hipErrorInvalidHandle;
}

#endif
