#pragma once

#include <lissom/core/detail/misuse.hpp>
#include <lissom/curve/curve.hpp>
#include <lissom/curve/mirror_kind.hpp>

namespace lissom {

struct Expo;

namespace detail {

/// The two factors of the chain rule.
struct ChainedSlopes {
  double inner;
  double outer;

  [[nodiscard]] constexpr double product() const { return inner == 0 || outer == 0 ? 0 : inner * outer; }
  [[nodiscard]] constexpr bool is_zero_times_infinity() const {
    return (inner == 0 || outer == 0) && !(math::is_finite(inner) && math::is_finite(outer));
  }
};

template <class Composed> constexpr ChainedSlopes chained_slopes(const Composed& curve, double t) {
  const math::Dual y = shape_of(curve.inner, math::Dual{t, 1});
  if (y.value < 0 || y.value > 1) return {0, 0};
  return {y.slope, shape_of(curve.outer, math::Dual{y.value, 1}).slope};
}

/// The slope of a Compose. Where a flat tangent meets a vertical one, the slopes nearby show which of them wins.
template <class Composed> constexpr double composed_slope(const Composed& curve, double t) {
  const ChainedSlopes here = chained_slopes(curve, t);
  if (!here.is_zero_times_infinity()) return here.product();
  const double step = t < 0.5 ? 0x1p-12 : -0x1p-12;
  const double close = chained_slopes(curve, t + step).product();
  const double farther = chained_slopes(curve, t + 2 * step).product();
  if (math::abs(close) > 1.02 * math::abs(farther)) return math::with_sign_of(math::infinity, close);
  return math::abs(close) < 0.98 * math::abs(farther) ? 0 : 2 * close - farther;
}

/// Moves and scales the values of a C, so that its limits at 0 and 1 become 0 and 1.
template <class C> class Stretch {
public:
  /// `reader` is the mirror that will read the curve.
  constexpr Stretch(const C& curve, Mirror reader) {
    const auto value_at = [&](double t) {
      return reader == Mirror::in_out ? half_shape_of(curve, t) : shape_of(curve, t);
    };
    constexpr double inside = TakesOnlyFloat<C> ? 0x1p-24 : 0x1p-53;
    const double start = value_at(inside);
    const double rise = value_at(1 - inside) - start;
    if (math::abs(rise) > 1e-6) {
      start_ = start;
      gain_ = 1 / rise;
    } else {
      refuse_constant("Continuous needs a curve that ends away from its start");
    }
  }

  template <class V> constexpr V operator()(V t, V y) const {
    y = (y - V(start_)) * V(gain_);
    // Expo never dips under its start, but its rounding may.
    if constexpr (std::is_same_v<C, Expo> && !math::is_dual<V>) y = math::clamp(y, V(0), V(1));
    return math::pin_ends(t, y);
  }

private:
  double start_ = 0;
  double gain_ = 1;
};

} // namespace detail

} // namespace lissom
