// A damped spring in closed form: stable for any dt and any damping.
#pragma once

#include <lissom/core/oscillator.hpp>
#include <lissom/curve/spring_curve.hpp>
#include <lissom/value/follow.hpp>

namespace lissom {

/// A spring's setting. A constructor reports bad numbers as misuse and keeps the default, which is critically damped.
class Spring {
public:
  constexpr Spring() = default;
  constexpr Spring(double stiffness, double damping, double mass = 1) {
    if (!detail::accept(fault(stiffness, damping, mass))) return;
    stiffness_ = math::lesser(stiffness / mass, limit);
    friction_ = math::lesser(damping / mass / 2, limit);
  }

  /// As the constructor, but gives an Error for bad numbers.
  static constexpr Result<Spring> from(double stiffness, double damping, double mass = 1) {
    if (const char* cause = fault(stiffness, damping, mass)) return Error{cause};
    return Spring(stiffness, damping, mass);
  }

  /// `duration` is the period without damping: about the time it seems to take. A bounce of 0 is critically damped,
  /// up to 1 rings, and down toward -1 creeps.
  static constexpr Spring with_duration(Seconds duration, double bounce = 0) {
    const bool valid = detail::within(duration.count, 1e-12, 1e12) && detail::within(bounce, -1, 1) && bounce > -1;
    if (!detail::require(valid, "a spring needs a positive duration, and a bounce in (-1, 1]")) return {};
    const double natural = 2 * math::pi / duration.count;
    return {natural * natural, 2 * math::damping_ratio(bounce) * natural};
  }

  /// Both are per unit of mass.
  [[nodiscard]] constexpr double stiffness() const { return stiffness_; }
  [[nodiscard]] constexpr double damping() const { return 2 * friction_; }

  /// The spring's move from rest as an easing curve, and the duration at which that curve keeps the spring's pace.
  /// It is a template so that g++ on AArch64 prints no ABI note in files that do not call it.
  template <class C = SpringCurve> [[nodiscard]] constexpr C curve() const {
    return C{math::clamp(ratio() <= 1 ? 1 - ratio() : 1 / ratio() - 1, -0.999, 0.999)};
  }
  [[nodiscard]] constexpr double settling_time() const {
    return stiffness_ > 0 ? math::settling_time(ratio()) / math::sqrt(stiffness_) : math::infinity;
  }

  /// For a positive dt.
  [[nodiscard]] constexpr math::Swing<double> swing(double dt) const {
    return math::swing(stiffness_, friction_, math::lesser(dt, limit));
  }

private:
  static constexpr double limit = 1e30;

  static constexpr const char* fault(double stiffness, double damping, double mass) {
    if (!detail::within(stiffness, 0, math::infinity)) return "a spring's stiffness must not be negative or NaN";
    if (!detail::within(damping, 0, math::infinity)) return "a spring's damping must not be negative or NaN";
    return math::is_positive(mass) && math::is_finite(mass) ? nullptr : "a spring's mass must be positive and finite";
  }

  [[nodiscard]] constexpr double ratio() const { return stiffness_ > 0 ? friction_ / math::sqrt(stiffness_) : limit; }

