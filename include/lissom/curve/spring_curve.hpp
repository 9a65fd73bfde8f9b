#pragma once

#include <lissom/core/detail/oscillator.hpp>
#include <lissom/curve/detail/parametric.hpp>

namespace lissom {

/// A spring let go at 0 and pulled to 1, over the time that it takes to settle within a thousandth. It is stretched
/// by that thousandth, so it ends at 1 with no jump. A bounce of 0 is critically damped; more rings, and less creeps.
class SpringCurve : public detail::Parametric<SpringCurve, 1> {
public:
  static constexpr detail::Parameter parameters[] = {
      {"the bounce", -0.999, 0.999, 0.5, "a spring curve's bounce must be from -0.999 to 0.999"}};

  constexpr SpringCurve() : SpringCurve(parameters[0].default_value) {}
  constexpr explicit SpringCurve(double bounce) : Parametric({bounce}) {
    const double ratio = math::damping_ratio(this->bounce());
    const double duration = math::settling_time(ratio);
    stiffness_ = duration * duration;
    friction_ = ratio * duration;
    gain_ = 1 / (1 - math::swing(stiffness_, friction_, 1.0).x_x);
  }

  [[nodiscard]] constexpr double bounce() const { return values_.at[0]; }
  [[nodiscard]] constexpr detail::Doubles<3> coefficients() const { return {stiffness_, friction_, gain_}; }

  template <class V> static constexpr V formula(V t, V stiffness, V friction, V gain) {
    const V y = gain * (V(1) - math::swing(stiffness, friction, t).x_x);
    // Rounding alone must not take a spring below its start, or one that cannot ring past its end.
    const V ceiling = math::select(friction * friction < stiffness * V(0.9999), V(2), V(1));
    return math::pin_ends(t, math::pin(y > ceiling, ceiling, math::pin(y < V(0), V(0), y)));
  }

private:
  double stiffness_ = 0;
  double friction_ = 0;
  double gain_ = 1;
};

} // namespace lissom
