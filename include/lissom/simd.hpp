// Runs a generic functor of your own on SIMD lanes. Opt in by including this header, which needs xsimd's headers on
// the include path. The code is compiled with your flags, for the level that they allow.
#pragma once

#include <lissom/batch/detail/vectorized.hpp>
#include <lissom/batch/ease.hpp>

namespace lissom {

/// The same curve, which `ease` runs on SIMD lanes. Put it outermost: `vectorized(Out{mine})`.
///
/// The functor is called with lanes of floats. They have + - * / and comparisons, mix with plain numbers, and work
/// with math::select, lesser, greater, abs, sqrt, mul_add, sin_turns, cos_turns, exp2 and log2, but not with `if`,
/// `?:` or <cmath>. Families, mirrors and combinators all qualify. A CompiledCurve has kernels already, and comes back
/// as it is; a table or an AnyCurve inside a combinator does not compile.
template <class C> constexpr auto vectorized(C curve) {
  if constexpr (CompiledCurve<C>)
    return curve;
  else
    return detail::LISSOM_LEVEL_NAME::Vectorized<C>(std::move(curve));
}

} // namespace lissom
