// NPP's sums, extremes and histograms. The results lie on the device, and the buffer holds each block's part.
#ifndef HIPIFY_NPP_STATISTICS_H
#define HIPIFY_NPP_STATISTICS_H

#include "npp_kernel.h"

namespace hipify {
namespace npp {

struct Moments {
  double sum, squares, least, most;
  static __device__ Moments none() { return {0, 0, INFINITY, -INFINITY}; }
  __device__ void add(Moments other) { *this = {sum + other.sum, squares + other.squares, fmin(least, other.least), fmax(most, other.most)}; }
};
constexpr int most_parts = 256, part_threads = 256;

// A row of the grid for each channel.
template <class In> __global__ void gather_moments(In from, NppiSize size, Moments *parts) {
  __shared__ Moments all[part_threads];
  Moments own = Moments::none();
  for (size_t at = blockIdx.x * part_threads + threadIdx.x; at < size_t(size.width) * size.height; at += gridDim.x * part_threads) {
    const double value = from(int(at % size.width), int(at / size.width), blockIdx.y);
    own.add({value, value * value, value, value});
  }
  for (unsigned gap = part_threads / 2; gap > 0; gap /= 2) {
    all[threadIdx.x] = own;
    __syncthreads();
    if (threadIdx.x < gap) own.add(all[threadIdx.x + gap]);
    __syncthreads();
  }
  if (threadIdx.x == 0) parts[blockIdx.y * most_parts + blockIdx.x] = own;
}

template <class T, int Channels, int Used> struct Statistics {
  typedef View<const T, Channels> In;

  // Older releases take an int, and newer ones a size_t.
  template <class Size> static NppStatus BufferSize(NppiSize, Size *bytes, NppStreamContext = {}) { return *bytes = Used * most_parts * sizeof(Moments), NPP_SUCCESS; }
  template <class Levels, class Size> static NppStatus BufferSize(NppiSize size, Levels, Size *bytes, NppStreamContext = {}) { return BufferSize(size, bytes); }

  // Null stands for a result that is not wanted.
  template <class Total> static NppStatus measure(In from, NppiSize size, Npp8u *buffer, Total *sum, Total *mean, Total *deviation, T *least, T *most, NppStreamContext context) {
    if (!from.first || !buffer) return NPP_NULL_POINTER_ERROR;
    if (size.width < 1 || size.height < 1) return NPP_SIZE_ERROR;
    const double count = double(size.width) * size.height;
    const int parts = count > most_parts * part_threads ? most_parts : int(count - 1) / part_threads + 1;
    gather_moments<<<dim3(parts, Used), part_threads, 0, context.hStream>>>(from, size, (Moments *)buffer);
    return over<Used>({1, 1}, from.first, buffer, context, [=] __device__(int, int, int c) {
      Moments all = Moments::none();
      for (int part = 0; part < parts; ++part) all.add(((const Moments *)buffer)[c * most_parts + part]);
      if (sum) sum[c] = Total(all.sum);
      if (mean) mean[c] = Total(all.sum / count);
      if (deviation) deviation[c] = Total(sqrt(fmax(0.0, all.squares / count - all.sum / count * (all.sum / count))));
      if (least) least[c] = T(all.least);
      if (most) most[c] = T(all.most);
    });
  }
  static NppStatus Sum(const T *from, int step, NppiSize size, Npp8u *buffer, Npp64f *sum, HIPIFY_NPP_CONTEXT) { return measure<double>({from, step}, size, buffer, sum, 0, 0, 0, 0, context); }
  static NppStatus Mean(const T *from, int step, NppiSize size, Npp8u *buffer, Npp64f *mean, HIPIFY_NPP_CONTEXT) { return measure<double>({from, step}, size, buffer, 0, mean, 0, 0, 0, context); }
  static NppStatus Mean_StdDev(const T *from, int step, NppiSize size, Npp8u *buffer, Npp64f *mean, Npp64f *deviation, HIPIFY_NPP_CONTEXT) {
    return measure<double>({from, step}, size, buffer, 0, mean, deviation, 0, 0, context);
  }
  static NppStatus MinMax(const T *from, int step, NppiSize size, T *least, T *most, Npp8u *buffer, HIPIFY_NPP_CONTEXT) {
    return measure<double>({from, step}, size, buffer, 0, 0, 0, least, most, context);
  }
  static NppStatus Min(const T *from, int step, NppiSize size, Npp8u *buffer, T *least, HIPIFY_NPP_CONTEXT) { return MinMax(from, step, size, least, 0, buffer, context); }
  static NppStatus Max(const T *from, int step, NppiSize size, Npp8u *buffer, T *most, HIPIFY_NPP_CONTEXT) { return MinMax(from, step, size, 0, most, buffer, context); }

  static NppStatus HistogramEven(const T *from, int step, NppiSize size, Npp32s *counts, int levels, Npp32s lowest, Npp32s highest, Npp8u *, HIPIFY_NPP_CONTEXT) {
    if (levels < 2) return NPP_HISTOGRAM_NUMBER_OF_LEVELS_ERROR;
    if (counts) (void)hipMemsetAsync(counts, 0, (levels - 1) * sizeof *counts, context.hStream);
    return over<1>(size, from, counts, context, HIPIFY_NPP_EACH {
      const long long value = In{from, step}(x, y, c);
      // NPP rounds the width of a bin down.
      const long long bin = (value - lowest) / max(1, (highest - lowest) / (levels - 1));
      if (value >= lowest && bin < levels - 1) atomicAdd(counts + bin, 1);
    });
  }
};
HIPIFY_NPP_TOPIC(Statistics, statistics)

}  // namespace npp
}  // namespace hipify
#endif
