// Reading a track or a gradient from its columns, which are picked in registers, at a t in [0, 1].
#pragma once

#include "batch/kernels/access.hpp"
#include "batch/kernels/pieces.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {

/// One size of pick serves the depths from this one down.
inline constexpr int least_picked_depth = LISSOM_LEVEL == LISSOM_AVX512 ? 4 : 2;

/// Finds pieces in a table of up to this depth.
template <int Depth> class PiecePicker {
public:
  LISSOM_INLINE explicit PiecePicker(const Table& table)
      : top_{table.pivots[1], table.pivots[2], table.pivots[3]}, starts_(table.starts), pivots_(table.pivots),
        depth_(table.depth) {}

  [[nodiscard]] LISSOM_INLINE Spot<Register> find(Register t) const {
    reg::Ints piece(0);
    for (const Register& pivot : top_) piece = reg::count_if((t >= pivot).at[0], piece);
    Spot<Register> spot{{descend<counted_depth>(t, piece)}, t};
    spot.x = t - register_of(starts_[spot.piece[0]]);
    return spot;
  }

private:
  /// Goes on down the tree from a level, as far as the table is deep.
  template <int Level> [[nodiscard]] LISSOM_INLINE reg::Ints descend(Register t, reg::Ints node) const {
    if constexpr (Level < Depth) {
      if (Depth == least_picked_depth && Level >= depth_) return node;
      const Register pivot = register_of(reg::pick<1 << Level>(pivots_ + (1 << Level), node));
      return descend<Level + 1>(t, reg::count_if((t >= pivot).at[0], node + node));
    } else {
      return node;
    }
  }

  Register top_[(1 << counted_depth) - 1]; // NOLINT(*-default-member-init): they come from the table
  reg::Row<1 << Depth> starts_;
  const float* pivots_;
  int depth_;
};

} // namespace lissom::detail::LISSOM_LEVEL_NAME
