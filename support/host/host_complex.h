/* Complex magnitude and division over the whole range. HIP's square their operands unscaled, so in single precision
 * they overflow above 1e19 and lose everything below 1e-23, where CUDA's do not. */
#ifndef HIPIFY_HOST_COMPLEX_H
#define HIPIFY_HOST_COMPLEX_H

#include "host_linkage.h"
#include <hip/hip_runtime.h>
#include <hip/hip_complex.h>
#include <math.h>

#ifdef __HIP_PLATFORM_NVIDIA__
#define HIPIFY_COMPLEX_RANGE_SAFE(Complex, Real, suffix) \
  __host__ __device__ HIPIFY_HOST_FUNCTION Real hipifyCabs##suffix(Complex z) { \
    return cuCabs##suffix(z); \
  } \
  __host__ __device__ HIPIFY_HOST_FUNCTION Complex hipifyCdiv##suffix(Complex dividend, Complex divisor) { \
    return cuCdiv##suffix(dividend, divisor); \
  }
#else
#define HIPIFY_COMPLEX_RANGE_SAFE(Complex, Real, suffix) \
  __host__ __device__ HIPIFY_HOST_FUNCTION Real hipifyCabs##suffix(Complex z) { \
    return hypot##suffix(z.x, z.y); \
  } \
  __host__ __device__ HIPIFY_HOST_FUNCTION Complex hipifyCdiv##suffix(Complex dividend, Complex divisor) { \
    const Real scale = 1 / (fabs##suffix(divisor.x) + fabs##suffix(divisor.y)); \
    const Complex top = make_##Complex(dividend.x * scale, dividend.y * scale); \
    const Complex bottom = make_##Complex(divisor.x * scale, divisor.y * scale); \
    const Complex product = hipCmul##suffix(top, hipConj##suffix(bottom)); \
    const Real inverseNorm = 1 / hipCsqabs##suffix(bottom); \
    return make_##Complex(product.x * inverseNorm, product.y * inverseNorm); \
  }
#endif

HIPIFY_COMPLEX_RANGE_SAFE(hipFloatComplex, float, f)
HIPIFY_COMPLEX_RANGE_SAFE(hipDoubleComplex, double, )

#endif
