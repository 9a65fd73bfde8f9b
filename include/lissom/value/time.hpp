// From a clock to a curve's input. A duration that is not positive has already ended, and gives 1.
// A time that misses an end by its rounding alone, as 0.3 misses three times 0.1, is at that end.
#pragma once

#include <lissom/core/math.hpp>
#include <lissom/core/seconds.hpp>

namespace lissom {

/// Rises from 0 to 1, and stays there.
constexpr double progress(Seconds elapsed, Seconds duration) {
  const double time = math::or_zero(elapsed.count);
  if (!math::is_positive(duration.count) || time >= duration.count * (1 - math::clock_rounding)) return 1;
  return math::greater(time, 0.0) / duration.count;
}

/// Rises from 0 toward 1 once a period, before time 0 too.
constexpr double loop(Seconds elapsed, Seconds period) {
  if (!math::is_positive(period.count)) return 1;
  // Past 2^53 periods, a time has no digits left for its place within one.
  if (!math::is_finite(elapsed.count) || math::abs(elapsed.count) * 0x1p-53 >= period.count) return 0;
  const double cycles = elapsed.count / period.count;
  const double size = math::greater(math::abs(cycles), 1.0);
  const double slack = math::greater(math::lesser(size * math::clock_rounding, 1e-5), size * 0x1p-51);
  return math::greater(cycles - math::floor(cycles + slack), 0.0);
}

/// Rises from 0 to 1 in `one_way`, falls back as slowly, and repeats.
constexpr double ping_pong(Seconds elapsed, Seconds one_way) {
  if (!math::is_positive(one_way.count)) return 1;
  const double phase = 2 * loop(elapsed.count / 2, one_way);
  return progress(math::lesser(phase, 2 - phase), 1);
}

} // namespace lissom
