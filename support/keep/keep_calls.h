/* Helps cuda_names.h to define the calls that take more than another name. */
#ifndef HIPIFY_KEEP_CALLS_H
#define HIPIFY_KEEP_CALLS_H

/* Calls the macro whose name is `prefix` and the number of the arguments. */
#define HIPIFY_BY_ARITY(prefix, ...) HIPIFY_WITH_ARITY(prefix, __VA_ARGS__, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)(__VA_ARGS__)
#define HIPIFY_WITH_ARITY(prefix, a, b, c, d, e, f, g, h, i, count, ...) prefix##count

/* For a name that the project also gives to a member or a variable, which a macro would rename too. */
#ifdef __cplusplus
#include <type_traits>

namespace hipify {
// Only a literal 0 or NULL can have been given for a stream, and an argument forgets that it was one.
template <class Integer> struct number_or_null {
  Integer value;
  template <class To, class = typename std::enable_if<std::is_arithmetic<To>::value>::type> operator To() const {
    return static_cast<To>(value);
  }
  template <class To> operator To *() const { return nullptr; }
};

template <class Given, class Value = typename std::decay<Given>::type>
using passed_on = typename std::conditional<std::is_same<Given, int>::value || std::is_same<Given, long>::value,
                                            number_or_null<Value>, Given &&>::type;
}  // namespace hipify

#define HIPIFY_FORWARD_CALL(name, target)                                                                  \
  template <class... Given>                                                                                \
  inline auto hipify_##name(int, Given &&...given) -> decltype(target(static_cast<Given &&>(given)...)) {  \
    return target(static_cast<Given &&>(given)...);                                                        \
  }                                                                                                        \
  template <class... Given>                                                                                \
  inline auto hipify_##name(long, Given &&...given)                                                        \
      -> decltype(target(hipify::passed_on<Given>{static_cast<Given &&>(given)}...)) {                     \
    return target(hipify::passed_on<Given>{static_cast<Given &&>(given)}...);                              \
  }                                                                                                        \
  template <class... Given>                                                                                \
  inline auto name(Given &&...given) -> decltype(hipify_##name(0, static_cast<Given &&>(given)...)) {      \
    return hipify_##name(0, static_cast<Given &&>(given)...);                                              \
  }
#endif

#endif
