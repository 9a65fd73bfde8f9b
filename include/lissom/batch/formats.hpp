// Views of plain integers that hold something else. A batch takes them as inputs or outputs.
#pragma once

#include <lissom/batch/detail/destination.hpp>

namespace lissom {

/// The channels of a std::uint32_t as it is written in hex: opaque red is 0xffff0000 in `aarrggbb`.
enum class ByteOrder : std::uint32_t {
  aabbggrr = 0x03020100, // R8G8B8A8 in memory, as Rgba8 is.
  aarrggbb = 0x03000102, // B8G8R8A8
  rrggbbaa = 0x00010203, // A8B8G8R8
  bbggrraa = 0x02010003, // A8R8G8B8
};

/// A range or a view of std::uint32_t, as colors.
template <detail::View R>
  requires std::is_same_v<detail::ValueIn<R>, std::uint32_t>
LISSOM_INLINE auto as_colors(R&& words, ByteOrder order) {
  return detail::OrderedColors{detail::view_as<Rgba8>(words), static_cast<std::uint32_t>(order)};
}

/// The same for one word.
LISSOM_INLINE detail::OrderedColor as_colors(std::uint32_t& word, ByteOrder order) {
  return {word, static_cast<std::uint32_t>(order)};
}
LISSOM_INLINE Rgba8 as_colors(const std::uint32_t& word, ByteOrder order) {
  return detail::color_in(word, static_cast<std::uint32_t>(order));
}

/// A range or a view of std::uint16_t, as half floats.
template <detail::View R>
  requires std::is_same_v<detail::ValueIn<R>, std::uint16_t>
LISSOM_INLINE auto as_halves(R&& words) {
  return detail::view_as<Half>(words);
}

/// The same for one word.
LISSOM_INLINE Half& as_halves(std::uint16_t& word) { return reinterpret_cast<Half&>(word); }

} // namespace lissom
