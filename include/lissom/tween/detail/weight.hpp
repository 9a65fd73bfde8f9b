// From a tween's pose to its curve's value.
#pragma once

#include <lissom/curve/detail/curve_ref.hpp>
#include <lissom/tween/detail/clock.hpp>

namespace lissom::detail {

/// Turns a tween's t into the input of its curve.
struct TimeMap {
  double start = 0; // Keyframes that reach outside [0, 1] are played whole.
  double length = 1;
  bool is_stepped = false;

  [[nodiscard]] constexpr bool is_identity() const { return start == 0 && length == 1 && !is_stepped; }

  /// A time that misses a step by its rounding alone takes it.
  constexpr double operator()(double t) const {
    return start + length * (is_stepped ? math::lesser(t + shortfall, 1.0) : t);
  }
};

constexpr TimeMap time_map_of_table(const Table& table) {
  const double start = math::lesser(double{table.low}, 0.0);
  return {start, math::greater(double{table.high}, 1.0) - start, table.stepped};
}

template <class C> LISSOM_INLINE constexpr TimeMap time_map_of(const C& curve) {
  if constexpr (ErasedCurve<C>) {
    if (const Table* table = curve.ref().bare_table()) return time_map_of_table(*table);
  } else if constexpr (TableCurve<C>) {
    return time_map_of_table(curve.table());
  }
  return {0, 1, is_stepped(curve)};
}

template <Real T, class C> constexpr T weight_at(const C& curve, const Pose& pose) {
  if (pose.is_waiting) return 0;
  const T weight = evaluate(curve, static_cast<T>(time_map_of(curve)(pose.t)));
  // A callable such as 1 - cos(pi t / 2) may round to just off its end.
  const bool is_at_end = (pose.t == 0 || pose.t == 1) && math::abs(weight - static_cast<T>(pose.t)) < T(1e-6);
  return is_at_end ? static_cast<T>(pose.t) : weight;
}

} // namespace lissom::detail
