// Cooperative groups: coalesced groups and tiles. Include groups.h.
#ifndef HIPIFY_GROUPS_TILES_H
#define HIPIFY_GROUPS_TILES_H

#include "groups_block.h"

#if defined(__HIPCC__) && !defined(__HIP_PLATFORM_NVIDIA__)

namespace hipify {
namespace warp_detail {

// A tile's place among those that its parent was split into.
class partition {
 public:
  HIPIFY_LANE_FUNCTION partition(unsigned index, unsigned count) : index_(index), count_(count) {}
  template <typename Parent>
  HIPIFY_LANE_FUNCTION partition(const Parent &parent, unsigned tile_size)
      : index_(parent.thread_rank() / tile_size), count_((parent.size() + tile_size - 1) / tile_size) {}

  HIPIFY_LANE_FUNCTION unsigned meta_group_rank() const { return index_; }
  HIPIFY_LANE_FUNCTION unsigned meta_group_size() const { return count_; }

 private:
  unsigned index_, count_;
};

// Votes and matches among some lanes of one warp. Group numbers the bits of a result by rank.
template <typename Group> class voters {
 public:
  HIPIFY_LANE_FUNCTION unsigned ballot(int vote) const { return group().by_rank(cuda_warp::ballot(members(), vote)); }
  HIPIFY_LANE_FUNCTION int any(int vote) const { return cuda_warp::ballot(members(), vote) != 0; }
  HIPIFY_LANE_FUNCTION int all(int vote) const { return !any(!vote); }

  template <typename Value> HIPIFY_LANE_FUNCTION unsigned match_any(Value value) const {
    return group().by_rank(cuda_warp::match_any(members(), +value));
  }
  template <typename Value> HIPIFY_LANE_FUNCTION unsigned match_all(Value value, int &all_same) const {
    all_same = cuda_warp::all_match(members(), +value);
    return ballot(all_same);
  }

 private:
  HIPIFY_LANE_FUNCTION const Group &group() const { return static_cast<const Group &>(*this); }
  HIPIFY_LANE_FUNCTION unsigned members() const { return group().member_lanes(); }
};

// A tile of at most 32 threads.
template <unsigned Size> class narrow_tile : public groups::thread_group, public voters<narrow_tile<Size> > {
 public:
  template <typename Parent>
  HIPIFY_LANE_FUNCTION explicit narrow_tile(const Parent &) : thread_group(group_scope::warp, Size, thread_rank()) {}

  static HIPIFY_LANE_FUNCTION constexpr unsigned size() { return Size; }
  static HIPIFY_LANE_FUNCTION constexpr unsigned num_threads() { return Size; }
  static HIPIFY_LANE_FUNCTION unsigned thread_rank() { return cuda_warp::lane() % Size; }
  static HIPIFY_LANE_FUNCTION void sync() { cuda_warp::sync(~0u); }

  template <typename Value> HIPIFY_LANE_FUNCTION Value shfl(HIPIFY_MAYBE_UNSET Value value, int rank) const {
    return cuda_warp::move(route::index, ~0u, value, rank, Size);
  }
  template <typename Value> HIPIFY_LANE_FUNCTION Value shfl_up(HIPIFY_MAYBE_UNSET Value value, unsigned by) const {
    return cuda_warp::move(route::up, ~0u, value, int(by), Size);
  }
  template <typename Value> HIPIFY_LANE_FUNCTION Value shfl_down(HIPIFY_MAYBE_UNSET Value value, unsigned by) const {
    return cuda_warp::move(route::down, ~0u, value, int(by), Size);
  }
  template <typename Value> HIPIFY_LANE_FUNCTION Value shfl_xor(HIPIFY_MAYBE_UNSET Value value, unsigned bits) const {
    return cuda_warp::move(route::butterfly, ~0u, value, int(bits), Size);
  }

  static HIPIFY_LANE_FUNCTION unsigned member_lanes() { return ~0u >> (32 - Size) << first_lane(); }
  static HIPIFY_LANE_FUNCTION unsigned by_rank(unsigned set) { return set >> first_lane(); }

 private:
  static HIPIFY_LANE_FUNCTION unsigned first_lane() { return cuda_warp::lane() & ~(Size - 1); }
};

// A tile of 64 threads or more, and so of whole wavefronts. They meet in shared memory.
template <unsigned Size> class wide_tile {
 public:
  template <typename Parent> HIPIFY_LANE_FUNCTION explicit wide_tile(const Parent &parent) {
    parent.sync();  // An earlier tile of this size may still be waiting on the counter.
    if (thread_rank() == 0) arrivals() = 0;
    parent.sync();
  }

  static HIPIFY_LANE_FUNCTION constexpr unsigned size() { return Size; }
  static HIPIFY_LANE_FUNCTION constexpr unsigned num_threads() { return Size; }
  static HIPIFY_LANE_FUNCTION unsigned thread_rank() { return rank_in_block() % Size; }

  // The counter only grows: each barrier ends at its next multiple of the number of wavefronts.
  static HIPIFY_LANE_FUNCTION void sync() {
    const unsigned wavefronts = Size / __builtin_amdgcn_wavefrontsize();
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_wave_barrier();
    if (wavefronts > 1 && __lane_id() == 0) {
      const unsigned end = (__atomic_fetch_add(&arrivals(), 1u, __ATOMIC_RELAXED) | (wavefronts - 1)) + 1;
      while (int(__atomic_load_n(&arrivals(), __ATOMIC_RELAXED) - end) < 0) __builtin_amdgcn_s_sleep(1);
    }
    __builtin_amdgcn_wave_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
  }

  template <typename Value> HIPIFY_LANE_FUNCTION Value shfl(HIPIFY_MAYBE_UNSET Value value, unsigned rank) const {
    return from_warp(value, rank % 32, rank % Size / 32);
  }
  HIPIFY_LANE_FUNCTION int any(int vote) const {
    const bool in_warp = cuda_warp::ballot(~0u, vote) != 0;
    return cuda_warp::ballot(~0u, from_warp(in_warp, 0, cuda_warp::lane() % (Size / 32))) != 0;
  }
  HIPIFY_LANE_FUNCTION int all(int vote) const { return !any(!vote); }

  // Every warp offers the value of one lane. Returns what the tile's warp number `source` offered.
  template <typename Value> static HIPIFY_LANE_FUNCTION Value from_warp(Value value, unsigned lane, unsigned source) {
    __shared__ int offers[32][(sizeof(Value) + 3) / 4];
    const unsigned own = rank_in_block() / 32;
    if (cuda_warp::lane() == lane) __builtin_memcpy(offers[own], static_cast<const void *>(&value), sizeof value);
    sync();
    __builtin_memcpy(static_cast<void *>(&value), offers[own - own % (Size / 32) + source], sizeof value);
    sync();
    return value;
  }

 private:
  static HIPIFY_LANE_FUNCTION unsigned &arrivals() {
    __shared__ unsigned counters[1024 / Size];
    return counters[rank_in_block() / Size];
  }
};

template <unsigned Size, bool Wide = (Size > 32)> struct tile_of { typedef narrow_tile<Size> type; };
template <unsigned Size> struct tile_of<Size, true> { typedef wide_tile<Size> type; };

}  // namespace warp_detail

namespace groups {

template <unsigned Size, typename Parent = void> class thread_block_tile : public thread_block_tile<Size, void> {
 public:
  HIPIFY_LANE_FUNCTION explicit thread_block_tile(const Parent &parent)
      : thread_block_tile<Size, void>(parent, warp_detail::partition(parent, Size)) {}
};

template <unsigned Size>
class thread_block_tile<Size, void> : public warp_detail::tile_of<Size>::type, public warp_detail::partition {
  static_assert(Size != 0 && Size <= 1024 && (Size & (Size - 1)) == 0, "a tile's size is a power of two");

