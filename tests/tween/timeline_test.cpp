#include <lissom/tween/chain.hpp>
#include <lissom/tween/timeline.hpp>
#include <lissom/value/color.hpp>

#include "support/allocations.hpp"
#include "support/misuse.hpp"

#include <gtest/gtest.h>

#include <array>
#include <chrono>
#include <cmath>
#include <limits>
#include <memory>
#include <string>
#include <vector>

namespace {

using namespace lissom;

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();
constexpr double infinite = std::numeric_limits<double>::infinity();

Tween<float, Linear> ramp(double seconds, float from = 0, float to = 100) { return {from, to, seconds}; }

TEST(Timeline, PlacesTweens) {
  std::array<float, 6> x{};
  Timeline timeline;
  timeline.then(ramp(2), x.data())
      .with(ramp(4), &x[1])
      .wait(std::chrono::milliseconds(1000))
      .label("five")
      .add(ramp(4), &x[2], At{0.5})
      .add(ramp(4), &x[3], At::previous_start(0.5))
      .add(ramp(8), &x[4], At{std::string("five"), -4})
      .add(ramp(10), &x[5], At::previous_end(-8));
  EXPECT_EQ(timeline.duration(), 11);
  EXPECT_EQ(timeline.time_of("five"), 5);
  EXPECT_FALSE(timeline.time_of("six"));
  timeline.update(1.5);
  EXPECT_EQ(x, (std::array<float, 6>{75, 37.5, 25, 12.5, 6.25, 5}));
  timeline.delay(1).seek("five");
  EXPECT_EQ(x, (std::array<float, 6>{100, 100, 100, 100, 50, 40}));
  EXPECT_NEAR(timeline.update(7), 1, 1e-12);
}

TEST(Timeline, StaggersValuesAndPointers) {
  std::vector<float> row(3, -1);
  float a = -1;
  float b = -1;
  Timeline timeline;
  timeline.stagger(ramp(1), row, 0.25).stagger(ramp(1), {&a, &b}, 0.5, At::previous_start());
  timeline.stagger(ramp(1), std::vector<float*>{}, 1).update(0.5);
  EXPECT_EQ(timeline.duration(), 1.5);
  EXPECT_EQ(row, (std::vector<float>{50, 25, 0}));
  EXPECT_EQ(a, 50);
  EXPECT_EQ(b, 0);
}

TEST(Timeline, TakesAnyValueCurveAndTarget) {
  struct alignas(64) Setter {
    int seen = 0;
    Setter& operator=(int value) {
      seen = value;
      return *this;
    }
  } setter;
  Rgba8 color{};
  double wide = 0;
  Timeline timeline;
  timeline.then(Tween{0, 100, 1, [](double t) { return t * t; }}, &setter)
      .with(Tween{Rgba8{47, 158, 68, 255}, Rgba8{224, 49, 49, 255}, 1}, &color)
      .with(Tween<float>{0, 8, 1, Out<Cubic>{}}, &wide)
      .update(0.5);
  EXPECT_EQ(setter.seen, 25);
  EXPECT_EQ(color, (Rgba8{136, 104, 59, 255}));
  EXPECT_EQ(wide, 7);
}

TEST(Timeline, LoopsAsATweenDoes) {
  for (const auto& [loop, expected] : {std::pair{Loop::rewind, 0.1825903}, {Loop::replay, 1.0641366}}) {
    double x = 0;
    Timeline timeline;
    timeline.then(Tween{0.0, 1.0, 1, Back{}}, &x).loops(2, loop).update(1.25);
    EXPECT_NEAR(x, expected, 1e-7);
  }
}

TEST(Timeline, GivesASharedTargetToTheLatestStart) {
  float x = -1;
  Timeline timeline;
  timeline.add(ramp(1, 300, 400), &x, At{0.1 + 0.2}).add(ramp(1, 500, 600), &x, At{0.3});
  timeline.add(ramp(9, 7, 8), &x, At{0.2}).update(0);
  EXPECT_EQ(x, 7);
  timeline.update(0.8);
  EXPECT_FLOAT_EQ(x, 550);
  timeline.update(4);
  EXPECT_EQ(x, 600);
}

TEST(Timeline, SharesAVectorWithItsMembers) {
  using Pair = std::array<float, 2>;
  Pair point{};
  Timeline timeline;
  timeline.add(ramp(4, 10, 50), &point[1], At{1}).add(ramp(4, 10, 50), point.data(), At{2});
  timeline.add(Tween{Pair{0, 0}, Pair{8, 8}, 8}, &point, At{0}).add(Tween{Pair{1, 1}, Pair{2, 2}, 1}, &point, At{4});
  const std::array<Pair, 6> expected{{{0.5, 0.5}, {1.5, 15}, {15, 25}, {25, 35}, {1.5, 1.5}, {2, 2}}};
  for (std::size_t from = 0; from < expected.size(); ++from)
    for (std::size_t to = 0; to < expected.size(); ++to) {
      timeline.seek(static_cast<double>(from) + 0.5).seek(static_cast<double>(to) + 0.5);
      EXPECT_EQ(point, expected[to]) << from << " to " << to;
    }
}

struct Counter {
  int* writes;
  Counter& operator=(float /*value*/) {
    ++*writes;
    return *this;
  }
};

TEST(Timeline, WritesOnlyWhatAStepTouches) {
  int writes = 0;
  std::vector<Counter> targets(2000, {&writes});
  Timeline inner;
  Timeline outer;
  inner.stagger(ramp(1), targets, 1);
  outer.then(std::move(inner)).update(0.5);
  EXPECT_GE(std::exchange(writes, 0), 2000);
  outer.update(0.25);
  EXPECT_EQ(std::exchange(writes, 0), 1);
  outer.update(10);
  EXPECT_EQ(writes, 11);
}

TEST(Timeline, DoesNotRewriteEverythingForEachCueOfAnInstant) {
  int writes = 0;
  int calls = 0;
  std::vector<Counter> targets(500, {&writes});
  Timeline timeline;
  for (Counter& target : targets)
    timeline.with(std::move(Timeline().then(ramp(1), &target).cue([&] { ++calls; }).loops(2)));
  timeline.update(1.5);
  EXPECT_EQ(calls, 500);
  EXPECT_LT(writes, 500 * 8);
}

TEST(Timeline, EndsOnStepN) {
  for (int steps = 1; steps < 200; ++steps) {
    float x = 0;
    Timeline timeline;
    timeline.then(ramp(0.1), &x).then(ramp(0.2, 5, 6), &x);
    for (int i = 0; i < steps; ++i) {
      ASSERT_FALSE(timeline.finished());
      timeline.update(0.3F / static_cast<float>(steps));
    }
    ASSERT_TRUE(timeline.finished()) << steps;
    ASSERT_EQ(x, 6);
  }
}

TEST(Timeline, IsALinkOfAChain) {
  float x = -1;
  auto before = ramp(0.002);
  auto after = ramp(1);
  Timeline timeline;
  timeline.then(ramp(0.1), &x);
  update_chain(0.001, before, timeline, after);
  EXPECT_EQ(x, -1);
  update_chain(0.015, before, timeline, after);
  EXPECT_FLOAT_EQ(x, 14);
  EXPECT_NEAR(update_chain(2, before, timeline, after), 0.914, 1e-12);
}

TEST(Timeline, GoesOnWhenExtended) {
  float x = 0;
  int calls = 0;
  Timeline timeline;
  EXPECT_EQ(timeline.update(3), 3);
  timeline.then(ramp(1), &x).cue([&] { ++calls; }).update(5);
  timeline.then(ramp(2, 100, 200), &x).cue([&] { calls += 10; }, At{0.5}).cue([&] { calls += 100; });
  timeline.update(1);
  EXPECT_EQ(x, 150);
  timeline.update(1);
  EXPECT_EQ(calls, 101);
}

TEST(Timeline, OwnsItsCallbacksAndUsesItsResource) {
  auto token = std::make_shared<int>();
  std::vector<std::byte> buffer(1 << 16);
  std::pmr::monotonic_buffer_resource memory(buffer.data(), buffer.size(), std::pmr::null_memory_resource());
  auto move_only = [token, step = std::make_unique<int>(3)] { *token += *step; };
  const auto play = [&] {
    Timeline inner(&memory);
    Timeline outer(&memory);
    inner.label("a name too long for a small string").cue(std::move(move_only));
    outer.then(std::move(inner));
    Timeline moved = std::move(outer);
    moved.update(0);
  };
  EXPECT_EQ(test::allocations_in(play), 0U);
  EXPECT_EQ(*token, 3);
  EXPECT_EQ(token.use_count(), 1);
}

template <class Action> void expect_misuse(const char* cause, const Action& action) {
  const std::string reported = test::misuse_in(action);
  EXPECT_NE(reported.find(cause), std::string::npos) << "wanted: " << cause << "\nreported: " << reported;
}

TEST(Timeline, CannotBeUpdatedExtendedOrMovedByItsCue) {
  Timeline timeline;
  std::string heard;
  timeline.wait(1).cue([&] {
    expect_misuse("cannot update", [&] { timeline.update(1); });
    expect_misuse("cannot add", [&] { timeline.wait(1); });
    expect_misuse("cannot move", [&] { timeline = Timeline(); });
    expect_misuse("cannot move", [&] { Timeline().then(std::move(timeline)); });
    heard += 'a';
  });
  EXPECT_EQ(timeline.update(3), 2);
  EXPECT_EQ(heard, "a");
}

TEST(Timeline, ReportsBadInputAndAddsNothing) {
  float x = -1;
  Timeline timeline;
  timeline.wait(1).label("here");
  expect_misuse("no label \"there\"", [&] { timeline.add(ramp(1), &x, At{"there"}); });
  expect_misuse("no label \"there\"", [&] { timeline.seek("there"); });
  expect_misuse("already has a label \"here\"", [&] { timeline.label("here", At{5}); });
  for (const double bad : {-2.0, not_a_number, infinite}) {
    expect_misuse("a place", [&] { timeline.add(ramp(1), &x, At{bad}); });
    expect_misuse("a place", [&] { timeline.cue([&] { x = 1; }, At{"here", bad}); });
    expect_misuse("a place", [&] { timeline.label("new", At::end(bad)); });
    expect_misuse("a wait", [&] { timeline.wait(bad); });
    expect_misuse("a stagger", [&] { timeline.stagger(ramp(1), {&x}, bad); });
  }
  expect_misuse("null", [&] { timeline.stagger(ramp(1), {&x, static_cast<float*>(nullptr)}, 1); });
  expect_misuse("paused", [&] { timeline.then(ramp(1).pause(), &x); });
  expect_misuse("reversed", [&] { timeline.then(std::move(Timeline().wait(1).reverse())); });
  expect_misuse("longer", [&] { timeline.then(ramp(1e29).time_scale(1e-9), &x); });
  expect_misuse("itself", [&] { timeline.then(std::move(timeline)); });
  EXPECT_EQ(timeline.update(3), 2);
  EXPECT_EQ(x, -1);

  timeline.then(ramp(1).loops(forever), &x);
  expect_misuse("after an endless", [&] { timeline.then(ramp(1), &x); });
  expect_misuse("after an endless", [&] { timeline.wait(1); });
  expect_misuse("after an endless", [&] { timeline.cue([] {}, At::previous_end()); });
  expect_misuse("count of plays", [&] { timeline.loops(0); });
}

TEST(Timeline, NestsUpToItsLimit) {
  float x = 0;
  Timeline timeline;
  timeline.then(ramp(1), &x);
  for (int level = 1; level < Timeline::most_levels; ++level)
    timeline = std::move(Timeline().then(std::move(timeline)));
  expect_misuse("32 deep", [&] { Timeline().then(std::move(timeline)); });
  timeline.update(0.5);
  EXPECT_EQ(x, 50);
}

} // namespace
