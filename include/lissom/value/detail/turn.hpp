// The short way between two angles, two directions or two rotations.
#pragma once

#include <lissom/core/detail/math.hpp>
#include <lissom/value/detail/parts.hpp>

namespace lissom::detail {

/// `to`, moved by whole turns to lie within half a turn of `from`.
template <class V> LISSOM_INLINE constexpr V nearest_turn(V from, V to) {
  const V per_radian = V(0.5 / math::pi);
  // Rounding makes a half turn a little more or less than pi. This slack keeps all of them on one side.
  const V slack =
      math::lesser((math::abs(from) + math::abs(to) + V(math::pi)) * V(math::rounding_unit<V> / 2), V(1e-3));
  const V turns = math::floor((from - to) * per_radian + (V(0.5) + slack));
  return to + turns * V(2 * math::pi);
}

struct Planar {
  double x;
  double y;

  [[nodiscard]] constexpr double length() const { return math::sqrt(x * x + y * y); }
  [[nodiscard]] constexpr double turns() const { return math::atan2_turns(y, x); }
};

/// Turns a toward b while its length changes evenly. A half turn goes the positive way.
constexpr Planar turn_toward(Planar a, Planar b, double t) {
  double between = math::atan2_turns(a.x * b.y - a.y * b.x, a.x * b.x + a.y * b.y);
  if (between < -0.5 + 1e-7) between += 1;
  const double start = a.length() > 0 ? a.turns() : b.turns();
  const double heading = start + math::clamp(between * t, -1e9, 1e9);
  const double length = math::lerp(a.length(), b.length(), t);
  return {length * math::cos_turns(heading), length * math::sin_turns(heading)};
}

/// A quaternion's numbers, in any order. Nothing here depends on which is the real part.
template <class V> struct Quaternion {
  V at[4];

  LISSOM_INLINE friend constexpr Quaternion operator+(const Quaternion& a, const Quaternion& b) {
    return {{a.at[0] + b.at[0], a.at[1] + b.at[1], a.at[2] + b.at[2], a.at[3] + b.at[3]}};
  }
  LISSOM_INLINE friend constexpr Quaternion operator-(const Quaternion& a, const Quaternion& b) {
    return a + b * V(-1);
  }
  LISSOM_INLINE friend constexpr Quaternion operator*(const Quaternion& a, V factor) {
    return {{a.at[0] * factor, a.at[1] * factor, a.at[2] * factor, a.at[3] * factor}};
  }
  LISSOM_INLINE friend constexpr V dot(const Quaternion& a, const Quaternion& b) {
    return (a.at[0] * b.at[0] + a.at[1] * b.at[1]) + (a.at[2] * b.at[2] + a.at[3] * b.at[3]);
  }
};

template <class Scalar, class Rotation> constexpr Quaternion<Scalar> quaternion_of(const Rotation& rotation) {
  const auto numbers = unpack<RotationNumber<Rotation>>(rotation);
  return {{numbers.at[0], numbers.at[1], numbers.at[2], numbers.at[3]}};
}

/// Turns the short way, at an even speed. It is exactly a at 0, exactly b at 1, and a throughout if they are equal.
template <class V> LISSOM_INLINE constexpr Quaternion<V> slerp(const Quaternion<V>& a, const Quaternion<V>& b, V t) {
  const V tiny = V(0x1p-60);
  const V cosine = dot(a, b) / math::sqrt(math::greater(dot(a, a) * dot(b, b), tiny));
  // The floor under the angle turns sin(t angle) / sin(angle) into t, so close ends need no case of their own.
  const V haversine = math::greater(V(0.5) - V(0.5) * math::abs(cosine), tiny);
  const V turns = math::sqrt(haversine) * math::fit::arcsine(haversine);
  const V cosecant = V(1) / math::sin_quarter(turns);
  const V weight = math::clamp(t, V(-1e9), V(1e9));
  const V of_a = math::sin_turns((V(1) - weight) * turns) * cosecant;
  const V of_b = math::sin_turns(weight * turns) * math::select(cosine < V(0), -cosecant, cosecant);

  const auto stays =
      t == V(0) || (a.at[0] == b.at[0] && a.at[1] == b.at[1] && a.at[2] == b.at[2] && a.at[3] == b.at[3]);
  Quaternion<V> turned = a * of_a + b * of_b;
  for (int i = 0; i < 4; ++i)
    turned.at[i] = math::select(t == V(1), b.at[i], math::select(stays, a.at[i], turned.at[i]));
  return turned;
}

/// Flat coordinates for the rotations around a center, in which followers and springs move as they do for vectors.
/// An offset points along the short way from the center, and its length is half of the angle, in radians.
class RotationChart {
public:
  using Vector = Quaternion<double>;

  /// q and -q are one rotation. The chart takes the one that lies nearer to `neighbor`.
  constexpr RotationChart(const Vector& center, const Vector& neighbor)
      : center_(facing(center, neighbor)), radius_(length(center)), normal_(unit(center_)) {}

  [[nodiscard]] constexpr const Vector& center() const { return center_; }

  [[nodiscard]] constexpr Vector offset_of(const Vector& rotation) const {
    const Vector near_side = facing(rotation, center_);
    const Vector across = tangential(near_side - center_);
    return unit(across) * (2 * math::pi * math::atan2_turns(length(across), dot(near_side, normal_)));
  }

  /// The rotation at an offset, less the center. The difference keeps digits that the rotation itself would lose.
  [[nodiscard]] constexpr Vector chord_to(const Vector& offset) const {
    const double half_sine = sine(length(offset) / 2);
    return (unit(offset) * sine(length(offset)) - normal_ * (2 * half_sine * half_sine)) * radius_;
  }

  /// How fast an offset changes, given how fast the rotation's own numbers do.
  [[nodiscard]] constexpr Vector offset_velocity(const Vector& offset, const Vector& velocity) const {
    const Vector outward = unit(offset);
    const Vector sideways = tangential(velocity) - outward * dot(velocity, outward);
    return (outward * dot(velocity, heading(offset)) + sideways * (1 / narrowing(offset))) * inverse(radius_);
  }

  /// The inverse of offset_velocity.
  [[nodiscard]] constexpr Vector rotation_velocity(const Vector& offset, const Vector& velocity) const {
    const double speed = dot(velocity, unit(offset));
    const Vector sideways = velocity - unit(offset) * speed;
    return (heading(offset) * speed + sideways * narrowing(offset)) * radius_;
  }

private:
  static constexpr double length(const Vector& v) { return math::sqrt(dot(v, v)); }
  static constexpr double inverse(double size) { return size > 1e-150 ? 1 / size : 0; }
  static constexpr Vector unit(const Vector& v) { return v * inverse(length(v)); }
  static constexpr Vector facing(const Vector& v, const Vector& other) { return dot(v, other) < 0 ? v * -1.0 : v; }
  static constexpr double sine(double radians) { return math::sin_turns(math::lesser(radians / (2 * math::pi), 1e9)); }

  /// The sphere is narrower than its chart, the more so the farther out.
  static constexpr double narrowing(const Vector& offset) {
    const double angle = math::greater(length(offset), 1e-9);
    return sine(angle) / angle;
  }

  [[nodiscard]] constexpr Vector tangential(const Vector& v) const { return v - normal_ * dot(v, normal_); }

  /// The direction on the sphere that leads on away from the center.
  [[nodiscard]] constexpr Vector heading(const Vector& offset) const {
    return unit(offset) * sine(length(offset) + math::pi / 2) - normal_ * sine(length(offset));
  }

  Vector center_;
  double radius_;
  Vector normal_;
};

} // namespace lissom::detail