 public:
  template <typename Parent>
  HIPIFY_LANE_FUNCTION thread_block_tile(const Parent &parent, const warp_detail::partition &place)
      : warp_detail::tile_of<Size>::type(parent), warp_detail::partition(place) {}
};

// Any set of lanes of one warp. It never spans the two halves of a wavefront.
class coalesced_group : public thread_group, public warp_detail::voters<coalesced_group>, public warp_detail::partition {
  typedef warp_detail::cuda_warp warp;

 public:
  HIPIFY_LANE_FUNCTION coalesced_group(unsigned members, const warp_detail::partition &place)
      : thread_group(warp_detail::group_scope::warp, __popc(members), __popc(members & warp::below())),
        warp_detail::partition(place),
        members_(members) {}

  HIPIFY_LANE_FUNCTION unsigned size() const { return unsigned(thread_group::size()); }
  HIPIFY_LANE_FUNCTION unsigned num_threads() const { return size(); }
  HIPIFY_LANE_FUNCTION unsigned thread_rank() const { return unsigned(thread_group::thread_rank()); }
  HIPIFY_LANE_FUNCTION void sync() const { warp::sync(members_); }

  template <typename Value> HIPIFY_LANE_FUNCTION Value shfl(HIPIFY_MAYBE_UNSET Value value, int rank) const {
    return warp::move(warp_detail::route::index, members_, value, lane_of(unsigned(rank) % 32));
  }
  template <typename Value> HIPIFY_LANE_FUNCTION Value shfl_up(HIPIFY_MAYBE_UNSET Value value, int by) const {
    return shfl(value, int(unsigned(by) <= thread_rank() ? thread_rank() - by : thread_rank()));
  }
  template <typename Value> HIPIFY_LANE_FUNCTION Value shfl_down(HIPIFY_MAYBE_UNSET Value value, unsigned by) const {
    return shfl(value, int(by < size() - thread_rank() ? thread_rank() + by : thread_rank()));
  }

