// Exponential following, with the same motion at any frame rate.
#pragma once

#include <lissom/core/seconds.hpp>
#include <lissom/value/angle.hpp>
#include <lissom/value/detail/follow.hpp>
#include <lissom/value/moving.hpp>

namespace lissom {

/// The gap shrinks as e^(-rate t). Infinity arrives at once. 0 never moves, and nor does a negative rate or NaN.
struct Rate {
  double per_second;

  constexpr explicit Rate(double rate) : per_second(math::is_positive(rate) ? rate : 0) {}

  /// The rate times dt, which is 0 for a negative or NaN dt.
  [[nodiscard]] constexpr double decay(Seconds dt) const {
    if (!math::is_positive(dt.count)) return 0;
    return math::lesser(math::lesser(per_second, 1e200) * math::lesser(dt.count, 1e100), 1e30);
  }

  /// The part of the gap that is closed in dt.
  template <Real T = double> [[nodiscard]] constexpr T weight(Seconds dt) const {
    return math::decay(static_cast<T>(-math::log2_e * decay(dt))).lost;
  }
};

/// The gap halves in this time. 0 arrives at once. A negative time or NaN never moves.
struct HalfLife : Rate {
  constexpr explicit HalfLife(Seconds time) : Rate(0) {
    if (math::is_nan(time.count) || time.count < 0) return;
    per_second = time.count > 1e-300 ? (1 / math::log2_e) / time.count : math::infinity;
  }
};

/// What `x = lerp(x, target, share)` does once a frame, at the frame rate that it was tuned for.
/// A share of 1 or more arrives at once. One that is not positive never moves, and nor does such a frame rate.
struct SharePerFrame : Rate {
  constexpr SharePerFrame(double closed, double frames_per_second) : Rate(0) {
    if (!math::is_positive(closed) || !math::is_positive(frames_per_second)) return;
    const double frames = math::lesser(frames_per_second, 1e300);
    per_second = closed < 1 ? math::abs(math::log2(1 - closed)) / math::log2_e * frames : math::infinity;
  }
};

/// Moves a value toward its target for dt. It arrives exactly, and never overshoots. A negative or NaN dt changes
/// nothing, and a target that is NaN or infinite is ignored. Whole numbers and bytes move at least one step a call, so
/// follow in floats where small gaps matter.
template <Lerpable T>
[[nodiscard]] constexpr T follow(const T& value, const std::type_identity_t<T>& target, Rate rate, Seconds dt) {
  const auto weight = rate.weight<detail::Precision<T>>(dt);
  T next = value;
  if (weight > 0) detail::follow_value(next, target, weight);
  return next;
}

/// The same for `moving(last, now)`. The value lags behind a steady target by its speed over the rate.
template <Lerpable T>
[[nodiscard]] constexpr T follow(const T& value, const Moving<std::type_identity_t<T>>& target, Rate rate, Seconds dt) {
  T aim = target.now;
  detail::aim_value(aim, target.last, detail::aim_weight(rate.decay(dt), rate.weight(dt)));
  return lissom::follow(value, aim, rate, dt);
}

/// With a snap distance: a value that comes so near to the target lands on it.
template <Lerpable T>
  requires detail::Measurable<T>
[[nodiscard]] constexpr T follow(const T& value, const std::type_identity_t<T>& target, Rate rate, Seconds dt,
                                 double snap) {
  const auto weight = rate.weight<detail::Precision<T>>(dt);
  if (!(weight > 0)) return value;
  if constexpr (Real<T>)
    return detail::close_gap(value, target, weight, static_cast<T>(math::clamp(math::or_zero(snap), 0.0, 1e37)));
  else
    return detail::snapped(lissom::follow(value, target, rate, dt), target, snap);
}

template <Lerpable T>
  requires detail::Measurable<T>
[[nodiscard]] constexpr T follow(const T& value, const Moving<std::type_identity_t<T>>& target, Rate rate, Seconds dt,
                                 double snap) {
  if (!(rate.decay(dt) > 0)) return value;
  return detail::snapped(lissom::follow(value, target, rate, dt), target.now, snap);
}

} // namespace lissom
