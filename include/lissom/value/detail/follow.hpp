// How each kind of value closes the gap to its target.
#pragma once

#include <lissom/value/detail/lerp.hpp>

namespace lissom::detail {

/// A step that is sure to change x: to the next number, where rounding would swallow anything less.
template <class V> LISSOM_INLINE constexpr V least_step(V x) {
  return math::mul_add(math::abs(x), V(math::rounding_unit<V> * 1.001), V(math::is_single<V> ? 0x1p-100 : 0x1p-900));
}

/// Whether a follower must take its slow path. In lanes, a value that is lost fails every comparison, and so lands
/// with no help. Scalar code may be built with -ffast-math, which rules that out.
template <class V> LISSOM_INLINE constexpr bool needs_care(V value, V target) {
  if constexpr (Real<V>)
    return math::any_huge(value, target);
  else
    return math::any_huge(target);
}

template <class V> LISSOM_INLINE constexpr V close_finite_gap(V value, V target, V weight, V snap) {
  const V gap = target - value;
  const V step = math::quick_greater(math::abs(gap) * weight, least_step(value));
  return math::select(math::abs(gap) > step + snap, value + math::with_sign_of(step, gap), target);
}

/// Closes a part of the gap that is more than 0, and lands from within `snap`. It never stalls or overshoots.
/// A target that is NaN or infinite is ignored, and such a value lands at once.
template <math::Sizes Targets = math::Sizes::any, class V>
LISSOM_INLINE constexpr V close_gap(V value, V target, V weight, V snap) {
  if (Targets == math::Sizes::none_huge || !needs_care(value, target)) [[likely]]
    return close_finite_gap(value, target, weight, snap);
  const auto moves = math::is_finite(value) && math::is_finite(target);
  // Quarters cannot overflow.
  const V scale = math::select(math::is_huge(value) || math::is_huge(target), V(0.25), V(1));
  const V next =
      close_finite_gap(math::keep_if(moves, value) * scale, math::keep_if(moves, target) * scale, weight, snap * scale);
  return math::select(moves, next / scale, math::select(math::is_finite(target), target, value));
}

/// target + offset, rounded toward the target. Rounding to nearest would hold a follower short of its target, or feed
/// a spring's wobble without end.
template <class V> LISSOM_INLINE constexpr V place_at(V target, V offset) {
  // What is too small to matter becomes 0, well before it would be denormal.
  const V least = V(math::is_single<V> ? 0x1p-70 : 0x1p-700);
  offset = math::rounded(offset);
  const V position = math::rounded(target + math::keep_if(math::abs(offset) > least, offset));
  const V nudge = math::with_sign_of(math::abs(position) * V(math::rounding_unit<V> * 1.001), offset);
  return position - math::keep_if(math::abs(position - target) > math::abs(offset), nudge);
}

/// The same for a rotation. Returns whether it has arrived, and it is then the target itself, with the target's sign.
template <class Rotation>
constexpr bool place_rotation(Rotation& rotation, const Rotation& target, const RotationChart& chart,
                              const Quaternion<double>& offset) {
  using Scalar = RotationNumber<Rotation>;
  constexpr double rounding = math::rounding_unit<Scalar>;
  if (dot(offset, offset) <= rounding * rounding) {
    rotation = target;
    return true;
  }
  const Quaternion<double> chord = chart.chord_to(offset);
  Quaternion<Scalar> placed{};
  for (int i = 0; i < 4; ++i)
    placed.at[i] = place_at(static_cast<Scalar>(chart.center().at[i]), static_cast<Scalar>(chord.at[i]));
  copy_bytes(rotation, placed);
  return false;
}

/// Whether two values differ by rounding at most. A vector's small parts carry the rounding of its large ones, so
/// they may never be equal. An Interpolator can name the vector inside its type as `parts`.
template <class T> constexpr bool is_indistinct(const T& a, const T& b) {
  constexpr double rounding = math::rounding_unit<Precision<T>>;
  if constexpr (requires { Interpolator<T>::parts(a); }) {
    return is_indistinct(Interpolator<T>::parts(a), Interpolator<T>::parts(b));
  } else if constexpr (Measurable<T>) {
    return squared_distance(a, b) <= rounding * rounding * squared_length(a);
  } else if constexpr (requires { static_cast<bool>(a == b); }) {
    return static_cast<bool>(a == b);
  } else if constexpr (HasParts<T>) {
    bool same = true;
    for_each_part([&same](const auto&... parts) { same = same && is_indistinct(parts...); }, a, b);
    return same;
  } else {
    return false;
  }
}

/// For a type that Lissom can only lerp. Where rounding swallows the step, it takes the least one that shows.
template <class T> constexpr T follow_by_lerp(const T& value, const T& target, Precision<T> weight) {
  T next = lerp_value(value, target, weight);
  while (weight < 1 && is_indistinct(next, value)) {
    weight = math::lesser<Precision<T>>(2 * weight, 1);
    next = lerp_value(value, target, weight);
  }
  return next;
}

/// Closes a part of the gap that is more than 0, in place.
template <class T, Real S> constexpr void follow_value(T& value, const T& target, S weight) {
  constexpr ValueKind kind = value_kind<T>;
  if constexpr (kind == ValueKind::real) {
    value = close_gap(value, target, static_cast<T>(weight), T(0));
  } else if constexpr (kind == ValueKind::integer) {
    const T next = lerp_integer(value, target, weight);
    if (next != value)
      value = next;
    else if (value != target)
      value = static_cast<T>(value < target ? value + 1 : value - 1);
  } else if constexpr (kind == ValueKind::compound) {
    for_each_part([weight](auto& part, const auto& goal) { follow_value(part, goal, weight); }, value, target);
    // A double has so many exponents to get through that a small component would hold up the arrival for minutes.
    if constexpr (RealVector<T> && !FloatVector<T>)
      if (is_finite_throughout(target) && is_indistinct(value, target)) value = target;
  } else if (!is_finite_throughout(target)) {
    return;
  } else if (!is_finite_throughout(value)) {
    value = target;
  } else if constexpr (kind == ValueKind::angle) {
    const float near_target = nearest_turn(value.radians, target.radians);
    const float next = close_gap(value.radians, near_target, static_cast<float>(weight), 0.F);
    value = next == near_target ? target : T{next};
  } else if constexpr (kind == ValueKind::rotation) {
    const RotationChart chart(quaternion_of<double>(target), quaternion_of<double>(value));
    place_rotation(value, target, chart, chart.offset_of(quaternion_of<double>(value)) * (1 - double{weight}));
  } else {
    value = follow_by_lerp(value, target, static_cast<Precision<T>>(weight));
  }
}

/// A follower of a target that moves evenly through a step ends just where it would if the target stood still, this far
/// along its way. `decay` is the rate times the step, and `weight` is 1 - e^-decay.
template <class V> LISSOM_INLINE constexpr V aim_weight(V decay, V weight) {
  // The difference cancels for a short step, so its series stands in.
  const V limit = V(math::is_single<V> ? 0.25 : 0.01);
  const V slight = math::lesser(decay, limit);
  const V series = math::mul_add(slight, math::neg_mul_add(slight * slight, V(1. / 720), V(1. / 12)), V(0.5));
  const V exact = V(1) / math::greater(weight, V(0.5) * limit) - V(1) / math::greater(decay, limit);
  return math::select(decay < limit, series, exact);
}

/// Where to aim between a target's last place and its present one. A last place that is not finite is ignored.
template <class V> LISSOM_INLINE constexpr V aim_between(V last, V now, V weight) {
  return math::lerp(math::select(math::is_finite(last), last, now), now, weight);
}

/// The same for any value, in place of its present target.
template <class T, Real S> constexpr void aim_value(T& now, const T& last, S weight) {
  if constexpr (value_kind<T> == ValueKind::real) {
    now = aim_between(last, now, static_cast<T>(weight));
  } else if constexpr (value_kind<T> == ValueKind::compound) {
    for_each_part([weight](auto& part, const auto& before) { aim_value(part, before, weight); }, now, last);
  } else if (is_finite_throughout(now) && is_finite_throughout(last)) {
    now = lerp_value(last, now, weight);
  }
}

/// Lands a value on its target if it is within `snap`. Following all the way leaves out what is not finite.
template <class T> constexpr T snapped(T value, const T& target, double snap) {
  snap = math::clamp(math::or_zero(snap), 0.0, 1e150);
  if (squared_distance(value, target) <= snap * snap) follow_value(value, target, 1.0);
  return value;
}

} // namespace lissom::detail
