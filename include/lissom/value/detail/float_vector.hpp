// Recognizes the types that are nothing but two to four floats.
#pragma once

#include <lissom/value/detail/members.hpp>
#include <lissom/value/detail/named_parts.hpp>
#include <lissom/value/traits.hpp>

namespace lissom::detail {

template <class T> concept HasInterpolator = requires(const T& value) { Interpolator<T>::lerp(value, value, 0.F); };

/// Such a type may be made of floats, but they do not blend one by one.
template <class T> concept HasOwnRule = HasInterpolator<T> || is_rotation<T>;

/// Initializes a number at any depth of an aggregate, unless it lies inside a member with a rule of its own.
template <class Scalar> struct PlainNumber {
  template <class Member>
    requires std::is_same_v<Member, Scalar>
  operator Member() const;

private:
  template <class Member>
    requires std::is_class_v<Member> && HasOwnRule<Member>
  operator Member() const;
};

/// An aggregate that is filled with plain numbers of one type.
template <class T, class Scalar>
concept MadeOf = std::is_class_v<T> && std::is_aggregate_v<T> && std::is_trivially_copyable_v<T> &&
                 sizeof(T) % sizeof(Scalar) == 0 && sizeof(T) <= most_initializers * sizeof(Scalar) &&
                 takes<T, PlainNumber<Scalar>, sizeof(T) / sizeof(Scalar)>;

template <class T> constexpr int count_floats() {
  if constexpr (!std::is_class_v<T> || !std::is_trivially_copyable_v<T>) {
    return std::is_same_v<T, float> ? 1 : 0;
  } else {
    constexpr std::size_t bytes = sizeof(T);
    constexpr int count = static_cast<int>(bytes / sizeof(float));
    if constexpr (count < 2 || count > 4 || bytes % sizeof(float) != 0 || HasOwnRule<T>)
      return 0;
    else if constexpr (FixedArray<T>)
      return count_floats<typename T::value_type>() > 0 ? count : 0;
    else if constexpr (!std::is_void_v<NamedPart<T>>)
      return std::is_same_v<NamedPart<T>, float> ? count : 0;
    else
      return MadeOf<T, float> ? count : 0;
  }
}

} // namespace lissom::detail
