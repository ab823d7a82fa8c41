// Starts a kernel with Fortran's arguments.
#ifndef HIPIFY_FORTRAN_LAUNCH_H
#define HIPIFY_FORTRAN_LAUNCH_H

#include "fortran_descriptor.h"
#include "fortran_registry.h"

namespace fortran {

// What stood between <<< and >>>. A size of -1 was a star.
struct Chevrons {
  int grid[3], block[3];
  size_t shared_bytes;
  hipStream_t stream;
};

const Kernel &kernel_named(Given name);
void launch(const std::string &name, const Kernel &kernel, Chevrons chevrons, const Given *arguments);

}  // namespace fortran
#endif
