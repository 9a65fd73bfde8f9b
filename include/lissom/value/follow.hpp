// Exponential following, with the same motion at any frame rate.
#pragma once

#include <lissom/core/misuse.hpp>
#include <lissom/core/seconds.hpp>
#include <lissom/value/angle.hpp>
#include <lissom/value/lerp.hpp>

namespace lissom {

/// The gap shrinks as e^(-rate t). 0 never moves, and infinity arrives at once.
struct Rate {
  double per_second;

  constexpr explicit Rate(double rate)
      : per_second(detail::require(!math::is_nan(rate) && rate >= 0, "a rate must not be negative or NaN") ? rate : 0) {
  }

  /// The share of the gap that is closed in dt. A negative or NaN dt closes none.
  template <Real T = double> [[nodiscard]] constexpr T share(Seconds dt) const {
    if (!math::is_positive(dt.count) || per_second == 0) return 0;
    return math::decay(static_cast<T>(math::greater(-math::log2_e * per_second * dt.count, -1e3))).lost;
  }
};

/// The gap halves in this time.
struct HalfLife : Rate {
  constexpr explicit HalfLife(Seconds time) : Rate(rate_of(time.count)) {}

private:
  static constexpr double rate_of(double time) {
    if (!detail::require(!math::is_nan(time) && time >= 0, "a half-life must not be negative or NaN")) return 0;
    return time > 0 ? (1 / math::log2_e) / time : math::infinity;
  }
};

/// What `x = lerp(x, target, share)` does once a frame, at the frame rate that it was tuned for.
struct SharePerFrame : Rate {
  constexpr SharePerFrame(double closed, double frames_per_second) : Rate(rate_of(closed, frames_per_second)) {}

private:
  static constexpr double rate_of(double closed, double fps) {
    const bool valid = !math::is_nan(closed) && closed >= 0 && closed <= 1 && math::is_positive(fps);
    if (!detail::require(valid, "a share per frame must be in [0, 1], at a positive frame rate")) return 0;
    return closed < 1 ? math::abs(math::log2(1 - closed)) / math::log2_e * fps : math::infinity;
  }
};

namespace detail {

/// A step that is sure to change x: to the next number, where rounding would swallow anything less.
template <class V> LISSOM_INLINE constexpr V least_step(V x) {
  return math::mul_add(math::abs(x), V(math::rounding_unit<V> * 1.001), V(math::is_single<V> ? 0x1p-100 : 0x1p-900));
}

/// Moves `step` toward the target, and no farther than the target.
template <class V> LISSOM_INLINE constexpr V step_toward(V value, V target, V step, V snap) {
  const V gap = target - value;
  return math::select(math::abs(gap) <= step + snap, target, value + math::with_sign_of(step, gap));
}

/// Closes a share of the gap that is more than 0. It never stalls short of the target.
template <class V> LISSOM_INLINE constexpr V close_gap(V value, V target, V share, V snap) {
  return step_toward(value, target, math::quick_greater(math::abs(target - value) * share, least_step(value)), snap);
}

/// Whether two values differ by rounding at most. A vector's small parts carry the rounding of its large ones, so
/// they may never be equal. An Interpolator can name the vector inside its type as `parts`.
template <class T> constexpr bool is_indistinct(const T& a, const T& b) {
  constexpr double rounding = math::rounding_unit<Precision<T>>;
  if constexpr (requires { Interpolator<T>::parts(a); })
    return is_indistinct(Interpolator<T>::parts(a), Interpolator<T>::parts(b));
  else if constexpr (Measurable<T>)
    return squared_distance(a, b) <= rounding * rounding * squared_length(a);
  else if constexpr (requires { static_cast<bool>(a == b); })
    return static_cast<bool>(a == b);
  else
    return false;
}

template <class T> constexpr T follow_by(const T& value, const T& target, Precision<T> share) {
  if constexpr (Real<T>) {
    return close_gap(value, target, share, T(0));
  } else if constexpr (std::is_integral_v<T>) {
    const T next = lissom::lerp(value, target, share);
    return next != value || value == target ? next : static_cast<T>(value < target ? value + 1 : value - 1);
  } else if constexpr (std::is_same_v<T, Angle>) {
    const float near_target = nearest_turn(value.radians, target.radians);
    const float next = close_gap(value.radians, near_target, share, 0.F);
    return next == near_target ? target : Angle{next};
  } else if constexpr (FloatVector<T>) {
    return map_floats([share](float from, float to) { return close_gap(from, to, share, 0.F); }, value, target);
  } else if constexpr (FixedArray<T> && !HasInterpolator<T>) {
    T next = value;
    for (std::size_t i = 0; i < value.size(); ++i) next[i] = follow_by(value[i], target[i], share);
    return next;
  } else {
    T next = lissom::lerp(value, target, share);
    // Where rounding swallows the step, take the least one that shows.
    while (share < 1 && is_indistinct(next, value))
      next = lissom::lerp(value, target, share = math::lesser<Precision<T>>(2 * share, 1));
    return next;
  }
}

} // namespace detail

/// Moves a value toward its target for dt. It arrives exactly, and never overshoots. A negative or NaN dt changes
/// nothing. Whole numbers and bytes move at least one step a call, so follow in floats where small gaps matter.
template <Lerpable T>
[[nodiscard]] constexpr T follow(const T& value, const std::type_identity_t<T>& target, Rate rate, Seconds dt) {
  const auto share = rate.share<detail::Precision<T>>(dt);
  return share > 0 ? detail::follow_by(value, target, share) : value;
}

/// The same, but a value that comes within `snap` of the target lands on it.
template <Lerpable T>
  requires detail::Measurable<T> || std::is_same_v<T, Angle>
[[nodiscard]] constexpr T follow(const T& value, const std::type_identity_t<T>& target, Rate rate, Seconds dt,
                                 double snap) {
  const auto share = rate.share<detail::Precision<T>>(dt);
  if (!(share > 0)) return value;
  snap = math::greater(math::or_zero(snap), 0.0);
  if constexpr (Real<T>) {
    return detail::close_gap(value, target, share, static_cast<T>(snap));
  } else {
    const T next = detail::follow_by(value, target, share);
    if constexpr (std::is_same_v<T, Angle>)
      return math::abs(double{wrap_angle(target.radians - next.radians)}) <= snap ? target : next;
    else
      return detail::squared_distance(next, target) <= snap * snap ? target : next;
  }
}

} // namespace lissom
