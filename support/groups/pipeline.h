// CUDA's pipeline primitives. Each copy is complete when it returns, so there is nothing to commit or to wait for.
#ifndef HIPIFY_PIPELINE_H
#define HIPIFY_PIPELINE_H

#include "intrinsic.h"

#ifdef __cplusplus
#ifdef HIPIFY_CUDA_INTRINSICS
#include <cuda_pipeline_primitives.h>
#endif

namespace hipify {

#ifdef HIPIFY_CUDA_INTRINSICS
HIPIFY_FORWARD(pipeline_memcpy_async, __pipeline_memcpy_async)
HIPIFY_FORWARD(pipeline_commit, __pipeline_commit)
HIPIFY_FORWARD(pipeline_wait_prior, __pipeline_wait_prior)
#elif defined(__HIP__)
namespace emulation {
template <size_t size> __device__ inline void aligned_copy(void *to, const void *from) {
  __builtin_memcpy(__builtin_assume_aligned(to, size), __builtin_assume_aligned(from, size), size);
}
}  // namespace emulation

// `size` is 4, 8 or 16, and both addresses are multiples of it. The last `zeros` bytes are cleared, not read.
__device__ inline void pipeline_memcpy_async(void *to, const void *from, size_t size, size_t zeros = 0) {
  if (zeros == 0 && size == 16) return emulation::aligned_copy<16>(to, from);
  if (zeros == 0 && size == 8) return emulation::aligned_copy<8>(to, from);
  if (zeros == 0 && size == 4) return emulation::aligned_copy<4>(to, from);
  for (size_t index = 0; index < size; ++index)
    static_cast<char *>(to)[index] = index + zeros < size ? static_cast<const char *>(from)[index] : 0;
}
__device__ inline void pipeline_commit() {}
__device__ inline void pipeline_wait_prior(size_t) {}
#endif

}  // namespace hipify
#endif
#endif
