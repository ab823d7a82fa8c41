// A call of a host function inside a __host__ __device__ function. nvcc allows one that no kernel reaches.
#ifndef HIPIFY_ON_HOST_H
#define HIPIFY_ON_HOST_H

#if defined(__HIP_DEVICE_COMPILE__) && defined(__HIP__)
#define HIPIFY_ON_HOST(...) __builtin_trap()
#else
#define HIPIFY_ON_HOST(...) __VA_ARGS__
#endif

#endif
