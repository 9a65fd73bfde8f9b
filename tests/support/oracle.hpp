// The true curves, from their textbook definitions and <cmath>. Nothing here uses the library.
#pragma once

#include <algorithm>
#include <cmath>
#include <complex>
#include <functional>
#include <limits>
#include <numbers>
#include <string_view>
#include <utility>

namespace lissom::test::oracle {

using Exact = long double;

/// A curve on [0, 1], in any floating-point type. Tests use Exact; double is for walking many inputs.
template <class T> using CurveOf = std::function<T(T)>;
using Truth = CurveOf<Exact>;

template <class T = Exact> CurveOf<T> power(double exponent) {
  return [exponent](T t) { return std::pow(t, T(exponent)); };
}

template <class T = Exact> CurveOf<T> back(T s = T(1.70158)) {
  return [s](T t) { return (s + 1) * t * t * t - s * t * t; };
}

/// The mirror of Penner's ease-out.
template <class T = Exact> CurveOf<T> elastic(T amplitude = 1, T period = T(0.3)) {
  const T a = std::max(amplitude, T(1));
  return [=](T t) {
    if (t <= 0 || t >= 1) return t; // NOLINT(misc-redundant-expression)
    const T since = 1 - t;
    return -a * std::exp2(-10 * since) * std::sin(2 * std::numbers::pi_v<T> * since / period - std::asin(1 / a));
  };
}

template <class T> T bounce_out(T t) {
  const T u = T(2.75) * t;
  const auto arc = [u](T middle, T floor) { return (u - middle) * (u - middle) + floor; };
  if (u < 1) return u * u;
  if (u < 2) return arc(T(1.5), T(0.75));
  return u < T(2.5) ? arc(T(2.25), T(0.9375)) : arc(T(2.625), T(0.984375));
}

/// A family's ease-in with its default parameters, by the name of its type. Empty for any other name.
template <class T = Exact> CurveOf<T> family(std::string_view name) {
  if (name == "Linear") return [](T t) { return t; };
  if (name == "Sine") return [](T t) { return 1 - std::cos(std::numbers::pi_v<T> * t / 2); };
  if (name == "Quad") return [](T t) { return t * t; };
  if (name == "Cubic") return [](T t) { return t * t * t; };
  if (name == "Quart") return [](T t) { return t * t * t * t; };
  if (name == "Quint") return [](T t) { return t * t * t * t * t; };
  if (name == "Expo") return [](T t) { return t <= 0 ? 0 : std::exp2(10 * t - 10); };
  if (name == "Circ") return [](T t) { return 1 - std::sqrt((1 - t) * (1 + t)); };
  if (name == "Back") return back<T>();
  if (name == "Elastic") return elastic<T>();
  if (name == "Bounce") return [](T t) { return 1 - bounce_out(1 - t); };
  if (name == "Smoothstep") return [](T t) { return 3 * t * t - 2 * t * t * t; };
  if (name == "Smootherstep") return [](T t) { return t * t * t * (6 * t * t - 15 * t + 10); };
  return {};
}

/// What Penner puts in each half of an in-out.
template <class T = Exact> CurveOf<T> half_of_family(std::string_view name) {
  if (name == "Back") return back<T>(T(1.70158) * T(1.525));
  return name == "Elastic" ? elastic<T>(1, T(0.3) * T(1.5)) : family<T>(name);
}

template <class T> CurveOf<T> out(CurveOf<T> in) {
  return [in = std::move(in)](T t) { return 1 - in(1 - t); };
}

template <class T> CurveOf<T> in_out(CurveOf<T> in) {
  return [in = std::move(in)](T t) { return t <= T(0.5) ? in(2 * t) / 2 : 1 - in(2 - 2 * t) / 2; };
}

template <class T> CurveOf<T> out_in(CurveOf<T> in) { return in_out<T>(out<T>(std::move(in))); }

/// A family under a mirror: 0 is in, 1 out, 2 in-out and 3 out-in, in the order of lissom::Mirror.
template <class T = Exact, class Kind> CurveOf<T> family(std::string_view name, Kind mirror) {
  switch (static_cast<int>(mirror)) {
  case 1: return out(family<T>(name));
  case 2: return in_out(half_of_family<T>(name));
  case 3: return out_in(family<T>(name));
  default: return family<T>(name);
  }
}

/// One coordinate of a cubic Bezier curve, in Bernstein's form.
inline Exact bernstein(Exact p0, Exact p1, Exact p2, Exact p3, Exact s) {
  const Exact r = 1 - s;
  return r * r * r * p0 + 3 * r * r * s * p1 + 3 * r * s * s * p2 + s * s * s * p3;
}

/// The parameter at which a Bezier curve with these handles has come to x, by bisection.
inline Exact bezier_parameter(Exact x1, Exact x2, Exact x) {
  if (x <= 0 || x >= 1) return x;
  if (x > Exact(0.5)) return 1 - bezier_parameter(1 - x2, 1 - x1, 1 - x); // Numbers are denser near 0.
  Exact low = 0;
  Exact high = 1;
  for (int step = 0; step < 64; ++step) {
    const Exact middle = (low + high) / 2;
    if (bernstein(0, x1, x2, 1, middle) < x)
      low = middle;
    else
      high = middle;
  }
  return high;
}

inline Truth bezier(Exact x1, Exact y1, Exact x2, Exact y2) {
  return [=](Exact t) { return bernstein(0, y1, y2, 1, bezier_parameter(x1, x2, t)); };
}

inline Truth steps(int count, bool jumps_at_start, bool jumps_at_end) {
  const Exact first = jumps_at_start ? 1 : 0;
  const Exact jumps = Exact(count) - 1 + first + (jumps_at_end ? 1 : 0);
  return [=](Exact t) { return std::min((std::floor(t * Exact(count)) + first) / jumps, Exact(1)); };
}

/// x(time) for x'' + 2 ratio x' + x = 0, let go at rest from x = 1.
inline Exact spring_gap(Exact ratio, Exact time) {
  if (ratio == 1) return (1 + time) * std::exp(-time);
  const std::complex<Exact> fast = -ratio - std::sqrt(std::complex<Exact>((ratio - 1) * (ratio + 1)));
  const std::complex<Exact> slow = Exact(1) / fast;
  return ((fast * std::exp(slow * time) - slow * std::exp(fast * time)) / (fast - slow)).real();
}

/// That spring's motion from 0 to 1 over `duration`, stretched to end at 1.
inline Truth spring(Exact ratio, Exact duration) {
  const Exact whole = 1 - spring_gap(ratio, duration);
  return [=](Exact t) { return (1 - spring_gap(ratio, t * duration)) / whole; };
}

/// A textbook formula may miss 0 by a rounding error.
inline float exact_end(Exact y) { return std::abs(y) < 1e-12 ? 0 : static_cast<float>(y); }

/// How near `truth` comes to y between two inputs. If their values lie on both sides of y, it bisects.
template <class F> Exact distance_across(const F& truth, Exact left, Exact right, Exact y) {
  constexpr Exact least_jump = 1e-4L; // A vertical tangent leaves a smaller gap between neighboring inputs.
  Exact at_left = truth(left) - y;
  Exact at_right = truth(right) - y;
  for (int step = 0; step < 64 && at_left * at_right < 0; ++step) {
    if (std::abs(at_left - at_right) < least_jump) return 0;
    const Exact middle = (left + right) / 2;
    const Exact at_middle = truth(middle) - y;
    if (at_middle * at_left > 0) {
      left = middle;
      at_left = at_middle;
    } else {
      right = middle;
      at_right = at_middle;
    }
  }
  return std::min(std::abs(at_left), std::abs(at_right));
}

/// How far y is from the values that `truth` takes on [low, high]. A value in the middle of a jump is not taken.
template <class F> Exact distance_between(const F& truth, Exact low, Exact high, Exact y) {
  Exact least = std::numeric_limits<Exact>::max();
  Exact center = (low + high) / 2;
  Exact step = (high - low) / 4;
  // Each round closes in on the nearest value so far, which may be the tip of a cusp.
  for (int round = 0; round < 12 && least > 0; ++round) {
    const auto at = [&, around = center](int steps) { return std::clamp(around + step * Exact(steps), low, high); };
    for (int part = -2; part < 2; ++part) {
      least = std::min(least, distance_across(truth, at(part), at(part + 1), y));
      if (std::abs(truth(at(part)) - y) < std::abs(truth(center) - y)) center = at(part);
    }
    if (std::abs(truth(at(2)) - y) < std::abs(truth(center) - y)) center = at(2);
    step /= 2;
  }
  return least;
}

/// The error in the sense of Lissom's promise: how far y is from the curve at the best input within `slack` of t.
/// t is clamped to [0, 1], with NaN as 0. A y that is NaN has the largest error.
template <class F> Exact error_at(const F& truth, Exact t, Exact y, Exact slack = 0x1p-23L) {
  t = t > 0 ? std::min(t, Exact(1)) : 0;
  return std::min(distance_between(truth, std::max(t - slack, Exact(0)), std::min(t + slack, Exact(1)), y),
                  std::abs(truth(t) - y));
}

/// Whether y is within `bound` of the curve at some input within `slack` of t. Quick when it is so at t itself.
template <class F> bool is_within(const F& truth, Exact t, Exact y, Exact bound, Exact slack = 0x1p-23L) {
  return (t >= 0 && t <= 1 && std::abs(truth(t) - y) <= bound) || error_at(truth, t, y, slack) <= bound;
}

} // namespace lissom::test::oracle
