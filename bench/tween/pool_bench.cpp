// The pool: mixed curves, churn, starting, a curve for each tween, and an array.
#include "support/pooled.hpp"

namespace lissom::bench {
namespace {

/// Gives every tween its own parameters. They span so little that Make(0) stands as the reference for all.
template <auto Make> struct OwnCurves : Pooled {
  using Pooled::Pooled;

  void start(std::size_t index, const Recipe& recipe, float* target) {
    launch(index, Tween{recipe.from, recipe.to, recipe.seconds(), Make(1e-13 * static_cast<double>(index))}, target);
  }
};

template <auto Make> void add_own_curves(const char* name) {
  Case{"pool", "steady", 65'536}.add(name, [] {
    const auto scene = std::make_shared<Scene<OwnCurves<Make>>>(65'536, Load::steady);
    scene->start_all();
    const auto miss = [scene](std::size_t i) {
      const Recipe& recipe = scene->recipes[i];
      return scene->values[scene->places[i]] - recipe.from -
             detail::evaluate(Make(0), scene->frames * frame / recipe.seconds());
    };
    return Trial{65'536, [scene] { scene->update(); }, [miss] { return worst_error(65'536, miss); }, true};
  });
}

Trial wave_trial() {
  struct State {
    TweenPool pool;
    std::vector<float> values = std::vector<float>(Wave::count);
    TweenId id;
    int frames = 0;
  };
  const auto state = std::make_shared<State>();
  state->id = state->pool.start(Tween{0.F, 1.F, Wave::milliseconds / 1000.0, Out<Cubic>{}}, state->values,
                                Stagger{Wave::stagger});
  const auto step = [state] {
    // Back to the start before any element ends, since a still one would be quicker.
    if (state->frames++ % 1500 == 0) state->pool.seek(state->id, Wave::count * Wave::stagger);
    state->pool.update(frame);
  };
  const auto miss = [state](std::size_t i) { return state->values[i] - Wave::value_at(i, state->frames); };
  return {Wave::count, step, [miss] { return worst_error(Wave::count, miss); }};
}

/// The floor under any pool: a store through each pointer, and nothing else.
Trial scatter_trial(std::size_t count) {
  const auto scene = std::make_shared<Scene<Pooled>>(count, Load::steady);
  std::vector<float*> targets;
  for (const std::uint32_t place : scene->places) targets.push_back(&scene->values[place]);
  const auto step = [scene, targets] {
#pragma GCC unroll 4
    for (float* target : targets) *target = 1;
  };
  return {count, step,
          [scene, count] { return worst_error(count, [&](std::size_t i) { return scene->values[i] - 1; }); }};
}

const Registrar pools([] {
  for (const std::size_t size : pool_sizes)
    Case{"pool", "steady", size}.add("stores-alone", [size] { return scatter_trial(size); });
  add_pool_loads<Pooled>("pool", true);
  Case{"pool", "array", Wave::count}.add_levels("pool", wave_trial);
  add_own_curves<[](double nudge) { return Out{Back{2 + nudge}}; }>("own-back");
  add_own_curves<[](double nudge) { return Out{Elastic{1.2, 0.4 + nudge}}; }>("own-elastic");
  add_own_curves<[](double nudge) { return CubicBezier{0.3 + nudge, 0.1, 0.25, 1}; }>("own-bezier");
  add_own_curves<[](double nudge) { return SpringCurve{0.4 + nudge}; }>("own-spring");
  add_own_curves<[](double nudge) { return [nudge](auto t) { return t * t + nudge; }; }>("own-lambda");
});

} // namespace
} // namespace lissom::bench
