// How half and bfloat16 convert to and from integers and wider reals, in each direction of rounding.
#ifndef HIPIFY_FLOAT16_CONVERSIONS_H
#define HIPIFY_FLOAT16_CONVERSIONS_H

#include "float16.h"

#ifdef __cplusplus
#ifndef HIPIFY_CUDA_INTRINSICS
namespace hipify {
namespace emulation {

template <class Small> __host__ __device__ inline Small from_real(Rounding mode, double value) {
  return from_bits<Small>(round_real<Format<Small>>(mode, value));
}

template <class Small, class Integer> __host__ __device__ inline Small from_integer(Rounding mode, Integer value) {
  const bool negative = value != 0 && !(value > 0);
  const unsigned long long bits = value;
  return from_bits<Small>(round_scaled<Format<Small>>(mode, negative, negative ? 0 - bits : bits, 0));
}

// Saturates. As in CUDA, NaN gives 0, or only the top bit of a 64-bit integer.
template <class Integer> __host__ __device__ inline Integer to_integer(Rounding mode, float value) {
  if (value != value) return Integer(sizeof(Integer) == 8 ? 1ull << 63 : 0);
  const float whole = mode == Rounding::rn   ? __builtin_rintf(value)
                      : mode == Rounding::rd ? __builtin_floorf(value)
                      : mode == Rounding::ru ? __builtin_ceilf(value)
                                             : __builtin_truncf(value);
  const Integer highest = Integer(~0ull >> (64 - 8 * sizeof(Integer) + std::is_signed<Integer>::value));
  const Integer lowest = Integer(~highest);
  return whole >= float(highest) ? highest : whole <= float(lowest) ? lowest : Integer(whole);
}

}  // namespace emulation
}  // namespace hipify
#endif

#define HIPIFY_TO_INTEGER(Small, Integer, name, mode) \
  HIPIFY_INTRINSIC(Integer, name, (Small value), emulation::to_integer<Integer>(emulation::Rounding::mode, emulation::widen(value)))
#define HIPIFY_BOTH_WAYS(Small, Integer, to_name, from_name, mode) \
  HIPIFY_TO_INTEGER(Small, Integer, to_name, mode)                 \
  HIPIFY_INTRINSIC(Small, from_name, (Integer value), emulation::from_integer<Small>(emulation::Rounding::mode, value))

// Defines, for example, half2int_rd and int2half_rd.
#define HIPIFY_CONVERSIONS_ROUNDED(Small, format, mode) \
  HIPIFY_BOTH_WAYS(Small, short, format##2##short_##mode, short2##format##_##mode, mode) \
  HIPIFY_BOTH_WAYS(Small, unsigned short, format##2##ushort_##mode, ushort2##format##_##mode, mode) \
  HIPIFY_BOTH_WAYS(Small, int, format##2##int_##mode, int2##format##_##mode, mode) \
  HIPIFY_BOTH_WAYS(Small, unsigned, format##2##uint_##mode, uint2##format##_##mode, mode) \
  HIPIFY_BOTH_WAYS(Small, long long, format##2##ll_##mode, ll2##format##_##mode, mode) \
  HIPIFY_BOTH_WAYS(Small, unsigned long long, format##2##ull_##mode, ull2##format##_##mode, mode)
#define HIPIFY_CONVERSIONS_DIRECTED(Small, format, mode) \
  HIPIFY_CONVERSIONS_ROUNDED(Small, format, mode)        \
  HIPIFY_INTRINSIC(Small, float2##format##_##mode, (float value), emulation::from_real<Small>(emulation::Rounding::mode, value))

#define HIPIFY_CONVERSIONS(Small, format)                   \
  HIPIFY_CONVERSIONS_ROUNDED(Small, format, rn)             \
  HIPIFY_CONVERSIONS_DIRECTED(Small, format, rz)            \
  HIPIFY_CONVERSIONS_DIRECTED(Small, format, rd)            \
  HIPIFY_CONVERSIONS_DIRECTED(Small, format, ru)            \
  HIPIFY_TO_INTEGER(Small, signed char, format##2char_rz, rz)   \
  HIPIFY_TO_INTEGER(Small, unsigned char, format##2uchar_rz, rz) \
  HIPIFY_INTRINSIC(Small, double2##format, (double value), emulation::from_real<Small>(emulation::Rounding::rn, value))

#endif
#endif
