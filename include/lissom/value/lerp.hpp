#pragma once

#include <lissom/core/math.hpp>
#include <lissom/value/traits.hpp>

#include <cstdint>
#include <limits>

namespace lissom {
namespace detail {

template <class Integer> constexpr bool is_negative(Integer value) {
  return std::is_signed_v<Integer> && static_cast<std::int64_t>(value) < 0;
}

/// b - a, which no integer type may be able to hold.
template <class A, class B> constexpr double integer_gap(A a, B b) {
  if (is_negative(a) != is_negative(b)) return static_cast<double>(b) - static_cast<double>(a);
  // NOLINTNEXTLINE(bugprone-signed-char-misuse)
  const auto from = static_cast<std::uint64_t>(a), to = static_cast<std::uint64_t>(b);
  return from <= to ? static_cast<double>(to - from) : -static_cast<double>(from - to);
}

/// Steps from the nearer end in whole numbers, so that 64-bit values land exactly.
template <class Integer> constexpr Integer lerp_integer(Integer a, Integer b, double t) {
  using Limits = std::numeric_limits<Integer>;
  using Wide = std::uint64_t;
  if (a == b || math::is_nan(t)) return a;
  const auto wide = [](Integer value) { return static_cast<Wide>(value); };
  const double gap = integer_gap(a, b);
  const Integer anchor = t < 0.5 ? a : b;
  const double offset = math::floor(gap * (t < 0.5 ? t : t - 1) + 0.5);
  const Integer bound = offset > 0 ? (Limits::max)() : (Limits::min)();
  const Wide room = offset > 0 ? wide(bound) - wide(anchor) : wide(anchor) - wide(bound);
  if (math::abs(offset) >= static_cast<double>(room)) return offset == 0 ? anchor : bound;
  const auto steps = static_cast<Wide>(math::abs(offset));
  return static_cast<Integer>(offset > 0 ? wide(anchor) + steps : wide(anchor) - steps);
}

/// The share of the way from a to b; 0 if they are equal.
template <class V> LISSOM_INLINE constexpr V share_between(V a, V b, V value) {
  // Halves cannot overflow.
  const V start = V(0.5) * a, span = V(0.5) * b - start;
  const auto flat = span == V(0);
  return math::select(flat, V(0), (V(0.5) * value - start) / math::select(flat, V(1), span));
}

template <Number S> constexpr auto unit_share(S t) {
  using T = std::conditional_t<std::is_same_v<S, float>, float, double>;
  return math::clamp(math::or_zero(static_cast<T>(t)), T(0), T(1));
}

} // namespace detail

/// The value t of the way from a to b: exactly a at 0, exactly b at 1, and a throughout if they are equal.
/// It extrapolates outside [0, 1]. Integers round to nearest, halves up, and saturate.
template <Lerpable T, detail::Number S> LISSOM_INLINE constexpr T lerp(const T& a, const T& b, S t) {
  const auto share = static_cast<detail::Precision<T>>(t);
  if constexpr (Real<T>) {
    return math::lerp(a, b, share);
  } else if constexpr (std::is_integral_v<T>) {
    return detail::lerp_integer(a, b, static_cast<double>(t));
  } else if constexpr (detail::HasInterpolator<T>) {
    return share == 0 ? a : share == 1 ? b : Interpolator<T>::lerp(a, b, share);
  } else if constexpr (detail::FixedArray<T>) {
    T mixed = a;
    for (std::size_t i = 0; i < a.size(); ++i) mixed[i] = lissom::lerp(a[i], b[i], t);
    return mixed;
  } else if constexpr (detail::ScalesBy<T, detail::Precision<T>>) {
    return share == 0 ? a : share == 1 ? b : static_cast<T>(a + (b - a) * share);
  } else {
    return detail::map_floats([share](float from, float to) { return math::lerp(from, to, share); }, a, b);
  }
}

/// Ends of different number types blend in their common type; or in std::int64_t, where that would lose a sign.
/// It is declared just as the template std::lerp is, so that its constraint settles an unqualified call.
template <class A, class B, class S>
  requires(detail::Number<A> && detail::Number<B> && detail::Number<S> && !std::is_same_v<A, B>)
constexpr auto lerp(A a, B b, S t) {
  using T = std::common_type_t<A, B>;
  if constexpr (std::is_unsigned_v<T> && (std::is_signed_v<A> || std::is_signed_v<B>)) {
    const auto with_sign = []<class N>(N end) {
      const auto wide = static_cast<std::int64_t>(end);
      return std::is_unsigned_v<N> && wide < 0 ? (std::numeric_limits<std::int64_t>::max)() : wide;
    };
    return lissom::lerp(with_sign(a), with_sign(b), t);
  } else {
    return lissom::lerp(static_cast<T>(a), static_cast<T>(b), t);
  }
}

/// As lerp, with t clamped to [0, 1] and NaN taken as 0.
template <Lerpable A, Lerpable B, detail::Number S> constexpr auto lerp_clamped(const A& a, const B& b, S t) {
  return lissom::lerp(a, b, detail::unit_share(t));
}

/// The t at which lerp(a, b, t) is `value`; 0 if a equals b. It is a float if no argument needs more.
template <detail::Number A, detail::Number B, detail::Number V> constexpr auto inverse_lerp(A a, B b, V value) {
  using Common = std::common_type_t<A, B, V>;
  if constexpr (std::is_integral_v<Common>) { // There may be too many digits to convert before subtracting.
    return detail::share_between(0.0, detail::integer_gap(a, b), detail::integer_gap(a, value));
  } else {
    using T = std::conditional_t<std::is_same_v<Common, float>, float, double>;
    return detail::share_between(static_cast<T>(a), static_cast<T>(b), static_cast<T>(value));
  }
}

/// For vectors: the t of the point on the line that is nearest to `value`.
template <detail::Measurable T>
  requires(!detail::Number<T>)
constexpr detail::Precision<T> inverse_lerp(const T& a, const T& b, const T& value) {
  return static_cast<detail::Precision<T>>(
      detail::share_between(0.0, detail::squared_distance(a, b), detail::dot_from(a, b, value)));
}

template <detail::Measurable A, detail::Measurable B, detail::Measurable V>
constexpr auto inverse_lerp_clamped(const A& a, const B& b, const V& value) {
  return detail::unit_share(lissom::inverse_lerp(a, b, value));
}

namespace detail {

/// Whole-number ends stay whole only for a whole-number input: remap(0.5f, 0, 1, 0, 5) is 2.5.
template <class V, class From, class To, class S> constexpr auto lerp_for(const From& from, const To& to, S t) {
  if constexpr (Real<V> && std::is_integral_v<From> && std::is_integral_v<To>)
    return lissom::lerp(static_cast<V>(from), static_cast<V>(to), t);
  else
    return lissom::lerp(from, to, t);
}

} // namespace detail

/// Carries `value` from the range (low, high) to the range (from, to), and extrapolates outside.
template <detail::Measurable V, detail::Measurable A, detail::Measurable B, Lerpable From, Lerpable To>
constexpr auto remap(const V& value, const A& low, const B& high, const From& from, const To& to) {
  return detail::lerp_for<V>(from, to, lissom::inverse_lerp(low, high, value));
}

template <detail::Measurable V, detail::Measurable A, detail::Measurable B, Lerpable From, Lerpable To>
constexpr auto remap_clamped(const V& value, const A& low, const B& high, const From& from, const To& to) {
  return detail::lerp_for<V>(from, to, lissom::inverse_lerp_clamped(low, high, value));
}

} // namespace lissom
