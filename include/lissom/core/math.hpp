// Elementary functions, written once for float, double and SIMD lanes. All are constexpr, and none depends on the
// platform's math library.
#pragma once

#include <lissom/core/detail/series.hpp>

namespace lissom::math {

/// cos(2 pi turns), for |turns| < 2^30.
template <class V> LISSOM_INLINE constexpr V cos_turns(V turns) {
  return sin_quarter(V(0.25) - abs(turns - nearest(turns)));
}

/// sin(2 pi turns), for |turns| < 2^30. Keeps its relative accuracy near 0.
template <class V> constexpr V sin_turns(V turns) {
  const V within_half = turns - nearest(turns);
  return sin_quarter(clamp(within_half, V(-0.5) - within_half, V(0.5) - within_half));
}

/// 2^x for x <= 0.
template <class V> LISSOM_INLINE constexpr V exp2(V x) { return decay(x).kept; }

/// log2(x) for a normal x > 0. Keeps its relative accuracy near 1.
template <class V> LISSOM_INLINE constexpr V log2(V x) {
  const V exponent = exponent_of(x * V(1.4142135623730951));
  const V scale = power_of_two(exponent);
  const V z = (x - scale) / (x + scale);
  return mul_add(z, fit::log2(z * z), exponent);
}

} // namespace lissom::math
