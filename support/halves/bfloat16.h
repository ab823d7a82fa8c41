// Constants and conversions of bfloat16 that HIP lacks.
#ifndef HIPIFY_BFLOAT16_H
#define HIPIFY_BFLOAT16_H

#include "float16_conversions.h"

#ifdef __cplusplus
#include <hip/hip_bf16.h>

#define HIPIFY_ZERO_BF16 __ushort_as_bfloat16(0x0000)
#define HIPIFY_NEG_ZERO_BF16 __ushort_as_bfloat16(0x8000)
#define HIPIFY_MIN_DENORM_BF16 __ushort_as_bfloat16(0x0001)
#define HIPIFY_ONE_BF16 __ushort_as_bfloat16(0x3f80)
#define HIPIFY_MAX_NORMAL_BF16 __ushort_as_bfloat16(0x7f7f)
#define HIPIFY_INF_BF16 __ushort_as_bfloat16(0x7f80)
#define HIPIFY_NAN_BF16 __ushort_as_bfloat16(0x7fff)

namespace hipify {
HIPIFY_CONVERSIONS(__hip_bfloat16, bfloat16)

HIPIFY_INTRINSIC(__hip_bfloat162, floats2bfloat162_rn, (float low, float high),
                 emulation::join<__hip_bfloat162>(emulation::narrow<__hip_bfloat16>(low), emulation::narrow<__hip_bfloat16>(high)))
HIPIFY_INTRINSIC(__hip_bfloat162, float2bfloat162_rn, (float both), floats2bfloat162_rn(both, both))

#ifdef HIPIFY_CUDA_INTRINSICS
using ::make_bfloat162;
#else
HIPIFY_INTRINSIC(__hip_bfloat162, make_bfloat162, (__hip_bfloat16 low, __hip_bfloat16 high),
                 emulation::join<__hip_bfloat162>(low, high))
#endif
}  // namespace hipify
#endif
#endif
