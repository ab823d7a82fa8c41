// CUDA Fortran takes a factor such as alpha from the host or from the GPU, and sets the handle's pointer mode to match.
#ifndef HIPIFY_FORTRAN_SCALARS_H
#define HIPIFY_FORTRAN_SCALARS_H

#include "fortran_forward.h"

namespace fortran {

// The handle is the first argument. Its mode is put back after the call.
template <class Handle, class Mode, class Status> struct PointerMode {
  Handle handle;
  Status (*set)(Handle, Mode);
  Mode earlier{};

  PointerMode(const Given *given, Status (*get)(Handle, Mode *), Status (*set)(Handle, Mode), Mode host, Mode device)
      : handle((Handle)given[0]->integer()), set(set) {
    bool has_host_number = false, has_device_scalar = false;
    for (size_t i = 1; i < most_arguments; ++i) {
      if (!given[i] || given[i]->rank > 0 || given[i]->is_derived()) continue;
      const bool is_on_device = device_holding(given[i]->data) >= 0;
      has_host_number |= !is_on_device && !given[i]->is_integer();
      has_device_scalar |= is_on_device;
    }
    (void)get(handle, &earlier);
    // An element may also stand for the array that starts there, so a number on the host decides.
    (void)set(handle, has_device_scalar && !has_host_number ? device : host);
  }
  ~PointerMode() { (void)set(handle, earlier); }
};

}  // namespace fortran
#endif
