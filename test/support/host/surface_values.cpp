#include "check.h"
#include "legacy_surface_reference.h"
#include <cstring>

static surface<void, 2> picture;
static hipSurfaceObject_t onDevice, destroyed;
static bool deviceIsIdle;

hipError_t hipDeviceSynchronize() { return deviceIsIdle = true, hipSuccess; }

hipError_t hipCreateSurfaceObject(hipSurfaceObject_t *object, const hipResourceDesc *resource) {
  if (resource->resType != hipResourceTypeArray || !resource->res.array.array) return hipErrorInvalidValue;
  return *object = reinterpret_cast<hipSurfaceObject_t>(resource->res.array.array), hipSuccess;
}

hipError_t hipDestroySurfaceObject(hipSurfaceObject_t object) {
  CHECK(deviceIsIdle);
  return destroyed = object, hipSuccess;
}

hipError_t hipMemcpyToSymbol(const void *symbol, const void *source, size_t bytes, size_t offset, hipMemcpyKind) {
  CHECK(symbol == &picture && bytes == sizeof picture && offset == 0);
  return std::memcpy(&onDevice, source, sizeof onDevice), hipSuccess;
}

int main() {
  void *first = &onDevice, *second = &destroyed;
  CHECK(!hipify::bindSurfaceToArray(picture, static_cast<hipArray_t>(first)) && onDevice == first && !destroyed);
  CHECK(!hipify::bindSurfaceToArray(&picture, static_cast<hipArray_t>(second)) && onDevice == second);
  CHECK(destroyed == first);
  CHECK(hipify::bindSurfaceToArray(picture, nullptr) == hipErrorInvalidValue);
  return puts("done") < 0;
}
