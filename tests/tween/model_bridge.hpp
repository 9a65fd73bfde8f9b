// Random tweens of the model, and the library's tweens that stand for them.
#pragma once

#include <lissom/curve/bake.hpp>
#include <lissom/curve/keyframes.hpp>
#include <lissom/tween/tween.hpp>
#include <lissom/value/color.hpp>

#include "support/dice.hpp"
#include "support/oracle.hpp"
#include "tween/model.hpp"

#include <bit>
#include <vector>

namespace lissom::test::model {

struct Point {
  float x, y, z;
};

template <class T>
using PartOf = std::conditional_t<std::is_same_v<T, Rgba8>, std::uint8_t,
                                  std::conditional_t<std::is_same_v<T, double>, double, float>>;
// NOLINTNEXTLINE(bugprone-sizeof-expression)
template <class T> inline constexpr std::size_t part_count = sizeof(T) / sizeof(PartOf<T>);
template <class T>
inline constexpr Blend blend_of = std::is_same_v<T, Rgba8>   ? Blend::bytes
                                  : std::is_same_v<T, Angle> ? Blend::angle
                                                             : Blend::plain;

template <class T> T value_of(const Parts& parts) {
  std::array<PartOf<T>, part_count<T>> own{};
  for (std::size_t i = 0; i < own.size(); ++i) own[i] = static_cast<PartOf<T>>(parts[i]);
  return std::bit_cast<T>(own);
}

template <class T> Parts parts_of(const T& value) {
  Parts parts{};
  std::ranges::copy(std::bit_cast<std::array<PartOf<T>, part_count<T>>>(value), parts.begin());
  return parts;
}

/// One curve, as the library and as the model know it.
struct Easing {
  AnyCurve curve;
  Formula formula;
};

/// The first two have no jump, so a rounded time cannot tip them. The rest have more families, parameters and tables
/// than a pool keeps apart.
inline std::vector<Easing> make_easings() {
  using namespace oracle;
  const auto cubic = [](double t) { return t * t * (2 - t); };
  std::vector<Easing> all{{Quad{}, power<double>(2)},
                          {Out<Back>{}, out(back<double>())},
                          {Out<Bounce>{}, bounce_out<double>},
                          {InOut<Sine>{}, in_out(family<double>("Sine"))},
                          {OutIn{Out<Expo>{}}, out_in(out(family<double>("Expo")))},
                          {bake(cubic).value(), cubic}};
  for (int i = 0; i < 40; ++i) {
    const double knob = i / 40.;
    const double ratio = knob < 0.4 ? 1 / (0.6 + knob) : 1.4 - knob;
    const Formula tent = [knob](double t) { return t < 0.5 ? 2 * knob * t : knob + (1 - knob) * (2 * t - 1); };
    const AnyCurve table = Keyframes::from({{0, 0}, {0.5, knob}, {1, 1}}).value();
    all.push_back({Out{Back{3 * knob}}, out(back(3 * knob))});
    all.push_back({InOut{Elastic{1 + knob, 0.3 + knob}}, in_out(elastic(1 + knob, 1.5 * (0.3 + knob)))});
    all.push_back({CubicBezier{0.1 + 0.8 * knob, -0.2, 0.6, 1.3}, bezier(0.1 + 0.8 * knob, -0.2, 0.6, 1.3)});
    all.push_back({Out{InOut{Power{1 + 3 * knob}}}, out(in_out(power<double>(1 + 3 * knob)))});
    // How long a spring takes to settle is a matter of curves, and is tested with them.
    all.push_back({SpringCurve{knob - 0.4}, spring(ratio, math::settling_time(ratio))});
    all.push_back({table, tent});
    all.push_back({Out{table}, out(tent)});
  }
  return all;
}

inline const std::vector<Easing>& easings() {
  static const std::vector<Easing> all = make_easings();
  return all;
}

class Chance : public Dice {
public:
  explicit Chance(int seed) : Dice(static_cast<std::uint64_t>(seed) * 0x9e3779b97f4a7c15U) {}

  bool one_in(int count) { return below(count) == 0; }
  std::size_t index(std::size_t count) { return static_cast<std::size_t>(below(static_cast<int>(count))); }
  double scale() { return std::array{0., 0.5, 1., 2., 0.5, 2., -1., -2.}[index(8)]; }

  /// Mostly a multiple of 8, so that steps often land right on the ends of delays and plays.
  double ticks(int most) { return one_in(4) ? below(most + 1) : 8 * below(most / 8 + 1); }

  Parts parts(Blend blend) {
    Parts all{};
    for (double& part : all) part = blend == Blend::bytes ? below(256) : below(10'240) / 1024. - 5;
    return all;
  }

  Motion motion(Blend blend, const Easing& easing) {
    Motion made{{}, parts(blend), parts(blend), easing.formula, blend};
    Clock& clock = made.clock;
    if (one_in(3)) clock.delay = ticks(48);
    if (!one_in(20)) {
      clock.period = 8 + ticks(56);
      if (one_in(8)) clock.delay = -ticks(static_cast<int>(clock.period) - 1);
      if (one_in(2)) clock.plays = one_in(6) ? -1 : 2 + below(2);
      if (one_in(4)) clock.gap = ticks(16);
      clock.repeat = static_cast<Repeat>(below(3));
    }
    clock.place = -clock.delay;
    return made;
  }
};

template <class Playable> void set_clock(Playable& playable, const Clock& clock, double tick) {
  const Loop loop = std::array{Loop::restart, Loop::rewind, Loop::replay}[static_cast<std::size_t>(clock.repeat)];
  playable.delay(clock.delay * tick).loops(clock.plays, loop).loop_delay(clock.gap * tick).time_scale(clock.scale);
}

/// `tick` is in seconds.
template <class T> Tween<T> tween_of(const Motion& motion, const AnyCurve& curve, double tick) {
  Tween<T> tween{value_of<T>(motion.from), value_of<T>(motion.to), motion.clock.period * tick, curve};
  set_clock(tween, motion.clock, tick);
  return tween;
}

} // namespace lissom::test::model
