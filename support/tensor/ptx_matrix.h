// PTX's mma, ldmatrix, stmatrix and movmatrix.
#ifndef HIPIFY_PTX_MATRIX_H
#define HIPIFY_PTX_MATRIX_H

#include "ptx_memory.h"
#include "tensor_tiles.h"

#if defined(__cplusplus) && (defined(__HIPCC__) || defined(__CUDACC__))
namespace hipify {
namespace ptx {

template <class Register, int Count> struct matrix_registers { Register at[Count]; };

// The sums of a product as registers hold them. Two halves share one.
template <class Register> struct matrix_sums {
  static constexpr int in_register = 1;
  typedef Register Sum;
  static HIPIFY_LANE_FUNCTION Sum read(const Register *from, int index) { return from[index]; }
  static HIPIFY_LANE_FUNCTION Register written(const Sum *from, bool) { return *from; }
};
template <> struct matrix_sums<int32_t> {
  static constexpr int in_register = 1;
  typedef long long Sum;
  static HIPIFY_LANE_FUNCTION Sum read(const int32_t *from, int index) { return from[index]; }
  static HIPIFY_LANE_FUNCTION int32_t written(const Sum *from, bool saturates) { return tiles::narrowed(*from, saturates); }
};
template <> struct matrix_sums<uint32_t> {
  static constexpr int in_register = 2;
  typedef float Sum;
  static HIPIFY_LANE_FUNCTION Sum read(const uint32_t *from, int index) { return tiles::f16::number(from[index / 2], index % 2); }
  static HIPIFY_LANE_FUNCTION uint32_t written(const Sum *from, bool) {
    return __half_as_ushort(__float2half(from[0])) | uint32_t(__half_as_ushort(__float2half(from[1]))) << 16;
  }
};

// m`Rows`n8k`Depth`, with `a` by rows and `b` by columns.
template <int Rows, int Depth, class A, class B, class Register, bool Saturates = false> struct matrix_product {
  typedef matrix_sums<Register> Sums;
  typedef tiles::Order<Rows / 8, Depth / (4 * A::count)> OrderA;
  typedef tiles::Order<1, OrderA::along> OrderB;
  typedef matrix_registers<Register, Rows / 4 / Sums::in_register> Result;

  static HIPIFY_LANE_FUNCTION Result of(matrix_registers<typename A::Word, OrderA::count> a, matrix_registers<typename B::Word, OrderB::count> b, Result c) {
    typename Sums::Sum sums[Rows / 4];
    for (int index = 0; index < Rows / 4; ++index) sums[index] = Sums::read(c.at, index);
    tiles::multiply<A, OrderA, B, OrderB>(sums, a.at, b.at);
    for (int index = 0; index < Rows / 4; index += Sums::in_register) c.at[index / Sums::in_register] = Sums::written(sums + index, Saturates);
    return c;
  }
};

// An 8 by 8 matrix of 16-bit elements, with two of a row in each lane.
HIPIFY_LANE_FUNCTION uint32_t matrix_transposed(uint32_t pair) {
  const int first = 8 * tiles::quarter() + tiles::line() / 2, shift = 16 * (tiles::line() % 2);
  return (tiles::from_lane(pair, first) >> shift & 0xffffu) | tiles::from_lane(pair, first + 4) >> shift << 16;
}

// Each lane gives the address of one row.
template <int Count, bool Transposes> HIPIFY_LANE_FUNCTION matrix_registers<uint32_t, Count> matrix_load(uint64_t row) {
  matrix_registers<uint32_t, Count> loaded;
  warp_detail::cuda_warp::sync(~0u);
  for (int index = 0; index < Count; ++index) {
    const uint32_t pair = access<4>::read(tiles::from_lane(row, 8 * index + tiles::line()) + 4 * tiles::quarter());
    loaded.at[index] = Transposes ? matrix_transposed(pair) : pair;
  }
  return loaded;
}

template <int Count, bool Transposes> HIPIFY_LANE_FUNCTION void matrix_store(uint64_t row, matrix_registers<uint32_t, Count> stored) {
  for (int index = 0; index < Count; ++index) {
    const uint32_t pair = Transposes ? matrix_transposed(stored.at[index]) : stored.at[index];
    access<4>::write(tiles::from_lane(row, 8 * index + tiles::line()) + 4 * tiles::quarter(), pair);
  }
  warp_detail::cuda_warp::sync(~0u);
}

HIPIFY_LANE_FUNCTION uint32_t matrix_tf32(float value) { return tiles::tf32_bits(value); }

}  // namespace ptx
}  // namespace hipify
#endif
#endif
