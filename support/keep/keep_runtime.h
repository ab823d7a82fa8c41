/* What nvcc and CUDA's runtime header give a file unasked. */
#ifndef HIPIFY_KEEP_RUNTIME_H
#define HIPIFY_KEEP_RUNTIME_H

#ifndef __HIP_PLATFORM_AMD__
#define __HIP_PLATFORM_AMD__ 1
#endif
#if defined(CUDA_API_PER_THREAD_DEFAULT_STREAM) && !defined(HIP_API_PER_THREAD_DEFAULT_STREAM)
#define HIP_API_PER_THREAD_DEFAULT_STREAM
#endif

/* cuda_names.h ends this. */
#define HIPIFY_READS_ROCM
#include <hip/hip_runtime.h>

#ifdef HIPIFY_CUDA_SOURCE
#include <math.h>
#include <string.h>
#endif

/* HIP marks its error codes nodiscard, and CUDA does not. Under -Werror, each unchecked call would stop the build. */
#if defined(__cplusplus) && !defined(__HIPCC__)
#pragma GCC diagnostic warning "-Wunused-result"
#endif

#endif
