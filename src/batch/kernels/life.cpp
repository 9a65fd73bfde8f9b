// The t of a block whose times are simple.
#include "batch/kernels/life.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

using Kind = Times::Kind;

/// Calls `use` with the kind as a constant.
template <class Use> LISSOM_INLINE void with_constant(Kind kind, const Use& use) {
  switch (kind) {
  case Kind::age: return use(Kind::age);
  case Kind::remaining: return use(Kind::remaining);
  case Kind::age_by_reciprocal: return use(Kind::age_by_reciprocal);
  default: return use(Kind::remaining_by_reciprocal);
  }
}

LISSOM_KERNEL void find_in_members(const Times& times, std::size_t start, std::size_t count, float* t) {
  const Members clocks = input_members(times.first);
  const Members lives = input_members(times.second);
  const auto find_all = [=](Kind kind) {
    for_each_access<StridedAccess>({start, count}, [=](auto access) {
      auto both = access.load(clocks, lives);
      time_of_life(kind, both.first, both.second).store(t + (access.first - start));
    });
  };
  // The compiler vectorizes the scalar level's loop only if there is no branch in it.
  if constexpr (reg::width == 1)
    with_constant(times.kind, find_all);
  else
    find_all(times.kind);
}

LISSOM_KERNEL void clamp_members(Members from, Block block, float* t) {
  for_each_access<StridedAccess>(
      block, [=](auto access) { math::clamp_unit(access.load(from)).store(t + (access.first - block.start)); });
}

} // namespace

LISSOM_KERNEL void clamp_times(const float* from, std::size_t count, float* t) {
  for_each_vector<short_unroll>(count,
                                [=](auto vector) { math::clamp_unit(vector.load(from)).store(t + vector.index); });
}

LISSOM_KERNEL void find_times_of_life(Kind kind, const float* clocks, const float* lives, std::size_t count, float* t) {
  with_constant(kind, [=](Kind constant) {
    for_each_vector<short_unroll>(count, [=](auto vector) {
      time_of_life(constant, vector.load(clocks), vector.load(lives)).store(t + vector.index);
    });
  });
}

LISSOM_KERNEL void find_simple_times(const Times& times, std::size_t start, std::size_t count, float* t) {
  const Members first = input_members(times.first);
  if (times.kind == Times::Kind::plain) {
    if (first.is_array()) return clamp_times(first.floats() + start, count, t);
    return clamp_members(first, {start, count}, t);
  }
  const Members second = input_members(times.second);
  if (first.is_array() && second.is_array())
    return find_times_of_life(times.kind, first.floats() + start, second.floats() + start, count, t);
  find_in_members(times, start, count, t);
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
