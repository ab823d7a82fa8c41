// What the headers that stand in for CUDA's intrinsics have in common.
#ifndef HIPIFY_INTRINSIC_H
#define HIPIFY_INTRINSIC_H

#include <hip/hip_runtime.h>

#ifdef __cplusplus
#include <string.h>

#include <type_traits>

#if defined(__HIP_PLATFORM_NVIDIA__) && defined(__CUDACC__)
#define HIPIFY_CUDA_INTRINSICS 1
#endif

#if defined(__HIP_DEVICE_COMPILE__) && defined(__AMDGCN__)
#define HIPIFY_HAS_AMD_BUILTIN(name) __has_builtin(__builtin_amdgcn_##name)
#else
#define HIPIFY_HAS_AMD_BUILTIN(name) 0
#endif

// HIPIFY_INTRINSIC defines `name` to return the given expression or, on NVIDIA, to call CUDA's `__name`.
#ifdef HIPIFY_CUDA_INTRINSICS
// A template, so that a function which the GPU or the toolkit lacks is an error only where it is called.
#define HIPIFY_FORWARD(name, cuda_name)                                                      \
  _Pragma("nv_exec_check_disable") template <class... Args>                                  \
  __host__ __device__ __forceinline__ auto name(Args... args)->decltype(cuda_name(args...)) { \
    return cuda_name(args...);                                                               \
  }
#define HIPIFY_INTRINSIC(Result, name, parameters, ...) HIPIFY_FORWARD(name, __##name)
#else
// A template, so that it gives way to a project's own stand-in for older GPUs.
#define HIPIFY_INTRINSIC(Result, name, parameters, ...) \
  template <class = void> __host__ __device__ inline Result name parameters { return __VA_ARGS__; }
#endif

// Opens a block whose floating-point operations are each rounded once, in the order written.
#if defined(__clang__) && !defined(HIPIFY_CUDA_INTRINSICS)
#define HIPIFY_AS_WRITTEN _Pragma("clang fp contract(off) reassociate(off)")
#else
#define HIPIFY_AS_WRITTEN
#endif

namespace hipify {
namespace emulation {

// A parameter that is converted to the type which another parameter decides.
template <class Value> using Converted = typename std::enable_if<true, Value>::type;

template <class To, class From> __host__ __device__ inline To same_bits(const From &from) {
  static_assert(sizeof(To) == sizeof(From), "the types must have the same size");
  To to;
#ifdef __GNUC__
  __builtin_memcpy(static_cast<void *>(&to), &from, sizeof to);
#else
  memcpy(&to, &from, sizeof to);
#endif
  return to;
}

template <class Value> __host__ __device__ inline Value larger(Value a, Value b) { return a > b ? a : b; }
template <class Value> __host__ __device__ inline Value smaller(Value a, Value b) { return a < b ? a : b; }

// Hides where a value comes from. With -ffast-math the compiler fuses operations in spite of HIPIFY_AS_WRITTEN.
template <class Real> __host__ __device__ inline Real unfused(Real value) {
#if defined(__FAST_MATH__) && defined(__HIP_DEVICE_COMPILE__) && defined(__AMDGCN__)
  __asm__("" : "+v"(value));
#endif
  return value;
}

// Named as the suffixes of CUDA's functions: to nearest, toward zero, down and up.
enum class Rounding { rn, rz, rd, ru };

// What rounding took from `sum`, the floating-point sum of a and b. Exact unless the sum overflows.
__host__ __device__ inline double error_of_sum(double a, double b, double sum) {
  HIPIFY_AS_WRITTEN
  const bool a_leads = (a < 0 ? -a : a) >= (b < 0 ? -b : b);
  return (a_leads ? b : a) - (sum - (a_leads ? a : b));
}

}  // namespace emulation
}  // namespace hipify

#endif
#endif
