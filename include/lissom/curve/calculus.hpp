// A curve's slope, and its inverse.
#pragma once

#include <lissom/curve/curve.hpp>

#include <initializer_list>
#include <optional>

namespace lissom {
namespace detail {

/// The inputs over which a curve moves, and how many separate segments may lie there.
struct Extent {
  double start = 0, end = 1;
  int segments = 1;

  /// For segments of uneven length: `next_look(keys, t)` is as far as a search may step from t without missing one.
  const void* keys = nullptr;
  double (*next_look)(const void* keys, double t) = nullptr;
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

struct Bracket {
  double early, late;
};

/// Closes in on where a test starts to pass, given that `early` fails it and `late` passes.
template <class Test> constexpr Bracket narrow_down(Bracket span, const Test& passes) {
  for (int step = 0; step < 64; ++step) {
    const double middle = span.early + (span.late - span.early) / 2;
    (passes(middle) ? span.late : span.early) = middle;
  }
  return span;
}

/// The top of a peak or a sawtooth that the values and slopes at a span's ends give away; else the span's end.
template <class Height>
constexpr double summit(Bracket span, math::Dual before, math::Dual after, const Height& height) {
  double top = span.late;
  const auto search = [&](const auto& is_past) {
    const Bracket found = narrow_down(span, [&](double t) { return is_past(height(t)); });
    for (const double t : {found.late, found.early})
      if (height(t).value > height(top).value) top = t;
  };
  const bool climbs = before.slope > 0, gains = after.value > before.value;
  if (after.slope < 0 && (climbs || gains))
    search([&](math::Dual here) { return here.slope < 0 && (climbs || here.value > before.value); });
  // Slopes are blind to jumps, which show as a value that went against them.
  if (climbs && after.value < before.value) search([&](math::Dual here) { return here.value < before.value; });
  if (after.slope < 0 && gains) search([&](math::Dual here) { return here.value >= after.value; });
  return top;
}

} // namespace detail

/// The curve's speed at t: exact for Lissom's curves, and by finite differences where a user's callable takes part.
/// It is one-sided at the ends, 0 outside them, infinite at a vertical tangent, and blind to jumps.
template <Curve C, Real T> constexpr T slope(const C& curve, T t) {
  return static_cast<T>(detail::differentiate(curve, static_cast<double>(t)).slope);
}

/// The first t at which the curve reaches y, or jumps past it; nothing if it never does.
/// It looks at 1,024 points or more, at every key, and at each peak between them, so only faster wiggles can hide.
template <Curve C, Real T> constexpr std::optional<T> inverse(const C& curve, T y) {
  if (!math::is_finite(y)) return std::nullopt;
  const detail::Extent extent = detail::extent_of(curve);
  const auto level = static_cast<double>(y);
  const double first = detail::evaluate(curve, extent.start);
  if (static_cast<T>(first) == y) return static_cast<T>(extent.start);

  // The curve, turned over if need be so that it starts below its goal.
  const double way = first < level ? 1 : -1, goal = way * level;
  const auto height = [&](double t) { return math::Dual(way) * detail::differentiate(curve, t); };
  const auto reaches = [&](double t) { return way * detail::evaluate(curve, t) >= goal; };
  // A peak, such as a bounce's contact, need only touch y to within the precision of T.
  const double touch = math::greater(math::abs(level), math::abs(first)) * (math::is_single<T> ? 0x1p-24 : 1e-14);

  const int looks = math::greater(1024, 16 * extent.segments);
  detail::Bracket span{extent.start, extent.start};
  math::Dual after = height(extent.start);
  for (int look = 1; look <= looks;) {
    const double regular = math::lerp(extent.start, extent.end, static_cast<double>(look) / looks);
    span = {span.late, extent.keys ? math::lesser(extent.next_look(extent.keys, span.late), regular) : regular};
    if (span.late == regular) ++look;
    const math::Dual before = std::exchange(after, height(span.late));

    const double peak = detail::summit(span, before, after, height);
    if (peak < span.late && math::abs(height(peak).value - goal) <= touch) return static_cast<T>(peak);
    const bool at_peak = peak < span.late && reaches(peak);
    if (!at_peak && !(after.value >= goal)) {
      if (goal - after.value <= touch && after.slope < 0) return static_cast<T>(span.late);
      continue;
    }
    const double t = detail::narrow_down({span.early, at_peak ? peak : span.late}, reaches).late;
    // A curve that comes in flat rounds to its last value before it gets there.
    const double speed = math::abs(height(t).slope);
    const bool arriving = speed > 0 && speed < 1e-6 && height(extent.end).value == goal && extent.segments == 1;
    return static_cast<T>(arriving ? extent.end : t);
  }
  if (static_cast<T>(way * after.value) == y) return static_cast<T>(extent.end);
  return std::nullopt;
}

} // namespace lissom
