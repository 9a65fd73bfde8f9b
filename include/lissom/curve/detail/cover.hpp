// The one loop that covers a range with polynomial pieces, for `bake`, keyframes and gradients.
#pragma once

#include <lissom/curve/detail/fit.hpp>

namespace lissom::detail {

struct FitGoal {
  int terms;
  double tolerance;
  double density;           // Samples per unit of t, when a piece is surveyed.
  double guess_slack = 0;   // Added to the last piece's width, as a guess at the next one's.
  bool is_relative = false; // Above 1, the tolerance grows with the function's size.
};

/// One piece for each channel, with the worst of their errors.
template <std::size_t Channels> struct SharedPiece {
  Piece channels[Channels]{};
  double end = 0;
  double error = 0;
  double worst_at = 0;
};

/// Lays pieces end to end, each as long as the tolerance allows. There is a Fitter for each channel. The channels share
/// their pieces, so the worst of them decides how far each reaches.
template <class F, std::size_t Channels = 1> class Cover {
public:
  using Fitted = SharedPiece<Channels>;

  /// `width` is a guess at the first piece's.
  constexpr Cover(Fitter<F>* fitters, double start, double end, double width, FitGoal goal)
      : fitters_(fitters), start_(start), end_(end), width_(width), goal_(goal) {}

  [[nodiscard]] constexpr bool is_complete() const { return start_ >= end_; }

  /// Goes on until the range is covered, `most_pieces` have been made in all, or a function fails. Each piece goes to
  /// `keep`, which returns false to stop. One that is as short as can be may still miss the tolerance.
  template <class Keep> constexpr void extend(std::size_t most_pieces, const Keep& keep) {
    while (!is_complete() && count_ < most_pieces && !has_failed()) {
      const Fitted piece = longest_piece();
      if (!keep(piece)) return;
      ++count_;
      width_ = piece.end - start_;
      start_ = piece.end;
    }
  }

private:
  [[nodiscard]] constexpr bool has_failed() const {
    for (std::size_t channel = 0; channel < Channels; ++channel)
      if (fitters_[channel].failed()) return true;
    return false;
  }

  /// A quick estimate finds the length, and a survey confirms it. If it does not, the search tries again, shorter.
  LISSOM_NOINLINE constexpr Fitted longest_piece() {
    double limit = end_;
    double guess = start_ + width_ + goal_.guess_slack;
    double suspect = start_; // Where the last survey failed. The estimates look there too.
    while (true) {
      const double end = farthest_end(limit, guess, suspect);
      const Fitted piece = survey(end);
      const double shortest = fitters_->next(start_);
      if (piece.error <= goal_.tolerance || end <= shortest) return piece;
      suspect = piece.worst_at;
      guess = end;
      limit = math::greater(end - fitters_->grain(), shortest);
    }
  }

  /// How far toward `limit` a piece can go by the quick estimate, whose fits it leaves in `best_`. A smooth function
  /// raises the error slowly, and a rough answer will do. A kink or a jump raises it at once, and is found to the
  /// grain.
  constexpr double farthest_end(double limit, double guess, double suspect) {
    const Fitter<F>& grid = *fitters_;
    const double tolerance = goal_.tolerance * 0.9; // The survey usually finds a little more.
    const double shortest = math::lesser(grid.next(start_), limit);
    double good = start_;
    double good_error = 0;
    double bad = 0;
    bool is_bracketed = false;
    for (double trial = guess;;) {
      trial = math::clamp(grid.round_down(trial), math::lesser(grid.next(good), limit), limit);
      Fit fits[Channels];
      const double error = estimate(trial, suspect, fits);
      if (error <= tolerance || trial == shortest) {
        good = trial;
        good_error = error;
        for (std::size_t channel = 0; channel < Channels; ++channel) best_[channel] = fits[channel];
      } else {
        bad = trial;
        is_bracketed = true;
      }
      if (good == limit || (is_bracketed && grid.next(good) >= bad)) return good;
      if (is_bracketed && good_error > tolerance / 2 && bad - good < (good - start_) / 4) return good;
      trial = is_bracketed ? (good + bad) / 2 : start_ + 2 * (good - start_) + grid.grain();
    }
  }

  constexpr double estimate(double end, double suspect, Fit* fits) {
    double error = 0;
    for (std::size_t channel = 0; channel < Channels; ++channel) {
      fits[channel] = fitters_[channel].fit(start_, end, goal_.terms, suspect);
      error = math::greater(error, scaled_error(fits[channel], end));
    }
    return error;
  }

  constexpr Fitted survey(double end) {
    Fitted piece;
    piece.end = end;
    for (std::size_t channel = 0; channel < Channels; ++channel) {
      const Fit fit = fitters_[channel].survey(best_[channel], end, goal_.terms, goal_.density);
      piece.channels[channel] = fit.piece;
      if (const double error = scaled_error(fit, end); error >= piece.error) {
        piece.error = error;
        piece.worst_at = fit.worst_at;
      }
    }
    return piece;
  }

  /// A relative error goes by the least size that the piece has anywhere.
  [[nodiscard]] constexpr double scaled_error(const Fit& fit, double end) const {
    if (!goal_.is_relative) return fit.error;
    const Piece& piece = fit.piece;
    double least = math::abs(double{piece.terms[0]});
    for (int eighth = 1; eighth <= 8 && least > 1; ++eighth) {
      const double y = sum_terms(piece.terms, goal_.terms, 1, (end - piece.start) * eighth / 8);
      least = math::lesser(least, piece.terms[0] < 0 ? -y : y);
    }
    return fit.error / math::greater(least, 1.0);
  }

  Fitter<F>* fitters_;
  double start_; // Of the next piece.
  double end_;
  double width_; // Of the last piece.
  FitGoal goal_;
  std::size_t count_ = 0;
  Fit best_[Channels]{};
};

} // namespace lissom::detail
