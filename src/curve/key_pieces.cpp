#include "curve/key_pieces.hpp"

#include <lissom/curve/detail/cover.hpp>

#include "curve/function_ref.hpp"
#include "curve/key_segments.hpp"
#include "curve/table_owner.hpp"

#include <algorithm>
#include <cmath>
#include <optional>

namespace lissom::detail {
namespace {

constexpr std::size_t most_pieces = Keyframes::most_keys * pieces_per_key;
constexpr std::size_t most_pieces_per_segment = 4096;
constexpr int fitted_terms = 6;
constexpr const char* too_many_pieces = "its segment needs too many pieces";

/// The way from one key to the next, between their times as floats.
struct KeyPair {
  const Key& left;
  const Key& right;
  // g++ 12 vectorizes these two conversions, and then drops them as a round trip.
  double start = math::rounded(static_cast<float>(left.time));
  double end = math::rounded(static_cast<float>(right.time));

  [[nodiscard]] double length() const { return end - start; }
  [[nodiscard]] double value_at(double time) const {
    return time <= start ? left.value : value_between(left, right, (time - start) / length());
  }

  /// The widest step between two floats in the segment.
  [[nodiscard]] double grain() const {
    const int exponent = std::ilogb(std::nextafter(std::max(-start, end), 0.0));
    return std::ldexp(1.0, std::max(exponent - 23, -149));
  }
};

// Each of these gives the cause of a fault, or null.

const char* add_cubic(const KeyPair& keys, std::vector<Piece>& pieces) {
  Piece& piece = pieces.emplace_back(Piece{static_cast<float>(keys.start)});
  const auto cubic = cubic_between(keys.left, keys.right);
  // What rounding leaves of a term that cancels, as in a straight Hermite segment, may underflow unmissed.
  const double negligible = std::max(1e-9 * (std::abs(cubic[0]) + std::abs(cubic[1])), 1e-20);
  double per_time = 1;
  for (std::size_t term = 0; term < cubic.size(); ++term) {
    const double coefficient = cubic[term] * per_time;
    if (!math::fits_float(coefficient)) return "its segment is too steep for a float";
    if (std::abs(coefficient) < 0x1p-126 && std::abs(cubic[term]) > negligible)
      return "its segment is too long for a float";
    piece.terms[term] = static_cast<float>(coefficient);
    per_time /= keys.length();
  }
  return nullptr;
}

/// One evaluation of a curve reads every curve and mirror inside it.
std::size_t cost_of(const AnyCurve& curve) {
  const Table* table = table_of(curve.ref());
  const int nested = table != nullptr && !keys_of(*table).empty() ? 4 * (table->owner->nesting + 1) : 0;
  return static_cast<std::size_t>(1 + nested + curve.ref().mirror_count() / 4);
}

const char* add_fitted(const KeyPair& keys, Work& work, std::vector<Piece>& pieces) {
  // Once the work is spent, a constant brings the fit at hand to a quick end.
  const auto exact = [&keys, &work, cost = cost_of(keys.left.curve)](double time) {
    work.done += cost;
    return work.is_spent() ? 0 : keys.value_at(time);
  };
  const FunctionRef function(&exact);
  Fitter fitter(function, keys.grain(), keys.start);

  double height = std::max({std::abs(keys.left.value), std::abs(keys.right.value), 1e-30});
  for (int i = 1; i < 16; ++i)
    height = std::max(height, std::abs(fitter.sample(math::lerp(keys.start, keys.end, i / 16.0))));
  const double tolerance = 9e-7 * std::max(height / 2, std::min(height, 1.0));

  // A table may hold far finer detail than a formula.
  const Table* inner = table_of(keys.left.curve.ref());
  const double density = (inner != nullptr ? 2048 + 16.0 * inner->count : 256) / keys.length();

  Cover cover(&fitter, keys.start, keys.end, keys.length(), {fitted_terms, tolerance, density, keys.grain()});
  cover.extend(most_pieces_per_segment, [&pieces](const SharedPiece<1>& piece) {
    pieces.push_back(piece.channels[0]);
    return true;
  });
  if (fitter.failed()) return "its segment is too large for a float";
  return cover.is_complete() ? nullptr : too_many_pieces;
}

/// A curve that eases several keys, fitted once and then scaled to each of their segments.
class SharedFit {
public:
  /// It runs from -1 to 1, since no segment rises by more than twice its height.
  SharedFit(const AnyCurve& curve, Work& work) {
    if (add_fitted({Key::eased(0, -1, curve), Key::linear(1, 1)}, work, pieces_) != nullptr) pieces_.clear();
  }

  /// False, with nothing added, if the segment needs a fit of its own.
  bool add_scaled(const KeyPair& keys, std::vector<Piece>& pieces) const {
    const std::size_t first = pieces.size();
    for (std::size_t index = 0; index < pieces_.size(); ++index) {
      const double start = index == 0 ? keys.start : start_of(index, keys, pieces.back().start);
      if (start >= keys.end) break;
      if (index > 0 && pieces.back().start == start) pieces.pop_back(); // No float lies in it.
      const std::optional<Piece> piece = scaled(index, keys, start);
      if (!piece) {
        pieces.resize(first);
        return false;
      }
      pieces.push_back(*piece);
    }
    return !pieces_.empty();
  }

private:
  [[nodiscard]] double value_of(std::size_t index, const KeyPair& keys, double time) const {
    const Piece& piece = pieces_[index];
    const double y = sum_terms(piece.terms, fitted_terms, 1, (time - keys.start) / keys.length() - piece.start);
    return math::lerp(keys.left.value, keys.right.value, (y + 1) / 2);
  }

