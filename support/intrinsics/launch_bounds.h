// The second number of __launch_bounds__ counts blocks per multiprocessor in CUDA, and wavefronts per SIMD in HIP.
#ifndef HIPIFY_LAUNCH_BOUNDS_H
#define HIPIFY_LAUNCH_BOUNDS_H

#if defined(__CUDACC__) && !defined(__HIP__)
#define HIPIFY_WAVES(threads, blocks) (blocks)
#else
// A compute unit has four SIMDs of 64 lanes. It never asks for more than the number as written would.
#define HIPIFY_WAVES(threads, blocks) ((threads) < 256 ? ((threads) * (blocks) + 255) / 256 : (blocks))
#endif

#endif
