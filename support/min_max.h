// CUDA's overloads of min and max. Without them HIP compares a signed and an unsigned integer as doubles in device
// code, and converts every argument to int in host code.
#ifndef HIPIFY_MIN_MAX_H
#define HIPIFY_MIN_MAX_H

#include <hip/hip_runtime.h>

#if defined(__cplusplus) && defined(__HIP__) && !defined(__HIP_PLATFORM_NVIDIA__)

// Templates give way to the project's own functions. The parentheses keep macros named min and max out.
#define HIPIFY_MIN_MAX(side, Result, Left, Right, smaller, larger)                      \
  template <class = void> side inline Result(min)(Left a, Right b) { return smaller; } \
  template <class = void> side inline Result(max)(Left a, Right b) { return larger; }
#define HIPIFY_INTEGERS(side, Result, Left, Right) \
  HIPIFY_MIN_MAX(side, Result, Left, Right, (Result)a < (Result)b ? a : b, (Result)a > (Result)b ? a : b)
#define HIPIFY_WITH_UNSIGNED(Signed, Unsigned)                     \
  HIPIFY_INTEGERS(__host__, Unsigned, Unsigned, Unsigned)          \
  HIPIFY_INTEGERS(__host__ __device__, Unsigned, Signed, Unsigned) \
  HIPIFY_INTEGERS(__host__ __device__, Unsigned, Unsigned, Signed)

HIPIFY_WITH_UNSIGNED(int, unsigned)
HIPIFY_WITH_UNSIGNED(long, unsigned long)
HIPIFY_WITH_UNSIGNED(long long, unsigned long long)
HIPIFY_INTEGERS(__host__, long, long, long)
HIPIFY_INTEGERS(__host__, long long, long long, long long)
HIPIFY_MIN_MAX(__host__, float, float, float, __builtin_fminf(a, b), __builtin_fmaxf(a, b))
HIPIFY_MIN_MAX(__host__, double, double, double, __builtin_fmin(a, b), __builtin_fmax(a, b))
HIPIFY_MIN_MAX(__host__, double, float, double, __builtin_fmin(a, b), __builtin_fmax(a, b))
HIPIFY_MIN_MAX(__host__, double, double, float, __builtin_fmin(a, b), __builtin_fmax(a, b))

#undef HIPIFY_MIN_MAX
#undef HIPIFY_INTEGERS
#undef HIPIFY_WITH_UNSIGNED

#endif
#endif
