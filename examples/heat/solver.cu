#include "solver.h"

__constant__ float rate;

__global__ void step(const float *from, float *to, int count) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= count) return;
  float left = from[(i + count - 1) % count], right = from[(i + 1) % count];
  to[i] = from[i] + rate * (left - 2 * from[i] + right);
}

// Each warp of 32 lanes adds its cells. Renamed alone, this loses half the heat on a 64-lane GPU.
__global__ void __launch_bounds__(128, 8) addUp(const float *cells, int count, float *total) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  float sum = i < count ? cells[i] : 0;
  for (int offset = 16; offset > 0; offset /= 2) sum += __shfl_down_sync(0xffffffff, sum, offset);
  if (threadIdx.x % warpSize == 0) atomicAdd(total, sum);
}

cudaError_t diffuse(float *cells, int count, int steps, float *total) {
  const float quarter = 0.25f;
  const int threads = 128, blocks = (count + threads - 1) / threads;
  float *spare;
  cudaError_t status = cudaMemcpyToSymbol(rate, &quarter, sizeof quarter);
  if (status == cudaSuccess) status = cudaMalloc(&spare, count * sizeof(float));
  if (status != cudaSuccess) return status;
  for (int done = 0; done < steps; done += 2) {
    step<<<blocks, threads>>>(cells, spare, count);
    step<<<blocks, threads>>>(spare, cells, count);
  }
  addUp<<<blocks, threads>>>(cells, count, total);
  cudaDeviceSynchronize();
  status = cudaGetLastError();
  return status == cudaSuccess ? cudaFree(spare) : status;
}