  double stiffness_ = 100, friction_ = 10;
};

namespace detail {

/// The velocity of a T at rest. A Color's default alpha is 1, so T{} will not do.
template <class T> constexpr T zero_like(T value) {
  if constexpr (FloatVector<T>) {
    return map_floats([](float) { return 0.F; }, value);
  } else if constexpr (FixedArray<T>) {
    for (auto& part : value) part = zero_like(part);
    return value;
  } else if constexpr (!Real<T> && requires { static_cast<T>(value - value); }) {
    return value - value; // NOLINT(misc-redundant-expression): the only zero that the type is known to have
  } else {
    return T{};
  }
}

template <class T> constexpr bool is_springable() {
  if constexpr (FixedArray<T> && !HasInterpolator<T>)
    return is_springable<typename T::value_type>();
  else
    return std::is_same_v<T, Angle> || (Lerpable<T> && !std::is_integral_v<T> && !HasInterpolator<T>);
}

} // namespace detail

/// A value that can have a velocity: a real number, an Angle, or a vector or array of these.
template <class T> concept Springable = detail::is_springable<T>();

/// Where something on a spring is, and how fast it moves per second.
template <class T> struct Motion {
  T position{};
  T velocity = detail::zero_like(position);
};

namespace detail {

template <class V>
LISSOM_INLINE constexpr Motion<V> swing_once(Motion<V> motion, V target, const math::Swing<V>& swing) {
  const V offset = motion.position - target;
  const V moved = math::mul_add(swing.x_x, offset, swing.x_v * motion.velocity);
  const V velocity = math::mul_add(swing.v_x, offset, swing.v_v * motion.velocity);
  // What is too small to matter becomes 0, well before it would be denormal.
  const V least = V(math::is_single<V> ? 0x1p-70 : 0x1p-700);
  const V position = target + math::keep_if(math::abs(moved) > least, moved);
  // Rounding to nearest would hold it short of the target, or feed a wobble forever. Toward the target, it cannot.
  const V nudge = math::with_sign_of(math::abs(position) * V(math::rounding_unit<V> * 1.001), moved);
  return {position - math::keep_if(math::abs(position - target) > math::abs(moved), nudge),
          math::keep_if(math::abs(velocity) > least * V(0x1p-20), velocity)};
}

template <class V> LISSOM_INLINE constexpr math::Swing<V> narrow(const math::Swing<double>& swing) {
  return {V(swing.x_x), V(swing.x_v), V(swing.v_x), V(swing.v_v)};
}

template <class T>
constexpr Motion<T> swing_by(Motion<T> motion, const T& target, const math::Swing<Precision<T>>& swing) {
  if constexpr (Real<T>) {
    return swing_once(motion, target, swing);
  } else if constexpr (std::is_same_v<T, Angle>) {
    const float near_target = nearest_turn(motion.position.radians, target.radians);
    const auto next = swing_once<float>({motion.position.radians, motion.velocity.radians}, near_target, swing);
    return {{next.position}, {next.velocity}};
  } else if constexpr (FloatVector<T>) {
    const auto part = [&](float Motion<float>::* which) {
      const auto step = [&](float x, float v, float goal) { return swing_once<float>({x, v}, goal, swing).*which; };
      return map_floats(step, motion.position, motion.velocity, target);
    };
    return {part(&Motion<float>::position), part(&Motion<float>::velocity)};
  } else if constexpr (FixedArray<T>) {
    for (std::size_t i = 0; i < target.size(); ++i) {
      const auto next = swing_by<typename T::value_type>({motion.position[i], motion.velocity[i]}, target[i], swing);
      motion.position[i] = next.position, motion.velocity[i] = next.velocity;
    }
    return motion;
  } else {
    const T offset = motion.position - target;
    return {target + (offset * swing.x_x + motion.velocity * swing.x_v),
            offset * swing.v_x + motion.velocity * swing.v_v};
  }
}

} // namespace detail

/// Where a spring has pulled a motion after dt. A negative or NaN dt changes nothing.
template <Springable T>
[[nodiscard]] constexpr Motion<T> follow(const Motion<T>& motion, const std::type_identity_t<T>& target,
                                         const Spring& spring, Seconds dt) {
  if (!math::is_positive(dt.count)) return motion;
  return detail::swing_by(motion, target, detail::narrow<detail::Precision<T>>(spring.swing(dt.count)));
}

/// A spring with its state, which knows when it has come to rest.
template <Springable T>
  requires detail::Measurable<T> || std::is_same_v<T, Angle>
class SpringFollower {
public:
  constexpr explicit SpringFollower(const T& start, const Spring& spring = {})
      : spring_(spring), motion_{start}, target_(start) {}

  /// Keeps the position and the velocity.
  constexpr void retarget(const T& target) { target_ = target, wake(); }
  constexpr void set_velocity(const T& velocity) { motion_.velocity = velocity, wake(); }
  constexpr void set_spring(const Spring& spring) { spring_ = spring, wake(); }

  constexpr const T& update(Seconds dt) {
    if (at_rest() || !math::is_positive(dt.count)) return value();
    motion_ = follow(motion_, target_, spring_, dt);
    if (squared_swing() <= 1e-10 * squared_move_) rest();
    return value();
  }

  [[nodiscard]] constexpr const T& value() const { return motion_.position; }
  [[nodiscard]] constexpr const T& velocity() const { return motion_.velocity; }
  [[nodiscard]] constexpr const T& target() const { return target_; }

  /// True once the swing that is left is a hundred-thousandth of the move, whatever its size. The value is then
  /// exactly the target.
  [[nodiscard]] constexpr bool at_rest() const { return squared_move_ == 0; }

private:
  constexpr void rest() { motion_ = {target_}, squared_move_ = 0; }

  constexpr void wake() {
    squared_move_ = math::greater(squared_move_, squared_swing());
    if (at_rest()) rest();
  }

  /// The gap, together with about how far the velocity will carry it.
  [[nodiscard]] constexpr double squared_swing() const {
    const double braking = math::greater(spring_.stiffness() + spring_.damping() * spring_.damping() / 4, 1e-12);
    if constexpr (std::is_same_v<T, Angle>) {
      const float position = value().radians;
      return detail::squared_distance(position, detail::nearest_turn(position, target_.radians)) +
             detail::squared_length(velocity().radians) / braking;
    } else {
      return detail::squared_distance(value(), target_) + detail::squared_length(velocity()) / braking;
    }
  }

  Spring spring_;
  Motion<T> motion_;
  T target_;
  double squared_move_ = 0; // The greatest swing since it was last at rest.
};

} // namespace lissom
