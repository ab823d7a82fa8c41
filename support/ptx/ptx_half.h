// PTX's instructions on .f16 and .bf16, alone and in pairs. The values travel as their bits, as they do in asm operands.
#ifndef HIPIFY_PTX_HALF_H
#define HIPIFY_PTX_HALF_H

#include "ptx_float.h"

#ifdef __cplusplus
namespace hipify {
namespace ptx {

// A 16-bit format with this many bits of fraction.
template <int fraction_bits> struct narrow_float {
  static constexpr int bias = (1 << (14 - fraction_bits)) - 1;
  static constexpr uint32_t infinity = 0x7fff >> fraction_bits << fraction_bits;

  static HIPIFY_PTX_FUNCTION float to_float(uint16_t a) {
    if (fraction_bits == 7) return as_f32(uint32_t(a) << 16);
#if defined(__HIP_DEVICE_COMPILE__) && defined(__AMDGCN__)
    return emulation::same_bits<_Float16>(a);
#else
    const uint32_t size = a & 0x7fffu;
    const float result =
        size < 0x400 ? float(size) / 16777216 : as_f32((size << 13) + (size < infinity ? 112u << 23 : 224u << 23));
    return a >> 15 ? -result : result;
#endif
  }

  static HIPIFY_PTX_FUNCTION uint16_t from(double a, Direction direction = rn) {
    if (testp_notanumber(a)) return 0x7fff;
    const uint32_t sign = has_sign(a) ? 0x8000 : 0;
    if (testp_infinite(a)) return uint16_t(sign | infinity);
    const int exponent = int(magnitude(a) >> 52) - 1023 + bias;
    const uint64_t digits = (magnitude(a) & low_bits<uint64_t>(52)) | uint64_t(magnitude(a) >> 52 != 0) << 52;
    const int dropped = ptx::minimum(52 - fraction_bits + ptx::maximum(1 - exponent, 0), 60);
    const uint64_t kept = digits >> dropped, rest = digits - (kept << dropped), tie = uint64_t(1) << (dropped - 1);
    const bool outward = rounds_outward(direction, sign != 0);
    const bool increments = direction == rn ? rest + (kept & 1) > tie : outward && rest != 0;
    // The leading digit adds one to the exponent field, and so does a fraction that overflows.
    const uint64_t size = (uint64_t(ptx::maximum(exponent - 1, 0)) << fraction_bits) + kept + increments;
    return uint16_t(sign | ptx::minimum<uint64_t>(size, direction == rn || outward ? infinity : infinity - 1));
  }

  static HIPIFY_PTX_FUNCTION uint16_t from(float a, Direction direction = rn) {
    if (direction != rn) return from(double(a), direction);
    if (fraction_bits == 7)
      return uint16_t(testp_notanumber(a) ? 0x7fff : (as_b32(a) + 0x7fff + (as_b32(a) >> 16 & 1)) >> 16);
#if defined(__HIP_DEVICE_COMPILE__) && defined(__AMDGCN__)
    return emulation::same_bits<uint16_t>(_Float16(a));
#else
    return from(double(a));
#endif
  }

  // A float has over twice the digits, so that rounding twice does no harm.
  static HIPIFY_PTX_FUNCTION uint16_t add(uint16_t a, uint16_t b) {
    HIPIFY_AS_WRITTEN
    return from(to_float(a) + to_float(b));
  }
  static HIPIFY_PTX_FUNCTION uint16_t mul(uint16_t a, uint16_t b) {
    HIPIFY_AS_WRITTEN
    return from(to_float(a) * to_float(b));
  }
  static HIPIFY_PTX_FUNCTION uint16_t sub(uint16_t a, uint16_t b) { return add(a, neg(b)); }

  static HIPIFY_PTX_FUNCTION uint16_t fma(uint16_t a, uint16_t b, uint16_t c) {
#if defined(__HIP_DEVICE_COMPILE__) && defined(__AMDGCN__)
    using emulation::same_bits;
    if (fraction_bits == 10)
      return same_bits<uint16_t>(__builtin_fmaf16(same_bits<_Float16>(a), same_bits<_Float16>(b), same_bits<_Float16>(c)));
#endif
    const double product = double(to_float(a)) * to_float(b), sum = product + to_float(c);
    const double error = testp_finite(sum) ? emulation::error_of_sum(product, to_float(c), sum) : 0;
    // An inexact sum is rounded to odd, which keeps it off the ties of the second rounding.
    return from(error == 0 ? sum : as_f64((as_b64(sum) - (has_sign(error) != has_sign(sum))) | 1));
  }

  static HIPIFY_PTX_FUNCTION uint16_t neg(uint16_t a) { return a ^ 0x8000; }
  static HIPIFY_PTX_FUNCTION uint16_t absolute(uint16_t a) { return a & 0x7fff; }
  static HIPIFY_PTX_FUNCTION uint16_t minimum(uint16_t a, uint16_t b) {
    return from(minimum_number(to_float(a), to_float(b)));
  }
  static HIPIFY_PTX_FUNCTION uint16_t maximum(uint16_t a, uint16_t b) {
    return from(maximum_number(to_float(a), to_float(b)));
  }
  static HIPIFY_PTX_FUNCTION uint16_t ex2_approx(uint16_t a) { return from(ptx::ex2_approx_ftz(to_float(a))); }
  static HIPIFY_PTX_FUNCTION uint16_t tanh_approx(uint16_t a) { return from(ptx::tanh_approx(to_float(a))); }
};

template <class Format> struct narrow_pair {
  static HIPIFY_PTX_FUNCTION uint32_t pack(float high, float low, Direction direction = rn) {
    return both(Format::from(high, direction), Format::from(low, direction));
  }

  static HIPIFY_PTX_FUNCTION uint32_t add(uint32_t a, uint32_t b) {
    return both(Format::add(a >> 16, b >> 16), Format::add(a, b));
  }
  static HIPIFY_PTX_FUNCTION uint32_t sub(uint32_t a, uint32_t b) {
    return both(Format::sub(a >> 16, b >> 16), Format::sub(a, b));
  }
  static HIPIFY_PTX_FUNCTION uint32_t mul(uint32_t a, uint32_t b) {
    return both(Format::mul(a >> 16, b >> 16), Format::mul(a, b));
  }
  static HIPIFY_PTX_FUNCTION uint32_t fma(uint32_t a, uint32_t b, uint32_t c) {
    return both(Format::fma(a >> 16, b >> 16, c >> 16), Format::fma(a, b, c));
  }
  static HIPIFY_PTX_FUNCTION uint32_t minimum(uint32_t a, uint32_t b) {
    return both(Format::minimum(a >> 16, b >> 16), Format::minimum(a, b));
  }
  static HIPIFY_PTX_FUNCTION uint32_t maximum(uint32_t a, uint32_t b) {
    return both(Format::maximum(a >> 16, b >> 16), Format::maximum(a, b));
  }
  static HIPIFY_PTX_FUNCTION uint32_t neg(uint32_t a) { return a ^ 0x80008000u; }
  static HIPIFY_PTX_FUNCTION uint32_t absolute(uint32_t a) { return a & 0x7fff7fffu; }
  static HIPIFY_PTX_FUNCTION uint32_t ex2_approx(uint32_t a) {
    return both(Format::ex2_approx(a >> 16), Format::ex2_approx(a));
  }
  static HIPIFY_PTX_FUNCTION uint32_t tanh_approx(uint32_t a) {
    return both(Format::tanh_approx(a >> 16), Format::tanh_approx(a));
  }

 private:
  static HIPIFY_PTX_FUNCTION uint32_t both(uint16_t high, uint16_t low) { return uint32_t(high) << 16 | low; }
};

typedef narrow_float<10> f16;
typedef narrow_float<7> bf16;
typedef narrow_pair<f16> f16x2;
typedef narrow_pair<bf16> bf16x2;

}  // namespace ptx
}  // namespace hipify

#endif
#endif
