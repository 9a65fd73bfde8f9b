// Reading a track or a gradient from its columns, which are picked in registers, at a t in [0, 1]. The table's size is
// known only at run time, so each function takes branches, which go the same way for every vector of a call.
#pragma once

#include <lissom/curve/detail/cells.hpp>

#include "batch/kernels/pieces.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {

/// One size of pick serves the depths from this one down.
inline constexpr int least_picked_depth = LISSOM_LEVEL == LISSOM_AVX512 ? 4 : 2;

/// Goes on down the tree from a level, as far as the table is deep.
template <int Level, int Depth, class V> LISSOM_INLINE void descend(const Table& table, V t, Spot<V>& spot) {
  if constexpr (Level < Depth) {
    if (Depth == least_picked_depth && Level >= table.depth) return;
    const auto passed = t >= spot.template pick<1 << Level>(table.pivots + (1 << Level));
    for (std::size_t k = 0; k < V::registers; ++k)
      spot.piece[k] = reg::count_if(passed.at[k], spot.piece[k] + spot.piece[k]);
    descend<Level + 1, Depth>(table, t, spot);
  }
}

template <class V> LISSOM_INLINE Spot<V> first_piece(V t) {
  Spot<V> spot;
  for (reg::Ints& piece : spot.piece) piece = reg::Ints(0);
  spot.x = t;
  return spot;
}

template <int Depth, class V> LISSOM_INLINE Spot<V> find_spot(const Table& table, V t) {
  Spot<V> spot = first_piece(t);
  for (int node = 1; node < 1 << counted_depth; ++node) {
    const auto passed = t >= V(table.pivots[node]);
    for (std::size_t k = 0; k < V::registers; ++k) spot.piece[k] = reg::count_if(passed.at[k], spot.piece[k]);
  }
  descend<counted_depth, Depth>(table, t, spot);
  spot.x = t - spot.template pick<1 << Depth>(table.starts);
  return spot;
}

/// For a table of depth `Most` or less.
template <int Most, int Depth = least_picked_depth, class V> LISSOM_INLINE V sum_pieces(const Table& table, V t) {
  if constexpr (Depth < Most)
    if (table.depth > Depth) [[unlikely]]
      return sum_pieces<Most, Depth + 1>(table, t);
  return sum_columns<1 << Depth, least_terms(1)>(table, find_spot<Depth>(table, t));
}

template <int Most, class V> LISSOM_INLINE V numbers_at(const Table& table, V t) {
  const V y = table.depth == 0 ? sum_columns<1, least_terms(1)>(table, first_piece(t)) : sum_pieces<Most>(table, t);
  return with_last(t, y, V(table.last));
}

/// The terms of one register's lanes, as planes.
template <int Size> struct ColumnTerms {
  const float* columns;
  reg::Ints piece;

  LISSOM_INLINE reg::Quads operator()(std::ptrdiff_t term) const {
    reg::Quads planes;
    for (int channel = 0; channel < 4; ++channel)
      planes.at[channel] = reg::pick<Size>(columns + (4 * term + channel) * register_pieces, piece);
    return planes;
  }
};

/// Gives the four planes of each register k to `sink.take(k, planes)`.
template <int Most, int Depth = least_picked_depth, class V, class Sink>
LISSOM_INLINE void planes_at(const Table& table, V t, Sink& sink) {
  if constexpr (Depth < Most)
    if (table.depth > Depth) [[unlikely]]
      return planes_at<Most, Depth + 1>(table, t, sink);
  Spot<V> spot = find_spot<Depth>(table, t);
  const int terms = table.terms;
  LISSOM_UNROLL
  for (std::size_t k = 0; k < V::registers; ++k) {
    sink.take(k, sum_quads(ColumnTerms<1 << Depth>{table.columns, spot.piece[k]}, terms, in_each_plane(spot.x.at[k])));
  }
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
