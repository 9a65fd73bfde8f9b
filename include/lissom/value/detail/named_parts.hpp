// Recognizes vectors and colors by the names of their members, in the spellings that engines use.
#pragma once

#include <lissom/core/config.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace lissom::detail {

/// Only a test: it can be called if the members are of one type, and are all that T holds.
template <class T, class Part, std::same_as<Part>... Others>
  requires(sizeof(T) == sizeof(Part) * (1 + sizeof...(Others)))
void consists_of(const T& whole, Part* first, Others*... others);

// clang-format off
template <class T>
concept LowerVector = requires(T v) { detail::consists_of(v, &v.x, &v.y); } ||
                      requires(T v) { detail::consists_of(v, &v.x, &v.y, &v.z); } ||
                      requires(T v) { detail::consists_of(v, &v.x, &v.y, &v.z, &v.w); };
template <class T>
concept UpperVector = requires(T v) { detail::consists_of(v, &v.X, &v.Y); } ||
                      requires(T v) { detail::consists_of(v, &v.X, &v.Y, &v.Z); } ||
                      requires(T v) { detail::consists_of(v, &v.X, &v.Y, &v.Z, &v.W); };
// clang-format on

template <class T>
concept LowerColor = std::is_standard_layout_v<T> && requires(T c) { detail::consists_of(c, &c.r, &c.g, &c.b, &c.a); };
template <class T>
concept UpperColor = std::is_standard_layout_v<T> && requires(T c) { detail::consists_of(c, &c.R, &c.G, &c.B, &c.A); };
template <class T>
concept SpelledColor =
    std::is_standard_layout_v<T> && requires(T c) { detail::consists_of(c, &c.red, &c.green, &c.blue, &c.alpha); };
template <class T>
concept CapitalizedColor =
    std::is_standard_layout_v<T> && requires(T c) { detail::consists_of(c, &c.Red, &c.Green, &c.Blue, &c.Alpha); };

template <class T> constexpr auto find_named_part() {
  if constexpr (LowerVector<T>)
    return std::type_identity<decltype(T::x)>{};
  else if constexpr (UpperVector<T>)
    return std::type_identity<decltype(T::X)>{};
  else if constexpr (LowerColor<T>)
    return std::type_identity<decltype(T::r)>{};
  else if constexpr (UpperColor<T>)
    return std::type_identity<decltype(T::R)>{};
  else if constexpr (SpelledColor<T>)
    return std::type_identity<decltype(T::red)>{};
  else if constexpr (CapitalizedColor<T>)
    return std::type_identity<decltype(T::Red)>{};
  else
    return std::type_identity<void>{};
}

/// The type of a vector's or a color's members, or void for any other type.
template <class T> using NamedPart = typename decltype(find_named_part<T>())::type;

/// Byte k is the channel that lies at place k in memory, where red is 0 and alpha is 3.
using ChannelOrder = std::uint32_t;
inline constexpr ChannelOrder rgba_order = 0x03020100;

template <class T> constexpr ChannelOrder find_channel_order() {
  [[maybe_unused]] const auto from_offsets = [](std::size_t green, std::size_t blue, std::size_t alpha) {
    const auto shift = [](std::size_t offset) { return 8 * (4 * offset / sizeof(T)); };
    return 1U << shift(green) | 2U << shift(blue) | 3U << shift(alpha);
  };
  if constexpr (LowerColor<T>)
    return from_offsets(offsetof(T, g), offsetof(T, b), offsetof(T, a));
  else if constexpr (UpperColor<T>)
    return from_offsets(offsetof(T, G), offsetof(T, B), offsetof(T, A));
  else if constexpr (SpelledColor<T>)
    return from_offsets(offsetof(T, green), offsetof(T, blue), offsetof(T, alpha));
  else if constexpr (CapitalizedColor<T>)
    return from_offsets(offsetof(T, Green), offsetof(T, Blue), offsetof(T, Alpha));
  else
    return rgba_order;
}

} // namespace lissom::detail
