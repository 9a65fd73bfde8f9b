// Turns a curve into a track's table. Tables are taken as they are, and anything else is fitted.
#include <lissom/batch/track.hpp>

#include <lissom/value/lerp.hpp>

#include "batch/track_fit.hpp"
#include "curve/table_owner.hpp"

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

/// Folds the ends into the pieces, and lays them out. `last` is the curve's value at 1.
Result<CompiledTrack> tabulate(Pieces pieces, float last, double from, double to) {
  if (!math::is_within(from, -1e30, 1e30) || !math::is_within(to, -1e30, 1e30))
    return Error{"an end is NaN, or beyond 1e30"};
  Table layout;
  layout.terms = terms_used(pieces);
  const auto blend = [&, is_stepped = layout.terms == 1 && (from != 0 || to != 1)](float weight) -> double {
    const double exact = lissom::lerp(from, to, double{weight});
    if (!is_stepped || !math::is_within(exact, -1e30, 1e30)) return exact;
    return lerp_step(static_cast<float>(from), static_cast<float>(to), weight);
  };
  bool fits = true;
  const auto narrow = [&fits](double number) {
    fits = fits && math::is_within(number, -3e38, 3e38);
    return math::to_float(number);
  };
  layout.last = narrow(blend(last));
  for (Piece& piece : pieces) {
    piece.terms[0] = narrow(blend(piece.terms[0]));
    for (float& term : std::span(piece.terms).subspan(1)) term = narrow(term * (to - from));
  }
  if (!fits) return Error{"it is too large or too steep for a float"};
  return CompiledTrack{TableOwner::share(layout, pieces), {}};
}

} // namespace

Result<CompiledTrack> compile_track(CurveCall curve, const Table* table, double from, double to) {
  const Result<Pieces> pieces =
      table != nullptr && !wraps_within_life(*table) ? cut_to_life(*table) : fit_track(curve, table);
  if (!pieces) return pieces.error();
  return tabulate(*pieces, curve(1.F), from, to);
}

} // namespace detail

Track::Track(const Gradient& gradient) : compiled_(detail::CompiledTrack{detail::SharedTable(gradient.table()), {}}) {
  if (const detail::Table* bytes = gradient.byte_table()) compiled_->bytes = detail::SharedTable(*bytes);
}

} // namespace lissom
