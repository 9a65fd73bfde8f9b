// Out, InOut and OutIn: every other form of a curve is a mirror of its ease-in.
#pragma once

#include <lissom/curve/detail/mirrored.hpp>

namespace lissom {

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
