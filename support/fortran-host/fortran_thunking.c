/* BLAS for plain Fortran, on arrays of the host's: each call copies them to the GPU, and its results back. */
#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  int count;
  struct { void *device, *changed; size_t bytes; } arrays[3];
} Copies;

static void check(hipError_t status) {
  if (status == hipSuccess) return;
  fprintf(stderr, "a BLAS call failed: %s\n", hipGetErrorString(status));
  exit(127);
}

static void *copy_in(Copies *copies, void *host, size_t bytes, int is_changed) {
  void *device = NULL;
  check(hipMalloc(&device, bytes + 1));
  check(hipMemcpy(device, host, bytes, hipMemcpyHostToDevice));
  copies->arrays[copies->count].device = device;
  copies->arrays[copies->count].changed = is_changed ? host : NULL;
  copies->arrays[copies->count++].bytes = bytes;
  return device;
}

static void copy_back(const Copies *copies) {
  for (int i = 0; i < copies->count; ++i) {
    if (copies->arrays[i].changed)
      check(hipMemcpy(copies->arrays[i].changed, copies->arrays[i].device, copies->arrays[i].bytes, hipMemcpyDeviceToHost));
    check(hipFree(copies->arrays[i].device));
  }
}

#define ARRAY(T) T *
#define START Copies copies; copies.count = 0
#define IN(array, elements) copy_in(&copies, array, (elements) * sizeof *array, 0)
#define OUT(array, elements) copy_in(&copies, array, (elements) * sizeof *array, 1)
#define FINISH copy_back(&copies)
#include "fortran_blas.h"
