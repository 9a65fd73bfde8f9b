// Reading a table: each lane finds its piece, and sums that piece's terms.
#pragma once

#include "batch/kernels/stages.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {

/// Tracks of up to this depth are read from their columns, and others from their records.
inline constexpr int picked_depth = LISSOM_LEVEL == LISSOM_AVX512 ? 5
                                    : LISSOM_LEVEL == LISSOM_AVX2 ? 4
                                    : LISSOM_LEVEL == LISSOM_NEON ? 3
                                                                  : -1;
/// The same for tables of four channels, which need more picks.
inline constexpr int picked_color_depth = LISSOM_LEVEL == LISSOM_AVX2 ? 3 : picked_depth;

/// Up to four pieces are told apart by comparing t with each start. That stands for the top of the tree.
inline constexpr int counted_depth = 2;

/// Where each lane's t lies in a table.
template <class V> struct Spot {
  reg::Ints piece[V::registers];
  V x; // From the piece's start.

  template <int Size> [[nodiscard]] LISSOM_INLINE V pick(const float* row) const {
    return V::make([&](std::size_t k) { return reg::pick<Size>(row, piece[k]); });
  }
};

template <int Depth, class V> LISSOM_INLINE Spot<V> divide_evenly(const Table& table, V t) {
  Spot<V> spot{{}, t};
  if constexpr (Depth > 0) {
    const auto count = static_cast<float>(Depth == deep ? table.count : 1 << Depth);
    const V scaled = t * V(count);
    for (std::size_t k = 0; k < V::registers; ++k) spot.piece[k] = reg::to_ints(scaled.at[k]);
    spot.x = math::neg_mul_add(V::make([&](std::size_t k) { return reg::to_floats(spot.piece[k]); }), V(1 / count), t);
  }
  return spot;
}

/// Walks down the tree of pivots. The last pivot that t has passed is its piece's start.
template <int Depth, class V> LISSOM_INLINE Spot<V> search(const Table& table, V t) {
  Spot<V> spot;
  if constexpr (V::width == 1) { // The compiler would turn the selects below into branches.
    float start = 0;
    spot.piece[0] = search_pieces(table, t.at[0], start);
    spot.x = t - V(start);
    return spot;
  }
  for (reg::Ints& piece : spot.piece) piece = reg::Ints(0);
  V start = V(table.low);
  const auto descend = [&](V pivot) {
    const auto passed = t >= pivot;
    start = math::select(passed, pivot, start);
    for (std::size_t k = 0; k < V::registers; ++k)
      spot.piece[k] = reg::count_if(passed.at[k], spot.piece[k] + spot.piece[k]);
  };
  constexpr int levels_in_registers = math::lesser(Depth, register_depth);
  [&]<int... Level>(std::integer_sequence<int, Level...>) {
    (descend(spot.template pick<1 << Level>(table.pivots + (1 << Level))), ...);
  }(std::make_integer_sequence<int, levels_in_registers>{});
  [[maybe_unused]] constexpr int any_size = 1 << 30;
  if constexpr (Depth == deep)
    for (int level = register_depth; level < table.depth; ++level)
      descend(spot.template pick<any_size>(table.pivots + (std::size_t{1} << level)));
  spot.x = t - start;
  return spot;
}

/// Four floats of the records at `width` offsets.
LISSOM_INLINE reg::Quads read_records(const float* rows, const std::uint32_t* offsets) {
  return reg::load_records([rows, offsets](std::size_t lane) { return rows + offsets[lane]; });
}

/// Four terms of each lane's record.
template <class V> struct FourTerms {
  V at[4];

  LISSOM_INLINE FourTerms(const float* rows, const std::uint32_t* offsets) {
    for (std::size_t k = 0; k < V::registers; ++k) {
      reg::Quads planes = reg::transpose(read_records(rows, offsets + k * reg::width));
      for (std::size_t term = 0; term < 4; ++term) at[term].at[k] = planes.at[term];
    }
  }

  /// `top` stands for the last term.
  [[nodiscard]] LISSOM_INLINE V sum(V top, V x) const {
    return math::mul_add(math::mul_add(math::mul_add(top, x, at[2]), x, at[1]), x, at[0]);
  }
};

/// For tables too large to pick from registers. The padding in a record is zeros, which change no bit of the sum.
template <class V> LISSOM_INLINE V sum_records(const float* records, int terms, const std::uint32_t* offsets, V x) {
  FourTerms<V> high(terms <= 4 ? records : records + 4, offsets);
  const V rest = high.sum(high.at[3], x);
  if (terms <= 4) return rest;
  FourTerms<V> low(records, offsets);
  return low.sum(math::mul_add(rest, x, low.at[3]), x);
}

LISSOM_INLINE void store_offsets(std::uint32_t* to, reg::Ints offsets) {
  reg::store(reinterpret_cast<float*>(to), reg::as_floats(offsets));
}

template <int Size, class V> LISSOM_INLINE V sum_columns(const float* columns, int terms, const Spot<V>& spot) {
  const float* row = columns + std::ptrdiff_t{terms - 1} * register_pieces;
  V sum = spot.template pick<Size>(row);
  while (row != columns) {
    row -= register_pieces;
    sum = math::mul_add(sum, spot.x, spot.template pick<Size>(row));
  }
  return sum;
}

template <int Depth> inline constexpr bool in_registers = Depth <= register_depth && 1 << Depth <= reg::quick_picks;

template <int Depth, class V> LISSOM_INLINE V sum_curve(const Table& table, const Spot<V>& spot) {
  if constexpr (in_registers<Depth>) {
    return sum_columns<1 << Depth>(table.columns, table.terms, spot);
  } else {
    std::uint32_t offsets[V::width];
    const reg::Floats stride(static_cast<float>(table.stride()));
    for (std::size_t k = 0; k < V::registers; ++k)
      store_offsets(offsets + k * reg::width, reg::to_ints(reg::to_floats(spot.piece[k]) * stride));
    return sum_records(table.records, table.terms, offsets, spot.x);
  }
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
