// The names that cub_warp.h needs, and the one hipCUB function that its own code calls.
#pragma once
#include <hip/hip_runtime.h>

namespace hipcub {
enum WarpLoadAlgorithm { WARP_LOAD_DIRECT };
enum WarpStoreAlgorithm { WARP_STORE_DIRECT };
enum WarpExchangeAlgorithm { WARP_EXCHANGE_SMEM };
struct NullType;
template <typename, int> class WarpReduce;
template <typename, int> class WarpScan;
template <typename, int, WarpLoadAlgorithm, int> class WarpLoad;
template <typename, int, WarpStoreAlgorithm, int> class WarpStore;
template <typename, int, int, int, WarpExchangeAlgorithm> class WarpExchange;
template <typename, int, int, typename> class WarpMergeSort;

template <typename Item, int BlockX, int Count, bool, int BlockY, int BlockZ> struct BlockExchange {
  typedef Item TempStorage[BlockX * BlockY * BlockZ * Count];
  TempStorage &cells;
  BlockExchange(TempStorage &storage) : cells(storage) {}

  void ScatterToBlocked(Item (&input)[Count], Item (&output)[Count], int (&ranks)[Count]) {
    const int thread = (threadIdx.z * BlockY + threadIdx.y) * BlockX + threadIdx.x;
    for (int item = 0; item < Count; ++item) cells[ranks[item]] = input[item];
    __syncthreads();
    for (int item = 0; item < Count; ++item) output[item] = cells[thread * Count + item];
  }
};
}  // namespace hipcub
