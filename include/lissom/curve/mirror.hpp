// Out, InOut and OutIn: every other form of a curve is a mirror of its ease-in.
#pragma once

#include <lissom/curve/curve.hpp>

namespace lissom {

enum class Mirror : unsigned char { none, out, in_out, out_in };

namespace detail {

/// Where a mirror reads its ease-in. Folding clamps t, and takes NaN as 0, in fewer steps than a clamp beforehand.
template <Mirror Kind, class V> LISSOM_INLINE constexpr V fold(V t) {
  if constexpr (Kind == Mirror::none) {
    return math::clamp_unit(t);
  } else if constexpr (math::is_dual<V>) { // It is in range, and a clamp would lose its slope at the ends.
    const double way = Kind == Mirror::out ? -1 : (t.value > 0.5) == (Kind == Mirror::in_out) ? -2 : 2;
    return t.through(fold<Kind>(t.value), way);
  } else if constexpr (Kind == Mirror::out) {
    if constexpr (Real<V>) return t > 0 ? 1 - math::lesser(t, V(1)) : 1; // The same, with one branch the fewer.
    return math::quick_greater(math::lesser(V(1) - t, V(1)), V(0));
  } else {
    const V from_middle = math::quick_lesser(math::abs(t - V(0.5)), V(0.5));
    return Kind == Mirror::in_out ? math::neg_mul_add(V(2), from_middle, V(1)) : from_middle + from_middle;
  }
}

/// What a mirror makes of the y that it read. Arithmetic tells the halves apart, so shuffled inputs cost no branch.
template <Mirror Kind, class V> LISSOM_INLINE constexpr V unfold(V t, V y) {
  if constexpr (Kind == Mirror::none) return y;
  if constexpr (Kind == Mirror::out) return V(1) - y;
  const V late = math::one_if<V>(t > V(0.5)), half = V(0.5) - late;
  return Kind == Mirror::in_out ? math::mul_add(half, y, late) : math::neg_mul_add(half, y, V(0.5));
}

/// For any t.
template <Mirror Kind, class C, class V> LISSOM_INLINE constexpr V mirrored(const C& curve, V t) {
  if constexpr (Kind == Mirror::in_out)
    return unfold<Kind>(t, half_shape_of(curve, fold<Kind>(t)));
  else
    return unfold<Kind>(t, shape_of(curve, fold<Kind>(t)));
}

template <Mirror Kind, class C> struct Mirrored {
  using is_lissom_curve = void;
  static constexpr Mirror mirror = Kind;
  C curve{};

  constexpr Mirrored() = default;
  constexpr explicit Mirrored(C ease_in) : curve(std::move(ease_in)) {}

  template <Real T> LISSOM_INLINE constexpr T operator()(T t) const { return shape(math::guard_nan(t)); }
  template <class V> LISSOM_INLINE constexpr V shape(V t) const { return mirrored<Kind>(curve, t); }
};

} // namespace detail

/// Starts fast and arrives slowly: 1 - in(1 - t).
template <Curve C> struct Out : detail::Mirrored<Mirror::out, C> {
  using detail::Mirrored<Mirror::out, C>::Mirrored;
};

/// The ease-in, then the ease-out, each in half the time.
template <Curve C> struct InOut : detail::Mirrored<Mirror::in_out, C> {
  using detail::Mirrored<Mirror::in_out, C>::Mirrored;
};

/// The ease-out, then the ease-in: it lingers in the middle.
template <Curve C> struct OutIn : detail::Mirrored<Mirror::out_in, C> {
  using detail::Mirrored<Mirror::out_in, C>::Mirrored;
};

template <class C> Out(C) -> Out<C>;
template <class C> InOut(C) -> InOut<C>;
template <class C> OutIn(C) -> OutIn<C>;

// Without these, Out{Out<Quad>{}} would be a copy and not a mirror.
template <class C> Out(Out<C>) -> Out<Out<C>>;
template <class C> InOut(InOut<C>) -> InOut<InOut<C>>;
template <class C> OutIn(OutIn<C>) -> OutIn<OutIn<C>>;

} // namespace lissom
