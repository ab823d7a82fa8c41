#include <cmath>
#include <cstdio>
#include <cstring>

#include "solver.h"

int main() {
  const int count = 4096;
  float *cells;
  cudaError_t status = cudaMallocManaged(&cells, (count + 1) * sizeof(float));
  if (status == cudaSuccess) {
    std::memset(cells, 0, (count + 1) * sizeof(float));
    cells[count / 2] = 1000;
    status = diffuse(cells, count, 500, &cells[count]);
  }
  if (status != cudaSuccess) {
    std::fprintf(stderr, "%s\n", cudaGetErrorString(status));
    return 1;
  }
  std::printf("total heat: %.1f of 1000\n", cells[count]);
  return std::fabs(cells[count] - 1000) < 0.1f ? 0 : 1;
}
