// Fortran's intrinsic functions that ask about a type or an array, or that take a whole array.
#ifndef HIPIFY_FORTRAN_INTRINSICS_H
#define HIPIFY_FORTRAN_INTRINSICS_H

#include <limits>
#include "fortran_elemental.h"

namespace fortran {

// Of a type, which is the template argument.

template <class A> constexpr int kind = is_complex<Element<A>> ? real_kind<Element<A>> : std::is_same_v<Element<A>, bool> ? 4 : sizeof(Element<A>);
template <class A> constexpr int storage_size = 8 * sizeof(Element<A>);
template <class A> constexpr int bit_size = storage_size<A>;
template <class A> constexpr Element<A> huge = std::numeric_limits<Element<A>>::max();
template <class A> constexpr Element<A> tiny = std::numeric_limits<Element<A>>::min();
template <class A> constexpr Element<A> epsilon = std::numeric_limits<Element<A>>::epsilon();
template <class A> constexpr int digits = std::numeric_limits<Element<A>>::digits;
template <class A> constexpr int precision = kind<A> == 4 ? 6 : 15;
HIPIFY_BOTH constexpr int selected_real_kind(int p, int r = 0) { return p <= 6 && r <= 37 ? 4 : p <= 15 && r <= 307 ? 8 : 16; }
HIPIFY_BOTH constexpr int selected_int_kind(int r) { return r <= 2 ? 1 : r <= 4 ? 2 : r <= 9 ? 4 : r <= 18 ? 8 : 16; }

// Of an array

template <int Kind = 4, class A> HIPIFY_BOTH Integer<Kind> size(const A &a, int dim) { return a.extent(dim - 1); }
template <int Kind = 4, class A> HIPIFY_BOTH Integer<Kind> size(const A &a) {
  long count = 1;
  for (int d = 0; d < A::dimensions; ++d) count *= a.extent(d);
  return count;
}
template <int Kind = 4, class A> HIPIFY_BOTH Integer<Kind> lbound(const A &a, int dim) { return a.extent(dim - 1) != 0 ? a.lower(dim - 1) : 1; }
template <int Kind = 4, class A> HIPIFY_BOTH Integer<Kind> ubound(const A &a, int dim) { return lbound<8>(a, dim) + a.extent(dim - 1) - 1; }
#define HIPIFY_FOR_EACH_DIMENSION(name, one)                          \
  template <int Kind = 4, class A> HIPIFY_BOTH auto name(const A &a) { \
    Fixed<Integer<Kind>, A::dimensions> all;                          \
    for (int d = 1; d <= A::dimensions; ++d) all(d) = one<Kind>(a, d); \
    return all;                                                       \
  }
HIPIFY_FOR_EACH_DIMENSION(shape, size) HIPIFY_FOR_EACH_DIMENSION(lbound, lbound) HIPIFY_FOR_EACH_DIMENSION(ubound, ubound)
#undef HIPIFY_FOR_EACH_DIMENSION
template <class A> HIPIFY_BOTH long sizeof_(const A &a) {
  if constexpr (any_array<A>) return size<8>(a) * sizeof(Element<A>);
  else return sizeof a;
}
template <class A> HIPIFY_BOTH bool allocated(const A &a) { return a.view().data; }
template <class A> HIPIFY_BOTH long loc(const A &a) { return long(elements(a)); }
template <class A> HIPIFY_BOTH c_ptr c_loc(const A &a) { return {elements(a)}; }
template <class A, class Mold> HIPIFY_BOTH Mold transfer(A source, const Mold &) {
  static_assert(!any_array<A, Mold>, "transfer is translated for scalars only");
  Mold result{};
  __builtin_memcpy(&result, &source, sizeof source < sizeof result ? sizeof source : sizeof result);
  return result;
}

// Reductions of a whole array

template <class T, class A, class Mask, class Combine> HIPIFY_BOTH T folded(T total, const A &a, const Mask &mask, Combine combine) {
  each_place(a, [&](const long *place) { if (item(mask, place)) total = combine(total, item(a, place)); });
  return total;
}
#define HIPIFY_REDUCTION(name, Result, start, combined)                                        \
  template <class A, class Mask = bool> HIPIFY_BOTH auto name(const A &a, const Mask &mask = true) { \
    return folded<Result>(start, a, mask, [](Result total, Element<A> x) { return combined; }); \
  }
HIPIFY_REDUCTION(sum, Element<A>, 0, total + x)
HIPIFY_REDUCTION(product, Element<A>, 1, total * x)
HIPIFY_REDUCTION(maxval, Element<A>, -huge<A> - std::is_integral_v<Element<A>>, max(total, x))
HIPIFY_REDUCTION(minval, Element<A>, +huge<A>, min(total, x))
HIPIFY_REDUCTION(any, bool, false, total || x)
HIPIFY_REDUCTION(all, bool, true, total && x)
HIPIFY_REDUCTION(count, int, 0, total + int(bool(x)))
#undef HIPIFY_REDUCTION

template <class A, class B> HIPIFY_BOTH auto dot_product(const A &a, const B &b) {
  if constexpr (is_complex<Element<A>>) return sum(conjg(a) * b);
  else return sum(a * b);
}
template <class A> HIPIFY_BOTH auto norm2(const A &a) { return sqrt(sum(a * a)); }
template <class A> HIPIFY_BOTH auto transpose(const A &given) {
  const auto a = stored(given);
  Automatic<Element<A>, 2> result(a.extent(1), Bounds(a.extent(0)));
  each_place(result, [&](const long *place) { result.at(place) = starting_at(a)(place[1] + 1, place[0] + 1); });
  return result;
}
template <class A, class B> HIPIFY_BOTH auto matmul(const A &a, const B &b) {
  constexpr bool has_rows = A::dimensions == 2, has_columns = B::dimensions == 2;
  using T = decltype(Element<A>() * Element<B>());
  const long rows = has_rows ? a.extent(0) : 1, columns = has_columns ? b.extent(B::dimensions - 1) : 1;
  auto result = [&] {
    if constexpr (has_rows && has_columns) return Automatic<T, 2>(rows, Bounds(columns));
    else return Automatic<T, 1>(rows * columns);
  }();
  for (long j = 0; j < columns; ++j)
    for (long i = 0; i < rows; ++i) {
      T total = 0;
      for (long k = 0; k < b.extent(0); ++k) {
        const long left[] = {has_rows ? i : k, k}, right[] = {k, j};
        total = total + a.at(left) * b.at(right);
      }
      elements(result)[i + j * rows] = total;
    }
  return result;
}

}  // namespace fortran
#endif
