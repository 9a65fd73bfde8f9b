#include "batch/bundle.hpp"

#include "batch/track_fit.hpp"
#include "curve/table_owner.hpp"

#include <algorithm>

namespace lissom::detail {
namespace {

constexpr std::size_t channels = 4;

/// With more pieces, the table would crowd its cells and the cache. With larger terms, moving a start could overflow.
bool can_join(const Source& track) {
  const Table& table = *track.tables[0];
  if (track.shape != Shape{1} || table.count > 128) return false;
  return std::all_of(table.records, table.record_of(table.count), [](float term) { return math::abs(term) < 1e30F; });
}

/// The piece of a track that holds from `start` on.
Piece piece_from(const Table& track, float start) {
  const std::size_t index = look_up_piece(track, start);
  Piece piece{track.starts[index]};
  std::copy_n(track.record_of(static_cast<int>(index)), track.terms, piece.terms);
  return starting_at(piece, start);
}

/// A piece starts wherever one of a track does, and at 1.
SharedTable side_by_side(std::span<const Source> tracks, const Bundle& bundle) {
  Table layout;
  layout.channels = channels;
  std::vector<Piece> pieces;
  for (float start = 0; start <= 1;) {
    float next = 2;
    for (std::size_t k = 0; k < bundle.track_count; ++k) {
      const Table& track = *tracks[bundle.tracks[k]].tables[0];
      pieces.push_back(piece_from(track, start));
      layout.terms = std::max(layout.terms, track.terms);
      if (start < 1) next = std::min(next, track.starts[look_up_piece(track, start) + 1]);
    }
    pieces.resize(pieces.size() + channels - bundle.track_count, Piece{start});
    start = next;
  }
  return TableOwner::share_with_cells(layout, pieces);
}

} // namespace

std::vector<OwnedBundle> bundles_of(std::span<const Source> tracks) {
  const auto pieces_in = [tracks](std::size_t track) { return tracks[track].tables[0]->count; };
  std::vector<std::size_t> order; // From the most pieces to the fewest.
  for (std::size_t i = 0; i < tracks.size(); ++i)
    if (can_join(tracks[i])) order.insert(std::ranges::upper_bound(order, pieces_in(i), std::greater(), pieces_in), i);

  // A bundle saves searches, and a track of one piece needs none.
  std::vector<OwnedBundle> bundles;
  for (std::size_t first = 0; first + 1 < order.size() && pieces_in(order[first + 1]) > 1; first += channels) {
    Bundle bundle;
    bundle.track_count = std::min(order.size() - first, channels);
    for (std::size_t k = 0; k < bundle.track_count; ++k) {
      bundle.tracks[k] = order[first + k];
      bundle.pieces += pieces_in(bundle.tracks[k]);
    }
    const SharedTable table = side_by_side(tracks, bundle);
    bundle.table = table.get();
    bundles.push_back({table, bundle});
  }
  return bundles;
}

} // namespace lissom::detail
