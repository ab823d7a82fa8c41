// CUDA's atomic functions that HIP lacks: overloads for further types, and the forms for one block or the whole system.
#ifndef HIPIFY_ATOMICS_H
#define HIPIFY_ATOMICS_H

#include "float16.h"

#ifdef __cplusplus
#if defined(__HIP__) && !defined(HIPIFY_CUDA_INTRINSICS)
namespace hipify {
namespace emulation {

// Replaces the value at `address` by what `change` makes of it, and returns the old one.
template <int scope, class Value, class Change> __device__ inline Value atomic_update(Value *address, Change change) {
  typedef typename std::conditional<sizeof(Value) == 2, unsigned short, unsigned>::type Integer;
  typedef Integer __attribute__((may_alias)) Word;
  Word *word = reinterpret_cast<Word *>(address);
  Integer old = __hip_atomic_load(word, __ATOMIC_RELAXED, scope);
  while (!__hip_atomic_compare_exchange_strong(word, &old, same_bits<Integer>(change(same_bits<Value>(old))),
                                               __ATOMIC_RELAXED, __ATOMIC_RELAXED, scope)) {
  }
  return same_bits<Value>(old);
}

template <class Small> __device__ inline Small atomic_add(Small *address, Small value) {
  return atomic_update<__HIP_MEMORY_SCOPE_AGENT>(address, [value](Small old) { return add(old, value); });
}

template <class Pair> __device__ inline Pair atomic_add_pair(Pair *address, Pair value) {
  return atomic_update<__HIP_MEMORY_SCOPE_AGENT>(
      address, [value](Pair old) { return join<Pair>(add(low(old), low(value)), add(high(old), high(value))); });
}

}  // namespace emulation
}  // namespace hipify

// Every overload is a template, so that it gives way to one that the project or a later ROCm defines.
#define HIPIFY_ADD_16(Type, add)                                                                       \
  template <class Value = Type> __device__ inline Value atomicAdd(Type *address, hipify::emulation::Converted<Value> value) { \
    return hipify::emulation::add(address, value);                                                     \
  }
HIPIFY_ADD_16(__half, atomic_add)
HIPIFY_ADD_16(__hip_bfloat16, atomic_add)
HIPIFY_ADD_16(__half2, atomic_add_pair)
HIPIFY_ADD_16(__hip_bfloat162, atomic_add_pair)
#undef HIPIFY_ADD_16

// As in CUDA, each element is added atomically, but not the vector as a whole.
#define HIPIFY_ADD_VECTORS(add)                                                                                   \
  template <class = void> __device__ inline float2 add(float2 *to, float2 value) {                                \
    return make_float2(add(&to->x, value.x), add(&to->y, value.y));                                               \
  }                                                                                                               \
  template <class = void> __device__ inline float4 add(float4 *to, float4 value) {                                \
    return make_float4(add(&to->x, value.x), add(&to->y, value.y), add(&to->z, value.z), add(&to->w, value.w));   \
  }
HIPIFY_ADD_VECTORS(atomicAdd)
HIPIFY_ADD_VECTORS(atomicAdd_system)
#undef HIPIFY_ADD_VECTORS

#define HIPIFY_SIGNED_64(name)                                                                                    \
  template <class = void> __device__ inline long long name(long long *address, long long value) {                 \
    return name(reinterpret_cast<unsigned long long *>(address), static_cast<unsigned long long>(value));         \
  }
HIPIFY_SIGNED_64(atomicAnd)
HIPIFY_SIGNED_64(atomicOr)
HIPIFY_SIGNED_64(atomicXor)
HIPIFY_SIGNED_64(atomicAnd_system)
HIPIFY_SIGNED_64(atomicOr_system)
HIPIFY_SIGNED_64(atomicXor_system)
#undef HIPIFY_SIGNED_64

template <class = void>
__device__ inline unsigned short atomicCAS(unsigned short *address, unsigned short expected, unsigned short value) {
  __hip_atomic_compare_exchange_strong(address, &expected, value, __ATOMIC_RELAXED, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
  return expected;
}
#endif

namespace hipify {

#ifdef HIPIFY_CUDA_INTRINSICS
#define HIPIFY_IN_BLOCK(name, whole_device) HIPIFY_FORWARD(name, whole_device##_block)
HIPIFY_FORWARD(atomic_inc_system, atomicInc_system)
HIPIFY_FORWARD(atomic_dec_system, atomicDec_system)
#elif defined(__HIP__)
// What is atomic for the whole device is atomic for a block.
#define HIPIFY_IN_BLOCK(name, whole_device)                                                                  \
  template <class... Args> __device__ inline auto name(Args... args)->decltype(whole_device(args...)) {      \
    return whole_device(args...);                                                                            \
  }

__device__ inline unsigned atomic_inc_system(unsigned *address, unsigned limit) {
  return emulation::atomic_update<__HIP_MEMORY_SCOPE_SYSTEM>(address, [limit](unsigned old) { return old >= limit ? 0 : old + 1; });
}
__device__ inline unsigned atomic_dec_system(unsigned *address, unsigned limit) {
  return emulation::atomic_update<__HIP_MEMORY_SCOPE_SYSTEM>(
      address, [limit](unsigned old) { return old == 0 || old > limit ? limit : old - 1; });
}
#else
#define HIPIFY_IN_BLOCK(name, whole_device)
#endif

HIPIFY_IN_BLOCK(atomic_add_block, atomicAdd)
HIPIFY_IN_BLOCK(atomic_sub_block, atomicSub)
HIPIFY_IN_BLOCK(atomic_exch_block, atomicExch)
HIPIFY_IN_BLOCK(atomic_min_block, atomicMin)
HIPIFY_IN_BLOCK(atomic_max_block, atomicMax)
HIPIFY_IN_BLOCK(atomic_inc_block, atomicInc)
HIPIFY_IN_BLOCK(atomic_dec_block, atomicDec)
HIPIFY_IN_BLOCK(atomic_cas_block, atomicCAS)
HIPIFY_IN_BLOCK(atomic_and_block, atomicAnd)
HIPIFY_IN_BLOCK(atomic_or_block, atomicOr)
HIPIFY_IN_BLOCK(atomic_xor_block, atomicXor)
#undef HIPIFY_IN_BLOCK

}  // namespace hipify
#endif
#endif
