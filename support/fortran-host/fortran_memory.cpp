// Allocates the device, managed and pinned variables of CUDA Fortran.
#include <map>
#include <mutex>
#include "fortran_descriptor.h"

namespace fortran {

enum Memory { device, managed, pinned };
struct Allocation {
  size_t bytes;
  Memory memory;
  hipStream_t stream;
};

static std::mutex guard;
static std::map<const char *, Allocation> allocations;
static thread_local hipStream_t thread_stream;

static Allocation *allocation_around(const void *address) {
  auto found = allocations.upper_bound((const char *)address);
  if (found == allocations.begin()) return nullptr;
  --found;
  return (const char *)address < found->first + found->second.bytes ? &found->second : nullptr;
}

int device_holding(const void *address, bool *is_managed) {
  hipPointerAttribute_t attributes{};
  if (hipPointerGetAttributes(&attributes, address) != hipSuccess) return (void)hipGetLastError(), -1;
  if (is_managed) *is_managed = attributes.type == hipMemoryTypeManaged || attributes.isManaged;
  return attributes.type == hipMemoryTypeDevice || attributes.type == hipMemoryTypeManaged ? attributes.device : -1;
}

hipStream_t default_stream(const void *address) {
  const std::lock_guard<std::mutex> lock(guard);
  const Allocation *allocation = address ? allocation_around(address) : nullptr;
  return allocation && allocation->stream ? allocation->stream : thread_stream;
}

static void *allocate(Memory memory, int bits, Given shape, Given status) {
  size_t bytes = bits / 8;
  for (int d = 0; shape && d < shape->count(); ++d) bytes *= shape->integer(d) > 0 ? shape->integer(d) : 0;
  // An empty array is allocated too.
  bytes += bytes == 0;
  void *address = nullptr;
  const hipError_t result = memory == device    ? hipMalloc(&address, bytes)
                            : memory == managed ? hipMallocManaged(&address, bytes, hipMemAttachGlobal)
                                                : hipHostMalloc(&address, bytes, hipHostMallocPortable);
  if (!status) check(result, ("allocating " + std::to_string(bytes) + " bytes").c_str());
  else if (result != hipSuccess) return memcpy(status->data, &result, 1), nullptr;
  // The host reads the pointer components of a managed variable before it has set them.
  if (memory == managed && bits > 128) memset(address, 0, bytes);
  const std::lock_guard<std::mutex> lock(guard);
  allocations[(char *)address] = {bytes, memory, nullptr};
  return address;
}

extern "C" void *hipify_device(int bits, Given shape, Given status) { return allocate(device, bits, shape, status); }
extern "C" void *hipify_managed(int bits, Given shape, Given status) { return allocate(managed, bits, shape, status); }
extern "C" void *hipify_pinned(int bits, Given shape, Given status) { return allocate(pinned, bits, shape, status); }

extern "C" void hipify_free(Given variable) {
  std::unique_lock<std::mutex> lock(guard);
  const auto found = allocations.find(variable ? variable->data : nullptr);
  if (found == allocations.end()) return;
  const Memory memory = found->second.memory;
  allocations.erase(found);
  lock.unlock();
  // After cudaDeviceReset there is nothing left to free.
  if ((memory == pinned ? hipHostFree(variable->data) : hipFree(variable->data)) == hipErrorInvalidValue) (void)hipGetLastError();
}

extern "C" int hipify_cudaforSetDefaultStream(Given first, Given stream) {
  if (!first || !stream) return thread_stream = (hipStream_t)(stream ? stream : first)->integer(), 0;
  const std::lock_guard<std::mutex> lock(guard);
  Allocation *allocation = allocation_around(first->data);
  if (allocation) allocation->stream = (hipStream_t)stream->integer();
  return allocation ? hipSuccess : hipErrorInvalidValue;
}

extern "C" hipStream_t hipify_default_stream(Given array) { return default_stream(array ? array->data : nullptr); }

}  // namespace fortran
