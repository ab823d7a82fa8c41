// The two 16-bit floating-point formats, half and bfloat16, by their bits.
// Neither type's header is included: its overloads could make calls ambiguous in code that uses only the other.
#ifndef HIPIFY_FLOAT16_H
#define HIPIFY_FLOAT16_H

#include "intrinsic.h"

#if defined(__cplusplus) && !defined(HIPIFY_CUDA_INTRINSICS)
struct __half;
struct __half2;
#ifndef __HIP_PLATFORM_NVIDIA__
struct __hip_bfloat16;
struct __hip_bfloat162;
#else
typedef struct __nv_bfloat16 __hip_bfloat16;
typedef struct __nv_bfloat162 __hip_bfloat162;
#endif

#if defined(__HIP__) && defined(__clang__)
#define HIPIFY_HAS_FLOAT16 1
#endif

namespace hipify {
namespace emulation {

template <int fraction, int exponent_bias> struct Layout {
  enum : int { fraction_bits = fraction, bias = exponent_bias, infinity = (2 * bias + 1) << fraction, not_a_number = 0x7fff };
};

template <class Small> struct Format;

// `wide` is a value that is exact in the format, a zero or not finite; or the float result of one operation on two
// values, which is precise enough for a second rounding to do no harm.
template <> struct Format<__hip_bfloat16> : Layout<7, 127> {
  __host__ __device__ static float widen(unsigned short bits) { return same_bits<float>(unsigned(bits) << 16); }
  __host__ __device__ static unsigned short narrow(float wide) {
    const unsigned bits = same_bits<unsigned>(wide);
    return wide != wide ? unsigned(not_a_number) : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
  }
};

template <> struct Format<__half> : Layout<10, 15> {
#ifdef HIPIFY_HAS_FLOAT16
  __host__ __device__ static float widen(unsigned short bits) { return same_bits<_Float16>(bits); }
  __host__ __device__ static unsigned short narrow(float wide) { return same_bits<unsigned short>(_Float16(wide)); }
#else
  static float widen(unsigned short bits);
  static unsigned short narrow(float wide);
#endif
};

template <class Pair> struct PairOf;
template <> struct PairOf<__half2> { using Lane = __half; };
template <> struct PairOf<__hip_bfloat162> { using Lane = __hip_bfloat16; };
template <class Pair> using LaneOf = typename PairOf<Pair>::Lane;

template <class Small> __host__ __device__ inline unsigned short bits_of(Small value) { return same_bits<unsigned short>(value); }
template <class Small> __host__ __device__ inline Small from_bits(unsigned short bits) { return same_bits<Small>(bits); }
template <class Small> __host__ __device__ inline float widen(Small value) { return Format<Small>::widen(bits_of(value)); }
template <class Small> __host__ __device__ inline Small narrow(float wide) { return from_bits<Small>(Format<Small>::narrow(wide)); }

template <class Pair> __host__ __device__ inline LaneOf<Pair> low(Pair pair) {
  return from_bits<LaneOf<Pair>>(same_bits<unsigned>(pair) & 0xffff);
}
template <class Pair> __host__ __device__ inline LaneOf<Pair> high(Pair pair) {
  return from_bits<LaneOf<Pair>>(same_bits<unsigned>(pair) >> 16);
}
template <class Pair> __host__ __device__ inline Pair join(LaneOf<Pair> low, LaneOf<Pair> high) {
  return same_bits<Pair>(bits_of(low) | unsigned(bits_of(high)) << 16);
}

template <class Small> __host__ __device__ inline Small add(Small a, Small b) {
  HIPIFY_AS_WRITTEN
  return narrow<Small>(unfused(widen(a)) + unfused(widen(b)));
}

// The bits of magnitude * 2^exponent, rounded once.
template <class Form>
__host__ __device__ inline unsigned short round_scaled(Rounding mode, bool negative, unsigned long long magnitude, int exponent) {
  const unsigned sign = negative ? 0x8000 : 0;
  if (magnitude == 0) return sign;
  const int leading = larger(63 - __builtin_clzll(magnitude) + exponent, 1 - Form::bias);
  const int dropped = smaller(leading - Form::fraction_bits - exponent, 63);
  const unsigned long long kept = dropped > 0 ? magnitude >> dropped : magnitude << -dropped;
  const unsigned long long rest = dropped > 0 ? magnitude << (64 - dropped) : 0, tie = 1ull << 63;
  const bool outward = mode == (negative ? Rounding::rd : Rounding::ru);
  const bool step = mode == Rounding::rn ? rest > tie || (rest == tie && kept % 2 == 1) : outward && rest != 0;
  const int bits = ((leading + Form::bias - 1) << Form::fraction_bits) + int(kept) + step;
  return sign | smaller(bits, Form::infinity - (mode == Rounding::rn || outward ? 0 : 1));
}

template <class Form> __host__ __device__ inline unsigned short round_real(Rounding mode, double value) {
  const unsigned long long bits = same_bits<unsigned long long>(value), hidden = 1ull << 52, fraction = bits & (hidden - 1);
  const int field = bits >> 52 & 0x7ff;
  if (field == 0x7ff) return fraction != 0 ? int(Form::not_a_number) : int(bits >> 48 & 0x8000) | Form::infinity;
  return round_scaled<Form>(mode, bits >> 63, field == 0 ? fraction : hidden | fraction, larger(field, 1) - 1075);
}

#ifndef HIPIFY_HAS_FLOAT16
// A host compiler may have no _Float16.
inline unsigned short Format<__half>::narrow(float wide) { return round_real<Format>(Rounding::rn, wide); }
inline float Format<__half>::widen(unsigned short bits) {
  const unsigned magnitude = bits & 0x7fff, shifted = magnitude << 13, rescale = (127 + 127 - bias) << 23;
  const float value = magnitude >= infinity ? same_bits<float>(shifted | 0x7f800000) : same_bits<float>(shifted) * same_bits<float>(rescale);
  return bits >> 15 ? -value : value;
}
#endif

}  // namespace emulation
}  // namespace hipify
#endif
#endif
