// The calls of CUDA's device runtime that need no runtime. Device code's streams are only names: see child_launch.h.
#ifndef HIPIFY_DEVICE_RUNTIME_H
#define HIPIFY_DEVICE_RUNTIME_H

#include <hip/hip_runtime.h>

#if defined(__HIP_PLATFORM_NVIDIA__) && defined(__CUDACC__)
#define HIPIFY_TAIL_LAUNCH cudaStreamTailLaunch
#define HIPIFY_FIRE_AND_FORGET cudaStreamFireAndForget
// HIP's forms of these are for the host alone, and nvcc cannot overload by side.
#ifdef __CUDA_ARCH__
#define hipMalloc(...) hipError_t(cudaMalloc(__VA_ARGS__))
#define hipFree(...) hipError_t(cudaFree(__VA_ARGS__))
#define hipStreamCreateWithFlags(...) hipError_t(cudaStreamCreateWithFlags(__VA_ARGS__))
#define hipStreamDestroy(...) hipError_t(cudaStreamDestroy(__VA_ARGS__))
#define hipGetLastError(...) hipError_t(cudaGetLastError(__VA_ARGS__))
#define hipPeekAtLastError(...) hipError_t(cudaPeekAtLastError(__VA_ARGS__))
#define hipMemcpyAsync(...) hipError_t(cudaMemcpyAsync(__VA_ARGS__))
#define hipGetErrorString(error) cudaGetErrorString(cudaError_t(error))
#endif
#elif defined(__HIP__)
#define HIPIFY_TAIL_LAUNCH ((hipStream_t)3)
#define HIPIFY_FIRE_AND_FORGET ((hipStream_t)4)

// Templates, so that they are no second declarations of the host's C functions.
template <class T> __device__ hipError_t hipMalloc(T **address, size_t size) {
  *address = (T *)malloc(size);
  return *address || size == 0 ? hipSuccess : hipErrorOutOfMemory;
}
template <class = void> __device__ hipError_t hipFree(void *address) { return free(address), hipSuccess; }
template <class = void> __device__ hipError_t hipStreamCreateWithFlags(hipStream_t *stream, unsigned) { return *stream = nullptr, hipSuccess; }
template <class = void> __device__ hipError_t hipStreamDestroy(hipStream_t) { return hipSuccess; }
// A launch that fails does so on the host, and ends the program there.
template <class = void> __device__ hipError_t hipGetLastError() { return hipSuccess; }
template <class = void> __device__ hipError_t hipPeekAtLastError() { return hipSuccess; }
template <class = void> __device__ const char *hipGetErrorString(hipError_t error) {
  return error == hipSuccess ? "no error" : error == hipErrorOutOfMemory ? "out of memory" : "unknown error";
}
#endif
#endif
