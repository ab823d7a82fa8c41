// Tells fortran_launch.cpp of the kernels and the module data, which Fortran asks for by name.
#ifndef HIPIFY_FORTRAN_REGISTRY_H
#define HIPIFY_FORTRAN_REGISTRY_H

namespace fortran {

struct Parameter {
  enum Kind { value, address, array, bounded, loop, reduction, outcome } kind;
  // Of the value or of one element. 0 is not checked.
  int size;
  // For a loop, its axis.
  int rank = 0;
  void (*combine)(void *total, const void *part) = nullptr;
};

struct Kernel {
  const void *function;
  const Parameter *parameters;
  int count;
  bool is_cooperative;
};

struct Symbol {
  void *(*address)();
  // Those of an array of fixed shape: each dimension's lower bound and extent.
  long lowers[15], extents[15];
};

bool enter(const char *name, Kernel kernel);
bool enter(const char *name, Symbol symbol);

}  // namespace fortran
#endif
