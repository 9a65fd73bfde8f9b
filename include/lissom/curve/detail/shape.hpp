// Evaluates any curve, whether it is one of Lissom's or a user's callable.
#pragma once

#include <lissom/core/detail/dual.hpp>
#include <lissom/core/detail/math.hpp>

#include <type_traits>

namespace lissom::detail {

/// Marks the types that have `shape(t)`: their formula, for a t that is in [0, 1] already.
template <class C> concept Shaped = requires { typename C::is_lissom_curve; };

template <class F> concept CallableOnReals = requires(const F& f) { static_cast<double>(f(0.F)); };

/// A callable whose parameter is a float. Braces refuse to narrow a double to it, and a generic callable refuses
/// braces.
template <class F>
concept TakesOnlyFloat = requires(const F& f, float t) { f({t}); } && !requires(const F& f, double t) { f({t}); };

template <class C, class V> constexpr V shape_of(const C& curve, V t);

/// The slope of a callable that cannot take a Dual, by fourth-order differences that stay inside [0, 1].
template <class F> constexpr double estimate_slope(const F& function, double t) {
  double step = 0x1p-8; // Any smaller, and the rounding of a float would drown the differences.
  if constexpr (!TakesOnlyFloat<F>)
    if (!std::is_same_v<decltype(function(t)), float>) step = 0x1p-14;
  const auto at = [&](double steps) { return shape_of(function, t + steps * step); };
  if (t >= 2 * step && t <= 1 - 2 * step) return (8 * (at(1) - at(-1)) - (at(2) - at(-2))) / (12 * step);
  const double way = t < 0.5 ? 1 : -1;
  return (48 * at(way) - 25 * at(0) - 36 * at(2 * way) + 16 * at(3 * way) - 3 * at(4 * way)) / (12 * step * way);
}

/// Any curve at a t in [0, 1].
template <class C, class V> constexpr V shape_of(const C& curve, V t) {
  if constexpr (Shaped<C>)
    return curve.shape(t);
  else if constexpr (math::is_dual<V>)
    return t.through(shape_of(curve, t.value), estimate_slope(curve, t.value));
  else if constexpr (TakesOnlyFloat<C>)
    return static_cast<V>(curve(static_cast<float>(t)));
  else
    return static_cast<V>(curve(t));
}

/// Any curve as one half of an InOut, where Back and Elastic widen their swing.
template <class C, class V> LISSOM_INLINE constexpr V half_shape_of(const C& curve, V t) {
  if constexpr (requires { curve.half_shape(t); })
    return curve.half_shape(t);
  else if constexpr (Shaped<C>)
    return curve.shape(t);
  else
    return shape_of(curve, t);
}

/// Any curve at any t. A user's callable gets the clamp that Lissom's own curves have.
template <class C, Real T> LISSOM_INLINE constexpr T evaluate(const C& curve, T t) {
  if constexpr (Shaped<C>)
    return curve(t);
  else
    return shape_of(curve, math::clamp_unit(t));
}

/// Whether a curve's values are those of Steps, whose blends are meant to be whole numbers.
template <class C> LISSOM_INLINE constexpr bool is_stepped(const C& curve) {
  if constexpr (requires { curve.is_stepped(); })
    return curve.is_stepped();
  else if constexpr (Shaped<C> && requires { curve.curve; })
    return is_stepped(curve.curve);
  else
    return false;
}

} // namespace lissom::detail
