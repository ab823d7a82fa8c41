// tex1Dfetch on every GPU: through the texture unit where there is one, and as a plain load where there is none.
#ifndef HIPIFY_LEGACY_TEXTURE_FETCH_H
#define HIPIFY_LEGACY_TEXTURE_FETCH_H

#include "legacy_linear_texture.h"
#include <math.h>

namespace hipify {

#ifdef __HIP_PLATFORM_NVIDIA__
#ifdef __CUDACC__
using ::tex1Dfetch;
#endif
#else

namespace texel {

template <typename Texel> struct Parts {
  typedef Texel Channel;
  typedef float Normalized;
};

#ifdef __HIP__
template <typename Scalar, unsigned rank> struct Parts<HIP_vector_type<Scalar, rank>> {
  typedef Scalar Channel;
  typedef HIP_vector_type<float, rank> Normalized;
};
#endif

template <typename Texel, hipTextureReadMode mode> struct Fetched {
  typedef Texel Type;
};

template <typename Texel> struct Fetched<Texel, hipReadModeNormalizedFloat> {
  typedef typename Parts<Texel>::Normalized Type;
};

__host__ __device__ inline float widenHalf(int bits) {
  const int exponent = bits >> 10 & 31, fraction = bits & 1023;
  const float magnitude = exponent == 31 ? (fraction ? NAN : INFINITY)
                          : exponent     ? ldexpf(static_cast<float>(fraction + 1024), exponent - 25)
                                         : ldexpf(static_cast<float>(fraction), -24);
  return bits & 0x8000 ? -magnitude : magnitude;
}

// The 32 bits that a texture unit gives for one channel.
__host__ __device__ inline int readChannel(const hipifyLinearTexture &linear, size_t index) {
  const int spareBits = 32 - 8 * linear.channelBytes;
  const bool isSigned = linear.kind == hipChannelFormatKindSigned;
  if (spareBits == 0) return static_cast<const int *>(linear.texels)[index];
  int value = linear.channelBytes == 1 ? static_cast<const signed char *>(linear.texels)[index]
                                       : static_cast<const short *>(linear.texels)[index];
  const int largest = INT_MAX >> (isSigned ? spareBits : spareBits - 1);
  if (!isSigned) value &= largest;

  float real;
  if (linear.kind == hipChannelFormatKindFloat) real = widenHalf(value);
  else if (linear.readMode == hipReadModeElementType) return value;
  else real = value < -largest ? -1.0f : static_cast<float>(value) / static_cast<float>(largest);
  __builtin_memcpy(&value, &real, sizeof value);
  return value;
}

// As in CUDA, a fetch outside the texture gives zero.
template <typename Result> __host__ __device__ inline Result load(const hipifyLinearTexture &linear, int x) {
  const size_t channelBytes = sizeof(typename Parts<Result>::Channel), channels = sizeof(Result) / channelBytes;
  if (static_cast<unsigned>(x) >= linear.count) return Result();
  if (linear.channelBytes == channelBytes && linear.channels == channels)
    return static_cast<const Result *>(linear.texels)[x];
  Result result;
  // Unrolled, the result stays in registers.
#pragma GCC unroll 4
  for (size_t channel = 0; channel < channels; channel++) {
    const size_t index = static_cast<size_t>(x) * linear.channels + channel;
    const int bits = channel < linear.channels ? readChannel(linear, index) : 0;
    __builtin_memcpy(reinterpret_cast<char *>(&result) + channel * channelBytes, &bits, channelBytes);
  }
  return result;
}

}  // namespace texel

#ifdef __HIP__
template <typename Texel, hipTextureReadMode mode>
__device__ inline typename texel::Fetched<Texel, mode>::Type tex1Dfetch(
    const texture<Texel, hipTextureType1D, mode> &reference, int x) {
#if defined(__HIP_NO_IMAGE_SUPPORT) && __HIP_NO_IMAGE_SUPPORT
  hipifyLinearTexture linear;
  __builtin_memcpy(&linear, &reference, sizeof linear);
  return texel::load<typename texel::Fetched<Texel, mode>::Type>(linear, x);
#else
  return ::tex1Dfetch(reference, x);
#endif
}

template <typename Result> __device__ inline Result tex1Dfetch(hipTextureObject_t object, int x) {
#if defined(__HIP_NO_IMAGE_SUPPORT) && __HIP_NO_IMAGE_SUPPORT
  return texel::load<Result>(*reinterpret_cast<const hipifyLinearTexture *>(object), x);
#else
  return ::tex1Dfetch<Result>(object, x);
#endif
}

template <typename Result> __device__ inline void tex1Dfetch(Result *result, hipTextureObject_t object, int x) {
  *result = hipify::tex1Dfetch<Result>(object, x);
}
#endif

#endif

}  // namespace hipify

#endif
