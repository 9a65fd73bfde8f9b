// The operations that formulas are made of. V is float, double, a Dual or SIMD Lanes; the last two supply each
// operation as a member. A comparison gives a bool, or a mask of lanes.
#pragma once

#include <lissom/core/config.hpp>

#include <bit>
#include <cstdint>
#include <limits>
#include <type_traits>

#ifdef _MSC_VER
#include <cmath>
#endif

namespace lissom {

template <class T> concept Real = std::is_same_v<T, float> || std::is_same_v<T, double>;

namespace math {

inline constexpr double pi = 3.141592653589793;
inline constexpr double log2_e = 1.4426950408889634;
// From its bits, because clang warns of numeric_limits::infinity under -ffast-math.
inline constexpr double infinity = std::bit_cast<double>(std::uint64_t{0x7ff} << 52);
inline constexpr double largest_float = 0x1.fffffep127;

/// Whether V has the precision of float.
template <class V> inline constexpr bool is_single = std::is_same_v<V, float> || requires { V::width; };

/// The least positive normal number, and the gap from 1 down to the number before it.
template <class V> inline constexpr double least_normal = is_single<V> ? 0x1p-126 : 0x1p-1022;
template <class V> inline constexpr double rounding_unit = is_single<V> ? 0x1p-24 : 0x1p-53;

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

/// x itself. -ffast-math cannot see through it, and so cannot cancel a rounding that the caller relies on.
template <class V> LISSOM_INLINE constexpr V rounded(V x) {
  if constexpr (Real<V>) {
    if (!std::is_constant_evaluated())
      return [](V value) -> V {
        const volatile V stored = value;
        return stored;
      }(x);
  }
  return x;
}

template <class Mask, class V> LISSOM_INLINE constexpr V select(Mask mask, V yes, V no) {
  if constexpr (std::is_same_v<Mask, bool>)
    return mask ? yes : no;
  else
    return V::select(mask, yes, no);
}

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

/// Both give b if either is NaN, on every processor.
template <class V> LISSOM_INLINE constexpr V lesser(V a, V b) {
  if constexpr (requires { V::width; })
    return V::lesser(a, b);
  else
    return a < b ? a : b;
}

template <class V> LISSOM_INLINE constexpr V greater(V a, V b) {
  if constexpr (requires { V::width; })
    return V::greater(a, b);
  else
    return a > b ? a : b;
}

// Floats that are not negative have the order of their bits, and integer instructions leave the multipliers free.

/// lesser(a, b) for a positive b. An `a` that is NaN must have no sign.
template <class V> LISSOM_INLINE constexpr V quick_lesser(V a, V b) {
  if constexpr (requires { V::width; })
    return V::quick_lesser(a, b);
  else
    return lesser(a, b);
}

/// greater(a, b) for numbers that are not NaN. If both are negative, it gives either.
template <class V> LISSOM_INLINE constexpr V quick_greater(V a, V b) {
  if constexpr (requires { V::width; })
    return V::quick_greater(a, b);
  else
    return greater(a, b);
}

/// a > b, for numbers that have no sign and are not NaN.
template <class V> LISSOM_INLINE constexpr auto exceeds(V a, V b) {
  if constexpr (requires { V::width; })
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

/// NaN gives `low`.
template <class V> LISSOM_INLINE constexpr V clamp(V x, V low, V high) { return lesser(greater(x, low), high); }

/// The number in a range that is nearest to x, or `fallback` for NaN.
constexpr double nearest_within(double x, double low, double high, double fallback) {
  if (is_nan(x)) return fallback;
  return x < low ? low : lesser(x, high);
}

/// a b + c, rounded once where the processor can and the build allows.
template <class V> LISSOM_INLINE constexpr V mul_add(V a, V b, V c) {
  if constexpr (requires { V::width; })
    return V::mul_add(a, b, c);
  else
    return a * b + c;
}

/// c - a b.
template <class V> LISSOM_INLINE constexpr V neg_mul_add(V a, V b, V c) {
  if constexpr (requires { V::width; })
    return V::neg_mul_add(a, b, c);
  else
    return c - a * b;
}

/// A polynomial, with its coefficients from the highest power down.
template <class V, class... Rest> LISSOM_INLINE constexpr V horner(V x, double leading, Rest... rest) {
  V sum = V(leading);
  if constexpr (requires { V::width; })
    return ((sum = V::mul_add(sum, x, V(rest))), ...);
  else // Calls count against the compilers' limits on constant evaluation.
    return ((sum = sum * x + V(rest)), ...);
}

template <class V> LISSOM_INLINE constexpr V abs(V x) {
  if constexpr (!Real<V>) return x.abs();
#ifdef __GNUC__
  else if constexpr (is_single<V>)
    return __builtin_fabsf(x);
  else
    return __builtin_fabs(x);
#else
  else
    return std::bit_cast<V>(bits_of(x) & ~Layout<V>::sign);
#endif
}

/// `size`, which is not negative, with the sign of x.
template <class V> LISSOM_INLINE constexpr V with_sign_of(V size, V x) {
  if constexpr (!Real<V>) return size.with_sign_of(x);
#ifdef __GNUC__
  else if constexpr (is_single<V>)
    return __builtin_copysignf(size, x);
  else
    return __builtin_copysign(size, x);
#else
  else
    return std::bit_cast<V>(bits_of(size) | (bits_of(x) & Layout<V>::sign));
#endif
}

/// With no overflow: a number above the floats becomes infinite, as an immortal's life should, and one below them
/// becomes the lowest.
LISSOM_INLINE constexpr float to_float(double x) {
  return static_cast<float>(x > largest_float ? infinity : greater(-largest_float, x));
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
  if constexpr (requires { V::width; })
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

/// The correctly rounded root, for constant evaluation.
constexpr double newton_sqrt(double x) {
  if (x <= 0 || !is_finite(x)) return x;
  auto root = std::bit_cast<double>((bits_of(x) >> 1) + 0x1ff7a3bea91d9b1b);
  root = (root + x / root) / 2, root = (root + x / root) / 2, root = (root + x / root) / 2;
  root = (root + x / root) / 2;
  // Halves of 26 bits multiply without rounding, so the last step sees the exact remainder.
  const double high = std::bit_cast<double>((bits_of(root) + (1U << 26)) >> 27 << 27), low = root - high;
  return root + (x - high * high - 2 * high * low - low * low) / (2 * root);
}

template <class V> LISSOM_INLINE constexpr V sqrt(V x) {
  if constexpr (Real<V>) {
    if (std::is_constant_evaluated()) return static_cast<V>(newton_sqrt(static_cast<double>(x)));
#ifdef _MSC_VER
    return std::sqrt(x);
#else
    if constexpr (is_single<V>)
      return __builtin_sqrtf(x);
    else
      return __builtin_sqrt(x);
#endif
  } else {
    return x.sqrt();
  }
}

/// sqrt(x) for an x that is 0 or normal, where a level has a quicker way. It is exact at 0 and at 1.
template <class V> LISSOM_INLINE constexpr V quick_sqrt(V x) {
  if constexpr (requires { V::width; } && !deterministic)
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

} // namespace math
} // namespace lissom
