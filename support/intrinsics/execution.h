// CUDA's functions that stop or pause a thread or ask about an address, and two hints for its compiler.
#ifndef HIPIFY_EXECUTION_H
#define HIPIFY_EXECUTION_H

#include "intrinsic.h"

// One spares a copy of a const kernel parameter whose address is taken, the other limits registers. Neither changes a value.
#ifdef HIPIFY_CUDA_INTRINSICS
#define HIPIFY_GRID_CONSTANT __grid_constant__
#define HIPIFY_MAXNREG(count) __maxnreg__(count)
#else
#define HIPIFY_GRID_CONSTANT
#define HIPIFY_MAXNREG(count)
#endif

#ifdef __cplusplus
namespace hipify {

#ifdef HIPIFY_CUDA_INTRINSICS
HIPIFY_FORWARD(trap, __trap)
HIPIFY_FORWARD(brkpt, __brkpt)
HIPIFY_FORWARD(nanosleep, __nanosleep)
HIPIFY_FORWARD(isShared, __isShared)
HIPIFY_FORWARD(isLocal, __isLocal)
HIPIFY_FORWARD(isGlobal, __isGlobal)
HIPIFY_FORWARD(cvta_generic_to_shared, __cvta_generic_to_shared)
HIPIFY_FORWARD(cvta_shared_to_generic, __cvta_shared_to_generic)
HIPIFY_FORWARD(cvta_generic_to_global, __cvta_generic_to_global)
HIPIFY_FORWARD(cvta_global_to_generic, __cvta_global_to_generic)
#elif defined(__HIP__) && defined(__clang__)

__device__ inline void trap() { __builtin_trap(); }
__device__ inline void brkpt() { __builtin_debugtrap(); }

// CUDA promises between none and twice the time, and a millisecond at most. One step is 64 clock cycles.
__device__ inline void nanosleep(unsigned nanoseconds) {
  for (unsigned slept = 0; slept < emulation::smaller(nanoseconds, 1000000u); slept += 64) __builtin_amdgcn_s_sleep(1);
}

__device__ inline unsigned isShared(const void *address) {
  return __builtin_amdgcn_is_shared((const __attribute__((address_space(0))) void *)address);
}
__device__ inline unsigned isLocal(const void *address) {
  return __builtin_amdgcn_is_private((const __attribute__((address_space(0))) void *)address);
}
__device__ inline unsigned isGlobal(const void *address) { return !isShared(address) && !isLocal(address); }

__device__ inline size_t cvta_generic_to_shared(const void *address) {
  return (size_t)(const __attribute__((address_space(3))) void *)address;
}
__device__ inline void *cvta_shared_to_generic(size_t offset) { return (void *)(__attribute__((address_space(3))) void *)offset; }
__device__ inline size_t cvta_generic_to_global(const void *address) { return reinterpret_cast<size_t>(address); }
__device__ inline void *cvta_global_to_generic(size_t address) { return reinterpret_cast<void *>(address); }
#endif

}  // namespace hipify
#endif
#endif
