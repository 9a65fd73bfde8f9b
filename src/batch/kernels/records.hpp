// Reading a track or a gradient from its records: on narrow levels, and for tables too large to pick from registers.
// Each step is a short loop of its own, because one long chain for each lane would leave the processor idle.
#pragma once

#include "batch/kernels/access.hpp"
#include "batch/kernels/pieces.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {

/// Records are loaded 128 bits at a time, so wider registers gain nothing. AVX-512 leaves them to AVX2's kernels, which
/// give the same bits.
inline constexpr bool leaves_records_to_avx2 = LISSOM_LEVEL == LISSOM_AVX512;

/// For a part of a block: where each element's record lies, and where its piece starts.
struct alignas(sizeof(reg::Floats)) Places {
  std::uint32_t offsets[half_block_size];
  float starts[half_block_size];
};

// These two take a t in [0, 1], padding and all.

void find_places(const Table& table, const float* t, std::size_t count, Places& places);

/// Levels that pick have no use for the records of a few pieces.
inline constexpr bool counts_pieces = picked_depth < 0;

/// For four pieces at most, and perhaps a constant one at 1. Their records lie `Stride` floats apart.
template <int Stride>
LISSOM_INLINE void count_pieces(const Table& table, const float* __restrict t, std::size_t count,
                                Places& __restrict places) {
  const Register starts[] = {table.starts[1], table.starts[2], table.starts[3], table.starts[4]};
  for (std::size_t i = 0; i < count; i += reg::width) {
    const Register time = Register::load(t + i);
    const auto start_at = [&](int k) { return math::keep_if(time >= starts[k], starts[k]); };
    reg::Ints piece(0);
    for (const Register& start : starts) piece = reg::count_if((time >= start).at[0], piece);
    store_offsets(places.offsets + i, piece << std::countr_zero(unsigned{Stride}));
    math::greater(math::greater(start_at(0), start_at(1)), start_at(2)).store(places.starts + i);
  }
}

/// Calls `body(access, offsets, x)` as for_each_register would, for a part of at most half a block: with the offsets of
/// the lanes' records, and how far into its piece each lane is.
template <class Access, auto Find = find_places, class Body>
LISSOM_INLINE void for_each_place(const Table& table, const float* t, Block part, const Body& body) {
  Places places;
  Find(table, t + part.start, part.count, places);
  for_each_register<Access>(part.count, [&](Access within) {
    const std::size_t i = within.first;
    const Register x = Register::load(t + part.start + i) - Register::load(places.starts + i);
    body(Access{part.start + i}, places.offsets + i, x);
  });
}

/// Calls `body(part)` for a block, or for its two halves if it is too long for Places.
template <class Body> LISSOM_INLINE void for_each_half(std::size_t count, const Body& body) {
  Block part{0, count > half_block_size ? Block{0, count / 2}.padded() : count};
  for (; part.count > 0; part = {part.start + part.count, count - part.start - part.count}) body(part);
}

/// Sums four channels, as planes or as records: whichever `term_at(term)` gives, and x is.
template <class TermAt> LISSOM_INLINE reg::Quads sum_quads(const TermAt& term_at, int terms, const reg::Quads& x) {
  Lanes<4> sum = lanes_of(term_at(terms - 1));
  for (int term = terms - 2; term >= 0; --term) sum = math::mul_add(sum, lanes_of(x), lanes_of(term_at(term)));
  return quads_of(sum);
}

/// Calls `use(access, records)` for a table of four channels. Those with `Usual` terms get a loop of their own.
template <class Access, int Usual, class Use>
LISSOM_INLINE void for_each_record(const Table& table, const float* t, std::size_t count, const Use& use) {
  const auto sum_all = [&, records = table.records](int terms) {
    for_each_half(count, [&](Block part) {
      for_each_place<Access>(table, t, part, [&](Access access, const std::uint32_t* offsets, Register x) {
        const auto term_at = [=](std::ptrdiff_t term) { return read_records(records + 4 * term, offsets); };
        use(access, sum_quads(term_at, terms, reg::repeat_in_records(x.at[0])));
      });
    });
  };
  if (table.terms == Usual)
    sum_all(Usual);
  else
    sum_all(table.terms);
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
