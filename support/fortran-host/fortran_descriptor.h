// What C gets for a Fortran argument of any type and rank, and what the runtime's files share.
#ifndef HIPIFY_FORTRAN_DESCRIPTOR_H
#define HIPIFY_FORTRAN_DESCRIPTOR_H

#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <string>

namespace fortran {

// The CFI_cdesc_t of Fortran 2018. gfortran and flang differ only in how they name the type.
struct Descriptor {
  char *data;
  size_t element_size;
  int version;
  unsigned char rank;
#ifdef HIPIFY_FLANG
  signed char type;
  unsigned char others[2];
  bool is_integer() const { return type >= 1 && type <= 24; }
  bool is_real() const { return type >= 25 && type <= 31; }
  bool is_derived() const { return type == 41 || type == 42; }
#else
  unsigned char attribute;
  short type;
  bool is_integer() const { return (type & 255) == 1; }
  bool is_real() const { return (type & 255) == 3; }
  bool is_derived() const { return type == 6 || type == 7; }
#endif
  struct { long lower, extent, stride; } dimension[15];

  long count() const {
    long count = 1;
    for (int d = 0; d < rank; ++d) count *= dimension[d].extent > 0 ? dimension[d].extent : 0;
    return count;
  }
  bool has_gaps() const {
    long next = element_size;
    for (int d = 0; d < rank; next *= dimension[d++].extent)
      if (dimension[d].extent > 1 && dimension[d].stride != next) return true;
    return false;
  }
  // A c_ptr, a c_devptr or a library's handle.
  bool holds_address() const { return rank == 0 && element_size == sizeof(void *) && is_derived(); }
  char *address() const { return holds_address() ? *(char **)data : data; }
  // CUDA Fortran counts elements, and bytes only through a c_ptr.
  size_t unit() const { return holds_address() ? 1 : element_size; }
  long integer(int index = 0) const {
    const char *at = data + (rank > 0 ? index * dimension[0].stride : 0);
    return element_size == 8 ? *(long *)at : element_size == 2 ? *(short *)at : element_size == 1 ? *at : *(int *)at;
  }
  std::string text() const { return std::string(data, element_size); }
};

// Null for an optional argument that is absent.
using Given = const Descriptor *;

[[noreturn]] inline void fail(const std::string &what) {
  fprintf(stderr, "%s\n", what.c_str());
  exit(127);
}
inline void check(hipError_t status, const char *doing) {
  if (status != hipSuccess) fail(std::string(doing) + " failed: " + hipGetErrorString(status));
}

// The GPU that holds this device or managed memory, or -1 for the host's.
int device_holding(const void *address, bool *is_managed = nullptr);
// What cudaforSetDefaultStream chose for the array at this address, or else for the thread.
hipStream_t default_stream(const void *address = nullptr);

}  // namespace fortran
#endif
