// Expressions and assignments of whole arrays, and arrays as arguments.
#ifndef HIPIFY_FORTRAN_EXPRESSIONS_H
#define HIPIFY_FORTRAN_EXPRESSIONS_H

#include "fortran_arrays.h"

namespace fortran {

// Its elements are computed as they are asked for.
template <int Rank, class Compute> struct Lazy {
  using element = Plain<decltype(std::declval<Compute>()(nullptr))>;
  static constexpr int dimensions = Rank;
  Compute compute;
  long extents[Rank];
  HIPIFY_BOTH long extent(int d) const { return extents[d]; }
  HIPIFY_BOTH long lower(int) const { return 1; }
  HIPIFY_BOTH Lazy view() const { return *this; }
  HIPIFY_BOTH element at(const long *place) const { return compute(place); }
};
template <class T> constexpr bool is_lazy = false;
template <int Rank, class Compute> constexpr bool is_lazy<Lazy<Rank, Compute>> = true;

// A scalar takes part in an array expression as if it had any shape.
template <class A> HIPIFY_BOTH auto operand(const A &a) {
  if constexpr (any_array<A>) return a.view();
  else return Plain<A>(a);
}
template <class A> HIPIFY_BOTH Element<A> item(const A &a, const long *place) {
  if constexpr (any_array<A>) return a.at(place);
  else return a;
}
template <class First, class... Rest> HIPIFY_BOTH const auto &first_array(const First &first, const Rest &...rest) {
  if constexpr (any_array<First>) return first;
  else return first_array(rest...);
}

template <class Function, class... A> HIPIFY_BOTH auto mapped_views(Function function, A... a) {
  const auto &model = first_array(a...);
  const auto compute = [function, a...](const long *place) { return function(item(a, place)...); };
  Lazy<rank_of<Plain<decltype(model)>>, Plain<decltype(compute)>> result{compute, {}};
  for (int d = 0; d < result.dimensions; ++d) result.extents[d] = model.extent(d);
  return result;
}
// Applies a function of scalars to scalars, or to arrays element by element.
template <class Function, class... A> HIPIFY_BOTH constexpr auto mapped(Function function, const A &...a) {
  if constexpr (any_array<A...>) return mapped_views(function, operand(a)...);
  else return function(a...);
}

// In the order of the elements.
template <int Depth = 0, class A, class Visit> HIPIFY_BOTH void each_place(const A &a, long *place, Visit &&visit) {
  constexpr int d = A::dimensions - 1 - Depth;
  for (long i = 0, count = a.extent(d); i < count; ++i) {
    place[d] = i;
    if constexpr (d > 0) each_place<Depth + 1>(a, place, visit);
    else visit(place);
  }
}
template <class A, class Visit> HIPIFY_BOTH void each_place(const A &a, Visit &&visit) {
  long place[A::dimensions];
  each_place<0>(a, place, visit);
}

template <class To, class From>
constexpr bool is_assignable = std::is_same_v<To, From> || (is_number<To> && is_number<From>) || (is_logical<To> && is_logical<From>);

template <class To, class From, If<is_assignable<Element<To>, Element<From>>> = 0>
HIPIFY_BOTH void assign(To &&to, const From &from) {
  if constexpr (any_array<To>) {
    const auto target = to.view();
    const auto source = operand(from);
    each_place(target, [&](const long *place) { target.at(place) = converted<Element<To>>(item(source, place)); });
  } else to = converted<Element<To>>(Plain<From>(from));
}
template <class Mask, class To, class From> HIPIFY_BOTH void assign_where(const Mask &mask, To &&to, const From &from) {
  each_place(to, [&](const long *place) { if (mask.at(place)) assign(to.at(place), item(from, place)); });
}
// A value of a declared type, such as a component in a constructor.
template <class To, class From> HIPIFY_BOTH To made(const From &from) {
  To to;
  assign(to, from);
  return to;
}

// A copy, for an expression that reads what is being assigned, or that a procedure gets.
template <class A> HIPIFY_BOTH auto stored(const A &a) {
  if constexpr (any_array<A>) {
    Automatic<std::conditional_t<std::is_same_v<Element<A>, bool>, Logical<4>, Element<A>>, A::dimensions> copy(a, 0);
    assign(copy, a);
    return copy;
  } else return a;
}

// The constructor [a, b, c].
template <class First, class... Rest> HIPIFY_BOTH auto array_of(First first, Rest... rest) {
  using T = std::conditional_t<std::is_same_v<First, bool>, Logical<4>, First>;
  return Fixed<T, 1 + sizeof...(Rest)>{{first, T(rest)...}};
}

// Adjacent elements for an explicit-shape dummy. A section with gaps is copied in and out.
template <class T, int Rank> struct Packed {
  Array<T, Rank> section;
  bool has_gaps;
  Automatic<Plain<T>, Rank> copy;
  HIPIFY_BOTH Packed(Array<T, Rank> given, bool has_gaps) : section(given), has_gaps(has_gaps), copy(has_gaps ? given : Array<T, Rank>{}, 0) {
    if (has_gaps) assign(copy, section);
  }
  HIPIFY_BOTH ~Packed() {
    // Only what has changed: other threads may be reading the rest.
    if (has_gaps) each_place(section, [&](const long *place) {
      for (unsigned i = 0; i < sizeof(T); ++i) {
        char &old = ((char *)&section.at(place))[i], now = ((char *)&copy.at(place))[i];
        if (old != now) old = now;
      }
    });
  }
  HIPIFY_BOTH operator Plain<T> *() const { return has_gaps ? copy.view().data : (Plain<T> *)section.data; }
};
template <class T> struct Holding {
  T held;
  HIPIFY_BOTH operator typename T::element *() const { return held.view().data; }
};
template <class T, int Rank> HIPIFY_BOTH bool has_gaps(const Array<T, Rank> &a) {
  long next = sizeof(T);
  for (int d = 0; d < Rank; next *= a.extents[d++])
    if (a.extents[d] > 1 && a.strides[d] != next) return true;
  return false;
}
template <class A> HIPIFY_BOTH auto packed(const A &a) {
  if constexpr (is_lazy<A>) return Holding<decltype(stored(a))>{stored(a)};
  else return Packed<typename A::element, A::dimensions>(a.view(), has_gaps(a.view()));
}
// For an array that has no gaps, or for an element and those behind it.
template <class A> HIPIFY_BOTH Element<A> *elements(const A &a) {
  if constexpr (any_array<A>) return (Element<A> *)a.view().data;
  else return (Element<A> *)&a;
}

#define HIPIFY_OPERATOR(op)                                                                        \
  template <class A, class B, If<any_array<A, B> && is_assignable<Element<A>, Element<B>> &&       \
                                 (is_number<Element<A>> || is_logical<Element<A>>)> = 0>           \
  HIPIFY_BOTH auto operator op(const A &a, const B &b) { return mapped([](auto x, auto y) { return x op y; }, a, b); }
HIPIFY_OPERATOR(+) HIPIFY_OPERATOR(-) HIPIFY_OPERATOR(*) HIPIFY_OPERATOR(/) HIPIFY_OPERATOR(&&) HIPIFY_OPERATOR(||)
HIPIFY_OPERATOR(==) HIPIFY_OPERATOR(!=) HIPIFY_OPERATOR(<) HIPIFY_OPERATOR(<=) HIPIFY_OPERATOR(>) HIPIFY_OPERATOR(>=)
#undef HIPIFY_OPERATOR
template <class A, If<any_array<A>> = 0> HIPIFY_BOTH auto operator-(const A &a) { return mapped([](auto x) { return -x; }, a); }
template <class A, If<any_array<A>> = 0> HIPIFY_BOTH auto operator+(const A &a) { return mapped([](auto x) { return x; }, a); }
template <class A, If<any_array<A>> = 0> HIPIFY_BOTH auto operator!(const A &a) { return mapped([](auto x) { return !x; }, a); }

// Gives a function of scalars its form for arrays.
#define HIPIFY_ELEMENTAL(name)                                \
  template <class... A, fortran::If<fortran::any_array<A...>> = 0> \
  HIPIFY_BOTH auto name(const A &...a) { return fortran::mapped([](auto... x) { return name(x...); }, a...); }

}  // namespace fortran
#endif
