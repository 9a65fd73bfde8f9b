// Where a batch's t comes from. Each argument is a range or a view of floats, doubles or halves, or one number for all.
// The result holds views, not copies, and may be used for any number of calls.
#pragma once

#include <lissom/batch/detail/times.hpp>

namespace lissom {

/// What the functions below give. It stands for `t` in any batch.
using Times = detail::Times;

/// For lifetimes that are stored as 1 / lifetime. 0 never ages.
template <detail::TimeValue Rates> LISSOM_INLINE detail::Reciprocal reciprocal(const Rates& one_over_life) {
  return {detail::time_operand(one_over_life)};
}

/// age / life, clamped to [0, 1]. A life that is zero, negative or NaN is over, and gives 1.
template <detail::TimeValue Age, detail::Lifetime Life> LISSOM_INLINE Times age_over(const Age& age, const Life& life) {
  constexpr auto kind = std::is_same_v<Life, detail::Reciprocal> ? Times::Kind::age_by_reciprocal : Times::Kind::age;
  return detail::make_times(kind, age, life);
}

/// 1 - remaining / life, for particles that count down: t still runs from 0 at birth to 1 at death.
template <detail::TimeValue Remaining, detail::Lifetime Life>
LISSOM_INLINE Times remaining_over(const Remaining& remaining, const Life& life) {
  constexpr auto kind =
      std::is_same_v<Life, detail::Reciprocal> ? Times::Kind::remaining_by_reciprocal : Times::Kind::remaining;
  return detail::make_times(kind, remaining, life);
}

/// How far each value is from `low` to `high`, clamped to [0, 1]: size by speed, say.
template <detail::TimeValue Value, detail::TimeValue Low, detail::TimeValue High>
LISSOM_INLINE Times in_range(const Value& value, const Low& low, const High& high) {
  return detail::make_times(Times::Kind::clamped_range, value, low, high);
}

/// 1 - t: a curve or a gradient runs from death to birth.
template <detail::ManyTimes T> LISSOM_INLINE Times one_minus(const T& t) {
  Times times = detail::times_of(t);
  bool& flips = times.changes.shifts ? times.changes.flips_last : times.changes.flips_first;
  flips = !flips;
  times.stages = detail::run_staged;
  return times;
}

/// t + by, such as a random start in a flipbook. `wrap` may bring the sum back into [0, 1]. A t is shifted only once.
template <detail::TimeInput T, detail::TimeValue By>
LISSOM_INLINE Times shifted(const T& t, const By& by, Wrap wrap = Wrap::clamp) {
  Times times = detail::times_of(t);
  if (!detail::require(!times.changes.shifts, "a t cannot be shifted twice")) return times;
  times.changes.shifts = true;
  times.changes.wrap = wrap;
  times.stages = detail::run_staged;
  times.shift = detail::time_operand(by);
  times.add(times.shift);
  return times;
}

} // namespace lissom
