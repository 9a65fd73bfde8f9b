#pragma once

#include <lissom/core/result.hpp>
#include <lissom/curve/detail/cover.hpp>
#include <lissom/curve/lut.hpp>

namespace lissom::detail {

/// Tries table layouts from the fastest down, and keeps the first that is within the tolerance.
template <int Capacity, class F> class Baker {
public:
  constexpr Baker(const F& function, double tolerance)
      : fitter_(function, math::least_input<float>, math::least_input<float>), tolerance_(tolerance) {}

  /// `first` and `last` are the curve's values at 0 and 1.
  constexpr Result<BasicLut<Capacity>> bake(float first, float last) {
    fitter_.sample(0);
    fitter_.sample(1);
    const bool done = try_layouts();
    if (fitter_.failed()) return bad_curve();
    if (!done) return too_coarse(math::greater(math::abs(first), math::abs(last)));
    layout_.head = unit_head;
    layout_.first = first;
    layout_.last = last;
    return BasicLut<Capacity>{layout_, pieces_};
  }

private:
  /// One permute picks among this many pieces, on every level.
  static constexpr int permute_pieces = math::lesser(Capacity, 8);

  static constexpr int quintic_terms = 6;
  /// The quick estimate must leave this much room, or the survey will seldom pass.
  static constexpr double estimate_margin = 0.97;

  /// The compilers limit the work in a constant expression.
  static constexpr double density() { return std::is_constant_evaluated() || deterministic ? 2048 : 8192; }

  constexpr bool try_layouts() {
    if (try_few_even()) return true;
    Cover<F> quintic = start_uneven(quintic_terms);
    if (try_uneven(quintic, quintic_terms, permute_pieces)) return true;
    // Past a few, even pieces save a long search.
    for (int count = 16; count <= Capacity; count *= 2)
      if (try_even(count)) return true;
    if (try_uneven(quintic, quintic_terms, Capacity)) return true;
    Cover<F> highest = start_uneven(most_terms);
    return try_uneven(highest, most_terms, Capacity);
  }

  /// Picks the count of pieces and of terms that takes the fewest instructions.
  constexpr bool try_few_even() {
    struct Layout {
      int count;
      int cost_per_term;
    };
    // One piece needs no permute, and four need only the kind that stays inside 128 bits.
    constexpr Layout layouts[] = {{1, 2}, {4, 3}, {8, 4}};
    int best_count = 0;
    int best_terms = 0;
    int best_cost = 4 * most_terms + 1; // More than any layout's.
    for (const Layout& layout : layouts) {
      if (layout.count > permute_pieces) break;
      space_evenly(layout.count);
      const int terms = fewest_terms(math::lesser(most_terms, (best_cost - 1) / layout.cost_per_term));
      if (terms == 0) continue;
      best_count = layout.count;
      best_terms = terms;
      best_cost = terms * layout.cost_per_term;
    }
    if (best_count == 0) return false;
    space_evenly(best_count);
    return fit_all(best_terms) || try_even(permute_pieces);
  }

  constexpr bool try_even(int count) {
    space_evenly(count);
    const int terms = fewest_terms(most_terms);
    if (terms == 0) return false;
    return fit_all(terms) || (terms < most_terms && fit_all(terms + 1));
  }

  constexpr Cover<F> start_uneven(int terms) {
    uneven_count_ = 0;
    uneven_error_ = 0;
    return {&fitter_, 0, 1, 0.125, {terms, tolerance_, density()}};
  }

  /// Goes on from the pieces that `cover` has made already.
  constexpr bool try_uneven(Cover<F>& cover, int terms, int most_pieces) {
    bool stuck = false;
    cover.extend(static_cast<std::size_t>(most_pieces), [&](const SharedPiece<1>& piece) {
      stuck = piece.error > tolerance_;
      if (stuck) {
        miss_ = {piece.channels[0], piece.error, piece.worst_at};
        return false;
      }
      uneven_[uneven_count_++] = piece.channels[0];
      uneven_error_ = math::greater(uneven_error_, piece.error);
      return true;
    });
    if (!cover.is_complete()) {
      // The message tells how far off the last piece would be if it had to take all the rest.
      if (!stuck && most_pieces == Capacity && uneven_count_ > 0)
        miss_ = fitter_.survey(fitter_.fit(uneven_[uneven_count_ - 1].start, 1, terms), 1, terms, 256);
      return false;
    }
    // With the joints in place, fewer terms may do.
    adopt_uneven(terms);
    const int fewer = fewest_terms(terms - 1);
    if (fewer == 0 || !fit_all(fewer)) adopt_uneven(terms);
    return true;
  }

  constexpr void adopt_uneven(int terms) {
    for (int i = 0; i < uneven_count_; ++i) pieces_[i] = uneven_[i];
    layout_.count = uneven_count_;
    layout_.terms = terms;
    record_error(uneven_error_);
  }

  constexpr void space_evenly(int count) {
    layout_.count = count;
    for (int i = 0; i < count; ++i) pieces_[i].start = static_cast<float>(i) / static_cast<float>(count);
  }

  [[nodiscard]] constexpr double end_of(int piece) const {
    return piece + 1 < layout_.count ? double{pieces_[piece + 1].start} : 1;
  }

  /// By the quick estimate.
  constexpr bool seems_to_fit(int piece, int terms) {
    return fitter_.fit(pieces_[piece].start, end_of(piece), terms).error <= tolerance_ * estimate_margin;
  }

  constexpr bool all_seem_to_fit(int terms) {
    // Trouble is most often at the ends or the middle, so look there first.
    const int count = layout_.count;
    if (count > 4 && !(seems_to_fit(0, terms) && seems_to_fit(count - 1, terms) && seems_to_fit(count / 2, terms)))
      return false;
    for (int piece = 0; piece < count; ++piece)
      if (!seems_to_fit(piece, terms)) return false;
    return true;
  }

  /// For the pieces' present starts; 0 if `most` terms are too few.
  constexpr int fewest_terms(int most) {
    int fewest = 0;
    for (int terms = most; terms >= 2 && all_seem_to_fit(terms); --terms) fewest = terms;
    return fewest;
  }

  /// Fits and surveys every piece. False if one misses the tolerance.
  constexpr bool fit_all(int terms) {
    double worst = 0;
    for (int i = 0; i < layout_.count; ++i) {
      const Fit fit = fitter_.survey(fitter_.fit(pieces_[i].start, end_of(i), terms), end_of(i), terms, density());
      if (fit.error > tolerance_) return false;
      pieces_[i] = fit.piece;
      worst = math::greater(worst, fit.error);
    }
    layout_.terms = terms;
    record_error(worst);
    return true;
  }

  constexpr void record_error(double error) {
    // Rounded down, so that it stays within the tolerance; the margin dwarfs the loss.
    layout_.max_error = static_cast<float>(math::lesser(error, 1e37) * (1 - 0x1p-23));
  }

  // A constant expression cannot format numbers.

  [[nodiscard]] constexpr Error bad_curve() const {
    constexpr const char* cause = "cannot bake: the curve is NaN, infinite or too large for a float";
    return std::is_constant_evaluated() ? Error{cause} : Error::at(0, "%s at t = %.7g", cause, fitter_.failed_at());
  }

  [[nodiscard]] constexpr Error too_coarse(float largest_end) const {
    if (std::is_constant_evaluated()) return Error{"cannot bake: allow more pieces or a larger tolerance"};
    const float size = math::greater(math::abs(miss_.piece.terms[0]), largest_end);
    const bool is_rounding = tolerance_ < double{size} * 0x1p-24;
    return Error::at(0, "cannot bake within %g in %d pieces: the error is %.3g at t = %.7g; %s a larger tolerance",
                     tolerance_, Capacity, miss_.error, miss_.worst_at,
                     is_rounding ? "a float of this size is not that fine, so allow" : "allow more pieces or");
  }

  Fitter<F> fitter_;
  double tolerance_;
  Table layout_;
  Piece pieces_[static_cast<unsigned>(Capacity)]{};
  Fit miss_; // Why the last layout failed.

  // Kept apart, so that an uneven layout can go on after even ones have been tried.
  Piece uneven_[static_cast<unsigned>(Capacity)]{};
  int uneven_count_ = 0;
  double uneven_error_ = 0;
};

} // namespace lissom::detail
