// What the stand-ins for libcu++ share. hipify::libcu is its namespace cuda, and hipify::libcu_std its cuda::std.
#ifndef HIPIFY_LIBCU_BASE_H
#define HIPIFY_LIBCU_BASE_H

#include "intrinsic.h"

#ifdef __HIP_PLATFORM_NVIDIA__
#include <cuda/std/type_traits>
namespace hipify {
namespace libcu {
using namespace ::cuda;
}
namespace libcu_std {
using namespace ::cuda::std;
}
}  // namespace hipify
#else
#include <stddef.h>

#define HIPIFY_LIBCU __host__ __device__ inline

namespace hipify {
// clang runs the standard library's constexpr functions on the device too. What is declared here hides the rest.
namespace libcu_std {
using namespace ::std;
}

namespace libcu {

enum thread_scope { thread_scope_system = 0, thread_scope_device = 1, thread_scope_block = 2, thread_scope_thread = 10 };

template <size_t Alignment> struct aligned_size_t {
  static constexpr size_t align = Alignment;
  size_t value;
  __host__ __device__ explicit constexpr aligned_size_t(size_t size) : value(size) {}
  __host__ __device__ constexpr operator size_t() const { return value; }
};

template <class A, class B> HIPIFY_LIBCU constexpr typename std::common_type<A, B>::type ceil_div(A a, B b) { return a / b + (a % b > 0); }

#define HIPIFY_CHOOSER(name, takes_second)                                                                     \
  template <class T = void> struct name {                                                                      \
    HIPIFY_LIBCU constexpr T operator()(const T &a, const T &b) const { return takes_second ? b : a; }         \
  };                                                                                                           \
  template <> struct name<void> {                                                                              \
    template <class A, class B>                                                                                \
    HIPIFY_LIBCU constexpr typename std::common_type<A, B>::type operator()(const A &a, const B &b) const {    \
      return takes_second ? b : a;                                                                             \
    }                                                                                                          \
  };
HIPIFY_CHOOSER(maximum, a < b)
HIPIFY_CHOOSER(minimum, !(a < b))
#undef HIPIFY_CHOOSER

// nvcc has to be told what a device lambda returns. clang knows.
template <class Result, class Function> HIPIFY_LIBCU Function proclaim_return_type(Function function) { return function; }

}  // namespace libcu
}  // namespace hipify
#endif
#endif
