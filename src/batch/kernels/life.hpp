// How far through its life each lane is.
#pragma once

#include "batch/kernels/access.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {

/// part / whole where the mask holds, and `otherwise` elsewhere. It divides nothing that could raise a trap.
template <class V, class Mask> LISSOM_INLINE V quotient_or(Mask mask, V part, V whole, V otherwise) {
  return math::select(mask, part, otherwise) / math::select(mask, whole, V(1));
}

/// time * rate, up to 1, for numbers that are finite and not negative.
template <class V> LISSOM_INLINE V product_up_to_one(V time, V rate) {
  // Two factors over 1 could overflow.
  return math::lesser(time * math::select(time > V(1), math::lesser(rate, V(1)), rate), V(1));
}

/// A clock that is NaN stands at the time of birth.
template <class V> LISSOM_INLINE V time_of_life(Times::Kind kind, V clock, V life) {
  const V most = V(math::largest_float);
  if (kind == Times::Kind::age) [[likely]] {
    const V age = math::greater(clock, V(0));
    return quotient_or(age < life, age, life, V(1));
  }
  if (kind == Times::Kind::remaining) {
    const V left = math::lesser(clock, life);
    const auto alive = V(0) < left;
    return V(1) - quotient_or(alive && left < life, left, life, math::one_if<V>(alive));
  }
  const auto alive = life >= V(0) && life <= most;
  const V rate = math::keep_if(alive, life);
  if (kind == Times::Kind::age_by_reciprocal)
    return math::select(alive, product_up_to_one(math::clamp(clock, V(0), most), rate), V(1));
  const V left = math::greater(math::lesser(clock, most), V(0));
  return math::select(alive, math::keep_if(rate > V(0), V(1) - product_up_to_one(left, rate)), V(1));
}

/// For simple times. It is in [0, 1].
template <class Access> LISSOM_INLINE auto time_at(const Times& times, const Access& access) {
  if (times.kind == Times::Kind::plain) return math::clamp_unit(access.load(input_members(times.first)));
  auto both = access.load(input_members(times.first), input_members(times.second));
  return time_of_life(times.kind, both.first, both.second);
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
