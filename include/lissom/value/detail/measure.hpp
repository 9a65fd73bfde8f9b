// Lengths and distances of values, in double. Angles and rotations are measured the short way, in radians.
#pragma once

#include <lissom/value/detail/turn.hpp>

namespace lissom::detail {

struct HasLength {
  template <class T>
  static constexpr bool holds =
      Number<T> || IsOfKind<ValueKind::angle, ValueKind::rotation>::holds<T> || NamedVector<T> || PaddedVector<T>;
};

/// A type whose components can be reached, so that it has a length.
template <class T> concept Measurable = Throughout<HasLength>::holds<T>;

/// to - from; or 0, if either is NaN or infinite.
constexpr double finite_gap(double from, double to) {
  return math::is_finite(from) && math::is_finite(to) ? to - from : 0;
}

constexpr double angle_gap(float from, float to) {
  return math::is_finite(from) && math::is_finite(to) ? double{nearest_turn(from, to)} - double{from} : 0;
}

/// The dot product of the ways from `origin` to a and to b.
template <class T> constexpr double dot_from(const T& origin, const T& a, const T& b) {
  if constexpr (Number<T>) {
    const auto start = static_cast<double>(origin);
    return finite_gap(start, static_cast<double>(a)) * finite_gap(start, static_cast<double>(b));
  } else if constexpr (value_kind<T> == ValueKind::angle) {
    return angle_gap(origin.radians, a.radians) * angle_gap(origin.radians, b.radians);
  } else if constexpr (value_kind<T> == ValueKind::rotation) {
    if (!is_finite_throughout(origin) || !is_finite_throughout(a) || !is_finite_throughout(b)) return 0;
    const RotationChart chart(quaternion_of<double>(origin), quaternion_of<double>(origin));
    return 4 * dot(chart.offset_of(quaternion_of<double>(a)), chart.offset_of(quaternion_of<double>(b)));
  } else {
    double sum = 0;
    for_each_part([&sum](const auto&... parts) { sum += dot_from(parts...); }, origin, a, b);
    return sum;
  }
}

template <class T> constexpr double squared_distance(const T& a, const T& b) { return dot_from(a, b, b); }

/// For a rotation, this is meant for its velocity.
template <class T> constexpr double squared_length(const T& value) {
  if constexpr (Number<T>) {
    return squared_distance(T{}, value);
  } else if constexpr (value_kind<T> == ValueKind::angle) {
    return squared_length(value.radians);
  } else if constexpr (value_kind<T> == ValueKind::rotation) {
    return 4 * dot(quaternion_of<double>(value), quaternion_of<double>(value));
  } else {
    double sum = 0;
    for_each_part([&sum](const auto& part) { sum += squared_length(part); }, value);
    return sum;
  }
}

} // namespace lissom::detail
