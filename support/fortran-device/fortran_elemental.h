// Fortran's elemental intrinsic functions. A `kind` argument is a template argument here.
#ifndef HIPIFY_FORTRAN_ELEMENTAL_H
#define HIPIFY_FORTRAN_ELEMENTAL_H

#include <math.h>
#include "fortran_expressions.h"

namespace fortran {

#define HIPIFY_SCALAR(...) template <class T, If<!any_array<T>> = 0> HIPIFY_BOTH __VA_ARGS__
#define HIPIFY_SCALARS(...) template <class T, class U, If<!any_array<T, U>> = 0> HIPIFY_BOTH __VA_ARGS__
#define HIPIFY_C_FUNCTION(name, c)                           \
  HIPIFY_BOTH inline float name(float x) { return ::c##f(x); } \
  HIPIFY_BOTH inline double name(double x) { return ::c(x); }
#define HIPIFY_MATH(name, c) HIPIFY_C_FUNCTION(name, c) HIPIFY_ELEMENTAL(name)
#define HIPIFY_MATH_OF_TWO(name, c)                                       \
  HIPIFY_BOTH inline float name(float x, float y) { return ::c##f(x, y); } \
  HIPIFY_BOTH inline double name(double x, double y) { return ::c(x, y); } \
  HIPIFY_ELEMENTAL(name)

HIPIFY_MATH(acos, acos) HIPIFY_MATH(acosh, acosh) HIPIFY_MATH(asin, asin) HIPIFY_MATH(asinh, asinh)
HIPIFY_MATH(atan, atan) HIPIFY_MATH(atanh, atanh) HIPIFY_MATH(cosh, cosh) HIPIFY_MATH(sinh, sinh)
HIPIFY_MATH(tan, tan) HIPIFY_MATH(tanh, tanh) HIPIFY_MATH(log10, log10) HIPIFY_MATH(erf, erf) HIPIFY_MATH(erfc, erfc)
HIPIFY_MATH(gamma, tgamma) HIPIFY_MATH(log_gamma, lgamma) HIPIFY_MATH(bessel_j0, j0) HIPIFY_MATH(bessel_j1, j1)
HIPIFY_MATH(bessel_y0, y0) HIPIFY_MATH(bessel_y1, y1) HIPIFY_MATH(cbrt, cbrt) HIPIFY_MATH(exp2, exp2)
HIPIFY_MATH(expm1, expm1) HIPIFY_MATH(log1p, log1p) HIPIFY_MATH(log2, log2) HIPIFY_MATH(rint, rint)
HIPIFY_MATH(sin, sin) HIPIFY_MATH(cos, cos) HIPIFY_MATH(exp, exp) HIPIFY_MATH(log, log) HIPIFY_MATH(sqrt, sqrt)
HIPIFY_MATH_OF_TWO(atan2, atan2) HIPIFY_MATH_OF_TWO(hypot, hypot)
HIPIFY_C_FUNCTION(rounded, round) HIPIFY_C_FUNCTION(truncated, trunc) HIPIFY_C_FUNCTION(rounded_down, floor)
HIPIFY_C_FUNCTION(rounded_up, ceil)

// Conversions

#define HIPIFY_CONVERSION(name, usual, value) \
  template <int Kind = usual, class A> HIPIFY_BOTH constexpr auto name(A a) { return mapped([](auto x) { return value; }, a); }
HIPIFY_CONVERSION(int_, 4, converted<Integer<Kind>>(x))
HIPIFY_CONVERSION(nint, 4, Integer<Kind>(rounded(x)))
HIPIFY_CONVERSION(floor, 4, Integer<Kind>(rounded_down(x)))
HIPIFY_CONVERSION(ceiling, 4, Integer<Kind>(rounded_up(x)))
HIPIFY_CONVERSION(real, 0, (converted<Real<Kind ? Kind : is_complex<decltype(x)> ? real_kind<decltype(x)> : default_real>>(x)))
HIPIFY_CONVERSION(dble, 8, converted<Real<Kind>>(x))
HIPIFY_CONVERSION(aint, 0, Real<Kind ? Kind : sizeof x>(truncated(x)))
HIPIFY_CONVERSION(anint, 0, Real<Kind ? Kind : sizeof x>(rounded(x)))
HIPIFY_CONVERSION(logical, 4, Logical<Kind>(bool(x)))
HIPIFY_CONVERSION(cmplx, default_real, Complex<Kind>(x))
template <int Kind = default_real, class A, class B> HIPIFY_BOTH constexpr auto cmplx(A a, B b) {
  return mapped([](auto x, auto y) { return Complex<Kind>(x, y); }, a, b);
}
template <class... A> HIPIFY_BOTH constexpr auto dcmplx(A... a) { return cmplx<8>(a...); }

// Numbers

HIPIFY_SCALAR(constexpr auto) aimag(T z) { return z.im; }
HIPIFY_SCALAR(constexpr T) conjg(T z) { return {z.re, -z.im}; }
HIPIFY_SCALAR(constexpr auto) abs(T x) {
  if constexpr (is_complex<T>) return hypot(x.re, x.im);
  else return x == 0 ? T(0) : x < 0 ? T(-x) : x;
}
HIPIFY_SCALARS(constexpr auto) sign(T a, U b) {
  if constexpr (std::is_integral_v<T>) return T(b < 0 ? -abs(a) : abs(a));
  else return T(::copysign(double(a), double(b)));
}
HIPIFY_SCALARS(constexpr auto) mod(T a, U p) {
  if constexpr (std::is_integral_v<T>) return a % p;
  else return decltype(a + p)(::fmod(double(a), double(p)));
}
HIPIFY_SCALARS(constexpr auto) modulo(T a, U p) {
  const auto rest = mod(a, p);
  return rest != 0 && (rest < 0) != (p < 0) ? rest + p : rest;
}
HIPIFY_SCALARS(constexpr auto) dim(T a, U b) { return a > b ? a - b : 0; }
HIPIFY_SCALARS(constexpr double) dprod(T a, U b) { return double(a) * b; }
HIPIFY_SCALARS(T) scale(T x, U exponent) { return T(::ldexp(double(x), int(exponent))); }
HIPIFY_SCALAR(T) rsqrt(T x) { return 1 / sqrt(x); }
HIPIFY_SCALAR(constexpr bool) isnan(T x) { return x != x; }
// A NaN loses, as it does on NVIDIA.
template <class T, class U, class... Rest, If<!any_array<T, U, Rest...>> = 0> HIPIFY_BOTH constexpr auto max(T a, U b, Rest... rest) {
  if constexpr (sizeof...(Rest) > 0) return max(max(a, b), rest...);
  else return a < b || a != a ? b : a;
}
template <class T, class U, class... Rest, If<!any_array<T, U, Rest...>> = 0> HIPIFY_BOTH constexpr auto min(T a, U b, Rest... rest) {
  if constexpr (sizeof...(Rest) > 0) return min(min(a, b), rest...);
  else return b < a || a != a ? b : a;
}
template <class T, class U, class Mask, If<!any_array<T, U, Mask>> = 0> HIPIFY_BOTH constexpr T merge(T yes, U no, Mask mask) {
  return mask ? yes : T(no);
}
HIPIFY_SCALARS(constexpr bool) eqv(T a, U b) { return bool(a) == bool(b); }
HIPIFY_SCALARS(constexpr bool) neqv(T a, U b) { return bool(a) != bool(b); }

template <int Kind> HIPIFY_BOTH Complex<Kind> exp(Complex<Kind> z) { return exp(z.re) * Complex<Kind>(cos(z.im), sin(z.im)); }
template <int Kind> HIPIFY_BOTH Complex<Kind> log(Complex<Kind> z) { return {log(abs(z)), atan2(z.im, z.re)}; }
template <int Kind> HIPIFY_BOTH Complex<Kind> sin(Complex<Kind> z) { return {sin(z.re) * cosh(z.im), cos(z.re) * sinh(z.im)}; }
template <int Kind> HIPIFY_BOTH Complex<Kind> cos(Complex<Kind> z) { return {cos(z.re) * cosh(z.im), -sin(z.re) * sinh(z.im)}; }
template <int Kind> HIPIFY_BOTH Complex<Kind> sqrt(Complex<Kind> z) {
  const auto large = sqrt((abs(z) + abs(z.re)) / 2), small = large == 0 ? large : abs(z.im) / (2 * large);
  return {z.re < 0 ? small : large, sign(z.re < 0 ? large : small, z.im)};
}

// The operator **.
HIPIFY_SCALARS(constexpr auto) power(T base, U exponent) {
  using Result = decltype(base * exponent);
  if constexpr (std::is_integral_v<U>) {
    Result result = 1, square = base;
    for (U left = exponent; left != 0; left /= 2) {
      if (left % 2 != 0) result = result * square;
      if (left / 2 != 0) square = square * square;
    }
    if constexpr (std::is_integral_v<T>) return exponent >= 0 || base == 1 || base == -1 ? result : Result(0);
    else return exponent >= 0 ? result : Result(1) / result;
  } else if constexpr (is_complex<Result>) return base == 0 ? Result(0) : exp(exponent * log(Result(base)));
  else if constexpr (sizeof(Result) == 4) return ::powf(base, exponent);
  else return ::pow(double(base), double(exponent));
}

// Bits

template <class T> using Bits = std::make_unsigned_t<T>;
HIPIFY_SCALARS(constexpr auto) iand(T a, U b) { return std::common_type_t<T, U>(a & b); }
HIPIFY_SCALARS(constexpr auto) ior(T a, U b) { return std::common_type_t<T, U>(a | b); }
HIPIFY_SCALARS(constexpr auto) ieor(T a, U b) { return std::common_type_t<T, U>(a ^ b); }
HIPIFY_SCALAR(constexpr T) not_(T a) { return ~a; }
HIPIFY_SCALARS(constexpr T) shiftl(T a, U by) { return by >= 8 * int(sizeof a) ? 0 : T(Bits<T>(a) << by); }
HIPIFY_SCALARS(constexpr T) shiftr(T a, U by) { return by >= 8 * int(sizeof a) ? 0 : T(Bits<T>(a) >> by); }
HIPIFY_SCALARS(constexpr T) shifta(T a, U by) { return a >> min(by, 8 * int(sizeof a) - 1); }
HIPIFY_SCALARS(constexpr T) ishft(T a, U by) { return by < 0 ? shiftr(a, -by) : shiftl(a, by); }
HIPIFY_SCALARS(constexpr bool) btest(T a, U at) { return shiftr(a, at) & 1; }
HIPIFY_SCALARS(constexpr T) ibset(T a, U at) { return a | shiftl(T(1), at); }
HIPIFY_SCALARS(constexpr T) ibclr(T a, U at) { return a & ~shiftl(T(1), at); }
HIPIFY_SCALAR(constexpr T) ibits(T a, int at, int count) { return shiftr(a, at) & ~shiftl(T(-1), count); }
HIPIFY_SCALAR(constexpr T) ishftc(T a, int by, int count = 8 * sizeof(T)) {
  const T low = ibits(a, 0, count);
  return (a ^ low) | ibits(T(shiftl(low, modulo(by, count)) | shiftr(low, count - modulo(by, count))), 0, count);
}
HIPIFY_SCALAR(int) popcnt(T a) {
#ifdef __CUDA_ARCH__
  return __popcll(Bits<T>(a));
#else
  return __builtin_popcountll(Bits<T>(a));
#endif
}
HIPIFY_SCALAR(int) poppar(T a) { return popcnt(a) & 1; }
HIPIFY_SCALAR(int) trailz(T a) { return popcnt(T(~a & (Bits<T>(a) - 1))); }
HIPIFY_SCALAR(int) leadz(T a) {
  for (int by = 1; by < 8 * int(sizeof a); by *= 2) a |= shiftr(a, by);
  return popcnt(T(~a));
}

HIPIFY_ELEMENTAL(aimag) HIPIFY_ELEMENTAL(conjg) HIPIFY_ELEMENTAL(abs) HIPIFY_ELEMENTAL(sign) HIPIFY_ELEMENTAL(mod)
HIPIFY_ELEMENTAL(modulo) HIPIFY_ELEMENTAL(dim) HIPIFY_ELEMENTAL(dprod) HIPIFY_ELEMENTAL(scale) HIPIFY_ELEMENTAL(rsqrt)
HIPIFY_ELEMENTAL(isnan) HIPIFY_ELEMENTAL(max) HIPIFY_ELEMENTAL(min) HIPIFY_ELEMENTAL(merge) HIPIFY_ELEMENTAL(eqv)
HIPIFY_ELEMENTAL(neqv) HIPIFY_ELEMENTAL(power) HIPIFY_ELEMENTAL(iand) HIPIFY_ELEMENTAL(ior) HIPIFY_ELEMENTAL(ieor)
HIPIFY_ELEMENTAL(not_) HIPIFY_ELEMENTAL(shiftl) HIPIFY_ELEMENTAL(shiftr) HIPIFY_ELEMENTAL(shifta) HIPIFY_ELEMENTAL(ishft)
HIPIFY_ELEMENTAL(btest) HIPIFY_ELEMENTAL(ibset) HIPIFY_ELEMENTAL(ibclr) HIPIFY_ELEMENTAL(ibits) HIPIFY_ELEMENTAL(ishftc)
HIPIFY_ELEMENTAL(popcnt) HIPIFY_ELEMENTAL(poppar) HIPIFY_ELEMENTAL(trailz) HIPIFY_ELEMENTAL(leadz)

#undef HIPIFY_SCALAR
#undef HIPIFY_SCALARS
#undef HIPIFY_C_FUNCTION
#undef HIPIFY_MATH
#undef HIPIFY_MATH_OF_TWO
#undef HIPIFY_CONVERSION

}  // namespace fortran
#endif
