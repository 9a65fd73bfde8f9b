// Out, InOut and OutIn: every other form of a curve is a mirror of its ease-in.
#pragma once

#include <lissom/curve/curve.hpp>

namespace lissom {

enum class Mirror : unsigned char { none, out, in_out, out_in };

namespace detail {

/// Where a mirror reads its ease-in.
template <Mirror Kind, class V> LISSOM_INLINE constexpr V fold(V t) {
  if constexpr (Kind == Mirror::none) return t;
  if constexpr (Kind == Mirror::out) return V(1) - t;
  const V from_middle = math::abs(math::neg_mul_add(V(2), t, V(1)));
  return Kind == Mirror::in_out ? V(1) - from_middle : from_middle;
}

/// What a mirror makes of the y that it read. A sign tells the halves apart, so shuffled inputs cost no branch.
template <Mirror Kind, class V> LISSOM_INLINE constexpr V unfold(V t, V y) {
  if constexpr (Kind == Mirror::none) return y;
  if constexpr (Kind == Mirror::out) return V(1) - y;
  const V half = math::with_sign_of(V(0.5), math::neg_mul_add(V(2), t, V(1)));
  return Kind == Mirror::in_out ? math::mul_add(half, y, V(0.5) - half) : math::neg_mul_add(half, y, V(0.5));
}

template <Mirror Kind, class C, class V> LISSOM_INLINE constexpr V mirrored(const C& curve, V t) {
  if constexpr (Kind == Mirror::in_out)
    return unfold<Kind>(t, half_shape_of(curve, fold<Kind>(t)));
  else
    return unfold<Kind>(t, shape_of(curve, fold<Kind>(t)));
}

template <Mirror Kind, class C> struct Mirrored : Clamped<Mirrored<Kind, C>> {
  static constexpr Mirror mirror = Kind;
  C curve{};

  constexpr Mirrored() = default;
  constexpr explicit Mirrored(C ease_in) : curve(std::move(ease_in)) {}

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
