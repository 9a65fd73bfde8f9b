#pragma once

#include <lissom/curve/detail/shape.hpp>

#include <utility>

namespace lissom {

/// One of Lissom's curves, or any callable from float or double to a number.
template <class C> concept Curve = detail::Shaped<C> || detail::CallableOnReals<C>;

/// Gives a type with `shape(t)` its public call, which clamps the input to [0, 1] and takes NaN as 0.
template <class Derived> struct Clamped {
  using is_lissom_curve = void;

  template <Real T> LISSOM_INLINE constexpr T operator()(T t) const {
    return static_cast<const Derived&>(*this).shape(math::clamp_unit(t));
  }
};

} // namespace lissom
