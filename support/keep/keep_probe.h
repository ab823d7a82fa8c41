/* Only for the programs with which CMake and Meson examine a CUDA compiler. They find nvcc 12.9 and one GPU with no
   tensor cores, so that a project chooses its portable code. HIP_ARCH names the real GPUs. */
#define HIPIFY_CUDA_NAMES_H
#define __CUDACC__ 1
#define __NVCC__ 1
#define __CUDACC_VER_MAJOR__ 12
#define __CUDACC_VER_MINOR__ 9
#define __CUDACC_VER_BUILD__ 0
#define __global__

typedef int cudaError_t;
enum { cudaSuccess };
struct cudaDeviceProp {
  int major, minor;
};

inline cudaError_t cudaGetDeviceCount(int *count) {
  *count = 1;
  return cudaSuccess;
}

inline cudaError_t cudaGetDeviceProperties(cudaDeviceProp *properties, int) {
  properties->major = 6;
  properties->minor = 0;
  return cudaSuccess;
}
