// CUDA's overloads of mathematical functions, __ffs and __ldg that HIP lacks.
// They are templates that take exactly one type, so they make no call ambiguous and give way to the project's own.
#ifndef HIPIFY_OVERLOADS_H
#define HIPIFY_OVERLOADS_H

#if defined(__cplusplus) && defined(__HIP__) && !defined(__HIP_PLATFORM_NVIDIA__)
#include <hip/hip_runtime.h>
#include <math.h>

#include <type_traits>

struct __hip_bfloat16;
struct __hip_bfloat162;

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wgcc-compat"

// The attribute wins a tie with a template of the project's, as CUDA's plain functions do.
#define HIPIFY_ONLY(Type)                                                                          \
  template <class Value, typename std::enable_if<std::is_same<Value, Type>::value, int>::type = 0> \
  __attribute__((enable_if(true, "")))

// HIP has these for double only, so a float is widened, or not accepted.
#define HIPIFY_FOR_FLOAT(name) HIPIFY_ONLY(float) __device__ inline float name(Value x) { return name##f(x); }
HIPIFY_FOR_FLOAT(rsqrt)
HIPIFY_FOR_FLOAT(rcbrt)
HIPIFY_FOR_FLOAT(exp10)
HIPIFY_FOR_FLOAT(sinpi)
HIPIFY_FOR_FLOAT(cospi)
HIPIFY_FOR_FLOAT(erfinv)
HIPIFY_FOR_FLOAT(erfcinv)
HIPIFY_FOR_FLOAT(erfcx)
HIPIFY_FOR_FLOAT(normcdf)
HIPIFY_FOR_FLOAT(normcdfinv)
HIPIFY_FOR_FLOAT(j0)
HIPIFY_FOR_FLOAT(j1)
HIPIFY_FOR_FLOAT(y0)
HIPIFY_FOR_FLOAT(y1)
HIPIFY_FOR_FLOAT(cyl_bessel_i0)
HIPIFY_FOR_FLOAT(cyl_bessel_i1)
HIPIFY_ONLY(float) __device__ inline float jn(int order, Value x) { return jnf(order, x); }
HIPIFY_ONLY(float) __device__ inline float yn(int order, Value x) { return ynf(order, x); }
HIPIFY_ONLY(float) __device__ inline void sincospi(float x, Value *sine, Value *cosine) { sincospif(x, sine, cosine); }
HIPIFY_ONLY(float) __host__ __device__ inline void sincos(float x, Value *sine, Value *cosine) { sincosf(x, sine, cosine); }

template <class = void> __device__ inline float __tanhf(float x) { return tanhf(x); }

// HIP has these for a signed and an unsigned type, which makes every other type ambiguous.
#define HIPIFY_FIND_FIRST(name, Parameter, Type) \
  HIPIFY_ONLY(Type) __device__ inline int name(Value bits) { return name(static_cast<Parameter>(bits)); }
HIPIFY_FIND_FIRST(__ffs, int, long)
HIPIFY_FIND_FIRST(__ffs, int, unsigned long)
HIPIFY_FIND_FIRST(__ffs, int, long long)
HIPIFY_FIND_FIRST(__ffs, int, unsigned long long)
HIPIFY_FIND_FIRST(__ffsll, long long, int)
HIPIFY_FIND_FIRST(__ffsll, long long, unsigned)
HIPIFY_FIND_FIRST(__ffsll, long long, long)
HIPIFY_FIND_FIRST(__ffsll, long long, unsigned long)

HIPIFY_ONLY(ushort4) __device__ inline Value __ldg(const Value *from) { return *from; }
HIPIFY_ONLY(__hip_bfloat16) __device__ inline Value __ldg(const Value *from) { return *from; }
HIPIFY_ONLY(__hip_bfloat162) __device__ inline Value __ldg(const Value *from) { return *from; }

#undef HIPIFY_ONLY
#undef HIPIFY_FOR_FLOAT
#undef HIPIFY_FIND_FIRST
#pragma clang diagnostic pop

#endif
#endif
