// The forms of surface access that HIP lacks: with a boundary mode, and reads that return their value.
#ifndef HIPIFY_LEGACY_SURFACE_ACCESS_H
#define HIPIFY_LEGACY_SURFACE_ACCESS_H

#include <hip/hip_runtime.h>

#if defined(__HIP_PLATFORM_NVIDIA__)
#define HIPIFY_SURFACE_MODE , mode
#else
// AMD's hardware has one mode: outside the surface it reads zero and writes nothing.
#define HIPIFY_SURFACE_MODE
#endif

#define HIPIFY_SURFACE_LIST(...) __VA_ARGS__
#define HIPIFY_SURFACE_ACCESS(shape, parameters, coordinates) \
  template <typename Element> \
  __device__ inline void shape##read(Element *value, hipSurfaceObject_t object, HIPIFY_SURFACE_LIST parameters, \
                                     hipSurfaceBoundaryMode mode = hipBoundaryModeTrap) { \
    (void)mode; \
    ::shape##read(value, object, HIPIFY_SURFACE_LIST coordinates HIPIFY_SURFACE_MODE); \
  } \
  template <typename Element> \
  __device__ inline Element shape##read(hipSurfaceObject_t object, HIPIFY_SURFACE_LIST parameters, \
                                        hipSurfaceBoundaryMode mode = hipBoundaryModeTrap) { \
    Element value; \
    hipify::shape##read(&value, object, HIPIFY_SURFACE_LIST coordinates, mode); \
    return value; \
  } \
  template <typename Element> \
  __device__ inline void shape##write(Element value, hipSurfaceObject_t object, HIPIFY_SURFACE_LIST parameters, \
                                      hipSurfaceBoundaryMode mode = hipBoundaryModeTrap) { \
    (void)mode; \
    ::shape##write(value, object, HIPIFY_SURFACE_LIST coordinates HIPIFY_SURFACE_MODE); \
  }

#if defined(__HIP__) || defined(__CUDACC__)
namespace hipify {
HIPIFY_SURFACE_ACCESS(surf1D, (int x), (x))
HIPIFY_SURFACE_ACCESS(surf2D, (int x, int y), (x, y))
HIPIFY_SURFACE_ACCESS(surf3D, (int x, int y, int z), (x, y, z))
HIPIFY_SURFACE_ACCESS(surf1DLayered, (int x, int layer), (x, layer))
HIPIFY_SURFACE_ACCESS(surf2DLayered, (int x, int y, int layer), (x, y, layer))
HIPIFY_SURFACE_ACCESS(surfCubemap, (int x, int y, int face), (x, y, face))
}  // namespace hipify
#endif

#endif
