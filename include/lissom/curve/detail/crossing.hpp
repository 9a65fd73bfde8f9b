// Finds where a curve first reaches a value.
#pragma once

#include <lissom/curve/detail/shape.hpp>

#include <initializer_list>
#include <optional>

namespace lissom::detail {

/// The inputs over which a curve moves, and how many separate segments may lie there.
struct Extent {
  double start = 0;
  double end = 1;
  int segments = 1;

  /// For segments of uneven length: `next_look(keys, t)` is as far as a search may step from t without missing one.
  const void* keys = nullptr;
  double (*next_look)(const void* keys, double t) = nullptr;
};

template <class C> constexpr Extent extent_of(const C& curve) {
  if constexpr (requires { curve.extent(); })
    return curve.extent();
  else
    return {};
}

/// The value and the slope at any t.
template <class C> constexpr math::Dual differentiate(const C& curve, double t) {
  t = math::or_zero(t);
  if constexpr (requires { curve.differentiate(t); })
    return curve.differentiate(t);
  else
    return t < 0 || t > 1 ? math::Dual(evaluate(curve, t)) : shape_of(curve, math::Dual{t, 1});
}

struct Interval {
  double early;
  double late;
};

/// Closes in on where a test starts to pass, given that `early` fails it and `late` passes.
template <class Test> constexpr Interval bisect(Interval span, const Test& passes) {
  for (int step = 0; step < 64; ++step) {
    const double middle = span.early + (span.late - span.early) / 2;
    if (passes(middle))
      span.late = middle;
    else
      span.early = middle;
  }
  return span;
}

/// Walks along a curve in small steps, and looks inside each for a peak. T is the precision of the answer.
template <class C, Real T> class CrossingSearch {
public:
  constexpr CrossingSearch(const C& curve, T y)
      : curve_(curve), extent_(extent_of(curve)), y_(y), first_(evaluate(curve, extent_.start)),
        sign_(first_ < y_ ? 1 : -1), goal_(sign_ * y_),
        peak_tolerance_(math::greater(math::abs(y_), math::abs(first_)) * (math::is_single<T> ? 0x1p-24 : 1e-14)) {}

  [[nodiscard]] constexpr std::optional<double> find() const {
    if (rounds_to_y(first_)) return extent_.start;
    const int steps = math::greater(1024, 16 * extent_.segments);
    double t = extent_.start;
    math::Dual before = height(t);
    for (int step = 1; step <= steps;) {
      const double regular = math::lerp(extent_.start, extent_.end, static_cast<double>(step) / steps);
      const double next = extent_.keys ? math::lesser(extent_.next_look(extent_.keys, t), regular) : regular;
      if (next == regular) ++step;
      const math::Dual after = height(next);
      if (const std::optional<double> found = find_within({t, next}, before, after)) return found;
      t = next;
      before = after;
    }
    if (rounds_to_y(sign_ * before.value)) return extent_.end;
    return std::nullopt;
  }

private:
  [[nodiscard]] constexpr bool rounds_to_y(double value) const { return static_cast<T>(value) == static_cast<T>(y_); }

  /// The curve, turned over if need be so that it starts below its goal.
  [[nodiscard]] constexpr math::Dual height(double t) const { return math::Dual(sign_) * differentiate(curve_, t); }
  [[nodiscard]] constexpr bool reaches(double t) const { return sign_ * evaluate(curve_, t) >= goal_; }

  /// `before` and `after` are the heights at the span's ends.
  [[nodiscard]] constexpr std::optional<double> find_within(Interval span, math::Dual before, math::Dual after) const {
    const double peak = highest_point(span, before, after);
    const bool has_peak = peak < span.late;
    if (has_peak && math::abs(height(peak).value - goal_) <= peak_tolerance_) return peak;
    if (has_peak && reaches(peak)) return crossing({span.early, peak});
    if (after.value >= goal_) return crossing(span);
    if (goal_ - after.value <= peak_tolerance_ && after.slope < 0) return span.late;
    return std::nullopt;
  }

  [[nodiscard]] constexpr double crossing(Interval span) const {
    const double t = bisect(span, [this](double middle) { return reaches(middle); }).late;
    // A curve that comes in flat rounds to its last value before it gets there.
    const double speed = math::abs(height(t).slope);
    const bool is_arriving = speed > 0 && speed < 1e-6 && height(extent_.end).value == goal_ && extent_.segments == 1;
    return is_arriving ? extent_.end : t;
  }

  /// The top of a peak or a sawtooth that the values and slopes at a span's ends give away; or else the span's end.
  [[nodiscard]] constexpr double highest_point(Interval span, math::Dual before, math::Dual after) const {
    double top = span.late;
    const auto search = [&](const auto& is_past_top) {
      const Interval found = bisect(span, [&](double t) { return is_past_top(height(t)); });
      for (const double t : {found.late, found.early})
        if (height(t).value > height(top).value) top = t;
    };
    const bool climbs = before.slope > 0;
    const bool gains = after.value > before.value;
    const auto past_smooth_peak = [&](math::Dual here) {
      return here.slope < 0 && (climbs || here.value > before.value);
    };
    if (after.slope < 0 && (climbs || gains)) search(past_smooth_peak);
    // Slopes are blind to jumps, which show as a value that went against them.
    const auto past_drop = [&](math::Dual here) { return here.value < before.value; };
    if (climbs && after.value < before.value) search(past_drop);
    const auto past_leap = [&](math::Dual here) { return here.value >= after.value; };
    if (after.slope < 0 && gains) search(past_leap);
    return top;
  }

  const C& curve_;
  Extent extent_;
  double y_;
  double first_; // The curve's value at its start.
  double sign_;
  double goal_;
  double peak_tolerance_; // A peak, such as a bounce's contact, need only come this near to the goal.
};

} // namespace lissom::detail
