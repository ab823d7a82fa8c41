#include "legacy_launch.h"

extern "C" hipError_t launchInOtherUnit(hipFunction_t function, hipStream_t stream) {
  return hipifyLaunchGridAsync(function, 5, 6, stream);
}
