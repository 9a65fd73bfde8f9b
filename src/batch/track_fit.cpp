// Fits a track's pieces to a curve's doubles, and then makes them jump where its floats do.
#include "batch/track_fit.hpp"

#include <lissom/curve/detail/cover.hpp>

#include "curve/function_ref.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace lissom::detail {
namespace {

constexpr double grain = math::least_input<float>;
constexpr std::size_t most_pieces = 16'384;
/// Every level but SSE2 picks among this many pieces with one instruction.
constexpr std::size_t quick_pieces = 8;

bool is_sane(double y) { return math::is_within(y, -1e37, 1e37); }

Error too_detailed() { return Error::at(0, "its curve is too detailed: it needs over %zu pieces", most_pieces); }

float value_of(const Piece& piece, float t) { return sum_terms(piece.terms, most_terms, 1, t - piece.start); }

/// Where a wrapping table's pieces meet inside (0, 1), in no order. It stops at more than most_pieces.
std::vector<double> joints_of(const Table& table) {
  std::vector<double> joints;
  const double length = double{table.high} - table.low;
  // A side that clamps has no cycles.
  const double cycle_at_birth = std::floor(-table.low / length);
  const double first_cycle = table.before == Wrap::clamp ? std::max(cycle_at_birth, 0.0) : cycle_at_birth;
  for (std::size_t passed = 0; passed <= most_pieces && joints.size() <= most_pieces; ++passed) {
    const double cycle = first_cycle + static_cast<double>(passed);
    const double start = table.low + cycle * length;
    if (start >= 1 || (cycle > 0 && table.after == Wrap::clamp)) break;
    const Wrap wrap = cycle < 0 ? table.before : table.after;
    const bool is_reversed = wrap == Wrap::ping_pong && std::fmod(cycle, 2) != 0;
    for (int piece = 0; piece <= table.count; ++piece) {
      const double offset = piece < table.count ? double{table.start_of(piece)} - table.low : length;
      const double joint = start + (is_reversed ? length - offset : offset);
      if (joint > 0 && joint < 1) joints.push_back(joint);
    }
  }
  return joints;
}

/// A curve that remembers the range of the values that it has given.
class WatchedCurve {
public:
  explicit WatchedCurve(CurveCall curve) : curve_(curve) {
    // Golden steps keep in step with no period. Fourth differences over so short a way show only rounding.
    constexpr double apart = 37 * grain;
    std::array<double, 64> roughness{};
    for (std::size_t i = 0; i < roughness.size(); ++i) {
      const double place = std::fmod(0.5 + static_cast<double>(i) * 0.6180339887, 1);
      const double t = std::floor(place * (1 - 4 * apart) / grain) * grain;
      const auto at = [&](int step) { return sane((*this)(t + step * apart)); };
      roughness[i] = math::abs(at(0) - 4 * at(1) + 6 * at(2) - 4 * at(3) + at(4));
    }
    std::ranges::sort(roughness);
    noise_ = roughness[roughness.size() * 7 / 8];
    (*this)(0);
    (*this)(1);
  }

  double operator()(double t) const {
    const double y = curve_(t);
    if (!is_sane(y)) return y;
    least_ = std::min(least_, y);
    most_ = std::max(most_, y);
    return y;
  }

  /// A little under 1e-5 of the range so far, but no finer than floats of that size, or than the curve's own rounding.
  [[nodiscard]] double tolerance() const {
    const double range = std::max(most_ - least_, 0.0);
    return std::max({0.9e-5 * range, 0x1p-21 * std::max(-least_, most_), std::min(noise_, 1e-3 * range), 1e-30});
  }

private:
  /// The fitter reports the others.
  static double sane(double y) { return is_sane(y) ? y : 0; }

