// What the elementary functions share, once their argument is in range.
#pragma once

#include <lissom/core/detail/fits.hpp>

namespace lissom::math {

/// sin(2 pi turns) for |turns| <= 1/4.
template <class V> LISSOM_INLINE constexpr V sin_quarter(V turns) { return turns * fit::sine(turns * turns); }

template <class V> struct Decay {
  V kept; // 2^x
  V lost; // 1 - 2^x, without cancellation
};

/// For x <= 0. What is kept is 0 once it is too small to matter, well before it would be denormal.
template <class V> LISSOM_INLINE constexpr Decay<V> decay(V x) {
  const V limit = V(is_single<V> ? -80 : -900);
  x = greater(x, limit);
  const V whole = truncate(x);
  const V part = x - whole;
  const V scale = keep_if(x > limit, power_of_two(whole));
  const V below_one = part * fit::exp2m1(part);
  return {mul_add(scale, below_one, scale), neg_mul_add(scale, below_one, V(1) - scale)};
}

} // namespace lissom::math
