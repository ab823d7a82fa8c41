// CUDA's arithmetic that rounds toward zero (_rz), down (_rd) or up (_ru).
// Each function rounds to nearest, finds on which side the exact result lies, and steps to the neighbour if need be.
// That needs denormals, so it is not exact under -fgpu-flush-denormals-to-zero or -ffast-math.
#ifndef HIPIFY_ROUNDING_H
#define HIPIFY_ROUNDING_H

#include "intrinsic.h"

#ifdef __cplusplus
namespace hipify {
#ifndef HIPIFY_CUDA_INTRINSICS
namespace emulation {

// `error` has the sign of the exact result less `nearest`. It is 0 or NaN where `nearest` is exact.
template <class Real> __host__ __device__ inline Real directed(Rounding mode, Real nearest, double error) {
  using Bits = typename std::conditional<sizeof(Real) == 4, int, long long>::type;
  const Bits bits = same_bits<Bits>(nearest);
  const bool negative = bits < 0, up = mode == Rounding::ru || (mode == Rounding::rz && negative);
  if (!(up ? error > 0 : error < 0)) return nearest;
  return same_bits<Real>(up == negative ? bits - 1 : bits + 1);
}

// `wide` is exact but for `error`, or at least on the same side of every float as the exact result.
__host__ __device__ inline float narrowed(Rounding mode, double wide, double error = 0) {
  const float nearest = float(wide);
  return directed(mode, nearest, wide == double(nearest) ? error : wide - double(nearest));
}

// Terms that cancel give -0 when rounding down, and +0 otherwise.
__host__ __device__ inline double signed_sum(Rounding mode, double a, double b) {
  HIPIFY_AS_WRITTEN
  return mode == Rounding::rd ? -(-a - b) : a + b;
}

__host__ __device__ inline float float_sum(Rounding mode, double a, double b) {
  const double sum = signed_sum(mode, a, b);
  return narrowed(mode, sum, error_of_sum(a, b, sum));
}

__host__ __device__ inline double double_sum(Rounding mode, double a, double b) {
  const double sum = signed_sum(mode, a, b);
  return directed(mode, sum, error_of_sum(a, b, sum));
}

// A number as fraction * 2^exponent. Errors are worked out on fractions, where they cannot underflow.
struct Split {
  int exponent;
  double fraction;
  __host__ __device__ explicit Split(double value) : exponent(0), fraction(__builtin_frexp(value, &exponent)) {}
};

__host__ __device__ inline double double_product(Rounding mode, double a, double b) {
  HIPIFY_AS_WRITTEN
  const Split x(a), y(b);
  const double product = a * b, scaled = __builtin_ldexp(product, -x.exponent - y.exponent);
  return directed(mode, product, __builtin_fma(x.fraction, y.fraction, -scaled));
}

__host__ __device__ inline double double_quotient(Rounding mode, double a, double b) {
  const Split x(a), y(b);
  const double quotient = a / b, scaled = __builtin_ldexp(quotient, y.exponent - x.exponent);
  const double remainder = __builtin_fma(-scaled, y.fraction, x.fraction);
  return directed(mode, quotient, b < 0 ? -remainder : remainder);
}

__host__ __device__ inline double double_root(Rounding mode, double a) {
  const int half_exponent = Split(a).exponent / 2;
  const double root = __builtin_sqrt(a), scaled = __builtin_ldexp(root, -half_exponent);
  return directed(mode, root, __builtin_fma(-scaled, scaled, __builtin_ldexp(a, -2 * half_exponent)));
}

// Has the sign of the exact sum: the terms become parts that do not overlap, of which the largest decides.
__host__ __device__ inline double leading_part(double (&terms)[4]) {
  HIPIFY_AS_WRITTEN
  for (int next = 1; next < 4; ++next) {
    for (int part = 0; part < next; ++part) {
      const double sum = terms[next] + terms[part];
      terms[part] = error_of_sum(terms[next], terms[part], sum);
      terms[next] = sum;
    }
  }
  return terms[3] != 0 ? terms[3] : terms[2] != 0 ? terms[2] : terms[1] != 0 ? terms[1] : terms[0];
}

__host__ __device__ inline double double_fma(Rounding mode, double a, double b, double c) {
  HIPIFY_AS_WRITTEN
  if (a == 0 || b == 0) return signed_sum(mode, a * b, c);
  const double nearest = __builtin_fma(a, b, c);
  if (!__builtin_isfinite(a) || !__builtin_isfinite(b) || !__builtin_isfinite(c)) return nearest;
  if (!__builtin_isfinite(nearest)) return directed(mode, nearest, -nearest);
  const Split x(a), y(b), z(c);
  const int exponent = x.exponent + y.exponent, gap = z.exponent - exponent;
  const double product = x.fraction * y.fraction;
  // Of a term that lies wholly below the other's last bit, only the sign counts.
  if (c != 0 && gap > 60) return directed(mode, nearest, product);
  double terms[] = {__builtin_fma(x.fraction, y.fraction, -product), product,
                    __builtin_ldexp(z.fraction, larger(gap, -120)), -__builtin_ldexp(nearest, -exponent)};
  const double error = leading_part(terms);
  return nearest == 0 && error == 0 ? signed_sum(mode, c, -c) : directed(mode, nearest, error);
}

}  // namespace emulation
#endif

#define HIPIFY_DIRECTED(mode, rounding)                                                                              \
  HIPIFY_INTRINSIC(float, fadd_##mode, (float a, float b), emulation::float_sum(rounding, a, b))                     \
  HIPIFY_INTRINSIC(float, fsub_##mode, (float a, float b), emulation::float_sum(rounding, a, -b))                    \
  HIPIFY_INTRINSIC(float, fmul_##mode, (float a, float b), emulation::narrowed(rounding, double(a) * double(b)))     \
  HIPIFY_INTRINSIC(float, fdiv_##mode, (float a, float b), emulation::narrowed(rounding, double(a) / double(b)))     \
  HIPIFY_INTRINSIC(float, frcp_##mode, (float a), fdiv_##mode(1, a))                                                 \
  HIPIFY_INTRINSIC(float, fsqrt_##mode, (float a), emulation::narrowed(rounding, __builtin_sqrt(double(a))))         \
  HIPIFY_INTRINSIC(float, fmaf_##mode, (float a, float b, float c), emulation::float_sum(rounding, double(a) * double(b), c)) \
  HIPIFY_INTRINSIC(float, fmaf_ieee_##mode, (float a, float b, float c), fmaf_##mode(a, b, c))                       \
  HIPIFY_INTRINSIC(double, dadd_##mode, (double a, double b), emulation::double_sum(rounding, a, b))                 \
  HIPIFY_INTRINSIC(double, dsub_##mode, (double a, double b), emulation::double_sum(rounding, a, -b))                \
  HIPIFY_INTRINSIC(double, dmul_##mode, (double a, double b), emulation::double_product(rounding, a, b))             \
  HIPIFY_INTRINSIC(double, ddiv_##mode, (double a, double b), emulation::double_quotient(rounding, a, b))            \
  HIPIFY_INTRINSIC(double, drcp_##mode, (double a), ddiv_##mode(1, a))                                               \
  HIPIFY_INTRINSIC(double, dsqrt_##mode, (double a), emulation::double_root(rounding, a))                            \
  HIPIFY_INTRINSIC(double, fma_##mode, (double a, double b, double c), emulation::double_fma(rounding, a, b, c))
HIPIFY_DIRECTED(rz, emulation::Rounding::rz)
HIPIFY_DIRECTED(rd, emulation::Rounding::rd)
HIPIFY_DIRECTED(ru, emulation::Rounding::ru)
#undef HIPIFY_DIRECTED

HIPIFY_INTRINSIC(float, fmaf_ieee_rn, (float a, float b, float c), __builtin_fmaf(a, b, c))

}  // namespace hipify
#endif
#endif
