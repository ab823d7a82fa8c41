// What the device code of a CUDA Fortran source includes.
#ifndef HIPIFY_FORTRAN_KERNELS_H
#define HIPIFY_FORTRAN_KERNELS_H

#include <stdio.h>
#include "fortran_loops.h"
#include "fortran_registry.h"

namespace fortran {

// Numbers are not checked through an address: Fortran may pass one type for another.
template <class T> constexpr int checked_size = is_number<Plain<T>> ? 0 : sizeof(T);
template <class T> constexpr Parameter parameter{Parameter::value, sizeof(T)};
template <class T> constexpr Parameter parameter<T &>{Parameter::address, checked_size<T>};
template <class T> constexpr Parameter parameter<T *>{Parameter::address, checked_size<T>};
template <class T, int Rank> constexpr Parameter parameter<Array<T, Rank>>{Parameter::array, sizeof(T), Rank};
template <class T, int Rank> constexpr Parameter parameter<Bounded<T, Rank>>{Parameter::bounded, sizeof(T), Rank};
template <int Axis> constexpr Parameter parameter<Loop<Axis>>{Parameter::loop, 0, Axis};
template <class T> constexpr Parameter parameter<Outcome<T>>{Parameter::outcome, sizeof(T)};
template <class How> void combine_into(void *total, const void *part) {
  using T = typename How::Value;
  *(T *)total = How::combine(*(T *)total, *(const T *)part);
}
template <class How> constexpr Parameter parameter<Reduction<How>>{Parameter::reduction, sizeof(typename How::Value), 0, combine_into<How>};

template <class... P> Kernel kernel_of(void (*function)(P...), bool is_cooperative) {
  static const Parameter parameters[] = {parameter<P>..., {}};
  return {(const void *)function, parameters, sizeof...(P), is_cooperative};
}

template <class T> struct Layout { static void describe(Symbol &) {} };
template <class T, long... Spans> struct Layout<Fixed<T, Spans...>> {
  static void describe(Symbol &symbol) {
    int d = 0;
    ((symbol.lowers[d] = span_bounds(Spans).first, symbol.extents[d++] = span_extent(Spans)), ...);
  }
};
template <class T> Symbol symbol_of(void *(*address)()) {
  Symbol symbol{address, {}, {}};
  Layout<T>::describe(symbol);
  return symbol;
}
inline void *address_on_device(const void *variable) {
  void *address = nullptr;
  return hipGetSymbolAddress(&address, variable) == hipSuccess ? address : nullptr;
}

}  // namespace fortran

#define HIPIFY_JOINED(a, b) a##b
#define HIPIFY_ENTER(number, ...) [[maybe_unused]] static const bool HIPIFY_JOINED(hipify_entry_, number) = fortran::enter(__VA_ARGS__);
#define HIPIFY_KERNEL(name, function) HIPIFY_ENTER(__COUNTER__, name, fortran::kernel_of(function, false))
#define HIPIFY_GRID_KERNEL(name, function) HIPIFY_ENTER(__COUNTER__, name, fortran::kernel_of(function, true))
#define HIPIFY_DATA(name, variable) \
  HIPIFY_ENTER(__COUNTER__, name, fortran::symbol_of<decltype(variable)>([] { return fortran::address_on_device((const void *)&variable); }))
#define HIPIFY_MANAGED_DATA(name, variable) \
  HIPIFY_ENTER(__COUNTER__, name, fortran::symbol_of<std::remove_reference_t<decltype((variable))>>([] { return (void *)&variable; }))

#endif
