// Robert Penner's curves, and three more. Each name is the ease-in.
// A constructor takes the nearest parameters in range, and the default for NaN; `from` gives an Error instead.
// `parameters`, `coefficients` and `formula` are for Lissom's own use; see detail/parametric.hpp.
#pragma once

#include <lissom/curve/detail/parametric.hpp>
#include <lissom/curve/mirror.hpp>

namespace lissom {

struct Linear : Clamped<Linear> {
  template <class V> static constexpr V shape(V t) { return t; }
};

/// 1 - cos(pi t / 2).
struct Sine : Clamped<Sine> {
  template <class V> static constexpr V shape(V t) { return t * t * math::fit::versine(t * t); }
};

struct Quad : Clamped<Quad> {
  template <class V> static constexpr V shape(V t) { return t * t; }
};

struct Cubic : Clamped<Cubic> {
  template <class V> static constexpr V shape(V t) { return t * t * t; }
};

struct Quart : Clamped<Quart> {
  template <class V> static constexpr V shape(V t) { return (t * t) * (t * t); }
};

struct Quint : Clamped<Quint> {
  template <class V> static constexpr V shape(V t) { return (t * t) * (t * t) * t; }
};

/// 2^(10 t - 10). That is about 0.001 at 0, where it is pinned; Continuous<Expo> has no such jump.
struct Expo : Clamped<Expo> {
  template <class V> static constexpr V shape(V t) { return math::pin_start(t, envelope(t - V(1))); }

  /// 2^(10 x) on [-1, 0]. Two squarings are cheaper than taking the exponent apart.
  template <class V> LISSOM_INLINE static constexpr V envelope(V x) {
    return Quart::shape(math::fit::root_of_decay(x));
  }
};

/// A quarter circle, vertical at 1.
struct Circ : Clamped<Circ> {
  template <class V> static constexpr V shape(V t) {
    const V rest = V(1) - t; // 1 - t^2 would cancel near 1.
    return V(1) - math::quick_sqrt(math::mul_add(rest, t, rest));
  }
};

/// Pulls back before it leaves. The default overshoots by 10%.
class Back : public detail::Parametric<Back, 1> {
public:
  static constexpr detail::Parameter parameters[] = {
      {"the overshoot", -1e6, 1e6, 1.70158, "Back's overshoot must be a number from -1e6 to 1e6"}};

  constexpr Back() = default;
  constexpr explicit Back(double overshoot) : Parametric({overshoot}) {}

  [[nodiscard]] constexpr double overshoot() const { return values_.at[0]; }
  [[nodiscard]] constexpr Values half_coefficients() const { return {overshoot() * 1.525}; }

  template <class V> static constexpr V formula(V t, V overshoot) {
    return t * t * math::mul_add(overshoot, t - V(1), t);
  }
};

/// A cosine that swells inside Expo's envelope: the mirror of Penner's ease-out. An amplitude from -1 to 1 acts as 1.
/// One under -1 gives his ease-in instead, whose swing has another phase.
class Elastic : public detail::Parametric<Elastic, 2> {
public:
  static constexpr detail::Parameter parameters[] = {
      {"the amplitude", -1e6, 1e6, 1, "Elastic's amplitude must be a number from -1e6 to 1e6"},
      {"the period", 1e-6, 1e6, 0.3, "Elastic's period must be a number from 1e-6 to 1e6"}};

  constexpr Elastic() = default;
  constexpr explicit Elastic(double amplitude, double period = parameters[1].default_value)
      : Parametric({amplitude, period}) {}

  [[nodiscard]] constexpr double amplitude() const { return values_.at[0]; }
  [[nodiscard]] constexpr double period() const { return values_.at[1]; }
  [[nodiscard]] constexpr detail::Doubles<3> coefficients() const { return {height(), frequency_, phase_}; }
  [[nodiscard]] constexpr detail::Doubles<3> half_coefficients() const {
    return {height(), frequency_ * (1 / 1.5), phase_};
  }

  template <class V> LISSOM_INLINE static constexpr V formula(V t, V amplitude, V frequency, V phase) {
    const V x = t - V(1);
    return math::pin_ends(t, amplitude * Expo::envelope(x) * math::cos_turns(math::mul_add(x, frequency, phase)));
  }

private:
  [[nodiscard]] constexpr double height() const { return math::greater(math::abs(amplitude()), 1.0); }

  /// In turns: where the cosine is 1 / height, so that the curve ends at 1.
  [[nodiscard]] constexpr double find_phase() const {
    if (height() == 1) return 0;
    const double lead = math::atan2_turns(math::sqrt((height() - 1) * (height() + 1)), 1);
    return amplitude() > 0 ? -lead : lead;
  }

  double frequency_ = 1 / period();
  double phase_ = find_phase();
};

/// Three hops, each four times as high as the last, then a leap. The highest of four parabolas needs no branch.
struct Bounce : Clamped<Bounce> {
  template <class V> static constexpr V shape(V t) {
    const V u = V(2.75) * t;
    const auto hop = [u](double middle, double height) {
      return math::neg_mul_add(u - V(middle), u - V(middle), V(height));
    };
    return math::quick_greater(math::quick_greater(hop(0.125, 1. / 64), hop(0.5, 1. / 16)),
                               math::quick_greater(hop(1.25, 1. / 4), hop(2.75, 1)));
  }
};

/// 3 t^2 - 2 t^3: flat at both ends.
struct Smoothstep : Clamped<Smoothstep> {
  template <class V> static constexpr V shape(V t) { return t * t * math::neg_mul_add(V(2), t, V(3)); }
};

/// 6 t^5 - 15 t^4 + 10 t^3: no acceleration at the ends either.
struct Smootherstep : Clamped<Smootherstep> {
  template <class V> static constexpr V shape(V t) {
    // Its first half, mirrored: summed as it stands, the polynomial passes 1 in float.
    const V u = detail::fold<Mirror::in_out>(t);
    return detail::unfold<Mirror::in_out>(t, u * u * u * math::horner(u, 6. / 16, -15. / 8, 10. / 4));
  }
};

/// t to any positive exponent.
class Power : public detail::Parametric<Power, 1> {
public:
  static constexpr detail::Parameter parameters[] = {
      {"the exponent", math::least_double, math::largest_double, 2, "Power's exponent must be positive and finite"}};

  constexpr Power() = default;
  constexpr explicit Power(double exponent) : Parametric({exponent}) {}

  [[nodiscard]] constexpr double exponent() const { return values_.at[0]; }
  [[nodiscard]] constexpr Values coefficients() const { return {math::clamp(exponent(), 1e-30, 1e30)}; }

  template <class V> static constexpr V formula(V t, V exponent) {
    if constexpr (math::is_dual<V>) { // The logarithm has no slope to pass on at 0.
      if (t.value == 0 && exponent.value < 1) return t.through(0, math::infinity);
      if (t.value == 0) return t.through(0, exponent.value == 1 ? 1 : 0);
    }
    return math::pin_start(t, math::exp2(exponent * math::log2(math::greater(t, V(math::least_input<V>)))));
  }
};

} // namespace lissom
