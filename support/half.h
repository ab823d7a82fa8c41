// Conversions of half that HIP lacks, or in which it ignores the direction of rounding.
#ifndef HIPIFY_HALF_H
#define HIPIFY_HALF_H

#include "float16_conversions.h"

#ifdef __cplusplus
#include <hip/hip_fp16.h>

namespace hipify {
HIPIFY_CONVERSIONS(__half, half)
}  // namespace hipify
#endif
#endif
