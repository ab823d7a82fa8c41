// CUDA's intrinsics on four bytes or two half-words packed into 32 bits: __vadd4, __dp4a, __vimax3_s16x2 and the like.
#ifndef HIPIFY_PACKED_H
#define HIPIFY_PACKED_H

#include "intrinsic.h"

#ifdef __cplusplus
#include <stdint.h>

namespace hipify {
#ifndef HIPIFY_CUDA_INTRINSICS
namespace emulation {

template <class Lane> __host__ __device__ inline int lane_of(unsigned word, unsigned index) {
  return static_cast<Lane>(word >> 8 * sizeof(Lane) * index);
}

// Applies `operation` to each pair of lanes, and keeps the low bits of each result.
template <class Lane, class Operation>
__host__ __device__ inline unsigned lanewise(unsigned a, unsigned b, Operation operation) {
  const unsigned width = 8 * sizeof(Lane);
  unsigned word = 0;
  for (unsigned index = 0; index < 32 / width; ++index) {
    const unsigned result = operation(lane_of<Lane>(a, index), lane_of<Lane>(b, index));
    word |= (result & ((1u << width) - 1)) << width * index;
  }
  return word;
}

template <class Lane> __host__ __device__ inline int saturated(int value) {
  const int count = 1 << 8 * sizeof(Lane), lowest = std::is_signed<Lane>::value ? -count / 2 : 0;
  return smaller(larger(value, lowest), lowest + count - 1);
}

__host__ __device__ inline int distance(int x, int y) { return x > y ? x - y : y - x; }

template <class Lane> __host__ __device__ inline unsigned sum_of_distances(unsigned a, unsigned b) {
#if HIPIFY_HAS_AMD_BUILTIN(sad_u8)
  if (std::is_same<Lane, uint8_t>::value) return __builtin_amdgcn_sad_u8(a, b, 0);
#endif
  unsigned sum = 0;
  for (unsigned index = 0; index < 4 / sizeof(Lane); ++index)
    sum += distance(lane_of<Lane>(a, index), lane_of<Lane>(b, index));
  return sum;
}

// Adds to `sum` the product of each lane of `a` with a byte of `b`.
template <class Lane, class Byte> __host__ __device__ inline unsigned dot(unsigned a, unsigned b, unsigned sum) {
#if HIPIFY_HAS_AMD_BUILTIN(sdot4)
  if (std::is_same<Lane, int8_t>::value) return __builtin_amdgcn_sdot4(a, b, sum, false);
#elif HIPIFY_HAS_AMD_BUILTIN(sudot4)
  if (std::is_same<Lane, int8_t>::value) return __builtin_amdgcn_sudot4(true, a, true, b, sum, false);
#endif
#if HIPIFY_HAS_AMD_BUILTIN(udot4)
  if (std::is_same<Lane, uint8_t>::value) return __builtin_amdgcn_udot4(a, b, sum, false);
#endif
  for (unsigned index = 0; index < 4 / sizeof(Lane); ++index) sum += lane_of<Lane>(a, index) * lane_of<Byte>(b, index);
  return sum;
}

// The sum of a dot product with a char4 or a uchar4.
template <class Bytes>
using DotSum = typename std::conditional<std::is_same<decltype(Bytes::w), unsigned char>::value, unsigned, int>::type;

template <class Value> __host__ __device__ inline Value choose(bool first, Value a, Value b, bool *took_first) {
  *took_first = first;
  return first ? a : b;
}

template <class Lane> __host__ __device__ inline unsigned choose_lanes(bool largest, unsigned a, unsigned b, bool *high, bool *low) {
  const unsigned chosen = lanewise<Lane>(a, b, [largest](int x, int y) { return largest ? larger(x, y) : smaller(x, y); });
  *high = (chosen ^ a) >> 16 == 0;
  *low = (chosen ^ a) << 16 == 0;
  return chosen;
}

}  // namespace emulation
#endif

// Defines name2 and name4 by what they make of the lanes x and y. `kind` is int or uint.
#define HIPIFY_LANES(name, kind, ...)                        \
  HIPIFY_LANES_OF(name##2, kind##16_t, __VA_ARGS__)          \
  HIPIFY_LANES_OF(name##4, kind##8_t, __VA_ARGS__)
#define HIPIFY_LANES_OF(name, Type, ...)                                                                  \
  HIPIFY_INTRINSIC(unsigned, name, (unsigned a, unsigned b), emulation::lanewise<Type>(a, b, [](int x, int y) -> int { \
    using namespace emulation;                                                                            \
    using Lane = Type;                                                                                    \
    return static_cast<Lane>(__VA_ARGS__);                                                                \
  }))

// The same, where a whole word can be done at once: `pairs` on two-lane vectors x and y, which AMD has instructions for.
#if defined(__clang__) && defined(__HIP_DEVICE_COMPILE__)
#define HIPIFY_PAIRS(name, Type, pairs, lanes)                                \
  HIPIFY_INTRINSIC(unsigned, name, (unsigned a, unsigned b), [](unsigned a, unsigned b) { \
    typedef Type Pair __attribute__((ext_vector_type(2)));                    \
    const Pair x = __builtin_bit_cast(Pair, a), y = __builtin_bit_cast(Pair, b); \
    return __builtin_bit_cast(unsigned, pairs);                               \
  }(a, b))
#else
#define HIPIFY_PAIRS(name, Type, pairs, lanes) HIPIFY_LANES_OF(name, Type, lanes)
#endif
#define HIPIFY_PAIRS_AND_LANES(name, kind, function, lanes)                    \
  HIPIFY_PAIRS(name##2, kind##16_t, __builtin_elementwise_##function(x, y), lanes) \
  HIPIFY_LANES_OF(name##4, kind##8_t, lanes)
#define HIPIFY_WORD(name, ...) HIPIFY_INTRINSIC(unsigned, name, (unsigned a, unsigned b), __VA_ARGS__)

HIPIFY_PAIRS(vadd2, uint16_t, x + y, x + y)
HIPIFY_PAIRS(vsub2, uint16_t, x - y, x - y)
// The top bit of each byte is left out, so that no carry leaves the byte.
HIPIFY_WORD(vadd4, ((a & 0x7f7f7f7f) + (b & 0x7f7f7f7f)) ^ ((a ^ b) & 0x80808080))
HIPIFY_WORD(vsub4, ((a | 0x80808080) - (b & 0x7f7f7f7f)) ^ ((a ^ ~b) & 0x80808080))
HIPIFY_PAIRS_AND_LANES(vaddss, int, add_sat, saturated<Lane>(x + y))
HIPIFY_PAIRS_AND_LANES(vaddus, uint, add_sat, saturated<Lane>(x + y))
HIPIFY_PAIRS_AND_LANES(vsubss, int, sub_sat, saturated<Lane>(x - y))
HIPIFY_PAIRS_AND_LANES(vsubus, uint, sub_sat, saturated<Lane>(x - y))
HIPIFY_LANES(vabsdiffs, int, distance(x, y))
HIPIFY_LANES(vabsdiffu, uint, distance(x, y))
HIPIFY_LANES(vavgs, int, (x + y + (x + y >= 0)) >> 1)
HIPIFY_WORD(vavgu2, (a | b) - ((a ^ b) >> 1 & 0x7fff7fff))
HIPIFY_WORD(vavgu4, (a | b) - ((a ^ b) >> 1 & 0x7f7f7f7f))
HIPIFY_WORD(vhaddu2, (a & b) + ((a ^ b) >> 1 & 0x7fff7fff))
HIPIFY_WORD(vhaddu4, (a & b) + ((a ^ b) >> 1 & 0x7f7f7f7f))
HIPIFY_PAIRS_AND_LANES(vmaxs, int, max, larger(x, y))
HIPIFY_PAIRS_AND_LANES(vmaxu, uint, max, larger(x, y))
HIPIFY_PAIRS_AND_LANES(vmins, int, min, smaller(x, y))
HIPIFY_PAIRS_AND_LANES(vminu, uint, min, smaller(x, y))

// Where the relation holds, vcmp sets all bits of the lane and vset its lowest.
#define HIPIFY_COMPARISONS(name, kind, relation)         \
  HIPIFY_LANES(vcmp##name, kind, x relation y ? -1 : 0) \
  HIPIFY_LANES(vset##name, kind, x relation y)
// Adding all but its top bit to a lane that is not zero sets that bit.
#define HIPIFY_EQUALITY(count, ones, top)                                                                         \
  HIPIFY_WORD(vsetne##count, ((((a ^ b) & ~(ones << top)) + ~(ones << top)) | (a ^ b)) >> top & ones)             \
  HIPIFY_WORD(vseteq##count, vsetne##count(a, b) ^ ones)                                                          \
  HIPIFY_WORD(vcmpne##count, vsetne##count(a, b) * ((2u << top) - 1))                                             \
  HIPIFY_WORD(vcmpeq##count, vseteq##count(a, b) * ((2u << top) - 1))
HIPIFY_EQUALITY(2, 0x00010001u, 15)
HIPIFY_EQUALITY(4, 0x01010101u, 7)
HIPIFY_COMPARISONS(ges, int, >=)
HIPIFY_COMPARISONS(geu, uint, >=)
HIPIFY_COMPARISONS(gts, int, >)
HIPIFY_COMPARISONS(gtu, uint, >)
HIPIFY_COMPARISONS(les, int, <=)
HIPIFY_COMPARISONS(leu, uint, <=)
HIPIFY_COMPARISONS(lts, int, <)
HIPIFY_COMPARISONS(ltu, uint, <)

#define HIPIFY_SIGNS_AND_SUMS(count, bits)                                                                         \
  HIPIFY_INTRINSIC(unsigned, vneg##count, (unsigned a), vsub##count(0, a))                                         \
  HIPIFY_INTRINSIC(unsigned, vnegss##count, (unsigned a), vsubss##count(0, a))                                     \
  HIPIFY_INTRINSIC(unsigned, vabs##count, (unsigned a), vabsdiffs##count(a, 0))                                    \
  HIPIFY_INTRINSIC(unsigned, vabsss##count, (unsigned a), vmaxs##count(a, vnegss##count(a)))                       \
  HIPIFY_INTRINSIC(unsigned, vsads##count, (unsigned a, unsigned b), emulation::sum_of_distances<int##bits##_t>(a, b)) \
  HIPIFY_INTRINSIC(unsigned, vsadu##count, (unsigned a, unsigned b), emulation::sum_of_distances<uint##bits##_t>(a, b))
HIPIFY_SIGNS_AND_SUMS(2, 16)
HIPIFY_SIGNS_AND_SUMS(4, 8)

// The dynamic-programming (DPX) functions, for `which` of max and min.
#define HIPIFY_DPX_OF(which, suffix, Word, pick, add)                                                  \
  HIPIFY_INTRINSIC(Word, vi##which##3_##suffix, (Word a, Word b, Word c), pick(pick(a, b), c))         \
  HIPIFY_INTRINSIC(Word, viadd##which##_##suffix, (Word a, Word b, Word c), pick(add, c))
#define HIPIFY_DPX_RELU(which, suffix, Word, pick, larger)                                                                  \
  HIPIFY_INTRINSIC(Word, vi##which##_##suffix##_relu, (Word a, Word b), larger(pick(a, b), 0))                              \
  HIPIFY_INTRINSIC(Word, vi##which##3_##suffix##_relu, (Word a, Word b, Word c), larger(vi##which##3_##suffix(a, b, c), 0)) \
  HIPIFY_INTRINSIC(Word, viadd##which##_##suffix##_relu, (Word a, Word b, Word c), larger(viadd##which##_##suffix(a, b, c), 0))
#define HIPIFY_DPX(which, pick, largest)                                                                         \
  HIPIFY_DPX_OF(which, s32, int, emulation::pick, int(unsigned(a) + unsigned(b)))                                \
  HIPIFY_DPX_OF(which, u32, unsigned, emulation::pick, a + b)                                                    \
  HIPIFY_DPX_OF(which, s16x2, unsigned, v##which##s2, vadd2(a, b))                                               \
  HIPIFY_DPX_OF(which, u16x2, unsigned, v##which##u2, vadd2(a, b))                                               \
  HIPIFY_DPX_RELU(which, s32, int, emulation::pick, emulation::larger)                                           \
  HIPIFY_DPX_RELU(which, s16x2, unsigned, v##which##s2, vmaxs2)                                                  \
  HIPIFY_INTRINSIC(int, vib##which##_s32, (int a, int b, bool *took_a),                                          \
                   emulation::choose(emulation::pick(a, b) == a, a, b, took_a))                                  \
  HIPIFY_INTRINSIC(unsigned, vib##which##_u32, (unsigned a, unsigned b, bool *took_a),                           \
                   emulation::choose(emulation::pick(a, b) == a, a, b, took_a))                                  \
  HIPIFY_INTRINSIC(unsigned, vib##which##_s16x2, (unsigned a, unsigned b, bool *high, bool *low),                \
                   emulation::choose_lanes<int16_t>(largest, a, b, high, low))                                   \
  HIPIFY_INTRINSIC(unsigned, vib##which##_u16x2, (unsigned a, unsigned b, bool *high, bool *low),                \
                   emulation::choose_lanes<uint16_t>(largest, a, b, high, low))
HIPIFY_DPX(max, larger, true)
HIPIFY_DPX(min, smaller, false)

// Dot products, of signed words, of unsigned words and of vectors such as char4.
#ifdef HIPIFY_CUDA_INTRINSICS
#define HIPIFY_DOT(name, bits, shift) HIPIFY_FORWARD(name, __##name)
#else
#define HIPIFY_DOT(name, bits, shift)                                                                         \
  HIPIFY_INTRINSIC(int, name, (int a, int b, int sum), emulation::dot<int##bits##_t, int8_t>(a, b >> shift, sum)) \
  HIPIFY_INTRINSIC(unsigned, name, (unsigned a, unsigned b, unsigned sum),                                    \
                   emulation::dot<uint##bits##_t, uint8_t>(a, b >> shift, sum))                               \
  template <class Lanes, class Bytes, class Sum = emulation::DotSum<Bytes>>                                   \
  __host__ __device__ inline Sum name(Lanes a, Bytes b, emulation::Converted<Sum> sum) {                      \
    return name(emulation::same_bits<Sum>(a), emulation::same_bits<Sum>(b), sum);                             \
  }
#endif
HIPIFY_DOT(dp4a, 8, 0)
HIPIFY_DOT(dp2a_lo, 16, 0)
HIPIFY_DOT(dp2a_hi, 16, 16)

#undef HIPIFY_LANES
#undef HIPIFY_LANES_OF
#undef HIPIFY_PAIRS
#undef HIPIFY_PAIRS_AND_LANES
#undef HIPIFY_WORD
#undef HIPIFY_EQUALITY
#undef HIPIFY_COMPARISONS
#undef HIPIFY_SIGNS_AND_SUMS
#undef HIPIFY_DPX_OF
#undef HIPIFY_DPX_RELU
#undef HIPIFY_DPX
#undef HIPIFY_DOT

}  // namespace hipify

#endif
#endif
