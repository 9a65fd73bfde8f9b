#pragma once

#include <lissom/core/detail/math.hpp>
#include <lissom/core/seconds.hpp>

namespace lissom::detail {

/// Seconds that remember how finely they were rounded.
struct RoundedSeconds : Seconds {
  double rounding;

  template <class Time>
    requires std::is_convertible_v<Time, Seconds>
  constexpr RoundedSeconds(Time time) : Seconds(time), rounding(math::rounding_unit<Time>) {}
};

/// The place within the present period, in [0, 1), for a positive period.
constexpr double place_in_period(RoundedSeconds elapsed, RoundedSeconds period) {
  // Past 2^53 periods, a time has no digits left for its place within one.
  if (!math::is_finite(elapsed.count) || math::abs(elapsed.count) * 0x1p-53 >= period.count) return 0;
  const double cycles = elapsed.count / period.count;
  const double size = math::greater(math::abs(cycles), 1.0);
  // A double may be a sum of steps that were floats.
  const double of_steps = math::lesser(size * math::clock_rounding, 1e-5);
  const double of_types = math::lesser(size * (elapsed.rounding + period.rounding + 0x1p-52), 0.01);
  return math::greater(cycles - math::floor(cycles + math::greater(of_steps, of_types)), 0.0);
}

} // namespace lissom::detail
