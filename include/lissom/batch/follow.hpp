// Many followers and springs at once, updated in place. Each argument is a range or a view of floats, and a target or
// a setting may be one number for all. Targets may be `moving(last, now)`.
// For vectors of floats, pass the arrays of their components.
// Ranges of different lengths are misuse, and nothing is written.
#pragma once

#include <lissom/batch/detail/follow.hpp>
#include <lissom/value/follow.hpp>
#include <lissom/value/spring.hpp>

namespace lissom {

/// A rate or a half-life for each element. An element whose setting is negative or NaN stays where it is.
template <detail::FloatInput R> detail::Rates rates(const R& per_second) {
  return {detail::operand_of(per_second), false};
}
template <detail::FloatInput R> detail::Rates half_lives(const R& seconds) {
  return {detail::operand_of(seconds), true};
}

/// A stiffness and a damping for each element, per unit of mass. Negative or NaN settings count as 0.
template <detail::FloatInput S, detail::FloatInput D> detail::Springs springs(const S& stiffness, const D& damping) {
  return {detail::operand_of(stiffness), detail::operand_of(damping)};
}

/// `moving` for ranges and views. It refers to them, and does not copy them.
template <detail::FloatInput Last, detail::FloatInput Now>
  requires(!(detail::Number<Last> && detail::Number<Now>) && !(std::is_same_v<Last, Now> && Lerpable<Now>))
detail::Targets moving(const Last& last, const Now& now) {
  return {detail::operand_of(now), detail::operand_of(last), true};
}

/// values[i] = follow(values[i], targets[i], rate, dt, snap). `rate` is a Rate, `rates(...)` or `half_lives(...)`.
template <detail::FloatOutput Values, detail::TargetInput Targets, class Setting>
  requires std::is_base_of_v<Rate, Setting> || std::is_same_v<Setting, detail::Rates>
void follow_all(Values&& values, const Targets& targets, const Setting& rate, Seconds dt, float snap = 0) {
  detail::follow_all(detail::elements_of(values), detail::targets_of(targets), rate, dt.count, snap);
}

/// Pulls each position and velocity by a Spring, or by `springs(...)`.
template <detail::FloatOutput Positions, detail::FloatOutput Velocities, detail::TargetInput Targets, class Setting>
  requires std::is_same_v<Setting, Spring> || std::is_same_v<Setting, detail::Springs>
void follow_all(Positions&& positions, Velocities&& velocities, const Targets& targets, const Setting& spring,
                Seconds dt) {
  detail::spring_all(detail::elements_of(positions), detail::elements_of(velocities), detail::targets_of(targets),
                     spring, dt.count);
}

} // namespace lissom
