#pragma once

#include <lissom/tween/pool.hpp>

#include "support/tweens.hpp"

namespace lissom::bench {

/// TweenPool as an Engine.
class Pooled {
public:
  explicit Pooled(std::size_t count) : owners_(count) { pool.reserve(count); }

  void clear() { pool.clear(); }

  void start(std::size_t index, const Recipe& recipe, float* target) {
    launch(index, Tween{recipe.from, recipe.to, recipe.seconds(), eight_curves[recipe.curve]}, target);
  }

  template <class Ended> void update(const Ended& ended) {
    pool.update(frame);
    report(ended);
  }

protected:
  template <class T> void launch(std::size_t index, const T& tween, float* target) {
    owners_[pool.start(tween, target).slot] = static_cast<std::uint32_t>(index);
  }

  /// A new tween may take a finished one's slot, so the owners are all looked up first.
  template <class Ended> void report(const Ended& ended) {
    due_.clear();
    for (const TweenId id : pool.finished()) due_.push_back(owners_[id.slot]);
    for (const std::uint32_t index : due_) ended(index);
  }

  TweenPool pool;

private:
  std::vector<std::uint32_t> owners_;
  std::vector<std::uint32_t> due_;
};

} // namespace lissom::bench
