#pragma once

#include <lissom/core/detail/lanes.hpp>
#include <lissom/curve/curve.hpp>

namespace lissom::detail::LISSOM_LEVEL_NAME {

/// A curve with a loop of its own, which a batch calls for each block.
template <class C> struct Vectorized : Clamped<Vectorized<C>> {
  C curve;

  constexpr explicit Vectorized(C generic) : curve(std::move(generic)) {}

  template <class V> constexpr V shape(V t) const { return shape_of(curve, t); }

  LISSOM_FLATTEN void ease_block(const float* t, float* out, std::size_t count) const {
    const C local = curve; // Stores to `out` cannot change a copy, so its constants stay in registers.
    for_each_vector<2>(count,
                       [&](auto vector) { vector.store(out, shape_of(local, math::clamp_unit(vector.load(t)))); });
  }
};

} // namespace lissom::detail::LISSOM_LEVEL_NAME
