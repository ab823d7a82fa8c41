// cublasGemmEx takes its compute type either as such or as a data type. hipBLAS takes only the first.
#ifndef HIPIFY_COMPUTE_TYPE_H
#define HIPIFY_COMPUTE_TYPE_H

#include "host_hipblas.h"

namespace hipify {

inline hipblasComputeType_t compute_type(hipblasComputeType_t type) { return type; }

inline hipblasComputeType_t compute_type(hipDataType type) {
  switch (type) {
    case HIP_R_16F: return HIPBLAS_COMPUTE_16F;
    case HIP_R_32I: return HIPBLAS_COMPUTE_32I;
    case HIP_R_64F:
    case HIP_C_64F: return HIPBLAS_COMPUTE_64F;
    default: return HIPBLAS_COMPUTE_32F;
  }
}

}  // namespace hipify

#endif
