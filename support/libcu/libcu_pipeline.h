// cuda::memcpy_async and cuda::pipeline. A copy is complete when it returns, so only other threads are waited for.
#ifndef HIPIFY_LIBCU_PIPELINE_H
#define HIPIFY_LIBCU_PIPELINE_H

#include "libcu_barrier.h"

#ifdef __HIP_PLATFORM_NVIDIA__
#include <cuda/pipeline>
#else
namespace hipify {
namespace libcu {

enum class pipeline_role : char { producer, consumer };
enum class async_contract_fulfillment { none, async };

// How many threads have committed and released each stage so far.
template <thread_scope Scope> struct pipeline_stage {
  atomic<unsigned, Scope> committed, released;
};
template <thread_scope Scope, unsigned char Stages> struct pipeline_shared_state {
  pipeline_stage<Scope> stages[Stages];
  atomic<unsigned, Scope> producers;
};

template <thread_scope Scope> class pipeline {
  pipeline_stage<Scope> *stages;
  unsigned count, producers, consumers, head = 0, tail = 0;

  static HIPIFY_LIBCU void await(const atomic<unsigned, Scope> &counter, unsigned wanted) {
    while (int(counter.load(memory_order_acquire) - wanted) < 0) pause();
  }

 public:
  __host__ __device__ pipeline(pipeline_stage<Scope> *stages, unsigned count, unsigned producers, unsigned consumers)
      : stages(stages), count(count), producers(producers), consumers(consumers) {}
  HIPIFY_LIBCU void producer_acquire() { await(stages[head % count].released, head / count * consumers); }
  HIPIFY_LIBCU void producer_commit() { stages[head++ % count].committed.fetch_add(1, memory_order_release), reconverge(); }
  HIPIFY_LIBCU void consumer_wait() { await(stages[tail % count].committed, (tail / count + 1) * producers); }
  HIPIFY_LIBCU void consumer_release() { stages[tail++ % count].released.fetch_add(1, memory_order_release), reconverge(); }
};

template <> class pipeline<thread_scope_thread> {
 public:
  HIPIFY_LIBCU void producer_acquire() {}
  HIPIFY_LIBCU void producer_commit() {}
  HIPIFY_LIBCU void consumer_wait() {}
  HIPIFY_LIBCU void consumer_release() {}
  HIPIFY_LIBCU bool quit() { return true; }
};

HIPIFY_LIBCU pipeline<thread_scope_thread> make_pipeline() { return {}; }

template <class Group, thread_scope Scope, unsigned char Stages>
HIPIFY_LIBCU pipeline<Scope> make_pipeline(const Group &group, pipeline_shared_state<Scope, Stages> *state) {
  if (group.thread_rank() == 0) {
    for (auto &stage : state->stages) stage.committed = stage.released = 0;
    state->producers = 0;
  }
  group.sync();
  return {state->stages, Stages, unsigned(group.size()), unsigned(group.size())};
}
template <class Group, thread_scope Scope, unsigned char Stages>
HIPIFY_LIBCU pipeline<Scope> make_pipeline(const Group &group, pipeline_shared_state<Scope, Stages> *state, size_t producers) {
  make_pipeline(group, state);
  return {state->stages, Stages, unsigned(producers), unsigned(group.size() - producers)};
}
template <class Group, thread_scope Scope, unsigned char Stages>
HIPIFY_LIBCU pipeline<Scope> make_pipeline(const Group &group, pipeline_shared_state<Scope, Stages> *state, pipeline_role role) {
  make_pipeline(group, state);
  if (role == pipeline_role::producer) ++state->producers;
  group.sync();
  const unsigned producers = state->producers;
  return {state->stages, Stages, producers, unsigned(group.size()) - producers};
}

template <unsigned char Prior> HIPIFY_LIBCU void pipeline_consumer_wait_prior(pipeline<thread_scope_thread> &) {}
template <class Barrier> HIPIFY_LIBCU void pipeline_producer_commit(pipeline<thread_scope_thread> &, Barrier &) {}

// This thread's share of a copy, in pieces as large as the types or an aligned_size_t promise.
template <size_t Alignment> HIPIFY_LIBCU void copy_share(void *to, const void *from, size_t bytes, size_t rank, size_t threads) {
  constexpr size_t piece = Alignment < 16 ? Alignment : 16;
  for (size_t at = rank * piece; at + piece <= bytes; at += threads * piece)
    __builtin_memcpy(__builtin_assume_aligned((char *)to + at, piece), __builtin_assume_aligned((const char *)from + at, piece), piece);
  for (size_t at = bytes / piece * piece + rank; at < bytes; at += threads) ((char *)to)[at] = ((const char *)from)[at];
}
template <class T, class Size> struct promised : std::integral_constant<size_t, alignof(typename std::conditional<std::is_void<T>::value, char, T>::type)> {};
template <class T, size_t Alignment> struct promised<T, aligned_size_t<Alignment>> : std::integral_constant<size_t, Alignment> {};

template <class To, class From, class Size, class Awaited>
HIPIFY_LIBCU async_contract_fulfillment memcpy_async(To *to, const From *from, Size size, Awaited &) {
  copy_share<promised<typename std::conditional<std::is_same<To, From>::value, To, void>::type, Size>::value>(to, from, size, 0, 1);
  return async_contract_fulfillment::none;
}
template <class Group, class To, class From, class Size, class Awaited>
HIPIFY_LIBCU async_contract_fulfillment memcpy_async(const Group &group, To *to, const From *from, Size size, Awaited &) {
  copy_share<promised<typename std::conditional<std::is_same<To, From>::value, To, void>::type, Size>::value>(to, from, size, group.thread_rank(), group.size());
  return async_contract_fulfillment::none;
}

}  // namespace libcu
}  // namespace hipify
#endif
#endif
