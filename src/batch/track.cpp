// Turns a curve into a track's table. Tables are taken as they are, and anything else is fitted.
#include <lissom/batch/track.hpp>

#include <lissom/curve/detail/cover.hpp>
#include <lissom/value/lerp.hpp>

#include "curve/table_owner.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace lissom {
namespace detail {
namespace {

using Pieces = std::vector<Piece>;

constexpr double grain = math::least_input<float>;
constexpr std::size_t most_pieces = 16'384;
/// Every level but SSE2 picks among this many pieces with one instruction.
constexpr std::size_t quick_pieces = 8;

/// The same polynomial, from another start.
Piece starting_at(const Piece& piece, float start) {
  double terms[most_terms];
  std::ranges::copy(piece.terms, terms);
  const double shift = double{start} - piece.start;
  for (int round = 0; round < most_terms - 1; ++round)
    for (int term = most_terms - 2; term >= round; --term) terms[term] += terms[term + 1] * shift;
  Piece moved{start};
  std::ranges::transform(terms, moved.terms, [](double term) { return math::to_float(term); });
  return moved;
}

bool wraps_within_life(const Table& table) {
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
      pieces.push_back(starting_at(piece, static_cast<float>(grain)));
    } else if (piece.start == 0) {
      pieces.front() = piece;
      pieces.front().terms[0] = at_birth;
    } else {
      pieces.push_back(piece);
    }
  }
  return pieces;
}

/// A little under 1e-5 of the curve's range, but no finer than floats of its size can be.
double tolerance_for(const CurveCall& curve) {
  constexpr int samples = 128;
  double least = math::infinity;
  double most = -math::infinity;
  for (int i = 0; i <= samples; ++i) {
    const double y = curve(static_cast<double>(i) / samples);
    if (!math::is_within(y, -1e37, 1e37)) return 1; // The fitter finds it too, and says where.
    least = std::min(least, y);
    most = std::max(most, y);
  }
  return std::max({0.9e-5 * (most - least), 0x1p-21 * std::max(-least, most), 1e-30});
}

Result<Pieces> fit_with(const CurveCall& curve, int terms, double tolerance, std::size_t room) {
  Fitter fitter(curve, grain, 0);
  Cover<CurveCall> cover(&fitter, 0, 1, 1, {.terms = terms, .tolerance = tolerance, .density = 1024});
  Pieces pieces;
  cover.extend(room, [&pieces](const SharedPiece<1>& piece) {
    pieces.push_back(piece.channels[0]);
    return true;
  });
  fitter.sample(1);
  if (fitter.failed()) return Error::at(0, "its curve is NaN, or beyond 1e37, at t = %g", fitter.failed_at());
  if (!cover.is_complete()) return Error::at(0, "its curve is too detailed: it needs over %zu pieces", room);
  return pieces;
}

/// The fitter finds a jump to the grain. Floats under a half are finer than that.
void place_jumps(const CurveCall& curve, double tolerance, Pieces& pieces) {
  for (Piece& piece : std::span(pieces).subspan(1)) {
    auto before = static_cast<float>(piece.start - grain);
    const double left = curve(before);
    const double right = curve(piece.start);
    if (before <= 0 || math::abs(right - left) <= tolerance) continue;
    float after = piece.start;
    for (float middle = (before + after) / 2; before < middle && middle < after; middle = (before + after) / 2) {
      const double y = curve(middle);
      (math::abs(y - left) < math::abs(y - right) ? before : after) = middle;
    }
    piece = starting_at(piece, after);
  }
}

/// Cubic pieces, or longer polynomials where they save a step of the search.
Result<Pieces> fit(const CurveCall& curve) {
  const double tolerance = tolerance_for(curve);
  Result<Pieces> best = fit_with(curve, 4, tolerance, most_pieces);
  if (!best) return best;
  for (const int terms : {6, most_terms}) {
    if (best->size() <= quick_pieces) break;
    const Result<Pieces> fewer = fit_with(curve, terms, tolerance, std::bit_ceil(best->size()) / 2);
    if (fewer) best = fewer;
  }
  place_jumps(curve, tolerance, *best);
  return best;
}

/// Folds the ends into the pieces, and lays them out. `last` is the curve's value at 1.
Result<CompiledTrack> tabulate(Pieces pieces, float last, double from, double to) {
  if (!math::is_within(from, -1e30, 1e30) || !math::is_within(to, -1e30, 1e30))
    return Error{"an end is NaN, or beyond 1e30"};
  Table layout;
  layout.terms = terms_used(pieces);
  const auto blend = [&, is_stepped = layout.terms == 1](float weight) -> double {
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

Result<CompiledTrack> compile_track(CurveCall curve, double from, double to) {
  const Result<Pieces> pieces = fit(curve);
  if (!pieces) return pieces.error();
  return tabulate(*pieces, static_cast<float>(curve(1)), from, to);
}

Result<CompiledTrack> compile_track(const AnyCurve& curve, double from, double to) {
  const Table* table = table_of(curve.ref());
  if (table == nullptr || curve.ref().mirrors != 0 || wraps_within_life(*table))
    return compile_track(CurveCall::of(curve), from, to);
  return tabulate(cut_to_life(*table), curve(1.F), from, to);
}

} // namespace detail

Track::Track(const Gradient& gradient) : compiled_(detail::CompiledTrack{detail::SharedTable(gradient.table()), {}}) {
  if (const detail::Table* bytes = gradient.byte_table()) compiled_->bytes = detail::SharedTable(*bytes);
}

} // namespace lissom
