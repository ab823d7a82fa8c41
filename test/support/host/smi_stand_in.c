/* Two GPUs as AMD's SMI library shows them, in its units. Like an MI300, they have no sensor at the edge. */
#include <stdint.h>
#include <stdio.h>

struct levels { char has_deep_sleep; uint32_t count, current; uint64_t hertz[33]; };

int rsmi_init(uint64_t flags) { return (int)flags; }
int rsmi_shut_down(void) { return 0; }
int rsmi_num_monitor_devices(uint32_t *count) { return *count = 2, 0; }
int rsmi_dev_name_get(uint32_t device, char *name, size_t size) { return snprintf(name, size, "gpu%u", device), 0; }
int rsmi_dev_memory_total_get(uint32_t device, int kind, uint64_t *bytes) { return *bytes = 6000000000 + device, kind; }
int rsmi_dev_memory_usage_get(uint32_t device, int kind, uint64_t *bytes) { return *bytes = 1000000000 + device, kind; }
int rsmi_dev_busy_percent_get(uint32_t device, uint32_t *percent) { return *percent = 70 + device, 0; }
int rsmi_dev_memory_busy_percent_get(uint32_t device, uint32_t *percent) { return *percent = 30 + device, 0; }
int rsmi_dev_temp_metric_get(uint32_t device, uint32_t sensor, int metric, int64_t *thousandths) {
  return *thousandths = 54000 + 1000 * device + metric, sensor == 1 ? 0 : 2;
}
int rsmi_dev_power_get(uint32_t device, uint64_t *microwatts, int *kind) { return *microwatts = 250000000 * device, *kind = 0; }
int rsmi_dev_gpu_clk_freq_get(uint32_t device, int clock, struct levels *levels) {
  levels->count = 2, levels->current = device, levels->hertz[0] = 500000000, levels->hertz[1] = 2100000000;
  return clock;
}
