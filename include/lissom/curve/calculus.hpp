// A curve's slope, and its inverse.
#pragma once

#include <lissom/curve/curve.hpp>
#include <lissom/curve/detail/crossing.hpp>

#include <optional>

namespace lissom {

/// The curve's speed at t: exact for Lissom's curves, and by finite differences where a user's callable takes part.
/// It is one-sided at the ends, 0 outside them, infinite at a vertical tangent, and blind to jumps.
template <Curve C, Real T> constexpr T slope(const C& curve, T t) {
  return static_cast<T>(detail::differentiate(curve, static_cast<double>(t)).slope);
}

/// The first t at which the curve reaches y, or jumps past it; nothing if it never does.
/// It looks at 1,024 points or more, at every key, and at each peak between them, so only faster wiggles can hide.
template <Curve C, Real T> constexpr std::optional<T> inverse(const C& curve, T y) {
  if (!math::is_finite(y)) return std::nullopt;
  const std::optional<double> t = detail::CrossingSearch<C, T>(curve, y).find();
  if (!t) return std::nullopt;
  return static_cast<T>(*t);
}

} // namespace lissom
