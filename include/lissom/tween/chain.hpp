#pragma once

#include <lissom/core/detail/primitives.hpp>
#include <lissom/core/seconds.hpp>

namespace lissom {

/// A Tween or a Timeline.
template <class T>
concept ChainLink = requires(T& link) {
  link.update_after(0.0, link.total_duration());
  link.finished() || link.reversed();
  link.time() / link.time_scale();
};

/// Plays the links one after another: each gets the time that those before it did not need, so the chain takes the
/// same time at any frame rate. Returns what is left once the last has finished.
template <ChainLink... Links> constexpr double update_chain(Seconds dt, Links&... links) {
  if (math::is_nan(dt.count) || dt.count < 0) return 0;
  double left = dt.count;
  double earlier = 0;
  const auto play = [&](auto& link) {
    const double speed = math::abs(link.time_scale());
    // The rounding of all the steps so far may fall on this link, so it has to know how long they were.
    left = link.update_after(left, earlier * speed);
    if (!link.finished()) return false;
    const double played = link.reversed() ? link.total_duration() : link.time();
    if (speed > 0 && math::is_finite(played)) earlier += played / speed;
    return true;
  };
  (void)(play(links) && ...);
  return left;
}

} // namespace lissom
