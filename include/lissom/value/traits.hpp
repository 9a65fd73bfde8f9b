// How Lissom sees a user's value type.
#pragma once

#include <lissom/core/primitives.hpp>

#include <bit>
#include <cstddef>
#include <type_traits>

namespace lissom {

/// Specialize this to say how a type blends, such as a quaternion:
///   template <> struct lissom::Interpolator<Quat> { static Quat lerp(const Quat& a, const Quat& b, float t); };
/// Tweens, timelines, the pool and `follow` then use it. t may lie outside [0, 1].
template <class T> struct Interpolator {};

namespace detail {

template <class T> concept HasInterpolator = requires(const T& value) { Interpolator<T>::lerp(value, value, 0.F); };

template <class T> concept Number = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;

/// std::array, matched by shape.
template <class T>
concept FixedArray = std::is_aggregate_v<T> && requires(T array, typename T::value_type value) {
  array.fill(value);
  array[array.size()];
};

template <class T, class Scalar>
concept ScalesBy = requires(const T& value, Scalar factor) { static_cast<T>(value + (value - value) * factor); };

struct OnlyFloat {
  template <class F>
    requires std::is_same_v<F, float>
  operator F() const;
};

template <class Member> concept FloatMember = std::is_same_v<Member, float>;

/// For a class with members x, y, z and w, or an aggregate that takes floats alone.
template <class T> constexpr int count_float_members() {
  using F = OnlyFloat;
  constexpr bool aggregate = std::is_aggregate_v<T>;
  constexpr bool xy = requires { requires FloatMember<decltype(T::x)> && FloatMember<decltype(T::y)>; };
  constexpr bool xyz = xy && requires { requires FloatMember<decltype(T::z)>; };
  constexpr bool xyzw = xyz && requires { requires FloatMember<decltype(T::w)>; };
  if constexpr (sizeof(T) == 8) return xy || (aggregate && requires { T{F{}, F{}}; }) ? 2 : 0;
  if constexpr (sizeof(T) == 12) return xyz || (aggregate && requires { T{F{}, F{}, F{}}; }) ? 3 : 0;
  if constexpr (sizeof(T) == 16) return xyzw || (aggregate && requires { T{F{}, F{}, F{}, F{}}; }) ? 4 : 0;
  return 0;
}

template <class T> constexpr int count_floats() {
  if constexpr (!std::is_class_v<T> || !std::is_trivially_copyable_v<T> || HasInterpolator<T>)
    return std::is_same_v<T, float> ? 1 : 0;
  else if constexpr (FixedArray<T>) // Braces would take an array of Angles for one of floats.
    return sizeof(T) >= 8 && sizeof(T) <= 16 && count_floats<typename T::value_type>() > 0 ? sizeof(T) / 4 : 0;
  else
    return count_float_members<T>();
}

} // namespace detail

/// How many floats a type is, from 1 to 4, if it is nothing else and blends float by float; otherwise 0. Such types
/// run on SIMD kernels. Aggregates of floats, and classes with x, y, z and w, are recognized; specialize it for others.
template <class T> inline constexpr int float_count = detail::count_floats<T>();

namespace detail {

template <class T> concept FloatVector = float_count<T> >= 2;

template <FloatVector T> struct FloatsOf {
  float at[static_cast<std::size_t>(float_count<T>)];
};

/// Applies a function to the matching floats of some vectors.
template <FloatVector T, class F, class... Others>
constexpr T map_floats(const F& f, const T& first, const Others&... others) {
  return [&f](FloatsOf<T> result, const auto&... rest) {
    for (int i = 0; i < float_count<T>; ++i) result.at[i] = f(result.at[i], rest.at[i]...);
    return std::bit_cast<T>(result);
  }(std::bit_cast<FloatsOf<T>>(first), std::bit_cast<FloatsOf<T>>(others)...);
}

template <class T> constexpr bool needs_double() {
  if constexpr (Number<T>)
    return sizeof(T) >= 4 && !std::is_same_v<T, float>;
  else if constexpr (HasInterpolator<T>)
    return alignof(T) == alignof(double) && requires(const T& v, double t) { Interpolator<T>::lerp(v, v, {t}); };
  else if constexpr (FixedArray<T>)
    return needs_double<typename T::value_type>();
  else
    return !FloatVector<T> && ScalesBy<T, double> && (alignof(T) == alignof(double) || !ScalesBy<T, float>);
}

/// The type of t that does justice to a T.
template <class T> using Precision = std::conditional_t<needs_double<T>(), double, float>;

template <class T> constexpr bool is_lerpable() {
  if constexpr (FixedArray<T> && !HasInterpolator<T>)
    return is_lerpable<typename T::value_type>();
  else
    return Number<T> || HasInterpolator<T> || FloatVector<T> ||
           (std::is_class_v<T> && (ScalesBy<T, float> || ScalesBy<T, double>));
}

/// Whether x, y, z and w are all that a type holds. Three of them may be padded to four.
template <class T>
concept NamedParts = requires(T v) { v.x* v.y; } && sizeof(T) <= sizeof(T::x) * (requires(T v) { v.z* v.z; } ? 4 : 2);

template <class T> constexpr bool is_measurable() {
  if constexpr (FixedArray<T>)
    return is_measurable<typename T::value_type>();
  else
    return Number<T> || FloatVector<T> || NamedParts<T>;
}

/// A type whose components can be reached, so that it has a length.
template <class T> concept Measurable = is_measurable<T>();

/// Adds up a function of the matching components of some values.
template <class F, Measurable T, class... Others>
constexpr double sum_over_parts(const F& f, const T& first, const Others&... others) {
  double sum = 0;
  if constexpr (Number<T>) {
    sum = f(static_cast<double>(first), static_cast<double>(others)...);
  } else if constexpr (FixedArray<T>) {
    for (std::size_t i = 0; i < first.size(); ++i) sum += sum_over_parts(f, first[i], others[i]...);
  } else if constexpr (NamedParts<T>) {
    sum = sum_over_parts(f, first.x, others.x...) + sum_over_parts(f, first.y, others.y...);
    if constexpr (requires { first.z* first.z; }) sum += sum_over_parts(f, first.z, others.z...);
    if constexpr (requires { first.w* first.w; }) sum += sum_over_parts(f, first.w, others.w...);
  } else {
    for (int i = 0; i < float_count<T>; ++i)
      sum += sum_over_parts(f, std::bit_cast<FloatsOf<T>>(first).at[i], std::bit_cast<FloatsOf<T>>(others).at[i]...);
  }
  return sum;
}

template <Measurable T> constexpr double squared_length(const T& value) {
  return sum_over_parts([](double x) { return x * x; }, value);
}

/// The dot product of the ways from `origin` to a and to b.
template <Measurable T> constexpr double dot_from(const T& origin, const T& a, const T& b) {
  return sum_over_parts([](double o, double x, double y) { return (x - o) * (y - o); }, origin, a, b);
}

template <Measurable T> constexpr double squared_distance(const T& a, const T& b) { return dot_from(a, b, b); }

} // namespace detail

/// A number, a std::array, a vector of floats, a type with +, - and * scalar, or one with an Interpolator.
template <class T> concept Lerpable = detail::is_lerpable<T>();

} // namespace lissom
