// Tweens that are updated one by one, and the plain pool that an engine writes for itself.
#include <lissom/tween/chain.hpp>
#include <lissom/tween/timeline.hpp>

#include "support/tweens.hpp"

#include <cmath>

namespace lissom::bench {
namespace {

template <class C> C curve_of(const Recipe& recipe) {
  if constexpr (std::is_same_v<C, AnyCurve>) return eight_curves[recipe.curve];
  return {};
}

template <class C> struct Single {
  Tween<float, C> tween;

  explicit Single(const Recipe& recipe) : tween(recipe.from, recipe.to, recipe.seconds(), curve_of<C>(recipe)) {}
  bool step(float& target) {
    tween.update(frame);
    target = tween.value();
    return tween.finished();
  }
};

/// The second link of a chain whose first has ended.
struct Chained : Single<Out<Quad>> {
  using Single::Single;
  Tween<float, Linear> before{0.F, 1.F, 0.0};

  bool step(float& target) {
    update_chain(frame, before, tween);
    target = tween.value();
    return tween.finished();
  }
};

float bounce_out(float t) {
  const float u = 2.75F * t;
  if (u < 1) return u * u;
  if (u < 2) return (u - 1.5F) * (u - 1.5F) + 0.75F;
  return u < 2.5F ? (u - 2.25F) * (u - 2.25F) + 0.9375F : (u - 2.625F) * (u - 2.625F) + 0.984375F;
}

constexpr std::array<float (*)(float), 8> textbook_curves{
    [](float t) { return t; },
    [](float t) { return t * (2 - t); },
    [](float t) { return t < 0.5F ? 4 * t * t * t : 1 - 4 * (1 - t) * (1 - t) * (1 - t); },
    [](float t) { return (1 - std::cos(3.14159265F * t)) / 2; },
    [](float t) { return t < 1 ? 1 - std::exp2(-10 * t) : 1; },
    [](float t) { return 1 + (t - 1) * (t - 1) * (2.70158F * (t - 1) + 1.70158F); },
    [](float t) { return t < 1 ? 1 - std::exp2(-10 * t) * std::cos(20.943951F * t) : 1; },
    bounce_out};

struct Plain {
  float from, to, progress = 0, pace;
  float (*curve)(float);

  explicit Plain(const Recipe& recipe)
      : from(recipe.from), to(recipe.to), pace(static_cast<float>(1 / recipe.seconds())),
        curve(textbook_curves[recipe.curve]) {}
  bool step(float& target) {
    progress = std::min(progress + static_cast<float>(frame) * pace, 1.F);
    target = from + (to - from) * curve(progress);
    return progress >= 1;
  }
};

Trial path_trial(std::size_t points) {
  const auto timeline = std::make_shared<Timeline>();
  const auto value = std::make_shared<float>();
  for (std::size_t i = 1; i <= points; ++i) {
    const auto end = static_cast<float>(i % 2);
    timeline->then(Tween{1 - end, end, Path::milliseconds / 1000.0, Out<Cubic>{}}, value.get());
  }
  const auto step = [timeline, value] {
    timeline->seek(0);
    for (std::size_t i = 0; i < Path::steps; ++i) timeline->update(frame);
  };
  return {Path::steps, step, [value] { return std::abs(*value - Path::value_after_steps()); }};
}

const Registrar tweens([] {
  for (const std::size_t points : Path::sizes)
    Case{"tween", "path", points}.add("timeline", [points] { return path_trial(points); });
  const Case one{"tween", "one-curve", 1000};
  const Case eight{"tween", "eight-curves", 1000};
  one.add("typed", [] { return scene_trial<OneByOne<Single<Out<Quad>>>>(1000, Load::one_curve); });
  one.add("chain", [] { return scene_trial<OneByOne<Chained>>(1000, Load::one_curve); });
  one.add("any", [] { return scene_trial<OneByOne<Single<AnyCurve>>>(1000, Load::one_curve); });
  eight.add("any", [] { return scene_trial<OneByOne<Single<AnyCurve>>>(1000, Load::steady); });
  add_pool_loads<OneByOne<Plain>>("plain", false);
});

} // namespace
} // namespace lissom::bench
