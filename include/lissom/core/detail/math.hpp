// The mathematics that curves and values share.
#pragma once

#include <lissom/core/math.hpp>

namespace lissom::math {

/// The least input that a curve tells from 0. Powers of a smaller one are denormal, which is slow.
template <class V> inline constexpr double least_input = is_single<V> ? 0x1p-24 : 0x1p-200;

/// Steps of time that were meant to add up to a length may fall short by this part of it, once rounded to float.
inline constexpr double clock_rounding = 1.5e-7;

/// Replaces NaN by 0 if the compiler has been told that comparisons never see one.
template <class V> LISSOM_INLINE constexpr V guard_nan(V t) {
#if LISSOM_FAST_MATH
  if constexpr (Real<V>) t = or_zero(t);
#endif
  return t;
}

/// Clamps a curve's input to [0, 1], and takes NaN as 0.
template <class V> LISSOM_INLINE constexpr V clamp_unit(V t) {
  t = guard_nan(t);
  return keep_if(t >= V(least_input<V>), quick_lesser(t, V(1)));
}

/// Rounds down, for any x but NaN.
template <class V> constexpr V floor(V x) {
  if constexpr (std::is_same_v<V, double>) {
    if (!(abs(x) < 0x1p52)) return x;
    const auto whole = static_cast<double>(static_cast<std::int64_t>(x));
    return whole - one_if<double>(whole > x);
  } else {
    const V whole = truncate(clamp(x, V(-0x1p30), V(0x1p30)));
    return select(abs(x) < V(0x1p30), whole - one_if<V>(whole > x), x);
  }
}

/// x^exponent, and 0 for an x that is not positive.
constexpr double pow(double x, double exponent) {
  if (!(x >= least_normal<double>)) return 0;
  const double power = exponent * log2(x);
  return power <= 0 ? exp2(power) : 1 / exp2(-lesser(power, 800.0));
}

/// The angle of (x, y) in turns, in [-1/2, 1/2].
constexpr double atan2_turns(double y, double x) {
  const double larger = greater(abs(x), abs(y));
  if (larger == 0) return 0;
  // Within the first octant, rotating back by the guess leaves a tangent that is the error, to third order.
  const double tangent = lesser(abs(x), abs(y)) / larger;
  double turns = tangent / 8;
  for (int step = 0; step < 3; ++step) {
    const double sine = sin_quarter(turns);
    const double cosine = sin_quarter(0.25 - turns);
    turns += (tangent * cosine - sine) / (cosine + tangent * sine) / (2 * pi);
  }
  if (abs(y) > abs(x)) turns = 0.25 - turns;
  if (x < 0) turns = 0.5 - turns;
  return y < 0 ? -turns : turns;
}

/// What a caller knows of its numbers.
enum class Sizes : unsigned char { any, none_huge };

/// For ends whose difference may overflow, or be NaN. An infinite start holds until t is 1.
template <class V> LISSOM_INLINE constexpr V lerp_huge(V a, V b, V t) {
  const auto huge_ends = is_huge(a) || is_huge(b);
  const auto stays = huge_ends && (!is_finite(a) || t == V(0));
  const V scale = select(huge_ends, V(0.25), V(1));
  const V start = keep_if(!stays, a) * scale;
  const V mixed = mul_add(t, keep_if(!(stays || t == V(1)), b) * scale - start, start) / scale;
  return select(t == V(1), b, select(stays, a, mixed));
}

/// Only a scalar call goes out of line: the linker could swap a kernel's copy for one built with the user's flags.
template <Real T> LISSOM_COLD constexpr T lerp_huge_apart(T a, T b, T t) { return lerp_huge(a, b, t); }

/// Exactly a at 0, exactly b at 1, and a throughout when a == b.
template <class V, Sizes Ends = Sizes::any> LISSOM_INLINE constexpr V lerp(V a, V b, V t) {
  if (Ends == Sizes::any && any_huge(a, b)) [[unlikely]] {
    if constexpr (Real<V>)
      return lerp_huge_apart(a, b, t);
    else
      return lerp_huge(a, b, t);
  }
  return select(t == V(1), b, mul_add(t, b - a, a));
}

/// A step's height, such as 15 / 22, is rounded, and so is its product with 22. This takes a blend that misses a whole
/// number by no more than that rounding to be the whole number, so that a flipbook shows the right frame.
template <class V> LISSOM_INLINE constexpr V mend_step(V mixed, V from, V to) {
  const auto finite = !(is_huge(from) || is_huge(to));
  const V rounding = abs(keep_if(finite, to) - keep_if(finite, from)) * V(8 * rounding_unit<V>);
  const V bounded = keep_if(abs(mixed) < V(0x1p30), mixed);
  const V whole = floor(bounded + V(0.5));
  const auto between_ends = !(mixed == from || mixed == to);
  return select(between_ends && abs(mixed - whole) < rounding, whole, mixed);
}

} // namespace lissom::math
