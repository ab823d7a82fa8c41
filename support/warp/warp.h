// CUDA's warp functions. Each 32-lane half of a wavefront acts as one warp: lanes count from 0 to 31,
// shuffles stay inside the half, and masks are its 32 bits.
#ifndef HIPIFY_WARP_H
#define HIPIFY_WARP_H

#include "warp_lanes.h"

#if defined(__cplusplus) && !defined(HIPIFY_WARP_NATIVE)
namespace hipify {
constexpr int warp_size = 32;
}
#endif

#if defined(__HIPCC__) || defined(__CUDACC__)

#ifndef __HIP_PLATFORM_NVIDIA__
struct __hip_bfloat16;
struct __hip_bfloat162;
#else
struct __nv_bfloat16;
struct __nv_bfloat162;
#endif
struct __half;
struct __half2;

namespace hipify {
namespace warp_detail {

#if defined(HIPIFY_WARP_NATIVE) && !defined(__HIP_PLATFORM_NVIDIA__)
typedef lanes<unsigned long long> warp;

// A 32-bit mask is repeated for the upper lanes, so that 0xffffffff still names the whole warp.
struct member_mask {
  warp::mask bits;
  template <typename Integer>
  HIPIFY_LANE_FUNCTION member_mask(Integer given)
      : bits(sizeof given > 4 && warp::mask(given) != 0xffffffffu ? warp::mask(given) : unsigned(given) * 0x100000001ull) {}
  HIPIFY_LANE_FUNCTION operator warp::mask() const { return bits; }
};
#else
typedef cuda_warp warp;
typedef unsigned member_mask;
#endif

// Lets the shuffles take the 16-bit floating-point types without the cost of including their headers.
template <typename Value> struct half_precision {};
template <> struct half_precision<__half> { typedef void yes; };
template <> struct half_precision<__half2> { typedef void yes; };
#ifndef __HIP_PLATFORM_NVIDIA__
template <> struct half_precision<__hip_bfloat16> { typedef void yes; };
template <> struct half_precision<__hip_bfloat162> { typedef void yes; };
#else
template <> struct half_precision<__nv_bfloat16> { typedef void yes; };
template <> struct half_precision<__nv_bfloat162> { typedef void yes; };
#endif

}  // namespace warp_detail

typedef warp_detail::warp::mask lane_mask;

// Lanes

HIPIFY_LANE_FUNCTION unsigned lane_id() { return warp_detail::warp::lane(); }
HIPIFY_LANE_FUNCTION lane_mask lanemask_eq() { return warp_detail::warp::self(); }
HIPIFY_LANE_FUNCTION lane_mask lanemask_lt() { return warp_detail::warp::below(); }
HIPIFY_LANE_FUNCTION lane_mask lanemask_le() { return lanemask_lt() | lanemask_eq(); }
HIPIFY_LANE_FUNCTION lane_mask lanemask_gt() { return ~lanemask_le(); }
HIPIFY_LANE_FUNCTION lane_mask lanemask_ge() { return ~lanemask_lt(); }
HIPIFY_LANE_FUNCTION lane_mask activemask() { return warp_detail::warp::active(); }

// Every function below is a template, so that a project's own overload wins over it and never redefines it.

template <typename = void> HIPIFY_LANE_FUNCTION void syncwarp(warp_detail::member_mask members = 0xffffffffu) {
  warp_detail::warp::sync(members);
}

// Votes

template <typename = void> HIPIFY_LANE_FUNCTION lane_mask ballot_sync(warp_detail::member_mask members, int vote) {
  return warp_detail::warp::ballot(members, vote != 0);
}
template <typename = void> HIPIFY_LANE_FUNCTION int any_sync(warp_detail::member_mask members, int vote) {
  return ballot_sync(members, vote) != 0;
}
template <typename = void> HIPIFY_LANE_FUNCTION int all_sync(warp_detail::member_mask members, int vote) {
  return ballot_sync(members, !vote) == 0;
}
template <typename = void> HIPIFY_LANE_FUNCTION int uni_sync(warp_detail::member_mask members, int vote) {
  return all_sync(members, vote) || !any_sync(members, vote);
}
template <typename = void> HIPIFY_LANE_FUNCTION lane_mask ballot(int vote) { return ballot_sync(activemask(), vote); }
template <typename = void> HIPIFY_LANE_FUNCTION int any(int vote) { return any_sync(activemask(), vote); }
template <typename = void> HIPIFY_LANE_FUNCTION int all(int vote) { return all_sync(activemask(), vote); }

// Shuffles: one overload for each type that CUDA has, so that other types convert as they do there.

#define HIPIFY_SHUFFLE(name, way, Operand, Value, ...)                                                           \
  template <__VA_ARGS__>                                                                                         \
  HIPIFY_LANE_FUNCTION Value name##_sync(warp_detail::member_mask members, HIPIFY_MAYBE_UNSET Value value,       \
                                         Operand operand, int width = warp_detail::warp::whole) {                \
    return warp_detail::warp::move(warp_detail::route::way, members, value, int(operand), width);                \
  }                                                                                                              \
  template <__VA_ARGS__>                                                                                         \
  HIPIFY_LANE_FUNCTION Value name(HIPIFY_MAYBE_UNSET Value value, Operand operand,                               \
                                  int width = warp_detail::warp::whole) {                                        \
    return warp_detail::warp::move(warp_detail::route::way, activemask(), value, int(operand), width);           \
  }
