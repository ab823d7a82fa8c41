// Arithmetic with 113 bits of precision, on SLEEF's header for CUDA.
#pragma once
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <cstring>

#include "sleefquadinline_cuda.h"

struct Quad {
  Sleef_quadx1 bits;
};

// Each operation is hundreds of instructions, so one copy of it is enough.
#define QUAD_FUNCTION static __device__ __noinline__

QUAD_FUNCTION Quad quad(double value) { return {Sleef_cast_from_doubleq1_cuda(value)}; }
QUAD_FUNCTION double rounded(Quad a) { return Sleef_cast_to_doubleq1_cuda(a.bits); }
QUAD_FUNCTION Quad operator+(Quad a, Quad b) { return {Sleef_addq1_u05cuda(a.bits, b.bits)}; }
QUAD_FUNCTION Quad operator-(Quad a, Quad b) { return {Sleef_subq1_u05cuda(a.bits, b.bits)}; }
QUAD_FUNCTION Quad operator*(Quad a, Quad b) { return {Sleef_mulq1_u05cuda(a.bits, b.bits)}; }
QUAD_FUNCTION Quad operator/(Quad a, Quad b) { return {Sleef_divq1_u05cuda(a.bits, b.bits)}; }
QUAD_FUNCTION Quad root(Quad a) { return {Sleef_sqrtq1_u05cuda(a.bits)}; }

// The sum over the block, in every thread. The order of the additions is fixed, so the result is repeatable.
QUAD_FUNCTION Quad block_sum(Quad value) {
  __shared__ Quad of_warps[32];
  for (int distance = warpSize / 2; distance > 0; distance /= 2) {
    unsigned long long words[2];
    memcpy(words, &value, sizeof words);
    for (unsigned long long &word : words) word = __shfl_down_sync(0xffffffff, word, distance);
    Quad other;
    memcpy(&other, words, sizeof words);
    value = value + other;
  }
  __syncthreads();
  if (threadIdx.x % 32 == 0) of_warps[threadIdx.x / 32] = value;
  __syncthreads();
  Quad sum = of_warps[0];
  for (unsigned warp = 1; warp < blockDim.x / 32; ++warp) sum = sum + of_warps[warp];
  return sum;
}
