#pragma once

#include <lissom/tween/detail/clock.hpp>

namespace lissom::detail {

/// When a tween or a nested timeline plays, in the time of the timeline that holds it. Its own clock has the rules of
/// its loops, and is never moved.
struct Schedule {
  Schedule(const Clock& its_clock, double start)
      : clock(&its_clock), rate(math::abs(its_clock.scale())), head_start(math::greater(-its_clock.delay(), 0.0)),
        is_backward(its_clock.is_backward()) {
    begin = after(start, math::greater(clock->delay(), 0.0));
    end = after(begin, math::greater(clock->span() - head_start, 0.0));
  }

  /// From the start of its first play.
  [[nodiscard]] double played_at(double time) const {
    const double passed = head_start + (time - begin) * rate;
    return is_backward ? clock->span() - passed : passed;
  }

  /// When it first gets to a time of its own. Going backward, it has been everywhere when it begins.
  [[nodiscard]] double first_reaches(double own_time) const {
    if (own_time >= never) return never;
    return is_backward ? begin : after(begin, math::greater(own_time - head_start, 0.0));
  }

  const Clock* clock;
  double rate;
  double head_start;
  bool is_backward;
  double begin = 0; // After its delay.
  double end = 0;

private:
  [[nodiscard]] double after(double time, double own_length) const {
    if (rate == 0 || own_length >= never) return never;
    return length_of(time + own_length / rate);
  }
};

/// The slack of a clock's own time. It never takes much of a play, but covers the rounding of the times of edges.
inline double slack_within(const Clock& clock, double slack) {
  return math::greater(clock.duration() > 0 ? math::lesser(slack, 1e-3 * clock.duration()) : slack, 0x1p-32);
}

/// Times that differ by less than this share are one time, reached by different sums.
inline constexpr double same_time = 0x1p-44;

} // namespace lissom::detail