  CurveCall curve_;
  mutable double least_ = 1e37;
  mutable double most_ = -1e37;
  double noise_ = 0;
};

/// A piece starts at each of the `edges`, which run from 0 to 1.
Result<Pieces> fit_with(const WatchedCurve& curve, std::span<const double> edges, const FitGoal& goal,
                        std::size_t room) {
  const FunctionRef function(&curve);
  Pieces pieces;
  for (std::size_t i = 0; i + 1 < edges.size(); ++i) {
    Fitter fitter(function, grain, edges[i]);
    Cover<FunctionRef> cover(&fitter, edges[i], edges[i + 1], edges[i + 1] - edges[i], goal);
    cover.extend(room - pieces.size(), [&pieces](const SharedPiece<1>& piece) {
      pieces.push_back(piece.channels[0]);
      return true;
    });
    fitter.sample(edges[i + 1]);
    if (fitter.failed()) return Error::at(0, "its curve is NaN, or beyond 1e37, at t = %g", fitter.failed_at());
    if (!cover.is_complete()) return too_detailed();
  }
  return pieces;
}

/// Cubic pieces, or longer polynomials where they save a step of the search.
Result<Pieces> fit_fewest(const WatchedCurve& curve, std::span<const double> edges) {
  FitGoal goal{.terms = 4, .tolerance = curve.tolerance(), .density = 1024};
  Result<Pieces> best = fit_with(curve, edges, goal, most_pieces);
  while (curve.tolerance() > 2 * goal.tolerance) { // The fit has come upon a peak that the first look missed.
    goal.tolerance = curve.tolerance();
    best = fit_with(curve, edges, goal, most_pieces);
  }
  for (const int terms : {6, most_terms}) {
    if (!best || best->size() <= quick_pieces) break;
    goal.terms = terms;
    const Result<Pieces> fewer = fit_with(curve, edges, goal, std::bit_ceil(best->size()) / 2);
    if (fewer) best = fewer;
  }
  return best;
}

/// Moves each jump to the float at which the curve makes it, which rounding may put a few grains away.
void place_jumps(CurveCall curve, double least_jump, Pieces& pieces) {
  constexpr float reach = 8 * math::least_input<float>;
  for (std::size_t i = 1; i < pieces.size(); ++i) {
    const float start = pieces[i].start;
    const double left = value_of(pieces[i - 1], start);
    const double right = pieces[i].terms[0];
    if (math::abs(right - left) < least_jump) continue;
    const auto has_jumped = [&](float t) {
      const double y = curve(t);
      return math::abs(y - right) < math::abs(y - left);
    };
    float before = std::max(start - reach, pieces[i - 1].start);
    float after = std::min(start + reach, std::nextafter(i + 1 < pieces.size() ? pieces[i + 1].start : 1, 0.F));
    if (has_jumped(start)) after = start;
    if (before == 0 || has_jumped(before) || !has_jumped(after)) continue;
    for (float middle = (before + after) / 2; before < middle && middle < after; middle = (before + after) / 2) {
      if (has_jumped(middle))
        after = middle;
      else
        before = middle;
    }
    pieces[i] = starting_at(pieces[i], after);
  }
}

/// Gives t a piece of its own if the curve has a value there alone, as stepped motion has where it turns back.
void pin(CurveCall curve, double least_jump, float t, Pieces& pieces) {
  if (t < grain || t >= 1) return;
  auto next = std::ranges::upper_bound(pieces, t, {}, &Piece::start);
  const Piece around = next[-1];
  const float y = curve(t);
  if (!is_sane(y) || math::abs(double{y} - value_of(around, t)) < least_jump) return;
  const float after = std::nextafter(t, 2.F);
  if (after < (next != pieces.end() ? next->start : 1)) next = pieces.insert(next, starting_at(around, after));
  if (around.start == t)
    next[-1] = {t, {y}};
  else
    pieces.insert(next, {t, {y}});
}

/// Wrapping in float starts the next loop a few floats early.
void pin_around(CurveCall curve, double least_jump, float t, Pieces& pieces) {
  constexpr int reach = 8;
  for (int i = 0; i < reach; ++i) t = std::nextafter(t, 0.F);
  for (int i = 0; i <= 2 * reach; ++i) {
    pin(curve, least_jump, t, pieces);
    t = std::nextafter(t, 2.F);
  }
}

/// Makes the value at 0 the curve's own float.
void pin_birth(CurveCall curve, double least_jump, Pieces& pieces) {
  const float y = curve(0.F);
  if (!is_sane(y)) return;
  const Piece first = pieces.front();
  const bool reaches_on = pieces.size() == 1 || pieces[1].start > grain;
  if (reaches_on && math::abs(double{y} - first.terms[0]) > least_jump / 32) {
    pieces.front() = starting_at(first, math::least_input<float>);
    pieces.insert(pieces.begin(), Piece{});
  }
  pieces.front().terms[0] = y;
}

} // namespace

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

Result<Pieces> fit_track(CurveCall curve, const Table* table) {
  const std::vector<double> joints = table != nullptr ? joints_of(*table) : std::vector<double>();
  if (joints.size() > most_pieces) return too_detailed();
  std::vector<double> edges{0, 1};
  for (const double joint : joints) edges.push_back(std::ceil(joint / grain) * grain);
  std::ranges::sort(edges);
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());

  const WatchedCurve watched(curve);
  Result<Pieces> pieces = fit_fewest(watched, edges);
  if (!pieces) return pieces;
  const double least_jump = 4 * watched.tolerance();
  place_jumps(curve, least_jump, *pieces);
  // Games land exactly on simple fractions, such as an age of 1 in a life of 2.
  constexpr int fractions = 240;
  for (int i = 1; i < fractions; ++i) pin(curve, least_jump, static_cast<float>(i) / fractions, *pieces);
  for (const double joint : joints) pin_around(curve, least_jump, static_cast<float>(joint), *pieces);
  if (table != nullptr) pin_around(curve, least_jump, 1, *pieces);
  pin_birth(curve, least_jump, *pieces);
  return pieces;
}

} // namespace lissom::detail
