// Reading one value from a table that has cells, at a t in [0, 1]. Such floats have the order of their bits, so the
// work is done in integers where it can be: that leaves the floating-point units to the polynomials.
#pragma once

#include <lissom/curve/detail/table.hpp>

namespace lissom::detail {

/// A table with cells has at least this many terms, so that the usual ones are summed without a loop.
LISSOM_INLINE constexpr int least_terms(int channels) { return channels == 1 ? 4 : 2; }

/// math::clamp_unit, by a branch that the usual t does not take.
LISSOM_INLINE float clamp_life(float t) {
  constexpr std::uint32_t least = math::bits_of(static_cast<float>(math::least_input<float>));
  if (math::bits_of(t) - least <= math::bits_of(1.F) - least) [[likely]]
    return t;
  return math::clamp_unit(t);
}

/// In t + 1, the first bits of the fraction are the cell. That sum may round up, which the cells allow for.
template <class Ints> LISSOM_INLINE Ints cell_of(const Table& table, Ints bits_of_sum) {
  return (bits_of_sum - Ints(std::bit_cast<std::int32_t>(1.F))) >> table.cell_shift;
}

LISSOM_INLINE std::size_t piece_in_cell(const Table& table, std::uint32_t cell, std::uint32_t bits_of_t) {
  const std::size_t piece = table.cells[cell];
  if (bits_of_t < math::bits_of(table.starts[piece + 1])) [[likely]]
    return piece;
  float start = 0;
  return static_cast<std::size_t>(search_pieces(table, std::bit_cast<float>(bits_of_t), start));
}

LISSOM_INLINE std::size_t look_up_piece(const Table& table, float t) {
  return piece_in_cell(table, static_cast<std::uint32_t>(cell_of(table, std::bit_cast<std::int32_t>(t + 1))),
                       math::bits_of(t));
}

/// A track's pieces hold for t under 1.
LISSOM_INLINE float number_at(const Table& table, float t) {
  if (math::bits_of(t) == math::bits_of(1.F)) [[unlikely]]
    return table.last;
  const auto sum = [&table](std::size_t piece, float x) {
    if (table.terms == 4) [[likely]]
      return sum_terms(table.records + 4 * piece, 4, 1, x);
    return sum_terms(table.records + most_terms * piece, table.terms, 1, x);
  };
  if (table.count == 1) return sum(0, t);
  const std::size_t piece = look_up_piece(table, t);
  return sum(piece, t - table.starts[piece]);
}

} // namespace lissom::detail
