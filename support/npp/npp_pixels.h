// NPP's operations on one pixel at a time: copies, arithmetic, logic, thresholds and colours.
#ifndef HIPIFY_NPP_PIXELS_H
#define HIPIFY_NPP_PIXELS_H

#include "npp_kernel.h"

namespace hipify {
namespace npp {

// Each takes the value that stays or comes last in NPP's arguments as `a`, since NPP subtracts the first from the second.
#define HIPIFY_NPP_OPERATION(name, ...)                                                        \
  struct name {                                                                                \
    template <class T> static __device__ T of(T a, T b, int scale) {                           \
      typedef typename Range<T>::Wide W;                                                       \
      return (void)b, (void)scale, (void)W(), __VA_ARGS__;                                     \
    }                                                                                          \
  };
namespace operation {
HIPIFY_NPP_OPERATION(Add, scaled<T>(W(a) + b, scale))
HIPIFY_NPP_OPERATION(Sub, scaled<T>(W(a) - b, scale))
HIPIFY_NPP_OPERATION(Mul, scaled<T>(W(a) * b, scale))
HIPIFY_NPP_OPERATION(Div, Range<T>::is_whole && a == 0 && b == 0 ? T(Range<T>::most) : scaled<T>(W(a) / b, scale))
HIPIFY_NPP_OPERATION(AbsDiff, T(a < b ? b - a : a - b))
HIPIFY_NPP_OPERATION(And, T(a & b))
HIPIFY_NPP_OPERATION(Or, T(a | b))
HIPIFY_NPP_OPERATION(Xor, T(a ^ b))
HIPIFY_NPP_OPERATION(Not, T(~a))
HIPIFY_NPP_OPERATION(Abs, saturated<T>(a < 0 ? -W(a) : W(a)))
HIPIFY_NPP_OPERATION(Sqr, scaled<T>(W(a) * a, scale))
HIPIFY_NPP_OPERATION(Sqrt, scaled<T>(sqrt(W(a)), scale))
}  // namespace operation
#undef HIPIFY_NPP_OPERATION

template <class T> __device__ bool compares(T a, T b, NppCmpOp how) {
  return how == NPP_CMP_LESS ? a < b : how == NPP_CMP_LESS_EQ ? a <= b : how == NPP_CMP_EQ ? a == b : how == NPP_CMP_GREATER_EQ ? a >= b : a > b;
}

template <class T, int Channels, int Used> struct Pixels {
  typedef View<const T, Channels> In;
  typedef View<T, Channels> Out;
  typedef PerChannel<T, Used> Values;

  static NppStatus Set(Values values, T *to, int step, NppiSize size, HIPIFY_NPP_CONTEXT) {
    return over<Used>(size, to, to, context, HIPIFY_NPP_EACH { Out{to, step}(x, y, c) = values.at[c]; });
  }
  template <class To> static NppStatus Convert(const T *from, int from_step, To *to, int step, NppiSize size, NppRoundMode mode, HIPIFY_NPP_CONTEXT) {
    return over<Used>(size, from, to, context, HIPIFY_NPP_EACH {
      const double value = In{from, from_step}(x, y, c);
      View<To, Channels>{to, step}(x, y, c) = saturated<To>(!Range<To>::is_whole || mode == NPP_RND_ZERO ? value : mode == NPP_RND_NEAR ? rint(value) : round(value));
    });
  }
  template <class To> static NppStatus Convert(const T *from, int from_step, To *to, int step, NppiSize size, HIPIFY_NPP_CONTEXT) {
    return Convert(from, from_step, to, step, size, NPP_RND_ZERO, context);
  }
  static NppStatus Copy(const T *from, int from_step, T *to, int step, NppiSize size, HIPIFY_NPP_CONTEXT) {
    return over<Used>(size, from, to, context, HIPIFY_NPP_EACH { Out{to, step}(x, y, c) = In{from, from_step}(x, y, c); });
  }
  static NppStatus Transpose(const T *from, int from_step, T *to, int step, NppiSize size, HIPIFY_NPP_CONTEXT) {
    return over<Used>(size, from, to, context, HIPIFY_NPP_EACH { Out{to, step}(y, x, c) = In{from, from_step}(x, y, c); });
  }
  static NppStatus CopyConstBorder(const T *from, int from_step, NppiSize from_size, T *to, int step, NppiSize size, int top, int left, Values border, HIPIFY_NPP_CONTEXT) {
    return over<Used>(size, from, to, context, HIPIFY_NPP_EACH {
      const bool is_inside = x >= left && x - left < from_size.width && y >= top && y - top < from_size.height;
      Out{to, step}(x, y, c) = is_inside ? In{from, from_step}(x - left, y - top, c) : border.at[c];
    });
  }
  static NppStatus SwapChannels(const T *from, int from_step, T *to, int step, NppiSize size, PerChannel<int, Used> order, HIPIFY_NPP_CONTEXT) {
    return over<1>(size, from, to, context, HIPIFY_NPP_EACH {
      T pixel[Used];
      for (c = 0; c < Used; ++c) pixel[c] = In{from, from_step}(x, y, order.at[c]);
      for (c = 0; c < Used; ++c) Out{to, step}(x, y, c) = pixel[c];
    });
  }
  static NppStatus SwapChannels(T *image, int step, NppiSize size, PerChannel<int, Used> order, HIPIFY_NPP_CONTEXT) {
    return SwapChannels(image, step, image, step, size, order, context);
  }

  template <class Operation> static NppStatus of_two(In b, In a, Out to, NppiSize size, int scale, NppStreamContext context) {
    return over<Used>(size, b.first ? a.first : nullptr, to.first, context, HIPIFY_NPP_EACH { to(x, y, c) = Operation::of(a(x, y, c), b(x, y, c), scale); });
  }
  template <class Operation> static NppStatus with_values(In a, Values b, Out to, NppiSize size, int scale, NppStreamContext context) {
    return over<Used>(size, a.first, to.first, context, HIPIFY_NPP_EACH { to(x, y, c) = Operation::of(a(x, y, c), b.at[c], scale); });
  }
  // With a scale for the names that end in Sfs, and without one.
#define HIPIFY_NPP_SCALED(name, call, ...)                                                                  \
  static NppStatus name(__VA_ARGS__, NppiSize size, int scale, HIPIFY_NPP_CONTEXT) { return call; }         \
  static NppStatus name(__VA_ARGS__, NppiSize size, HIPIFY_NPP_CONTEXT) { const int scale = 0; return call; }
#define HIPIFY_NPP_BINARY(name)                                                                                                                 \
  HIPIFY_NPP_SCALED(name, (of_two<operation::name>({b, b_step}, {a, a_step}, {to, step}, size, scale, context)),                                \
                    const T *b, int b_step, const T *a, int a_step, T *to, int step)                                                            \
  HIPIFY_NPP_SCALED(name, (of_two<operation::name>({b, b_step}, {to, step}, {to, step}, size, scale, context)), const T *b, int b_step, T *to, int step) \
  HIPIFY_NPP_SCALED(name##C, (with_values<operation::name>({a, a_step}, b, {to, step}, size, scale, context)), const T *a, int a_step, Values b, T *to, int step) \
  HIPIFY_NPP_SCALED(name##C, (with_values<operation::name>({to, step}, b, {to, step}, size, scale, context)), Values b, T *to, int step)
#define HIPIFY_NPP_UNARY(name)                                                                                                                  \
  HIPIFY_NPP_SCALED(name, (of_two<operation::name>({a, a_step}, {a, a_step}, {to, step}, size, scale, context)), const T *a, int a_step, T *to, int step) \
  HIPIFY_NPP_SCALED(name, (of_two<operation::name>({to, step}, {to, step}, {to, step}, size, scale, context)), T *to, int step)
  HIPIFY_NPP_BINARY(Add) HIPIFY_NPP_BINARY(Sub) HIPIFY_NPP_BINARY(Mul) HIPIFY_NPP_BINARY(Div) HIPIFY_NPP_BINARY(AbsDiff)
  HIPIFY_NPP_BINARY(And) HIPIFY_NPP_BINARY(Or) HIPIFY_NPP_BINARY(Xor)
  HIPIFY_NPP_UNARY(Not) HIPIFY_NPP_UNARY(Abs) HIPIFY_NPP_UNARY(Sqr) HIPIFY_NPP_UNARY(Sqrt)
#undef HIPIFY_NPP_SCALED
#undef HIPIFY_NPP_BINARY
#undef HIPIFY_NPP_UNARY

  static NppStatus Threshold_Val(const T *from, int from_step, T *to, int step, NppiSize size, Values level, Values value, NppCmpOp how, HIPIFY_NPP_CONTEXT) {
    if (how != NPP_CMP_LESS && how != NPP_CMP_GREATER) return NPP_NOT_SUPPORTED_MODE_ERROR;
    return over<Used>(size, from, to, context, HIPIFY_NPP_EACH {
      const T own = In{from, from_step}(x, y, c);
      Out{to, step}(x, y, c) = compares(own, level.at[c], how) ? value.at[c] : own;
    });
  }
  static NppStatus Threshold_Val(T *to, int step, NppiSize size, Values level, Values value, NppCmpOp how, HIPIFY_NPP_CONTEXT) {
    return Threshold_Val(to, step, to, step, size, level, value, how, context);
  }
#define HIPIFY_NPP_THRESHOLD(name, value, how, ...)                                                                   \
  static NppStatus name(const T *from, int from_step, T *to, int step, NppiSize size, __VA_ARGS__, HIPIFY_NPP_CONTEXT) { \
    return Threshold_Val(from, from_step, to, step, size, level, value, how, context);                                \
  }                                                                                                                   \
  static NppStatus name(T *to, int step, NppiSize size, __VA_ARGS__, HIPIFY_NPP_CONTEXT) {                            \
    return Threshold_Val(to, step, size, level, value, how, context);                                                 \
  }
  HIPIFY_NPP_THRESHOLD(Threshold, level, how, Values level, NppCmpOp how)
  HIPIFY_NPP_THRESHOLD(Threshold_GT, level, NPP_CMP_GREATER, Values level)
  HIPIFY_NPP_THRESHOLD(Threshold_LT, level, NPP_CMP_LESS, Values level)
  HIPIFY_NPP_THRESHOLD(Threshold_GTVal, value, NPP_CMP_GREATER, Values level, Values value)
  HIPIFY_NPP_THRESHOLD(Threshold_LTVal, value, NPP_CMP_LESS, Values level, Values value)
#undef HIPIFY_NPP_THRESHOLD

  // A pixel passes where all its channels do.
  static NppStatus Compare(const T *a, int a_step, const T *b, int b_step, Npp8u *to, int step, NppiSize size, NppCmpOp how, HIPIFY_NPP_CONTEXT) {
    return over<1>(size, a ? b : a, to, context, HIPIFY_NPP_EACH {
      while (c < Used && compares(In{a, a_step}(x, y, c), In{b, b_step}(x, y, c), how)) ++c;
      View<Npp8u, 1>{to, step}(x, y, 0) = c == Used ? 255 : 0;
    });
  }
  static NppStatus CompareC(const T *a, int a_step, Values b, Npp8u *to, int step, NppiSize size, NppCmpOp how, HIPIFY_NPP_CONTEXT) {
    return over<1>(size, a, to, context, HIPIFY_NPP_EACH {
      while (c < Used && compares(In{a, a_step}(x, y, c), b.at[c], how)) ++c;
      View<Npp8u, 1>{to, step}(x, y, 0) = c == Used ? 255 : 0;
    });
  }

  static __device__ float weighted(float r, float g, float b, float of_r, float of_g, float of_b) { return fmaf(of_b, b, fmaf(of_r, r, of_g * g)); }
  static NppStatus RGBToGray(const T *from, int from_step, T *to, int step, NppiSize size, HIPIFY_NPP_CONTEXT) {
    return over<1>(size, from, to, context, HIPIFY_NPP_EACH {
      const T *pixel = &In{from, from_step}(x, y, c);
      const float grey = weighted(pixel[0], pixel[1], pixel[2], 0.299f, 0.587f, 0.114f);
      View<T, 1>{to, step}(x, y, 0) = saturated<T>(Range<T>::is_whole ? grey + 0.5f : grey);
    });
  }
#define HIPIFY_NPP_COLOURS(name, first, ...)                                                                    \
  static NppStatus name(const T *from, int from_step, T *to, int step, NppiSize size, HIPIFY_NPP_CONTEXT) {     \
    return over<1>(size, from, to, context, HIPIFY_NPP_EACH {                                                   \
      const T *pixel = &In{from, from_step}(x, y, c);                                                           \
      const float p = pixel[0], q = pixel[1], r = pixel[2], luma = first, result[] = {__VA_ARGS__};             \
      for (; c < 3; ++c) Out{to, step}(x, y, c) = saturated<T>(result[c]);                                      \
    });                                                                                                         \
  }
  HIPIFY_NPP_COLOURS(RGBToYUV, weighted(p, q, r, 0.299f, 0.587f, 0.114f), luma, fmaf(0.492f, r - luma, 128), fmaf(0.877f, p - luma, 128))
  HIPIFY_NPP_COLOURS(YUVToRGB, p, fmaf(1.13983f, r - 128, luma), fmaf(-0.58060f, r - 128, fmaf(-0.39465f, q - 128, luma)), fmaf(2.03211f, q - 128, luma))
  HIPIFY_NPP_COLOURS(RGBToYCbCr, weighted(p, q, r, 0.257f, 0.504f, 0.098f), luma + 16, weighted(p, q, r, -0.148f, -0.291f, 0.439f) + 128,
                     weighted(p, q, r, 0.439f, -0.368f, -0.071f) + 128)
  HIPIFY_NPP_COLOURS(YCbCrToRGB, 1.164f * (p - 16), fmaf(1.596f, r - 128, luma), fmaf(-0.392f, q - 128, fmaf(-0.813f, r - 128, luma)), fmaf(2.017f, q - 128, luma))
#undef HIPIFY_NPP_COLOURS
};
HIPIFY_NPP_TOPIC(Pixels, pixels)

}  // namespace npp
}  // namespace hipify
#endif
