// Walks the parts of a value: the elements of an array, the components of a vector or the members of a struct.
#pragma once

#include <lissom/value/detail/kind.hpp>

#include <bit>
#include <cstring>

namespace lissom::detail {

/// The numbers that a type is made of, in the order of memory.
template <class Scalar, std::size_t Count> struct Unpacked {
  Scalar at[Count];
};

/// Engines often write a copy constructor that does what the default one would, and then bit_cast refuses the type.
template <class To, class From> constexpr void copy_bytes(To& to, const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  if constexpr (std::is_trivially_copyable_v<To> && std::is_trivially_copyable_v<From>)
    to = std::bit_cast<To>(from);
  else
    std::memcpy(static_cast<void*>(&to), static_cast<const void*>(&from), sizeof to);
}

template <class Scalar, class T> constexpr auto unpack(const T& value) {
  Unpacked<Scalar, sizeof(T) / sizeof(Scalar)> numbers{};
  copy_bytes(numbers, value);
  return numbers;
}

template <class T, class Numbers> constexpr void repack(T& value, const Numbers& numbers) {
  if constexpr (!std::is_const_v<T>) copy_bytes(value, numbers);
}

template <class Scalar, class Visit, class First, class... Others>
constexpr void for_each_number(const Visit& visit, First& first, Others&... others) {
  const auto visit_copies = [&](auto first_copy, auto... other_copies) {
    for (std::size_t i = 0; i < sizeof(First) / sizeof(Scalar); ++i) visit(first_copy.at[i], other_copies.at[i]...);
    repack(first, first_copy);
    (repack(others, other_copies), ...);
  };
  visit_copies(unpack<Scalar>(first), unpack<Scalar>(others)...);
}

template <class Visit, class First, class... Others>
LISSOM_INLINE constexpr void for_each_component(const Visit& visit, First& first, Others&... others) {
  visit(first.x, others.x...);
  visit(first.y, others.y...);
  if constexpr (HasXyz<First>) visit(first.z, others.z...);
  if constexpr (HasXyzw<First>) visit(first.w, others.w...);
}

/// Every compound has parts that can be walked. So do many types of other kinds.
template <class T>
concept HasParts = value_kind<T> == ValueKind::compound || NamedVector<T> || MadeOf<T, float> || MadeOf<T, double> ||
                   PaddedVector<T> || ComplexNumber<T>;

// NOLINTBEGIN(bugprone-branch-clone): each test may only be compiled if those before it failed
/// Calls `visit` with the first part of each value, then with the second of each, and so on. All are of one type.
template <class Visit, class First, class... Others>
LISSOM_INLINE constexpr void for_each_part(const Visit& visit, First& first, Others&... others) {
  using T = std::remove_const_t<First>;
  if constexpr (std::is_array_v<T>) {
    for (std::size_t i = 0; i < std::extent_v<T>; ++i) visit(first[i], others[i]...);
  } else if constexpr (FixedArray<T>) {
    for (std::size_t i = 0; i < first.size(); ++i) visit(first[i], others[i]...);
  } else if constexpr (NamedVector<T>) {
    for_each_component(visit, first, others...);
  } else if constexpr (FloatVector<T> || MadeOf<T, float>) {
    for_each_number<float>(visit, first, others...);
  } else if constexpr (MadeOf<T, double>) {
    for_each_number<double>(visit, first, others...);
  } else if constexpr (Columns<T>) {
    for (decltype(T::length()) i = 0; i < T::length(); ++i) visit(first[i], others[i]...);
  } else if constexpr (NumberStore<T>) {
    for (decltype(first.size()) i = 0; i < first.size(); ++i) visit(first.data()[i], others.data()[i]...);
  } else if constexpr (value_kind<T> == ValueKind::compound) {
    for_each_member(visit, first, others...);
  } else if constexpr (PaddedVector<T>) {
    for_each_component(visit, first, others...);
  } else {
    for_each_number<typename T::value_type>(visit, first, others...);
  }
}
// NOLINTEND(bugprone-branch-clone)

/// False if any number in the value that can be reached is NaN or infinite.
template <class T> constexpr bool is_finite_throughout(const T& value) {
  bool finite = true;
  [[maybe_unused]] const auto include = [&finite](const auto& part) { finite = finite && is_finite_throughout(part); };
  if constexpr (Real<T>)
    finite = math::is_finite(value);
  else if constexpr (value_kind<T> == ValueKind::rotation)
    for_each_number<RotationNumber<T>>(include, value);
  else if constexpr (HasParts<T>)
    for_each_part(include, value);
  return finite;
}

} // namespace lissom::detail
