// Calls every routine with a different value in each position, and compares what reaches hipBLAS.
// routines.h, written by the test, lists them; recorders.h sends each hipBLAS name to `record`.
#include "host_hipblas.h"
#include <cstdio>
#include <cstring>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

using Values = std::vector<double>;
static std::string routineCalled;
static Values received;
static double cells[16][2];

template <typename Value> Value numbered(int position) {
  if constexpr (std::is_pointer_v<Value>) return reinterpret_cast<Value>(cells[position]);
  else if constexpr (std::is_class_v<Value>) return Value(position, 0);
  else return static_cast<Value>(position);
}

template <typename Value> double numberOf(Value value) {
  if constexpr (std::is_class_v<Value>) return value.x;
  else if constexpr (!std::is_pointer_v<Value>) return static_cast<double>(value);
  else {
    for (int position = 0; position < 16; position++)
      if (static_cast<const void *>(value) == cells[position]) return position;
    return numberOf(*value);
  }
}

template <typename... Arguments> hipblasStatus_t record(const char *name, hipblasHandle_t, Arguments... arguments) {
  routineCalled = name;
  received = {numberOf(arguments)...};
  return HIPBLAS_STATUS_SUCCESS;
}

hipError_t hipGetDevice(int *device) { return *device = 0, hipSuccess; }
hipblasStatus_t hipblasCreate(hipblasHandle_t *handle) { return *handle = cells, HIPBLAS_STATUS_SUCCESS; }
hipblasStatus_t hipblasDestroy(hipblasHandle_t) { return HIPBLAS_STATUS_SUCCESS; }

#include "recorders.h"
#include "legacy_cublas.h"

// `options` holds the letters to pass, and `expected` what they must become. The letters come first.
template <typename Result, typename... Parameters, size_t... positions>
void checkRoutine(std::string name, Result (*routine)(Parameters...), const char *options, Values expected,
                  std::index_sequence<positions...>) {
  const size_t letters = std::strlen(options);
  routine(numbered<Parameters>(positions < letters ? options[positions] : positions + 1)...);
  for (size_t position = letters; position < sizeof...(positions); position++) expected.push_back(position + 1);
  if (!std::is_void_v<Result>) expected.push_back(0);
  if (name.substr(1) == "trmm") expected.insert(expected.end(), {10, 11});
  if (routineCalled != name || received != expected) std::printf("%s('%s') is forwarded wrongly\n", name.c_str(), options);
}

template <typename Result, typename... Parameters>
void checkRoutine(std::string name, Result (*routine)(Parameters...), const char *options, Values expected) {
  checkRoutine(name, routine, options, expected, std::index_sequence_for<Parameters...>());
}

int main() {
#include "routines.h"
  return puts("done") < 0;
}
