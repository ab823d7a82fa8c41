// CUDA's overloads of min and max. Without them HIP compares integers of two types as doubles in device code, and
// converts every argument to int in host code.
#ifndef HIPIFY_MIN_MAX_H
#define HIPIFY_MIN_MAX_H

#if defined(__cplusplus) && defined(__HIP__) && !defined(__HIP_PLATFORM_NVIDIA__)
extern "C++" {
#include <type_traits>

// Templates give way to the project's own functions. The parentheses keep macros named min and max out.
#define HIPIFY_MIN_MAX(side, Result, Left, Right, smaller, larger)                        \
  template <class = void> side constexpr Result(min)(Left a, Right b) { return smaller; } \
  template <class = void> side constexpr Result(max)(Left a, Right b) { return larger; }
#define HIPIFY_INTEGERS(Result, Left, Right)                                                              \
  HIPIFY_MIN_MAX(__host__ __device__, Result, Left, Right, (Result)a < (Result)b ? (Result)a : (Result)b, \
                 (Result)a > (Result)b ? (Result)a : (Result)b)
#define HIPIFY_WITH_UNSIGNED(Signed, Unsigned)  \
  HIPIFY_INTEGERS(Unsigned, Unsigned, Unsigned) \
  HIPIFY_INTEGERS(Unsigned, Signed, Unsigned)   \
  HIPIFY_INTEGERS(Unsigned, Unsigned, Signed)

HIPIFY_WITH_UNSIGNED(int, unsigned)
HIPIFY_WITH_UNSIGNED(long, unsigned long)
HIPIFY_WITH_UNSIGNED(long long, unsigned long long)
HIPIFY_INTEGERS(long, long, long)
HIPIFY_INTEGERS(long long, long long, long long)
HIPIFY_MIN_MAX(__host__, float, float, float, __builtin_fminf(a, b), __builtin_fmaxf(a, b))
HIPIFY_MIN_MAX(__host__, double, double, double, __builtin_fmin(a, b), __builtin_fmax(a, b))
HIPIFY_MIN_MAX(__host__, double, float, double, __builtin_fmin(a, b), __builtin_fmax(a, b))
HIPIFY_MIN_MAX(__host__, double, double, float, __builtin_fmin(a, b), __builtin_fmax(a, b))

// CUDA promotes a char or a short to int, where HIP's template takes it as it is.
#define HIPIFY_IF_NARROW \
  template <class Narrow, typename std::enable_if<std::is_integral<Narrow>::value && sizeof(Narrow) < sizeof(int), int>::type = 0>
#define HIPIFY_PROMOTED(name, relation, Wide)                                                                    \
  HIPIFY_IF_NARROW __device__ constexpr Wide(name)(Narrow a, Wide b) { return Wide(a) relation b ? Wide(a) : b; } \
  HIPIFY_IF_NARROW __device__ constexpr Wide(name)(Wide a, Narrow b) { return a relation Wide(b) ? a : Wide(b); }
HIPIFY_PROMOTED(min, <, int)
HIPIFY_PROMOTED(max, >, int)
HIPIFY_PROMOTED(min, <, unsigned)
HIPIFY_PROMOTED(max, >, unsigned)

#undef HIPIFY_MIN_MAX
#undef HIPIFY_INTEGERS
#undef HIPIFY_WITH_UNSIGNED
#undef HIPIFY_IF_NARROW
#undef HIPIFY_PROMOTED
}
#endif
#endif
