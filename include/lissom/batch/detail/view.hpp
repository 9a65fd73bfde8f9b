// Treats a contiguous range and a strided view alike.
#pragma once

#include <lissom/core/config.hpp>

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

namespace lissom {

template <class T> class Strided;

namespace detail {

template <class R>
concept Contiguous = std::is_bounded_array_v<std::remove_cvref_t<R>> || requires(R& range) {
  *range.data();
  range.size();
};

template <Contiguous R> constexpr auto* data_of(R& range) {
  if constexpr (std::is_array_v<R>)
    return +range;
  else
    return range.data();
}

template <Contiguous R> constexpr std::size_t size_of(R& range) {
  if constexpr (std::is_array_v<R>)
    return std::extent_v<R>;
  else
    return static_cast<std::size_t>(range.size());
}

template <class T> inline constexpr bool is_strided = false;
template <class T> inline constexpr bool is_strided<Strided<T>> = true;

/// What as_colors gives: colors of four bytes, in an order that is known only at run time.
template <class T> struct OrderedColors {
  Strided<T> colors;
  std::uint32_t order;
};

template <class T> OrderedColors(Strided<T>, std::uint32_t) -> OrderedColors<T>;

template <class T> inline constexpr bool is_ordered_colors = false;
template <class T> inline constexpr bool is_ordered_colors<OrderedColors<T>> = true;

template <class R>
concept View = Contiguous<R> || is_strided<std::remove_cvref_t<R>> || is_ordered_colors<std::remove_cvref_t<R>>;

template <View R> constexpr auto view_of(R& range) {
  if constexpr (Contiguous<R>)
    return Strided<std::remove_pointer_t<decltype(data_of(range))>>{data_of(range), sizeof *data_of(range),
                                                                    size_of(range)};
  else if constexpr (is_ordered_colors<std::remove_cv_t<R>>)
    return range.colors;
  else
    return range;
}

/// The same memory as elements of another type, which are const if these are.
template <class To, View R> auto view_as(R& range) {
  const auto view = view_of(range);
  using Element = std::conditional_t<std::is_const_v<std::remove_pointer_t<decltype(view.first())>>, const To, To>;
  return Strided{reinterpret_cast<Element*>(view.first()), view.stride(), view.size()};
}

/// Const if the view cannot be written through.
template <View R> using ElementOf = std::remove_pointer_t<decltype(view_of(std::declval<R&>()).first())>;

} // namespace detail

} // namespace lissom
