// Robert Penner's curves, and three more. Each name is the ease-in.
// A constructor takes the nearest parameters in range, and the default for NaN; `from` gives an Error instead.
#pragma once

#include <lissom/curve/curve.hpp>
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
class Back : public detail::Tunable<Back> {
public:
  constexpr Back() = default;
  constexpr explicit Back(double overshoot) {
    detail::refuse_constant(fault(overshoot));
    overshoot_ = math::nearest_within(overshoot, -1e6, 1e6, overshoot_);
  }
  static constexpr const char* fault(double overshoot) {
    return math::is_within(overshoot, -1e6, 1e6) ? nullptr : "Back's overshoot must be a number from -1e6 to 1e6";
  }

  [[nodiscard]] constexpr double overshoot() const { return overshoot_; }
  [[nodiscard]] constexpr detail::Knobs<1> knobs() const { return {overshoot_}; }
  [[nodiscard]] constexpr detail::Knobs<1> half_knobs() const { return {overshoot_ * 1.525}; }

  template <class V> static constexpr V formula(V t, V overshoot) {
    return t * t * math::mul_add(overshoot, t - V(1), t);
  }

private:
  double overshoot_ = 1.70158;
};

/// A cosine that swells inside Expo's envelope: the mirror of Penner's ease-out. An amplitude from -1 to 1 acts as 1.
/// One under -1 gives his ease-in instead, whose swing has another phase.
class Elastic : public detail::Tunable<Elastic> {
public:
  constexpr Elastic() = default;
  constexpr explicit Elastic(double amplitude, double period = 0.3) {
    detail::refuse_constant(fault(amplitude, period));
    amplitude_ = math::nearest_within(amplitude, -1e6, 1e6, amplitude_);
    period_ = math::nearest_within(period, 1e-6, 1e6, period_);
    frequency_ = 1 / period_;
    if (height() == 1) return;
    const double lead = math::atan2_turns(math::sqrt((height() - 1) * (height() + 1)), 1);
    phase_ = amplitude_ > 0 ? -lead : lead;
  }
  static constexpr const char* fault(double amplitude, double period = 0.3) {
    if (!math::is_within(amplitude, -1e6, 1e6)) return "Elastic's amplitude must be a number from -1e6 to 1e6";
    return math::is_within(period, 1e-6, 1e6) ? nullptr : "Elastic's period must be a number from 1e-6 to 1e6";
  }

  [[nodiscard]] constexpr double amplitude() const { return amplitude_; }
  [[nodiscard]] constexpr double period() const { return period_; }
  [[nodiscard]] constexpr detail::Knobs<3> knobs() const { return {height(), frequency_, phase_}; }
  [[nodiscard]] constexpr detail::Knobs<3> half_knobs() const { return {height(), frequency_ * (1 / 1.5), phase_}; }

  template <class V> LISSOM_INLINE static constexpr V formula(V t, V amplitude, V frequency, V phase) {
    const V x = t - V(1);
    return math::pin_ends(t, amplitude * Expo::envelope(x) * math::cos_turns(math::mul_add(x, frequency, phase)));
  }

private:
  [[nodiscard]] constexpr double height() const { return math::greater(math::abs(amplitude_), 1.0); }

  double amplitude_ = 1;
  double period_ = 0.3;
  double frequency_ = 1 / 0.3;
  double phase_ = 0; // In turns: where the cosine is 1 / amplitude, so that the curve ends at 1.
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
class Power : public detail::Tunable<Power> {
public:
  constexpr Power() = default;
  constexpr explicit Power(double exponent) {
    detail::refuse_constant(fault(exponent));
    exponent_ = fault(exponent) == nullptr ? exponent : math::nearest_within(exponent, 1e-30, 1e30, exponent_);
  }
  static constexpr const char* fault(double exponent) {
    return math::is_positive(exponent) && math::is_finite(exponent) ? nullptr
                                                                    : "Power's exponent must be positive and finite";
  }

  [[nodiscard]] constexpr double exponent() const { return exponent_; }
  [[nodiscard]] constexpr detail::Knobs<1> knobs() const { return {math::clamp(exponent_, 1e-30, 1e30)}; }

  template <class V> static constexpr V formula(V t, V exponent) {
    if constexpr (math::is_dual<V>) // The logarithm has no slope to pass on at 0.
      if (t.value == 0) return t.through(0, exponent.value < 1 ? math::infinity : exponent.value == 1 ? 1 : 0);
    return math::pin_start(t, math::exp2(exponent * math::log2(math::greater(t, V(math::least_input<V>)))));
  }

private:
  double exponent_ = 2;
};

} // namespace lissom
