// CUDA Fortran's module curand_device, for the XORWOW generator. It gives cuRAND's numbers.
#ifndef HIPIFY_FORTRAN_RANDOM_H
#define HIPIFY_FORTRAN_RANDOM_H

#include "fortran_threads.h"
#include "xorwow_seed.h"
#ifdef __HIP_PLATFORM_NVIDIA__
#include <curand_kernel.h>
#define HIPIFY_RANDOM(name) ::cu##name
#else
#include <hiprand/hiprand_kernel.h>
#define HIPIFY_RANDOM(name) ::hip##name
#endif

namespace fortran {

// As large as the Fortran type.
struct curandStateXORWOW {
  long bits[6];
  HIPIFY_DEVICE auto *state() {
    static_assert(sizeof(HIPIFY_RANDOM(randStateXORWOW_t)) <= sizeof bits);
    return (HIPIFY_RANDOM(randStateXORWOW_t) *)bits;
  }
};

HIPIFY_DEVICE void curand_init(long seed, long sequence, long offset, curandStateXORWOW &h) {
  HIPIFY_RANDOM(rand_init)(hipify_xorwow_seed(seed), sequence, offset, h.state());
}
HIPIFY_DEVICE int curand(curandStateXORWOW &h) { return HIPIFY_RANDOM(rand)(h.state()); }
HIPIFY_DEVICE float curand_uniform(curandStateXORWOW &h) { return HIPIFY_RANDOM(rand_uniform)(h.state()); }
HIPIFY_DEVICE float curand_normal(curandStateXORWOW &h) { return HIPIFY_RANDOM(rand_normal)(h.state()); }
HIPIFY_DEVICE double curand_uniform_double(curandStateXORWOW &h) { return HIPIFY_RANDOM(rand_uniform_double)(h.state()); }
HIPIFY_DEVICE double curand_normal_double(curandStateXORWOW &h) { return HIPIFY_RANDOM(rand_normal_double)(h.state()); }

}  // namespace fortran
#undef HIPIFY_RANDOM
#endif
