// Fits one polynomial piece to a function that is known only by its values, and measures how far it strays.
#pragma once

#include <lissom/curve/detail/table.hpp>

namespace lissom::detail {

/// A piece, and how far it strays from the function.
struct Fit {
  Piece piece;
  double error = 0;
  double worst_at = 0;
};

/// Chebyshev's nodes, stretched to reach 0 and 1, for each number of terms. A polynomial through them is close to
/// the best one, and starts at the function's own value.
inline constexpr auto chebyshev_nodes = [] {
  struct {
    double at[most_terms + 1][most_terms]{};
  } nodes;
  for (int terms = 2; terms <= most_terms; ++terms)
    for (int i = 1; i < terms; ++i)
      nodes.at[terms][i] = (1 - math::cos_turns((2 * i + 1) / (4.0 * terms)) / math::cos_turns(1 / (4.0 * terms))) / 2;
  return nodes;
}();

/// F takes and gives doubles. It is asked only at floats that are multiples of a grain, so that a function that
/// rounds its input, as 1 - t does in float, looks no rougher than it is.
template <class F> class Fitter {
public:
  /// The grain is a power of two. Nothing before `from` is asked for.
  constexpr Fitter(const F& function, double grain, double from) : function_(function), grain_(grain), from_(from) {}

  /// The first input found to give NaN, or a value too large for a float.
  [[nodiscard]] constexpr bool failed() const { return failed_; }
  [[nodiscard]] constexpr double failed_at() const { return failed_at_; }

  constexpr double sample(double t) {
    const double y = function_(t);
    if (-1e37 < y && y < 1e37 && (std::is_constant_evaluated() || math::is_finite(y))) return y;
    if (!failed_) failed_at_ = t;
    failed_ = true;
    return 0;
  }

  /// A piece for [start, end). Its error is a quick estimate, from between the nodes and from `suspect`.
  LISSOM_NOINLINE constexpr Fit fit(double start, double end, int terms, double suspect = 0) {
    open(start, end);
    double nodes[most_terms]{};
    double values[most_terms]{};
    int count = 0;
    for (int i = 0; i < terms; ++i) {
      nodes[count] = i == 0 ? first_ : snap(first_ + (last_ - first_) * chebyshev_nodes.at[terms][i]);
      if (count > 0 && nodes[count] <= nodes[count - 1]) continue; // In a short piece, two may snap to one input.
      values[count] = sample(nodes[count]);
      ++count;
    }
    Fit result{interpolate(start, nodes, values, count), 0, first_};
    for (int i = 1; i < count; ++i) probe(result, terms, (nodes[i - 1] + nodes[i]) / 2);
    if (count > 1) { // A vertical tangent at an end does its worst close by.
      probe(result, terms, first_ + (nodes[1] - first_) / 6);
      probe(result, terms, last_ - (last_ - nodes[count - 2]) / 6);
    }
    probe(result, terms, first_ < suspect && suspect < last_ ? suspect : last_);
    return with_margin(result, terms);
  }

  /// The same piece with an error to rely on: from `density` samples per unit of t, at least 16, and a closer look
  /// wherever they bend.
  LISSOM_NOINLINE constexpr Fit survey(const Fit& quick, double end, int terms, double density) {
    open(quick.piece.start, end);
    Fit result{quick.piece, 0, first_};
    probe(result, terms, quick.worst_at);
    const int samples = 8 + static_cast<int>((last_ - first_) * density / 2);
    const double spacing = (last_ - first_) / samples;
    spare_probes_ = 1024;
    least_bend_ = quick.error / 256;
    Miss left{first_, probe(result, terms, first_)};
    for (int i = 1; i <= samples; ++i) {
      const Miss right{first_ + spacing * i, probe(result, terms, first_ + spacing * i)};
      look_between(result, terms, left, right, i == 1 || i == samples);
      left = right;
    }
    // A short piece can pass through every sample and still stray between them. A long one can only past the last.
    const bool is_short = last_ - first_ < 32 * grain_;
    for (double t = is_short ? first_ : last_; t <= last_; t = next(t)) probe_inside_grain(result, terms, t, end);
    return with_margin(result, terms);
  }

  [[nodiscard]] constexpr double grain() const { return grain_; }
  [[nodiscard]] constexpr double round_down(double t) const { return math::floor(t / grain_) * grain_; }
  [[nodiscard]] constexpr double next(double t) const { return round_down(t) + grain_; }

private:
  /// The piece less the function, at one input.
  struct Miss {
    double t;
    double by;
  };

  /// The nearest input that may be asked for, within the piece at hand.
  [[nodiscard]] constexpr double snap(double t) const {
    t = static_cast<double>(static_cast<long long>(t / grain_ + (t < 0 ? -0.5 : 0.5))) * grain_;
    return t < first_ ? first_ : t > last_ ? last_ : t;
  }

  /// Makes [start, end) the piece at hand.
  constexpr void open(double start, double end) {
    first_ = math::greater(start, from_);
    last_ = math::greater(-next(-end), first_);
  }

  /// Measures the miss at one input, and records it if it is the worst so far.
  constexpr double probe(Fit& fit, int terms, double t) {
    t = snap(t);
    const double miss = sum_terms(fit.piece.terms, terms, 1, t - fit.piece.start) - sample(t);
    if (miss > fit.error || -miss > fit.error) {
      fit.error = math::abs(miss);
      fit.worst_at = t;
    }
    return miss;
  }

  /// Probes the middle, and goes on halving while the misses bend, since a cusp's tip can be far worse than its
  /// samples. It always halves toward a piece's ends: a piece tends to end just past a cusp, where the function has
  /// come back.
  constexpr void look_between(Fit& fit, int terms, Miss left, Miss right, bool at_end) {
    const Miss middle{(left.t + right.t) / 2, probe(fit, terms, (left.t + right.t) / 2)};
    const double bend = 2 * middle.by - left.by - right.by;
    const double slight = fit.error / 64 + least_bend_;
    const bool bends = (bend > slight || -bend > slight) && --spare_probes_ > 0;
    if ((!bends && !at_end) || right.t - left.t < 2 * grain_) return;
    const bool at_start = at_end && left.t == first_;
    if (bends || at_start) look_between(fit, terms, left, middle, at_start);
    if (bends || !at_start) look_between(fit, terms, middle, right, at_end && !at_start);
  }

  /// Between two samples, a piece may take any value that the function has nearby, but none in the middle of a jump.
  constexpr void probe_inside_grain(Fit& fit, int terms, double left, double end) {
    const double right = math::lesser(next(left), end);
    const double y[] = {sample(math::greater(left - grain_, from_)), sample(left), sample(right),
                        sample(math::lesser(right + grain_, end))};
    const double all_rises = math::abs(y[1] - y[0]) + math::abs(y[2] - y[1]) + math::abs(y[3] - y[2]);
    for (int quarter = 1; quarter <= 4; ++quarter) {
      const double value = sum_terms(fit.piece.terms, terms, 1, left + (right - left) * quarter / 4 - fit.piece.start);
      double miss = math::abs(value - y[0]);
      for (int i = 1; i < 4; ++i) {
        const bool passes = (y[i - 1] < value) == (value < y[i]);
        const bool jumps = math::abs(y[i] - y[i - 1]) > 0.85 * all_rises;
        miss = passes && !jumps ? 0 : math::lesser(miss, math::abs(value - y[i]));
      }
      if (miss > fit.error) {
        fit.error = miss;
        fit.worst_at = left;
      }
    }
  }

  /// Adds a fifth for what lies between the samples, and a bound on the rounding of the sum in float.
  [[nodiscard]] constexpr Fit with_margin(Fit fit, int terms) const {
    // Term k is rounded 2 k times on its way to the last sum, which is off by half a float's step at most.
    const double width = last_ - fit.piece.start;
    double swing = 0;
    double rounding = 0;
    for (int term = terms - 1; term > 0; --term) {
      const double size = math::abs(double{fit.piece.terms[term]});
      swing = (swing + size) * width;
      rounding = (rounding + size * 2 * term) * width;
    }
    const double largest = math::abs(double{fit.piece.terms[0]}) + swing;
    fit.error = fit.error * 1.2 + (rounding + math::power_of_two(math::exponent_of(largest + 0x1p-126))) * 0x1p-24;
    return fit;
  }

  /// Newton's divided differences, multiplied out around `start`.
  static constexpr Piece interpolate(double start, const double* nodes, double* values, int count) {
    for (int order = 1; order < count; ++order) {
      for (int i = count - 1; i >= order; --i) values[i] = (values[i] - values[i - 1]) / (nodes[i] - nodes[i - order]);
      if (!(math::abs(values[order]) < 1e34)) count = order; // Too steep for a float: make do with fewer terms.
    }
    for (int i = count - 2; i >= 0; --i)
      for (int term = i; term < count - 1; ++term) values[term] -= values[term + 1] * (nodes[i] - start);
    Piece piece{static_cast<float>(start)};
    for (int term = 0; term < count; ++term)
      piece.terms[term] =
          math::abs(values[term]) < 1e-36 ? 0 : static_cast<float>(math::clamp(values[term], -1e38, 1e38));
    return piece;
  }

  const F& function_;
  double grain_;
  double from_;
  double first_ = 0; // The first and last inputs that the piece at hand covers.
  double last_ = 0;
  int spare_probes_ = 0;  // Noise bends everywhere, so the closer looks of a survey are limited.
  double least_bend_ = 0; // Above the rounding of doubles, which is all that an exact fit leaves.
  double failed_at_ = 0;
  bool failed_ = false;
};

} // namespace lissom::detail
