// nvcuda::wmma. A fragment has the elements that it has on NVIDIA GPUs from Ampere on, in the same order.
#ifndef HIPIFY_WMMA_H
#define HIPIFY_WMMA_H

#include "tensor_tiles.h"

#if defined(__HIP_PLATFORM_NVIDIA__) && defined(__CUDACC__)
#include <mma.h>
namespace hipify {
namespace tensor {
namespace wmma = ::nvcuda::wmma;
}
}  // namespace hipify

#elif defined(__HIP__)
struct __hip_bfloat16;

namespace hipify {
namespace tensor {
namespace wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;
namespace precision {
struct tf32;
}
enum layout_t { mem_row_major, mem_col_major };

namespace detail {
template <class T> struct format;
template <> struct format<__half> : tiles::f16 {};
template <> struct format<__hip_bfloat16> : tiles::bf16 {};
template <> struct format<precision::tf32> : tiles::tf32 {};
template <> struct format<signed char> : tiles::s8 {};
template <> struct format<unsigned char> : tiles::u8 {};
template <> struct format<double> : tiles::f64 {};

template <class Use, int M, int N, int K, class T> struct shape {
  static constexpr bool is_a = std::is_same<Use, matrix_a>::value, lines_are_rows = is_a;
  static constexpr int in_register = format<T>::count;
  typedef tiles::Order<(is_a ? M : N) / 8, K / (4 * in_register), !is_a && N == 16> order;
  // A fragment of halves repeats its elements up to 16.
  static constexpr int elements = std::is_same<T, __half>::value ? 16 : order::count * in_register;
};
template <int M, int N, int K, class T> struct shape<accumulator, M, N, K, T> {
  static constexpr bool lines_are_rows = M >= N;
  static constexpr int in_register = 2, elements = M * N / 32;
  typedef tiles::Order<(M >= N ? M : N) / 8, (M >= N ? N : M) / 8> order;
};

// Gives `visit` the index of each of this lane's elements, and its offset in memory.
template <class Shape, class Visit> HIPIFY_LANE_FUNCTION void each_element(unsigned leading, bool is_row_major, Visit visit) {
  typedef typename Shape::order Order;
#pragma unroll
  for (int tile = 0; tile < Order::count; ++tile) {
#pragma unroll
    for (int index = 0; index < Shape::in_register; ++index) {
      const int across = tile / Order::along, along = tile % Order::along;
      const size_t line = 8 * across + tiles::line(), place = (4 * along + tiles::quarter()) * Shape::in_register + index;
      visit(Order::at(across, along) * Shape::in_register + index, is_row_major == Shape::lines_are_rows ? line * leading + place : place * leading + line);
    }
  }
}

HIPIFY_LANE_FUNCTION float widened(__half value) { return __half2float(value); }
HIPIFY_LANE_FUNCTION float widened(float value) { return value; }
HIPIFY_LANE_FUNCTION double widened(double value) { return value; }
HIPIFY_LANE_FUNCTION long long widened(int value) { return value; }
HIPIFY_LANE_FUNCTION void put(int &to, long long sum, bool saturates) { to = tiles::narrowed(sum, saturates); }
HIPIFY_LANE_FUNCTION void put(double &to, double sum, bool) { to = sum; }
template <class T> HIPIFY_LANE_FUNCTION void put(T &to, float sum, bool saturates) {
  const float most = sizeof(T) == 2 ? 65504.0f : 3.40282347e38f;
  to = T(!saturates ? sum : sum != sum ? 0.0f : fminf(fmaxf(sum, -most), most));
}
}  // namespace detail

template <class Use, int M, int N, int K, class T, class Layout = void> class fragment {
 public:
  typedef detail::shape<Use, M, N, K, T> shape;
  typedef T element_type;
  typedef typename std::conditional<std::is_same<T, precision::tf32>::value, float, T>::type storage_element_type;
  enum { num_elements = shape::elements, num_storage_elements = num_elements };
  alignas(8) storage_element_type x[num_elements];
};

template <class Use, int M, int N, int K, class T, class Layout>
HIPIFY_LANE_FUNCTION void fill_fragment(fragment<Use, M, N, K, T, Layout> &filled, const typename fragment<Use, M, N, K, T, Layout>::storage_element_type &value) {
  for (auto &element : filled.x) element = value;
}

template <class Use, int M, int N, int K, class T, class Layout>
HIPIFY_LANE_FUNCTION void load_matrix_sync(fragment<Use, M, N, K, T, Layout> &loaded, const typename fragment<Use, M, N, K, T, Layout>::storage_element_type *from,
                                           unsigned leading, layout_t layout = std::is_same<Layout, col_major>::value ? mem_col_major : mem_row_major) {
  typedef detail::shape<Use, M, N, K, T> Shape;
  constexpr int distinct = Shape::order::count * Shape::in_register;
  warp_detail::cuda_warp::sync(~0u);
  detail::each_element<Shape>(leading, layout == mem_row_major, [&](int index, size_t offset) { loaded.x[index] = from[offset]; });
#pragma unroll
  for (int index = distinct; index < Shape::elements; ++index) loaded.x[index] = loaded.x[index - distinct];
}

template <int M, int N, int K, class T>
HIPIFY_LANE_FUNCTION void store_matrix_sync(T *to, const fragment<accumulator, M, N, K, T> &stored, unsigned leading, layout_t layout) {
  detail::each_element<detail::shape<accumulator, M, N, K, T>>(leading, layout == mem_row_major, [&](int index, size_t offset) { to[offset] = stored.x[index]; });
  warp_detail::cuda_warp::sync(~0u);
}

template <int M, int N, int K, class D, class T, class LayoutA, class LayoutB, class C>
HIPIFY_LANE_FUNCTION void mma_sync(fragment<accumulator, M, N, K, D> &d, const fragment<matrix_a, M, N, K, T, LayoutA> &a,
                                   const fragment<matrix_b, M, N, K, T, LayoutB> &b, const fragment<accumulator, M, N, K, C> &c, bool saturates = false) {
  typedef detail::format<T> Format;
  typedef typename detail::shape<matrix_a, M, N, K, T>::order OrderA;
  typedef typename detail::shape<matrix_b, M, N, K, T>::order OrderB;
  typename Format::Word of_a[OrderA::count], of_b[OrderB::count];
  __builtin_memcpy(of_a, a.x, sizeof of_a);
  __builtin_memcpy(of_b, b.x, sizeof of_b);
  decltype(detail::widened(c.x[0])) sums[M * N / 32];
  for (int index = 0; index < M * N / 32; ++index) sums[index] = detail::widened(c.x[index]);
  // A wide result is held transposed.
  if (M >= N) tiles::multiply<Format, OrderA, Format, OrderB>(sums, of_a, of_b);
  else tiles::multiply<Format, OrderB, Format, OrderA>(sums, of_b, of_a);
  for (int index = 0; index < M * N / 32; ++index) detail::put(d.x[index], sums[index], saturates);
}

HIPIFY_LANE_FUNCTION float __float_to_tf32(float value) { return __uint_as_float(tiles::tf32_bits(value)); }

}  // namespace wmma
}  // namespace tensor
}  // namespace hipify

#elif defined(__cplusplus)
namespace hipify {
namespace tensor {
namespace wmma {}
}
}  // namespace hipify
#endif
#endif
