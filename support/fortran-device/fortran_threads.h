// What CUDA Fortran gives device code. Threads, blocks and lanes count from 1, and a warp has 32 lanes.
#ifndef HIPIFY_FORTRAN_THREADS_H
#define HIPIFY_FORTRAN_THREADS_H

#include "fortran_intrinsics.h"
#include "warp.h"

namespace fortran {

#define HIPIFY_DEVICE __device__ __forceinline__

HIPIFY_DEVICE Dim3 thread_idx() { return {int(threadIdx.x) + 1, int(threadIdx.y) + 1, int(threadIdx.z) + 1}; }
HIPIFY_DEVICE Dim3 block_idx() { return {int(blockIdx.x) + 1, int(blockIdx.y) + 1, int(blockIdx.z) + 1}; }
HIPIFY_DEVICE Dim3 block_dim() { return {int(blockDim.x), int(blockDim.y), int(blockDim.z)}; }
HIPIFY_DEVICE Dim3 grid_dim() { return {int(gridDim.x), int(gridDim.y), int(gridDim.z)}; }
HIPIFY_DEVICE int threads_in_block() { return blockDim.x * blockDim.y * blockDim.z; }
HIPIFY_DEVICE int place_in_block() { return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z); }
HIPIFY_DEVICE int place_in_grid() { return blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z); }

HIPIFY_DEVICE void syncthreads() { __syncthreads(); }
HIPIFY_DEVICE int syncthreads_and(bool vote) { return __syncthreads_and(vote); }
HIPIFY_DEVICE int syncthreads_or(bool vote) { return __syncthreads_or(vote); }
HIPIFY_DEVICE int syncthreads_count(bool vote) { return __syncthreads_count(vote); }
HIPIFY_DEVICE void threadfence() { __threadfence(); }
HIPIFY_DEVICE void threadfence_block() { __threadfence_block(); }
HIPIFY_DEVICE void threadfence_system() { __threadfence_system(); }
HIPIFY_DEVICE void stop() {
#ifdef __CUDA_ARCH__
  __trap();
#else
  __builtin_trap();
#endif
}

// Warps

HIPIFY_DEVICE void syncwarp(int mask = -1) { hipify::syncwarp(mask); }
HIPIFY_DEVICE int activemask() { return hipify::activemask(); }
HIPIFY_DEVICE int ballot(bool vote) { return hipify::ballot(vote); }
HIPIFY_DEVICE bool allthreads(bool vote) { return hipify::all(vote); }
HIPIFY_DEVICE bool anythread(bool vote) { return hipify::any(vote); }
HIPIFY_DEVICE int ballot_sync(int mask, bool vote) { return hipify::ballot_sync(mask, vote); }
HIPIFY_DEVICE int all_sync(int mask, bool vote) { return hipify::all_sync(mask, vote); }
HIPIFY_DEVICE int any_sync(int mask, bool vote) { return hipify::any_sync(mask, vote); }
template <class T> HIPIFY_DEVICE int match_any_sync(int mask, T value) { return hipify::match_any_sync(mask, value); }
template <class T> HIPIFY_DEVICE int match_all_sync(int mask, T value, int &same) { return hipify::match_all_sync(mask, value, &same); }
template <class T> HIPIFY_DEVICE T shfl(T value, int lane, int width = 32) { return hipify::shfl(value, lane - 1, width); }
template <class T> HIPIFY_DEVICE T shfl_up(T value, int by, int width = 32) { return hipify::shfl_up(value, by, width); }
template <class T> HIPIFY_DEVICE T shfl_down(T value, int by, int width = 32) { return hipify::shfl_down(value, by, width); }
template <class T> HIPIFY_DEVICE T shfl_xor(T value, int mask, int width = 32) { return hipify::shfl_xor(value, mask, width); }

// Atomics. HIP has most of those for 64-bit integers only in their unsigned form.

template <class T> using Wrapping = std::conditional_t<std::is_same_v<Plain<T>, long>, unsigned long long, Plain<T>>;
template <class T> using Ordered = std::conditional_t<std::is_same_v<Plain<T>, long>, long long, Plain<T>>;
template <class T> using Word = std::conditional_t<sizeof(T) == 8, unsigned long long, unsigned>;

