/* hipSPARSELt's choice of an algorithm owns nothing. */
#ifndef HIPIFY_SPARSE_LT_H
#define HIPIFY_SPARSE_LT_H

#include "host_linkage.h"
#include <hipsparse/hipsparse.h>

HIPIFY_HOST_FUNCTION hipsparseStatus_t hipifySparseLtMatmulAlgSelectionDestroy(const void *selection) {
  return selection ? HIPSPARSE_STATUS_SUCCESS : HIPSPARSE_STATUS_INVALID_VALUE;
}

#endif
