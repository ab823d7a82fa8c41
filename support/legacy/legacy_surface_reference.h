// Surface references, which HIP lacks, as device variables that hold a surface object.
#ifndef HIPIFY_LEGACY_SURFACE_REFERENCE_H
#define HIPIFY_LEGACY_SURFACE_REFERENCE_H

#include <hip/hip_runtime.h>

#ifndef __HIP_PLATFORM_NVIDIA__

// The attribute gives each variable a copy on the device and registers it as a symbol, as for a texture reference.
template <typename Element, int shape = 1>
struct
#ifdef __HIP__
    __attribute__((device_builtin_surface_type))
#endif
    surface : surfaceReference {
  __host__ __device__ operator hipSurfaceObject_t() const { return surfaceObject; }
};

namespace hipify {

inline hipError_t bindSurfaceToArray(const surfaceReference *reference, hipArray_const_t array,
                                     const hipChannelFormatDesc * = nullptr) {
  if (!reference) return hipErrorInvalidValue;
  hipSurfaceObject_t &bound = const_cast<surfaceReference *>(reference)->surfaceObject;
  hipError_t error;
  if (bound) {
    // Kernels that were launched with the old binding may still be using it.
    if ((error = hipDeviceSynchronize()) != hipSuccess) return error;
    if ((error = hipDestroySurfaceObject(bound)) != hipSuccess) return error;
    bound = nullptr;
  }
  hipResourceDesc resource = {};
  resource.resType = hipResourceTypeArray;
  resource.res.array.array = const_cast<hipArray_t>(array);
  if ((error = hipCreateSurfaceObject(&bound, &resource)) != hipSuccess) return error;
  return hipMemcpyToSymbol(static_cast<const void *>(reference), &bound, sizeof bound, 0, hipMemcpyHostToDevice);
}

// A surface has its array's format, so a description adds nothing.
inline hipError_t bindSurfaceToArray(const surfaceReference &reference, hipArray_const_t array,
                                     const hipChannelFormatDesc & = hipChannelFormatDesc()) {
  return bindSurfaceToArray(&reference, array);
}

// A reference is its own symbol.
inline hipError_t getSurfaceReference(const surfaceReference **reference, const void *symbol) {
  if (!reference || !symbol) return hipErrorInvalidValue;
  *reference = static_cast<const surfaceReference *>(symbol);
  return hipSuccess;
}

}  // namespace hipify

#else

namespace hipify {
// Compiles up to CUDA 11, the last with surface references.
template <typename... Arguments> hipError_t bindSurfaceToArray(const Arguments &...arguments) {
  return hipCUDAErrorTohipError(cudaBindSurfaceToArray(arguments...));
}

template <typename... Arguments> hipError_t getSurfaceReference(const Arguments &...arguments) {
  return hipCUDAErrorTohipError(cudaGetSurfaceReference(arguments...));
}
}  // namespace hipify

#endif

namespace hipify {
enum {
  surfaceType1D = 0x01,
  surfaceType2D = 0x02,
  surfaceType3D = 0x03,
  surfaceTypeCubemap = 0x0C,
  surfaceType1DLayered = 0xF1,
  surfaceType2DLayered = 0xF2,
  surfaceTypeCubemapLayered = 0xFC
};
}  // namespace hipify

#endif
