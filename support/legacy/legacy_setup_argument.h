// The C++ form of cudaSetupArgument, which takes the value itself.
#ifndef HIPIFY_LEGACY_SETUP_ARGUMENT_H
#define HIPIFY_LEGACY_SETUP_ARGUMENT_H

#include <hip/hip_runtime_api.h>

namespace hipify {

// By value, so that an array becomes the pointer that the kernel takes.
template <typename Argument> inline hipError_t setupArgument(Argument argument, size_t offset) {
  return hipSetupArgument(&argument, sizeof argument, offset);
}

}  // namespace hipify

#endif
