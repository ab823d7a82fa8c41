// CUDA's loads and stores with a cache operator: __ldcs, __stcg and the like.
#ifndef HIPIFY_CACHE_HINTS_H
#define HIPIFY_CACHE_HINTS_H

#include "intrinsic.h"

#ifdef __cplusplus
namespace hipify {

#ifdef HIPIFY_CUDA_INTRINSICS
HIPIFY_FORWARD(ldca, __ldca)
HIPIFY_FORWARD(ldcs, __ldcs)
HIPIFY_FORWARD(ldlu, __ldlu)
HIPIFY_FORWARD(ldcg, __ldcg)
HIPIFY_FORWARD(ldcv, __ldcv)
HIPIFY_FORWARD(stwb, __stwb)
HIPIFY_FORWARD(stcs, __stcs)
HIPIFY_FORWARD(stcg, __stcg)
HIPIFY_FORWARD(stwt, __stwt)
#elif defined(__HIP__)

// These only tune the cache, so they are plain accesses.
template <class Value> __device__ inline Value ldca(const Value *from) { return *from; }
template <class Value> __device__ inline Value ldcs(const Value *from) { return *from; }
template <class Value> __device__ inline Value ldlu(const Value *from) { return *from; }
template <class Value> __device__ inline void stwb(Value *to, emulation::Converted<Value> value) { *to = value; }
template <class Value> __device__ inline void stcs(Value *to, emulation::Converted<Value> value) { *to = value; }

namespace emulation {

// A value as the widest integers that its alignment allows an atomic access to.
template <class Value> struct Words {
  template <size_t size, class Fitting, class Wider>
  using IfAligned = typename std::conditional<alignof(Value) == size, Fitting, Wider>::type;
  typedef IfAligned<1, unsigned char, IfAligned<2, unsigned short, IfAligned<4, unsigned, unsigned long long>>> Integer;
  typedef Integer __attribute__((may_alias)) Word;
  static constexpr size_t count = sizeof(Value) / sizeof(Word);
  Integer word[count];
};

template <int scope, class Value> __device__ inline Value coherent_load(const Value *from) {
  const typename Words<Value>::Word *source = reinterpret_cast<const typename Words<Value>::Word *>(from);
  Words<Value> words;
  for (size_t index = 0; index < words.count; ++index)
    words.word[index] = __hip_atomic_load(source + index, __ATOMIC_RELAXED, scope);
  return same_bits<Value>(words);
}

template <int scope, class Value> __device__ inline void coherent_store(Value *to, Value value) {
  typename Words<Value>::Word *target = reinterpret_cast<typename Words<Value>::Word *>(to);
  const Words<Value> words = same_bits<Words<Value>>(value);
  for (size_t index = 0; index < words.count; ++index)
    __hip_atomic_store(target + index, words.word[index], __ATOMIC_RELAXED, scope);
}

}  // namespace emulation

// These pass by the caches that other blocks (cg) or the host (cv, wt) do not see, and programs rely on that.
template <class Value> __device__ inline Value ldcg(const Value *from) {
  return emulation::coherent_load<__HIP_MEMORY_SCOPE_AGENT>(from);
}
template <class Value> __device__ inline Value ldcv(const Value *from) {
  return emulation::coherent_load<__HIP_MEMORY_SCOPE_SYSTEM>(from);
}
template <class Value> __device__ inline void stcg(Value *to, emulation::Converted<Value> value) {
  emulation::coherent_store<__HIP_MEMORY_SCOPE_AGENT>(to, value);
}
template <class Value> __device__ inline void stwt(Value *to, emulation::Converted<Value> value) {
  emulation::coherent_store<__HIP_MEMORY_SCOPE_SYSTEM>(to, value);
}
#endif

}  // namespace hipify
#endif
#endif
