/* cusparseSpGEMM_estimateMemory. hipSPARSE has one algorithm, which says itself how much memory it needs. */
#ifndef HIPIFY_SPARSE_ESTIMATE_H
#define HIPIFY_SPARSE_ESTIMATE_H

#include "host_linkage.h"
#include <hipsparse/hipsparse.h>

HIPIFY_HOST_FUNCTION hipsparseStatus_t hipifySparseEstimateMemory(hipsparseHandle_t handle, hipsparseOperation_t of_a, hipsparseOperation_t of_b,
    const void *alpha, hipsparseConstSpMatDescr_t a, hipsparseConstSpMatDescr_t b, const void *beta, hipsparseSpMatDescr_t c, hipDataType type,
    hipsparseSpGEMMAlg_t algorithm, hipsparseSpGEMMDescr_t product, float fraction, size_t *own_bytes, void *own_space, size_t *product_bytes) {
  (void)fraction;
  /* Not zero, so that the second call comes with a buffer. */
  if (!own_space) return *own_bytes = 4, HIPSPARSE_STATUS_SUCCESS;
  return hipsparseSpGEMM_compute(handle, of_a, of_b, alpha, a, b, beta, c, type, algorithm, product, product_bytes, NULL);
}

#endif
