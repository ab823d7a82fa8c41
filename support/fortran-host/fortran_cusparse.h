// What the module cusparse does beyond passing its arguments on.
#ifndef HIPIFY_FORTRAN_CUSPARSE_H
#define HIPIFY_FORTRAN_CUSPARSE_H

#include <hipsparse/hipsparse.h>
#include "fortran_scalars.h"

namespace fortran {

inline auto sparse_pointer_mode(const Given *given) {
  return PointerMode(given, hipsparseGetPointerMode, hipsparseSetPointerMode, HIPSPARSE_POINTER_MODE_HOST, HIPSPARSE_POINTER_MODE_DEVICE);
}

}  // namespace fortran
#endif
