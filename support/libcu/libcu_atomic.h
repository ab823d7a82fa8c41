// cuda::atomic and cuda::atomic_ref, on clang's atomics with a scope.
#ifndef HIPIFY_LIBCU_ATOMIC_H
#define HIPIFY_LIBCU_ATOMIC_H

#include "libcu_base.h"

#ifdef __HIP_PLATFORM_NVIDIA__
#include <cuda/atomic>
#include <cuda/std/atomic>
#else
#include <atomic>

#ifdef __HIP_DEVICE_COMPILE__
#define HIPIFY_ATOMIC(operation, ...) __hip_atomic_##operation(__VA_ARGS__, libcu::scope_number(Scope))
#define HIPIFY_ATOMIC_N HIPIFY_ATOMIC
#define HIPIFY_ATOMIC_SWAP(at, expected, desired, ...) HIPIFY_ATOMIC(compare_exchange_strong, at, expected, desired, __VA_ARGS__)
#else
#define HIPIFY_ATOMIC(operation, ...) __atomic_##operation(__VA_ARGS__)
#define HIPIFY_ATOMIC_N(operation, ...) __atomic_##operation##_n(__VA_ARGS__)
#define HIPIFY_ATOMIC_SWAP(at, expected, desired, ...) __atomic_compare_exchange_n(at, expected, desired, false, __VA_ARGS__)
#endif

