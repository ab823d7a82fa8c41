// What cuBLASLt has beyond hipBLASLt: descriptors on the stack, and two attributes.
#ifndef HIPIFY_BLAS_LT_H
#define HIPIFY_BLAS_LT_H

#include "host_hipblas.h"

#ifdef __cplusplus
extern "C++" {
#include <hipblaslt/hipblaslt.h>

namespace hipify {
namespace lt {

// Owns one of hipBLASLt's descriptors. Programs pass its address, which therefore is that descriptor.
template <class Descriptor, hipblasStatus_t (*destroy)(Descriptor)> struct on_stack {
  Descriptor descriptor = nullptr;
  struct address {
    on_stack *owner;
    operator Descriptor() const { return owner->descriptor; }
    Descriptor *emptied() const {
      if (owner->descriptor) (void)destroy(owner->descriptor);
      return &(owner->descriptor = nullptr);
    }
  };
  on_stack() {}
  on_stack(const on_stack &) = delete;
  ~on_stack() { address{this}.emptied(); }
  address operator&() { return {this}; }
};
typedef on_stack<hipblasLtMatmulDesc_t, hipblasLtMatmulDescDestroy> MatmulDescOpaque_t;
typedef on_stack<hipblasLtMatrixLayout_t, hipblasLtMatrixLayoutDestroy> MatrixLayoutOpaque_t;
typedef on_stack<hipblasLtMatmulPreference_t, hipblasLtMatmulPreferenceDestroy> MatmulPreferenceOpaque_t;

inline hipblasStatus_t MatmulDescInit(MatmulDescOpaque_t::address at, hipblasComputeType_t compute, hipDataType scale) {
  return hipblasLtMatmulDescCreate(at.emptied(), compute, scale);
}
inline hipblasStatus_t MatrixLayoutInit(MatrixLayoutOpaque_t::address at, hipDataType type, uint64_t rows, uint64_t columns, int64_t leading) {
  return hipblasLtMatrixLayoutCreate(at.emptied(), type, rows, columns, leading);
}
inline hipblasStatus_t MatmulPreferenceInit(MatmulPreferenceOpaque_t::address at) { return hipblasLtMatmulPreferenceCreate(at.emptied()); }

enum idle_attribute { MATMUL_DESC_SCALE_TYPE, MATMUL_DESC_FAST_ACCUM };

}  // namespace lt
}  // namespace hipify

// hipBLASLt keeps the type that the descriptor was made with, and always adds in full precision.
inline hipblasStatus_t hipblasLtMatmulDescSetAttribute(hipblasLtMatmulDesc_t, hipify::lt::idle_attribute attribute, const void *, size_t size) {
  return size == (attribute == hipify::lt::MATMUL_DESC_SCALE_TYPE ? sizeof(hipDataType) : 1) ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_INVALID_VALUE;
}
}
#endif
#endif