template <class T, class U, class V> HIPIFY_DEVICE Plain<T> atomiccas(T &memory, U expected, V value) {
  const Word<T> word = 0;
  return transfer(atomicCAS((Word<T> *)&memory, transfer(Plain<T>(expected), word), transfer(Plain<T>(value), word)), Plain<T>());
}
template <class T, class U> HIPIFY_DEVICE Plain<T> atomicexch(T &memory, U value) {
  return transfer(atomicExch((Word<T> *)&memory, transfer(Plain<T>(value), Word<T>())), Plain<T>());
}
template <class T, class Change> HIPIFY_DEVICE Plain<T> atomically(T &memory, Change change) {
  for (Plain<T> seen = memory;;) {
    const Plain<T> found = atomiccas(memory, seen, change(seen));
    if (transfer(found, Word<T>()) == transfer(seen, Word<T>())) return seen;
    seen = found;
  }
}
template <class T, class U> HIPIFY_DEVICE Plain<T> atomicadd(T &memory, U value) {
  if constexpr (is_complex<T>) return {atomicadd(memory.re, T(value).re), atomicadd(memory.im, T(value).im)};
  else return atomicAdd((Wrapping<T> *)&memory, Wrapping<T>(Plain<T>(value)));
}
template <class T, class U> HIPIFY_DEVICE Plain<T> atomicsub(T &memory, U value) { return atomicadd(memory, -Plain<T>(value)); }
#define HIPIFY_ATOMIC_EXTREME(name, hip, pick)                                                   \
  template <class T, class U> HIPIFY_DEVICE Plain<T> name(T &memory, U value) {                  \
    if constexpr (std::is_integral_v<T>) return hip((Ordered<T> *)&memory, Ordered<T>(value));   \
    else return atomically(memory, [value](Plain<T> old) { return pick(old, Plain<T>(value)); }); \
  }
HIPIFY_ATOMIC_EXTREME(atomicmax, atomicMax, max) HIPIFY_ATOMIC_EXTREME(atomicmin, atomicMin, min)
#undef HIPIFY_ATOMIC_EXTREME
#define HIPIFY_ATOMIC_BITS(name, hip) \
  template <class T, class U> HIPIFY_DEVICE Plain<T> name(T &memory, U value) { return hip((Word<T> *)&memory, Word<T>(value)); }
HIPIFY_ATOMIC_BITS(atomicand, atomicAnd) HIPIFY_ATOMIC_BITS(atomicor, atomicOr) HIPIFY_ATOMIC_BITS(atomicxor, atomicXor)
HIPIFY_ATOMIC_BITS(atomicinc, atomicInc) HIPIFY_ATOMIC_BITS(atomicdec, atomicDec)
#undef HIPIFY_ATOMIC_BITS

// Loads and stores with a hint for NVIDIA's caches. Those that pass the nearest cache by are volatile.

template <class T> HIPIFY_DEVICE Plain<T> load(const T &memory) { return memory; }
template <class T> HIPIFY_DEVICE Plain<T> load_afresh(const T &memory) {
  if constexpr (is_complex<T>) return {load_afresh(memory.re), load_afresh(memory.im)};
  else return *(const volatile T *)&memory;
}
template <class T, class U> HIPIFY_DEVICE void store(T &memory, U value) { memory = value; }

// The launch's shared memory. Automatic arrays lie one behind another, and assumed-size ones all start behind those.
struct SharedMemory {
  long used = 0;
  template <class T, class... Dimension> HIPIFY_DEVICE auto rest(Dimension... dimensions) {
    extern __shared__ __attribute__((aligned(16))) char hipify_shared_bytes[];
    return shaped((T *)(hipify_shared_bytes + (used + alignof(T) - 1) / alignof(T) * alignof(T)), dimensions...);
  }
  template <class T, class... Dimension> HIPIFY_DEVICE auto next(Dimension... dimensions) {
    const auto array = rest<T>(dimensions...);
    used = (char *)array.data + sizeof_(array) - rest<char>(1).data + used;
    return array;
  }
};

}  // namespace fortran
#endif
