// NPP's filters. Without `Border` they read the pixels around the region; with it, the image's edge is repeated.
#ifndef HIPIFY_NPP_FILTERS_H
#define HIPIFY_NPP_FILTERS_H

#include "npp_kernel.h"

namespace hipify {
namespace npp {

// The part of the image that may be read, from the region's first pixel.
struct Readable {
  int left = -(1 << 30), top = -(1 << 30), right = 1 << 30, bottom = 1 << 30;
  bool is_supported = true;
  Readable() {}
  Readable(NppiSize image, NppiPoint offset, NppiBorderType border)
      : left(-offset.x), top(-offset.y), right(image.width - offset.x - 1), bottom(image.height - offset.y - 1), is_supported(border == NPP_BORDER_REPLICATE) {}
};

struct SmallKernel {
  int at[9];
  __device__ int operator[](int index) const { return at[index]; }
};
struct Bell {
  int width;
  float along[15];
  explicit Bell(int radius) : width(2 * radius + 1) {
    const double deviation = 0.6 + 0.4 * radius;
    double values[15], total = 0;
    for (int at = 0; at < width; ++at) total += values[at] = exp(-(at - radius) * (at - radius) / (2 * deviation * deviation));
    for (int at = 0; at < width; ++at) along[at] = float(values[at] / total);
  }
  __device__ float operator[](int index) const { return along[index / width] * along[index % width]; }
};
struct Ones {
  __device__ int operator[](int) const { return 1; }
};

template <class T, int Channels, int Used> struct Filters {
  typedef View<const T, Channels> In;
  typedef View<T, Channels> Out;
  typedef typename std::conditional<Range<T>::is_whole, Npp32s, T>::type Weight;

  // The weights are given in reverse order. `anchor` counts from the first pixel under them.
  template <class Weights>
  static NppStatus convolve(In from, Readable readable, Out to, NppiSize size, Weights weights, NppiSize mask, NppiPoint anchor, int divisor, NppStreamContext context) {
    if (!readable.is_supported) return NPP_NOT_SUPPORTED_MODE_ERROR;
    if (mask.width < 1 || mask.height < 1) return NPP_MASK_SIZE_ERROR;
    if (divisor == 0) return NPP_DIVISOR_ERROR;
    return over<Used>(size, from.first, to.first, context, HIPIFY_NPP_EACH {
      typename std::conditional<std::is_integral<decltype(weights[0] * T())>::value, long long, float>::type sum = 0;
      for (int at = 0; at < mask.width * mask.height; ++at) {
        const int column = min(max(x + at % mask.width - anchor.x, readable.left), readable.right);
        const int row = min(max(y + at / mask.width - anchor.y, readable.top), readable.bottom);
        sum += decltype(sum)(weights[mask.width * mask.height - 1 - at]) * from(column, row, c);
      }
      to(x, y, c) = saturated<T>(sum / divisor);
    });
  }
  static NppiPoint turned(NppiSize mask, NppiPoint anchor) { return {mask.width - 1 - anchor.x, mask.height - 1 - anchor.y}; }
  static NppStatus gauss(In from, Readable readable, Out to, NppiSize size, NppiMaskSize mask, NppStreamContext context) {
    if (mask < NPP_MASK_SIZE_3_X_3) return NPP_MASK_SIZE_ERROR;
    const int radius = mask < NPP_MASK_SIZE_7_X_7 ? mask - NPP_MASK_SIZE_3_X_3 + 1 : mask / 100 - 1, width = 2 * radius + 1;
    return convolve(from, readable, to, size, Bell(radius), {width, width}, {radius, radius}, 1, context);
  }

  // Both forms of a filter. The second takes the image's size and the region's offset, and the border last.
#define HIPIFY_NPP_FILTER(name, call, ...)                                                                                     \
  static NppStatus name(const T *pixels, int from_step, T *result, int step, __VA_ARGS__, HIPIFY_NPP_CONTEXT) {                \
    const In from{pixels, from_step};                                                                                          \
    const Out to{result, step};                                                                                                \
    const Readable readable;                                                                                                   \
    return call;                                                                                                               \
  }                                                                                                                            \
  static NppStatus name##Border(const T *pixels, int from_step, NppiSize image, NppiPoint offset, T *result, int step, __VA_ARGS__, \
                                NppiBorderType border, HIPIFY_NPP_CONTEXT) {                                                   \
    const In from{pixels, from_step};                                                                                          \
    const Out to{result, step};                                                                                                \
    const Readable readable(image, offset, border);                                                                            \
    return call;                                                                                                               \
  }
  HIPIFY_NPP_FILTER(FilterBox, (convolve(from, readable, to, size, Ones(), mask, anchor, mask.width * mask.height, context)), NppiSize size, NppiSize mask, NppiPoint anchor)
  HIPIFY_NPP_FILTER(Filter, (convolve(from, readable, to, size, weights, mask, turned(mask, anchor), divisor, context)),
                    NppiSize size, const Weight *weights, NppiSize mask, NppiPoint anchor, Npp32s divisor)
  HIPIFY_NPP_FILTER(Filter, (convolve(from, readable, to, size, weights, mask, turned(mask, anchor), 1, context)),
                    NppiSize size, const Weight *weights, NppiSize mask, NppiPoint anchor)
  HIPIFY_NPP_FILTER(FilterGauss, (gauss(from, readable, to, size, mask, context)), NppiSize size, NppiMaskSize mask)
  HIPIFY_NPP_FILTER(FilterSobelHoriz, (convolve(from, readable, to, size, SmallKernel{{1, 2, 1, 0, 0, 0, -1, -2, -1}}, {3, 3}, {1, 1}, 1, context)), NppiSize size)
  HIPIFY_NPP_FILTER(FilterSobelVert, (convolve(from, readable, to, size, SmallKernel{{1, 0, -1, 2, 0, -2, 1, 0, -1}}, {3, 3}, {1, 1}, 1, context)), NppiSize size)
#undef HIPIFY_NPP_FILTER
};
HIPIFY_NPP_TOPIC(Filters, filters)

}  // namespace npp
}  // namespace hipify
#endif
