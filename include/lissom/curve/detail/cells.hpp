// Reading one value from a table that has cells, at a t in [0, 1].
//
// That range is counted in whole ticks, and cut into equal cells. A cell holds a number to add to a tick, after which
// the high bits are the piece: the sum carries into them just where the next piece starts. So no branch depends on t,
// but for the rare cells that hold two starts, or one between ticks. Those are marked as crowded, and need a search.
#pragma once

#include <lissom/curve/detail/table.hpp>

namespace lissom::detail {

/// A table with cells has at least this many terms, so that the usual ones are summed without a loop.
LISSOM_INLINE constexpr int least_terms(int channels) { return channels == 1 ? 4 : 2; }

/// Kernels are compiled for each form of table: each depth, with the least terms or with more.
inline constexpr int form_count = 2 * (deep + 1);
constexpr int form_of(const Table& table) {
  return 2 * math::lesser(table.depth, deep) + (table.terms > least_terms(table.channels) ? 1 : 0);
}

/// math::clamp_unit, by a branch that the usual t does not take.
LISSOM_INLINE float clamp_life(float t) {
  constexpr std::uint32_t least = math::bits_of(static_cast<float>(math::least_input<float>));
  if (math::bits_of(t) - least <= math::bits_of(1.F) - least) [[likely]]
    return t;
  return math::clamp_unit(t);
}

inline constexpr int cell_bits = 20;
inline constexpr int cell_count = 1024; // One more cell follows, for 1.
inline constexpr float ticks_in_life = cell_count << cell_bits;
inline constexpr std::int32_t crowded_cell = INT32_MIN;

/// For a crowded cell.
std::uint32_t search_track(const Table& table, float t);

/// `cells` are the table's, which a loop may keep in a register. `t` is read only for a search.
LISSOM_INLINE std::uint32_t piece_at_tick(const Table& table, const std::int32_t* cells, std::uint32_t tick,
                                          const float& t) {
  const std::int32_t sum = cells[tick >> cell_bits] + static_cast<std::int32_t>(tick);
  if (sum < 0) [[unlikely]]
    return search_track(table, t);
  return static_cast<std::uint32_t>(sum) >> cell_bits;
}

LISSOM_INLINE std::size_t look_up_piece(const Table& table, float t) {
  return piece_at_tick(table, table.cells, static_cast<std::uint32_t>(static_cast<std::int32_t>(t * ticks_in_life)), t);
}

LISSOM_INLINE float number_at(const Table& table, float t) {
  const auto sum = [&table](std::size_t piece, float x) {
    constexpr int cubic = least_terms(1);
    if (table.terms == cubic) [[likely]]
      return sum_terms(table.records + cubic * piece, cubic, 1, x);
    return sum_terms(table.records + most_terms * piece, table.terms, 1, x);
  };
  if (table.count == 1 && math::bits_of(t) != math::bits_of(1.F)) return sum(0, t);
  const std::size_t piece = look_up_piece(table, t);
  return sum(piece, t - table.starts[piece]);
}

} // namespace lissom::detail
