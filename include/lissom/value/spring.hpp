// A damped spring in closed form: stable for any dt and any damping.
#pragma once

#include <lissom/core/result.hpp>
#include <lissom/curve/spring_curve.hpp>
#include <lissom/value/detail/spring.hpp>
#include <lissom/value/follow.hpp>

namespace lissom {

/// A spring's setting. The default is critically damped.
class Spring {
public:
  constexpr Spring() = default;

  /// A negative or NaN stiffness or damping counts as 0, and an infinite stiffness arrives at once.
  /// A mass that is not positive is next to none, and NaN counts as 1.
  constexpr Spring(double stiffness, double damping, double mass = 1) {
    mass = math::nearest_within(mass, 1e-12, 1e100, 1);
    stiffness_ = math::lesser(math::nearest_within(stiffness, 0, 1e200, 0) / mass, limit);
    friction_ = math::lesser(math::nearest_within(damping, 0, 1e200, 0) / mass / 2, limit);
    if (stiffness_ == limit) friction_ = math::greater(friction_, math::sqrt(limit));
  }

  /// For numbers from a file: gives an Error for those that the constructor would change.
  static constexpr Result<Spring> from(double stiffness, double damping, double mass = 1) {
    if (!math::is_within(stiffness, 0, math::infinity))
      return Error{"a spring's stiffness must not be negative or NaN"};
    if (!math::is_within(damping, 0, math::infinity)) return Error{"a spring's damping must not be negative or NaN"};
    if (!math::is_positive(mass) || !math::is_finite(mass)) return Error{"a spring's mass must be positive and finite"};
    return Spring(stiffness, damping, mass);
  }

  /// `duration` is the period without damping: about the time it seems to take. One that is not positive arrives at
  /// once. A bounce of 0 is critically damped, up to 1 rings, and down toward -1 creeps.
  static constexpr Spring with_duration(Seconds duration, double bounce = 0) {
    if (!math::is_positive(duration.count) || duration.count < 1e-12) return {math::infinity, 0};
    const double natural = 2 * math::pi / duration.count;
    return {natural * natural, 2 * math::damping_ratio(math::nearest_within(bounce, -1 + 1e-15, 1, 0)) * natural};
  }

  /// Both are per unit of mass.
  [[nodiscard]] constexpr double stiffness() const { return stiffness_; }
  [[nodiscard]] constexpr double damping() const { return 2 * friction_; }

  /// The spring's move from rest as an easing curve, and the duration at which that curve keeps the spring's pace.
  /// It is a template so that g++ on AArch64 prints no ABI note in files that do not call it.
  template <class C = SpringCurve> [[nodiscard]] constexpr C curve() const {
    return C{math::clamp(math::bounce_of(ratio()), -0.999, 0.999)};
  }
  [[nodiscard]] constexpr double settling_time() const {
    return stiffness_ > 0 ? math::settling_time(ratio()) / math::sqrt(stiffness_) : math::infinity;
  }

private:
  static constexpr double limit = 1e30;

  [[nodiscard]] constexpr double ratio() const { return stiffness_ > 0 ? friction_ / math::sqrt(stiffness_) : limit; }

  double stiffness_ = 100;
  double friction_ = 10;
};

/// A value that can have a velocity: a real number, an Angle, a rotation, or a vector, an array or a struct of these.
template <class T> concept Springable = Lerpable<T> && detail::has_velocity<T>;

/// Where something on a spring is, and how fast it moves per second. A rotation's velocity is the rate of change of its
/// four numbers.
template <class T> struct Motion {
  T position{};
  T velocity = detail::zero_like(position);
};

/// Where a spring has pulled a motion after dt. A negative or NaN dt changes nothing, and a target that is NaN or
/// infinite is ignored.
template <Springable T>
[[nodiscard]] constexpr Motion<T> follow(const Motion<T>& motion, const std::type_identity_t<T>& target,
                                         const Spring& spring, Seconds dt) {
  if (!math::is_positive(dt.count)) return motion;
  Motion<T> next = motion;
  detail::pull_value(next.position, next.velocity, target, target, detail::standing_step(spring, dt.count));
  return next;
}

/// The same for `moving(last, now)`. It lags behind a steady target by its speed times damping over stiffness.
template <Springable T>
[[nodiscard]] constexpr Motion<T> follow(const Motion<T>& motion, const Moving<std::type_identity_t<T>>& target,
                                         const Spring& spring, Seconds dt) {
  if (!math::is_positive(dt.count)) return motion;
  Motion<T> next = motion;
  detail::pull_value(next.position, next.velocity, target.last, target.now, detail::moving_step(spring, dt.count));
  return next;
}

/// A spring with its state, which knows when it has come to rest. It ignores numbers that are NaN or infinite.
template <Springable T>
  requires detail::Measurable<T>
class SpringFollower {
public:
  constexpr explicit SpringFollower(const T& start, const Spring& spring = {})
      : spring_(spring), motion_{start}, target_(lissom::moving(start, start)) {}

  /// Keeps the position and the velocity.
  constexpr void retarget(const T& target) {
    detail::assign_finite(target_.now, target);
    target_.last = target_.now;
    target_moves_ = false;
    wake();
  }

  /// The target goes from `last` to `now` during the next update, and then stands.
  constexpr void retarget(const Moving<T>& target) {
    retarget(target.now);
    detail::assign_finite(target_.last, target.last);
    target_moves_ = true;
    squared_move_ = math::greater(squared_move_, detail::squared_distance(target_.last, target_.now));
  }

  constexpr void set_velocity(const T& velocity) {
    detail::assign_finite(motion_.velocity, velocity);
    wake();
  }

  constexpr void set_spring(const Spring& spring) {
    spring_ = spring;
    wake();
  }

  constexpr const T& update(Seconds dt) {
    if (at_rest() || !math::is_positive(dt.count)) return value();
    if (std::exchange(target_moves_, false))
      motion_ = lissom::follow(motion_, target_, spring_, dt);
    else
      motion_ = lissom::follow(motion_, target_.now, spring_, dt);
    if (squared_swing() <= 1e-10 * squared_move_) rest();
    return value();
  }

  [[nodiscard]] constexpr const T& value() const { return motion_.position; }
  [[nodiscard]] constexpr const T& velocity() const { return motion_.velocity; }
  [[nodiscard]] constexpr const T& target() const { return target_.now; }

  /// True once the swing that is left is a hundred-thousandth of the move, whatever its size. The value is then
  /// exactly the target.
  [[nodiscard]] constexpr bool at_rest() const { return squared_move_ == 0; }

private:
  constexpr void rest() {
    motion_ = {target()};
    squared_move_ = 0;
  }

  constexpr void wake() {
    squared_move_ = math::greater(squared_move_, squared_swing());
    if (at_rest()) rest();
  }

  /// The gap, together with about how far the velocity will carry it.
  [[nodiscard]] constexpr double squared_swing() const {
    const double braking = math::greater(spring_.stiffness() + spring_.damping() * spring_.damping() / 4, 1e-12);
    return detail::squared_distance(value(), target()) + detail::squared_length(velocity()) / braking;
  }

  Spring spring_;
  Motion<T> motion_;
  Moving<T> target_;
  bool target_moves_ = false;
  double squared_move_ = 0; // The greatest swing since it was last at rest.
};

} // namespace lissom
