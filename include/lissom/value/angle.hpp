// Angles and 2D directions, which turn the short way round. A half turn always goes the positive way.
#pragma once

#include <lissom/value/lerp.hpp>

namespace lissom {

/// The same direction, in (-pi, pi].
template <Real T> constexpr T wrap_angle(T radians) {
  const auto half_turn = static_cast<T>(math::pi);
  if (-half_turn < radians && radians <= half_turn) return radians;
  const double turns = math::floor(0.5 - static_cast<double>(radians) / (2 * math::pi));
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
  const auto [x, y] = detail::turn_toward({static_cast<double>(a.x), static_cast<double>(a.y)},
                                          {static_cast<double>(b.x), static_cast<double>(b.y)}, static_cast<double>(t));
  T turned = a;
  turned.x = static_cast<decltype(T::x)>(x);
  turned.y = static_cast<decltype(T::y)>(y);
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
