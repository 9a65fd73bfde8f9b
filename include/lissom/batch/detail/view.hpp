// Treats a contiguous range and a strided view alike.
#pragma once

#include <lissom/core/config.hpp>

#include <cstddef>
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

template <class R> concept View = Contiguous<R> || is_strided<std::remove_cvref_t<R>>;

template <View R> constexpr auto view_of(R& range) {
  if constexpr (Contiguous<R>)
    return Strided<std::remove_pointer_t<decltype(data_of(range))>>{data_of(range), sizeof *data_of(range),
                                                                    size_of(range)};
  else
    return range;
}

/// Const if the view cannot be written through.
template <View R> using ElementOf = std::remove_pointer_t<decltype(view_of(std::declval<R&>()).first())>;

} // namespace detail

} // namespace lissom
