// What NPP's operations share: images, the kernel that visits each element, and NPP's rounding.
#ifndef HIPIFY_NPP_KERNEL_H
#define HIPIFY_NPP_KERNEL_H

#include "npp_types.h"
#include "intrinsic.h"

#if !defined(__HIPCC__) && !defined(__CUDACC__)
#error "the port's NPP is made of kernels: compile this file with hipcc"
#endif

#include <limits>

#define HIPIFY_NPP_CONTEXT NppStreamContext context = npp::context()
#define HIPIFY_NPP_EACH [=] __device__(int x, int y, int c)

namespace hipify {
namespace npp {

template <class T, int Channels> struct View {
  T *first;
  int step;
  __device__ T &operator()(int x, int y, int c) const { return ((T *)((const char *)first + ptrdiff_t(y) * step))[ptrdiff_t(x) * Channels + c]; }
};

// One number for each channel. NPP takes a single one by value, and several through a pointer to the host's memory.
template <class T, int Count> struct PerChannel {
  T at[Count];
  template <class Number, class = typename std::enable_if<Count == 1 && !std::is_pointer<Number>::value>::type> PerChannel(Number only) : at{T(only)} {}
  PerChannel(const T *all) { for (int c = 0; c < Count; ++c) at[c] = all[c]; }
};

template <class T> struct Range {
  static constexpr bool is_whole = std::is_integral<T>::value;
  static constexpr T least = std::numeric_limits<T>::lowest(), most = std::numeric_limits<T>::max();
  // Holds every sum and product of two exactly, or as the type itself rounds them.
  typedef typename std::conditional<is_whole, double, T>::type Wide;
};

template <class T, class Number> __device__ T saturated(Number value) {
  return !Range<T>::is_whole ? T(value) : value != value ? T(0) : value <= Range<T>::least ? T(Range<T>::least) : value >= Range<T>::most ? T(Range<T>::most) : T(value);
}
// Divided by 2 to the power of `scale`, and rounded to the even neighbour at a tie.
template <class T> __device__ T scaled(typename Range<T>::Wide value, int scale) {
  return Range<T>::is_whole ? saturated<T>(rint(ldexp(double(value), -scale))) : T(value);
}

template <int Channels, class Work> __global__ void each_element(NppiSize size, Work work) {
  const int at = blockIdx.x * blockDim.x + threadIdx.x;
  for (int y = blockIdx.y; at < size.width * Channels && y < size.height; y += gridDim.y) work(at / Channels, y, at % Channels);
}

inline NppStatus launched() { return hipGetLastError() == hipSuccess ? NPP_SUCCESS : NPP_CUDA_KERNEL_EXECUTION_ERROR; }

template <int Channels, class Work> NppStatus over(NppiSize size, const void *from, const void *to, const NppStreamContext &context, Work work) {
  if (!from || !to) return NPP_NULL_POINTER_ERROR;
  if (size.width < 0 || size.height < 0) return NPP_SIZE_ERROR;
  if (size.width == 0 || size.height == 0) return NPP_SUCCESS;
  each_element<Channels><<<dim3((size.width * Channels + 255) / 256, size.height < 65535 ? size.height : 65535), 256, 0, context.hStream>>>(size, work);
  return launched();
}

// The operations of each topic, for pixels of `Channels` elements of which the first `Used` count.
#define HIPIFY_NPP_TOPIC(Topic, topic)                    \
  namespace topic {                                       \
  template <class T> using C1 = Topic<T, 1, 1>;           \
  template <class T> using C3 = Topic<T, 3, 3>;           \
  template <class T> using C4 = Topic<T, 4, 4>;           \
  template <class T> using AC4 = Topic<T, 4, 3>;          \
  }

}  // namespace npp
}  // namespace hipify
#endif
