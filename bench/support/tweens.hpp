// The tween workloads, shared by Lissom and its rivals. An Engine has `start(index, recipe, target)`, which puts a
// tween in a place that is new or has ended, `update(ended)`, which calls `ended(index)` for each one that ends, and
// `clear()`.
#pragma once

#include <lissom/curve/any_curve.hpp>

#include "support/harness.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <random>

namespace lissom::bench {

/// Whole milliseconds, because those are what tweeny counts.
inline constexpr int frame_ms = 16;
inline constexpr double frame = frame_ms / 1000.0;

inline constexpr std::array<std::size_t, 4> pool_sizes{100, 4096, 65'536, 1'000'000};

inline const std::array<AnyCurve, 8> eight_curves{Linear{},    Out<Quad>{}, InOut<Cubic>{}, InOut<Sine>{},
                                                  Out<Expo>{}, Out<Back>{}, Out<Elastic>{}, Out<Bounce>{}};

struct Recipe {
  float from, to;
  int milliseconds;
  std::uint8_t curve;

  [[nodiscard]] double seconds() const { return milliseconds / 1000.0; }
  [[nodiscard]] double value_at(double time) const {
    return from + (to - from) * eight_curves[curve](time / seconds());
  }
};

/// A vector of structs. A Kind makes one from a recipe, and steps it.
template <class Kind> class OneByOne {
public:
  explicit OneByOne(std::size_t count) { entries_.reserve(count); }

  void clear() { entries_.clear(); }

  void start(std::size_t index, const Recipe& recipe, float* target) {
    if (index == entries_.size())
      entries_.push_back({Kind(recipe), target});
    else
      entries_[index] = {Kind(recipe), target};
  }

  template <class Ended> void update(const Ended& ended) {
    for (Entry& entry : entries_)
      if (entry.tween.step(*entry.target)) ended(static_cast<std::size_t>(&entry - entries_.data()));
  }

private:
  struct Entry {
    Kind tween;
    float* target;
  };

  std::vector<Entry> entries_;
};

enum class Load : unsigned char {
  steady,    // Tweens of 20 to 60 s, each replaced when it ends, which is seldom.
  churn,     // Tweens of 0.5 to 3 s.
  starting,  // Starting them all, and clearing them away.
  one_curve, // As steady, with Out<Quad> alone.
};

template <class Engine> struct Scene {
  std::vector<Recipe> recipes;
  std::vector<float> values;
  std::vector<std::uint32_t> places; // Targets lie in shuffled order.
  Engine engine;
  int frames = 0;

  Scene(std::size_t count, Load load) : values(count), places(count), engine(count) {
    std::mt19937 random(7);
    std::iota(places.begin(), places.end(), 0);
    std::ranges::shuffle(places, random);
    std::uniform_int_distribution<int> lifetime(load == Load::churn ? 500 : 20'000,
                                                load == Load::churn ? 3000 : 60'000);
    for (const float from : shuffled(count))
      recipes.push_back(
          {from, from + 1, lifetime(random), static_cast<std::uint8_t>(load == Load::one_curve ? 1 : random() % 8)});
  }

  void start(std::size_t index) { engine.start(index, recipes[index], &values[places[index]]); }
  void start_all() {
    engine.clear();
    for (std::size_t index = 0; index < recipes.size(); ++index) start(index);
    frames = 0;
  }
  void update() {
    engine.update([this](std::size_t index) { start(index); });
    ++frames;
  }
  [[nodiscard]] double error() const {
    return worst_error(recipes.size(),
                       [this](std::size_t i) { return values[places[i]] - recipes[i].value_at(frames * frame); });
  }
};

template <class Engine> Trial scene_trial(std::size_t count, Load load) {
  const auto scene = std::make_shared<Scene<Engine>>(count, load);
  scene->start_all();
  if (load == Load::starting) {
    const auto error_after_one_frame = [scene] {
      scene->update();
      return scene->error();
    };
    return {count, [scene] { scene->start_all(); }, error_after_one_frame};
  }
  const auto error_then_warm_up = [scene, load] {
    const double error = scene->error();
    // Until tweens end at their steady rate.
    while (load == Load::churn && scene->frames < 64) scene->update();
    return error;
  };
  return {count, [scene] { scene->update(); }, error_then_warm_up, count >= 4096};
}

template <class Engine> void add_pool_loads(const std::string& contender, bool on_levels) {
  for (const std::size_t size : pool_sizes) {
    const auto add = [&](const char* name, Load load) {
      const Case at{"pool", name, size};
      const auto make = [=] { return scene_trial<Engine>(size, load); };
      if (on_levels && load != Load::starting)
        at.add_levels(contender, make);
      else
        at.add(contender, make);
    };
    add("steady", Load::steady);
    add("churn", Load::churn);
    add("start", Load::starting);
  }
}

/// One tween over an array, each element a little later than the last.
struct Wave {
  static constexpr std::size_t count = 65'536;
  static constexpr int milliseconds = 60'000;
  static constexpr double stagger = 0.0005;

  /// It starts with every element under way.
  static double value_at(std::size_t element, int frames) {
    return Out<Cubic>{}((static_cast<double>(count - element) * stagger + frames * frame) / (milliseconds / 1000.0));
  }
};

/// One value that goes through many points, from 0 to 1 and back, a quarter of a second for each.
struct Path {
  static constexpr std::array<std::size_t, 2> sizes{10, 100};
  static constexpr int milliseconds = 256;
  static constexpr std::size_t steps = 150; // Between two rewinds. The shorter path is not over by then.

  static double value_after_steps() {
    const double points = static_cast<double>(steps) * frame_ms / milliseconds;
    const double eased = Out<Cubic>{}(std::fmod(points, 1));
    return std::fmod(points, 2) < 1 ? eased : 1 - eased;
  }
};

} // namespace lissom::bench