  /// The first float of a piece. The shared fit has rounded a jump's place up, so here it may come a little earlier.
  [[nodiscard]] double start_of(std::size_t index, const KeyPair& keys, double previous) const {
    const double exact = keys.start + pieces_[index].start * keys.length();
    const auto nearest = static_cast<float>(exact);
    double start = nearest < exact || nearest == keys.start ? std::nextafter(nearest, HUGE_VALF) : nearest;
    const double jump = std::abs(value_of(index, keys, exact) - value_of(index - 1, keys, exact));
    if (jump <= 1e-5 * std::abs(keys.right.value - keys.left.value)) return start;
    for (int step = 0; step < 2; ++step) {
      const double earlier = (std::ceil(start / keys.grain()) - 1) * keys.grain();
      if (earlier <= previous || std::abs(keys.value_at(earlier) - value_of(index, keys, exact)) > jump / 2) break;
      start = earlier;
    }
    return start;
  }

  /// Nothing if a coefficient does not fit a float.
  [[nodiscard]] std::optional<Piece> scaled(std::size_t index, const KeyPair& keys, double start) const {
    // Taylor's shift, from the piece's own start to the float.
    const double shift = (start - keys.start) / keys.length() - pieces_[index].start;
    double terms[fitted_terms];
    std::copy_n(pieces_[index].terms, fitted_terms, terms);
    for (int done = 0; done < fitted_terms; ++done)
      for (int term = fitted_terms - 2; term >= done; --term) terms[term] += terms[term + 1] * shift;

    Piece piece{static_cast<float>(start)};
    double scale = (keys.right.value - keys.left.value) / 2;
    bool is_flat = true;
    for (int term = 1; term < fitted_terms; ++term) {
      scale /= keys.length();
      const double coefficient = terms[term] * scale;
      if (coefficient != 0 && !math::is_within(std::abs(coefficient), 1e-36, 1e34)) return std::nullopt;
      piece.terms[term] = static_cast<float>(coefficient);
      is_flat = is_flat && coefficient == 0;
    }
    // A key's own value, and a step's, are exact.
    const double fitted = value_of(index, keys, start);
    const double exact = index == 0 || is_flat ? keys.value_at(start) : fitted;
    const bool agree = std::abs(exact - fitted) <= 1e-6 * (std::abs(keys.left.value) + std::abs(keys.right.value));
    if (!math::is_within(fitted, -1e37, 1e37)) return std::nullopt;
    piece.terms[0] = static_cast<float>(index == 0 || agree ? exact : fitted);
    return piece;
  }

  std::vector<Piece> pieces_;
};

/// Remembers the curves of eased keys, and shares a fit from a curve's second use on.
class RepeatedCurves {
public:
  /// Null for a curve that is new.
  const SharedFit* fit_of(const AnyCurve& curve, Work& work) {
    const auto found = std::ranges::find(seen_, curve, &Seen::curve);
    if (found == seen_.end()) {
      if (seen_.size() < most_curves) seen_.push_back({curve, std::nullopt});
      return nullptr;
    }
    if (!found->fit) found->fit.emplace(curve, work);
    return &*found->fit;
  }

private:
  /// Every key searches the list.
  static constexpr std::size_t most_curves = 128;

  struct Seen {
    AnyCurve curve;
    std::optional<SharedFit> fit;
  };

  std::vector<Seen> seen_;
};

const char* add_segment(const KeyPair& keys, RepeatedCurves* repeated, Work& work, std::vector<Piece>& pieces) {
  const Segment segment = segment_between(keys.left, keys.right);
  if (segment != Segment::bezier && segment != Segment::eased) return add_cubic(keys, pieces);
  if (segment == Segment::eased && repeated != nullptr && keys.left.value != keys.right.value) {
    const SharedFit* fit = repeated->fit_of(keys.left.curve, work);
    if (fit != nullptr && fit->add_scaled(keys, pieces)) return nullptr;
  }
  return add_fitted(keys, work, pieces);
}

Result<std::vector<Piece>> add_segments(std::span<const Key> keys, RepeatedCurves* repeated, Work& work) {
  std::vector<Piece> pieces;
  for (std::size_t i = 0; i + 1 < keys.size(); ++i) {
    const KeyPair pair{keys[i], keys[i + 1]};
    if (pair.start == pair.end) continue;
    const char* cause = add_segment(pair, repeated, work, pieces);
    if (work.is_spent())
      return Error::at(i,
                       "key %zu: fitting the keys takes more than the limit of %zu units of work; pass parse_curve a "
                       "larger most_work",
                       i, work.limit);
    if (pieces.size() > most_pieces) {
      // A segment's own fit may need fewer pieces than the shared one.
      if (repeated != nullptr) return add_segments(keys, nullptr, work);
      cause = too_many_pieces;
    }
    if (cause != nullptr) return Error::at(i, "key %zu: %s", i, cause);
  }
  return pieces;
}

} // namespace

Result<std::vector<Piece>> pieces_between(std::span<const Key> keys, Work& work) {
  RepeatedCurves repeated;
  return add_segments(keys, &repeated, work);
}

} // namespace lissom::detail