#define HIPIFY_SHUFFLES(...)                             \
  HIPIFY_SHUFFLE(shfl, index, int, __VA_ARGS__)          \
  HIPIFY_SHUFFLE(shfl_up, up, unsigned, __VA_ARGS__)     \
  HIPIFY_SHUFFLE(shfl_down, down, unsigned, __VA_ARGS__) \
  HIPIFY_SHUFFLE(shfl_xor, butterfly, int, __VA_ARGS__)

HIPIFY_SHUFFLES(int, typename = void)
HIPIFY_SHUFFLES(unsigned, typename = void)
HIPIFY_SHUFFLES(long, typename = void)
HIPIFY_SHUFFLES(unsigned long, typename = void)
HIPIFY_SHUFFLES(long long, typename = void)
HIPIFY_SHUFFLES(unsigned long long, typename = void)
HIPIFY_SHUFFLES(float, typename = void)
HIPIFY_SHUFFLES(double, typename = void)
HIPIFY_SHUFFLES(Half, typename Half, typename = typename warp_detail::half_precision<Half>::yes)

#undef HIPIFY_SHUFFLES
#undef HIPIFY_SHUFFLE

// Matches. The unary plus promotes small integers and enumerations.

template <typename Value> HIPIFY_LANE_FUNCTION lane_mask match_any_sync(warp_detail::member_mask members, Value value) {
  return warp_detail::warp::match_any(members, +value);
}
template <typename Value>
HIPIFY_LANE_FUNCTION lane_mask match_all_sync(warp_detail::member_mask members, Value value, int *all_same) {
  const lane_mask present = ballot_sync(members, 1);
  *all_same = warp_detail::warp::all_match(members, +value);
  return *all_same ? present : 0;
}

// Reductions

#if defined(__HIP_PLATFORM_NVIDIA__) && __CUDA_ARCH__ >= 800
#define HIPIFY_REDUCED(name, Value, combined) __##name(members, value)
#else
#define HIPIFY_REDUCED(name, Value, combined) \
  warp_detail::warp::reduce(members, value, [](Value left, Value right) { return Value(combined); })
#endif
#define HIPIFY_REDUCTION(name, Value, combined)                                                         \
  template <typename = void> HIPIFY_LANE_FUNCTION Value name(warp_detail::member_mask members, Value value) { \
    return HIPIFY_REDUCED(name, Value, combined);                                                       \
  }

HIPIFY_REDUCTION(reduce_add_sync, int, unsigned(left) + unsigned(right))
HIPIFY_REDUCTION(reduce_add_sync, unsigned, left + right)
HIPIFY_REDUCTION(reduce_min_sync, int, right < left ? right : left)
HIPIFY_REDUCTION(reduce_min_sync, unsigned, right < left ? right : left)
HIPIFY_REDUCTION(reduce_max_sync, int, left < right ? right : left)
HIPIFY_REDUCTION(reduce_max_sync, unsigned, left < right ? right : left)
HIPIFY_REDUCTION(reduce_and_sync, unsigned, left & right)
HIPIFY_REDUCTION(reduce_or_sync, unsigned, left | right)
HIPIFY_REDUCTION(reduce_xor_sync, unsigned, left ^ right)

#undef HIPIFY_REDUCTION
#undef HIPIFY_REDUCED

}  // namespace hipify

#endif
#endif
