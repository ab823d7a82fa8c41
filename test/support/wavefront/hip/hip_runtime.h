// The part of HIP that the warp headers use, on the CPU model in ../wavefront.cpp.
#pragma once
#include <cstddef>

#define __HIPCC__ 1
#define __global__
#define __device__
#define __host__
#define __forceinline__ inline
#define __shared__ static

struct dim3 {
  unsigned x, y, z;
  dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
};
extern dim3 threadIdx, blockIdx, blockDim, gridDim;
extern int warpSize;

// Runs one block. The environment variable LANES gives the size of a wavefront.
void run_block(dim3 block, void (*kernel)());

unsigned __lane_id();
unsigned long long __ballot(int vote);
int __shfl(int value, int source, int width);
int __shfl_up(int value, unsigned by, int width);
int __shfl_down(int value, unsigned by, int width);
int __shfl_xor(int value, int bits, int width);
void __syncthreads();
void __builtin_amdgcn_wave_barrier();

inline unsigned __builtin_amdgcn_wavefrontsize() { return warpSize; }
inline void __builtin_amdgcn_fence(int, const char *) {}
inline void __builtin_amdgcn_s_sleep(int) {}
inline int __popc(unsigned bits) { return __builtin_popcount(bits); }
inline int __ffs(int bits) { return __builtin_ffs(bits); }
