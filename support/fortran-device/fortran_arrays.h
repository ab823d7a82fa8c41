// Fortran's arrays: column-major, with any lower bounds. Each has a rank, an element type, extent(d), lower(d),
// and at(place), where a place counts from 0.
#ifndef HIPIFY_FORTRAN_ARRAYS_H
#define HIPIFY_FORTRAN_ARRAYS_H

#include <stdlib.h>
#include "fortran_types.h"

namespace fortran {

template <class T, class = void> constexpr int rank_of = 0;
template <class T> constexpr int rank_of<T, std::void_t<typename T::element>> = T::dimensions;
template <class... T> constexpr bool any_array = ((rank_of<Plain<T>> > 0) || ...);

template <class T, bool = (rank_of<T> > 0)> struct ElementOf { using type = T; };
template <class T> struct ElementOf<T, true> { using type = Plain<typename T::element>; };
template <class T> using Element = typename ElementOf<Plain<T>>::type;

// How a generic name tells its procedures apart.
template <class Given, class T, int Rank>
constexpr bool fits = rank_of<Plain<Given>> == Rank &&
                      (std::is_same_v<Element<Given>, T> || (std::is_same_v<Element<Given>, bool> && is_logical<T>));

// The bounds first:last. A plain number n stands for 1:n.
struct Bounds {
  long first, last;
  HIPIFY_BOTH constexpr Bounds(long last) : first(1), last(last) {}
  HIPIFY_BOTH constexpr Bounds(long first, long last) : first(first), last(last) {}
};

// The subscript first:last:step. A part that is left out is `_`.
constexpr long _ = -0x7fffffffffffffff;
struct Range { long first = _, last = _, step = 1; };
HIPIFY_BOTH constexpr Range range(long first = _, long last = _, long step = 1) { return {first, last, step}; }

template <class T, int Rank> struct Array;

// Gives an array its subscripts.
template <class Self> struct Subscripted {
  template <class... Index> HIPIFY_BOTH decltype(auto) operator()(Index... indices) const {
    return static_cast<const Self *>(this)->view().subscripted(indices...);
  }
};

// Elements that lie elsewhere: a dummy argument, a section or a pointer's target.
template <class T, int Rank> struct Array : Subscripted<Array<T, Rank>> {
  using element = T;
  static constexpr int dimensions = Rank;
  T *data;
  long lowers[Rank], extents[Rank];
  // In bytes, since a section may step over a derived type's other components.
  long strides[Rank];

  HIPIFY_BOTH long extent(int d) const { return extents[d]; }
  HIPIFY_BOTH long lower(int d) const { return lowers[d]; }
  HIPIFY_BOTH Array view() const { return *this; }
  HIPIFY_BOTH T &at(const long *place) const {
    long offset = 0;
    for (int d = 0; d < Rank; ++d) offset += place[d] * strides[d];
    return *(T *)((char *)data + offset);
  }
  template <class... Index> HIPIFY_BOTH decltype(auto) subscripted(Index... indices) const {
    static_assert(sizeof...(Index) == Rank, "the array has another rank");
    constexpr int kept = (int(std::is_same_v<Index, Range>) + ...);
    int d = 0, next = 0;
    Array<T, (kept > 0 ? kept : 1)> part{};
    part.data = data;
    (narrow(part, d++, next, indices), ...);
    if constexpr (kept > 0) return part;
    else return *part.data;
  }

 private:
  template <class Part> HIPIFY_BOTH void narrow(Part &part, int d, int &, long index) const {
    part.data = (T *)((char *)part.data + (index - lowers[d]) * strides[d]);
  }
  template <class Part> HIPIFY_BOTH void narrow(Part &part, int d, int &next, Range range) const {
    const long first = range.first == _ ? lowers[d] : range.first;
    narrow(part, d, next, first);
    part.lowers[next] = 1;
    part.extents[next] = trip_count(first, range.last == _ ? lowers[d] + extents[d] - 1 : range.last, range.step);
    part.strides[next++] = strides[d] * range.step;
  }
};

// Adjacent elements, seen with these bounds.
template <class T, class... Dimension> HIPIFY_BOTH Array<T, sizeof...(Dimension)> shaped(T *data, Dimension... dimensions) {
  Array<T, sizeof...(Dimension)> array{};
  const Bounds all[] = {Bounds(dimensions)...};
  long stride = sizeof(T);
  array.data = data;
  for (int d = 0; d < int(sizeof...(Dimension)); ++d) {
    array.lowers[d] = all[d].first;
    array.extents[d] = all[d].last < all[d].first ? 0 : all[d].last - all[d].first + 1;
    array.strides[d] = stride;
    stride *= array.extents[d];
  }
  return array;
}

// The same elements with other lower bounds, as an assumed-shape dummy sees them.
template <class A, class... Lower> HIPIFY_BOTH auto starting_at(const A &given, Lower... lowers) {
  auto array = given.view();
  const long all[] = {long(lowers)..., 1};
  for (int d = 0; d < A::dimensions; ++d) array.lowers[d] = all[sizeof...(Lower) > 0 ? d : 0];
  return array;
}

// Constant bounds first:last, packed into one template argument so that a plain number n stands for 1:n.
HIPIFY_BOTH constexpr long span(long first, long last) { return (first - 1) * (1l << 32) + (last < first ? 0 : last - first + 1); }
HIPIFY_BOTH constexpr long span_extent(long packed) { return packed & 0xffffffff; }
HIPIFY_BOTH constexpr Bounds span_bounds(long packed) { return {(packed >> 32) + 1, (packed >> 32) + span_extent(packed)}; }

// Holds its elements and nothing else, as a component or a local array does.
template <class T, long... Spans> struct Fixed {
  using element = T;
  static constexpr int dimensions = sizeof...(Spans);
  static constexpr long count = (span_extent(Spans) * ...);
  T items[count > 0 ? count : 1];

  HIPIFY_BOTH auto view() const { return shaped(const_cast<T *>(items), span_bounds(Spans)...); }
  HIPIFY_BOTH long extent(int d) const { return view().extent(d); }
  HIPIFY_BOTH long lower(int d) const { return view().lower(d); }
  HIPIFY_BOTH T &at(const long *place) const { return view().at(place); }
  template <class... Index> HIPIFY_BOTH decltype(auto) operator()(Index... indices) const { return view()(indices...); }
};

// Holds elements whose number is known only at run time. More than a few come from the GPU's heap.
template <class T, int Rank> struct Automatic : Subscripted<Automatic<T, Rank>> {
  using element = T;
  static constexpr int dimensions = Rank;
  static constexpr long most_local = 32;
  Array<T, Rank> layout;
  long count;
  T local[most_local];

  template <class... Dimension> HIPIFY_BOTH explicit Automatic(Bounds first, Dimension... others)
      : Automatic(shaped((T *)nullptr, first, others...), 0) {}
  // With the bounds of another array.
  template <class A, If<any_array<A>> = 0> HIPIFY_BOTH Automatic(const A &model, int) : layout{}, count(1) {
    for (int d = 0; d < Rank; count *= model.extent(d++))
      layout.lowers[d] = model.lower(d), layout.extents[d] = model.extent(d), layout.strides[d] = count * sizeof(T);
    if (count > most_local) layout.data = (T *)malloc(count * sizeof(T));
  }
  HIPIFY_BOTH Automatic(Automatic &&other) : layout(other.layout), count(other.count) {
    for (long i = 0; count <= most_local && i < count; ++i) local[i] = other.local[i];
    other.count = 0;
  }
  HIPIFY_BOTH ~Automatic() { if (count > most_local) free(layout.data); }

  HIPIFY_BOTH Array<T, Rank> view() const {
    Array<T, Rank> array = layout;
    if (count <= most_local) array.data = const_cast<T *>(local);
    return array;
  }
  HIPIFY_BOTH long extent(int d) const { return layout.extent(d); }
  HIPIFY_BOTH long lower(int d) const { return layout.lower(d); }
  HIPIFY_BOTH T &at(const long *place) const { return view().at(place); }
};

// An allocatable or pointer component, as the Fortran compiler stores it in its derived type.
template <class T, int Rank> struct Described : Subscripted<Described<T, Rank>> {
  using element = T;
  static constexpr int dimensions = Rank;
  T *data;
#ifdef HIPIFY_FLANG
  long header[2];
  struct { long lower, extent, stride; } dimension[Rank];
  long addendum[std::is_arithmetic_v<T> || is_complex<T> || is_logical<T> ? 0 : 2];
  HIPIFY_BOTH long extent(int d) const { return dimension[d].extent; }
  HIPIFY_BOTH long stride(int d) const { return dimension[d].stride; }
#else
  long header[3], unit;
  struct { long stride, lower, upper; } dimension[Rank];
  HIPIFY_BOTH long extent(int d) const { return trip_count(dimension[d].lower, dimension[d].upper, 1); }
  HIPIFY_BOTH long stride(int d) const { return dimension[d].stride * unit; }
#endif
  HIPIFY_BOTH long lower(int d) const { return dimension[d].lower; }
  HIPIFY_BOTH Array<T, Rank> view() const {
    Array<T, Rank> array{};
    array.data = data;
    for (int d = 0; d < Rank; ++d) array.lowers[d] = lower(d), array.extents[d] = extent(d), array.strides[d] = stride(d);
    return array;
  }
  HIPIFY_BOTH T &at(const long *place) const { return view().at(place); }
};

}  // namespace fortran
#endif
