// Constants and conversions of half that HIP lacks, or in which it ignores the direction of rounding.
#ifndef HIPIFY_HALF_H
#define HIPIFY_HALF_H

#include "float16_conversions.h"

#ifdef __cplusplus
#include <hip/hip_fp16.h>

#define HIPIFY_ZERO_FP16 __ushort_as_half(0x0000)
#define HIPIFY_NEG_ZERO_FP16 __ushort_as_half(0x8000)
#define HIPIFY_MIN_DENORM_FP16 __ushort_as_half(0x0001)
#define HIPIFY_ONE_FP16 __ushort_as_half(0x3c00)
#define HIPIFY_MAX_NORMAL_FP16 __ushort_as_half(0x7bff)
#define HIPIFY_INF_FP16 __ushort_as_half(0x7c00)
#define HIPIFY_NAN_FP16 __ushort_as_half(0x7fff)

namespace hipify {
HIPIFY_CONVERSIONS(__half, half)
}  // namespace hipify
#endif
#endif
