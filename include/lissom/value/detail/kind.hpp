// The one trait that says what kind of value a type is. lerp, followers, batches and the pool all go by it.
#pragma once

#include <lissom/value/float_count.hpp>

namespace lissom {

struct Angle;

namespace detail {

enum class ValueKind : unsigned char {
  none,
  real,
  integer,
  angle,
  rotation,
  custom,    // By its Interpolator.
  compound,  // A vector, an array or a struct: part by part, each by its own kind.
  operators, // By its +, - and *.
};

template <class T> constexpr ValueKind find_value_kind();
template <class T> inline constexpr ValueKind value_kind = find_value_kind<T>();

template <class T> concept FloatVector = float_count<T> >= 2;
template <class T> concept RealVector = NamedVector<T> && Real<decltype(T::x)>;

/// Whether each part of a compound passes a test. A test is a type with a constant `holds<T>`.
template <class T, class Test> constexpr bool all_parts_pass() {
  if constexpr (std::is_array_v<T>)
    return Test::template holds<std::remove_extent_t<T>>;
  else if constexpr (FixedArray<T>)
    return Test::template holds<typename T::value_type>;
  else if constexpr (FloatVector<T>)
    return Test::template holds<float>;
  else if constexpr (RealVector<T>)
    return Test::template holds<decltype(T::x)>;
  else if constexpr (Columns<T>)
    return Test::template holds<typename T::col_type>;
  else if constexpr (NumberStore<T>)
    return Test::template holds<typename T::Scalar>;
  else
    return all_members_pass<T, Test>();
}

/// Applies a test to a simple value, or to every simple value inside a compound.
template <class Test> struct Throughout {
  template <class T> static constexpr bool passes() {
    if constexpr (value_kind<T> == ValueKind::compound)
      return all_parts_pass<T, Throughout>();
    else
      return Test::template holds<T>;
  }

  template <class T> static constexpr bool holds = passes<T>();
};

template <ValueKind... Kinds> struct IsOfKind {
  template <class T> static constexpr bool holds = ((value_kind<T> == Kinds) || ...);
};

struct IsValue {
  template <class T> static constexpr bool holds = value_kind<T> != ValueKind::none;
};

/// A difference of unsigned numbers wraps or saturates.
template <class T>
concept UnsignedStruct =
    (MadeOf<T, unsigned char> || MadeOf<T, unsigned short> || MadeOf<T, unsigned>) && all_members_pass<T, IsValue>();

// NOLINTBEGIN(bugprone-branch-clone): each test may only be compiled if those before it failed
/// A type's operators say how it blends, unless it is a vector, or holds an angle or the like, which they would add as
/// plain numbers.
template <class T> constexpr bool blends_by_operators() {
  using Plain = Throughout<IsOfKind<ValueKind::real, ValueKind::integer, ValueKind::operators>>;
  if constexpr (FixedArray<T> || FloatVector<T> || RealVector<T> || Columns<T> || NumberStore<T> || UnsignedStruct<T>)
    return false;
  else if constexpr (ScalesBy<T, float> || ScalesBy<T, double>)
    return !all_members_pass<T, IsValue>() || all_members_pass<T, Plain>();
  else
    return false;
}

template <class T> constexpr ValueKind find_value_kind() {
  if constexpr (Real<T>)
    return ValueKind::real;
  else if constexpr (Number<T>)
    return std::is_integral_v<T> ? ValueKind::integer : ValueKind::operators;
  else if constexpr (std::is_same_v<T, Angle>)
    return ValueKind::angle;
  else if constexpr (std::is_array_v<T>)
    return all_parts_pass<T, IsValue>() ? ValueKind::compound : ValueKind::none;
  else if constexpr (HasInterpolator<T>)
    return ValueKind::custom;
  else if constexpr (!std::is_class_v<T>)
    return ValueKind::none;
  else if constexpr (is_rotation<T>)
    return ValueKind::rotation;
  else if constexpr (blends_by_operators<T>())
    return ValueKind::operators;
  else
    return all_parts_pass<T, IsValue>() ? ValueKind::compound : ValueKind::none;
}
// NOLINTEND(bugprone-branch-clone)

/// Whether a t in float does justice to a simple value.
struct IsSinglePrecision {
  template <class T> static constexpr bool passes() {
    constexpr bool holds_doubles = alignof(T) == alignof(double);
    if constexpr (Number<T>)
      return sizeof(T) < 4 || std::is_same_v<T, float>;
    else if constexpr (value_kind<T> == ValueKind::rotation)
      return std::is_same_v<RotationNumber<T>, float>;
    else if constexpr (value_kind<T> == ValueKind::operators)
      return !ScalesBy<T, double> || (ScalesBy<T, float> && !holds_doubles);
    else
      return !holds_doubles || !requires(const T& value, double t) { Interpolator<T>::lerp(value, value, {t}); };
  }

  template <class T> static constexpr bool holds = passes<T>();
};

/// The type of t for a T.
template <class T> using Precision = std::conditional_t<Throughout<IsSinglePrecision>::holds<T>, float, double>;

} // namespace detail
} // namespace lissom
