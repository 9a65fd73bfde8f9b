// GLM's values in a pool: rotations beside a plain loop over glm::slerp, and reading a vector by handle.
#include <lissom/tween/pool.hpp>

#include <glm/gtc/quaternion.hpp>

#include "support/tweens.hpp"

namespace lissom::bench {
namespace {

constexpr std::size_t count = 4096;
constexpr float seconds = 1e4F;

struct Turn {
  glm::quat from;
  glm::quat to;
  float progress;
};

struct Turns {
  std::vector<Turn> turns;
  std::vector<glm::quat> values = std::vector<glm::quat>(count);
  TweenPool pool;
  int frames = 0;

  Turns() {
    for (const float share : shuffled(count))
      turns.push_back(
          {glm::angleAxis(share, glm::vec3(0, 1, 0)), glm::angleAxis(1 + share, glm::vec3(0.6, 0, 0.8)), 0});
  }

  [[nodiscard]] double error() const {
    return worst_error(count, [this](std::size_t i) {
      return glm::length(values[i] -
                         glm::slerp(turns[i].from, turns[i].to, static_cast<float>(frames * frame / seconds)));
    });
  }
};

Trial plain_rotations() {
  const auto state = std::make_shared<Turns>();
  const auto step = [state] {
    for (std::size_t i = 0; i < count; ++i) {
      Turn& turn = state->turns[i];
      turn.progress = std::min(turn.progress + static_cast<float>(frame) / seconds, 1.F);
      state->values[i] = glm::slerp(turn.from, turn.to, turn.progress);
    }
    ++state->frames;
  };
  return {count, step, [state] { return state->error(); }};
}

Trial pooled_rotations() {
  const auto state = std::make_shared<Turns>();
  for (std::size_t i = 0; i < count; ++i)
    state->pool.start(Tween{state->turns[i].from, state->turns[i].to, seconds}, &state->values[i]);
  const auto step = [state] {
    state->pool.update(frame);
    ++state->frames;
  };
  return {count, step, [state] { return state->error(); }};
}

Trial read_vectors() {
  struct State {
    TweenPool pool;
    std::vector<TweenId> ids;
    std::vector<glm::vec3> values = std::vector<glm::vec3>(count);
  };
  const auto state = std::make_shared<State>();
  for (std::size_t i = 0; i < count; ++i)
    state->ids.push_back(state->pool.start(Tween{glm::vec3(0), glm::vec3(8), 1, Out<Cubic>{}}));
  state->pool.update(0.5);
  const auto step = [state] {
    for (std::size_t i = 0; i < count; ++i)
      state->values[i] = state->pool.value<glm::vec3>(state->ids[i]).value_or(glm::vec3(0));
  };
  return {count, step, [state] { return worst_error(count, [&](std::size_t i) { return state->values[i].z - 7; }); }};
}

const Registrar glm_values([] {
  Case{"pool", "rotations", count}.add("glm", plain_rotations);
  Case{"pool", "rotations", count}.add_levels("pool", pooled_rotations);
  Case{"pool", "read-vec3", count}.add("pool", read_vectors);
});

} // namespace
} // namespace lissom::bench
