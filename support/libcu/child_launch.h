// Launches from device code. A kernel queues them, and the host runs them when the kernel has ended: one at a time,
// each with its own children, which is an order that CUDA allows for every stream.
#ifndef HIPIFY_CHILD_LAUNCH_H
#define HIPIFY_CHILD_LAUNCH_H

#include "device_runtime.h"

#define HIPIFY_CHILD(...) hipify::child<decltype(&__VA_ARGS__), &__VA_ARGS__>

#if defined(__HIP_PLATFORM_NVIDIA__) && defined(__CUDACC__)
namespace hipify {
template <class Kernel, Kernel kernel> struct child {
  dim3 grid, block;
  size_t shared_bytes;
  hipStream_t stream;
  __device__ child(dim3 grid, dim3 block, size_t bytes = 0, hipStream_t stream = 0) : grid(grid), block(block), shared_bytes(bytes), stream(stream) {}
  template <class... Arguments> __device__ void operator()(Arguments... arguments) const { kernel<<<grid, block, shared_bytes, stream>>>(arguments...); }
};
inline void run_children() {}
}  // namespace hipify

#elif defined(__HIP__)
#include <stdio.h>
#include <stdlib.h>
#include <map>
#include <mutex>
#include <vector>

// For the launches of one kernel, with their arguments. A launch takes 64 bytes, and 16 or more for each argument.
#ifndef HIPIFY_CHILD_QUEUE_BYTES
#define HIPIFY_CHILD_QUEUE_BYTES (8 << 20)
#endif

namespace hipify {
namespace children {

struct Launch {
  unsigned long long kernel;
  unsigned grid[3], block[3], shared_bytes, bytes;
  bool is_last;
  char unused[23];
};
constexpr size_t rounded(size_t bytes, size_t step = 16) { return (bytes + step - 1) / step * step; }
// By halves, since compilers limit the depth of constant recursion.
constexpr unsigned long long hash_of(const char *text, size_t size, unsigned long long hash = 14695981039346656037ull) {
  return size == 1 ? (hash ^ (unsigned char)*text) * 1099511628211ull : hash_of(text + size / 2, size - size / 2, hash_of(text, size / 2, hash));
}

inline void check(hipError_t status) {
  if (status == hipSuccess) return;
  fprintf(stderr, "a launch from device code failed: %s\n", hipGetErrorString(status));
  abort();
}

// Each source file has its own queue and kernels.
namespace {
__device__ Launch queue[HIPIFY_CHILD_QUEUE_BYTES / sizeof(Launch)];
__device__ unsigned long long queued_bytes;

inline std::map<unsigned long long, void (*)(Launch &)> &starters() {
  static std::map<unsigned long long, void (*)(Launch &)> all;
  return all;
}

inline void run_queued() {
  unsigned long long bytes = 0;
  const unsigned long long none = 0;
  // A fault of the kernel is left for the program to find.
  if (hipDeviceSynchronize() != hipSuccess) return;
  check(hipMemcpyFromSymbol(&bytes, HIP_SYMBOL(queued_bytes), sizeof bytes));
  if (bytes == 0) return;
  if (bytes > HIPIFY_CHILD_QUEUE_BYTES) fprintf(stderr, "compile with -DHIPIFY_CHILD_QUEUE_BYTES=%llu\n", bytes), check(hipErrorOutOfMemory);
  std::vector<Launch> copy(bytes / sizeof(Launch));
  check(hipMemcpyFromSymbol(copy.data(), HIP_SYMBOL(queue), bytes));
  check(hipMemcpyToSymbol(HIP_SYMBOL(queued_bytes), &none, sizeof none));
  for (const bool is_last : {false, true}) {
    for (size_t at = 0; at < copy.size(); at += copy[at].bytes / sizeof(Launch)) {
      Launch &launch = copy[at];
      if (launch.is_last != is_last) continue;
      starters().at(launch.kernel)(launch);
      run_queued();
    }
  }
}
}  // namespace
}  // namespace children

namespace {
template <class Kernel, Kernel kernel> struct child;
template <class... Parameters, void (*kernel)(Parameters...)> struct child<void (*)(Parameters...), kernel> {
  children::Launch launch;

  // The same number on the host and on the device.
  static constexpr unsigned long long number() { return children::hash_of(__PRETTY_FUNCTION__, sizeof __PRETTY_FUNCTION__); }
  static void start(children::Launch &given) {
    char *next = (char *)(&given + 1);
    void *arguments[] = {(next += children::rounded(sizeof(Parameters))) - children::rounded(sizeof(Parameters))..., nullptr};
    const dim3 grid(given.grid[0], given.grid[1], given.grid[2]), block(given.block[0], given.block[1], given.block[2]);
    // In CUDA such a launch fails without a word, and programs count on that.
    if (grid.x * grid.y * grid.z * block.x * block.y * block.z == 0) return;
    children::check(hipLaunchKernel((const void *)kernel, grid, block, arguments, given.shared_bytes, nullptr));
  }
  static const bool is_known;
  // Naming the member as a template's argument makes the host define it.
  typedef std::integral_constant<const bool *, &is_known> registration;

  __device__ child(dim3 grid, dim3 block, size_t shared_bytes = 0, hipStream_t stream = nullptr) {
    constexpr unsigned long long own = number();
    launch = {own, {grid.x, grid.y, grid.z}, {block.x, block.y, block.z}, unsigned(shared_bytes), 0, stream == HIPIFY_TAIL_LAUNCH};
  }
  __device__ void operator()(Parameters... arguments) {
    size_t bytes = sizeof launch;
    for (const size_t size : {size_t(0), sizeof(Parameters)...}) bytes += children::rounded(size);
    launch.bytes = children::rounded(bytes, sizeof launch);
    const unsigned long long at = atomicAdd(&children::queued_bytes, (unsigned long long)launch.bytes);
    if (at + launch.bytes > HIPIFY_CHILD_QUEUE_BYTES) return;
    children::Launch *place = children::queue + at / sizeof launch;
    *place = launch;
    char *next = (char *)(place + 1);
    const char *ends[] = {next, (__builtin_memcpy(next, &arguments, sizeof arguments), next += children::rounded(sizeof arguments))...};
    (void)ends;
  }
};
template <class... Parameters, void (*kernel)(Parameters...)>
const bool child<void (*)(Parameters...), kernel>::is_known = children::starters().emplace(number(), start).second;

inline void run_children() {
  static std::mutex one_at_a_time;
  const std::lock_guard<std::mutex> lock(one_at_a_time);
  children::run_queued();
}

template <class Byte> __global__ void copy_bytes(Byte *to, const Byte *from, size_t size) {
  for (size_t at = blockIdx.x * size_t(blockDim.x) + threadIdx.x; at < size; at += gridDim.x * size_t(blockDim.x)) to[at] = from[at];
}
}  // namespace
}  // namespace hipify

// A copy from device code waits in the same queue.
template <class Byte = char> static __device__ hipError_t hipMemcpyAsync(void *to, const void *from, size_t size, hipMemcpyKind, hipStream_t stream = nullptr) {
  HIPIFY_CHILD(hipify::copy_bytes<Byte>)(unsigned(size >> 16 ? 256 : size / 256 + 1), 256, 0, stream)((Byte *)to, (const Byte *)from, size);
  return hipSuccess;
}
#endif
#endif
