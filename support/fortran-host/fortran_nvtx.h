// The ranges and marks of fortran_nvtx.f90.
#ifndef HIPIFY_FORTRAN_NVTX_H
#define HIPIFY_FORTRAN_NVTX_H

#include <roctracer/roctx.h>
#include "fortran_forward.h"

extern "C" void hipify_range_push(const char *text) { roctxRangePushA(text); }
extern "C" void hipify_range_pop() { roctxRangePop(); }
extern "C" long hipify_range_start(const char *text) { return roctxRangeStartA(text); }
extern "C" void hipify_range_end(const long *range) { roctxRangeStop(*range); }
extern "C" void hipify_mark(const char *text) { roctxMarkA(text); }

// NVTX's event has its message behind ten words of colour, payload and the like.
inline int hipify_range_push_event(const char *const *event) { return roctxRangePushA(event[5]); }

#endif
