// How each kind of value blends.
#pragma once

#include <lissom/value/detail/measure.hpp>

#include <concepts>
#include <cstdint>
#include <limits>

namespace lissom::detail {

/// A t that any number converts to. An overload that takes it yields to std::lerp, which needs no conversion.
struct Weight {
  double value;

  template <Number S> constexpr Weight(S t) : value(static_cast<double>(t)) {}
};

template <class T> concept Integer = Number<T> && std::is_integral_v<T>;

template <class A, class B> concept SameRotation = std::is_same_v<A, B> && value_kind<A> == ValueKind::rotation;

/// float for float, and double for any other number.
template <class T> using RealFor = std::conditional_t<std::is_same_v<T, float>, float, double>;

template <Integer T> constexpr bool is_negative(T value) {
  return std::is_signed_v<T> && static_cast<std::int64_t>(value) < 0;
}

/// b - a, which no integer type may be able to hold.
template <class A, class B> constexpr double integer_gap(A a, B b) {
  if (is_negative(a) != is_negative(b)) return static_cast<double>(b) - static_cast<double>(a);
  const auto from = static_cast<std::uint64_t>(a); // NOLINT(bugprone-signed-char-misuse)
  const auto to = static_cast<std::uint64_t>(b);   // NOLINT(bugprone-signed-char-misuse)
  return from <= to ? static_cast<double>(to - from) : -static_cast<double>(from - to);
}

/// Steps from the nearer end in whole numbers, so that 64-bit values land exactly.
template <Integer T> constexpr T lerp_integer(T a, T b, double t) {
  using Limits = std::numeric_limits<T>;
  using Wide = std::uint64_t;
  if (a == b || math::is_nan(t)) return a;
  const auto wide = [](T value) { return static_cast<Wide>(value); };
  const double gap = integer_gap(a, b);
  const T anchor = t < 0.5 ? a : b;
  const double offset = math::floor(gap * (t < 0.5 ? t : t - 1) + 0.5);
  const T bound = offset > 0 ? (Limits::max)() : (Limits::min)();
  const Wide room = offset > 0 ? wide(bound) - wide(anchor) : wide(anchor) - wide(bound);
  if (math::abs(offset) >= static_cast<double>(room)) return offset == 0 ? anchor : bound;
  const auto steps = static_cast<Wide>(math::abs(offset));
  return static_cast<T>(offset > 0 ? wide(anchor) + steps : wide(anchor) - steps);
}

/// In the ends' common type; or in std::int64_t, where that would lose a sign.
template <Integer A, Integer B> constexpr auto lerp_integers(A a, B b, double t) {
  using Common = std::conditional_t<std::is_same_v<A, B>, A, std::common_type_t<A, B>>;
  if constexpr (std::is_unsigned_v<Common> && (std::is_signed_v<A> || std::is_signed_v<B>)) {
    const auto with_sign = []<class T>(T end) {
      const auto wide = static_cast<std::int64_t>(end);
      return std::is_unsigned_v<T> && wide < 0 ? (std::numeric_limits<std::int64_t>::max)() : wide;
    };
    return lerp_integer(with_sign(a), with_sign(b), t);
  } else {
    return lerp_integer(static_cast<Common>(a), static_cast<Common>(b), t);
  }
}

template <class T, class S> LISSOM_INLINE constexpr T lerp_value(const T& a, const T& b, S t);

/// Works in place, because a part may be a C array, which cannot be returned.
template <class T, class S> LISSOM_INLINE constexpr void lerp_parts(T& value, const T& end, S t) {
  const auto lerp_part = [t]<class Part>(Part& part, const Part& part_end) {
    if constexpr (std::is_array_v<Part>)
      lerp_parts(part, part_end, t);
    else
      part = lerp_value(part, part_end, t);
  };
  for_each_part(lerp_part, value, end);
}

template <class T>
concept Comparable = requires(const T& value) {
  { value == value } -> std::same_as<bool>;
};

/// Infinity less infinity is NaN, so infinite ends must not reach the operators.
template <class T> constexpr T lerp_by_operators(const T& a, const T& b, Precision<T> t) {
  if constexpr (HasParts<T>) {
    if (!is_finite_throughout(a)) [[unlikely]] {
      T mixed = a;
      lerp_parts(mixed, b, t);
      return mixed;
    }
  } else if constexpr (Comparable<T>) {
    if (a == b) return a;
  }
  return static_cast<T>(a + (b - a) * t);
}

template <class T, class S> LISSOM_INLINE constexpr T lerp_value(const T& a, const T& b, S t) {
  constexpr ValueKind kind = value_kind<T>;
  const auto weight = static_cast<Precision<T>>(t);
  if constexpr (kind == ValueKind::real) {
    return math::lerp(a, b, weight);
  } else if constexpr (kind == ValueKind::integer) {
    return lerp_integer(a, b, static_cast<double>(t));
  } else if constexpr (kind == ValueKind::compound) {
    T mixed = a;
    lerp_parts(mixed, b, t);
    return mixed;
  } else if constexpr (kind == ValueKind::rotation) {
    T turned = a;
    copy_bytes(turned, slerp(quaternion_of<Precision<T>>(a), quaternion_of<Precision<T>>(b), weight));
    return turned;
  } else {
    if (weight == 0) return a;
    if (weight == 1) return b;
    if constexpr (kind == ValueKind::operators)
      return lerp_by_operators(a, b, weight);
    else
      return Interpolator<T>::lerp(a, b, weight);
  }
}

/// Applies math::mend_step to each real number in a value.
template <class T> constexpr void mend_steps(T& mixed, const T& from, const T& to) {
  if constexpr (value_kind<T> == ValueKind::real)
    mixed = math::mend_step(mixed, from, to);
  else if constexpr (value_kind<T> == ValueKind::compound)
    for_each_part([](auto& part, const auto&... ends) { mend_steps(part, ends...); }, mixed, from, to);
}

/// Blends by the value of a stepped curve.
template <class T, class S> LISSOM_COLD constexpr T lerp_step(const T& from, const T& to, S height) {
  T mixed = lerp_value(from, to, height);
  mend_steps(mixed, from, to);
  return mixed;
}

/// How far `value` is from a toward b; 0 if they are equal.
template <class V> LISSOM_INLINE constexpr V unlerp(V a, V b, V value) {
  // Halves cannot overflow.
  const V start = V(0.5) * a;
  const V span = V(0.5) * b - start;
  const auto flat = span == V(0);
  return math::keep_if(!flat, (V(0.5) * value - start) / math::select(flat, V(1), span));
}

/// The same in [0, 1], with NaN as 0. It clamps before it divides, so that a narrow range cannot overflow.
template <class V> LISSOM_INLINE constexpr V unlerp_clamped(V a, V b, V value) {
  const V start = V(0.5) * a;
  const V span = V(0.5) * b - start;
  const V way = math::guard_nan(V(0.5) * value - start);
  const V length = math::abs(span);
  const V covered = math::clamp(math::select(span < V(0), -way, way), V(0), length);
  const auto divides = length > V(0) && math::is_finite(length);
  return math::keep_if(divides, covered) / math::select(divides, length, V(1));
}

template <Number S> constexpr RealFor<S> clamp_weight(S t) {
  return math::clamp<RealFor<S>>(math::or_zero(static_cast<RealFor<S>>(t)), 0, 1);
}

/// The first end of a remap. Between two integers it takes the type of a real input, so that the result is real too.
template <class Input, class To, class From> constexpr auto end_for(const From& from) {
  if constexpr (Real<Input> && Integer<From> && Integer<To>)
    return static_cast<Input>(from);
  else
    return from;
}

} // namespace lissom::detail
