// The functions of warp.h over the whole wavefront: lanes count up to warpSize - 1, and masks have 64 bits.
#ifndef HIPIFY_WARP_NATIVE_H
#define HIPIFY_WARP_NATIVE_H

#if defined(HIPIFY_WARP_H) && !defined(HIPIFY_WARP_NATIVE)
#error "This unit mixes code ported with --warp 32 and with --warp native. Port all of it with the same option."
#endif

#ifndef HIPIFY_WARP_NATIVE
#define HIPIFY_WARP_NATIVE
#endif
#include "warp.h"

#endif
