/* warpSize is 32, as in CUDA. HIP has a variable of that name, so a macro has to hide it. */
#ifndef HIPIFY_KEEP_WARP_SIZE_H
#define HIPIFY_KEEP_WARP_SIZE_H

#ifdef __cplusplus
#include "warp.h"

constexpr int hipify_warp_size = hipify::warp_size;

// The macro also renames the member of the device's properties. A static one leaves their layout as it is.
template <class = void> struct hipify_properties : hipDeviceProp_t {
  static constexpr int hipify_warp_size = hipify::warp_size;
};
#if __cplusplus < 201703L
template <class Unused> constexpr int hipify_properties<Unused>::hipify_warp_size;
#endif
struct cudaDeviceProp : hipify_properties<> {};

#define warpSize hipify_warp_size
#else
#define cudaDeviceProp hipDeviceProp_t
#endif

#endif
