// PTX's instructions on .f32 and .f64 that are no C++ operator: conversions, tests and approximate maths.
#ifndef HIPIFY_PTX_FLOAT_H
#define HIPIFY_PTX_FLOAT_H

#include "ptx.h"

#ifdef __cplusplus
#include <math.h>

namespace hipify {
namespace ptx {

// Tests, on the bits, so that they hold under -ffast-math too

HIPIFY_PTX_FUNCTION uint32_t magnitude(float a) { return as_b32(a) & 0x7fffffffu; }
HIPIFY_PTX_FUNCTION uint64_t magnitude(double a) { return as_b64(a) & 0x7fffffffffffffffu; }
HIPIFY_PTX_FUNCTION bool has_sign(float a) { return as_b32(a) >> 31; }
HIPIFY_PTX_FUNCTION bool has_sign(double a) { return as_b64(a) >> 63; }

template <class Real> struct magnitudes {
  static constexpr uint64_t infinity = sizeof(Real) == 4 ? 0x7f800000u : 0x7ff0000000000000u;
  static constexpr uint64_t least_normal = uint64_t(1) << (sizeof(Real) == 4 ? 23 : 52);
};

template <class Real> HIPIFY_PTX_FUNCTION bool testp_finite(Real a) {
  return magnitude(a) < magnitudes<Real>::infinity;
}
template <class Real> HIPIFY_PTX_FUNCTION bool testp_infinite(Real a) {
  return magnitude(a) == magnitudes<Real>::infinity;
}
template <class Real> HIPIFY_PTX_FUNCTION bool testp_notanumber(Real a) {
  return magnitude(a) > magnitudes<Real>::infinity;
}
template <class Real> HIPIFY_PTX_FUNCTION bool testp_number(Real a) { return !testp_notanumber(a); }
template <class Real> HIPIFY_PTX_FUNCTION bool testp_subnormal(Real a) {
  return magnitude(a) != 0 && magnitude(a) < magnitudes<Real>::least_normal;
}
// PTX counts zero as normal.
template <class Real> HIPIFY_PTX_FUNCTION bool testp_normal(Real a) { return testp_finite(a) && !testp_subnormal(a); }

template <class Real> HIPIFY_PTX_FUNCTION bool unordered(Real a, Real b) {
  return testp_notanumber(a) || testp_notanumber(b);
}
template <class Real> HIPIFY_PTX_FUNCTION bool ordered_unequal(Real a, Real b) { return a < b || a > b; }

// .ftz and .sat

template <class Real> HIPIFY_PTX_FUNCTION Real flush_subnormal(Real a) {
  return magnitude(a) < magnitudes<Real>::least_normal ? Real(has_sign(a) ? -0.0 : 0.0) : a;
}
template <class Real> HIPIFY_PTX_FUNCTION Real saturate_unit(Real a) { return a > 0 ? minimum<Real>(a, 1) : 0; }

// NVIDIA's GPUs round before they bound the exponent, so they also flush what would round up to the least normal number.
HIPIFY_PTX_FUNCTION float fma_ftz(float a, float b, float c) {
  a = flush_subnormal(a), b = flush_subnormal(b), c = flush_subnormal(c);
  const float result = ::fmaf(a, b, c);
  const bool rounded_up = magnitude(result) == magnitudes<float>::least_normal &&
                          magnitude(float(::fma(double(a), double(b), double(c)) * 2)) < 2 * magnitudes<float>::least_normal;
  return flush_subnormal(rounded_up ? result / 2 : result);
}
HIPIFY_PTX_FUNCTION float mul_ftz(float a, float b) { return fma_ftz(a, b, -0.0f); }

// Minima and maxima. -0 is less than +0.

template <class Real> HIPIFY_PTX_FUNCTION bool precedes(Real a, Real b) { return a < b || (a == b && has_sign(a)); }
template <class Real> HIPIFY_PTX_FUNCTION Real minimum_number(Real a, Real b) {
  return precedes(a, b) || testp_notanumber(b) ? a : b;
}
template <class Real> HIPIFY_PTX_FUNCTION Real maximum_number(Real a, Real b) {
  return precedes(b, a) || testp_notanumber(b) ? a : b;
}
template <class Real> HIPIFY_PTX_FUNCTION Real minimum_or_nan(Real a, Real b) {
  return precedes(a, b) || testp_notanumber(a) ? a : b;
}
template <class Real> HIPIFY_PTX_FUNCTION Real maximum_or_nan(Real a, Real b) {
  return precedes(b, a) || testp_notanumber(a) ? a : b;
}

// Conversions

// To nearest, toward zero, down and up.
enum Direction { rn, rz, rm, rp };

HIPIFY_PTX_FUNCTION bool rounds_outward(Direction direction, bool negative) {
  return direction == (negative ? rm : rp);
}

// `whole` has no fraction. What is out of range is clamped.
template <class Int, class Real> HIPIFY_PTX_FUNCTION Int to_integer(Real whole) {
  if (testp_notanumber(whole))
    return sizeof(Int) == 8 || sizeof(Real) == 8 ? Int(uint64_t(1) << (range<Int>::bits - 1)) : Int(0);
  if (whole <= Real(range<Int>::lowest)) return range<Int>::lowest;
  if (whole >= Real(range<Int>::highest)) return range<Int>::highest;
  return Int(whole);
}

// Cuts the integer to the format's precision, after which the conversion is exact.
template <class Real, class Int> HIPIFY_PTX_FUNCTION Real rounded(Int a, Direction direction) {
  const uint64_t size = is_negative(a) ? 0 - uint64_t(a) : uint64_t(a);
  const int excess = 64 - int(clz(size)) - (sizeof(Real) == 4 ? 24 : 53);
  const uint64_t step = uint64_t(1) << maximum(excess, 0), kept = size & ~(step - 1);
  const Real result = Real(kept) + Real(kept != size && rounds_outward(direction, is_negative(a)) ? step : 0);
  return is_negative(a) ? -result : result;
}

template <class Real> HIPIFY_PTX_FUNCTION Real rounded(double a, Direction direction) {
  static_assert(sizeof(Real) == 4, "a double is only ever narrowed to a float");
  const float nearest = float(a);
  const bool outward = rounds_outward(direction, has_sign(a));
  const double gap = ::fabs(a) - ::fabs(double(nearest));
  return as_f32(as_b32(nearest) + (outward && gap > 0) - (!outward && gap < 0));
}

// Approximate maths. NVIDIA's GPUs get the instruction itself. On AMD's, a form that flushes subnormals is the hardware's
// instruction where there is one, and any other is the library's function, which is at least as accurate.

#ifdef __CUDA_ARCH__
#define HIPIFY_PTX_APPROXIMATE(Real, name, instruction, constraint, portable) \
  HIPIFY_PTX_FUNCTION Real name(Real a) {                                     \
    asm(instruction " %0, %0;" : constraint(a));                              \
    return a;                                                                 \
  }
#else
#define HIPIFY_PTX_APPROXIMATE(Real, name, instruction, constraint, portable) \
  HIPIFY_PTX_FUNCTION Real name(Real a) { return portable; }
#endif

#if HIPIFY_HAS_AMD_BUILTIN(exp2f)
#define HIPIFY_PTX_FLUSHING(name, builtin) __builtin_amdgcn_##builtin(a)
#else
#define HIPIFY_PTX_FLUSHING(name, builtin) flush_subnormal(name(flush_subnormal(a)))
#endif

HIPIFY_PTX_APPROXIMATE(float, rcp_approx, "rcp.approx.f32", "+f", 1 / a)
HIPIFY_PTX_APPROXIMATE(float, sqrt_approx, "sqrt.approx.f32", "+f", ::sqrtf(a))
HIPIFY_PTX_APPROXIMATE(float, rsqrt_approx, "rsqrt.approx.f32", "+f", 1 / ::sqrtf(a))
HIPIFY_PTX_APPROXIMATE(float, ex2_approx, "ex2.approx.f32", "+f", ::exp2f(a))
HIPIFY_PTX_APPROXIMATE(float, lg2_approx, "lg2.approx.f32", "+f", ::log2f(a))
HIPIFY_PTX_APPROXIMATE(float, sin_approx, "sin.approx.f32", "+f", ::sinf(a))
HIPIFY_PTX_APPROXIMATE(float, cos_approx, "cos.approx.f32", "+f", ::cosf(a))
HIPIFY_PTX_APPROXIMATE(float, rcp_approx_ftz, "rcp.approx.ftz.f32", "+f", HIPIFY_PTX_FLUSHING(rcp_approx, rcpf))
HIPIFY_PTX_APPROXIMATE(float, sqrt_approx_ftz, "sqrt.approx.ftz.f32", "+f", HIPIFY_PTX_FLUSHING(sqrt_approx, sqrtf))
HIPIFY_PTX_APPROXIMATE(float, rsqrt_approx_ftz, "rsqrt.approx.ftz.f32", "+f", HIPIFY_PTX_FLUSHING(rsqrt_approx, rsqf))
HIPIFY_PTX_APPROXIMATE(float, ex2_approx_ftz, "ex2.approx.ftz.f32", "+f", HIPIFY_PTX_FLUSHING(ex2_approx, exp2f))
HIPIFY_PTX_APPROXIMATE(float, lg2_approx_ftz, "lg2.approx.ftz.f32", "+f", HIPIFY_PTX_FLUSHING(lg2_approx, logf))
HIPIFY_PTX_APPROXIMATE(float, sin_approx_ftz, "sin.approx.ftz.f32", "+f", ::sinf(flush_subnormal(a)))
HIPIFY_PTX_APPROXIMATE(float, cos_approx_ftz, "cos.approx.ftz.f32", "+f", ::cosf(a))
HIPIFY_PTX_APPROXIMATE(double, rsqrt_approx, "rsqrt.approx.f64", "+d", 1 / ::sqrt(a))
HIPIFY_PTX_APPROXIMATE(double, rsqrt_approx_ftz, "rsqrt.approx.ftz.f64", "+d", 1 / ::sqrt(flush_subnormal(a)))
HIPIFY_PTX_APPROXIMATE(double, rcp_approx_ftz, "rcp.approx.ftz.f64", "+d", flush_subnormal(1 / flush_subnormal(a)))

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 750
HIPIFY_PTX_FUNCTION float tanh_approx(float a) { return ::tanhf(a); }
#else
HIPIFY_PTX_APPROXIMATE(float, tanh_approx, "tanh.approx.f32", "+f", ::tanhf(a))
#endif

#undef HIPIFY_PTX_APPROXIMATE
#undef HIPIFY_PTX_FLUSHING

// It multiplies by the reciprocal, which is zero for a divisor above 2^126.
HIPIFY_PTX_FUNCTION float div_approx_ftz(float a, float b) {
  return flush_subnormal(flush_subnormal(a) * rcp_approx_ftz(b));
}
HIPIFY_PTX_FUNCTION float div_approx(float a, float b) { return testp_subnormal(b) ? a / b : a * rcp_approx_ftz(b); }

}  // namespace ptx
}  // namespace hipify

#endif
#endif
