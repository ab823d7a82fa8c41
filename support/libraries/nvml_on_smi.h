/* NVML's common queries, on AMD's SMI library. It is loaded by nvmlInit, so a build needs neither its header nor -l. */
#ifndef HIPIFY_NVML_ON_SMI_H
#define HIPIFY_NVML_ON_SMI_H

#ifdef __HIP_PLATFORM_NVIDIA__
#include <nvml.h>
#else
#include "host_linkage.h"
#include <dlfcn.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
  NVML_SUCCESS, NVML_ERROR_UNINITIALIZED, NVML_ERROR_INVALID_ARGUMENT, NVML_ERROR_NOT_SUPPORTED, NVML_ERROR_NO_PERMISSION,
  NVML_ERROR_NOT_FOUND = 6, NVML_ERROR_INSUFFICIENT_SIZE, NVML_ERROR_DRIVER_NOT_LOADED = 9, NVML_ERROR_LIBRARY_NOT_FOUND = 12,
  NVML_ERROR_UNKNOWN = 999
} nvmlReturn_t;
typedef enum { NVML_TEMPERATURE_GPU } nvmlTemperatureSensors_t;
typedef enum { NVML_TEMPERATURE_THRESHOLD_SHUTDOWN, NVML_TEMPERATURE_THRESHOLD_SLOWDOWN } nvmlTemperatureThresholds_t;
typedef enum { NVML_CLOCK_GRAPHICS, NVML_CLOCK_SM, NVML_CLOCK_MEM } nvmlClockType_t;
typedef struct { unsigned long long total, free, used; } nvmlMemory_t;
typedef struct { unsigned gpu, memory; } nvmlUtilization_t;
/* The device's index, plus one. */
typedef struct hipifyNvmlDevice *nvmlDevice_t;
#define NVML_DEVICE_NAME_BUFFER_SIZE 64
#define NVML_DEVICE_NAME_V2_BUFFER_SIZE 96
#define NVML_SYSTEM_DRIVER_VERSION_BUFFER_SIZE 80

extern void *hipifySmiLibrary;
HIPIFY_ONE_PER_PROGRAM void *hipifySmiLibrary;

