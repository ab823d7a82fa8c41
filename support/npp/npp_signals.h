// NPP's functions of signals, which are images of one row.
#ifndef HIPIFY_NPP_SIGNALS_H
#define HIPIFY_NPP_SIGNALS_H

#include "npp_pixels.h"
#include "npp_statistics.h"

namespace hipify {
namespace npp {

template <class T> struct Signal {
  typedef Pixels<T, 1, 1> Row;
  typedef Statistics<T, 1, 1> Of;
  // A length that an int does not hold becomes an error of size.
  static NppiSize row(size_t length) { return {length > NPP_MAX_32S - 256 ? -1 : int(length), 1}; }

  static NppStatus Set(T value, T *to, size_t length, HIPIFY_NPP_CONTEXT) { return Row::Set(value, to, 0, row(length), context); }
  static NppStatus Zero(T *to, size_t length, HIPIFY_NPP_CONTEXT) { return Set(T(0), to, length, context); }
  static NppStatus Copy(const T *from, T *to, size_t length, HIPIFY_NPP_CONTEXT) { return Row::Copy(from, 0, to, 0, row(length), context); }

#define HIPIFY_NPP_SCALED(name, call, ...)                                                                \
  static NppStatus name(__VA_ARGS__, size_t length, int scale, HIPIFY_NPP_CONTEXT) { return call; }       \
  static NppStatus name(__VA_ARGS__, size_t length, HIPIFY_NPP_CONTEXT) { const int scale = 0; return call; }
#define HIPIFY_NPP_BINARY(name)                                                                                             \
  HIPIFY_NPP_SCALED(name, (Row::name(b, 0, a, 0, to, 0, row(length), scale, context)), const T *b, const T *a, T *to)       \
  HIPIFY_NPP_SCALED(name##_I, (Row::name(b, 0, to, 0, row(length), scale, context)), const T *b, T *to)                     \
  HIPIFY_NPP_SCALED(name##C, (Row::name##C(a, 0, b, to, 0, row(length), scale, context)), const T *a, T b, T *to)           \
  HIPIFY_NPP_SCALED(name##C_I, (Row::name##C(b, to, 0, row(length), scale, context)), T b, T *to)
#define HIPIFY_NPP_UNARY(name)                                                                       \
  HIPIFY_NPP_SCALED(name, (Row::name(a, 0, to, 0, row(length), scale, context)), const T *a, T *to)  \
  HIPIFY_NPP_SCALED(name##_I, (Row::name(to, 0, row(length), scale, context)), T *to)
  HIPIFY_NPP_BINARY(Add) HIPIFY_NPP_BINARY(Sub) HIPIFY_NPP_BINARY(Mul) HIPIFY_NPP_BINARY(Div)
  HIPIFY_NPP_BINARY(And) HIPIFY_NPP_BINARY(Or) HIPIFY_NPP_BINARY(Xor)
  HIPIFY_NPP_UNARY(Not) HIPIFY_NPP_UNARY(Abs) HIPIFY_NPP_UNARY(Sqr) HIPIFY_NPP_UNARY(Sqrt)
#undef HIPIFY_NPP_SCALED
#undef HIPIFY_NPP_BINARY
#undef HIPIFY_NPP_UNARY

  template <class Size> static NppStatus BufferSize(size_t length, Size *bytes, NppStreamContext = {}) { return Of::BufferSize(row(length), bytes); }
  static NppStatus Sum(const T *from, size_t length, T *sum, Npp8u *buffer, HIPIFY_NPP_CONTEXT) {
    return Of::template measure<T>({from, 0}, row(length), buffer, sum, 0, 0, 0, 0, context);
  }
  static NppStatus Mean(const T *from, size_t length, T *mean, Npp8u *buffer, HIPIFY_NPP_CONTEXT) {
    return Of::template measure<T>({from, 0}, row(length), buffer, 0, mean, 0, 0, 0, context);
  }
  static NppStatus MinMax(const T *from, size_t length, T *least, T *most, Npp8u *buffer, HIPIFY_NPP_CONTEXT) { return Of::MinMax(from, 0, row(length), least, most, buffer, context); }
  static NppStatus Min(const T *from, size_t length, T *least, Npp8u *buffer, HIPIFY_NPP_CONTEXT) { return MinMax(from, length, least, 0, buffer, context); }
  static NppStatus Max(const T *from, size_t length, T *most, Npp8u *buffer, HIPIFY_NPP_CONTEXT) { return MinMax(from, length, 0, most, buffer, context); }
};

}  // namespace npp
}  // namespace hipify
#endif
