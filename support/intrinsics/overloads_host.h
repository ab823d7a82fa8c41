// The mathematical functions that CUDA has for host code too, and HIP for the device only.
// They are templates, so that they give way to the project's own and to those of a newer C library.
#ifndef HIPIFY_OVERLOADS_HOST_H
#define HIPIFY_OVERLOADS_HOST_H

#if defined(__cplusplus) && defined(__HIP__) && !defined(__HIP_PLATFORM_NVIDIA__)
#include <hip/hip_runtime.h>
#include <math.h>

#include <type_traits>

namespace hipify {
namespace emulation {

constexpr long double pi = 3.14159265358979323846264338327950288L;
constexpr int newton_steps = 8;

inline long double slope_of_erf(long double x) { return 2 / sqrtl(pi) * expl(-x * x); }

// For y between -1/2 and 1/2.
inline long double inverse_erf_near_zero(long double y) {
  long double x = y;
  for (int step = 0; step < newton_steps && y != 0; ++step) x -= (erfl(x) - y) / slope_of_erf(x);
  return x;
}

inline long double inverse_erfc(long double y) {
  if (y > 1.5) return -inverse_erfc(2 - y);
  if (y >= 0.5) return inverse_erf_near_zero(1 - y);
  long double x = sqrtl(-logl(y));
  // In the tail the logarithm is nearly a parabola, on which Newton's method is quick.
  for (int step = 0; step < newton_steps && y > 0; ++step) x += logl(erfcl(x) / y) * erfcl(x) / slope_of_erf(x);
  return x;
}

inline long double inverse_erf(long double y) {
  return fabsl(y) <= 0.5 ? inverse_erf_near_zero(y) : copysignl(inverse_erfc(1 - fabsl(y)), y);
}

inline long double scaled_erfc(long double x) {
  if (!(x > 20)) return expl(x * x) * erfcl(x);
  long double series = 1;
  for (int odd = 21; odd > 0; odd -= 2) series = 1 - series * odd / (2 * x * x);
  return series / (x * sqrtl(pi));
}

// The angle is reduced before it meets pi, so the zeros are exact.
inline long double sine_of_half_turns(long double x) {
  const long double reduced = remainderl(x, 2), size = fabsl(reduced);
  if (size == 0 || size == 1) return copysignl(0, x);
  return copysignl(sinl(pi * (size > 0.5 ? 1 - size : size)), reduced);
}

inline long double cosine_of_half_turns(long double x) { return sinl(pi * (0.5 - fabsl(remainderl(x, 2)))); }

}  // namespace emulation
}  // namespace hipify

#define HIPIFY_ONLY_FLOAT template <class Value, typename std::enable_if<std::is_same<Value, float>::value, long>::type = 0>
#define HIPIFY_FOR_HOST(name, ...)                                                                   \
  template <class = void> __host__ inline double name(double x) { return double(__VA_ARGS__); }      \
  template <class = void> __host__ inline float name##f(float x) { return float(name(double(x))); } \
  HIPIFY_ONLY_FLOAT __host__ inline float name(Value x) { return name##f(x); }
HIPIFY_FOR_HOST(rsqrt, 1 / sqrtl(x))
HIPIFY_FOR_HOST(rcbrt, 1 / cbrtl(x))
HIPIFY_FOR_HOST(sinpi, hipify::emulation::sine_of_half_turns(x))
HIPIFY_FOR_HOST(cospi, hipify::emulation::cosine_of_half_turns(x))
HIPIFY_FOR_HOST(erfinv, hipify::emulation::inverse_erf(x))
HIPIFY_FOR_HOST(erfcinv, hipify::emulation::inverse_erfc(x))
HIPIFY_FOR_HOST(erfcx, hipify::emulation::scaled_erfc(x))
HIPIFY_FOR_HOST(normcdf, erfcl(x / -sqrtl(2)) / 2)
HIPIFY_FOR_HOST(normcdfinv, 0 - sqrtl(2) * hipify::emulation::inverse_erfc(2.0L * x))

template <class = void> __host__ inline void sincospi(double x, double *sine, double *cosine) { *sine = sinpi(x), *cosine = cospi(x); }
template <class = void> __host__ inline void sincospif(float x, float *sine, float *cosine) { *sine = sinpif(x), *cosine = cospif(x); }
HIPIFY_ONLY_FLOAT __host__ inline void sincospi(float x, Value *sine, Value *cosine) { sincospif(x, sine, cosine); }

#undef HIPIFY_ONLY_FLOAT
#undef HIPIFY_FOR_HOST

#endif
#endif
