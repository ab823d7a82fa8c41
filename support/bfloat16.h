// Conversions of bfloat16 that HIP lacks.
#ifndef HIPIFY_BFLOAT16_H
#define HIPIFY_BFLOAT16_H

#include "float16_conversions.h"

#ifdef __cplusplus
#include <hip/hip_bf16.h>

namespace hipify {
HIPIFY_CONVERSIONS(__hip_bfloat16, bfloat16)

HIPIFY_INTRINSIC(__hip_bfloat162, floats2bfloat162_rn, (float low, float high),
                 emulation::join<__hip_bfloat162>(emulation::narrow<__hip_bfloat16>(low), emulation::narrow<__hip_bfloat16>(high)))
HIPIFY_INTRINSIC(__hip_bfloat162, float2bfloat162_rn, (float both), floats2bfloat162_rn(both, both))

#ifdef HIPIFY_CUDA_INTRINSICS
using ::make_bfloat162;
#else
__host__ __device__ inline __hip_bfloat162 make_bfloat162(__hip_bfloat16 low, __hip_bfloat16 high) {
  return emulation::join<__hip_bfloat162>(low, high);
}
#endif
}  // namespace hipify
#endif
#endif
