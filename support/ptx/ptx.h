// PTX's integer and bit instructions. Unlike C++'s operators, each is defined for every operand.
#ifndef HIPIFY_PTX_H
#define HIPIFY_PTX_H

#include "intrinsic.h"

#ifdef __cplusplus
#include <stdint.h>

#define HIPIFY_PTX_FUNCTION __host__ __device__ inline

// The constraint of an empty asm statement's operand. AMD's compiler knows none of "f", "d", "l" and "h".
#ifdef HIPIFY_CUDA_INTRINSICS
#define HIPIFY_CONSTRAINT(nvidia, amd) nvidia
#else
#define HIPIFY_CONSTRAINT(nvidia, amd) amd
#endif

namespace hipify {
namespace ptx {

template <class Int> using Unsigned = typename std::make_unsigned<Int>::type;

template <class Int> struct range {
  static constexpr uint32_t bits = 8 * sizeof(Int);
  static constexpr Int highest = Int(~uint64_t(0) >> (64 - bits + std::is_signed<Int>::value));
  static constexpr Int lowest = Int(~highest);
};

template <class Int> HIPIFY_PTX_FUNCTION bool is_negative(Int a) { return a != 0 && !(a > 0); }

// Registers

HIPIFY_PTX_FUNCTION uint32_t as_b32(float a) { return emulation::same_bits<uint32_t>(a); }
HIPIFY_PTX_FUNCTION uint64_t as_b64(double a) { return emulation::same_bits<uint64_t>(a); }
HIPIFY_PTX_FUNCTION float as_f32(uint32_t a) { return emulation::same_bits<float>(a); }
HIPIFY_PTX_FUNCTION double as_f64(uint64_t a) { return emulation::same_bits<double>(a); }

// A result for an output operand that may be a pointer or an enumeration.
struct Operand {
  uint64_t bits;
  template <class Target> HIPIFY_PTX_FUNCTION operator Target() const { return (Target)bits; }
};
HIPIFY_PTX_FUNCTION Operand as_operand(uint64_t bits) { return Operand{bits}; }

template <class Value> HIPIFY_PTX_FUNCTION Value choose(bool first, Value a, Value b) { return first ? a : b; }

// Arithmetic

template <class Int> HIPIFY_PTX_FUNCTION Int minimum(Int a, Int b) { return a < b ? a : b; }
template <class Int> HIPIFY_PTX_FUNCTION Int maximum(Int a, Int b) { return a < b ? b : a; }
template <class Int> HIPIFY_PTX_FUNCTION Int negated(Int a) { return Int(0 - Unsigned<Int>(a)); }
template <class Int> HIPIFY_PTX_FUNCTION Int absolute(Int a) { return is_negative(a) ? negated(a) : a; }

template <class Int> HIPIFY_PTX_FUNCTION Int sad(Int a, Int b, Int sum) {
  return Int(Unsigned<Int>(sum) + Unsigned<Int>(maximum(a, b)) - Unsigned<Int>(minimum(a, b)));
}

// PTX leaves division by zero to the machine. These give what NVIDIA's do.
template <class Int> HIPIFY_PTX_FUNCTION Int quotient(Int a, Int b) {
  return b == 0 ? Int(-1) : is_negative(b) && b == Int(-1) ? negated(a) : Int(a / b);
}
template <class Int> HIPIFY_PTX_FUNCTION Int modulo(Int a, Int b) {
  return b == 0 ? Int(-1) : is_negative(b) && b == Int(-1) ? Int(0) : Int(a % b);
}

template <class To, class From> HIPIFY_PTX_FUNCTION To saturate(From a) {
  if (is_negative(a)) return To(maximum<int64_t>(a, range<To>::lowest));
  return To(minimum<uint64_t>(a, range<To>::highest));
}

HIPIFY_PTX_FUNCTION uint64_t high_word(uint64_t a, uint64_t b) {
#ifdef __CUDA_ARCH__
  return __umul64hi(a, b);
#elif defined(__SIZEOF_INT128__)
  return uint64_t(__uint128_t(a) * b >> 64);
#else
  const uint64_t upper = (a >> 32) * uint32_t(b) + (uint64_t(uint32_t(a)) * uint32_t(b) >> 32);
  return (a >> 32) * (b >> 32) + (upper >> 32) + ((uint32_t(a) * (b >> 32) + uint32_t(upper)) >> 32);
#endif
}

template <class Int> HIPIFY_PTX_FUNCTION Int mul_hi(Int a, Int b) {
  const uint64_t x = uint64_t(a), y = uint64_t(b);
  if (sizeof(Int) < 8) return Int(x * y >> (range<Int>::bits & 63));
  return Int(high_word(x, y) - (is_negative(a) ? y : 0) - (is_negative(b) ? x : 0));
}

template <class Int> HIPIFY_PTX_FUNCTION int64_t low_24_bits(Int a) { return Int(uint32_t(a) << 8) >> 8; }
template <class Int> HIPIFY_PTX_FUNCTION Int mul24_lo(Int a, Int b) { return Int(low_24_bits(a) * low_24_bits(b)); }
template <class Int> HIPIFY_PTX_FUNCTION Int mul24_hi(Int a, Int b) {
  return Int(low_24_bits(a) * low_24_bits(b) >> 16);
}

// The carry flag. As in NVIDIA's hardware, a subtraction adds the complement, so the flag is set when it does not borrow.

template <class Word> HIPIFY_PTX_FUNCTION Word addc_cc(Word a, Word b, bool &carry) {
  const Word partial = a + b, sum = partial + carry;
  carry = (partial < a) | (sum < partial);
  return sum;
}
template <class Word> HIPIFY_PTX_FUNCTION Word subc_cc(Word a, Word b, bool &carry) {
  return addc_cc<Word>(a, ~b, carry);
}
template <class Word> HIPIFY_PTX_FUNCTION Word add_cc(Word a, Word b, bool &carry) {
  return addc_cc(a, b, carry = false);
}
template <class Word> HIPIFY_PTX_FUNCTION Word sub_cc(Word a, Word b, bool &carry) {
  return subc_cc(a, b, carry = true);
}
template <class Word> HIPIFY_PTX_FUNCTION Word addc(Word a, Word b, const bool &carry) { return a + b + carry; }
template <class Word> HIPIFY_PTX_FUNCTION Word subc(Word a, Word b, const bool &carry) { return a + ~b + carry; }

// Shifts

template <class Int> HIPIFY_PTX_FUNCTION Int shl(Int a, uint32_t count) {
  return count < range<Int>::bits ? Int(Unsigned<Int>(a) << count) : Int(0);
}
template <class Int> HIPIFY_PTX_FUNCTION Int shr(Int a, uint32_t count) {
  return count < range<Int>::bits ? Int(a >> count) : Int(is_negative(a) ? -1 : 0);
}

HIPIFY_PTX_FUNCTION uint64_t joined(uint32_t low, uint32_t high) { return uint64_t(high) << 32 | low; }

// The wrapping forms are written so that the compiler sees a funnel shift.
HIPIFY_PTX_FUNCTION uint32_t shf_l_wrap(uint32_t low, uint32_t high, uint32_t count) {
  return high << (count & 31) | low >> 1 >> (~count & 31);
}
HIPIFY_PTX_FUNCTION uint32_t shf_r_wrap(uint32_t low, uint32_t high, uint32_t count) {
  return low >> (count & 31) | high << 1 << (~count & 31);
}
HIPIFY_PTX_FUNCTION uint32_t shf_l_clamp(uint32_t low, uint32_t high, uint32_t count) {
  return count < 32 ? shf_l_wrap(low, high, count) : low;
}
HIPIFY_PTX_FUNCTION uint32_t shf_r_clamp(uint32_t low, uint32_t high, uint32_t count) {
  return count < 32 ? shf_r_wrap(low, high, count) : high;
}

// Bit fields

template <class Int> HIPIFY_PTX_FUNCTION Int low_bits(uint32_t count) { return Int(~shl<Int>(Int(-1), count)); }

// Extends the lowest `count` bits, with their sign where Int has one.
template <class Int> HIPIFY_PTX_FUNCTION Int szext_clamp(Int a, uint32_t count) {
  const uint32_t spare = range<Int>::bits - minimum<uint32_t>(count, range<Int>::bits);
  return shr(shl(a, spare), spare);
}
template <class Int> HIPIFY_PTX_FUNCTION Int szext_wrap(Int a, uint32_t count) { return szext_clamp(a, count & 31); }

HIPIFY_PTX_FUNCTION uint32_t bmsk_clamp(uint32_t start, uint32_t count) {
  return shl(low_bits<uint32_t>(count), start);
}
HIPIFY_PTX_FUNCTION uint32_t bmsk_wrap(uint32_t start, uint32_t count) { return bmsk_clamp(start & 31, count & 31); }

// NVIDIA's GPUs read one byte of a 32-bit field's start and length, and all of a 64-bit field's.
template <class Int> HIPIFY_PTX_FUNCTION uint32_t field_operand(uint32_t number) {
  return sizeof(Int) == 4 ? number & 255 : number;
}

template <class Int> HIPIFY_PTX_FUNCTION Int bfe(Int a, uint32_t start, uint32_t count) {
  return szext_clamp(shr(a, field_operand<Int>(start)), field_operand<Int>(count));
}
template <class Word> HIPIFY_PTX_FUNCTION Word bfi(Word field, Word into, uint32_t start, uint32_t count) {
  start = field_operand<Word>(start);
  const Word mask = shl(low_bits<Word>(field_operand<Word>(count)), start);
  return (into & ~mask) | (shl(field, start) & mask);
}

// Counting bits

template <class Word> HIPIFY_PTX_FUNCTION uint32_t popc(Word a) {
#ifdef __CUDA_ARCH__
  return __popcll(a);
#else
  return uint32_t(__builtin_popcountll(a));
#endif
}

template <class Word> HIPIFY_PTX_FUNCTION uint32_t clz(Word a) {
#ifdef __CUDA_ARCH__
  return sizeof a == 4 ? __clz(int(a)) : __clzll(a);
#else
  return a == 0 ? uint32_t(8 * sizeof a) : uint32_t(sizeof a == 4 ? __builtin_clz(uint32_t(a)) : __builtin_clzll(a));
#endif
}

template <class Word> HIPIFY_PTX_FUNCTION Word brev(Word a) {
#ifdef __CUDA_ARCH__
  return sizeof a == 4 ? __brev(uint32_t(a)) : __brevll(a);
#elif defined(__clang__)
  return Word(__builtin_bitreverse64(a) >> (64 - range<Word>::bits));
#else
  Word reversed = 0;
  for (uint32_t bit = 0; bit < range<Word>::bits; ++bit) reversed = reversed << 1 | (a >> bit & 1);
  return reversed;
#endif
}

// The highest bit that differs from the sign, or all ones where there is none.
template <class Int> HIPIFY_PTX_FUNCTION uint32_t bfind(Int a) {
  return range<Int>::bits - 1 - clz(Unsigned<Int>(is_negative(a) ? ~a : a));
}
template <class Int> HIPIFY_PTX_FUNCTION uint32_t bfind_shiftamt(Int a) {
  return bfind(a) == ~0u ? ~0u : range<Int>::bits - 1 - bfind(a);
}

// Bytes and truth tables

HIPIFY_PTX_FUNCTION uint32_t prmt(uint32_t low, uint32_t high, uint32_t selectors) {
  uint32_t result = 0;
  for (int byte = 0; byte < 4; ++byte, selectors >>= 4) {
    const uint32_t picked = uint32_t(joined(low, high) >> 8 * (selectors & 7)) & 255;
    result |= (selectors & 8 ? (picked >> 7) * 255 : picked) << 8 * byte;
  }
  return result;
}

// `table` holds the selectors for each value of the control's two low bits.
HIPIFY_PTX_FUNCTION uint32_t prmt_mode(uint32_t low, uint32_t high, uint32_t control, uint64_t table) {
  return prmt(low, high, uint32_t(table >> 16 * (control & 3)));
}

HIPIFY_PTX_FUNCTION uint32_t lop3(uint32_t a, uint32_t b, uint32_t c, uint32_t table) {
  uint32_t result = 0;
  for (int row = 0; row < 8; ++row)
    if (table >> row & 1) result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
  return result;
}

// Dot products of a signed and an unsigned word

template <class A, class B> HIPIFY_PTX_FUNCTION uint32_t mixed_dot(A a, B b, uint32_t sum, uint32_t bits, uint32_t first) {
  for (uint32_t lane = 0; lane < 32 / bits; ++lane)
    sum += uint32_t(bfe(a, lane * bits, bits)) * uint32_t(bfe(b, (first + lane) * 8, 8));
  return sum;
}
template <class A, class B> HIPIFY_PTX_FUNCTION uint32_t mixed_dp4a(A a, B b, uint32_t sum) {
  return mixed_dot(a, b, sum, 8, 0);
}
template <class A, class B> HIPIFY_PTX_FUNCTION uint32_t mixed_dp2a_lo(A a, B b, uint32_t sum) {
  return mixed_dot(a, b, sum, 16, 0);
}
template <class A, class B> HIPIFY_PTX_FUNCTION uint32_t mixed_dp2a_hi(A a, B b, uint32_t sum) {
  return mixed_dot(a, b, sum, 16, 2);
}

}  // namespace ptx
}  // namespace hipify

#endif
#endif
