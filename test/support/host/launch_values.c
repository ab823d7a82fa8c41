#include "check.h"
#include "host_hints.h"
#include "legacy_launch.h"

typedef struct {
  void *data;
  int count;
  float scale;
} Arguments;

static struct {
  hipFunction_t function;
  unsigned shape[7];
  hipStream_t stream;
  size_t bytes;
  Arguments arguments;
} launched;

hipError_t hipModuleLaunchKernel(hipFunction_t function, unsigned gridX, unsigned gridY, unsigned gridZ, unsigned blockX,
                                 unsigned blockY, unsigned blockZ, unsigned shared, hipStream_t stream,
                                 void **parameters, void **extra) {
  const unsigned shape[] = {gridX, gridY, gridZ, blockX, blockY, blockZ, shared};
  CHECK(!parameters);
  launched.function = function;
  memcpy(launched.shape, shape, sizeof shape);
  launched.stream = stream;
  launched.bytes = 0;
  if (extra) {
    CHECK(extra[0] == HIP_LAUNCH_PARAM_BUFFER_POINTER && extra[2] == HIP_LAUNCH_PARAM_BUFFER_SIZE);
    CHECK(extra[4] == HIP_LAUNCH_PARAM_END);
    launched.bytes = *(size_t *)extra[3];
    memcpy(&launched.arguments, extra[1], launched.bytes);
  }
  return blockX > 1024 ? hipErrorInvalidConfiguration : hipSuccess;
}

hipError_t launchInOtherUnit(hipFunction_t function, hipStream_t stream);

int main(void) {
  static char objects[3];
  const hipFunction_t first = (hipFunction_t)&objects[0], second = (hipFunction_t)&objects[1];
  const hipStream_t stream = (hipStream_t)&objects[2];
  const unsigned firstShape[] = {5, 6, 1, 16, 8, 2, 256}, secondShape[] = {1, 1, 1, 64, 1, 1, 0};
  void *data = objects;

  CHECK(!hipifyParamSetv(first, 0, &data, sizeof data) && !hipifyParamSeti(first, 8, 42));
  CHECK(!hipifyParamSetf(first, 12, 1.5f) && !hipifyParamSetSize(first, sizeof(Arguments)));
  CHECK(!hipifyFuncSetBlockShape(first, 16, 8, 2) && !hipifyFuncSetSharedSize(first, 256));
  CHECK(!hipifyFuncSetBlockShape(second, 64, 1, 1));
  data = NULL;

  CHECK(!launchInOtherUnit(first, stream));
  CHECK(launched.function == first && launched.stream == stream && launched.bytes == sizeof(Arguments));
  CHECK(!memcmp(launched.shape, firstShape, sizeof firstShape));
  CHECK(launched.arguments.data == objects && launched.arguments.count == 42 && launched.arguments.scale == 1.5f);

  CHECK(!hipifyLaunch(second) && launched.function == second && !launched.stream && launched.bytes == 0);
  CHECK(!memcmp(launched.shape, secondShape, sizeof secondShape));

  /* What is not set again stays. */
  CHECK(!hipifyParamSeti(first, 8, 43) && !hipifyLaunchGrid(first, 5, 6));
  CHECK(launched.arguments.data == objects && launched.arguments.count == 43);

  CHECK(!hipifyParamSeti(first, 4092, 0) && hipifyParamSeti(first, 4093, 0) == hipErrorInvalidValue);
  CHECK(hipifyParamSeti(first, -4, 0) == hipErrorInvalidValue && hipifyParamSetSize(first, 4097) == hipErrorInvalidValue);
  CHECK(hipifyParamSetv(first, 8, objects, ~0u) == hipErrorInvalidValue);
  CHECK(hipifyLaunch(NULL) == hipErrorInvalidHandle && hipifyLaunchGrid(first, 0, 1) == hipErrorInvalidValue);
  CHECK(!hipifyFuncSetBlockShape(second, 2048, 1, 1) && hipifyLaunch(second) == hipErrorInvalidConfiguration);

  CHECK(!hipifyParamSetTexRef(first, HIPIFY_PARAM_TR_DEFAULT, objects));
  CHECK(!hipifyFuncSetCacheConfig(first, hipFuncCachePreferL1) && !hipifyProfilerStart() && !hipifyProfilerStop());
  return puts("done") < 0;
}
