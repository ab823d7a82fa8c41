// The cross-lane steps that warp.h, groups.h and cub_warp.h are built from.
#ifndef HIPIFY_WARP_LANES_H
#define HIPIFY_WARP_LANES_H

#if defined(__HIPCC__) || defined(__CUDACC__)
#include <hip/hip_runtime.h>

// CUDA code often shuffles a variable that only the source lane has set. Without this attribute clang takes
// such a call for undefined behaviour, and may drop the branch that picks the source lane.
#if defined(__clang__) && !defined(__HIP_PLATFORM_NVIDIA__)
#define HIPIFY_MAYBE_UNSET __attribute__((maybe_undef))
#else
#define HIPIFY_MAYBE_UNSET
#endif

#define HIPIFY_LANE_FUNCTION __device__ __forceinline__

namespace hipify {
namespace warp_detail {

enum class route { index, up, down, butterfly };

#ifdef __HIP_PLATFORM_NVIDIA__

template <typename Mask> struct hardware {
  static HIPIFY_LANE_FUNCTION unsigned lane() {
    unsigned id;
    asm("mov.u32 %0, %%laneid;" : "=r"(id));
    return id;
  }
  static HIPIFY_LANE_FUNCTION Mask active() { return __activemask(); }
  static HIPIFY_LANE_FUNCTION Mask ballot(Mask members, bool vote) { return __ballot_sync(members, vote); }
  static HIPIFY_LANE_FUNCTION void sync(Mask members) { __syncwarp(members); }

  static HIPIFY_LANE_FUNCTION int move_word(route way, Mask members, int word, int operand, int width) {
    return way == route::index  ? __shfl_sync(members, word, operand, width)
           : way == route::up   ? __shfl_up_sync(members, word, operand, width)
           : way == route::down ? __shfl_down_sync(members, word, operand, width)
                                : __shfl_xor_sync(members, word, operand, width);
  }
};

#else

// A warp has as many lanes as Mask has bits, or the whole wavefront where that is smaller.
template <typename Mask> struct hardware {
  static HIPIFY_LANE_FUNCTION int last_lane() { return sizeof(Mask) == 4 ? 31 : __builtin_amdgcn_wavefrontsize() - 1; }
  static HIPIFY_LANE_FUNCTION unsigned lane() { return __lane_id() & last_lane(); }
  static HIPIFY_LANE_FUNCTION Mask active() { return ballot(~Mask(0), true); }

  static HIPIFY_LANE_FUNCTION Mask ballot(Mask members, bool vote) {
    const unsigned first_lane = sizeof(Mask) == 4 ? __lane_id() & 32 : 0;
    return Mask(__ballot(vote) >> first_lane) & members;
  }

  // The lanes of a wavefront run in step, so only the order of memory accesses needs care.
  static HIPIFY_LANE_FUNCTION void sync(Mask) {
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
  }

  // NVIDIA GPUs ignore the high bits of the operand and the width. Doing the same keeps a lane inside its warp.
  static HIPIFY_LANE_FUNCTION int move_word(route way, Mask, int word, int operand, int width) {
    operand &= last_lane();
    width = ((width - 1) & last_lane()) + 1;
    return way == route::index  ? __shfl(word, operand, width)
           : way == route::up   ? __shfl_up(word, operand, width)
           : way == route::down ? __shfl_down(word, operand, width)
                                : __shfl_xor(word, operand, width);
  }
};

#endif

template <typename Mask> struct lanes : hardware<Mask> {
  typedef Mask mask;
  using hardware<Mask>::active;
  using hardware<Mask>::ballot;
  using hardware<Mask>::lane;

  // A width that stands for the whole warp.
  static constexpr int whole = 8 * sizeof(Mask);

  static HIPIFY_LANE_FUNCTION Mask self() { return Mask(1) << lane(); }
  static HIPIFY_LANE_FUNCTION Mask below() { return self() - 1; }
  static HIPIFY_LANE_FUNCTION int first(Mask set) {
    return (sizeof(Mask) == 4 ? __builtin_ffs(int(set)) : __builtin_ffsll((long long)set)) - 1;
  }

  // Shuffles a value of any size, a word at a time.
  template <typename Value>
  static HIPIFY_LANE_FUNCTION Value move(route way, Mask members, Value value, int operand, int width = whole) {
    int words[(sizeof(Value) + 3) / 4] = {};
    __builtin_memcpy(words, static_cast<const void *>(&value), sizeof value);
    for (int &word : words) word = hardware<Mask>::move_word(way, members, word, operand, width);
    __builtin_memcpy(static_cast<void *>(&value), words, sizeof value);
    return value;
  }

  // Values match by their bits: a NaN matches itself, and 0.0 does not match -0.0.
  template <typename Value> static HIPIFY_LANE_FUNCTION Mask matching(Mask members, Value value, int source) {
    const Value other = move(route::index, members, value, source);
    unsigned long long mine = 0, theirs = 0;
    static_assert(sizeof value <= sizeof mine, "a match takes a number of at most 64 bits");
    __builtin_memcpy(&mine, &value, sizeof value);
    __builtin_memcpy(&theirs, &other, sizeof other);
    return ballot(members, mine == theirs);
  }

  template <typename Value> static HIPIFY_LANE_FUNCTION Mask match_any(Mask members, Value value) {
#if defined(__HIP_PLATFORM_NVIDIA__) && __CUDA_ARCH__ >= 700
    return __match_any_sync(members, value);
#else
    Mask peers = 0;
    for (Mask pending = ballot(members, true); pending != 0;) {
      const Mask same = matching(members, value, first(pending));
      if (same & self()) peers = same;
      pending &= ~same;
    }
    return peers;
#endif
  }

  template <typename Value> static HIPIFY_LANE_FUNCTION bool all_match(Mask members, Value value) {
    const Mask present = ballot(members, true);
    return matching(members, value, first(present)) == present;
  }

  // Combines the values of any set of lanes. The order is not fixed, so this is for integers.
  template <typename Value, typename Combine>
  static HIPIFY_LANE_FUNCTION Value reduce(Mask members, Value value, Combine combine) {
    Mask pending = ballot(members, true);
    if (pending == ~Mask(0)) {
      for (int step = whole / 2; step > 0; step /= 2) value = combine(value, move(route::butterfly, members, value, step));
      return value;
    }
    Value total = move(route::index, members, value, first(pending));
    while ((pending &= pending - 1) != 0) total = combine(total, move(route::index, members, value, first(pending)));
    return total;
  }
};

// CUDA's warp: the 32-lane half of the wavefront that the caller is in.
typedef lanes<unsigned> cuda_warp;

HIPIFY_LANE_FUNCTION unsigned rank_in_block() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}

}  // namespace warp_detail
}  // namespace hipify

#endif
#endif
