#pragma once

#include <lissom/core/result.hpp>
#include <lissom/curve/fit.hpp>
#include <lissom/curve/lut.hpp>

namespace lissom {
namespace detail {

/// Tries table layouts from the fastest down, and keeps the first that is within the tolerance.
template <int Capacity, class F> class Baker {
public:
  constexpr Baker(const F& function, double tolerance)
      : fitter_(function, math::least_input<float>, math::least_input<float>), tolerance_(tolerance) {}

  constexpr Result<BasicLut<Capacity>> bake(float first, float last) {
    fitter_.sample(0), fitter_.sample(1);
    // Up to eight pieces are picked by one permute on every level. Past that, even pieces save a long search.
    bool done = try_few_even() || try_uneven(6, math::lesser(Capacity, 8));
    for (int count = 16; !done && count <= Capacity; count *= 2) done = try_even(count, most_terms);
    done = done || try_uneven(6, Capacity) || try_uneven(most_terms, Capacity);

    if (fitter_.failed()) {
      constexpr const char* cause = "cannot bake: the curve is NaN, infinite or too large for a float";
      return std::is_constant_evaluated() ? Error{cause} : Error::at(0, "%s at t = %.7g", cause, fitter_.failed_at());
    }
    if (!done) {
      if (std::is_constant_evaluated()) return Error{"cannot bake: allow more pieces or a larger tolerance"};
      const float size =
          math::greater(math::abs(miss_.piece.terms[0]), math::greater(math::abs(first), math::abs(last)));
      const bool rounding = tolerance_ < double{size} * 0x1p-24;
      return Error::at(0, "cannot bake within %g in %d pieces: the error is %.3g at t = %.7g; %s a larger tolerance",
                       tolerance_, Capacity, miss_.error, miss_.worst,
                       rounding ? "a float of this size is not that fine, so allow" : "allow more pieces or");
    }
    layout_.head = 0x1.fffffep-25F; // Just under least_input, as clamp_unit has it.
    layout_.first = first, layout_.last = last;
    return BasicLut<Capacity>{layout_, pieces_};
  }

private:
  /// The compilers limit the work in a constant expression.
  static constexpr double density() { return std::is_constant_evaluated() || deterministic ? 2048 : 8192; }

  constexpr bool try_few_even() {
    // One piece needs no permute, and four need only the kind that stays inside 128 bits.
    int best_count = 0, best_terms = 0, best_cost = 1000;
    for (int count = 1; count <= math::lesser(Capacity, 8); count = count == 1 ? 4 : count * 2) {
      const int weight = count == 1 ? 2 : count == 4 ? 3 : 4;
      space_evenly(count);
      const int terms = fewest_terms(math::lesser(most_terms, (best_cost - 1) / weight));
      if (terms > 0) best_count = count, best_terms = terms, best_cost = terms * weight;
    }
    if (best_count == 0) return false;
    space_evenly(best_count);
    return settle(best_terms) || try_even(math::lesser(Capacity, 8), most_terms);
  }

  constexpr bool try_even(int count, int limit) {
    space_evenly(count);
    const int terms = fewest_terms(limit);
    return terms > 0 && (settle(terms) || (terms < limit && settle(terms + 1)));
  }

  constexpr bool try_uneven(int terms, int most_pieces) {
    // Pieces already found with this many terms are kept.
    if (terms != uneven_terms_) uneven_terms_ = terms, uneven_count_ = 0, covered_ = 0, width_ = 0.125, worst_ = 0;
    while (covered_ < 1 && uneven_count_ < most_pieces && !fitter_.failed()) {
      double end = 1;
      const Fit fit = fitter_.longest(covered_, end, covered_ + width_, terms, tolerance_, density());
      if (fit.error > tolerance_) return miss_ = fit, false;
      uneven_[uneven_count_++] = fit.piece;
      worst_ = math::greater(worst_, fit.error), width_ = end - covered_, covered_ = end;
    }
    if (covered_ < 1) {
      if (most_pieces == Capacity && uneven_count_ > 0)
        miss_ = fitter_.survey(fitter_.fit(uneven_[uneven_count_ - 1].start, 1, terms), 1, terms, 256);
      return false;
    }
    adopt_uneven();
    const int fewer = fewest_terms(terms - 1);
    if (fewer == 0 || !settle(fewer)) adopt_uneven();
    return true;
  }

  constexpr void adopt_uneven() {
    for (int i = 0; i < uneven_count_; ++i) pieces_[i] = uneven_[i];
    layout_.count = uneven_count_, layout_.terms = uneven_terms_;
    record_error(worst_);
  }

  constexpr void space_evenly(int count) {
    layout_.count = count;
    for (int i = 0; i < count; ++i) pieces_[i].start = static_cast<float>(i) / static_cast<float>(count);
  }

  [[nodiscard]] constexpr double end_of(int piece) const {
    return piece + 1 < layout_.count ? double{pieces_[piece + 1].start} : 1;
  }

  /// By a quick look, for the pieces' present starts; 0 if `limit` terms are too few.
  constexpr int fewest_terms(int limit) {
    for (int terms = limit; terms >= 2; --terms) {
      // Trouble is most often at the ends or the middle, so look there first.
      const int count = layout_.count, order[] = {0, count - 1, count / 2};
      for (int i = count > 4 ? -3 : 0; i < count; ++i) {
        const int piece = i < 0 ? order[i + 3] : i;
        if (fitter_.fit(pieces_[piece].start, end_of(piece), terms).error > tolerance_ * 0.97)
          return terms == limit ? 0 : terms + 1;
      }
    }
    return limit >= 2 ? 2 : 0;
  }

  /// Fits and surveys every piece. False if one misses the tolerance.
  constexpr bool settle(int terms) {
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

  Fitter<F> fitter_;
  double tolerance_;
  Table layout_;
  Piece pieces_[static_cast<unsigned>(Capacity)]{};
  Fit miss_;

  Piece uneven_[static_cast<unsigned>(Capacity)]{};
  int uneven_count_ = 0, uneven_terms_ = 0;
  double covered_ = 0, width_ = 0, worst_ = 0;
};

} // namespace detail

/// Turns any curve or callable into a table that is within `tolerance` of it, with the same values at 0 and 1.
/// Kinks, jumps and vertical tangents are found by sampling, so a spike narrower than 1/2,048 may be missed.
/// `bake<256>(curve)` allows more pieces than a Lut's 32.
template <int Capacity = detail::register_pieces, Curve C>
constexpr Result<BasicLut<Capacity>> bake(const C& curve, double tolerance = 1e-5) {
  if (!math::is_positive(tolerance)) return Error{"cannot bake: the tolerance must be positive"};
  const auto function = [&curve](double t) { return detail::shape_of(curve, t); };
  return detail::Baker<Capacity, decltype(function)>(function, tolerance)
      .bake(detail::evaluate(curve, 0.F), detail::evaluate(curve, 1.F));
}

} // namespace lissom
