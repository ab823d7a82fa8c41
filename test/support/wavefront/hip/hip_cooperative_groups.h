// The model runs one block, so that block is the grid.
#pragma once
#include <hip/hip_runtime.h>

namespace cooperative_groups {
struct only_block {
  bool is_valid() const { return true; }
  void sync() const { __syncthreads(); }
  unsigned size() const { return blockDim.x * blockDim.y * blockDim.z; }
  unsigned thread_rank() const { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }
  unsigned num_grids() const { return 1; }
  unsigned grid_rank() const { return 0; }
};
inline only_block this_grid() { return {}; }
inline only_block this_multi_grid() { return {}; }
}  // namespace cooperative_groups
