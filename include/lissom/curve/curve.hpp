// What a curve is, and the bases that Lissom's own curves share.
#pragma once

#include <lissom/core/dual.hpp>
#include <lissom/core/math.hpp>
#include <lissom/core/misuse.hpp>
#include <lissom/core/result.hpp>

#include <cstddef>
#include <type_traits>
#include <utility>

namespace lissom {
namespace detail {

/// Marks the types that have `shape(t)`: their formula, for a t that is in [0, 1] already.
template <class C> concept Shaped = requires { typename C::is_lissom_curve; };

template <class F> concept CallableOnReals = requires(const F& f) { static_cast<double>(f(0.F)); };

// Braces refuse to narrow, and a generic callable refuses braces.
template <class F>
concept TakesOnlyFloat = requires(const F& f, float t) { f({t}); } && !requires(const F& f, double t) { f({t}); };

} // namespace detail

/// One of Lissom's curves, or any callable from float or double to a number.
template <class C> concept Curve = detail::Shaped<C> || detail::CallableOnReals<C>;

/// Gives a type with `shape(t)` its public call, which clamps the input to [0, 1] and takes NaN as 0.
template <class Derived> struct Clamped {
  using is_lissom_curve = void;

  template <Real T> LISSOM_INLINE constexpr T operator()(T t) const {
    return static_cast<const Derived&>(*this).shape(math::clamp_unit(t));
  }
};

namespace detail {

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

/// The same for one half of an InOut, where Back and Elastic widen their swing.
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

/// The numbers that a family's formula takes after t.
template <std::size_t Count> struct Knobs {
  static constexpr std::size_t count = Count;
  double at[Count];
};

template <class C, class V, class Knob, std::size_t... Index>
LISSOM_INLINE constexpr V apply_formula(V t, const Knob* knobs, std::index_sequence<Index...> /*each*/) {
  return C::formula(t, V(knobs[Index])...);
}

/// The base of a family with parameters. Its formula takes them as values of V, so that the pool can give each SIMD
/// lane its own.
template <class Derived> struct Tunable : Clamped<Derived> {
  /// As the constructor, but gives an Error for bad parameters instead of taking the nearest good ones.
  template <class... Parameters> static constexpr Result<Derived> from(Parameters... parameters) {
    if (const char* cause = Derived::fault(parameters...)) return Error{cause};
    return Derived(parameters...);
  }

  template <class V> LISSOM_INLINE constexpr V shape(V t) const { return apply(t, self().knobs()); }
  template <class V> LISSOM_INLINE constexpr V half_shape(V t) const { return apply(t, self().half_knobs()); }
  [[nodiscard]] constexpr auto half_knobs() const { return self().knobs(); }

private:
  [[nodiscard]] LISSOM_INLINE constexpr const Derived& self() const { return static_cast<const Derived&>(*this); }

  template <class V, std::size_t Count> LISSOM_INLINE static constexpr V apply(V t, const Knobs<Count>& knobs) {
    return apply_formula<Derived>(t, knobs.at, std::make_index_sequence<Count>{});
  }
};

/// Whether a curve's values are those of Steps, whose blends are meant to be whole numbers.
template <class C> LISSOM_INLINE constexpr bool is_stepped(const C& curve) {
  if constexpr (requires { curve.is_stepped(); })
    return curve.is_stepped();
  else if constexpr (Shaped<C> && requires { curve.curve; })
    return is_stepped(curve.curve);
  else
    return false;
}

} // namespace detail
} // namespace lissom
