// A cuFFT plan is an integer, and a hipFFT plan a pointer: Fortran gets its number in a table.
#ifndef HIPIFY_FORTRAN_CUFFT_H
#define HIPIFY_FORTRAN_CUFFT_H

#include <hipfft/hipfft.h>
#include <deque>
#include <mutex>
#include "fortran_forward.h"

namespace fortran {

static std::mutex plans_guard;
static std::deque<hipfftHandle> plans(1);

template <> struct Conversion<hipfftHandle> {
  static hipfftHandle of_integer(long number) {
    const std::lock_guard<std::mutex> lock(plans_guard);
    return size_t(int(number)) < plans.size() ? plans[int(number)] : hipfftHandle();
  }
};
template <> struct Conversion<hipfftHandle *> {
  static hipfftHandle *of_address(void *number) {
    const std::lock_guard<std::mutex> lock(plans_guard);
    *(int *)number = plans.size();
    return &plans.emplace_back();
  }
};

}  // namespace fortran
#endif
