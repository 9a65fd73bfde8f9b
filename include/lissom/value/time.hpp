// From a clock to a curve's input. A duration that is not positive has already ended, and gives 1.
#pragma once

#include <lissom/core/math.hpp>
#include <lissom/core/seconds.hpp>

namespace lissom {

/// Rises from 0 to 1, and stays there.
constexpr double progress(Seconds elapsed, Seconds duration) {
  if (!math::is_positive(duration.count) || math::or_zero(elapsed.count) >= duration.count) return 1;
  return math::greater(math::or_zero(elapsed.count) / duration.count, 0.0);
}

/// Rises from 0 toward 1 once a period, before time 0 too.
constexpr double loop(Seconds elapsed, Seconds period) {
  if (!math::is_positive(period.count)) return 1;
  const double cycles = elapsed.count / period.count;
  return math::is_finite(cycles) ? math::lesser(cycles - math::floor(cycles), 1 - 0x1p-53) : 0;
}

/// Rises from 0 to 1 in `one_way`, falls back as slowly, and repeats.
constexpr double ping_pong(Seconds elapsed, Seconds one_way) {
  if (!math::is_positive(one_way.count)) return 1;
  const double phase = 2 * loop(elapsed, 2 * one_way.count);
  return math::lesser(phase, 2 - phase);
}

} // namespace lissom
