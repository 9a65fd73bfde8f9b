// How a spring pulls each kind of value.
#pragma once

#include <lissom/core/detail/oscillator.hpp>
#include <lissom/value/detail/follow.hpp>

namespace lissom::detail {

/// Whether each simple value inside T can have a velocity.
template <class T>
inline constexpr bool has_velocity =
    Throughout<IsOfKind<ValueKind::real, ValueKind::angle, ValueKind::rotation, ValueKind::operators>>::holds<T>;

/// Makes a value the velocity of its type at rest. T{} will not do: a Color's alpha is 1, and so is a rotation's w.
template <class T> constexpr void set_to_zero(T& value) {
  if constexpr (value_kind<T> == ValueKind::rotation)
    copy_bytes(value, Quaternion<RotationNumber<T>>{});
  else if constexpr (value_kind<T> == ValueKind::compound)
    for_each_part([](auto& part) { set_to_zero(part); }, value);
  else if constexpr (value_kind<T> != ValueKind::operators)
    value = T{};
  else if (is_finite_throughout(value))
    value = static_cast<T>(value - value); // NOLINT(misc-redundant-expression): the only zero that it is known to have
  else if constexpr (HasParts<T>)
    for_each_part([](auto& part) { set_to_zero(part); }, value);
}

template <class T> constexpr T zero_like(T value) {
  set_to_zero(value);
  return value;
}

/// Copies what is finite of a value, and leaves the rest as it was.
template <class T> constexpr void assign_finite(T& to, const T& from) {
  if constexpr (value_kind<T> == ValueKind::compound)
    for_each_part([](auto& part, const auto& source) { assign_finite(part, source); }, to, from);
  else if (is_finite_throughout(from))
    to = from;
}

/// Where a spring's end is from its target, and how fast it moves.
template <class V> struct Deflection {
  V offset;
  V velocity;
};

/// One step of a spring, for a target that may move.
template <class Scalar> struct SpringStep {
  math::Swing<Scalar> swing;
  math::Drag<Scalar> drag;

  /// `travel` is how far the target went. V is a number, or any vector.
  template <class V>
  LISSOM_INLINE constexpr Deflection<V> operator()(const Deflection<V>& from, const V& travel) const {
    if constexpr (std::is_same_v<V, Scalar>) {
      const Deflection<V> to = (*this)(from);
      return {math::mul_add(drag.x, travel, to.offset), math::mul_add(drag.v, travel, to.velocity)};
    } else {
      return {static_cast<V>(from.offset * swing.x_x + from.velocity * swing.x_v + travel * drag.x),
              static_cast<V>(from.offset * swing.v_x + from.velocity * swing.v_v + travel * drag.v)};
    }
  }

  /// For a target that stands still.
  LISSOM_INLINE constexpr Deflection<Scalar> operator()(const Deflection<Scalar>& from) const {
    return {math::mul_add(swing.x_x, from.offset, swing.x_v * from.velocity),
            math::mul_add(swing.v_x, from.offset, swing.v_v * from.velocity)};
  }

  template <class Other> [[nodiscard]] LISSOM_INLINE constexpr SpringStep<Other> as() const {
    return {{Other(swing.x_x), Other(swing.x_v), Other(swing.v_x), Other(swing.v_v)}, {Other(drag.x), Other(drag.v)}};
  }
};

/// For a Spring and a positive dt.
template <class Setting> constexpr SpringStep<double> standing_step(const Setting& spring, double dt) {
  return {math::swing(spring.stiffness(), spring.damping() / 2, math::lesser(dt, 1e30)), {0, 0}};
}

template <class Setting> constexpr SpringStep<double> moving_step(const Setting& spring, double dt) {
  const math::Swing<double> swing = standing_step(spring, dt).swing;
  return {swing, math::drag(swing, spring.stiffness(), spring.damping() / 2, math::lesser(dt, 1e30))};
}

/// What is too small to matter becomes 0, well before it would be denormal.
template <class V> LISSOM_INLINE constexpr V flush_velocity(V velocity) {
  return math::keep_if(math::abs(velocity) > V(math::is_single<V> ? 0x1p-90 : 0x1p-720), velocity);
}

/// How far a target went; 0 if either of its places is NaN or huge.
template <class V> LISSOM_INLINE constexpr V travel_between(V last, V now) {
  const auto known = !(math::is_huge(last) || math::is_huge(now));
  return math::keep_if(known, now) - math::keep_if(known, last);
}

/// Pulls a number by `step`, which takes one Deflection to the next. A target that is not finite is ignored, and a
/// motion that is NaN lands at once.
template <math::Sizes Targets = math::Sizes::any, class V, class Step>
LISSOM_INLINE constexpr void pull(V& position, V& velocity, V target, const Step& step) {
  const auto pull_finite = [&step](V& x, V& v, V goal) {
    const Deflection<V> next = step(Deflection<V>{x - goal, v});
    x = place_at(goal, next.offset);
    v = flush_velocity(next.velocity);
  };
  if (Targets == math::Sizes::none_huge || !(needs_care(position, target) || needs_care(velocity, target))) [[likely]]
    return pull_finite(position, velocity, target);

  const auto pulls = math::is_finite(target);
  // A huge motion would overflow.
  const auto lands = !pulls || math::is_huge(position) || math::is_huge(velocity) || math::is_huge(target);
  const V goal = math::keep_if(pulls, target);
  V x = math::select(lands, goal, position);
  V v = math::keep_if(!lands, velocity);
  pull_finite(x, v, goal);
  position = math::select(pulls, x, position);
  velocity = math::select(pulls, v, velocity);
}

template <class T>
constexpr void pull_rotation(T& position, T& velocity, const T& last, const T& now, const SpringStep<double>& step) {
  using Vector = Quaternion<double>;
  const RotationChart chart(quaternion_of<double>(now), quaternion_of<double>(position));
  const Vector offset = chart.offset_of(quaternion_of<double>(position));
  const Vector travel = chart.offset_of(quaternion_of<double>(last)) * -1.0;
  const Deflection<Vector> next =
      step(Deflection<Vector>{offset, chart.offset_velocity(offset, quaternion_of<double>(velocity))}, travel);

  const bool arrives = place_rotation(position, now, chart, next.offset);
  const double sign = arrives && dot(chart.center(), quaternion_of<double>(now)) < 0 ? -1 : 1;
  const Vector rate = chart.rotation_velocity(next.offset, next.velocity) * sign;
  Quaternion<RotationNumber<T>> rounded{};
  for (int i = 0; i < 4; ++i) rounded.at[i] = flush_velocity(static_cast<RotationNumber<T>>(rate.at[i]));
  copy_bytes(velocity, rounded);
}

template <class T>
constexpr void pull_by_operators(T& position, T& velocity, const T& last, const T& now,
                                 const SpringStep<double>& step) {
  const Deflection<T> next =
      step.as<Precision<T>>()(Deflection<T>{static_cast<T>(position - now), velocity}, static_cast<T>(now - last));
  position = static_cast<T>(now + next.offset);
  velocity = next.velocity;
  if constexpr (PaddedVector<T>) {
    const auto place = []<class Part>(Part& part, const Part& goal, const Part& offset) {
      if constexpr (Real<Part>) part = place_at(goal, offset);
    };
    for_each_component(place, position, now, next.offset);
  }
}

/// Pulls any value, in place, toward a target that went from `last` to `now`.
template <class T>
constexpr void pull_value(T& position, T& velocity, const T& last, const T& now, const SpringStep<double>& step) {
  constexpr ValueKind kind = value_kind<T>;
  if constexpr (kind == ValueKind::real) {
    const T travel = travel_between(last, now);
    pull(position, velocity, now, [&](const Deflection<T>& from) { return step.as<T>()(from, travel); });
  } else if constexpr (kind == ValueKind::compound) {
    const auto pull_part = [&step](auto& x, auto& v, const auto&... target) { pull_value(x, v, target..., step); };
    for_each_part(pull_part, position, velocity, last, now);
  } else if (is_finite_throughout(now)) {
    if (!is_finite_throughout(position)) position = now;
    if (!is_finite_throughout(velocity)) set_to_zero(velocity);
    const T& before = is_finite_throughout(last) ? last : now;
    if constexpr (kind == ValueKind::angle) {
      const float near_now = nearest_turn(position.radians, now.radians);
      const auto travel = static_cast<float>(angle_gap(before.radians, now.radians));
      pull_value(position.radians, velocity.radians, near_now - travel, near_now, step);
    } else if constexpr (kind == ValueKind::rotation) {
      pull_rotation(position, velocity, before, now, step);
    } else {
      pull_by_operators(position, velocity, before, now, step);
    }
  }
}

} // namespace lissom::detail
