#pragma once

#include <lissom/core/result.hpp>
#include <lissom/curve/detail/baker.hpp>
#include <lissom/curve/lut.hpp>

namespace lissom {

/// Turns any curve or callable into a table that is within `tolerance` of it, with the same values at 0 and 1.
/// Kinks, jumps and vertical tangents are found by sampling, so a spike narrower than 1/2,048 may be missed.
/// `bake<256>(curve)` allows more pieces than a Lut's 32.
template <int Capacity = detail::register_pieces, Curve C>
constexpr Result<BasicLut<Capacity>> bake(const C& curve, double tolerance = 1e-5) {
  if (!math::is_positive(tolerance)) return Error{"cannot bake: the tolerance must be positive"};
  const auto function = [&curve](double t) { return detail::shape_of(curve, t); };
  return detail::Baker<Capacity, decltype(function)>(function, tolerance)
      .bake(detail::evaluate(curve, 0.F), detail::evaluate(curve, 1.F));
}

} // namespace lissom
