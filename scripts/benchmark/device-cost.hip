// Pairs of kernels with one result: as a port has it, and as a person would write it for AMD.
#include <hip/hip_runtime.h>
#include "packed.h"
#include "warp.h"

typedef short short_pair __attribute__((ext_vector_type(2)));
#define PAIRS(operation) __builtin_bit_cast(unsigned, operation(__builtin_bit_cast(short_pair, a), __builtin_bit_cast(short_pair, b)))
#define OWN_HALF(ballot) unsigned((ballot) >> (__lane_id() & 32))

#define KERNEL(name, ...)                                \
  extern "C" __global__ void name(uint2 *words) {        \
    const unsigned a = words[threadIdx.x].x, b = words[threadIdx.x].y; \
    words[threadIdx.x].x = __VA_ARGS__;                  \
  }
#define COMPARE(name, ported, by_hand) KERNEL(ported_##name, ported) KERNEL(by_hand_##name, by_hand)

COMPARE(nothing, a + b, a + b)
COMPARE(shfl_sync, hipify::shfl_sync(~0u, a, b), __shfl(a, b, 32))
COMPARE(shfl_down_sync, hipify::shfl_down_sync(~0u, a, 4), __shfl_down(a, 4, 32))
COMPARE(shfl_up_sync, hipify::shfl_up_sync(~0u, a, 4), __shfl_up(a, 4, 32))
COMPARE(shfl_xor_sync, hipify::shfl_xor_sync(~0u, a, 4), __shfl_xor(a, 4, 32))
COMPARE(ballot_sync, hipify::ballot_sync(~0u, a < b), OWN_HALF(__ballot(a < b)))
COMPARE(any_sync, hipify::any_sync(~0u, a < b), OWN_HALF(__ballot(a < b)) != 0)
COMPARE(all_sync, hipify::all_sync(~0u, a < b), OWN_HALF(__ballot(a >= b)) == 0)
COMPARE(dp4a, hipify::dp4a(a, b, a), __builtin_amdgcn_udot4(a, b, a, false))
COMPARE(vsadu4, hipify::vsadu4(a, b), __builtin_amdgcn_sad_u8(a, b, 0))
COMPARE(vadd4, hipify::vadd4(a, b), ((a & 0x7f7f7f7f) + (b & 0x7f7f7f7f)) ^ ((a ^ b) & 0x80808080))
COMPARE(vsub4, hipify::vsub4(a, b), ((a | 0x80808080) - (b & 0x7f7f7f7f)) ^ ((a ^ ~b) & 0x80808080))
COMPARE(vavgu4, hipify::vavgu4(a, b), __builtin_amdgcn_lerp(a, b, 0x01010101))
COMPARE(vcmpeq4, hipify::vcmpeq4(a, b), (~((((a ^ b) & 0x7f7f7f7f) + 0x7f7f7f7f) | (a ^ b)) >> 7 & 0x01010101) * 255)
COMPARE(vaddss2, hipify::vaddss2(a, b), PAIRS(__builtin_elementwise_add_sat))
COMPARE(vmaxs2, hipify::vmaxs2(a, b), PAIRS(__builtin_elementwise_max))
