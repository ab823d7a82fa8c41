// Calls a HIP function with Fortran's arguments. Each is converted to the type that the function wants in its place.
// Fortran keeps CUDA's numbers for enumerators, which are exchanged here where HIP's differ.
#ifndef HIPIFY_FORTRAN_FORWARD_H
#define HIPIFY_FORTRAN_FORWARD_H

#include <map>
#include <type_traits>
#include <utility>
#include "fortran_descriptor.h"

namespace fortran {

template <class Enum> std::map<long, Enum> &hip_numbers() {
  static std::map<long, Enum> numbers;
  return numbers;
}
template <class Enum> bool stands_for(long cuda, Enum hip) { return hip_numbers<Enum>().emplace(cuda, hip).second; }

template <class Enum> Enum to_hip(long cuda) {
  const auto found = hip_numbers<Enum>().find(cuda);
  return found == hip_numbers<Enum>().end() ? Enum(cuda) : found->second;
}
template <class Result> auto to_cuda(Result result) {
  if constexpr (std::is_enum_v<Result>) {
    for (const auto &[cuda, hip] : hip_numbers<Result>())
      if (hip == result) return int(cuda);
    return int(result);
  } else return result;
}

template <class T, class = void> constexpr bool is_opaque = !std::is_void_v<T>;
template <class T> constexpr bool is_opaque<T, std::void_t<decltype(sizeof(T))>> = false;

// How an integer, or an address, becomes a parameter. A library may have its own way for its handles.
template <class Wanted> struct Conversion {
  static Wanted of_integer(long value) {
    if constexpr (std::is_enum_v<Wanted>) return to_hip<Wanted>(value);
    else return (Wanted)value;
  }
  static Wanted of_address(void *address) { return (Wanted)address; }
};

template <class Wanted> constexpr bool is_handle = std::is_pointer_v<Wanted> && is_opaque<std::remove_pointer_t<Wanted>>;

// An argument of one of NVIDIA's Fortran modules.
struct Argument {
  Given given;
  template <class Wanted> operator Wanted() const {
    if (!given) return Wanted();
    if constexpr (std::is_integral_v<Wanted> || std::is_enum_v<Wanted> || is_handle<Wanted>) return Conversion<Wanted>::of_integer(given->integer());
    else if constexpr (std::is_pointer_v<Wanted>)
      return Conversion<Wanted>::of_address(std::is_pointer_v<std::remove_pointer_t<Wanted>> ? given->data : given->address());
    else {
      // A factor such as alpha may be on the GPU.
      union { Wanted wanted; float single; double twice; } value{};
      if (device_holding(given->data) < 0) memcpy(&value, given->data, given->element_size < sizeof value ? given->element_size : sizeof value);
      else check(hipMemcpy(&value, given->data, given->element_size, hipMemcpyDefault), "reading an argument");
      if constexpr (std::is_floating_point_v<Wanted>) return given->element_size == 4 ? value.single : value.twice;
      else return value.wanted;
    }
  }
};

// An argument of a project's own interface to a C function.
template <class T> struct Passed {
  T value;
  template <class Wanted> operator Wanted() const {
    if constexpr (std::is_floating_point_v<T>) return Wanted(value);
    else if constexpr (std::is_pointer_v<Wanted> && !is_handle<Wanted>) return Conversion<Wanted>::of_address((void *)long(value));
    else return Conversion<Wanted>::of_integer(long(value));
  }
};
template <class T> Passed<T> passed(T value) { return {value}; }

constexpr size_t most_arguments = 28;
template <size_t> struct Nth { using Type = Argument; };

// Fortran does not say how many arguments it meant: the last ones may be null pointers.
template <class Result, class Call, size_t... Index> Result call_with(Call call, const Given *given, std::index_sequence<Index...>) {
  constexpr size_t count = sizeof...(Index);
  if constexpr (std::is_invocable_v<Call, typename Nth<Index>::Type...>) {
    bool has_more = false;
    for (size_t i = count; i < most_arguments; ++i) has_more |= given[i] != nullptr;
    if constexpr (std::is_void_v<Result>) {
      if (!has_more) return (void)call(Argument{given[Index]}...);
    } else if (!has_more) return to_cuda(call(Argument{given[Index]}...));
  }
  if constexpr (count < most_arguments) return call_with<Result>(call, given, std::make_index_sequence<count + 1>());
  else fail("a call has arguments that its HIP function does not take");
}

}  // namespace fortran

#define HIPIFY_SEVEN(type, x) type x##0, type x##1, type x##2, type x##3, type x##4, type x##5, type x##6
#define HIPIFY_ALL(type) HIPIFY_SEVEN(type, a), HIPIFY_SEVEN(type, b), HIPIFY_SEVEN(type, c), HIPIFY_SEVEN(type, d)
// `prepare` is an expression that may look at `given` first.
#define HIPIFY_FORWARD(Result, symbol, hip, prepare)                                                              \
  extern "C" Result symbol(HIPIFY_ALL(fortran::Given)) {                                                          \
    const fortran::Given given[] = {HIPIFY_ALL()};                                                                \
    [[maybe_unused]] const auto prepared = prepare;                                                               \
    return fortran::call_with<Result>([](auto... a) -> decltype(hip(a...)) { return hip(a...); }, given, std::index_sequence<>()); \
  }

#endif
