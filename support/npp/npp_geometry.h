// NPP's operations that move pixels.
#ifndef HIPIFY_NPP_GEOMETRY_H
#define HIPIFY_NPP_GEOMETRY_H

#include "npp_kernel.h"

namespace hipify {
namespace npp {

template <class T, int Channels, int Used> struct Geometry {
  typedef View<const T, Channels> In;
  typedef View<T, Channels> Out;

  static NppStatus Mirror(const T *from, int from_step, T *to, int step, NppiSize size, NppiAxis axis, HIPIFY_NPP_CONTEXT) {
    return over<Used>(size, from, to, context, HIPIFY_NPP_EACH {
      const int column = axis == NPP_HORIZONTAL_AXIS ? x : size.width - 1 - x, row = axis == NPP_VERTICAL_AXIS ? y : size.height - 1 - y;
      // One thread of each pair moves both, so the two images may be the same.
      if (row < y || (row == y && column < x)) return;
      const T own = In{from, from_step}(x, y, c), other = In{from, from_step}(column, row, c);
      Out{to, step}(x, y, c) = other;
      Out{to, step}(column, row, c) = own;
    });
  }
  static NppStatus Mirror(T *image, int step, NppiSize size, NppiAxis axis, HIPIFY_NPP_CONTEXT) { return Mirror(image, step, image, step, size, axis, context); }

  static __device__ T between(In from, NppiRect region, float x, float y, int c) {
    const auto at = [&](int column, int row) {
      return float(from(min(max(column, region.x), region.x + region.width - 1), min(max(row, region.y), region.y + region.height - 1), c));
    };
    const int left = int(floorf(x)), top = int(floorf(y));
    const float upper = at(left, top) + (at(left + 1, top) - at(left, top)) * (x - left);
    const float lower = at(left, top + 1) + (at(left + 1, top + 1) - at(left, top + 1)) * (x - left);
    const float value = upper + (lower - upper) * (y - top);
    return saturated<T>(Range<T>::is_whole ? roundf(value) : value);
  }

  static NppStatus Resize(const T *from, int from_step, NppiSize, NppiRect source, T *to, int step, NppiSize, NppiRect target, int mode, HIPIFY_NPP_CONTEXT) {
    if (mode != NPPI_INTER_NN && mode != NPPI_INTER_LINEAR) return NPP_INTERPOLATION_ERROR;
    const float across = float(source.width) / target.width, down = float(source.height) / target.height;
    return over<Used>({target.width, target.height}, from, to, context, HIPIFY_NPP_EACH {
      const float column = source.x + x * across - (across < 1 ? 0.25f : 0), row = source.y + y * down - (down < 1 ? 0.25f : 0);
      const bool is_nearest = mode == NPPI_INTER_NN;
      Out{to, step}(target.x + x, target.y + y, c) = between({from, from_step}, source, is_nearest ? floorf(column + 0.5f) : column, is_nearest ? floorf(row + 0.5f) : row, c);
    });
  }

  // Pixels that come from outside the source keep their values.
  static NppStatus Rotate(const T *from, NppiSize, int from_step, NppiRect source, T *to, int step, NppiRect target, double degrees,
                          double shift_x, double shift_y, int mode, HIPIFY_NPP_CONTEXT) {
    if (mode != NPPI_INTER_NN && mode != NPPI_INTER_LINEAR) return NPP_INTERPOLATION_ERROR;
    const double cosine = cos(degrees * 0.017453292519943295), sine = sin(degrees * 0.017453292519943295);
    return over<Used>({target.width, target.height}, from, to, context, HIPIFY_NPP_EACH {
      const double u = target.x + x - shift_x, v = target.y + y - shift_y;
      const float column = float(cosine * u - sine * v), row = float(sine * u + cosine * v);
      if (column < source.x - 0.5f || column > source.x + source.width - 1 || row < source.y - 0.5f || row > source.y + source.height - 1) return;
      const bool is_nearest = mode == NPPI_INTER_NN;
      Out{to, step}(target.x + x, target.y + y, c) = between({from, from_step}, source, is_nearest ? floorf(column + 0.5f) : column, is_nearest ? floorf(row + 0.5f) : row, c);
    });
  }
};
HIPIFY_NPP_TOPIC(Geometry, geometry)

}  // namespace npp
}  // namespace hipify
#endif
