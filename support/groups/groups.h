// hipify::groups stands in for CUDA's cooperative_groups. ROCm's own namespace lacks the collective algorithms,
// nested and large tiles and many members, and its coalesced groups hold up to 64 lanes.
#ifndef HIPIFY_GROUPS_H
#define HIPIFY_GROUPS_H

#include "groups_tiles.h"

#if defined(__CUDACC__) && defined(__HIP_PLATFORM_NVIDIA__)
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

namespace hipify {
namespace groups {
using namespace ::cooperative_groups;
}
}  // namespace hipify

#elif defined(__HIPCC__)

namespace hipify {
namespace warp_detail {

// The algorithms combine values in CUDA's order, so that floating-point results have the same bits.

template <typename Group, typename Value, typename Combine>
HIPIFY_LANE_FUNCTION Value scan_in_warp(const Group &group, Value value, Combine &combine) {
  for (unsigned step = 1; step < group.size(); step *= 2) {
    const Value earlier = group.shfl_up(value, step);
    if (step <= group.thread_rank()) value = combine(value, earlier);
  }
  return value;
}

template <unsigned Size, typename Value, typename Combine>
HIPIFY_LANE_FUNCTION Value reduce_in(const narrow_tile<Size> &tile, Value value, Combine &combine) {
  for (unsigned step = Size / 2; step > 0; step /= 2) value = combine(value, tile.shfl_xor(value, step));
  return value;
}

template <typename Value, typename Combine>
HIPIFY_LANE_FUNCTION Value reduce_in(const groups::coalesced_group &group, Value value, Combine &combine) {
  if (group.size() == 32) return reduce_in(narrow_tile<32>(group), value, combine);
  return group.shfl(scan_in_warp(group, value, combine), int(group.size() - 1));
}

template <unsigned Size, typename Value, typename Combine>
HIPIFY_LANE_FUNCTION Value reduce_in(const wide_tile<Size> &tile, Value value, Combine &combine) {
  const narrow_tile<Size / 32> warps(tile);
  const Value of_warp = reduce_in(narrow_tile<32>(tile), value, combine);
  return reduce_in(warps, tile.from_warp(of_warp, 0, warps.thread_rank()), combine);
}

// Both scans of one value. The first thread has nothing before it, and gets Value().
template <typename Value> struct scans {
  Value inclusive, exclusive;
};

template <typename Group, typename Value, typename Combine>
HIPIFY_LANE_FUNCTION scans<Value> scans_in(const groups::thread_group *, const Group &group, Value value, Combine &combine) {
  const Value inclusive = scan_in_warp(group, value, combine);
  const Value before = group.shfl_up(inclusive, 1);
  return {inclusive, group.thread_rank() == 0 ? Value() : before};
}

template <unsigned Size, typename Group, typename Value, typename Combine>
HIPIFY_LANE_FUNCTION scans<Value> scans_in(const wide_tile<Size> *, const Group &tile, Value value, Combine &combine) {
  const narrow_tile<32> warp(tile);
  const narrow_tile<Size / 32> warps(tile);
  const scans<Value> own = scans_in(&warp, warp, value, combine);
  const Value totals = scan_in_warp(warps, tile.from_warp(own.inclusive, 31, warps.thread_rank()), combine);
  const Value before = warps.shfl(totals, int(tile.thread_rank() / 32) - 1);
  if (tile.thread_rank() < 32) return own;
  return {combine(own.inclusive, before), warp.thread_rank() == 0 ? before : combine(own.exclusive, before)};
}

template <typename Value> struct plain { typedef Value type; };
template <typename Value> struct plain<const Value> : plain<Value> {};
template <typename Value> struct plain<Value &> : plain<Value> {};

template <size_t Bytes> struct __attribute__((may_alias, aligned(Bytes))) chunk {
  unsigned char bytes[Bytes];
};

template <size_t Bytes, typename Group>
HIPIFY_LANE_FUNCTION void copy_chunks(const Group &group, void *to, const void *from, size_t bytes) {
  for (size_t at = group.thread_rank(); at < bytes / Bytes; at += group.size())
    static_cast<chunk<Bytes> *>(to)[at] = static_cast<const chunk<Bytes> *>(from)[at];
}

}  // namespace warp_detail

namespace groups {

#define HIPIFY_COMBINER(name, combined)                                                        \
  template <typename Value> struct name {                                                      \
    HIPIFY_LANE_FUNCTION Value operator()(Value left, Value right) const { return combined; }  \
  };
HIPIFY_COMBINER(plus, left + right)
HIPIFY_COMBINER(less, right < left ? right : left)
HIPIFY_COMBINER(greater, left < right ? right : left)
HIPIFY_COMBINER(bit_and, left & right)
HIPIFY_COMBINER(bit_or, left | right)
HIPIFY_COMBINER(bit_xor, left ^ right)
#undef HIPIFY_COMBINER

// The type that the threads exchange: what `combine` returns.
#define HIPIFY_COMBINED typename warp_detail::plain<decltype(combine(value, value))>::type

template <typename Group, typename Value, typename Combine>
HIPIFY_LANE_FUNCTION auto reduce(const Group &group, Value value, Combine &&combine) -> HIPIFY_COMBINED {
  return warp_detail::reduce_in(group, static_cast<HIPIFY_COMBINED>(value), combine);
}
template <typename Group, typename Value, typename Combine>
HIPIFY_LANE_FUNCTION auto inclusive_scan(const Group &group, Value value, Combine &&combine) -> HIPIFY_COMBINED {
  return warp_detail::scans_in(&group, group, static_cast<HIPIFY_COMBINED>(value), combine).inclusive;
}
template <typename Group, typename Value, typename Combine>
HIPIFY_LANE_FUNCTION auto exclusive_scan(const Group &group, Value value, Combine &&combine) -> HIPIFY_COMBINED {
  return warp_detail::scans_in(&group, group, static_cast<HIPIFY_COMBINED>(value), combine).exclusive;
}
#undef HIPIFY_COMBINED

template <typename Group, typename Value> HIPIFY_LANE_FUNCTION Value inclusive_scan(const Group &group, Value value) {
  return groups::inclusive_scan(group, value, plus<Value>());
}
template <typename Group, typename Value> HIPIFY_LANE_FUNCTION Value exclusive_scan(const Group &group, Value value) {
  return groups::exclusive_scan(group, value, plus<Value>());
}

template <typename Group, typename Result, typename Value, typename Combine>
HIPIFY_LANE_FUNCTION void reduce_store_async(const Group &group, Result *to, Value value, Combine &&combine) {
  const Result result = groups::reduce(group, value, combine);
  if (group.thread_rank() == 0) *to = result;
}

// Combines a value into a cuda::atomic, and returns what that held.
template <typename Atomic, typename Value, typename Combine>
HIPIFY_LANE_FUNCTION Value combine_into(Atomic &total, Value value, Combine &combine) {
  auto seen = total.load();
  while (!total.compare_exchange_weak(seen, combine(seen, value))) {}
  return seen;
}

template <typename Group, typename Atomic, typename Value, typename Combine>
HIPIFY_LANE_FUNCTION void reduce_update_async(const Group &group, Atomic &&total, Value value, Combine &&combine) {
  const Value result = groups::reduce(group, value, combine);
  if (group.thread_rank() == 0) combine_into(total, result, combine);
}

template <typename Group, typename Atomic, typename Value, typename Combine = plus<Value>>
HIPIFY_LANE_FUNCTION Value exclusive_scan_update(const Group &group, Atomic &&total, Value value, Combine combine = Combine()) {
  const warp_detail::scans<Value> own = warp_detail::scans_in(&group, group, value, combine);
  const int last = int(group.size()) - 1;
  const Value before = group.shfl(int(group.thread_rank()) == last ? combine_into(total, own.inclusive, combine) : Value(), last);
  return group.thread_rank() == 0 ? before : combine(before, own.exclusive);
}
template <typename Group, typename Atomic, typename Value, typename Combine = plus<Value>>
HIPIFY_LANE_FUNCTION Value inclusive_scan_update(const Group &group, Atomic &&total, Value value, Combine combine = Combine()) {
  return combine(groups::exclusive_scan_update(group, total, value, combine), value);
}

template <typename Group, typename Function, typename... Arguments>
HIPIFY_LANE_FUNCTION void invoke_one(const Group &group, Function &&function, Arguments &&...arguments) {
  if (group.thread_rank() == 0) function(static_cast<Arguments &&>(arguments)...);
}

template <typename Group, typename Function, typename... Arguments>
HIPIFY_LANE_FUNCTION auto invoke_one_broadcast(const Group &group, Function &&function, Arguments &&...arguments) ->
    typename warp_detail::plain<decltype(function(static_cast<Arguments &&>(arguments)...))>::type {
  typename warp_detail::plain<decltype(function(static_cast<Arguments &&>(arguments)...))>::type result{};
  if (group.thread_rank() == 0) result = function(static_cast<Arguments &&>(arguments)...);
  return group.shfl(result, 0);
}

// Each thread has copied its share when this returns, so waiting for the copy is a barrier.
template <typename Group> HIPIFY_LANE_FUNCTION void memcpy_async(const Group &group, void *to, const void *from, size_t bytes) {
  const size_t low_bits = reinterpret_cast<size_t>(to) | reinterpret_cast<size_t>(from) | bytes;
  if (low_bits % 16 == 0) warp_detail::copy_chunks<16>(group, to, from, bytes);
  else if (low_bits % 4 == 0) warp_detail::copy_chunks<4>(group, to, from, bytes);
  else warp_detail::copy_chunks<1>(group, to, from, bytes);
}
template <typename Group, typename Element>
HIPIFY_LANE_FUNCTION void memcpy_async(const Group &group, Element *to, size_t room, const Element *from, size_t count) {
  groups::memcpy_async(group, to, from, (count < room ? count : room) * sizeof(Element));
}
template <typename Group> HIPIFY_LANE_FUNCTION void wait(const Group &group) { group.sync(); }
template <unsigned Stages, typename Group> HIPIFY_LANE_FUNCTION void wait_prior(const Group &group) { group.sync(); }

}  // namespace groups
}  // namespace hipify

#elif defined(__cplusplus)

namespace hipify {
namespace groups {}
}  // namespace hipify

#endif
#endif
