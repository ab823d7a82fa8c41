// Binds and fetches linear textures on the CPU, over stand-ins for the HIP calls that the headers make.
#include "check.h"
#include "legacy_texture_fetch.h"
#include "legacy_texture_object.h"
#include "legacy_texture_reference.h"
#include <cmath>
#include <cstdlib>
#include <cstring>

static int hasImages, allocations, hipCalls;
static size_t bytesGivenToHip;
static hipifyLinearTexture onDevice;
static float allocation[6] = {1, 2, 3, 4, 5, 6};

hipError_t hipGetDevice(int *device) { return *device = 0, hipSuccess; }
hipError_t hipDeviceSynchronize() { return hipSuccess; }
hipError_t hipMalloc(void **pointer, size_t bytes) { return allocations++, *pointer = std::malloc(bytes), hipSuccess; }
hipError_t hipFree(void *pointer) { return allocations -= !!pointer, std::free(pointer), hipSuccess; }
hipError_t hipUnbindTexture(const textureReference *) { return hipCalls++, hipSuccess; }
hipError_t hipDestroyTextureObject(hipTextureObject_t) { return hipCalls++, hipSuccess; }
hipChannelFormatDesc hipCreateChannelDesc(int x, int y, int z, int w, hipChannelFormatKind f) { return {x, y, z, w, f}; }

hipError_t hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int) {
  CHECK(attribute == hipDeviceAttributeImageSupport);
  return *value = hasImages, hipSuccess;
}

hipError_t hipMemcpy(void *to, const void *from, size_t bytes, hipMemcpyKind) {
  return std::memcpy(to, from, bytes), hipSuccess;
}

hipError_t hipMemcpyToSymbol(const void *, const void *from, size_t bytes, size_t offset, hipMemcpyKind) {
  CHECK(offset == 0 && bytes <= sizeof(textureReference));
  return std::memcpy(&onDevice, from, bytes), hipSuccess;
}

hipError_t hipMemGetAddressRange(hipDeviceptr_t *start, size_t *bytes, hipDeviceptr_t) {
  return *start = allocation, *bytes = sizeof allocation, hipSuccess;
}

hipError_t hipBindTexture(size_t *, const textureReference *, const void *, const hipChannelFormatDesc *, size_t bytes) {
  return hipCalls++, bytesGivenToHip = bytes, hipSuccess;
}

hipError_t hipCreateTextureObject(hipTextureObject_t *, const hipResourceDesc *, const hipTextureDesc *,
                                  const hipResourceViewDesc *) {
  return hipCalls++, hipSuccess;
}

// Under g++, HIP's vector types are no templates.
namespace hipify {
namespace texel {
template <> struct Parts<float2> {
  typedef float Channel;
};
}  // namespace texel
}  // namespace hipify

template <typename Result> static Result fetch(int x) { return hipify::texel::load<Result>(onDevice, x); }

template <typename Channel, size_t count>
static void bind(const Channel (&texels)[count], hipChannelFormatKind kind, hipTextureReadMode mode, int channels = 1) {
  const int bits = 8 * sizeof(Channel);
  textureReference reference = {};
  reference.readMode = mode;
  const hipChannelFormatDesc format = {bits, channels > 1 ? bits : 0, 0, 0, kind};
  CHECK(hipifyBindTexture(nullptr, reference, texels, format, sizeof texels) == hipSuccess);
}

static void checkBounds() {
  const texture<float> reference;
  size_t offset = 9;
  CHECK(fetch<float>(0) == 0);
  CHECK(hipifyBindTexture(&offset, reference, allocation + 2) == hipSuccess && offset == 0);
  CHECK(fetch<float>(0) == 3 && fetch<float>(3) == 6 && fetch<float>(4) == 0 && fetch<float>(-1) == 0);
  CHECK(hipifyBindTexture(nullptr, reference, allocation, 11) == hipSuccess);
  CHECK(fetch<float>(1) == 2 && fetch<float>(2) == 0);
  CHECK(hipifyUnbindTexture(reference) == hipSuccess);

  const hipChannelFormatDesc threeChannels = {32, 32, 32, 0, hipChannelFormatKindFloat};
  CHECK(hipifyBindTexture(nullptr, reference, allocation, threeChannels) == hipErrorInvalidValue);
  CHECK(hipifyBindTexture(nullptr, reference, nullptr) == hipErrorInvalidValue);
}

static void checkFormats() {
  static const unsigned char bytes[] = {0, 51, 255, 102};
  bind(bytes, hipChannelFormatKindUnsigned, hipReadModeNormalizedFloat);
  CHECK(fetch<float>(0) == 0 && fetch<float>(1) == 0.2f && fetch<float>(2) == 1);
  bind(bytes, hipChannelFormatKindUnsigned, hipReadModeNormalizedFloat, 2);
  CHECK(fetch<float2>(1).x == 1 && fetch<float2>(1).y == 0.4f && fetch<float2>(2).x == 0);
  bind(bytes, hipChannelFormatKindUnsigned, hipReadModeElementType);
  CHECK(fetch<unsigned char>(2) == 255 && fetch<int>(2) == 255);

  static const short shorts[] = {-32768, -32767, 32767};
  bind(shorts, hipChannelFormatKindSigned, hipReadModeNormalizedFloat);
  CHECK(fetch<float>(0) == -1 && fetch<float>(1) == -1 && fetch<float>(2) == 1);
  bind(shorts, hipChannelFormatKindSigned, hipReadModeElementType);
  CHECK(fetch<int>(0) == -32768);

  static const unsigned short halves[] = {0x3c00, 0xc100, 0x0001, 0x7bff, 0xfc00, 0x7e00};
  bind(halves, hipChannelFormatKindFloat, hipReadModeElementType);
  CHECK(fetch<float>(0) == 1 && fetch<float>(1) == -2.5f && fetch<float>(2) == 1.0f / (1 << 24));
  CHECK(fetch<float>(3) == 65504 && fetch<float>(4) == -INFINITY && std::isnan(fetch<float>(5)));
}

static void checkObject() {
  hipResourceDesc resource = {};
  resource.resType = hipResourceTypeLinear;
  resource.res.linear = {allocation, {32, 32, 0, 0, hipChannelFormatKindFloat}, sizeof allocation};
  const hipTextureDesc sampling = {};
  hipTextureObject_t object = nullptr;
  CHECK(hipifyCreateTextureObject(&object, &resource, &sampling, nullptr) == hipSuccess);
  if (!hasImages) CHECK(hipify::texel::load<float2>(*reinterpret_cast<hipifyLinearTexture *>(object), 2).y == 6);
  CHECK(hipifyDestroyTextureObject(object) == hipSuccess && allocations == 0);
}

int main() {
  checkBounds();
  checkFormats();
  checkObject();
  CHECK(hipCalls == 0);

  hasImages = 1;
  const texture<float> reference;
  CHECK(hipifyBindTexture(nullptr, reference, allocation + 1) == hipSuccess && bytesGivenToHip == 20);
  CHECK(hipifyUnbindTexture(reference) == hipSuccess);
  checkObject();
  CHECK(hipCalls == 4);
  return puts("done") < 0;
}
