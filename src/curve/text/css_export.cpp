// Traces a curve with samples until straight lines join them, then keeps the few that the tolerance needs.
#include <lissom/curve/text.hpp>

#include <lissom/curve/keyframes.hpp>

#include "curve/text/writer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace lissom::detail {
namespace {

// Inputs are counted in ticks of 0.00001%, so that a stop's percentage is exactly where the curve was sampled.
constexpr int all_ticks = 10'000'000;
constexpr int ticks_per_percent = all_ticks / 100;
constexpr int widest_cell = 1000;
constexpr std::size_t most_samples = std::size_t{1} << 22;

// The stops stay within this fraction of the tolerance of every sample. The rest is for what lies between samples.
constexpr double fraction_for_stops = 0.9;
constexpr double fraction_for_probes = 1. / 32;

struct Sample {
  int tick;
  double y;
};

class Tracer {
public:
  Tracer(CurveFunction function, double tolerance) : function_(function), tolerance_(tolerance) {
    while (scale_ * tolerance < 5) scale_ *= 10;
  }

  Result<std::string> trace() {
    samples_.push_back(sample(0));
    for (int tick = widest_cell; tick <= all_ticks; tick += widest_cell) refine_to(sample(tick));

    std::vector<Sample> stops{stop_at(0)};
    for (std::size_t at = 0; at + 1 < samples_.size() && !failure_;) {
      const std::size_t next = next_stop(at);
      if (is_jump(samples_[at], samples_[next])) add_foot(stops, samples_[next].tick);
      stops.push_back(stop_at(next));
      at = next;
      if (stops.size() > Keyframes::most_keys - 2) give_up();
    }
    if (failure_) return *failure_;
    return text_of(stops);
  }

private:
  double value_at(double tick) {
    if (failure_) return 0;
    const double t = tick / all_ticks;
    const double y = function_.evaluate(function_.curve, t);
    if (math::is_within(y, -1e30, 1e30)) return y;
    failure_ = Error::at(0, "cannot write CSS: the curve gives NaN or a value beyond 1e30 at t = %.7g", t);
    return 0;
  }

  Sample sample(int tick) { return {tick, value_at(tick)}; }

  void give_up() {
    failure_ =
        Error::at(0, "cannot write CSS within %g: the curve has too much detail; allow a larger tolerance", tolerance_);
  }

  /// Adds samples up to `end`. The probes lie at odd fractions of the cell, so that no regular pattern hides from both.
  void refine_to(Sample end) {
    if (samples_.size() >= most_samples) give_up();
    if (failure_) return;
    const Sample start = samples_.back();
    const int width = end.tick - start.tick;
    if (width == 1) samples_.push_back(end);
    if (width <= 1) return;
    const Sample probes[] = {sample(start.tick + std::max(width * 307 / 1000, 1)),
                             sample(start.tick + width * 673 / 1000)};
    const bool straight = std::ranges::all_of(probes, [&](Sample probe) {
      const double chord = start.y + (end.y - start.y) * (probe.tick - start.tick) / width;
      return std::abs(probe.y - chord) <= tolerance_ * fraction_for_probes;
    });
    for (const Sample next : {probes[0], probes[1], end}) {
      if (!straight)
        refine_to(next);
      else if (next.tick > samples_.back().tick)
        samples_.push_back(next);
    }
  }

  /// A sample with the decimals that are written. Adding 0 turns -0 into 0.
  [[nodiscard]] Sample stop_at(std::size_t index) const {
    return {samples_[index].tick, std::round(samples_[index].y * scale_) / scale_ + 0.0};
  }

  /// The farthest samples that a line can reach: at a whole percent, at a tenth of one, and so on to any tick.
  using Reach = std::array<std::size_t, 6>;

  [[nodiscard]] Reach reach_from(std::size_t index) const {
    const Sample start = stop_at(index);
    const double slack = tolerance_ * fraction_for_stops;
    Reach reach;
    reach.fill(index);
    double least = -math::infinity;
    double most = math::infinity; // The slopes that pass near every sample so far.
    for (std::size_t i = index + 1; i < samples_.size() && least <= most; ++i) {
      const double run = samples_[i].tick - start.tick;
      const double slope = (stop_at(i).y - start.y) / run;
      if (least <= slope && slope <= most) {
        int unit = ticks_per_percent;
        for (std::size_t& farthest : reach) {
          if (samples_[i].tick % unit == 0) farthest = i;
          unit /= 10;
        }
      }
      least = std::max(least, (samples_[i].y - slack - start.y) / run);
      most = std::min(most, (samples_[i].y + slack - start.y) / run);
    }
    return reach;
  }

  /// The stop with the shortest percentage, of those from which the line after it gets nearly as far as from the best.
  [[nodiscard]] std::size_t next_stop(std::size_t index) const {
    const Reach reach = reach_from(index);
    if (reach.back() + 1 == samples_.size()) return reach.back();
    const auto horizon = [this](std::size_t from) { return samples_[reach_from(from).back()].tick; };
    const int best = horizon(reach.back());
    const int enough = best - (best - samples_[reach.back()].tick) / 8;
    return *std::ranges::find_if(reach, [&](std::size_t stop) { return stop > index && horizon(stop) >= enough; });
  }

  /// A steep rise passes through the values in between, and a jump does not.
  bool is_jump(Sample from, Sample to) {
    if (to.tick - from.tick > 1 || std::abs(to.y - from.y) <= tolerance_ * fraction_for_stops) return false;
    const double middle = value_at(from.tick + 0.5);
    return std::min(std::abs(middle - from.y), std::abs(middle - to.y)) < std::abs(to.y - from.y) / 64;
  }

  /// Gives a jump its earlier side. The last stop, a tick before, moves there unless its line is too steep for that.
  void add_foot(std::vector<Sample>& stops, int tick) const {
    const Sample last = stops.back();
    const Sample before = stops.size() > 1 ? stops[stops.size() - 2] : last;
    if (std::abs(last.y - before.y) < tolerance_ * fraction_for_probes * (last.tick - before.tick)) stops.pop_back();
    stops.push_back({tick, last.y});
  }

  static std::string text_of(std::span<const Sample> stops) {
    Writer out;
    out << "linear(";
    out.plain(stops.front().y);
    bool has_one_percentage = false; // Two stops with one output are written as one, with two percentages.
    for (std::size_t i = 1; i + 1 < stops.size(); ++i) {
      const bool joins_last = has_one_percentage && stops[i].y == stops[i - 1].y;
      has_one_percentage = !joins_last;
      if (!joins_last) {
        out << ", ";
        out.plain(stops[i].y);
      }
      out << " ";
      out.plain(static_cast<double>(stops[i].tick) / ticks_per_percent) << "%";
    }
    out << ", ";
    out.plain(stops.back().y) << ")";
    return out.take();
  }

  CurveFunction function_;
  double tolerance_;
  double scale_ = 1; // Outputs are rounded to multiples of its inverse, which moves them a tenth of the tolerance.
  std::vector<Sample> samples_;
  std::optional<Error> failure_;
};

} // namespace

Result<std::string> trace_css(std::string own_form, CurveFunction function, double tolerance) {
  if (!math::is_within(tolerance, 1e-9, 1e30))
    return Error{"cannot write CSS: the tolerance must be from 1e-9 to 1e30"};
  if (!own_form.empty()) return own_form;
  return Tracer{function, tolerance}.trace();
}

} // namespace lissom::detail
