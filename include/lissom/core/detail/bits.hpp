// The precision and the bits of floating-point numbers.
#pragma once

#include <lissom/core/real.hpp>

#include <limits>

#ifndef __GNUC__
#include <cmath>
#endif

namespace lissom::math {

inline constexpr double log2_e = 1.4426950408889634;
inline constexpr double largest_float = 0x1.fffffep127;
inline constexpr double largest_double = 0x1.fffffffffffffp1023;
inline constexpr double least_double = 0x1p-1074;

/// Floats in SIMD registers; see lanes.hpp.
template <class V> concept SimdLanes = requires { V::width; };

/// Whether V has the precision of float.
template <class V> inline constexpr bool is_single = std::is_same_v<V, float> || SimdLanes<V>;

/// The least positive normal number, and the gap from 1 down to the number before it.
template <class V> inline constexpr double least_normal = is_single<V> ? 0x1p-126 : 0x1p-1022;
template <class V> inline constexpr double rounding_unit = is_single<V> ? 0x1p-24 : 0x1p-53;

/// The fields of an IEEE 754 number.
template <Real T> struct Layout {
  using Bits = std::conditional_t<is_single<T>, std::uint32_t, std::uint64_t>;
  static constexpr int fraction_bits = std::numeric_limits<T>::digits - 1;
  static constexpr int bias = std::numeric_limits<T>::max_exponent - 1;
  static constexpr Bits sign = Bits{1} << (sizeof(T) * 8 - 1);
  static constexpr Bits fraction = (Bits{1} << fraction_bits) - 1;
  static constexpr Bits exponent = ~(sign | fraction);
};

template <Real T> LISSOM_INLINE constexpr auto bits_of(T x) { return std::bit_cast<typename Layout<T>::Bits>(x); }

// These read bits, because -ffast-math lets the compiler assume the answer.
template <Real T> constexpr bool is_nan(T x) { return (bits_of(x) & ~Layout<T>::sign) > Layout<T>::exponent; }

template <class V> LISSOM_INLINE constexpr auto is_finite(V x) {
  if constexpr (Real<V>)
    return (bits_of(x) & Layout<V>::exponent) != Layout<V>::exponent;
  else
    return V::exceeds(V(infinity), x.abs());
}

/// True for infinity, and false for 0 and NaN.
template <Real T> constexpr bool is_positive(T x) { return bits_of(x) - 1 < Layout<T>::exponent; }
constexpr bool fits_float(double x) { return is_finite(x) && -largest_float <= x && x <= largest_float; }
constexpr bool is_within(double x, double low, double high) { return !is_nan(x) && low <= x && x <= high; }

/// Adding a number under this size to any finite one cannot overflow.
template <class V> inline constexpr double huge = is_single<V> ? 0x1p102 : 0x1p969;

/// True for NaN and infinity too.
template <class V> LISSOM_INLINE constexpr auto is_huge(V x) {
  if constexpr (Real<V>)
    return bits_of(x) << 1 >= bits_of(V(huge<V>)) << 1;
  else
    return !V::exceeds(V(huge<V>), x.abs());
}

/// Whether any lane of any argument may be huge. It is one quick test, before a slow path that is seldom needed.
template <class V, class... Others> LISSOM_INLINE constexpr bool any_huge(V first, Others... others) {
  if constexpr (Real<V>)
    return (is_huge(first) || ... || is_huge(others));
  else
    return V::any_huge(first, others...);
}

// The compiler's builtins spare every user of Lissom the time that <cmath> takes to compile.
#ifdef __GNUC__
LISSOM_INLINE constexpr float real_abs(float x) { return __builtin_fabsf(x); }
LISSOM_INLINE constexpr double real_abs(double x) { return __builtin_fabs(x); }
LISSOM_INLINE constexpr float real_copysign(float size, float x) { return __builtin_copysignf(size, x); }
LISSOM_INLINE constexpr double real_copysign(double size, double x) { return __builtin_copysign(size, x); }
LISSOM_INLINE float real_sqrt(float x) { return __builtin_sqrtf(x); }
LISSOM_INLINE double real_sqrt(double x) { return __builtin_sqrt(x); }
#else
template <Real T> LISSOM_INLINE constexpr T real_abs(T x) { return std::bit_cast<T>(bits_of(x) & ~Layout<T>::sign); }
template <Real T> LISSOM_INLINE constexpr T real_copysign(T size, T x) {
  return std::bit_cast<T>(bits_of(size) | (bits_of(x) & Layout<T>::sign));
}
template <Real T> LISSOM_INLINE T real_sqrt(T x) { return std::sqrt(x); }
#endif

/// Square roots for constant evaluation, correctly rounded.
constexpr double newton_sqrt(double x) {
  if (x <= 0 || !is_finite(x)) return x;
  // Halving the bits halves the exponent, which is a guess within 4%.
  auto root = std::bit_cast<double>((bits_of(x) >> 1) + 0x1ff7a3bea91d9b1b);
  root = (root + x / root) / 2;
  root = (root + x / root) / 2;
  root = (root + x / root) / 2;
  root = (root + x / root) / 2;
  // Halves of 26 bits multiply without rounding, so the last step sees the exact remainder.
  const auto high = std::bit_cast<double>((bits_of(root) + (1U << 26)) >> 27 << 27);
  const double low = root - high;
  return root + (x - high * high - 2 * high * low - low * low) / (2 * root);
}

} // namespace lissom::math
