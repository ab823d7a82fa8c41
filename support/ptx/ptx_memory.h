// PTX's loads and stores. An address is a number, and the memory behind it may have any C++ type.
#ifndef HIPIFY_PTX_MEMORY_H
#define HIPIFY_PTX_MEMORY_H

#include "ptx.h"

#if defined(__cplusplus) && (defined(__HIPCC__) || defined(__CUDACC__))
namespace hipify {
namespace ptx {

template <class Element> struct v2 { Element at[2]; };
template <class Element> struct v4 { Element at[4]; };

template <class Value> __device__ inline Value *pointer_to(uint64_t address) {
  return reinterpret_cast<Value *>(address);
}

// One access of this many bytes.
template <size_t size> struct access;

#define HIPIFY_PTX_ACCESS(size, ...)                                                                          \
  template <> struct access<size> {                                                                           \
    typedef __VA_ARGS__ Bits;                                                                                 \
    typedef Bits __attribute__((may_alias)) Memory;                                                           \
    static __device__ Bits read(uint64_t from) { return *reinterpret_cast<Memory *>(from); }                  \
    static __device__ Bits read_volatile(uint64_t from) { return *reinterpret_cast<volatile Memory *>(from); } \
    static __device__ void write(uint64_t to, Bits bits) { *reinterpret_cast<Memory *>(to) = bits; }          \
    static __device__ void write_volatile(uint64_t to, Bits bits) { *reinterpret_cast<volatile Memory *>(to) = bits; } \
  };
HIPIFY_PTX_ACCESS(1, uint8_t)
HIPIFY_PTX_ACCESS(2, uint16_t)
HIPIFY_PTX_ACCESS(4, uint32_t)
HIPIFY_PTX_ACCESS(8, uint64_t)
#ifdef HIPIFY_CUDA_INTRINSICS
template <> struct access<16> {
  typedef ulonglong2 Bits;
  static __device__ Bits read(uint64_t from) {
    Bits bits;
    asm volatile("ld.v2.u64 {%0, %1}, [%2];" : "=l"(bits.x), "=l"(bits.y) : "l"(from) : "memory");
    return bits;
  }
  static __device__ Bits read_volatile(uint64_t from) {
    Bits bits;
    asm volatile("ld.volatile.v2.u64 {%0, %1}, [%2];" : "=l"(bits.x), "=l"(bits.y) : "l"(from) : "memory");
    return bits;
  }
  static __device__ void write(uint64_t to, Bits bits) {
    asm volatile("st.v2.u64 [%0], {%1, %2};" ::"l"(to), "l"(bits.x), "l"(bits.y) : "memory");
  }
  static __device__ void write_volatile(uint64_t to, Bits bits) {
    asm volatile("st.volatile.v2.u64 [%0], {%1, %2};" ::"l"(to), "l"(bits.x), "l"(bits.y) : "memory");
  }
};
#else
HIPIFY_PTX_ACCESS(16, uint32_t __attribute__((vector_size(16))))
#endif
#undef HIPIFY_PTX_ACCESS

template <class Value> __device__ inline Value load(uint64_t from) {
  return emulation::same_bits<Value>(access<sizeof(Value)>::read(from));
}

// A volatile access passes by the caches that other blocks do not see.
template <class Value> __device__ inline Value load_volatile(uint64_t from) {
  return emulation::same_bits<Value>(access<sizeof(Value)>::read_volatile(from));
}

// Several values are stored as one vector.
template <class Element, class... Values> __device__ inline void store(uint64_t to, Values... values) {
  const Element elements[] = {Element(values)...};
  typedef access<sizeof elements> Access;
  Access::write(to, emulation::same_bits<typename Access::Bits>(elements));
}

template <class Element, class... Values> __device__ inline void store_volatile(uint64_t to, Values... values) {
  const Element elements[] = {Element(values)...};
  typedef access<sizeof elements> Access;
  Access::write_volatile(to, emulation::same_bits<typename Access::Bits>(elements));
}

// Only a hint, which most of AMD's GPUs have no instruction for.
__device__ inline void prefetch(uint64_t address) {
#ifdef __CUDA_ARCH__
  asm volatile("prefetch.L2 [%0];" ::"l"(address));
#else
  (void)address;
#endif
}

}  // namespace ptx
}  // namespace hipify

#endif
#endif
