// An engine's quaternion, and the textbook's mathematics for it.
#pragma once

#include "support/dice.hpp"

#include <array>
#include <cmath>

namespace lissom::test {

template <class T> struct QuatOf {
  T x = 0;
  T y = 0;
  T z = 0;
  T w = 1;

  friend bool operator==(const QuatOf&, const QuatOf&) = default;
};

/// Declared only, so that the library takes the type for a rotation.
template <class T> QuatOf<T> slerp(const QuatOf<T>& a, const QuatOf<T>& b, T t);

using Quat = QuatOf<float>;
using Axis = std::array<double, 3>;

template <class T = float> QuatOf<T> turned(double radians, const Axis& axis = {0, 0, 1}) {
  const double sine = std::sin(radians / 2) / std::hypot(axis[0], axis[1], axis[2]);
  return {T(axis[0] * sine), T(axis[1] * sine), T(axis[2] * sine), T(std::cos(radians / 2))};
}

template <class T> QuatOf<T> negated(const QuatOf<T>& q) { return {-q.x, -q.y, -q.z, -q.w}; }

template <class T> QuatOf<double> widened(const QuatOf<T>& q) { return {q.x, q.y, q.z, q.w}; }

/// Hamilton's product.
inline QuatOf<double> product(const QuatOf<double>& a, const QuatOf<double>& b) {
  return {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
          a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

/// The turn that takes a to b, the short way.
template <class A, class B> QuatOf<double> turn_between(const QuatOf<A>& a, const QuatOf<B>& b) {
  const QuatOf<double> turn = product({-a.x, -a.y, -a.z, a.w}, widened(b));
  return turn.w < 0 ? negated(turn) : turn;
}

template <class A, class B> double angle_between(const QuatOf<A>& a, const QuatOf<B>& b) {
  const QuatOf<double> turn = turn_between(a, b);
  return 2 * std::atan2(std::hypot(turn.x, turn.y, turn.z), turn.w);
}

/// a, turned about one axis by t times the angle to b.
template <class T> QuatOf<double> part_way(const QuatOf<T>& a, const QuatOf<T>& b, double t) {
  const QuatOf<double> turn = turn_between(a, b);
  return product(widened(a), turned<double>(t * angle_between(a, b), {turn.x, turn.y, turn.z + 1e-300}));
}

template <class T> double length_of(const QuatOf<T>& q) {
  return std::hypot(std::hypot(double{q.x}, q.y), std::hypot(double{q.z}, q.w));
}

/// Up to `reach` radians from `center`, with either sign.
template <class T> QuatOf<T> random_rotation(Dice& dice, const QuatOf<T>& center = {}, double reach = 6.28) {
  const Axis axis{dice.between(-1, 1), dice.between(-1, 1), dice.between(-1, 1)};
  const QuatOf<double> q = product(widened(center), turned<double>(dice.between(-reach, reach), axis));
  const double scale = (dice.below(2) == 0 ? 1 : -1) / length_of(q);
  return {T(q.x * scale), T(q.y * scale), T(q.z * scale), T(q.w * scale)};
}

} // namespace lissom::test
