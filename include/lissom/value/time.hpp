// From a clock to a curve's input. A duration that is not positive has already ended, and gives 1.
// A time that misses an end by its rounding alone, as 0.3 misses three times 0.1, is at that end.
#pragma once

#include <lissom/value/detail/clock.hpp>

namespace lissom {

/// Rises from 0 to 1, and stays there.
constexpr double progress(Seconds elapsed, Seconds duration) {
  const double time = math::or_zero(elapsed.count);
  if (!math::is_positive(duration.count) || time >= duration.count * (1 - math::clock_rounding)) return 1;
  return math::greater(time, 0.0) / duration.count;
}

/// Rises from 0 toward 1 once a period, before time 0 too.
constexpr double loop(detail::RoundedSeconds elapsed, detail::RoundedSeconds period) {
  return math::is_positive(period.count) ? detail::place_in_period(elapsed, period) : 1;
}

/// Rises from 0 to 1 in `one_way`, falls back as slowly, and repeats.
constexpr double ping_pong(Seconds elapsed, Seconds one_way) {
  if (!math::is_positive(one_way.count)) return 1;
  const double phase = 2 * loop(elapsed.count / 2, one_way);
  return progress(math::lesser(phase, 2 - phase), 1);
}

} // namespace lissom
