#pragma once
#include <cuda_runtime.h>

// Lets heat spread around a ring of cells in device memory, and adds it up.
cudaError_t diffuse(float *cells, int count, int steps, float *total);
