// Random timelines against a naive model, which scans everything for every answer. The model counts in ticks, in which
// its sums are exact; the timeline gets the same lengths in seconds, where they round.
#include <lissom/tween/timeline.hpp>

#include "support/allocations.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <vector>

namespace {

using namespace lissom;

constexpr std::size_t target_count = 4;
constexpr double horizon = 400; // Ticks. Endless loops are unrolled this far.

struct Item {
  enum Kind : unsigned char { tween, cue, timeline } kind = timeline;
  double start = 0, delay = 0, period = 0, gap = 0, scale = 1;
  int plays = 1;
  Loop loop = Loop::restart;
  std::size_t id = 0; // Of a tween's target, or of a cue.
  double from = 0, to = 0;
  std::vector<Item> items;

  [[nodiscard]] double count() const {
    if (std::isinf(period)) return 1;
    return plays != forever ? plays : period == 0 ? 1 : HUGE_VAL;
  }
  [[nodiscard]] double begin() const { return start + delay / scale; }
  [[nodiscard]] double end() const { return begin() + (count() * (period + gap) - gap) / scale; }
  [[nodiscard]] bool returns(double play) const { return loop != Loop::restart && std::fmod(play, 2) == 1; }
};

struct Firing {
  double time;
  std::size_t id;
  std::array<double, target_count> seen{};
};

/// When the item's tweens on a target first start.
std::vector<double> starts_of(const Item& item, std::size_t target) {
  if (item.kind == Item::tween && item.id == target) return {item.begin()};
  std::vector<double> starts;
  for (const Item& inner : item.items)
    for (const double start : starts_of(inner, target)) starts.push_back(item.begin() + start / item.scale);
  return starts;
}

const Item* owner_of(const Item& timeline, std::size_t target, double time) {
  const Item* latest = nullptr;
  const Item* earliest = nullptr;
  double latest_start = -1;
  double earliest_start = HUGE_VAL;
  for (const Item& item : timeline.items)
    for (const double start : starts_of(item, target)) {
      if (start <= time && start >= latest_start) {
        latest = &item;
        latest_start = start;
      }
      if (start < earliest_start) {
        earliest = &item;
        earliest_start = start;
      }
    }
  return latest != nullptr ? latest : earliest;
}

double value_of(const Item& item, std::size_t target, double time, bool mirrored, bool outermost = false) {
  const bool waiting = time < item.begin();
  const bool done = time >= item.end();
  double play = 0;
  double own = 0;
  bool rests = false;
  if (done) {
    play = item.count() - 1;
    own = item.period;
  } else if (!waiting) {
    own = (time - item.begin()) * item.scale;
    play = std::floor(own / (item.period + item.gap));
    own = std::fmod(own, item.period + item.gap);
    rests = own >= item.period;
    own = std::min(own, item.period);
  }
  const bool replays = item.returns(play) && item.loop == Loop::replay;
  mirrored = mirrored && !waiting && !done;
  if (item.kind == Item::timeline) {
    own = waiting ? -1 : item.returns(play) ? item.period - own : own;
    const Item* owner = owner_of(item, target, own);
    return owner == nullptr ? -1
                            : value_of(*owner, target, own, mirrored != (replays && (outermost || !(done || rests))));
  }
  double t = done ? 1 : waiting ? 0 : own / item.period;
  if ((item.returns(play) && !replays) != mirrored) t = 1 - t;
  return replays != mirrored ? item.to + (item.from - item.to) * t * t : item.from + (item.to - item.from) * t * t;
}

/// Every firing up to `until`, in order.
std::vector<Firing> firings_of(const Item& item, double until) {
  if (item.kind == Item::cue) return {{item.start, item.id}};
  std::vector<Firing> one_play;
  std::vector<Firing> all;
  for (const Item& inner : item.items)
    for (const Firing firing : firings_of(inner, std::isinf(item.period) ? until * item.scale : item.period))
      one_play.push_back(firing);
  std::ranges::stable_sort(one_play, {}, &Firing::time);
  double begin = item.begin();
  for (int play = 0; play < item.count() && begin <= until && !one_play.empty(); ++play) {
    for (std::size_t i = 0; i < one_play.size(); ++i) {
      const Firing firing = one_play[item.returns(play) ? one_play.size() - 1 - i : i];
      all.push_back({begin + (item.returns(play) ? item.period - firing.time : firing.time) / item.scale, firing.id});
    }
    begin += (item.period + item.gap) / item.scale;
  }
  return all;
}

/// One random timeline, and its model.
class Trial {
public:
  explicit Trial(unsigned seed) : random_(seed), tick_(std::array{0.125, 0.1, 1.0 / 60}[seed % 3]) {
    targets_.fill(-1);
    model = invent(0);
    timeline = build(model);
    expected = firings_of(model, horizon);
    last_tick = std::min(model.end(), horizon - 1);
    fired.reserve(4 * expected.size() + 1);
  }

