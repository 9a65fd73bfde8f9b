// The rest of the operations that formulas are made of. V is float, double, a Dual or SIMD lanes; the last two supply
// each operation as a member.
#pragma once

#include <lissom/core/primitives.hpp>

namespace lissom::math {

/// x where the mask holds, and 0 elsewhere.
template <class Mask, class V> LISSOM_INLINE constexpr V keep_if(Mask mask, V x) {
  if constexpr (std::is_same_v<Mask, bool>)
    return mask ? x : V(0);
  else
    return x.keep_if(mask);
}

template <class Mask> LISSOM_INLINE constexpr bool any(Mask mask) {
  if constexpr (std::is_same_v<Mask, bool>)
    return mask;
  else
    return mask.any();
}

// Floats that are not negative have the order of their bits, and integer instructions leave the multipliers free.

/// lesser(a, b) for a positive b. An `a` that is NaN must have no sign.
template <class V> LISSOM_INLINE constexpr V quick_lesser(V a, V b) {
  if constexpr (SimdLanes<V>)
    return V::quick_lesser(a, b);
  else
    return lesser(a, b);
}

/// greater(a, b) for numbers that are not NaN. If both are negative, it gives either.
template <class V> LISSOM_INLINE constexpr V quick_greater(V a, V b) {
  if constexpr (SimdLanes<V>)
    return V::quick_greater(a, b);
  else
    return greater(a, b);
}

/// a > b, for numbers that have no sign and are not NaN.
template <class V> LISSOM_INLINE constexpr auto exceeds(V a, V b) {
  if constexpr (SimdLanes<V>)
    return V::exceeds(a, b);
  else
    return a > b;
}

/// 1 where the mask holds, and 0 elsewhere, with no branch.
template <class V, class Mask> LISSOM_INLINE constexpr V one_if(Mask mask) {
  if constexpr (std::is_same_v<Mask, bool>)
    return static_cast<V>(mask);
  else
    return V(1).keep_if(mask);
}

/// The number in a range that is nearest to x, or `fallback` for NaN.
constexpr double nearest_within(double x, double low, double high, double fallback) {
  if (is_nan(x)) return fallback;
  return x < low ? low : lesser(x, high);
}

/// c - a b.
template <class V> LISSOM_INLINE constexpr V neg_mul_add(V a, V b, V c) {
  if constexpr (SimdLanes<V>)
    return V::neg_mul_add(a, b, c);
  else
    return c - a * b;
}

/// A polynomial, with its coefficients from the highest power down.
template <class V, class... Rest> LISSOM_INLINE constexpr V horner(V x, double leading, Rest... rest) {
  V sum = V(leading);
  if constexpr (SimdLanes<V>)
    ((sum = V::mul_add(sum, x, V(rest))), ...);
  else // Calls count against the compilers' limits on constant evaluation.
    ((sum = sum * x + V(rest)), ...);
  return sum;
}

/// `size`, which is not negative, with the sign of x.
template <class V> LISSOM_INLINE constexpr V with_sign_of(V size, V x) {
  if constexpr (Real<V>)
    return real_copysign(size, x);
  else
    return size.with_sign_of(x);
}

template <Real T> T through_memory(T x) {
  const volatile T stored = x;
  return stored;
}

/// x itself. The optimizer cannot see through it, and so cannot cancel a rounding that the caller relies on.
template <class V> LISSOM_INLINE constexpr V rounded(V x) {
  if constexpr (Real<V>)
    return std::is_constant_evaluated() ? x : through_memory(x);
  else
    return x;
}

/// With no overflow: a number above the floats becomes infinite, as an immortal's life should, and one below them
/// becomes the lowest.
LISSOM_INLINE constexpr float to_float(double x) {
  // By arithmetic on the bits: a compiler that vectorizes a conditional converts before it selects, and -ffast-math
  // drops a comparison that only an infinity passes.
  const auto bits = std::bit_cast<std::uint64_t>(x);
  const std::uint64_t size = bits << 1 >> 1;
  constexpr auto largest_size = std::bit_cast<std::uint64_t>(largest_float);
  constexpr std::uint64_t least_nan = 0x7ff0000000000001;
  const std::uint64_t is_beyond = ((largest_size - size) & (size - least_nan)) >> 63;
  const auto narrow = static_cast<float>(std::bit_cast<double>(bits & (is_beyond - 1)));
  const std::uint32_t limit = bits == size ? 0x7f800000 : 0xff7fffff;
  return std::bit_cast<float>(std::bit_cast<std::uint32_t>(narrow) | static_cast<std::uint32_t>(is_beyond) * limit);
}

/// Rounds toward zero, for |x| < 2^31. Integer conversion survives -ffast-math, and a magic number does not.
template <class V> LISSOM_INLINE constexpr V truncate(V x) {
  if constexpr (Real<V>)
    return static_cast<V>(static_cast<std::int32_t>(x));
  else
    return x.truncate();
}

/// The nearest integer, for |x| < 2^30. A tie may go either way.
template <class V> LISSOM_INLINE constexpr V nearest(V x) {
  if constexpr (SimdLanes<V>)
    return x.nearest();
  else
    return truncate(x + with_sign_of(V(0.5), x));
}

/// 2 to a whole power within the range of normal numbers.
template <class V> LISSOM_INLINE constexpr V power_of_two(V whole) {
  if constexpr (Real<V>) {
    const std::int32_t exponent = static_cast<std::int32_t>(whole) + Layout<V>::bias;
    const auto biased = static_cast<typename Layout<V>::Bits>(exponent);
    return std::bit_cast<V>(biased << Layout<V>::fraction_bits);
  } else {
    return whole.power_of_two();
  }
}

/// floor(log2(x)) for a positive normal x.
template <class V> LISSOM_INLINE constexpr V exponent_of(V x) {
  if constexpr (Real<V>)
    return static_cast<V>(static_cast<std::int32_t>(bits_of(x) >> Layout<V>::fraction_bits) - Layout<V>::bias);
  else
    return x.exponent();
}

/// sqrt(x) for an x that is 0 or normal, where a level has a quicker way. It is exact at 0 and at 1.
template <class V> LISSOM_INLINE constexpr V quick_sqrt(V x) {
  if constexpr (SimdLanes<V> && !deterministic)
    return x.quick_sqrt();
  else
    return math::sqrt(x);
}

inline constexpr std::int32_t cbrt_bias = 0x2a510680;

/// The cube root of a positive normal x within 4%, from a third of its bits.
template <class V> LISSOM_INLINE constexpr V rough_cbrt(V x) {
  if constexpr (std::is_same_v<V, float>)
    return std::bit_cast<float>(static_cast<std::int32_t>(static_cast<float>(bits_of(x)) * (1.F / 3)) + cbrt_bias);
  else if constexpr (std::is_same_v<V, double>)
    return std::bit_cast<double>(bits_of(x) / 3 + 0x2a9f789300000000);
  else
    return x.rough_cbrt();
}

/// Takes NaN as 0.
template <class V> LISSOM_INLINE constexpr V or_zero(V x) {
  if constexpr (Real<V>)
    return is_nan(x) ? V(0) : x;
  else
    return keep_if(x == x, x); // NOLINT(misc-redundant-expression): false for NaN
}

} // namespace lissom::math
