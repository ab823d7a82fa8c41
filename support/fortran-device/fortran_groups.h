// CUDA Fortran's module cooperative_groups: the block and the grid.
#ifndef HIPIFY_FORTRAN_GROUPS_H
#define HIPIFY_FORTRAN_GROUPS_H

#include "fortran_threads.h"
#include <hip/hip_cooperative_groups.h>

namespace fortran {

struct thread_group { int rank, size; };
struct grid_group { int rank, size; };
struct coalesced_group { int rank, size; };

HIPIFY_DEVICE coalesced_group this_warp() { return {place_in_block() % 32 + 1, 32}; }
HIPIFY_DEVICE thread_group this_thread_block() { return {place_in_block() + 1, threads_in_block()}; }
HIPIFY_DEVICE grid_group this_grid() {
  return {place_in_grid() * threads_in_block() + place_in_block() + 1, int(gridDim.x * gridDim.y * gridDim.z) * threads_in_block()};
}

HIPIFY_DEVICE void syncthreads(coalesced_group) { syncwarp(); }
HIPIFY_DEVICE void syncthreads(thread_group) { syncthreads(); }
HIPIFY_DEVICE void syncthreads(grid_group) { ::cooperative_groups::this_grid().sync(); }

}  // namespace fortran
#endif