  int below(int count) { return static_cast<int>(random_() % static_cast<unsigned>(count)); }

  /// Takes one step of this many ticks, or several that add up to it once rounded to float.
  void advance(double ticks) {
    const int steps = 1 + below(3);
    const double dt = ticks * tick_ / model.scale / steps;
    for (int i = 0; i < steps; ++i) timeline.update(floats ? static_cast<float>(dt) : dt);
  }

  /// Times here are the timeline's own, as `time()` counts them.
  void seek(double ticks) { timeline.seek(ticks * tick_); }

  void check_values(double ticks) const {
    // Once it has run back to its start, it stands before it.
    if (timeline.reversed() && timeline.finished()) ticks = -1;
    for (std::size_t target = 0; target < target_count; ++target)
      ASSERT_NEAR(targets_[target], value_of(model, target, ticks / model.scale, false, true), floats ? 0.3 : 1e-7)
          << "target " << target << " at tick " << ticks;
  }

  void check_fired(const std::vector<Firing>& wanted) const {
    ASSERT_EQ(fired.size(), wanted.size());
    for (std::size_t i = 0; i < wanted.size(); ++i) {
      ASSERT_EQ(fired[i].id, wanted[i].id) << "firing " << i;
      ASSERT_NEAR(fired[i].time, wanted[i].time * model.scale, 1e-7) << "firing " << i;
    }
  }

  /// The firings from one time of its own to another, with both ends.
  [[nodiscard]] std::vector<Firing> between(double from, double to) const {
    std::vector<Firing> found;
    for (const Firing firing : expected)
      if (firing.time * model.scale >= std::min(from, to) && firing.time * model.scale <= std::max(from, to))
        found.push_back(firing);
    if (timeline.reversed()) std::ranges::reverse(found);
    return found;
  }

  [[nodiscard]] double now() const { return std::round(timeline.time() / tick_ * 1024) / 1024; }
  [[nodiscard]] double own_end() const { return last_tick * model.scale; }

  Item model;
  Timeline timeline;
  std::vector<Firing> expected, fired;
  double last_tick = 0;
  bool floats = false, cues_pause = false, has_seams = false;
  int steers_left = 0;

private:
  Item invent(int depth) {
    Item item;
    const int choice = depth == 0 ? 0 : below(depth < 3 ? 7 : 5) + (depth < 3 ? 0 : 2);
    item.start = depth == 0 ? 0 : below(7);
    if (choice == 2 || choice == 3) {
      item.kind = Item::cue;
      item.id = cues_++;
      return item;
    }
    if (below(3) == 0) item.delay = below(3);
    if (below(3) == 0) item.scale = below(2) == 0 ? 2 : 0.5;
    if (below(2) == 0) {
      item.plays = below(12) == 0 ? forever : 2 + below(2);
      item.loop = static_cast<Loop>(below(3));
    }
    if (choice > 3) {
      item.kind = Item::tween;
      item.id = random_() % target_count;
      item.period = below(5);
      item.from = below(100);
      item.to = below(100);
      invent_gap(item);
      return item;
    }
    has_seams = has_seams || item.plays != 1;
    for (int count = below(depth == 0 ? 9 : 5); count > 0; --count) {
      item.items.push_back(invent(depth + 1));
      if (below(8) == 0) item.items.back().start = 0;
      item.period = std::max(item.period, item.items.back().end());
    }
    invent_gap(item);
    return item;
  }

  void invent_gap(Item& item) {
    if (item.period > 0 && below(3) == 0) item.gap = 1 + below(2);
  }

  template <class Playable> void set_clock(Playable& playable, const Item& item) const {
    playable.delay(item.delay * tick_).loops(item.plays, item.loop).loop_delay(item.gap * tick_).time_scale(item.scale);
  }

  Timeline build(const Item& spec) {
    Timeline built;
    const bool clock_first = below(2) == 0;
    if (clock_first) set_clock(built, spec);
    for (const Item& item : spec.items) {
      const At place{item.start * tick_};
      if (item.kind == Item::timeline) {
        built.add(build(item), place);
      } else if (item.kind == Item::cue) {
        built.cue([this, id = item.id] { hear(id); }, place);
      } else {
        Tween tween{item.from, item.to, item.period * tick_, Quad{}};
        set_clock(tween, item);
        built.add(tween, &targets_[item.id], place);
      }
    }
    if (!clock_first) set_clock(built, spec);
    return built;
  }

