#pragma once

#include <lissom/curve/curve.hpp>

namespace lissom {

/// CSS's cubic-bezier(): a curve from (0, 0) to (1, 1) with two handles. The default is CSS's `ease`.
///
/// Finding the s with x(s) = t is hard only where x(s) is flat. Seen from its flattest point, the anchor, x is convex:
/// |t - x| = p u + q u^2 + a u^3 at a distance u, with p, q >= 0. Nothing cancels there, and a few of Halley's steps
/// from a good guess reach full precision for every curve. If x is steepest in the middle, the end is a second anchor.
class CubicBezier : public detail::Tunable<CubicBezier> {
public:
  constexpr CubicBezier(double x1, double y1, double x2, double y2) {
    detail::refuse_constant(fault(x1, y1, x2, y2));
    x1_ = math::nearest_within(x1, 0, 1, x1_);
    y1_ = math::nearest_within(y1, -1e30, 1e30, y1_);
    x2_ = math::nearest_within(x2, 0, 1, x2_);
    y2_ = math::nearest_within(y2, -1e30, 1e30, y2_);
    const double c = 3 * x1_, b = 3 * x2_ - 2 * c, a = 1 - b - c;
    const auto x_at = [&](double s) { return ((a * s + b) * s + c) * s; };
    const double end_p = 3 * (1 - x2_), end_q = -(3 * a + b);
    cubic_ = a, end_p_ = end_p, end_q_ = math::greater(end_q, 0.0), q_ = math::greater(b, 0.0), p_ = c;
    if (b < 0 && end_q < 0) { // Flattest at the inflection.
      anchor_s_ = -b / (3 * a);
      anchor_x_ = x_at(anchor_s_);
      p_ = math::greater(c + b * anchor_s_, 0.0);
    } else if (b > 0 && end_q > 0) { // Steepest at the inflection.
      split_ = x_at(-b / (3 * a));
    } else if (end_p < c) {
      split_ = -1;
    }
  }
  constexpr CubicBezier() : CubicBezier(0.25, 0.1, 0.25, 1) {}
  static constexpr const char* fault(double x1, double y1, double x2, double y2) {
    if (!math::is_within(x1, 0, 1) || !math::is_within(x2, 0, 1)) return "a cubic Bezier's x1 and x2 must be in [0, 1]";
    const bool bounded = math::is_within(y1, -1e30, 1e30) && math::is_within(y2, -1e30, 1e30);
    return bounded ? nullptr : "a cubic Bezier's y1 and y2 must be numbers from -1e30 to 1e30";
  }

  [[nodiscard]] constexpr double x1() const { return x1_; }
  [[nodiscard]] constexpr double y1() const { return y1_; }
  [[nodiscard]] constexpr double x2() const { return x2_; }
  [[nodiscard]] constexpr double y2() const { return y2_; }
  [[nodiscard]] constexpr detail::Knobs<10> knobs() const {
    return {split_, anchor_x_, anchor_s_, p_, q_, end_p_, end_q_, cubic_, 3 * y1_, 3 * (1 - y2_)};
  }

  /// `rise` and `fall` are dy/ds at the two ends.
  template <class V>
  static constexpr V formula(V t, V split, V anchor_x, V anchor_s, V p, V q, V end_p, V end_q, V a, V rise, V fall) {
    const auto late = t > split;
    const V offset = t - math::select(late, V(1), anchor_x);
    p = math::select(late, end_p, p), q = math::select(late, end_q, q), anchor_s = math::select(late, V(1), anchor_s);
    if constexpr (math::is_dual<V>) {
      const double u = solve(math::abs(offset.value), p.value, q.value, a.value);
      const double way = offset.value < 0 || (offset.value == 0 && t.value >= 1) ? -1 : 1;
      const double s = math::clamp(anchor_s.value + way * u, 0.0, 1.0);
      const double run[] = {p.value + u * (2 * q.value + 3 * a.value * u), way * q.value, a.value};
      const V y = t.through(height(s, rise.value, fall.value), tangent(s, way, run, rise.value, fall.value));
      return math::pin_ends(t, y);
    } else {
      const V s = anchor_s + math::with_sign_of(solve(math::abs(offset), p, q, a), offset);
      return math::pin_ends(t, height(math::clamp(s, V(0), V(1)), rise, fall));
    }
  }

private:
  /// The u >= 0 with p u + q u^2 + a u^3 = distance.
  template <class V> LISSOM_INLINE static constexpr V solve(V distance, V p, V q, V a) {
    const V tiny = V(math::is_single<V> ? 0x1p-60 : 0x1p-500), d = math::greater(distance, tiny);
    const V quadratic = (d + d) / math::greater(p + math::sqrt(math::mul_add(V(4) * q, d, p * p)), tiny);
    V u = math::lesser(quadratic, math::rough_cbrt(d * (V(1) / math::greater(a, V(0x1p-20)))));
    for (int step = 0; step < (math::is_single<V> ? 3 : 4); ++step) {
      const V inner = math::mul_add(a, u, q), outer = math::mul_add(inner, u, p);
      const V shortfall = math::neg_mul_add(outer, u, d);
      const V middle = math::mul_add(a, u, inner), rate = math::mul_add(middle, u, outer);
      const V bend = math::mul_add(a, u, middle);
      u = u + shortfall * rate / math::mul_add(shortfall, bend, rate * rate);
    }
    return math::keep_if(distance > V(0), u);
  }

  /// y(s), summed from the nearer end so that rounding cannot carry it past that end.
  template <class V> LISSOM_INLINE static constexpr V height(V s, V rise, V fall) {
    const auto late = s > V(0.5);
    const V w = math::lesser(s, V(1) - s), rest = V(1) - w;
    const V own = math::select(late, fall, rise), other = V(3) - math::select(late, rise, fall);
    const V y = w * math::mul_add(rest, math::mul_add(own, rest, other * w), w * w);
    return math::select(late, V(1) - y, y);
  }

  /// dy/dx, from the first Taylor terms of x and y at s that do not both vanish.
  static constexpr double tangent(double s, double way, const double (&run)[3], double rise, double fall) {
    const double a = rise + fall - 2, b = 3 - 2 * rise - fall;
    const double climb[] = {(3 * a * s + 2 * b) * s + rise, 3 * a * s + b, a};
    for (int order = 0; order < 3; ++order) {
      if (run[order] != 0) return climb[order] / run[order];
      if (math::abs(climb[order]) > 1e-14)
        return math::with_sign_of(math::infinity, climb[order] * (order == 1 ? way : 1));
    }
    return 0;
  }

  double x1_ = 0.25, y1_ = 0.1, x2_ = 0.25, y2_ = 1;
  double split_ = 2; // Past this t, the anchor is the end.
  double anchor_x_ = 0, anchor_s_ = 0, p_ = 0, q_ = 0, end_p_ = 0, end_q_ = 0, cubic_ = 0;
};

/// The curves that CSS has keywords for.
namespace css {
inline constexpr CubicBezier ease{0.25, 0.1, 0.25, 1};
inline constexpr CubicBezier ease_in{0.42, 0, 1, 1};
inline constexpr CubicBezier ease_out{0, 0, 0.58, 1};
inline constexpr CubicBezier ease_in_out{0.42, 0, 0.58, 1};
} // namespace css

} // namespace lissom
