#include <cstdint> // tweeny needs it, and does not include it.

#include <tweeny/tweeny.h>

#include "support/tweens.hpp"

namespace lissom::bench {
namespace {

tweeny::tween<float> make_tween(const Recipe& recipe) {
  using tweeny::easing;
  auto tween = tweeny::from(recipe.from);
  tween.to(recipe.to).during(recipe.milliseconds);
  switch (recipe.curve) {
  case 0: tween.via(easing::linear); break;
  case 1: tween.via(easing::quadraticOut); break;
  case 2: tween.via(easing::cubicInOut); break;
  case 3: tween.via(easing::sinusoidalInOut); break;
  case 4: tween.via(easing::exponentialOut); break;
  case 5: tween.via(easing::backOut); break;
  case 6: tween.via(easing::elasticOut); break;
  default: tween.via(easing::bounceOut);
  }
  return tween;
}

struct TweenyTween {
  tweeny::tween<float> tween;

  explicit TweenyTween(const Recipe& recipe) : tween(make_tween(recipe)) {}
  bool step(float& target) {
    target = tween.step(frame_ms);
    return tween.progress() >= 1;
  }
};

using Tweeny = OneByOne<TweenyTween>;

/// tweeny has no arrays, so each element gets a tween.
Trial wave_trial() {
  struct State {
    std::vector<tweeny::tween<float>> tweens;
    std::vector<float> values = std::vector<float>(Wave::count);
    int frames = 0;
  };
  const auto state = std::make_shared<State>();
  for (std::size_t i = 0; i < Wave::count; ++i) {
    auto& tween =
        state->tweens.emplace_back(tweeny::from(0.F).to(1.F).during(Wave::milliseconds).via(tweeny::easing::cubicOut));
    tween.seek(static_cast<float>(static_cast<double>(Wave::count - i) * Wave::stagger * 1000 / Wave::milliseconds));
  }
  const auto step = [state] {
    for (std::size_t i = 0; i < Wave::count; ++i) state->values[i] = state->tweens[i].step(frame_ms);
    ++state->frames;
  };
  const auto miss = [state](std::size_t i) { return state->values[i] - Wave::value_at(i, state->frames); };
  return {Wave::count, step, [miss] { return worst_error(Wave::count, miss); }};
}

Trial path_trial(std::size_t points) {
  const auto tween = std::make_shared<tweeny::tween<float>>(tweeny::from(0.F));
  for (std::size_t i = 1; i <= points; ++i)
    tween->to(static_cast<float>(i % 2)).during(Path::milliseconds).via(tweeny::easing::cubicOut);
  const auto value = std::make_shared<float>();
  const auto step = [tween, value] {
    tween->seek(0);
    for (std::size_t i = 0; i < Path::steps; ++i) *value = tween->step(frame_ms);
  };
  return {Path::steps, step, [value] { return std::abs(*value - Path::value_after_steps()); }};
}

const Registrar tweeny_tweens([] {
  for (const std::size_t points : Path::sizes)
    Case{"tween", "path", points}.add("tweeny", [points] { return path_trial(points); });
  add_pool_loads<Tweeny>("tweeny", false);
  Case{"tween", "one-curve", 1000}.add("tweeny", [] { return scene_trial<Tweeny>(1000, Load::one_curve); });
  Case{"tween", "eight-curves", 1000}.add("tweeny", [] { return scene_trial<Tweeny>(1000, Load::steady); });
  Case{"pool", "array", Wave::count}.add("tweeny", wave_trial);
});

} // namespace
} // namespace lissom::bench
