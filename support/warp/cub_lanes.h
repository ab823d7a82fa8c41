// CUB's warp-level functions for warps of 32 lanes. hipCUB's own count the lanes of the wavefront.
#ifndef HIPIFY_CUB_LANES_H
#define HIPIFY_CUB_LANES_H

#include "warp_lanes.h"

#define HIPIFY_PTX_WARP_THREADS 32
#define HIPIFY_PTX_LOG_WARP_THREADS 5
#define HIPIFY_WARP_THREADS(arch) 32
#define HIPIFY_LOG_WARP_THREADS(arch) 5

#if defined(__HIPCC__) || defined(__CUDACC__)

namespace hipify {
namespace warp_detail {

// Where a thread's item lies in the block's data when each warp stripes its own share.
HIPIFY_LANE_FUNCTION int warp_striped_index(int thread, int item, int items_per_thread) {
  return (thread & ~31) * items_per_thread + item * 32 + (thread & 31);
}

}  // namespace warp_detail

HIPIFY_LANE_FUNCTION unsigned LaneId() { return warp_detail::cuda_warp::lane(); }
HIPIFY_LANE_FUNCTION unsigned WarpId() { return warp_detail::rank_in_block() / 32; }
HIPIFY_LANE_FUNCTION unsigned LaneMaskLt() { return warp_detail::cuda_warp::below(); }
HIPIFY_LANE_FUNCTION unsigned LaneMaskLe() { return LaneMaskLt() | warp_detail::cuda_warp::self(); }
HIPIFY_LANE_FUNCTION unsigned LaneMaskGt() { return ~LaneMaskLe(); }
HIPIFY_LANE_FUNCTION unsigned LaneMaskGe() { return ~LaneMaskLt(); }

template <int Lanes, int Arch = 0> __host__ HIPIFY_LANE_FUNCTION unsigned WarpMask(unsigned logical_warp) {
  const bool shares_warp = Lanes != 32 && (Lanes & (Lanes - 1)) == 0;
  return ~0u >> (32 - Lanes) << (shares_warp ? logical_warp * Lanes : 0);
}

HIPIFY_LANE_FUNCTION void WARP_SYNC(unsigned members) { warp_detail::cuda_warp::sync(members); }
HIPIFY_LANE_FUNCTION int WARP_BALLOT(int vote, unsigned members) { return int(warp_detail::cuda_warp::ballot(members, vote)); }
HIPIFY_LANE_FUNCTION int WARP_ANY(int vote, unsigned members) { return WARP_BALLOT(vote, members) != 0; }
HIPIFY_LANE_FUNCTION int WARP_ALL(int vote, unsigned members) { return !WARP_ANY(!vote, members); }

template <int Lanes, typename Value>
HIPIFY_LANE_FUNCTION Value ShuffleIndex(HIPIFY_MAYBE_UNSET Value value, int source, unsigned members) {
  return warp_detail::cuda_warp::move(warp_detail::route::index, members, value, source, Lanes);
}

// hipCUB ignores the first and the last lane of these two.
template <int Lanes, typename Value>
HIPIFY_LANE_FUNCTION Value ShuffleUp(HIPIFY_MAYBE_UNSET Value value, int by, int first_lane, unsigned members) {
  const int own = int(LaneId() % Lanes);
  return hipify::ShuffleIndex<Lanes>(value, own - by < first_lane % Lanes ? own : own - by, members);
}
template <int Lanes, typename Value>
HIPIFY_LANE_FUNCTION Value ShuffleDown(HIPIFY_MAYBE_UNSET Value value, int by, int last_lane, unsigned members) {
  const int own = int(LaneId() % Lanes);
  return hipify::ShuffleIndex<Lanes>(value, own + by > last_lane % Lanes ? own : own + by, members);
}

template <typename Input, typename Item, int Count>
HIPIFY_LANE_FUNCTION void LoadDirectWarpStriped(int thread, Input from, Item (&items)[Count], int valid = 0x7fffffff) {
  for (int item = 0; item < Count; ++item) {
    const int index = warp_detail::warp_striped_index(thread, item, Count);
    if (index < valid) items[item] = from[index];
  }
}
template <typename Input, typename Item, int Count, typename Default>
HIPIFY_LANE_FUNCTION void LoadDirectWarpStriped(int thread, Input from, Item (&items)[Count], int valid, Default beyond) {
  for (Item &item : items) item = beyond;
  hipify::LoadDirectWarpStriped(thread, from, items, valid);
}
template <typename Output, typename Item, int Count>
HIPIFY_LANE_FUNCTION void StoreDirectWarpStriped(int thread, Output to, Item (&items)[Count], int valid = 0x7fffffff) {
  for (int item = 0; item < Count; ++item) {
    const int index = warp_detail::warp_striped_index(thread, item, Count);
    if (index < valid) to[index] = items[item];
  }
}

}  // namespace hipify

#endif
#endif
