// Memory for a variable whose constructor does not run, as nvcc treats one in shared memory.
#ifndef HIPIFY_UNCONSTRUCTED_H
#define HIPIFY_UNCONSTRUCTED_H

#include <hip/hip_runtime.h>

#include <type_traits>

namespace hipify {

template <class Value> struct Unconstructed {
  alignas(Value) unsigned char bytes[sizeof(Value)];

  __host__ __device__ Value &get() { return *reinterpret_cast<Value *>(bytes); }

  // An array outside a function is used through this, as the pointer that it would decay to.
  __host__ __device__ operator typename std::remove_extent<Value>::type *() {
    return reinterpret_cast<typename std::remove_extent<Value>::type *>(bytes);
  }
};

}  // namespace hipify

#endif
