// The damped oscillator x'' + 2 g x' + w^2 x = 0 in closed form, for the spring follower and the spring curve.
#pragma once

#include <lissom/core/detail/math.hpp>

namespace lissom::math {

/// After some time, a start at (x, v) has become (x_x x + x_v v, v_x x + v_v v).
template <class V> struct Swing {
  V x_x, x_v, v_x, v_v;
};

/// `stiffness` is w^2 and `friction` is g, both per unit of mass and not negative.
template <class V> LISSOM_INLINE constexpr Swing<V> swing(V stiffness, V friction, V time) {
  const V natural = sqrt(stiffness);
  const auto creeps = friction > natural;
  // A floor under the frequency turns sin(f t) / f into t, so critical damping needs no case of its own.
  const V frequency =
      greater(sqrt(abs(friction - natural)) * sqrt(friction + natural), V(is_single<V> ? 1e-12 : 1e-100));

  // A ringing spring has a cosine and a sine here, and a creeping one their hyperbolic forms.
  V rate = friction;
  V even = V(0);
  V odd = V(0);
  if (any(friction <= natural)) {
    const V turns = lesser(frequency * time * V(0.5 / pi), V(0x1p29));
    even = cos_turns(turns);
    odd = sin_turns(turns);
  }
  if (any(creeps)) {
    // Relative to the slower of the two exponentials, cosh and sinh cannot overflow.
    const V half_lost = V(0.5) * decay(frequency * time * V(-2 * log2_e)).lost;
    rate = select(creeps, stiffness / (friction + frequency), rate);
    even = select(creeps, V(1) - half_lost, even);
    odd = select(creeps, half_lost, odd);
  }
  const V envelope = exp2(rate * time * V(-log2_e));
  const V cosine = envelope * even;
  const V sine = envelope * odd / frequency;
  return {mul_add(friction, sine, cosine), sine, -(stiffness * sine), neg_mul_add(friction, sine, cosine)};
}

/// What a target's even move adds to a spring's position and velocity, for each unit of that move, beside those of a
/// spring whose target stood at the end of it all along.
template <class V> struct Drag {
  V x, v;
};

/// Takes the arguments that gave `swung`.
template <class V> LISSOM_INLINE constexpr Drag<V> drag(const Swing<V>& swung, V stiffness, V friction, V time) {
  // Both quotients cancel for a pull too weak to matter, so their limits stand in.
  const V pull = stiffness * time;
  const V damping = friction + friction;
  const auto strong = pull > damping * V(is_single<V> ? 3e-4 : 1e-8) && pull * time > V(16 * rounding_unit<V>);
  const V closed = V(1) - swung.x_x;
  const V step = select(strong, time, V(1));
  const V mean_x_x = swung.x_v / step + damping / select(strong, pull, V(1)) * closed;
  const V v = keep_if(pull * time > V(16 * rounding_unit<V>), swung.v_x + closed / greater(time, V(1e-30)));
  return {select(strong, swung.x_x - mean_x_x, V(-0.5) * closed), v};
}

/// The damping ratio for a bounce in (-1, 1]: 0 is critical, more rings, and less creeps.
constexpr double damping_ratio(double bounce) { return bounce >= 0 ? 1 - bounce : 1 / (1 + bounce); }

constexpr double bounce_of(double ratio) { return ratio <= 1 ? 1 - ratio : 1 / ratio - 1; }

/// When a spring with w = 1, let go at rest, comes to stay within a thousandth of its first gap.
constexpr double settling_time(double ratio) {
  constexpr double thousandth = 6.907755278982137; // ln 1000
  if (ratio <= 0) return infinity;
  // The gap is at most e^(-slow t) times the lesser of 1 + slow t and a constant of the spring.
  const double spread = sqrt(abs(ratio - 1)) * sqrt(ratio + 1);
  const double slow = ratio < 1 ? ratio : 1 / (ratio + spread);
  const double reach = (ratio < 1 ? 1 : (ratio + spread) / 2) / greater(spread, 1e-9);
  return (thousandth + log2(lesser(reach, 10.24)) / log2_e) / slow;
}

} // namespace lissom::math
