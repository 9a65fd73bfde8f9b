// Solves a cubic Bezier easing: finds the s with x(s) = t, and gives y(s).
// That is hard only where x(s) is flat. Seen from its flattest point, the anchor, x is convex: at a distance u,
// |t - x| = p u + q u^2 + a u^3 with p, q >= 0. Nothing cancels there, and a few of Halley's steps from a good guess
// reach full precision for every curve. If x is steepest in the middle, the end is a second anchor.
#pragma once

#include <lissom/curve/detail/parametric.hpp>

namespace lissom::detail::bezier {

/// Where x is flattest, and its polynomial as seen from there.
struct Anchors {
  double split = 2; // Past this t, the anchor is the end.
  double x = 0;
  double s = 0;
  double p = 0;
  double q = 0;
  double end_p = 0;
  double end_q = 0;
  double a = 0;
};

constexpr Anchors find_anchors(double x1, double x2) {
  // x(s) = a s^3 + b s^2 + c s
  const double c = 3 * x1;
  const double b = 3 * x2 - 2 * c;
  const double a = 1 - b - c;
  const auto x_at = [&](double s) { return ((a * s + b) * s + c) * s; };
  const double end_q = -(3 * a + b);
  Anchors anchors{
      .p = c, .q = math::greater(b, 0.0), .end_p = 3 * (1 - x2), .end_q = math::greater(end_q, 0.0), .a = a};
  if (b < 0 && end_q < 0) { // Flattest at the inflection.
    anchors.s = -b / (3 * a);
    anchors.x = x_at(anchors.s);
    anchors.p = math::greater(c + b * anchors.s, 0.0);
  } else if (b > 0 && end_q > 0) { // Steepest at the inflection.
    anchors.split = x_at(-b / (3 * a));
  } else if (anchors.end_p < c) { // Flattest at the end.
    anchors.split = -1;
  }
  return anchors;
}

/// The u >= 0 with p u + q u^2 + a u^3 = distance.
template <class V> LISSOM_INLINE constexpr V solve(V distance, V p, V q, V a) {
  const V tiny = V(math::is_single<V> ? 0x1p-60 : 0x1p-500);
  const V d = math::greater(distance, tiny);
  // The guess is the root without the cubic term, or that of the cubic term alone.
  const V quadratic = (d + d) / math::greater(p + math::sqrt(math::mul_add(V(4) * q, d, p * p)), tiny);
  V u = math::lesser(quadratic, math::rough_cbrt(d * (V(1) / math::greater(a, V(0x1p-20)))));
  for (int step = 0; step < (math::is_single<V> ? 3 : 4); ++step) {
    // Horner's scheme gives the value, the slope and half the second derivative together.
    const V inner = math::mul_add(a, u, q);
    const V outer = math::mul_add(inner, u, p);
    const V shortfall = math::neg_mul_add(outer, u, d);
    const V middle = math::mul_add(a, u, inner);
    const V slope = math::mul_add(middle, u, outer);
    const V bend = math::mul_add(a, u, middle);
    u = u + shortfall * slope / math::mul_add(shortfall, bend, slope * slope);
  }
  return math::keep_if(distance > V(0), u);
}

/// y(s), summed from the nearer end so that rounding cannot carry it past that end.
/// `rise` and `fall` are dy/ds at the two ends.
template <class V> LISSOM_INLINE constexpr V height(V s, V rise, V fall) {
  const auto late = s > V(0.5);
  const V from_end = math::lesser(s, V(1) - s);
  const V rest = V(1) - from_end;
  const V own = math::select(late, fall, rise);
  const V other = V(3) - math::select(late, rise, fall);
  const V y = from_end * math::mul_add(rest, math::mul_add(own, rest, other * from_end), from_end * from_end);
  return math::select(late, V(1) - y, y);
}

/// dy/dx, from the first Taylor terms of x and y at s that do not both vanish. `side` is 1 after the anchor, and -1
/// before it.
constexpr double tangent(double s, double side, const double (&x_terms)[3], double rise, double fall) {
  const double a = rise + fall - 2;
  const double b = 3 - 2 * rise - fall;
  const double y_terms[] = {(3 * a * s + 2 * b) * s + rise, 3 * a * s + b, a};
  for (int order = 0; order < 3; ++order) {
    if (x_terms[order] != 0) return y_terms[order] / x_terms[order];
    if (math::abs(y_terms[order]) > 1e-14)
      return math::with_sign_of(math::infinity, y_terms[order] * (order == 1 ? side : 1));
  }
  return 0;
}

/// What `ease` takes after t.
constexpr Doubles<10> coefficients(const Anchors& anchors, double y1, double y2) {
  return {anchors.split, anchors.x,     anchors.s, anchors.p, anchors.q,
          anchors.end_p, anchors.end_q, anchors.a, 3 * y1,    3 * (1 - y2)};
}

/// It takes the Anchors one by one, so that each SIMD lane can have its own.
template <class V>
LISSOM_INLINE constexpr V ease(V t, V split, V anchor_x, V anchor_s, V p, V q, V end_p, V end_q, V a, V rise, V fall) {
  const auto from_end = t > split;
  const V offset = t - math::select(from_end, V(1), anchor_x);
  p = math::select(from_end, end_p, p);
  q = math::select(from_end, end_q, q);
  anchor_s = math::select(from_end, V(1), anchor_s);
  if constexpr (math::is_dual<V>) {
    const double u = solve(math::abs(offset.value), p.value, q.value, a.value);
    const double side = offset.value < 0 || (offset.value == 0 && t.value >= 1) ? -1 : 1;
    const double s = math::clamp(anchor_s.value + side * u, 0.0, 1.0);
    const double x_terms[] = {p.value + u * (2 * q.value + 3 * a.value * u), side * q.value, a.value};
    const V y = t.through(height(s, rise.value, fall.value), tangent(s, side, x_terms, rise.value, fall.value));
    return math::pin_ends(t, y);
  } else {
    const V s = anchor_s + math::with_sign_of(solve(math::abs(offset), p, q, a), offset);
    return math::pin_ends(t, height(math::clamp(s, V(0), V(1)), rise, fall));
  }
}

} // namespace lissom::detail::bezier