namespace hipify {
namespace libcu {

using std::memory_order;
using std::memory_order_acq_rel;
using std::memory_order_acquire;
using std::memory_order_consume;
using std::memory_order_relaxed;
using std::memory_order_release;
using std::memory_order_seq_cst;

// clang's numbers for a thread, a block, the device and the system.
constexpr int scope_number(thread_scope scope) {
  return scope == thread_scope_thread ? 1 : scope == thread_scope_block ? 3 : scope == thread_scope_device ? 4 : 5;
}

// Lets the other wavefronts run while this one waits.
HIPIFY_LIBCU void pause() {
#ifdef __HIP_DEVICE_COMPILE__
  __builtin_amdgcn_s_sleep(1);
#endif
}

HIPIFY_LIBCU void atomic_thread_fence(memory_order order, thread_scope scope = thread_scope_system) {
  if (order == memory_order_relaxed) return;
#ifdef __HIP_DEVICE_COMPILE__
  if (scope == thread_scope_system) __threadfence_system();
  else if (scope == thread_scope_device) __threadfence();
  else __threadfence_block();
#else
  (void)scope, __atomic_thread_fence(int(order));
#endif
}

// The operations of both classes. `Holder` says where the value lies.
template <class T, thread_scope Scope, class Holder> class atomic_operations {
  static_assert(sizeof(T) <= 8 && (sizeof(T) & (sizeof(T) - 1)) == 0, "an atomic value has 1, 2, 4 or 8 bytes");
  template <size_t Bytes, class Narrow, class Wider> using sized = typename std::conditional<sizeof(T) == Bytes, Narrow, Wider>::type;
  using Bits = sized<1, unsigned char, sized<2, unsigned short, sized<4, unsigned, unsigned long long>>>;
  using Step = typename std::conditional<std::is_pointer<T>::value, ptrdiff_t, T>::type;
  HIPIFY_LIBCU Bits *at() const { return (Bits *)static_cast<const Holder *>(this)->address(); }
  static HIPIFY_LIBCU Bits bits(T value) { return emulation::same_bits<Bits>(value); }
  static HIPIFY_LIBCU T of(Bits bits) { return emulation::same_bits<T>(bits); }

  template <class Change> HIPIFY_LIBCU T update(Change change, memory_order order) const {
    T seen = load(memory_order_relaxed);
    while (!compare_exchange_strong(seen, change(seen), order)) {}
    return seen;
  }
  HIPIFY_LIBCU T add(Step step, memory_order order, std::true_type) const { return of(HIPIFY_ATOMIC(fetch_add, at(), Bits(step), int(order))); }
  HIPIFY_LIBCU T add(Step step, memory_order order, std::false_type) const { return update([=](T old) { return old + step; }, order); }

 public:
  using value_type = T;
  static constexpr bool is_always_lock_free = true;
  HIPIFY_LIBCU bool is_lock_free() const { return true; }

  HIPIFY_LIBCU T load(memory_order order = memory_order_seq_cst) const { return of(HIPIFY_ATOMIC_N(load, at(), int(order))); }
  HIPIFY_LIBCU void store(T value, memory_order order = memory_order_seq_cst) const { HIPIFY_ATOMIC_N(store, at(), bits(value), int(order)); }
  HIPIFY_LIBCU T exchange(T value, memory_order order = memory_order_seq_cst) const { return of(HIPIFY_ATOMIC_N(exchange, at(), bits(value), int(order))); }
  HIPIFY_LIBCU operator T() const { return load(); }

  HIPIFY_LIBCU bool compare_exchange_strong(T &expected, T desired, memory_order success, memory_order failure) const {
    Bits seen = bits(expected);
    if (HIPIFY_ATOMIC_SWAP(at(), &seen, bits(desired), int(success), int(failure))) return true;
    expected = of(seen);
    return false;
  }
  HIPIFY_LIBCU bool compare_exchange_strong(T &expected, T desired, memory_order order = memory_order_seq_cst) const {
    return compare_exchange_strong(expected, desired, order, order == memory_order_acq_rel ? memory_order_acquire : order == memory_order_release ? memory_order_relaxed : order);
  }
  template <class... Orders> HIPIFY_LIBCU bool compare_exchange_weak(T &expected, T desired, Orders... orders) const {
    return compare_exchange_strong(expected, desired, orders...);
  }

  HIPIFY_LIBCU T fetch_add(Step step, memory_order order = memory_order_seq_cst) const { return add(step, order, std::is_integral<T>()); }
  HIPIFY_LIBCU T fetch_sub(Step step, memory_order order = memory_order_seq_cst) const { return fetch_add(Step(0) - step, order); }
  HIPIFY_LIBCU T fetch_min(T value, memory_order order = memory_order_seq_cst) const { return update([=](T old) { return value < old ? value : old; }, order); }
  HIPIFY_LIBCU T fetch_max(T value, memory_order order = memory_order_seq_cst) const { return update([=](T old) { return old < value ? value : old; }, order); }
#define HIPIFY_BITWISE(name, symbol)                                                            \
  HIPIFY_LIBCU T fetch_##name(T value, memory_order order = memory_order_seq_cst) const {       \
    return of(HIPIFY_ATOMIC(fetch_##name, at(), bits(value), int(order)));                      \
  }                                                                                             \
  HIPIFY_LIBCU T operator symbol##=(T value) const { return fetch_##name(value) symbol value; }
  HIPIFY_BITWISE(and, &) HIPIFY_BITWISE(or, |) HIPIFY_BITWISE(xor, ^)
#undef HIPIFY_BITWISE
  HIPIFY_LIBCU T operator+=(Step step) const { return fetch_add(step) + step; }
  HIPIFY_LIBCU T operator-=(Step step) const { return fetch_sub(step) - step; }
  HIPIFY_LIBCU T operator++() const { return *this += 1; }
  HIPIFY_LIBCU T operator--() const { return *this -= 1; }
  HIPIFY_LIBCU T operator++(int) const { return fetch_add(1); }
  HIPIFY_LIBCU T operator--(int) const { return fetch_sub(1); }

  HIPIFY_LIBCU void wait(T old, memory_order order = memory_order_seq_cst) const {
    while (bits(load(order)) == bits(old)) pause();
  }
  HIPIFY_LIBCU void notify_one() const {}
  HIPIFY_LIBCU void notify_all() const {}
};

template <class T, thread_scope Scope = thread_scope_system, bool FitsWord = sizeof(T) <= 8 && (sizeof(T) & (sizeof(T) - 1)) == 0>
class atomic : public atomic_operations<T, Scope, atomic<T, Scope>> {
  alignas(sizeof(T)) mutable T held;

 public:
  atomic() = default;
  __host__ __device__ constexpr atomic(T value) : held(value) {}
  atomic(const atomic &) = delete;
  atomic &operator=(const atomic &) = delete;
  HIPIFY_LIBCU T operator=(T value) { return this->store(value), value; }
  HIPIFY_LIBCU T *address() const { return &held; }
};

// Other sizes carry a lock, as in libcu++. Memory of zeros is unlocked.
template <class T, thread_scope Scope> class atomic<T, Scope, false> {
  mutable T held;
  mutable atomic<unsigned, Scope> is_taken;

  // Lanes of a wavefront cannot wait for each other, so all stay in the loop until each has had its turn.
  template <class Work> HIPIFY_LIBCU void locked(Work work) const {
    for (bool is_done = false, goes_on = true; goes_on;) {
      if (!is_done && !is_taken.exchange(1, memory_order_acquire)) work(), is_done = true, is_taken.store(0, memory_order_release);
#ifdef __HIP_DEVICE_COMPILE__
      goes_on = __any(!is_done);
#else
      goes_on = !is_done;
#endif
    }
  }

 public:
  using value_type = T;
  static constexpr bool is_always_lock_free = false;
  HIPIFY_LIBCU bool is_lock_free() const { return false; }
  atomic() = default;
  __host__ __device__ constexpr atomic(T value) : held(value), is_taken(0) {}
  HIPIFY_LIBCU T exchange(T value, memory_order = memory_order_seq_cst) const {
    T old = value;
    return locked([&] { old = held, held = value; }), old;
  }
  HIPIFY_LIBCU T load(memory_order = memory_order_seq_cst) const {
    alignas(T) char seen[sizeof(T)];
    return locked([&] { __builtin_memcpy(seen, &held, sizeof held); }), *(T *)seen;
  }
  HIPIFY_LIBCU void store(T value, memory_order = memory_order_seq_cst) const { exchange(value); }
  HIPIFY_LIBCU T operator=(T value) { return store(value), value; }
  HIPIFY_LIBCU operator T() const { return load(); }
  template <class... Orders> HIPIFY_LIBCU bool compare_exchange_strong(T &expected, T desired, Orders...) const {
    bool is_equal = false;
    // libcu++ compares such values with their operator, and not by their bytes.
    locked([&] { (is_equal = held == expected) ? held = desired : expected = held; });
    return is_equal;
  }
  template <class... Orders> HIPIFY_LIBCU bool compare_exchange_weak(T &expected, T desired, Orders...) const {
    return compare_exchange_strong(expected, desired);
  }
};

template <class T, thread_scope Scope = thread_scope_system>
class atomic_ref : public atomic_operations<typename std::remove_cv<T>::type, Scope, atomic_ref<T, Scope>> {
  T *held;

 public:
  static constexpr size_t required_alignment = sizeof(T);
  __host__ __device__ explicit constexpr atomic_ref(T &value) : held(&value) {}
  atomic_ref(const atomic_ref &) = default;
  atomic_ref &operator=(const atomic_ref &) = delete;
  HIPIFY_LIBCU T operator=(T value) const { return this->store(value), value; }
  HIPIFY_LIBCU T *address() const { return held; }
};

}  // namespace libcu

namespace libcu_std {
template <class T> using atomic = libcu::atomic<T>;
template <class T> using atomic_ref = libcu::atomic_ref<T>;
using atomic_bool = atomic<bool>;
using atomic_int = atomic<int>;
using atomic_uint = atomic<unsigned>;
using atomic_size_t = atomic<size_t>;
using libcu::atomic_thread_fence;
}  // namespace libcu_std
}  // namespace hipify

#undef HIPIFY_ATOMIC
#undef HIPIFY_ATOMIC_N
#undef HIPIFY_ATOMIC_SWAP
#endif
#endif
