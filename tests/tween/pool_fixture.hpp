#pragma once

#include <lissom/tween/pool.hpp>

#include <gtest/gtest.h>

#include <array>

namespace lissom::test {

using Three = std::array<float, 3>;

constexpr Tween<float, Linear> ramp(double duration, float to = 1) { return {0, to, duration}; }

class Pool : public testing::Test {
protected:
  float x = -1, y = -1, z = -1;
  int calls = 0, cancels = 0;
  TweenPool pool; // Last, since its destructor runs callbacks.

  [[nodiscard]] Three xyz() const { return {x, y, z}; }
  [[nodiscard]] TweenInfo info(TweenId id) const { return pool.info(id).value(); }

  TweenId counted(TweenId id) {
    pool.on_finish(id, [this] { ++calls; });
    pool.on_cancel(id, [this] { ++cancels; });
    return id;
  }

  /// Runs the checks twice on an empty pool. The second time, `start` keeps its tweens off the fast path.
  template <class Checks> void on_both_paths(const Checks& checks) {
    for (const bool is_slow : {false, true}) {
      SCOPED_TRACE(is_slow ? "on the slower path" : "on the fast path");
      is_slow_ = is_slow;
      x = y = z = -1;
      calls = cancels = 0;
      checks();
      pool.clear();
    }
  }

  template <class Source, class T> TweenId start(Source tween, T* target, Group group = {}) {
    if (is_slow_) tween.loop_delay(1e-20);
    return pool.start(tween, target, group);
  }

private:
  bool is_slow_ = false;
};

} // namespace lissom::test
