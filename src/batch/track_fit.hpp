#pragma once

#include <lissom/batch/detail/track.hpp>

#include <vector>

namespace lissom::detail {

using Pieces = std::vector<Piece>;

/// The same polynomial, from another start.
Piece starting_at(const Piece& piece, float start);

/// Pieces that cover [0, 1). `table` is the curve's own, if it is keyframes that wrap, and otherwise null.
Result<Pieces> fit_track(CurveCall curve, const Table* table);

} // namespace lissom::detail
