// hipCUB's warp types with CUB's default width of 32 lanes. hipCUB's own default is the whole wavefront.
#ifndef HIPIFY_CUB_WARP_H
#define HIPIFY_CUB_WARP_H

#include "cub_lanes.h"

#if defined(__CUDACC__) && defined(__HIP_PLATFORM_NVIDIA__)
#include <cub/cub.cuh>

namespace hipify {
using ::cub::BlockExchange;
using ::cub::WarpExchange;
using ::cub::WarpLoad;
using ::cub::WarpMergeSort;
using ::cub::WarpReduce;
using ::cub::WarpScan;
using ::cub::WarpStore;
}  // namespace hipify

#elif defined(__HIPCC__)
#include <hipcub/block/block_exchange.hpp>
#include <hipcub/warp/warp_exchange.hpp>
#include <hipcub/warp/warp_load.hpp>
#include <hipcub/warp/warp_merge_sort.hpp>
#include <hipcub/warp/warp_reduce.hpp>
#include <hipcub/warp/warp_scan.hpp>
#include <hipcub/warp/warp_store.hpp>

namespace hipify {

template <typename Item, int Lanes = 32, int Arch = 0> using WarpReduce = hipcub::WarpReduce<Item, Lanes>;

template <typename Item, int Lanes = 32, int Arch = 0> using WarpScan = hipcub::WarpScan<Item, Lanes>;

template <typename Item, int Count, hipcub::WarpLoadAlgorithm Algorithm = hipcub::WARP_LOAD_DIRECT, int Lanes = 32,
          int Arch = 0>
using WarpLoad = hipcub::WarpLoad<Item, Count, Algorithm, Lanes>;

template <typename Item, int Count, hipcub::WarpStoreAlgorithm Algorithm = hipcub::WARP_STORE_DIRECT, int Lanes = 32,
          int Arch = 0>
using WarpStore = hipcub::WarpStore<Item, Count, Algorithm, Lanes>;

template <typename Item, int Count, int Lanes = 32, int Arch = 0,
          hipcub::WarpExchangeAlgorithm Algorithm = hipcub::WARP_EXCHANGE_SMEM>
using WarpExchange = hipcub::WarpExchange<Item, Count, Lanes, Arch, Algorithm>;

template <typename Key, int Count, int Lanes = 32, typename Item = hipcub::NullType, int Arch = 0>
using WarpMergeSort = hipcub::WarpMergeSort<Key, Count, Lanes, Item>;

// The same as hipCUB's, but that a warp-striped arrangement has stripes of 32.
template <typename Item, int BlockX, int Count, bool TimeSlicing = false, int BlockY = 1, int BlockZ = 1, int Arch = 0>
class BlockExchange : public hipcub::BlockExchange<Item, BlockX, Count, TimeSlicing, BlockY, BlockZ> {
  typedef hipcub::BlockExchange<Item, BlockX, Count, TimeSlicing, BlockY, BlockZ> Base;

 public:
  HIPIFY_LANE_FUNCTION BlockExchange() {}
  HIPIFY_LANE_FUNCTION BlockExchange(typename Base::TempStorage &storage) : Base(storage) {}

  template <typename Output> HIPIFY_LANE_FUNCTION void WarpStripedToBlocked(Item (&input)[Count], Output (&output)[Count]) {
    int ranks[Count];
    for (int item = 0; item < Count; ++item)
      ranks[item] = warp_detail::warp_striped_index(int(warp_detail::rank_in_block()), item, Count);
    Base::ScatterToBlocked(input, output, ranks);
  }

  template <typename Output> HIPIFY_LANE_FUNCTION void BlockedToWarpStriped(Item (&input)[Count], Output (&output)[Count]) {
    int ranks[Count];
    for (int item = 0; item < Count; ++item) {
      const int in_warp = int(LaneId()) * Count + item;
      ranks[item] = (int(WarpId()) * 32 + in_warp % 32) * Count + in_warp / 32;
    }
    Base::ScatterToBlocked(input, output, ranks);
  }

  HIPIFY_LANE_FUNCTION void WarpStripedToBlocked(Item (&items)[Count]) { WarpStripedToBlocked(items, items); }
  HIPIFY_LANE_FUNCTION void BlockedToWarpStriped(Item (&items)[Count]) { BlockedToWarpStriped(items, items); }
};

}  // namespace hipify

#endif
#endif
