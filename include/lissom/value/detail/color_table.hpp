// Reading one color from a gradient's tables, at a t in [0, 1].
#pragma once

#include <lissom/curve/detail/table.hpp>
#include <lissom/value/color.hpp>

namespace lissom::detail {

/// A table of colors has this many terms, or two.
inline constexpr int fitted_color_terms = 4;

template <int Terms> LISSOM_INLINE Color sum_channels(const float* record, float x) {
  return {sum_terms(record, Terms, 4, x), sum_terms(record + 1, Terms, 4, x), sum_terms(record + 2, Terms, 4, x),
          sum_terms(record + 3, Terms, 4, x)};
}

LISSOM_INLINE Color color_at(const Table& table, float t) {
  float start = 0;
  const float* record = table.record_of(search_pieces(table, t, start));
  return table.terms == 2 ? sum_channels<2>(record, t - start) : sum_channels<fitted_color_terms>(record, t - start);
}

/// `bytes` is as Gradient::byte_table gives it.
LISSOM_INLINE Rgba8 bytes_at(const Table& colors, const Table* bytes, float t) {
  if (bytes == nullptr) return to_rgba8(color_at(colors, t));
  const Color color = color_at(*bytes, t);
  const auto byte = [](float channel) {
    const int whole = static_cast<int>(channel);
    return static_cast<std::uint8_t>(whole < 0 ? 0 : whole > 255 ? 255 : whole);
  };
  return {byte(color.r), byte(color.g), byte(color.b), byte(color.a)};
}

} // namespace lissom::detail
