// The functions of cudafor that differ from C's: they count elements, name kernels, or fill Fortran's own types.
#ifndef HIPIFY_FORTRAN_CUDAFOR_H
#define HIPIFY_FORTRAN_CUDAFOR_H

#include <vector>
#include "fortran_forward.h"
#include "fortran_launch.h"

namespace fortran {

// The direction may be left out in front of the stream, which its kind tells apart.
static hipStream_t stream_among(Given direction, Given stream, Given array) {
  if (!stream && direction && direction->element_size == sizeof(hipStream_t)) stream = direction;
  return stream ? (hipStream_t)stream->integer() : default_stream(array->address());
}
static size_t bytes_in(Given count, Given array) { return count->integer() * array->unit(); }
static size_t offset_in(Given offset, Given array) { return offset ? bytes_in(offset, array) : 0; }

#define HIPIFY_OWN(name, ...) extern "C" int hipify_##name(__VA_ARGS__)

HIPIFY_OWN(cudaMemcpy, Given dst, Given src, Given count, Given) {
  return to_cuda(hipMemcpy(dst->address(), src->address(), bytes_in(count, dst), hipMemcpyDefault));
}
HIPIFY_OWN(cudaMemcpyAsync, Given dst, Given src, Given count, Given kdir, Given stream) {
  return to_cuda(hipMemcpyAsync(dst->address(), src->address(), bytes_in(count, dst), hipMemcpyDefault, stream_among(kdir, stream, dst)));
}
HIPIFY_OWN(cudaMemcpy2D, Given dst, Given dpitch, Given src, Given spitch, Given width, Given height, Given) {
  return to_cuda(hipMemcpy2D(dst->address(), bytes_in(dpitch, dst), src->address(), bytes_in(spitch, dst), bytes_in(width, dst),
                             height->integer(), hipMemcpyDefault));
}
HIPIFY_OWN(cudaMemcpy2DAsync, Given dst, Given dpitch, Given src, Given spitch, Given width, Given height, Given kdir, Given stream) {
  return to_cuda(hipMemcpy2DAsync(dst->address(), bytes_in(dpitch, dst), src->address(), bytes_in(spitch, dst), bytes_in(width, dst),
                                  height->integer(), hipMemcpyDefault, stream_among(kdir, stream, dst)));
}
HIPIFY_OWN(cudaMemcpyPeer, Given dst, Given dstdev, Given src, Given srcdev, Given count) {
  return to_cuda(hipMemcpyPeer(dst->address(), dstdev->integer(), src->address(), srcdev->integer(), bytes_in(count, dst)));
}
HIPIFY_OWN(cudaMemcpyPeerAsync, Given dst, Given dstdev, Given src, Given srcdev, Given count, Given stream) {
  return to_cuda(hipMemcpyPeerAsync(dst->address(), dstdev->integer(), src->address(), srcdev->integer(), bytes_in(count, dst),
                                    stream_among(nullptr, stream, dst)));
}
HIPIFY_OWN(cudaMemcpyToSymbol, Given symbol, Given src, Given count, Given offset, Given) {
  return to_cuda(hipMemcpy(symbol->data + offset_in(offset, symbol), src->address(), bytes_in(count, symbol), hipMemcpyDefault));
}
HIPIFY_OWN(cudaMemcpyFromSymbol, Given dst, Given symbol, Given count, Given offset, Given) {
  return to_cuda(hipMemcpy(dst->address(), symbol->data + offset_in(offset, symbol), bytes_in(count, symbol), hipMemcpyDefault));
}

// The value is a whole element, unless the memory is given by a c_devptr.
HIPIFY_OWN(cudaMemsetAsync, Given devptr, Given value, Given count, Given stream) {
  const hipStream_t in = stream_among(nullptr, stream, devptr);
  hipError_t status = hipSuccess;
  if (devptr->holds_address()) return to_cuda(hipMemsetAsync(devptr->address(), value->integer(), count->integer(), in));
  if (value->element_size != devptr->element_size) return to_cuda(hipErrorInvalidValue);
  if (!memcmp(value->data, value->data + 1, value->element_size - 1)) return to_cuda(hipMemsetAsync(devptr->data, *value->data, bytes_in(count, devptr), in));
  std::vector<char> filled(bytes_in(count, devptr));
  for (size_t i = 0; i < filled.size(); ++i) filled[i] = value->data[i % value->element_size];
  status = hipMemcpyAsync(devptr->data, filled.data(), filled.size(), hipMemcpyDefault, in);
  return to_cuda(status == hipSuccess ? hipStreamSynchronize(in) : status);
}
HIPIFY_OWN(cudaMemset, Given devptr, Given value, Given count) { return hipify_cudaMemsetAsync(devptr, value, count, nullptr); }

HIPIFY_OWN(cudaMemAdvise, Given devptr, Given count, Given advice, Given device) {
  return to_cuda(hipMemAdvise(devptr->address(), bytes_in(count, devptr), to_hip<hipMemoryAdvise>(advice->integer()), int(device->integer())));
}
HIPIFY_OWN(cudaMemPrefetchAsync, Given devptr, Given count, Given device, Given stream) {
  return to_cuda(hipMemPrefetchAsync(devptr->address(), bytes_in(count, devptr), int(device->integer()), stream_among(nullptr, stream, devptr)));
}
HIPIFY_OWN(cudaHostRegister, Given hostptr, Given count, Given flags) {
  return to_cuda(hipHostRegister(hostptr->address(), bytes_in(count, hostptr), flags->integer()));
}
HIPIFY_OWN(cudaStreamSynchronize, Given stream) { return to_cuda(hipStreamSynchronize(stream ? (hipStream_t)stream->integer() : default_stream())); }
HIPIFY_OWN(cudaStreamWaitEvent, Given stream, Given event, Given flags) {
  return to_cuda(hipStreamWaitEvent((hipStream_t)stream->integer(), (hipEvent_t)event->integer(), flags ? flags->integer() : 0));
}

HIPIFY_OWN(cudaFuncSetAttribute, Given func, Given attribute, Given value) {
  return to_cuda(hipFuncSetAttribute(kernel_named(func).function, to_hip<hipFuncAttribute>(attribute->integer()), value->integer()));
}
HIPIFY_OWN(cudaFuncSetCacheConfig, Given func, Given config) {
  return to_cuda(hipFuncSetCacheConfig(kernel_named(func).function, to_hip<hipFuncCache_t>(config->integer())));
}
HIPIFY_OWN(cudaOccupancyMaxActiveBlocksPerMultiprocessor, Given numBlocks, Given func, Given blockSize, Given dynamicSMemSize) {
  return to_cuda(hipOccupancyMaxActiveBlocksPerMultiprocessor((int *)numBlocks->data, kernel_named(func).function, blockSize->integer(), dynamicSMemSize->integer()));
}

template <class T, size_t Count> static char *put(char *at, const T (&values)[Count]) {
  return (char *)memcpy(at, values, sizeof values) + sizeof values;
}

// These two fill the types of fortran_cudafor.f90 in the order of their components.
HIPIFY_OWN(cudaFuncGetAttributes, Given attr, Given func) {
  hipFuncAttributes a{};
  const hipError_t status = hipFuncGetAttributes(&a, kernel_named(func).function);
  put<int>(put<size_t>(attr->data, {a.sharedSizeBytes, a.constSizeBytes, a.localSizeBytes}),
           {a.maxThreadsPerBlock, a.numRegs, a.ptxVersion, a.binaryVersion, a.maxDynamicSharedSizeBytes, a.preferredShmemCarveout});
  return to_cuda(status);
}
HIPIFY_OWN(cudaGetDeviceProperties, Given prop, Given dev) {
  hipDeviceProp_t p{};
  const hipError_t status = hipGetDeviceProperties(&p, dev->integer());
  memcpy(memset(prop->data, ' ', 256), p.name, strnlen(p.name, 256));
  // AMD has no larger amount to opt in to, and reports none.
  const size_t most_shared = p.sharedMemPerBlockOptin > p.sharedMemPerBlock ? p.sharedMemPerBlockOptin : p.sharedMemPerBlock;
  char *at = put<size_t>(prop->data + 256, {p.totalGlobalMem, p.sharedMemPerBlock, p.memPitch, p.totalConstMem, p.textureAlignment,
                                            p.sharedMemPerMultiprocessor, most_shared});
  put<int>(put(put(at, p.maxThreadsDim), p.maxGridSize),
           {p.regsPerBlock, 32, p.maxThreadsPerBlock, p.clockRate, p.major, p.minor, p.multiProcessorCount, p.kernelExecTimeoutEnabled,
            p.integrated, p.canMapHostMemory, p.computeMode, p.concurrentKernels, p.ECCEnabled, p.pciBusID, p.pciDeviceID, p.pciDomainID,
            p.asyncEngineCount, p.unifiedAddressing, p.memoryClockRate, p.memoryBusWidth, p.l2CacheSize, p.maxThreadsPerMultiProcessor,
            p.managedMemory, p.isMultiGpuBoard, p.concurrentManagedAccess, p.cooperativeLaunch, p.regsPerMultiprocessor,
            p.maxBlocksPerMultiProcessor, p.singleToDoublePrecisionPerfRatio});
  return to_cuda(status);
}

extern "C" void hipify_error_text(int error, bool is_name, Given text) {
  const char *words = is_name ? hipGetErrorName(to_hip<hipError_t>(error)) : hipGetErrorString(to_hip<hipError_t>(error));
  memcpy(memset(text->data, ' ', text->element_size), words, strnlen(words, text->element_size));
}

}  // namespace fortran
#endif
