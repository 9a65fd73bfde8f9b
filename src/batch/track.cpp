// Turns a curve into a track's table. Tables are taken as they are, and anything else is fitted.
#include <lissom/batch/track.hpp>

#include <lissom/curve/detail/cells.hpp>
#include <lissom/value/lerp.hpp>

#include "batch/track_fit.hpp"
#include "curve/table_owner.hpp"
#include "value/byte_table.hpp"

#include <algorithm>

namespace lissom {
namespace detail {
namespace {

bool wraps_within_life(const Table& table) {
  if (table.low == table.high) return false;
  return (table.low > 0 && table.before != Wrap::clamp) || (table.high < 1 && table.after != Wrap::clamp);
}

/// The part of a table that lies in [0, 1).
Pieces cut_to_life(const Table& table) {
  Pieces whole = pieces_of(table);
  whole.push_back({table.high, {table.last}});
  const float at_birth = sample_table(table, 0);
  Pieces pieces{{0, {at_birth}}};
  for (std::size_t i = 0; i < whole.size() && whole[i].start < 1; ++i) {
    if (i + 1 < whole.size() && whole[i + 1].start <= 0) continue;
    const Piece piece = starting_at(whole[i], std::max(whole[i].start, 0.F));
    const bool jumps_at_birth = table.head > 0 && piece.start == 0 && piece.terms[0] != at_birth;
    if (jumps_at_birth) {
      pieces.push_back(starting_at(piece, math::least_input<float>));
    } else if (piece.start == 0) {
      pieces.front() = piece;
      pieces.front().terms[0] = at_birth;
    } else {
      pieces.push_back(piece);
    }
  }
  return pieces;
}

/// lerp(from, to, piece), or nothing if a float cannot hold that.
std::optional<Piece> with_ends(Piece piece, double from, double to, bool is_stepped) {
  const float weight = piece.terms[0];
  for (int term = 0; term < most_terms; ++term) {
    const double exact = term == 0 ? lissom::lerp(from, to, double{weight}) : piece.terms[term] * (to - from);
    if (!math::is_within(exact, -3e38, 3e38)) return std::nullopt;
    piece.terms[term] = static_cast<float>(exact);
  }
  if (is_stepped && (from != 0 || to != 1) && math::abs(piece.terms[0]) <= 1e30F)
    piece.terms[0] = lerp_step(static_cast<float>(from), static_cast<float>(to), weight);
  return piece;
}

/// Folds the ends into a curve's pieces, and lays them out. The last piece starts at 1, and is the curve's value there.
Result<CompiledTrack> tabulate(const Pieces& curve, const TrackEnd& from, const TrackEnd& to) {
  Table layout;
  layout.channels = from.channels == 1 ? 1 : 4;
  const int terms = terms_used(curve);
  layout.terms = std::max(terms, least_terms(layout.channels));
  Pieces pieces;
  for (const Piece& piece : curve) {
    for (int k = 0; k < layout.channels; ++k) {
      if (!math::is_within(from.at[k], -1e30, 1e30) || !math::is_within(to.at[k], -1e30, 1e30))
        return Error{"an end is NaN, or beyond 1e30"};
      const std::optional<Piece> channel = with_ends(piece, from.at[k], to.at[k], terms == 1);
      if (!channel) return Error{"it is too large or too steep for a float"};
      pieces.push_back(*channel);
    }
  }
  // Numbers are given their last value by a select, which is quicker than a deeper search.
  if (layout.channels == 1) {
    layout.last = pieces.back().terms[0];
    pieces.pop_back();
  }
  return CompiledTrack{.values = TableOwner::share_with_cells(layout, pieces),
                       .bytes = from.channels == 4 ? byte_table_of(layout, pieces) : SharedTable(),
                       .second = {},
                       .channels = from.channels};
}

Result<CompiledTrack> pair_up(const Result<CompiledTrack>& first, const Result<CompiledTrack>& second) {
  if (!first) return first;
  if (!second) return second;
  if (first->second.get() != nullptr || second->second.get() != nullptr)
    return Error{"it is between two tracks, and one of those is between two as well"};
  if (first->channels != second->channels) return Error{"it is between two tracks of different kinds"};
  return CompiledTrack{first->values, {}, second->values, first->channels};
}

} // namespace

Result<CompiledTrack> compile_track(CurveCall curve, const Table* table, const TrackEnd& from, const TrackEnd& to) {
  Result<Pieces> pieces =
      table != nullptr && !wraps_within_life(*table) ? cut_to_life(*table) : fit_track(curve, table);
  if (!pieces) return pieces.error();
  pieces->push_back({1, {curve(1.F)}});
  return tabulate(*pieces, from, to);
}

} // namespace detail

Track::Track(const Gradient& gradient)
    : compiled_(detail::CompiledTrack{detail::SharedTable(gradient.table()), {}, {}, 4}) {
  if (const detail::Table* bytes = gradient.byte_table()) compiled_->bytes = detail::SharedTable(*bytes);
}

Track Track::between(const Track& first, const Track& second) {
  Track pair = first;
  pair.compiled_ = detail::pair_up(first.compiled_, second.compiled_);
  return pair;
}

} // namespace lissom
