// The functions of the module curand that go by the type of their array.
#ifndef HIPIFY_FORTRAN_CURAND_H
#define HIPIFY_FORTRAN_CURAND_H

#include <hiprand/hiprand.h>
#include "fortran_forward.h"

namespace fortran {

extern "C" int hipify_curandGenerateUniform(Given generator, Given array, Given num) {
  const Argument g{generator}, a{array}, n{num};
  return to_cuda(array->element_size == 8 ? hiprandGenerateUniformDouble(g, a, n) : hiprandGenerateUniform(g, a, n));
}
extern "C" int hipify_curandGenerateNormal(Given generator, Given array, Given num, Given mean, Given stddev) {
  const Argument g{generator}, a{array}, n{num}, m{mean}, s{stddev};
  return to_cuda(array->element_size == 8 ? hiprandGenerateNormalDouble(g, a, n, m, s) : hiprandGenerateNormal(g, a, n, m, s));
}
extern "C" int hipify_curandGenerate(Given generator, Given array, Given num, Given mean, Given stddev) {
  if (mean) return hipify_curandGenerateNormal(generator, array, num, mean, stddev);
  if (array->is_real()) return hipify_curandGenerateUniform(generator, array, num);
  const Argument g{generator}, a{array}, n{num};
  return to_cuda(array->element_size == 8 ? hiprandGenerateLongLong(g, a, n) : hiprandGenerate(g, a, n));
}

}  // namespace fortran
#endif
