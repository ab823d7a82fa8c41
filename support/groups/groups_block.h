// Cooperative groups: the generic group, blocks and grids. Include groups.h.
#ifndef HIPIFY_GROUPS_BLOCK_H
#define HIPIFY_GROUPS_BLOCK_H

#include "warp_lanes.h"

#if defined(__HIPCC__) && !defined(__HIP_PLATFORM_NVIDIA__)
#include <hip/hip_cooperative_groups.h>

namespace hipify {
namespace warp_detail {

enum class group_scope { warp, block, grid, multi_grid };

HIPIFY_LANE_FUNCTION unsigned at_most(unsigned long long count, unsigned limit) {
  return count < limit ? unsigned(count) : limit;
}

}  // namespace warp_detail

namespace groups {

class thread_group {
 public:
  HIPIFY_LANE_FUNCTION thread_group(warp_detail::group_scope scope, unsigned long long size, unsigned long long rank)
      : scope_(scope), size_(size), rank_(rank) {}

  HIPIFY_LANE_FUNCTION unsigned long long size() const { return size_; }
  HIPIFY_LANE_FUNCTION unsigned long long num_threads() const { return size_; }
  HIPIFY_LANE_FUNCTION unsigned long long thread_rank() const { return rank_; }

  HIPIFY_LANE_FUNCTION void sync() const {
    switch (scope_) {
      case warp_detail::group_scope::warp: return warp_detail::cuda_warp::sync(~0u);
      case warp_detail::group_scope::block: return __syncthreads();
      case warp_detail::group_scope::grid: return ::cooperative_groups::this_grid().sync();
      case warp_detail::group_scope::multi_grid: return ::cooperative_groups::this_multi_grid().sync();
    }
  }

  // A barrier in two steps. All the waiting happens in the second.
  struct arrival_token {};
  HIPIFY_LANE_FUNCTION arrival_token barrier_arrive() const { return arrival_token(); }
  HIPIFY_LANE_FUNCTION void barrier_wait(arrival_token &&) const { sync(); }

 private:
  warp_detail::group_scope scope_;
  unsigned long long size_, rank_;
};

class thread_block : public thread_group {
 public:
  HIPIFY_LANE_FUNCTION thread_block() : thread_group(warp_detail::group_scope::block, size(), thread_rank()) {}

  static HIPIFY_LANE_FUNCTION void sync() { __syncthreads(); }
  static HIPIFY_LANE_FUNCTION unsigned size() { return blockDim.x * blockDim.y * blockDim.z; }
  static HIPIFY_LANE_FUNCTION unsigned num_threads() { return size(); }
  static HIPIFY_LANE_FUNCTION unsigned thread_rank() { return warp_detail::rank_in_block(); }
  static HIPIFY_LANE_FUNCTION dim3 group_index() { return dim3(blockIdx.x, blockIdx.y, blockIdx.z); }
  static HIPIFY_LANE_FUNCTION dim3 thread_index() { return dim3(threadIdx.x, threadIdx.y, threadIdx.z); }
  static HIPIFY_LANE_FUNCTION dim3 dim_threads() { return dim3(blockDim.x, blockDim.y, blockDim.z); }
  static HIPIFY_LANE_FUNCTION dim3 group_dim() { return dim_threads(); }
};

class grid_group : public thread_group {
 public:
  HIPIFY_LANE_FUNCTION grid_group() : thread_group(warp_detail::group_scope::grid, size(), thread_rank()) {}

  HIPIFY_LANE_FUNCTION bool is_valid() const { return ::cooperative_groups::this_grid().is_valid(); }
  HIPIFY_LANE_FUNCTION void sync() const { ::cooperative_groups::this_grid().sync(); }

  static HIPIFY_LANE_FUNCTION unsigned long long num_blocks() { return 1ull * gridDim.x * gridDim.y * gridDim.z; }
  static HIPIFY_LANE_FUNCTION unsigned long long block_rank() {
    return (1ull * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  static HIPIFY_LANE_FUNCTION unsigned long long size() { return num_blocks() * thread_block::size(); }
  static HIPIFY_LANE_FUNCTION unsigned long long num_threads() { return size(); }
  static HIPIFY_LANE_FUNCTION unsigned long long thread_rank() {
    return block_rank() * thread_block::size() + thread_block::thread_rank();
  }
  static HIPIFY_LANE_FUNCTION dim3 block_index() { return thread_block::group_index(); }
  static HIPIFY_LANE_FUNCTION dim3 dim_blocks() { return dim3(gridDim.x, gridDim.y, gridDim.z); }
  static HIPIFY_LANE_FUNCTION dim3 group_dim() { return dim_blocks(); }
  static HIPIFY_LANE_FUNCTION dim3 dim_threads() {
    return dim3(gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z);
  }
  static HIPIFY_LANE_FUNCTION dim3 thread_index() {
    return dim3(blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                blockIdx.z * blockDim.z + threadIdx.z);
  }
};

class multi_grid_group : public thread_group {
 public:
  HIPIFY_LANE_FUNCTION multi_grid_group()
      : thread_group(warp_detail::group_scope::multi_grid, ::cooperative_groups::this_multi_grid().size(),
                     ::cooperative_groups::this_multi_grid().thread_rank()) {}

  HIPIFY_LANE_FUNCTION bool is_valid() const { return ::cooperative_groups::this_multi_grid().is_valid(); }
  HIPIFY_LANE_FUNCTION unsigned num_grids() const { return ::cooperative_groups::this_multi_grid().num_grids(); }
  HIPIFY_LANE_FUNCTION unsigned grid_rank() const { return ::cooperative_groups::this_multi_grid().grid_rank(); }
};

// Tiles of more than 32 threads have shared memory of their own here, so this holds nothing.
template <unsigned MaxBlockSize = 1024> struct block_tile_memory {};

HIPIFY_LANE_FUNCTION thread_block this_thread_block() { return thread_block(); }
template <unsigned MaxBlockSize> HIPIFY_LANE_FUNCTION thread_block this_thread_block(block_tile_memory<MaxBlockSize> &) {
  return thread_block();
}
HIPIFY_LANE_FUNCTION grid_group this_grid() { return grid_group(); }
HIPIFY_LANE_FUNCTION multi_grid_group this_multi_grid() { return multi_grid_group(); }

HIPIFY_LANE_FUNCTION thread_group tiled_partition(const thread_group &parent, unsigned tile_size) {
  const unsigned rank = unsigned(parent.thread_rank()) & (tile_size - 1);
  const unsigned size = warp_detail::at_most(parent.size() - (parent.thread_rank() - rank), tile_size);
  return thread_group(warp_detail::group_scope::warp, size, rank);
}

template <typename Group> HIPIFY_LANE_FUNCTION void sync(const Group &group) { group.sync(); }
template <typename Group> HIPIFY_LANE_FUNCTION auto thread_rank(const Group &group) -> decltype(group.thread_rank()) {
  return group.thread_rank();
}
template <typename Group> HIPIFY_LANE_FUNCTION auto group_size(const Group &group) -> decltype(group.size()) {
  return group.size();
}

}  // namespace groups
}  // namespace hipify

#endif
#endif