  HIPIFY_LANE_FUNCTION unsigned member_lanes() const { return members_; }
  HIPIFY_LANE_FUNCTION unsigned by_rank(unsigned set) const {
    if (members_ == ~0u) return set;
    unsigned packed = 0;
    for (; set != 0; set &= set - 1) packed |= 1u << __popc(members_ & ~set & (set - 1));
    return packed;
  }

 private:
  // A binary search for the highest lane with at most `rank` members below it.
  HIPIFY_LANE_FUNCTION int lane_of(unsigned rank) const {
    if (rank == 0) return warp::first(members_);
    int lane = 0;
    for (int step = 16; step > 0; step /= 2)
      if (unsigned(__popc(members_ & ((1u << (lane + step)) - 1))) <= rank) lane += step;
    return lane;
  }

  unsigned members_;
};

HIPIFY_LANE_FUNCTION coalesced_group coalesced_threads() {
  return coalesced_group(warp_detail::cuda_warp::active(), warp_detail::partition(0u, 1u));
}

HIPIFY_LANE_FUNCTION thread_block_tile<1> this_thread() {
  return thread_block_tile<1>(thread_block(), warp_detail::partition(0u, 1u));
}

template <unsigned Size, typename Parent>
HIPIFY_LANE_FUNCTION thread_block_tile<Size, Parent> tiled_partition(const Parent &parent) {
  return thread_block_tile<Size, Parent>(parent);
}

HIPIFY_LANE_FUNCTION coalesced_group tiled_partition(const coalesced_group &parent, unsigned tile_size) {
  if (parent.size() <= tile_size) return parent;  // As in CUDA, it then keeps its place among its own siblings.
  const warp_detail::partition place(parent, tile_size);
  return coalesced_group(warp_detail::cuda_warp::match_any(parent.member_lanes(), place.meta_group_rank()), place);
}

template <typename Parent> HIPIFY_LANE_FUNCTION coalesced_group binary_partition(const Parent &parent, bool side) {
  const unsigned ayes = warp_detail::cuda_warp::ballot(parent.member_lanes(), side);
  const unsigned noes = parent.member_lanes() & ~ayes;
  const bool split = ayes != 0 && noes != 0;
  return coalesced_group(side ? ayes : noes, warp_detail::partition(unsigned(split && side), split ? 2u : 1u));
}

template <typename Parent, typename Label>
HIPIFY_LANE_FUNCTION coalesced_group labeled_partition(const Parent &parent, Label label) {
  typedef warp_detail::cuda_warp warp;
  const unsigned members = warp::match_any(parent.member_lanes(), +label);
  const unsigned leaders = warp::ballot(parent.member_lanes(), (members & warp::below()) == 0);
  const unsigned earlier = leaders & ~members & (members ^ (members - 1));
  return coalesced_group(members, warp_detail::partition(unsigned(__popc(earlier)), unsigned(__popc(leaders))));
}

template <typename Parent> HIPIFY_LANE_FUNCTION coalesced_group labeled_partition(const Parent &parent, bool label) {
  return binary_partition(parent, label);
}

}  // namespace groups
}  // namespace hipify

#endif
#endif
