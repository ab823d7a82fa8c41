// Products of matrices that the 32 lanes of a warp hold in NVIDIA's layouts. They are computed with shuffles: AMD's
// matrix instructions take a whole wavefront, whose two warps may be in different branches.
#ifndef HIPIFY_TENSOR_TILES_H
#define HIPIFY_TENSOR_TILES_H

#include "intrinsic.h"
#include "warp_lanes.h"

#if defined(__HIPCC__) || defined(__CUDACC__)
#include <hip/hip_fp16.h>

namespace hipify {
namespace tiles {

template <class Value> HIPIFY_LANE_FUNCTION Value from_lane(Value value, int lane) {
  return warp_detail::cuda_warp::move(warp_detail::route::index, ~0u, value, lane);
}
// A tile has 8 lines, and each line lies in 4 neighbouring lanes.
HIPIFY_LANE_FUNCTION int line() { return warp_detail::cuda_warp::lane() / 4; }
HIPIFY_LANE_FUNCTION int quarter() { return warp_detail::cuda_warp::lane() % 4; }

// Which register holds the tile that is `across` tiles down the lines, and `along` tiles into them.
template <int Across, int Along, bool AlongFirst = false> struct Order {
  static constexpr int across = Across, along = Along, count = Across * Along;
  static __host__ __device__ constexpr int at(int across, int along) {
    return AlongFirst || Across == 1 ? across * Along + along : across / 2 * 2 * Along + along * 2 + across % 2;
  }
};

// The formats of a register: how many numbers it holds, and how to read one.
#define HIPIFY_FORMAT(name, Register, numbers, ...)                                \
  struct name {                                                                    \
    typedef Register Word;                                                         \
    static constexpr int count = numbers;                                          \
    static HIPIFY_LANE_FUNCTION auto number(Word word, int index) -> decltype(__VA_ARGS__) { return (void)index, __VA_ARGS__; } \
  };
HIPIFY_FORMAT(f16, unsigned, 2, __half2float(__ushort_as_half((unsigned short)(word >> 16 * index))))
HIPIFY_FORMAT(bf16, unsigned, 2, emulation::same_bits<float>(word >> 16 * index << 16))
HIPIFY_FORMAT(tf32, unsigned, 1, emulation::same_bits<float>(word & 0xffffe000u))
HIPIFY_FORMAT(s8, unsigned, 4, (long long)(signed char)(word >> 8 * index))
HIPIFY_FORMAT(u8, unsigned, 4, (long long)(unsigned char)(word >> 8 * index))
HIPIFY_FORMAT(f64, double, 1, double(word))
#undef HIPIFY_FORMAT

// Adds the product to `sums`, which has two numbers for each tile. The lines of `a` are rows, and those of `b` columns.
template <class FormatA, class OrderA, class FormatB, class OrderB, class Sum>
HIPIFY_LANE_FUNCTION void multiply(Sum *sums, const typename FormatA::Word *a, const typename FormatB::Word *b) {
#pragma unroll
  for (int along = 0; along < OrderA::along; ++along) {
#pragma unroll 1
    for (int holder = 0; holder < 4; ++holder) {
      typename FormatA::Word rows[OrderA::across];
#pragma unroll
      for (int row = 0; row < OrderA::across; ++row) rows[row] = from_lane(a[OrderA::at(row, along)], 4 * line() + holder);
#pragma unroll
      for (int column = 0; column < 2 * OrderB::across; ++column) {
        const auto own = from_lane(b[OrderB::at(column / 2, along)], 4 * (2 * quarter() + column % 2) + holder);
#pragma unroll
        for (int row = 0; row < OrderA::across; ++row) {
          Sum &sum = sums[2 * Order<OrderA::across, OrderB::across>::at(row, column / 2) + column % 2];
#pragma unroll
          for (int k = 0; k < FormatA::count; ++k) sum += FormatA::number(rows[row], k) * FormatB::number(own, k);
        }
      }
    }
  }
}

HIPIFY_LANE_FUNCTION int narrowed(long long sum, bool saturates) {
  return !saturates ? int(sum) : sum > 0x7fffffff ? 0x7fffffff : sum < -0x80000000ll ? int(-0x80000000ll) : int(sum);
}

// To nearest, and away from zero at a tie.
HIPIFY_LANE_FUNCTION unsigned tf32_bits(float value) {
  const unsigned bits = __float_as_uint(value);
  return (bits & 0x7f800000u) == 0x7f800000u ? bits & 0xffffe000u : (bits + 0x1000u) & 0xffffe000u;
}

}  // namespace tiles
}  // namespace hipify
#endif
#endif