HIPIFY_HOST_FUNCTION nvmlReturn_t hipifySmiStatus(int status) {
  return status == 0 ? NVML_SUCCESS : status == 1 ? NVML_ERROR_INVALID_ARGUMENT : status == 2 ? NVML_ERROR_NOT_SUPPORTED
       : status == 4 ? NVML_ERROR_NO_PERMISSION : status == 8 ? NVML_ERROR_DRIVER_NOT_LOADED : status == 11 ? NVML_ERROR_INSUFFICIENT_SIZE : NVML_ERROR_UNKNOWN;
}
#define HIPIFY_SMI(name, parameters, ...)                                   \
  (!hipifySmiLibrary ? NVML_ERROR_UNINITIALIZED                             \
   : !dlsym(hipifySmiLibrary, "rsmi_" #name) ? NVML_ERROR_NOT_SUPPORTED     \
   : hipifySmiStatus((__extension__(int(*) parameters) dlsym(hipifySmiLibrary, "rsmi_" #name))(__VA_ARGS__)))
#define HIPIFY_SMI_INDEX ((uint32_t)(uintptr_t)device - 1)

HIPIFY_HOST_FUNCTION nvmlReturn_t nvmlInit(void) {
  const char *const names[] = {"librocm_smi64.so", "librocm_smi64.so.1", "librocm_smi64.so.7", "/opt/rocm/lib/librocm_smi64.so"};
  size_t at;
  for (at = 0; !hipifySmiLibrary && at < sizeof names / sizeof *names; ++at) hipifySmiLibrary = dlopen(names[at], RTLD_NOW);
  return hipifySmiLibrary ? HIPIFY_SMI(init, (uint64_t), 0) : NVML_ERROR_LIBRARY_NOT_FOUND;
}
HIPIFY_HOST_FUNCTION nvmlReturn_t nvmlShutdown(void) { return HIPIFY_SMI(shut_down, (void), ); }
HIPIFY_HOST_FUNCTION const char *nvmlErrorString(nvmlReturn_t status) {
  const char *const texts[] = {"Success", "Uninitialized", "Invalid Argument", "Not Supported", "Insufficient Permissions"};
  return status <= NVML_ERROR_NO_PERMISSION ? texts[status] : status == NVML_ERROR_LIBRARY_NOT_FOUND ? "librocm_smi64 was not found"
       : status == NVML_ERROR_DRIVER_NOT_LOADED ? "Driver Not Loaded" : status == NVML_ERROR_INSUFFICIENT_SIZE ? "Insufficient Size" : "Unknown Error";
}

HIPIFY_HOST_FUNCTION nvmlReturn_t nvmlDeviceGetCount(unsigned *count) { return HIPIFY_SMI(num_monitor_devices, (uint32_t *), count); }
HIPIFY_HOST_FUNCTION nvmlReturn_t nvmlDeviceGetHandleByIndex(unsigned index, nvmlDevice_t *device) {
  unsigned count = 0;
  const nvmlReturn_t status = nvmlDeviceGetCount(&count);
  *device = (nvmlDevice_t)((uintptr_t)index + 1);
  return status == NVML_SUCCESS && index >= count ? NVML_ERROR_INVALID_ARGUMENT : status;
}
HIPIFY_HOST_FUNCTION nvmlReturn_t nvmlDeviceGetName(nvmlDevice_t device, char *name, unsigned size) {
  return HIPIFY_SMI(dev_name_get, (uint32_t, char *, size_t), HIPIFY_SMI_INDEX, name, size);
}
HIPIFY_HOST_FUNCTION nvmlReturn_t nvmlSystemGetDriverVersion(char *version, unsigned size) {
  return HIPIFY_SMI(version_str_get, (int, char *, uint32_t), 0, version, size);
}

HIPIFY_HOST_FUNCTION nvmlReturn_t nvmlDeviceGetMemoryInfo(nvmlDevice_t device, nvmlMemory_t *memory) {
  uint64_t total = 0, used = 0;
  nvmlReturn_t status = HIPIFY_SMI(dev_memory_total_get, (uint32_t, int, uint64_t *), HIPIFY_SMI_INDEX, 0, &total);
  if (status == NVML_SUCCESS) status = HIPIFY_SMI(dev_memory_usage_get, (uint32_t, int, uint64_t *), HIPIFY_SMI_INDEX, 0, &used);
  memory->total = total, memory->used = used, memory->free = total - used;
  return status;
}
HIPIFY_HOST_FUNCTION nvmlReturn_t nvmlDeviceGetUtilizationRates(nvmlDevice_t device, nvmlUtilization_t *use) {
  const nvmlReturn_t status = HIPIFY_SMI(dev_busy_percent_get, (uint32_t, uint32_t *), HIPIFY_SMI_INDEX, &use->gpu);
  return status == NVML_SUCCESS ? HIPIFY_SMI(dev_memory_busy_percent_get, (uint32_t, uint32_t *), HIPIFY_SMI_INDEX, &use->memory) : status;
}

/* At the chip's edge, or at its hottest spot where it has no sensor there, as on an MI300. */
HIPIFY_HOST_FUNCTION nvmlReturn_t hipifySmiDegrees(nvmlDevice_t device, int metric, unsigned *degrees) {
  int64_t thousandths = 0;
  nvmlReturn_t status = NVML_ERROR_NOT_SUPPORTED;
  uint32_t sensor;
  for (sensor = 0; sensor < 2 && status != NVML_SUCCESS; ++sensor)
    status = HIPIFY_SMI(dev_temp_metric_get, (uint32_t, uint32_t, int, int64_t *), HIPIFY_SMI_INDEX, sensor, metric, &thousandths);
  *degrees = (unsigned)(thousandths / 1000);
  return status;
}
HIPIFY_HOST_FUNCTION nvmlReturn_t nvmlDeviceGetTemperature(nvmlDevice_t device, nvmlTemperatureSensors_t sensor, unsigned *degrees) {
  return sensor == NVML_TEMPERATURE_GPU ? hipifySmiDegrees(device, 0, degrees) : NVML_ERROR_INVALID_ARGUMENT;
}
HIPIFY_HOST_FUNCTION nvmlReturn_t nvmlDeviceGetTemperatureThreshold(nvmlDevice_t device, nvmlTemperatureThresholds_t which, unsigned *degrees) {
  const int critical = 5, emergency = 7;
  return hipifySmiDegrees(device, which == NVML_TEMPERATURE_THRESHOLD_SHUTDOWN ? emergency : critical, degrees);
}

HIPIFY_HOST_FUNCTION nvmlReturn_t nvmlDeviceGetPowerUsage(nvmlDevice_t device, unsigned *milliwatts) {
  uint64_t microwatts = 0;
  int kind = 0;
  const nvmlReturn_t status = HIPIFY_SMI(dev_power_get, (uint32_t, uint64_t *, int *), HIPIFY_SMI_INDEX, &microwatts, &kind);
  *milliwatts = (unsigned)(microwatts / 1000);
  return status;
}
HIPIFY_HOST_FUNCTION nvmlReturn_t nvmlDeviceGetPowerManagementLimit(nvmlDevice_t device, unsigned *milliwatts) {
  uint64_t microwatts = 0;
  const nvmlReturn_t status = HIPIFY_SMI(dev_power_cap_get, (uint32_t, uint32_t, uint64_t *), HIPIFY_SMI_INDEX, 0, &microwatts);
  *milliwatts = (unsigned)(microwatts / 1000);
  return status;
}
HIPIFY_HOST_FUNCTION nvmlReturn_t nvmlDeviceGetFanSpeed(nvmlDevice_t device, unsigned *percent) {
  int64_t speed = 0;
  uint64_t most = 0;
  nvmlReturn_t status = HIPIFY_SMI(dev_fan_speed_get, (uint32_t, uint32_t, int64_t *), HIPIFY_SMI_INDEX, 0, &speed);
  if (status == NVML_SUCCESS) status = HIPIFY_SMI(dev_fan_speed_max_get, (uint32_t, uint32_t, uint64_t *), HIPIFY_SMI_INDEX, 0, &most);
  *percent = most ? (unsigned)(100 * (uint64_t)speed / most) : 0;
  return status;
}

HIPIFY_HOST_FUNCTION nvmlReturn_t hipifySmiClock(nvmlDevice_t device, nvmlClockType_t clock, int is_highest, unsigned *megahertz) {
  struct { char has_deep_sleep; uint32_t count, current; uint64_t hertz[33]; } levels = {0, 0, 0, {0}};
  const nvmlReturn_t status = HIPIFY_SMI(dev_gpu_clk_freq_get, (uint32_t, int, void *), HIPIFY_SMI_INDEX, clock == NVML_CLOCK_MEM ? 4 : 0, &levels);
  const uint32_t level = is_highest ? levels.count - 1 : levels.current;
  if (status != NVML_SUCCESS || level >= 33) return status != NVML_SUCCESS ? status : NVML_ERROR_NOT_SUPPORTED;
  *megahertz = (unsigned)(levels.hertz[level] / 1000000);
  return status;
}
HIPIFY_HOST_FUNCTION nvmlReturn_t nvmlDeviceGetClockInfo(nvmlDevice_t device, nvmlClockType_t clock, unsigned *megahertz) {
  return hipifySmiClock(device, clock, 0, megahertz);
}
HIPIFY_HOST_FUNCTION nvmlReturn_t nvmlDeviceGetMaxClockInfo(nvmlDevice_t device, nvmlClockType_t clock, unsigned *megahertz) {
  return hipifySmiClock(device, clock, 1, megahertz);
}

#define nvmlInit_v2 nvmlInit
#define nvmlDeviceGetCount_v2 nvmlDeviceGetCount
#define nvmlDeviceGetHandleByIndex_v2 nvmlDeviceGetHandleByIndex

#ifdef __cplusplus
}
#endif
#endif
#endif
