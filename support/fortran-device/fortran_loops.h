// The parameters of a kernel that was a `!$cuf kernel do` loop.
#ifndef HIPIFY_FORTRAN_LOOPS_H
#define HIPIFY_FORTRAN_LOOPS_H

#include "fortran_threads.h"

namespace fortran {

// An array with the lower bounds that it has on the host.
template <class T, int Rank> struct Bounded : Array<T, Rank> {};

// The values of one loop's variable. The threads share them out along an axis: 0 is x, and 3 or more is none.
template <int Axis> struct Loop {
  long first, step, count;

  struct Turn {
    const Loop &loop;
    long index;
    HIPIFY_DEVICE long operator*() const { return loop.first + index * loop.step; }
    HIPIFY_DEVICE bool operator!=(const Turn &end) const { return index < end.index; }
    HIPIFY_DEVICE void operator++() { index += Axis > 2 ? 1 : along(grid_dim()) * along(block_dim()); }
  };
  static HIPIFY_DEVICE long along(Dim3 sizes) { return Axis == 0 ? sizes.x : Axis == 1 ? sizes.y : sizes.z; }
  HIPIFY_DEVICE Turn begin() const {
    return {*this, Axis > 2 ? 0 : (along(block_idx()) - 1) * along(block_dim()) + along(thread_idx()) - 1};
  }
  HIPIFY_DEVICE Turn end() const { return {*this, count}; }
};

#define HIPIFY_COMBINATION(Name, neutral, combined)                           \
  template <class T> struct Name {                                            \
    using Value = T;                                                          \
    static HIPIFY_BOTH T start() { return neutral; }                          \
    static HIPIFY_BOTH T combine(T a, T b) { return combined; }               \
  };
HIPIFY_COMBINATION(Sum, 0, a + b)
HIPIFY_COMBINATION(Product, 1, a * b)
HIPIFY_COMBINATION(Maximum, std::is_integral_v<T> ? T(-huge<T> - 1) : T(-INFINITY), max(a, b))
HIPIFY_COMBINATION(Minimum, std::is_integral_v<T> ? T(huge<T>) : T(INFINITY), min(a, b))
HIPIFY_COMBINATION(AllBits, -1, a & b)
HIPIFY_COMBINATION(AnyBits, 0, a | b)
HIPIFY_COMBINATION(OddBits, 0, a ^ b)
HIPIFY_COMBINATION(AllTrue, true, a && b)
HIPIFY_COMBINATION(AnyTrue, false, a || b)
#undef HIPIFY_COMBINATION

// Each block leaves one partial result, and the host combines them in a fixed order.
template <class How> struct Reduction {
  using T = typename How::Value;
  T *partials;

  HIPIFY_DEVICE T start() const { return How::start(); }
  __device__ void finish(T own) const {
    __shared__ T values[1024];
    const int place = place_in_block();
    values[place] = own;
    for (int left = threads_in_block(); __syncthreads(), left > 1; left = (left + 1) / 2)
      if (place < left / 2) values[place] = How::combine(values[place], values[place + (left + 1) / 2]);
    if (place == 0) partials[place_in_grid()] = values[0];
  }
};

// A host scalar that the loop only sets. It is copied to the GPU and back.
template <class T> struct Outcome {
  T *address;
  HIPIFY_DEVICE T &operator*() const { return *address; }
};

}  // namespace fortran
#endif
