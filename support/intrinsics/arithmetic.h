// CUDA's arithmetic that is rounded once, to nearest. HIP's functions of these names are plain operators, which the
// compiler fuses into multiply-adds, or approximations.
#ifndef HIPIFY_ARITHMETIC_H
#define HIPIFY_ARITHMETIC_H

#include "intrinsic.h"

#ifdef __cplusplus
namespace hipify {
namespace emulation {

template <class Real> __host__ __device__ inline Real rounded_sum(Real a, Real b) {
  HIPIFY_AS_WRITTEN
  return unfused(a) + unfused(b);
}

template <class Real> __host__ __device__ inline Real rounded_product(Real a, Real b) {
  HIPIFY_AS_WRITTEN
  return unfused(a * b);
}

}  // namespace emulation

HIPIFY_INTRINSIC(float, fadd_rn, (float a, float b), emulation::rounded_sum(a, b))
HIPIFY_INTRINSIC(float, fsub_rn, (float a, float b), emulation::rounded_sum(a, -b))
HIPIFY_INTRINSIC(float, fmul_rn, (float a, float b), emulation::rounded_product(a, b))
HIPIFY_INTRINSIC(double, dadd_rn, (double a, double b), emulation::rounded_sum(a, b))
HIPIFY_INTRINSIC(double, dsub_rn, (double a, double b), emulation::rounded_sum(a, -b))
HIPIFY_INTRINSIC(double, dmul_rn, (double a, double b), emulation::rounded_product(a, b))

// Written in double, these stay correctly rounded under the flag that makes float division and roots approximate.
// The optimiser narrows the first three to float again.
HIPIFY_INTRINSIC(float, fdiv_rn, (float a, float b), float(double(a) / double(b)))
HIPIFY_INTRINSIC(float, frcp_rn, (float a), fdiv_rn(1, a))
HIPIFY_INTRINSIC(float, fsqrt_rn, (float a), float(__builtin_sqrt(double(a))))
HIPIFY_INTRINSIC(float, frsqrt_rn, (float a), float(1 / __builtin_sqrt(double(a))))

// HIP's lets NaN through, where CUDA's gives 0.
HIPIFY_INTRINSIC(float, saturatef, (float a), a > 0 ? emulation::smaller(a, 1.0f) : 0)

}  // namespace hipify
#endif
#endif
