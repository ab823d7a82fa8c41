// The helpers of CUB's that hipCUB lacks.
#ifndef HIPIFY_CUB_UTILITIES_H
#define HIPIFY_CUB_UTILITIES_H

#include <hip/hip_runtime.h>
#include <stdlib.h>
#include <hipcub/hipcub.hpp>

#define HIPIFY_CUB_DEBUG_EXIT(call) \
  if (HipcubDebug(call)) exit(1)

namespace hipify {

inline int CurrentDevice() {
  int device = -1;
  return hipGetDevice(&device) == hipSuccess ? device : -1;
}
inline int DeviceCount() {
  int count = -1;
  return hipGetDeviceCount(&count) == hipSuccess ? count : -1;
}
inline hipError_t SyncStream(hipStream_t stream) { return hipStreamSynchronize(stream); }

class SwitchDevice {
  const int earlier = CurrentDevice();

 public:
  explicit SwitchDevice(int device) { (void)hipSetDevice(device); }
  ~SwitchDevice() { (void)hipSetDevice(earlier); }
};

template <class Kernel> hipError_t MaxSmOccupancy(int &blocks, Kernel kernel, int threads, int shared_bytes = 0) {
  return hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, shared_bytes);
}

// Carries the total from one scan of a block to the next.
template <class T, class Combine> struct BlockScanRunningPrefixOp {
  Combine op;
  T running_total;
  __device__ explicit BlockScanRunningPrefixOp(Combine op) : op(op) {}
  __device__ BlockScanRunningPrefixOp(T start, Combine op) : op(op), running_total(start) {}
  __device__ T operator()(const T &aggregate) {
    const T before = running_total;
    running_total = op(before, aggregate);
    return before;
  }
};

__device__ inline int CTA_SYNC_AND(int vote) { return __syncthreads_and(vote); }
__device__ inline int CTA_SYNC_OR(int vote) { return __syncthreads_or(vote); }

}  // namespace hipify
#endif
