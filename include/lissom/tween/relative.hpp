// Tweens that depend on their target's own value, and so run only in a pool or a timeline. Each takes a Playable's
// controls. Their target is a pointer, or a callable that returns one.
#pragma once

#include <lissom/tween/detail/swings.hpp>
#include <lissom/tween/tween.hpp>

namespace lissom {

/// What `tween_to` gives.
template <Lerpable T, Curve C> class TweenTo : public Playable<TweenTo<T, C>> {
public:
  constexpr TweenTo(const T& to, Seconds duration, C easing)
      : clock_(duration.count), leg_(to, to, std::move(easing)) {}

  // The rest is for Lissom's own use.

  [[nodiscard]] constexpr detail::Clock& clock() { return clock_; }
  [[nodiscard]] constexpr const detail::Clock& clock() const { return clock_; }
  [[nodiscard]] constexpr const detail::Leg<T, C>& leg() const { return leg_; }

private:
  detail::Clock clock_;
  detail::Leg<T, C> leg_;
};

/// What `tween_by`, `punch` and `shake` give. It adds to its target, on top of any other motion. The amount is a
/// number, an Angle, or a vector or struct of those.
template <class T, class Shape> class Additive : public Playable<Additive<T, Shape>> {
public:
  constexpr Additive(const T& amount, Seconds duration, Shape shape)
      : clock_(duration.count), amount_(amount), shape_(std::move(shape)) {}

  [[nodiscard]] constexpr const T& amount() const { return amount_; }

  // The rest is for Lissom's own use.

  [[nodiscard]] constexpr detail::Clock& clock() { return clock_; }
  [[nodiscard]] constexpr const detail::Clock& clock() const { return clock_; }
  [[nodiscard]] constexpr const Shape& shape() const { return shape_; }

private:
  detail::Clock clock_;
  T amount_;
  Shape shape_;
};

/// From the value that the target has when the delay ends. It writes nothing until then.
template <Lerpable T, Curve C = Linear> constexpr TweenTo<T, C> tween_to(const T& to, Seconds duration, C curve = {}) {
  return {to, duration, std::move(curve)};
}

/// Moves the target by an amount, which stays.
template <Lerpable T, Curve C = Linear> constexpr auto tween_by(const T& amount, Seconds duration, C curve = {}) {
  return Additive<T, detail::Travel<C>>(amount, duration, {std::move(curve)});
}

/// Knocks the target out by the amount, and lets it swing back to where it was. `swings` counts the first one too.
template <Lerpable T> constexpr auto punch(const T& amount, Seconds duration, int swings = 3) {
  return Additive<T, detail::Swings>(amount, duration, {math::clamp(swings, 1, 1'000'000)});
}

struct ShakeOptions {
  std::uint64_t seed = 0;
  double frequency = 25; // Random places in a second.
};

/// Moves each number of the target at random, by up to its amount, and dies down to where it was. The motion depends
/// only on the time and the options.
template <Lerpable T> constexpr auto shake(const T& amount, Seconds duration, ShakeOptions options = {}) {
  const double seconds = math::lesser(detail::length_of(duration.count), 1e9);
  const double frequency = math::lesser(detail::length_of(options.frequency), 1e6);
  return Additive<T, detail::Noise>(amount, duration, {seconds * frequency, options.seed});
}

} // namespace lissom
