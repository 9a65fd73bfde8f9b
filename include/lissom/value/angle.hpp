// Angles and 2D directions, which turn the short way round. A half turn always goes the positive way.
#pragma once

#include <lissom/value/lerp.hpp>

namespace lissom {

/// The same direction, in (-pi, pi].
template <Real T> constexpr T wrap_angle(T radians) {
  const double turns = math::floor(0.5 - static_cast<double>(radians) / (2 * math::pi));
  const auto half_turn = static_cast<T>(math::pi);
  if (-half_turn < radians && radians <= half_turn) return radians;
  const auto wrapped = static_cast<T>(static_cast<double>(radians) + turns * (2 * math::pi));
  return wrapped <= -half_turn || wrapped > half_turn ? half_turn : wrapped;
}

/// Turns the short way. The result is not wrapped: from 300 degrees to 60, it ends at 420.
template <detail::Number A, detail::Number B, detail::Number S> constexpr auto lerp_angle(A from, B to, S t) {
  using T = detail::RealFor<std::common_type_t<A, B>>;
  const auto start = static_cast<T>(from);
  return math::lerp(start, detail::nearest_turn(start, static_cast<T>(to)), static_cast<T>(t));
}

/// Radians that a tween or a follower turns the short way. For spins of several turns, use a plain float.
struct Angle {
  float radians = 0;

  static constexpr Angle from_degrees(double degrees) { return {static_cast<float>(degrees * (math::pi / 180))}; }
  [[nodiscard]] constexpr float degrees() const { return static_cast<float>(double{radians} * (180 / math::pi)); }

  friend constexpr bool operator==(Angle, Angle) = default;
};

template <> struct Interpolator<Angle> {
  static constexpr Angle lerp(Angle a, Angle b, float t) { return {lerp_angle(a.radians, b.radians, t)}; }
};

/// Turns any vector with an x and a y the short way, while its length goes evenly from a's to b's.
/// A vector of no length takes the other's direction.
template <class T, detail::Number S>
  requires requires(T v) { v.x = v.y; }
constexpr T lerp_direction(const T& a, const T& b, S t) {
  if (t == 0 || (a.x == b.x && a.y == b.y)) return a;
  if (t == 1) return b;
  const double ax = a.x, ay = a.y, bx = b.x, by = b.y, share = static_cast<double>(t);
  const double a_length = math::sqrt(ax * ax + ay * ay), b_length = math::sqrt(bx * bx + by * by);
  double turns = math::atan2_turns(ax * by - ay * bx, ax * bx + ay * by);
  if (turns < -0.5 + 1e-7) turns += 1;
  const double start = a_length > 0 ? math::atan2_turns(ay, ax) : math::atan2_turns(by, bx);
  const double heading = start + math::clamp(turns * share, -1e9, 1e9), length = math::lerp(a_length, b_length, share);
  T turned = a;
  turned.x = static_cast<decltype(T::x)>(length * math::cos_turns(heading));
  turned.y = static_cast<decltype(T::y)>(length * math::sin_turns(heading));
  return turned;
}

/// A 2D vector that a tween or a follower turns, instead of cutting the corner.
struct Direction {
  float x = 1, y = 0;

  friend constexpr bool operator==(Direction, Direction) = default;
};

template <> struct Interpolator<Direction> {
  static constexpr Direction lerp(Direction a, Direction b, float t) { return lerp_direction(a, b, t); }
};

} // namespace lissom
