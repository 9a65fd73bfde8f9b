#pragma once

#include <lissom/core/detail/math.hpp>

namespace lissom::math {

/// A value with its derivative. A formula run on Duals gives its own slope.
struct Dual {
  double value = 0;
  double slope = 0;

  constexpr Dual() = default;
  constexpr explicit Dual(double constant) : value(constant) {}
  constexpr Dual(double at, double rate) : value(at), slope(rate) {}

  /// The chain rule, for a function with this result and rate here.
  [[nodiscard]] constexpr Dual through(double result, double rate) const { return {result, times(slope, rate)}; }

  friend constexpr Dual operator-(Dual a) { return {-a.value, -a.slope}; }
  friend constexpr Dual operator+(Dual a, Dual b) { return {a.value + b.value, a.slope + b.slope}; }
  friend constexpr Dual operator-(Dual a, Dual b) { return {a.value - b.value, a.slope - b.slope}; }
  friend constexpr Dual operator*(Dual a, Dual b) {
    return {a.value * b.value, times(a.slope, b.value) + times(a.value, b.slope)};
  }
  friend constexpr Dual operator/(Dual a, Dual b) {
    const double ratio = a.value / b.value;
    return {ratio, (a.slope - times(ratio, b.slope)) / b.value};
  }

  friend constexpr bool operator==(Dual a, Dual b) { return a.value == b.value; }
  friend constexpr bool operator<(Dual a, Dual b) { return a.value < b.value; }
  friend constexpr bool operator>(Dual a, Dual b) { return a.value > b.value; }
  friend constexpr bool operator<=(Dual a, Dual b) { return a.value <= b.value; }
  friend constexpr bool operator>=(Dual a, Dual b) { return a.value >= b.value; }

  [[nodiscard]] constexpr Dual abs() const { return value < 0 ? -*this : *this; }
  [[nodiscard]] constexpr Dual with_sign_of(Dual x) const { return x.value < 0 ? -*this : *this; }
  [[nodiscard]] constexpr Dual truncate() const { return Dual(math::truncate(value)); }
  [[nodiscard]] constexpr Dual power_of_two() const { return Dual(math::power_of_two(value)); }
  [[nodiscard]] constexpr Dual exponent() const { return Dual(exponent_of(value)); }
  [[nodiscard]] constexpr Dual sqrt() const {
    const double root = math::sqrt(value);
    return through(root, root > 0 ? 0.5 / root : infinity);
  }

private:
  /// 0 times an infinite slope is 0.
  static constexpr double times(double a, double b) { return a == 0 || b == 0 ? 0 : a * b; }
};

template <class V> inline constexpr bool is_dual = std::is_same_v<V, Dual>;

/// Replaces y by `exact` where the mask holds. This mends a value, so it leaves a slope alone.
template <class Mask, class V> LISSOM_INLINE constexpr V pin(Mask mask, V exact, V y) {
  if constexpr (is_dual<V>)
    return {mask ? exact.value : y.value, y.slope};
  else
    return select(mask, exact, y);
}

/// y, but exactly 0 at t = 0.
template <class V> LISSOM_INLINE constexpr V pin_start(V t, V y) {
  if constexpr (is_dual<V>)
    return pin(t <= V(0), V(0), y);
  else
    return keep_if(exceeds(t, V(0)), y);
}

/// y, but exactly 0 at t = 0 and exactly 1 at t = 1.
template <class V> LISSOM_INLINE constexpr V pin_ends(V t, V y) {
  if constexpr (is_dual<V>)
    return pin(t <= V(0) || t >= V(1), t, y);
  else // t - t^2 is positive only between the ends.
    return select(exceeds(neg_mul_add(t, t, t), V(0)), y, t);
}

} // namespace lissom::math
