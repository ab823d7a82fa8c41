// CUDA's typed minima and maxima, and its byte swaps.
#ifndef HIPIFY_INTEGER_H
#define HIPIFY_INTEGER_H

#include "intrinsic.h"

#ifdef __cplusplus
namespace hipify {

#ifdef HIPIFY_CUDA_INTRINSICS
using ::llmax;
using ::llmin;
using ::ullmax;
using ::ullmin;
using ::umax;
using ::umin;
#else
HIPIFY_INTRINSIC(unsigned, umin, (unsigned a, unsigned b), emulation::smaller(a, b))
HIPIFY_INTRINSIC(unsigned, umax, (unsigned a, unsigned b), emulation::larger(a, b))
HIPIFY_INTRINSIC(long long, llmin, (long long a, long long b), emulation::smaller(a, b))
HIPIFY_INTRINSIC(long long, llmax, (long long a, long long b), emulation::larger(a, b))
HIPIFY_INTRINSIC(unsigned long long, ullmin, (unsigned long long a, unsigned long long b), emulation::smaller(a, b))
HIPIFY_INTRINSIC(unsigned long long, ullmax, (unsigned long long a, unsigned long long b), emulation::larger(a, b))
#endif

HIPIFY_INTRINSIC(unsigned short, nv_bswap16, (unsigned short value), __builtin_bswap16(value))
HIPIFY_INTRINSIC(unsigned, nv_bswap32, (unsigned value), __builtin_bswap32(value))
HIPIFY_INTRINSIC(unsigned long long, nv_bswap64, (unsigned long long value), __builtin_bswap64(value))

}  // namespace hipify
#endif
#endif
