// What PTX knows about the running thread: its place, the time, its carry flag and its partner in a shuffle.
#ifndef HIPIFY_PTX_THREAD_H
#define HIPIFY_PTX_THREAD_H

#include "ptx.h"

// What hipDeviceAttributeWallClockRate says.
#ifndef HIPIFY_WALL_CLOCK_KHZ
#define HIPIFY_WALL_CLOCK_KHZ 100000
#endif

#if defined(__cplusplus) && (defined(__HIPCC__) || defined(__CUDACC__))
namespace hipify {
namespace ptx {

__device__ inline uint32_t thread_in_block() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
__device__ inline uint32_t warp_in_block() { return thread_in_block() / 32; }

#ifdef HIPIFY_CUDA_INTRINSICS
__device__ inline uint32_t smid() {
  uint32_t id;
  asm volatile("mov.u32 %0, %%smid;" : "=r"(id));
  return id;
}
__device__ inline uint64_t globaltimer() {
  uint64_t nanoseconds;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(nanoseconds));
  return nanoseconds;
}
#elif defined(__HIP__) && defined(__clang__)
__device__ inline uint32_t smid() { return __smid(); }
__device__ inline uint64_t globaltimer() {
  const uint64_t ticks = uint64_t(wall_clock64()), rate = HIPIFY_WALL_CLOCK_KHZ;
  return ticks / rate * 1000000 + ticks % rate * 1000000 / rate;
}
#endif

// The flag of a carry chain that runs through several functions or macros. C++ has no variable for each GPU thread.
__device__ inline bool &thread_carry() {
  __shared__ bool flags[1024];
  return flags[thread_in_block()];
}

// The lane that a shuffle reads: the caller's own where the wanted one is out of range.
struct ShuffleSource {
  int lane;
  bool in_range;
};

// The last operand of shfl: a limit in bits 0 to 4, and in bits 8 to 12 the lane bits that number a segment.
struct ShuffleSegment {
  int self, fixed_bits, first, limit;
  __device__ ShuffleSegment(uint32_t lane, uint32_t control)
      : self(int(lane)), fixed_bits(control >> 8 & 31), first(self & fixed_bits),
        limit(first | int(control & 31 & ~fixed_bits)) {}
  __device__ ShuffleSource source(int lane, bool in_range) const {
    return ShuffleSource{in_range ? lane : self, in_range};
  }
  __device__ ShuffleSource up_to_limit(int lane) const { return source(lane, lane <= limit); }
};

__device__ inline ShuffleSource shfl_up_source(uint32_t lane, uint32_t by, uint32_t control) {
  const ShuffleSegment segment(lane, control);
  const int wanted = int(lane) - int(by & 31);
  return segment.source(wanted, wanted >= segment.limit);
}
__device__ inline ShuffleSource shfl_down_source(uint32_t lane, uint32_t by, uint32_t control) {
  return ShuffleSegment(lane, control).up_to_limit(int(lane + (by & 31)));
}
__device__ inline ShuffleSource shfl_bfly_source(uint32_t lane, uint32_t bits, uint32_t control) {
  return ShuffleSegment(lane, control).up_to_limit(int(lane ^ (bits & 31)));
}
__device__ inline ShuffleSource shfl_idx_source(uint32_t lane, uint32_t index, uint32_t control) {
  const ShuffleSegment segment(lane, control);
  return segment.up_to_limit(segment.first | (int(index & 31) & ~segment.fixed_bits));
}

}  // namespace ptx
}  // namespace hipify

#endif
#endif
