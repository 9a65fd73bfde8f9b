#pragma once

#include <lissom/value/detail/beside_glm.hpp>
#include <lissom/value/detail/lerp.hpp>

namespace lissom {

/// A number, a rotation, a type with an Interpolator, a type with +, - and * scalar, or an array or a struct of these.
template <class T> concept Lerpable = detail::value_kind<T> != detail::ValueKind::none && !std::is_array_v<T>;

/// The value t of the way from a to b: exactly a at 0, exactly b at 1, and a throughout if they are equal.
/// It extrapolates outside [0, 1].
template <Lerpable T, detail::Number S>
  requires(!detail::Integer<T>)
LISSOM_INLINE constexpr T lerp(const T& a, const T& b, S t) {
  return detail::lerp_value(a, b, t);
}

/// Integers round to nearest, halves up, and saturate. Where std::lerp is visible too, an unqualified call goes to that
/// one, and keeps its fraction.
template <detail::Integer A, detail::Integer B> constexpr auto lerp(A a, B b, detail::Weight t) {
  return detail::lerp_integers(a, b, t.value);
}

/// Ends of different number types blend in their common type.
/// It is declared just as the template std::lerp is, so that its constraint settles an unqualified call.
template <class A, class B, class S>
  requires(detail::Number<A> && detail::Number<B> && detail::Number<S> && !std::is_same_v<A, B> &&
           std::is_floating_point_v<std::common_type_t<A, B>>)
constexpr auto lerp(A a, B b, S t) {
  using T = std::common_type_t<A, B>;
  return detail::lerp_value(static_cast<T>(a), static_cast<T>(b), t);
}

/// As lerp, with t clamped to [0, 1] and NaN taken as 0.
template <Lerpable A, Lerpable B, detail::Number S> constexpr auto lerp_clamped(const A& a, const B& b, S t) {
  return lissom::lerp(a, b, detail::clamp_weight(t));
}

/// The t at which lerp(a, b, t) is `value`; 0 if a equals b. It is a float if no argument needs more.
template <detail::Number A, detail::Number B, detail::Number V> constexpr auto inverse_lerp(A a, B b, V value) {
  using Common = std::common_type_t<A, B, V>;
  if constexpr (std::is_integral_v<Common>) { // There may be too many digits to convert before subtracting.
    return detail::unlerp(0.0, detail::integer_gap(a, b), detail::integer_gap(a, value));
  } else {
    using T = detail::RealFor<Common>;
    return detail::unlerp(static_cast<T>(a), static_cast<T>(b), static_cast<T>(value));
  }
}

/// For vectors, angles and rotations: the t of the point on the way from a to b that is nearest to `value`.
template <detail::Measurable T>
  requires(!detail::Number<T>)
constexpr detail::Precision<T> inverse_lerp(const T& a, const T& b, const T& value) {
  const double t = detail::unlerp(0.0, detail::squared_distance(a, b), detail::dot_from(a, b, value));
  return static_cast<detail::Precision<T>>(t);
}

template <detail::Measurable A, detail::Measurable B, detail::Measurable V>
constexpr auto inverse_lerp_clamped(const A& a, const B& b, const V& value) {
  using T = decltype(lissom::inverse_lerp(a, b, value));
  if constexpr (Real<A> || Real<B> || Real<V>)
    return detail::unlerp_clamped(static_cast<T>(a), static_cast<T>(b), static_cast<T>(value));
  else
    return detail::clamp_weight(lissom::inverse_lerp(a, b, value));
}

/// Carries `value` from the range (low, high) to the range (from, to), and extrapolates outside.
/// Whole-number ends stay whole only for a whole-number input: remap(0.5f, 0, 1, 0, 5) is 2.5.
template <detail::Measurable V, detail::Measurable A, detail::Measurable B, Lerpable From, Lerpable To>
constexpr auto remap(const V& value, const A& low, const B& high, const From& from, const To& to) {
  return lissom::lerp(detail::end_for<V, To>(from), to, lissom::inverse_lerp(low, high, value));
}

template <detail::Measurable V, detail::Measurable A, detail::Measurable B, Lerpable From, Lerpable To>
constexpr auto remap_clamped(const V& value, const A& low, const B& high, const From& from, const To& to) {
  return lissom::lerp(detail::end_for<V, To>(from), to, lissom::inverse_lerp_clamped(low, high, value));
}

} // namespace lissom
