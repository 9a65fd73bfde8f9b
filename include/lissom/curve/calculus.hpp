// A curve's slope, and its inverse.
#pragma once

#include <lissom/curve/curve.hpp>

#include <optional>

namespace lissom {
namespace detail {

/// The inputs over which a curve moves, and how many separate segments may lie there.
struct Extent {
  double start = 0, end = 1;
  int segments = 1;
};

template <class C> constexpr Extent extent_of(const C& curve) {
  if constexpr (requires { curve.extent(); })
    return curve.extent();
  else
    return {};
}

/// The value and the slope at any t.
template <class C> constexpr math::Dual differentiate(const C& curve, double t) {
  t = math::or_zero(t);
  if constexpr (requires { curve.differentiate(t); })
    return curve.differentiate(t);
  else
    return t < 0 || t > 1 ? math::Dual(evaluate(curve, t)) : shape_of(curve, math::Dual{t, 1});
}

/// The first t in (early, late] that passes a test, given that `early` fails it and `late` passes.
template <class Test> constexpr double first_where(double early, double late, const Test& passes) {
  for (int step = 0; step < 64; ++step) {
    const double middle = early + (late - early) / 2;
    (passes(middle) ? late : early) = middle;
  }
  return late;
}

} // namespace detail

/// The curve's speed at t: exact for Lissom's curves, and by finite differences where a user's callable takes part.
/// It is one-sided at the ends, 0 outside them, infinite at a vertical tangent, and blind to jumps.
template <Curve C, Real T> constexpr T slope(const C& curve, T t) {
  return static_cast<T>(detail::differentiate(curve, static_cast<double>(t)).slope);
}

/// The first t at which the curve reaches y, or jumps past it; nothing if it never does.
/// It looks at 1,024 points or more, and at each peak between them, so only faster wiggles can hide from it.
template <Curve C, Real T> constexpr std::optional<T> inverse(const C& curve, T y) {
  if (math::is_nan(y)) return std::nullopt;
  const detail::Extent extent = detail::extent_of(curve);
  const auto level = static_cast<double>(y);
  math::Dual before = detail::differentiate(curve, extent.start);
  if (static_cast<T>(before.value) == y) return static_cast<T>(extent.start);

  const double way = before.value < level ? 1 : -1;
  const auto shortfall = [&](double t) { return way * (level - detail::evaluate(curve, t)); };
  const auto reaches = [&](double t) { return shortfall(t) <= 0; };
  const auto recedes = [&](double t) { return way * detail::differentiate(curve, t).slope <= 0; };
  // A peak, such as a bounce's contact, need only touch y to within the precision of T.
  const double touch = math::greater(math::abs(level), 1.0) * (math::is_single<T> ? 0x1p-24 : 1e-14);

  const int looks = math::greater(1024, 16 * extent.segments);
  double early = extent.start;
  for (int look = 1; look <= looks; ++look) {
    const double late = math::lerp(extent.start, extent.end, static_cast<double>(look) / looks);
    const math::Dual here = detail::differentiate(curve, late);
    double reached = late;
    if (way * before.slope > 0 && way * here.slope < 0) {
      const double peak = detail::first_where(early, late, recedes);
      if (math::abs(shortfall(peak)) <= touch) return static_cast<T>(peak);
      if (reaches(peak)) reached = peak;
    }
    if (reached < late || way * (level - here.value) <= 0) {
      const double t = detail::first_where(early, reached, reaches);
      // A curve that comes in flat rounds to its last value before it gets there.
      const double speed = math::abs(detail::differentiate(curve, t).slope);
      const bool arriving = speed > 0 && speed < 1e-6 && shortfall(extent.end) == 0 && extent.segments == 1;
      return static_cast<T>(arriving ? extent.end : t);
    }
    before = here;
    early = late;
  }
  if (static_cast<T>(before.value) == y) return static_cast<T>(extent.end);
  return std::nullopt;
}

} // namespace lissom