  void hear(std::size_t id) {
    fired.push_back({timeline.time() / tick_, id, targets_});
    if (cues_pause) timeline.pause();
    if (steers_left == 0) return;
    --steers_left;
    const int choice = below(5);
    if (choice < 2) timeline.reverse();
    if (choice == 2) timeline.restart();
    if (choice == 3) seek(below(20));
  }

  std::mt19937 random_;
  double tick_;
  std::array<double, target_count> targets_{};
  std::size_t cues_ = 0;
};

template <class Check> void for_random_timelines(const Check& check) {
  for (unsigned seed = 0; seed < 1000 && !testing::Test::HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Trial trial(seed);
    check(trial);
  }
}

TEST(TimelineModel, AnyStepsGiveTheSameValuesAndCuesThereAndBack) {
  for_random_timelines([](Trial& trial) {
    trial.floats = trial.below(2) == 0;
    const int longest = trial.below(2) == 0 ? 6 : 200;
    double now = 0;
    do {
      const double step = std::min(trial.below(longest) / 2.0, trial.own_end() - now);
      trial.advance(step);
      now += step;
      ASSERT_NO_FATAL_FAILURE(trial.check_values(now));
      ASSERT_EQ(trial.fired.size(), trial.between(0, now).size()) << "at tick " << now;
    } while (now < trial.own_end());
    ASSERT_EQ(trial.timeline.finished(), trial.last_tick == trial.model.end());
    trial.check_fired(trial.between(0, now));

    trial.fired.clear();
    trial.timeline.reverse();
    do {
      const double step = std::min(trial.below(longest) / 2.0, now - trial.model.delay);
      trial.advance(step);
      now -= step;
      ASSERT_NO_FATAL_FAILURE(trial.check_values(now));
    } while (now > trial.model.delay);
    trial.check_fired(trial.between(trial.own_end(), 0));
  });
}

TEST(TimelineModel, SeeksGiveTheSameValuesAndLeaveLaterCuesToFire) {
  for_random_timelines([](Trial& trial) {
    for (int i = 0; i < 12; ++i) {
      const double time = std::min(trial.below(static_cast<int>(2 * trial.own_end()) + 2) / 2.0, trial.own_end());
      const bool was_there = i > 0 && time == trial.now();
      trial.fired.clear();
      trial.seek(time);
      ASSERT_NO_FATAL_FAILURE(trial.check_values(time));
      ASSERT_TRUE(trial.fired.empty());
      if (trial.timeline.finished() || was_there) continue;
      const double step = std::min<double>(trial.below(20), trial.own_end() - time);
      trial.advance(step);
      ASSERT_NO_FATAL_FAILURE(trial.check_fired(trial.between(time, time + step)));
    }
  });
}

TEST(TimelineModel, PausingAtEveryCueLosesAndRepeatsNone) {
  for_random_timelines([](Trial& trial) {
    if (trial.last_tick != trial.model.end()) return;
    trial.cues_pause = true;
    for (int way = 0; way < 2; ++way) {
      trial.fired.clear();
      for (std::size_t i = 0; i <= trial.expected.size(); ++i) {
        ASSERT_EQ(trial.fired.size(), i);
        trial.timeline.resume().update(1000);
      }
      ASSERT_TRUE(trial.timeline.finished());
      trial.check_fired(trial.between(0, trial.own_end()));
      trial.timeline.reverse();
    }
  });
}

TEST(TimelineModel, CuesSeeTheValuesOfTheirTimeWhetherOrNotTheyPause) {
  for_random_timelines([](Trial& trial) {
    trial.advance(trial.own_end());
    const std::vector<Firing> flying = trial.fired;
    trial.fired.clear();
    trial.cues_pause = true;
    trial.timeline.restart();
    for (const Firing& firing : flying) {
      trial.timeline.resume().update(1000);
      for (std::size_t target = 0; target < target_count; ++target) {
        ASSERT_NEAR(firing.seen[target], trial.fired.back().seen[target], 1e-7);
        if (trial.has_seams) continue;
        ASSERT_NEAR(firing.seen[target], value_of(trial.model, target, trial.now() / trial.model.scale, false), 1e-7);
      }
    }
  });
}

TEST(TimelineModel, CuesThatSteerLeaveTheValuesOfTheTime) {
  for_random_timelines([](Trial& trial) {
    for (int i = 0; i < 10; ++i) {
      trial.steers_left = trial.below(5);
      trial.advance(trial.below(12));
      if (trial.model.period > 0) trial.check_values(trial.now());
    }
  });
}

TEST(TimelineModel, NeverAllocatesOnceBuilt) {
  for_random_timelines([](Trial& trial) {
    const auto play = [&] {
      trial.advance(trial.own_end());
      trial.timeline.reverse();
      trial.advance(5);
      trial.seek(3);
      trial.timeline.restart();
    };
    ASSERT_EQ(test::allocations_in(play), 0U);
  });
}

} // namespace
