// Arithmetic for a formula that is a template over its value type V: float, double, or the SIMD lanes that
// `vectorized` passes. A comparison gives a bool, or a mask of lanes. All of it is constexpr.
#pragma once

#include <lissom/core/detail/bits.hpp>

namespace lissom::math {

/// `mask ? yes : no`, lane by lane.
template <class Mask, class V> LISSOM_INLINE constexpr V select(Mask mask, V yes, V no) {
  if constexpr (std::is_same_v<Mask, bool>)
    return mask ? yes : no;
  else
    return V::select(mask, yes, no);
}

/// Both give b if either is NaN, on every processor.
template <class V> LISSOM_INLINE constexpr V lesser(V a, V b) {
  if constexpr (SimdLanes<V>)
    return V::lesser(a, b);
  else
    return a < b ? a : b;
}

template <class V> LISSOM_INLINE constexpr V greater(V a, V b) {
  if constexpr (SimdLanes<V>)
    return V::greater(a, b);
  else
    return a > b ? a : b;
}

/// NaN gives `low`.
template <class V> LISSOM_INLINE constexpr V clamp(V x, V low, V high) { return lesser(greater(x, low), high); }

/// a b + c, rounded once where the processor can and the build allows.
template <class V> LISSOM_INLINE constexpr V mul_add(V a, V b, V c) {
  if constexpr (SimdLanes<V>)
    return V::mul_add(a, b, c);
  else
    return a * b + c;
}

template <class V> LISSOM_INLINE constexpr V abs(V x) {
  if constexpr (Real<V>)
    return real_abs(x);
  else
    return x.abs();
}

/// For x >= 0.
template <class V> LISSOM_INLINE constexpr V sqrt(V x) {
  if constexpr (Real<V>)
    return std::is_constant_evaluated() ? static_cast<V>(newton_sqrt(static_cast<double>(x))) : real_sqrt(x);
  else
    return x.sqrt();
}

} // namespace lissom::math
