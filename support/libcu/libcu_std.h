// The parts of cuda::std that the standard library has only for the host, or only from C++20 on.
#ifndef HIPIFY_LIBCU_STD_H
#define HIPIFY_LIBCU_STD_H

#include "libcu_base.h"

#ifdef __HIP_PLATFORM_NVIDIA__
#include <cuda/std/array>
#include <cuda/std/bit>
#include <cuda/std/chrono>
#include <cuda/std/cmath>
#include <cuda/std/complex>
#include <cuda/std/functional>
#include <cuda/std/limits>
#if __has_include(<cuda/std/span>)
#include <cuda/std/span>
#endif
#include <cuda/std/tuple>
#include <cuda/std/utility>
#else
#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>

namespace hipify {
namespace libcu_std {

// Lookup by argument also finds the standard library's. This one must lose there, which the second type sees to.
template <class T, class U, class = typename std::enable_if<is_same<T, U>::value>::type> HIPIFY_LIBCU void swap(T &a, U &b) {
  T first = static_cast<T &&>(a);
  a = static_cast<T &&>(b);
  b = static_cast<T &&>(first);
}

#if __cplusplus < 202002L
template <class To, class From> HIPIFY_LIBCU To bit_cast(const From &from) { return emulation::same_bits<To>(from); }
template <class T> HIPIFY_LIBCU constexpr int popcount(T x) { return __builtin_popcountll(x); }
template <class T> HIPIFY_LIBCU constexpr int bit_width(T x) { return x ? 64 - __builtin_clzll(x) : 0; }
template <class T> HIPIFY_LIBCU constexpr int countl_zero(T x) { return 8 * int(sizeof x) - libcu_std::bit_width(x); }
template <class T> HIPIFY_LIBCU constexpr int countr_zero(T x) { return x ? __builtin_ctzll(x) : 8 * int(sizeof x); }
template <class T> HIPIFY_LIBCU constexpr int countl_one(T x) { return libcu_std::countl_zero(T(~x)); }
template <class T> HIPIFY_LIBCU constexpr int countr_one(T x) { return libcu_std::countr_zero(T(~x)); }
template <class T> HIPIFY_LIBCU constexpr bool has_single_bit(T x) { return libcu_std::popcount(x) == 1; }
template <class T> HIPIFY_LIBCU constexpr T bit_floor(T x) { return x ? T(T(1) << (libcu_std::bit_width(x) - 1)) : 0; }
template <class T> HIPIFY_LIBCU constexpr T bit_ceil(T x) { return x > 1 ? T(T(1) << libcu_std::bit_width(T(x - 1))) : 1; }
template <class T> HIPIFY_LIBCU constexpr T rotl(T x, int by) {
  return T(x << (unsigned(by) % (8 * sizeof x)) | x >> (-unsigned(by) % (8 * sizeof x)));
}
template <class T> HIPIFY_LIBCU constexpr T rotr(T x, int by) { return libcu_std::rotl(x, -by); }
template <class T> using remove_cvref_t = typename std::remove_cv<typename std::remove_reference<T>::type>::type;

constexpr size_t dynamic_extent = size_t(-1);
template <class T, size_t Extent = dynamic_extent> class span {
  T *first_ = nullptr;
  size_t size_ = 0;

 public:
  using element_type = T;
  using value_type = typename std::remove_cv<T>::type;
  using size_type = size_t;
  using iterator = T *;
  static constexpr size_t extent = Extent;
  constexpr span() = default;
  constexpr span(T *first, size_t size) : first_(first), size_(size) {}
  template <class End> constexpr span(T *first, End *end) : first_(first), size_(end - first) {}
  template <size_t Size> constexpr span(T (&array)[Size]) : first_(array), size_(Size) {}
  template <class Range, class = typename std::enable_if<is_convertible<typename std::remove_pointer<decltype(declval<Range &>().data())>::type (*)[], T (*)[]>::value>::type>
  constexpr span(Range &&range) : first_(range.data()), size_(range.size()) {}
  constexpr T *data() const { return first_; }
  constexpr size_t size() const { return size_; }
  constexpr size_t size_bytes() const { return size_ * sizeof(T); }
  constexpr bool empty() const { return size_ == 0; }
  constexpr T &operator[](size_t index) const { return first_[index]; }
  constexpr T &front() const { return first_[0]; }
  constexpr T &back() const { return first_[size_ - 1]; }
  constexpr T *begin() const { return first_; }
  constexpr T *end() const { return first_ + size_; }
  constexpr span<T> first(size_t count) const { return {first_, count}; }
  constexpr span<T> last(size_t count) const { return {first_ + size_ - count, count}; }
  constexpr span<T> subspan(size_t from, size_t count = dynamic_extent) const {
    return {first_ + from, count == dynamic_extent ? size_ - from : count};
  }
};
#if __cplusplus >= 201703L
template <class T> span(T *, size_t) -> span<T>;
#endif
#endif

}  // namespace libcu_std
}  // namespace hipify

#if __cplusplus >= 202002L
#include <bit>
#include <span>
#elif defined(__HIP__)
#include <array>
// These are constexpr, and so on the device, only from C++20 on.
namespace std {
template <class T, size_t Size> __device__ bool operator==(const array<T, Size> &a, const array<T, Size> &b) {
  for (size_t at = 0; at < Size; ++at)
    if (!(a[at] == b[at])) return false;
  return true;
}
template <class T, size_t Size> __device__ bool operator!=(const array<T, Size> &a, const array<T, Size> &b) { return !(a == b); }
}  // namespace std
#endif
#endif
#endif
