// Arithmetic and comparisons on half, bfloat16 and their pairs that HIP lacks for one of the types, or gets wrong
// for NaN. The functions take either format; the one for bfloat16 is a template, so that its header is not needed.
#ifndef HIPIFY_FLOAT16_MATH_H
#define HIPIFY_FLOAT16_MATH_H

#include "float16.h"

#ifdef __cplusplus
#include <hip/hip_fp16.h>
#include <math.h>

namespace hipify {

#ifdef HIPIFY_CUDA_INTRINSICS
#define HIPIFY_BOTH_FORMATS(prefix, name, count, Result, parameters, ...) HIPIFY_FORWARD(name, prefix##name)
#else
// Defines `name` for __half and __hip_bfloat16, or for their pairs if `count` is 2. The arguments call the type Value.
#define HIPIFY_BOTH_FORMATS(prefix, name, count, Result, parameters, ...)                            \
  template <class Value = __half##count>                                                             \
  __host__ __device__ inline Result name parameters(__half##count) { return __VA_ARGS__; }           \
  template <class Value, typename std::enable_if<std::is_same<Value, __hip_bfloat16##count>::value, int>::type = 0> \
  __host__ __device__ inline Result name parameters(Value) { return __VA_ARGS__; }

namespace emulation {

template <class Small> __host__ __device__ inline Small negate(Small a) { return from_bits<Small>(bits_of(a) ^ 0x8000); }
template <class Small> __host__ __device__ inline Small subtract(Small a, Small b) { return add(a, negate(b)); }
template <class Small> __host__ __device__ inline bool is_nan(Small a) { return (bits_of(a) & 0x7fff) > Format<Small>::infinity; }
template <class Small> __host__ __device__ inline Small truth(bool holds) { return narrow<Small>(holds ? 1.0f : 0.0f); }

template <class Small> __host__ __device__ inline Small multiply(Small a, Small b) {
  HIPIFY_AS_WRITTEN
  return narrow<Small>(unfused(widen(a) * widen(b)));
}

// An inexact sum is made odd, so that it cannot pass for a tie when it is rounded again.
template <class Small> __host__ __device__ inline Small multiply_add(Small a, Small b, Small c) {
  HIPIFY_AS_WRITTEN
  const double product = double(widen(a)) * double(widen(b)), addend = widen(c), sum = product + addend;
  const double error = error_of_sum(product, addend, sum);
  long long bits = same_bits<long long>(sum);
  if (error < 0 || error > 0) bits = (bits - ((error < 0) != (sum < 0))) | 1;
  return from_bits<Small>(round_real<Format<Small>>(Rounding::rn, same_bits<double>(bits)));
}
#if defined(__HIP_DEVICE_COMPILE__) && defined(__AMDGCN__)
__device__ inline __half multiply_add(__half a, __half b, __half c) { return __hfma(a, b, c); }
#endif

template <class Small> __host__ __device__ inline Small saturate(Small a) {
  return narrow<Small>(widen(a) > 0 ? smaller(widen(a), 1.0f) : 0.0f);
}
template <class Small> __host__ __device__ inline Small rectify(Small a) { return widen(a) <= 0 ? from_bits<Small>(0) : a; }

// Orders numbers as integers, with -0 below +0.
template <class Small> __host__ __device__ inline int rank(Small a) { return bits_of(a) >> 15 ? 0x7fff - bits_of(a) : bits_of(a); }
template <class Small> __host__ __device__ inline Small maximum(Small a, Small b) {
  return is_nan(a) || (!is_nan(b) && rank(b) > rank(a)) ? b : a;
}
template <class Small> __host__ __device__ inline Small minimum(Small a, Small b) { return negate(maximum(negate(a), negate(b))); }
template <class Small> __host__ __device__ inline Small unless_nan(Small a, Small b, Small result) {
  return is_nan(a) || is_nan(b) ? from_bits<Small>(Format<Small>::not_a_number) : result;
}

template <class Small> __host__ __device__ inline int sign_of_infinity(Small a) {
  return (bits_of(a) & 0x7fff) != Format<Small>::infinity ? 0 : bits_of(a) >> 15 ? -1 : 1;
}
template <class Small> __host__ __device__ inline Small hyperbolic_tangent(Small a) { return narrow<Small>(tanhf(widen(a))); }

template <class Pair> __host__ __device__ inline Pair complex_multiply_add(Pair a, Pair b, Pair c) {
  return join<Pair>(multiply_add(negate(high(a)), high(b), multiply_add(low(a), low(b), low(c))),
                    multiply_add(high(a), low(b), multiply_add(low(a), high(b), high(c))));
}

}  // namespace emulation
#endif

#define HIPIFY_ONE(Type) (Type a)
#define HIPIFY_TWO(Type) (Type a, emulation::Converted<Type> b)
#define HIPIFY_THREE(Type) (Type a, emulation::Converted<Type> b, emulation::Converted<Type> c)
#define HIPIFY_ONE_OF(lane) emulation::lane(a)
#define HIPIFY_TWO_OF(lane) emulation::lane(a), emulation::lane(b)
#define HIPIFY_THREE_OF(lane) emulation::lane(a), emulation::lane(b), emulation::lane(c)

// Defines a function by an expression in a, b and c, and the function that applies it to both lanes of pairs.
#define HIPIFY_LANEWISE(prefix, name, pair_name, parameters, ...)      \
  HIPIFY_BOTH_FORMATS(prefix, name, , Value, parameters, __VA_ARGS__)  \
  HIPIFY_BOTH_FORMATS(prefix, pair_name, 2, Value, parameters,         \
                      emulation::join<Value>(hipify::name(parameters##_OF(low)), hipify::name(parameters##_OF(high))))

HIPIFY_LANEWISE(__, hadd_rn, hadd2_rn, HIPIFY_TWO, emulation::add(a, b))
HIPIFY_LANEWISE(__, hsub_rn, hsub2_rn, HIPIFY_TWO, emulation::subtract(a, b))
HIPIFY_LANEWISE(__, hmul_rn, hmul2_rn, HIPIFY_TWO, emulation::multiply(a, b))
HIPIFY_LANEWISE(__, hadd_sat, hadd2_sat, HIPIFY_TWO, emulation::saturate(emulation::add(a, b)))
HIPIFY_LANEWISE(__, hsub_sat, hsub2_sat, HIPIFY_TWO, emulation::saturate(emulation::subtract(a, b)))
HIPIFY_LANEWISE(__, hmul_sat, hmul2_sat, HIPIFY_TWO, emulation::saturate(emulation::multiply(a, b)))
HIPIFY_LANEWISE(__, hfma_sat, hfma2_sat, HIPIFY_THREE, emulation::saturate(emulation::multiply_add(a, b, c)))
HIPIFY_LANEWISE(__, hfma_relu, hfma2_relu, HIPIFY_THREE, emulation::rectify(emulation::multiply_add(a, b, c)))
HIPIFY_LANEWISE(__, hmax, hmax2, HIPIFY_TWO, emulation::maximum(a, b))
HIPIFY_LANEWISE(__, hmin, hmin2, HIPIFY_TWO, emulation::minimum(a, b))
HIPIFY_LANEWISE(__, hmax_nan, hmax2_nan, HIPIFY_TWO, emulation::unless_nan(a, b, emulation::maximum(a, b)))
HIPIFY_LANEWISE(__, hmin_nan, hmin2_nan, HIPIFY_TWO, emulation::unless_nan(a, b, emulation::minimum(a, b)))
HIPIFY_LANEWISE(, htanh, h2tanh, HIPIFY_ONE, emulation::hyperbolic_tangent(a))
HIPIFY_LANEWISE(, htanh_approx, h2tanh_approx, HIPIFY_ONE, emulation::hyperbolic_tangent(a))

HIPIFY_BOTH_FORMATS(__, hcmadd, 2, Value, HIPIFY_THREE, emulation::complex_multiply_add(a, b, c))
HIPIFY_BOTH_FORMATS(__, hisinf, , int, HIPIFY_ONE, emulation::sign_of_infinity(a))
HIPIFY_BOTH_FORMATS(__, hisnan2, 2, Value, HIPIFY_ONE,
                    emulation::join<Value>(emulation::truth<emulation::LaneOf<Value>>(emulation::is_nan(emulation::low(a))),
                                           emulation::truth<emulation::LaneOf<Value>>(emulation::is_nan(emulation::high(a)))))

// Defines a comparison by an expression in the floats x and y. For pairs it gives a mask, ones and zeros, or one answer.
#define HIPIFY_COMPARISON(name, ...)                                                                                \
  HIPIFY_BOTH_FORMATS(__, h##name, , bool, HIPIFY_TWO,                                                              \
                      [](float x, float y) { return __VA_ARGS__; }(emulation::widen(a), emulation::widen(b)))       \
  HIPIFY_BOTH_FORMATS(__, h##name##2_mask, 2, unsigned, HIPIFY_TWO,                                                 \
                      (h##name(HIPIFY_TWO_OF(low)) ? 0xffffu : 0) | (h##name(HIPIFY_TWO_OF(high)) ? 0xffff0000u : 0)) \
  HIPIFY_BOTH_FORMATS(__, h##name##2, 2, Value, HIPIFY_TWO,                                                         \
                      emulation::join<Value>(emulation::truth<emulation::LaneOf<Value>>(h##name(HIPIFY_TWO_OF(low))), \
                                             emulation::truth<emulation::LaneOf<Value>>(h##name(HIPIFY_TWO_OF(high))))) \
  HIPIFY_BOTH_FORMATS(__, hb##name##2, 2, bool, HIPIFY_TWO, h##name##2_mask(a, b) == ~0u)

// Those that end in u hold, and the others fail, if either number is NaN.
HIPIFY_COMPARISON(eq, x == y)
HIPIFY_COMPARISON(ne, x < y || x > y)
HIPIFY_COMPARISON(lt, x < y)
HIPIFY_COMPARISON(le, x <= y)
HIPIFY_COMPARISON(gt, x > y)
HIPIFY_COMPARISON(ge, x >= y)
HIPIFY_COMPARISON(equ, !(x < y || x > y))
HIPIFY_COMPARISON(neu, x != y)
HIPIFY_COMPARISON(ltu, !(x >= y))
HIPIFY_COMPARISON(leu, !(x > y))
HIPIFY_COMPARISON(gtu, !(x <= y))
HIPIFY_COMPARISON(geu, !(x < y))

#undef HIPIFY_BOTH_FORMATS
#undef HIPIFY_ONE
#undef HIPIFY_TWO
#undef HIPIFY_THREE
#undef HIPIFY_ONE_OF
#undef HIPIFY_TWO_OF
#undef HIPIFY_THREE_OF
#undef HIPIFY_LANEWISE
#undef HIPIFY_COMPARISON

}  // namespace hipify
#endif
#endif
