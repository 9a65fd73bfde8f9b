#include <lissom/curve/keyframes.hpp>
#include <lissom/tween/chain.hpp>
#include <lissom/tween/relative.hpp>
#include <lissom/tween/timeline.hpp>
#include <lissom/value/color.hpp>

#include "support/allocations.hpp"
#include "support/misuse.hpp"

#include <gtest/gtest.h>

#include <algorithm>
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

TEST(Timeline, BreaksATieWithANestedTweenByTheOrderOfAdding) {
  float x = 0;
  Timeline inner;
  inner.add(ramp(1, 1, 2), &x, At{0.1});
  Timeline timeline;
  timeline.add(std::move(inner), At{0.1}).add(ramp(1, 3, 4), &x, At{0.2}).update(9);
  EXPECT_EQ(x, 4);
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

TEST(Timeline, CannotBeUpdatedByItsCue) {
  Timeline timeline;
  std::string reported;
  timeline.wait(1).cue([&] { reported = test::misuse_in([&] { timeline.update(1); }); });
  EXPECT_EQ(timeline.update(3), 2);
  EXPECT_NE(reported.find("update"), std::string::npos) << reported;
}

TEST(Timeline, ReportsMisuseAndAddsNothing) {
  float x = -1;
  Timeline timeline;
  timeline.wait(1).label("here");
  expect_misuse("no label \"there\"", [&] { timeline.add(ramp(1), &x, At{"there"}); });
  expect_misuse("no label \"there\"", [&] { timeline.seek("there"); });
  expect_misuse("already has a label \"here\"", [&] { timeline.label("here", At{5}); });
  expect_misuse("null", [&] { timeline.then(ramp(1), static_cast<float*>(nullptr)); });
  expect_misuse("null", [&] { timeline.stagger(ramp(1), {static_cast<float*>(nullptr)}, 1); });
  expect_misuse("itself", [&] { timeline.then(std::move(timeline)); });
  EXPECT_EQ(timeline.update(3), 2);
  EXPECT_EQ(x, -1);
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

TEST(TimelineNumbers, NegativeAndNanPlacesWaitsAndStaggersAreZero) {
  for (const double odd : {-0.2, -infinite, not_a_number}) {
    std::array<float, 4> x{};
    Timeline timeline;
    timeline.add(ramp(1), x.data(), At::end(odd)).add(ramp(1), &x[1], At{odd}).wait(odd);
    timeline.stagger(ramp(1), {&x[2], &x[3]}, odd, At{0}).update(0.25);
    EXPECT_EQ(x, (std::array<float, 4>{25, 25, 25, 25})) << odd;
    EXPECT_EQ(timeline.duration(), 1) << odd;
  }
}

TEST(TimelineNumbers, NegativeAndNanDurationsAreZero) {
  for (const double odd : {-1.0, not_a_number}) {
    float x = 0;
    Timeline timeline;
    EXPECT_EQ(timeline.then(ramp(odd), &x).update(0.5), 0.5);
    EXPECT_EQ(x, 100);
  }
}

TEST(TimelineNumbers, ANegativeDelayStartsThatFarIn) {
  float x = 0;
  float y = 0;
  Timeline timeline;
  timeline.wait(1).then(ramp(1).delay(-0.25), &x).with(ramp(0.5).delay(not_a_number), &y).seek(1);
  EXPECT_EQ(x, 25);
  EXPECT_EQ(timeline.duration(), 1.75);
  timeline.update(0.25);
  EXPECT_EQ(x, 50);
  EXPECT_EQ(y, 50);
}

TEST(TimelineNumbers, ZeroLoopsPlayOnceAndNegativeOnesNeverEnd) {
  float x = 0;
  Timeline timeline;
  EXPECT_EQ(timeline.then(ramp(1).loops(0), &x).loops(0).total_duration(), 1);
  EXPECT_EQ(timeline.loops(-2).update(7.25), 0);
  EXPECT_EQ(x, 25);
}

TEST(TimelineNumbers, NothingBeginsAfterWhatNeverEnds) {
  for (const auto& endless : {ramp(1, 5).time_scale(0), ramp(infinite, 5), ramp(1, 5, 5).loops(forever)}) {
    float held = 0;
    float later = 0;
    float beside = 0;
    Timeline timeline;
    timeline.then(endless, &held).then(ramp(1, 7), &later).cue([] { ADD_FAILURE(); }).wait(1);
    timeline.add(ramp(1), &beside, At{1});
    EXPECT_EQ(timeline.update(1e9) + timeline.update(infinite), 0);
    EXPECT_EQ(held, 5);
    EXPECT_EQ(later, 7);
    EXPECT_EQ(beside, 100);
    EXPECT_FALSE(timeline.finished());
  }
}

TEST(TimelineNumbers, AnInfinitePlaceIsNeverReached) {
  float x = 0;
  Timeline timeline;
  timeline.add(ramp(1, 7), &x, At{infinite}).cue([] { ADD_FAILURE(); }, At{infinite}).update(1e9);
  EXPECT_EQ(x, 7);
}

TEST(TimelineNumbers, AnInfiniteStepEndsWhatCanEndAndFreezesNothing) {
  float x = 0;
  Timeline timeline;
  timeline.then(ramp(1), &x).update(infinite);
  EXPECT_TRUE(timeline.finished());
  EXPECT_EQ(x, 100);

  Timeline endless;
  endless.then(ramp(1).loops(forever), &x).update(infinite);
  const float before = x;
  endless.update(0.25);
  EXPECT_NEAR(std::fmod(x - before + 100, 100), 25, 1e-3);
}

TEST(TimelineNumbers, WhatRunsBackwardPlaysFromItsEndAndWhatIsPausedPlays) {
  std::array<float, 4> x{};
  Timeline inner;
  inner.then(ramp(1), &x[3]).reverse();
  Timeline timeline;
  timeline.then(ramp(2).time_scale(-2), x.data()).with(ramp(1).reverse(), &x[1]).with(ramp(1).pause(), &x[2]);
  timeline.with(std::move(inner)).update(0.25);
  EXPECT_EQ(x, (std::array<float, 4>{75, 75, 25, 75}));
  EXPECT_EQ(timeline.update(1), 0.25);
  EXPECT_EQ(x, (std::array<float, 4>{0, 0, 100, 0}));
}

TEST(TimelineNumbers, ANegativeTimeScaleRunsBackwardAndNanChangesNothing) {
  float x = 0;
  Timeline timeline;
  timeline.then(ramp(1), &x).update(0.75);
  timeline.time_scale(-1).time_scale(not_a_number).update(0.5);
  EXPECT_EQ(x, 25);
}

TEST(TimelineNumbers, AStaggerOfOneElementPlaysWhateverItsSpacing) {
  for (const double each : {infinite, not_a_number}) {
    float x = 0;
    Timeline timeline;
    timeline.stagger(ramp(1), {&x}, each).update(0.25);
    EXPECT_EQ(x, 25);
    EXPECT_EQ(timeline.duration(), 1);
  }
}

TEST(TimelineNumbers, WholeEndsOnAFloatTargetAreNotRounded) {
  float x = 0;
  Timeline timeline;
  timeline.then(Tween{0, 1, 1.0}, &x).update(0.25);
  EXPECT_EQ(x, 0.25);
}

TEST(TimelineNumbers, StepsAreReachedOnTimeAndNotInTheDelay) {
  int frame = 0;
  float x = 0;
  Timeline timeline;
  timeline.then(Tween{0, 10, 1, Steps{10}}, &frame).with(Tween{40.F, 80.F, 1, Steps{4, Jump::start}}.delay(1), &x);
  for (int i = 0; i < 8; ++i) timeline.update(0.1);
  EXPECT_EQ(frame, 8);
  EXPECT_EQ(x, 40);
}

TEST(TimelineNumbers, KeyframesPlayWhole) {
  float x = 0;
  Timeline timeline;
  timeline.then(Tween<float>{0, 100, 1, Keyframes::from({{0, 0}, {2, 1}}).value()}, &x).update(0.5);
  EXPECT_EQ(x, 50);
  timeline.update(0.5);
  EXPECT_EQ(x, 100);
}

TEST(TimelineControls, ReversingToTheStartUndoesAnInstantThere) {
  float shown = -1;
  Timeline timeline;
  timeline.then(ramp(0), &shown).wait(1).update(1);
  EXPECT_EQ(shown, 100);
  timeline.reverse().update(1);
  EXPECT_EQ(shown, 0);
  timeline.reverse().update(0.25);
  EXPECT_EQ(shown, 100);
}

TEST(TimelineControls, PlayingOneWayAgainChangesNothing) {
  float x = 0;
  Timeline hover;
  hover.then(ramp(1), &x).pause();
  for (const float expected : {25.F, 50.F, 75.F, 100.F, 100.F}) {
    hover.play_forward().update(0.25);
    EXPECT_EQ(x, expected);
  }
  for (const float expected : {75.F, 50.F, 25.F, 0.F, 0.F}) {
    hover.play_backward().update(0.25);
    EXPECT_EQ(x, expected);
  }
  EXPECT_TRUE(hover.play_backward().finished());
  hover.play_forward().update(0.5);
  hover.play_backward().update(0.25);
  EXPECT_EQ(x, 25);
}

TEST(TimelineControls, FinishGoesToTheEndThatItFaces) {
  float x = 0;
  Timeline timeline;
  EXPECT_TRUE(timeline.then(ramp(1), &x).pause().finish().finished());
  EXPECT_EQ(x, 100);
  EXPECT_TRUE(timeline.reverse().finish().finished());
  EXPECT_EQ(x, 0);
}

TEST(TimelineControls, FinishEndsAnEndlessLoopWithItsPlay) {
  for (const auto& [loop, expected] : {std::pair{Loop::restart, 100.F}, {Loop::rewind, 0.F}, {Loop::replay, 0.F}}) {
    float x = 0;
    Timeline timeline;
    timeline.then(ramp(1), &x).loops(forever, loop).update(3.25);
    EXPECT_TRUE(timeline.finish().finished());
    EXPECT_EQ(timeline.time(), 4);
    EXPECT_EQ(x, expected);
  }
}

TEST(TimelineControls, OneThatHoldsAnEndlessLoopIsBackAtItsStartOnStepN) {
  float x = 0;
  Timeline timeline;
  timeline.then(ramp(1).loops(forever), &x).update(0.4);
  timeline.reverse();
  for (int i = 0; i < 4; ++i) timeline.update(0.1);
  EXPECT_TRUE(timeline.finished());
}

TEST(TimelineControls, FinishEndsAnEndlessTweenWhenAllElseHas) {
  float x = 0;
  float glow = 0;
  Timeline timeline;
  timeline.then(ramp(2.5), &x).with(ramp(1).loops(forever), &glow).update(0.25);
  EXPECT_TRUE(timeline.finish().finished());
  EXPECT_EQ(x, 100);
}

TEST(TimelineControls, RestsBetweenPlays) {
  float x = 0;
  Timeline timeline;
  timeline.then(ramp(1), &x).loops(3).loop_delay(0.5);
  EXPECT_EQ(timeline.total_duration(), 4);
  for (const float expected : {62.5F, 100.F, 37.5F, 100.F, 12.5F, 75.F}) {
    timeline.update(0.625);
    EXPECT_EQ(x, expected);
  }
  EXPECT_EQ(timeline.update(1), 0.75);
}

TEST(TimelineControls, ATemporaryStaysAlive) {
  auto&& timeline = Timeline().delay(1).loops(2);
  EXPECT_EQ(timeline.wait(1).total_duration(), 3);
}

TEST(TimelineGrowth, LeavesTheTargetsOfFinishedTweens) {
  float x = 0;
  float y = 0;
  Timeline timeline;
  timeline.then(ramp(1), &x).update(2);
  x = 7;
  timeline.then(ramp(1), &y).update(0.5);
  EXPECT_EQ(x, 7);
  EXPECT_EQ(y, 50);
}

TEST(TimelineGrowth, AddingAndUpdatingByTurnsIsLinear) {
  int writes = 0;
  std::vector<Counter> targets(1000, {&writes});
  Timeline timeline;
  for (Counter& target : targets) timeline.then(ramp(1), &target).update(1);
  EXPECT_TRUE(timeline.finished());
  EXPECT_LE(writes, 4 * 1000);
}

TEST(TimelineGrowth, ACueForEachStaggeredTweenIsLinear) {
  int writes = 0;
  int calls = 0;
  std::vector<Counter> targets(1000, {&writes});
  Timeline timeline;
  timeline.stagger(ramp(1), targets, 0.5);
  for (int i = 0; i < 1000; ++i) timeline.cue([&] { ++calls; }, At{0.5 * i + 0.25});
  timeline.update(1000);
  EXPECT_EQ(calls, 1000);
  EXPECT_LE(writes, 8 * 1000);
}

TEST(TimelineGrowth, NestedLoopsWithCuesAreLinear) {
  int writes = 0;
  int calls = 0;
  std::vector<Counter> targets(500, {&writes});
  Timeline timeline;
  for (Counter& target : targets)
    timeline.then(std::move(Timeline().then(ramp(1), &target).cue([&] { ++calls; }).loops(2)));
  timeline.loops(2).update(2000);
  EXPECT_EQ(calls, 4 * 500);
  EXPECT_LE(writes, 20 * 500);
}

TEST(TimelineRelative, TweenToWritesNothingUntilItStartsFromWhatIsThere) {
  float x = 0;
  Timeline timeline;
  timeline.wait(0.5).then(tween_to(100.F, 1).delay(0.5), &x);
  x = 20;
  timeline.update(0.75);
  EXPECT_EQ(x, 20);
  x = 60;
  timeline.update(0.5);
  EXPECT_EQ(x, 70);
}

TEST(TimelineRelative, TweenToGoesOnFromTheTweenBeforeWhateverTheSteps) {
  for (const int steps : {1, 2, 5, 40}) {
    float x = 0;
    Timeline timeline;
    timeline.then(ramp(4), &x).add(tween_to(45.F, 1), &x, At{1}).add(tween_to(5.F, 1), &x, At{2});
    for (int i = 0; i < steps; ++i) timeline.update(2.5 / steps);
    EXPECT_FLOAT_EQ(x, 25) << steps;
    timeline.reverse().update(1);
    EXPECT_FLOAT_EQ(x, 35) << steps;
    timeline.update(1);
    EXPECT_FLOAT_EQ(x, 12.5) << steps;
  }
}

TEST(TimelineRelative, TweenToGoesBackToWhereItBeganAndCapturesAnew) {
  float x = 20;
  Timeline timeline;
  timeline.wait(1).then(tween_to(100.F, 1), &x).then(tween_to(0.F, 1), &x).seek(2.25);
  EXPECT_EQ(x, 75);
  timeline.play_backward().update(9);
  EXPECT_EQ(x, 20);
  x = 60;
  timeline.play_forward().update(1.5);
  EXPECT_EQ(x, 80);
}

TEST(TimelineRelative, TweenByAddsToOtherMotionAndComesOffAgain) {
  float x = 0;
  float y = 3;
  Timeline timeline;
  timeline.then(ramp(4), &x).add(tween_by(8.F, 1), &x, At{1}).with(tween_by(8.F, 1), &y).with(tween_by(4.F, 2), &y);
  timeline.update(1.5);
  EXPECT_EQ(x, 37.5 + 4);
  EXPECT_EQ(y, 3 + 4 + 1);
  timeline.update(1.5);
  EXPECT_EQ(x, 75 + 8);
  EXPECT_EQ(y, 3 + 8 + 4);
  timeline.reverse().update(2.5);
  EXPECT_EQ(x, 12.5);
  EXPECT_EQ(y, 3);
}

TEST(TimelineRelative, AWriteBetweenUpdatesCountsAsAMove) {
  float x = 0;
  Timeline timeline;
  timeline.then(tween_by(8.F, 1), &x).update(0.5);
  x += 100;
  timeline.update(0.5);
  EXPECT_EQ(x, 108);
}

TEST(TimelineRelative, PunchesAndShakesLeaveNoDrift) {
  float resting = 0.1F;
  float moving = 0;
  Timeline timeline;
  timeline.then(ramp(1, 0.3F, 0.7F), &moving);
  for (float* target : {&resting, &moving}) {
    timeline.add(punch(30.F, 0.7), target, At{0.1}).add(punch(-7.F, 0.9, 5), target, At{0.4});
    timeline.add(shake(9.F, 1.1), target, At{0.2});
  }
  float farthest = 0;
  for (const float end : {0.7F, 0.3F}) {
    for (int i = 0; i < 90; ++i) {
      timeline.update(1. / 60);
      farthest = std::max(farthest, std::abs(resting));
    }
    EXPECT_EQ(resting, 0.1F);
    EXPECT_EQ(moving, end);
    timeline.reverse();
  }
  EXPECT_GT(farthest, 10);
}

TEST(TimelineRelative, AShakeDependsOnItsSeedAndNotOnTheSteps) {
  const auto shaken = [](std::uint64_t seed, int steps) {
    float x = 0;
    Timeline timeline;
    timeline.then(shake(4.F, 1, {.seed = seed}), &x);
    for (int i = 0; i < steps; ++i) timeline.update(0.375 / steps);
    return x;
  };
  EXPECT_EQ(shaken(1, 1), shaken(1, 48));
  EXPECT_NE(shaken(1, 1), shaken(2, 1));
  EXPECT_LE(std::abs(shaken(1, 1)), 4);
}

TEST(TimelineRelative, NeverAllocatesOnceBuilt) {
  float x = 0;
  Timeline timeline;
  timeline.then(tween_to(1.F, 1), &x).with(shake(1.F, 1), &x).then(tween_by(1.F, 1), [&x] { return &x; });
  EXPECT_EQ(test::allocations_in([&] { timeline.seek(0.5).finish().reverse().update(9); }), 0U);
}

TEST(TimelineTargets, ASetterIsOwnedAndIsLeftAloneOnceItsObjectIsGone) {
  auto seen = std::make_shared<std::vector<float>>();
  float x = 0;
  Timeline timeline;
  const auto set = [](std::vector<float>& values, float value) {
    values.push_back(value);
    return value < 50;
  };
  timeline.then(ramp(1), [seen, set](float value) { return set(*seen, value); }).with(ramp(1), &x);
  for (int i = 0; i < 4; ++i) timeline.update(0.25);
  EXPECT_EQ(seen->back(), 50);
  EXPECT_EQ(x, 100);
  timeline = Timeline();
  EXPECT_EQ(seen.use_count(), 1);
}

TEST(TimelineTargets, AGetterFollowsAnObjectThatMovesOrGoes) {
  std::vector<float> row{20, 20};
  const auto element = [&row](std::size_t i) { return [&row, i] { return i < row.size() ? &row[i] : nullptr; }; };
  Timeline timeline;
  timeline.then(tween_to(100.F, 1), element(0)).with(tween_by(8.F, 1), element(1)).update(0.25);
  EXPECT_EQ(row, (std::vector<float>{40, 22}));
  row.reserve(1000);
  timeline.update(0.25);
  EXPECT_EQ(row, (std::vector<float>{60, 24}));
  row = std::vector<float>();
  EXPECT_EQ(timeline.update(1), 0.5);
}

} // namespace
