#include "legacy_surface_access.h"
#include "legacy_surface_reference.h"
#include "host_complex.h"

static surface<void, hipify::surfaceType2D> picture;

__global__ void touch(hipSurfaceObject_t object, hipFloatComplex *z) {
  float value = hipify::surf2Dread<float>(picture, 4, 1);
  hipify::surf2Dwrite(value + hipifyCabsf(hipifyCdivf(z[0], z[1])), picture, 8, 1, hipBoundaryModeTrap);
  hipify::surf1Dread(&value, object, 0, hipBoundaryModeZero);
  hipify::surf1Dwrite(value, object, 4);
  hipify::surf3Dwrite(hipify::surf3Dread<uchar4>(object, 0, 1, 2), object, 4, 1, 2);
  hipify::surf1DLayeredwrite(hipify::surf1DLayeredread<int2>(object, 0, 1), object, 8, 1);
  hipify::surf2DLayeredwrite(hipify::surf2DLayeredread<float4>(object, 0, 1, 2), object, 16, 1, 2);
  hipify::surfCubemapwrite(hipify::surfCubemapread<short>(object, 0, 1, 2), object, 2, 1, 2);
}

int main() {
  const hipChannelFormatDesc format = hipCreateChannelDesc<float>();
  return hipify::bindSurfaceToArray(picture, nullptr) || hipify::bindSurfaceToArray(picture, nullptr, format) ||
         hipify::bindSurfaceToArray(&picture, nullptr, &format);
}
