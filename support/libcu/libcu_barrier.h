// libcu++'s barriers, latches and semaphores, as counters that threads wait on.
#ifndef HIPIFY_LIBCU_BARRIER_H
#define HIPIFY_LIBCU_BARRIER_H

#include "libcu_atomic.h"

#ifdef __HIP_PLATFORM_NVIDIA__
#include <cuda/barrier>
#include <cuda/latch>
#include <cuda/semaphore>
#else
#include <new>

namespace hipify {
namespace libcu {

// The lanes of a wavefront meet here, so that none starts to wait before the others have done what comes above.
HIPIFY_LIBCU void reconverge() {
#ifdef __HIP_DEVICE_COMPILE__
  __builtin_amdgcn_wave_barrier();
#endif
}

struct no_completion {
  HIPIFY_LIBCU void operator()() const {}
};

template <thread_scope Scope, class Completion = no_completion> class barrier : Completion {
  // The phase's parity, the arrivals that a phase takes, and those still to come. Programs count on 8 bytes.
  static constexpr unsigned long long phase = 1ull << 63, one_expected = 1ull << 32;
  atomic<unsigned long long, Scope> state;

 public:
  using arrival_token = unsigned long long;
  static constexpr ptrdiff_t max() { return (1 << 20) - 1; }
  barrier() = default;
  __host__ __device__ barrier(ptrdiff_t expected, Completion completion = Completion())
      : Completion(completion), state(expected * (one_expected + 1)) {}
  friend HIPIFY_LIBCU void init(barrier *at, ptrdiff_t expected) { new (at) barrier(expected); }
  friend HIPIFY_LIBCU void init(barrier *at, ptrdiff_t expected, Completion completion) { new (at) barrier(expected, completion); }

  HIPIFY_LIBCU arrival_token arrive(ptrdiff_t count = 1) {
    const unsigned long long before = state.fetch_sub(count, memory_order_acq_rel);
    if (unsigned(before) == count) {
      static_cast<Completion &>(*this)();
      state.fetch_add(phase + (before & ~phase) / one_expected, memory_order_release);
    }
    reconverge();
    return before & phase;
  }
  HIPIFY_LIBCU bool try_wait_parity(bool parity) const { return bool(state.load(memory_order_acquire) & phase) != parity; }
  HIPIFY_LIBCU void wait_parity(bool parity) const {
    while (!try_wait_parity(parity)) pause();
  }
  HIPIFY_LIBCU void wait(arrival_token &&token) const { wait_parity(token != 0); }
  HIPIFY_LIBCU void arrive_and_wait() { wait(arrive()); }
  HIPIFY_LIBCU void arrive_and_drop() {
    state.fetch_sub(one_expected, memory_order_relaxed);
    (void)arrive();
  }
};

template <thread_scope Scope> class latch {
  atomic<ptrdiff_t, Scope> left;

 public:
  __host__ __device__ constexpr explicit latch(ptrdiff_t expected) : left(expected) {}
  HIPIFY_LIBCU void count_down(ptrdiff_t count = 1) { left.fetch_sub(count, memory_order_release), reconverge(); }
  HIPIFY_LIBCU bool try_wait() const { return left.load(memory_order_acquire) == 0; }
  HIPIFY_LIBCU void wait() const {
    while (!try_wait()) pause();
  }
  HIPIFY_LIBCU void arrive_and_wait(ptrdiff_t count = 1) { count_down(count), wait(); }
};

template <thread_scope Scope, ptrdiff_t Most = 0x7fffffff> class counting_semaphore {
  atomic<int, Scope> available;

 public:
  static constexpr ptrdiff_t max() { return Most; }
  __host__ __device__ constexpr counting_semaphore(ptrdiff_t count = 0) : available(int(count)) {}
  HIPIFY_LIBCU void release(ptrdiff_t count = 1) { available.fetch_add(int(count), memory_order_release); }
  HIPIFY_LIBCU bool try_acquire() {
    for (int seen = available.load(memory_order_relaxed); seen > 0;)
      if (available.compare_exchange_strong(seen, seen - 1, memory_order_acquire)) return true;
    return false;
  }
  HIPIFY_LIBCU void acquire() {
    while (!try_acquire()) pause();
  }
};
template <thread_scope Scope> using binary_semaphore = counting_semaphore<Scope, 1>;

}  // namespace libcu

namespace libcu_std {
template <class Completion = libcu::no_completion> using barrier = libcu::barrier<libcu::thread_scope_system, Completion>;
using latch = libcu::latch<libcu::thread_scope_system>;
template <ptrdiff_t Most = 0x7fffffff> using counting_semaphore = libcu::counting_semaphore<libcu::thread_scope_system, Most>;
using binary_semaphore = counting_semaphore<1>;
}  // namespace libcu_std
}  // namespace hipify
#endif
#endif
