// Reading one color from a gradient's tables, at a t in [0, 1].
#pragma once

#include <lissom/core/detail/byte_words.hpp>
#include <lissom/curve/detail/cells.hpp>
#include <lissom/value/color.hpp>

namespace lissom::detail {

LISSOM_INLINE Color color_at(const Table& table, float t) {
  const std::size_t piece = look_up_piece(table, t);
  const float x = t - table.starts[piece];
  const auto sum = [&](int terms) -> Color {
    const float* record = table.records + piece * 4 * static_cast<std::size_t>(terms);
    return {sum_terms(record, terms, 4, x), sum_terms(record + 1, terms, 4, x), sum_terms(record + 2, terms, 4, x),
            sum_terms(record + 3, terms, 4, x)};
  };
  if (table.terms == 2) [[likely]]
    return sum(2);
  return table.terms == 4 ? sum(4) : sum(table.terms);
}

/// The bits of an Rgba8, from a table such as Gradient::byte_table gives.
LISSOM_INLINE std::uint32_t bytes_at(const Table& bytes, float t) {
  const Color color = color_at(bytes, t);
  return pack_bytes(color.r, color.g, color.b, color.a);
}

/// The same where `bytes` may be null. It is not inline, because a loop over particles seldom needs it.
std::uint32_t bytes_at(const Table& colors, const Table* bytes, float t);

} // namespace lissom::detail
