// What the modules cublas and cublas_v2 do beyond passing their arguments on.
#ifndef HIPIFY_FORTRAN_CUBLAS_H
#define HIPIFY_FORTRAN_CUBLAS_H

#include "legacy_cublas.h"
#include "fortran_scalars.h"

namespace fortran {

inline auto blas_pointer_mode(const Given *given) {
  return PointerMode(given, hipblasGetPointerMode, hipblasSetPointerMode, HIPBLAS_POINTER_MODE_HOST, HIPBLAS_POINTER_MODE_DEVICE);
}

}  // namespace fortran
#endif
