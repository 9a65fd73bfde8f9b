// Different kinds of tween and of target, on one value.
#include <lissom/tween/timeline.hpp>

#include "tween/pool_fixture.hpp"

#include <memory>
#include <vector>

namespace {

struct Turn {
  float x, y, z, w;
};

} // namespace

template <> inline constexpr bool lissom::is_rotation<Turn> = true;

namespace {

using namespace lissom;
using test::Pool;
using test::ramp;

void run(TweenPool& pool, double dt = 1.0 / 60) {
  while (!pool.empty()) pool.update(dt);
}

TEST_F(Pool, TakesOverThroughCallablesThatFindOneObject) {
  std::vector<float> scales{0, 0};
  const auto find = [&scales] { return &scales.back(); };
  counted(pool.start(tween_to(100.F, 1), find));
  pool.update(0.25);
  scales.erase(scales.begin());
  pool.start(tween_to(0.F, 0.5).delay(0.25), find);
  pool.update(0.5);
  EXPECT_EQ(scales.back(), 25); // Half of the way back from 50.
  EXPECT_EQ(cancels, 1);
  pool.start(ramp(1, 8), &scales.back());
  EXPECT_EQ(pool.size(), 1U);
}

TEST_F(Pool, LetsGoOfAPointerOnceItsTweenByHasEnded) {
  auto value = std::make_unique<float>(0.F);
  float* found = value.get();
  pool.start(tween_to(100.F, 2), [&found] { return found; });
  pool.start(tween_by(10.F, 0.25), value.get());
  pool.update(0.5);
  found = nullptr;
  const float last = *value;
  pool.update(0.1);
  EXPECT_TRUE(pool.empty());
  EXPECT_EQ(*value, last);
}

TEST_F(Pool, EndsOnTheTweenToThatFollowsATweenByAtAnyFrameRate) {
  for (const double dt : {1.0 / 30, 1.0 / 60, 0.5, 9.0}) {
    for (const double delay : {0.5, 0.51}) {
      x = 0;
      pool.start(tween_by(10.F, 0.5), &x);
      pool.start(tween_to(100.F, 1).delay(delay), &x);
      run(pool, dt);
      EXPECT_EQ(x, 100) << dt;
    }
  }
}

TEST_F(Pool, AddsAcrossTimelines) {
  Timeline hit;
  Timeline slide;
  x = y = 0;
  pool.start(std::move(hit.then(punch(10.F, 1), &x)));
  pool.start(tween_to(100.F, 0.2), &x);
  pool.start(std::move(slide.then(ramp(1, 100), &y)));
  pool.start(tween_by(10.F, 0.5), &y);
  run(pool);
  EXPECT_EQ(x, 100);
  EXPECT_EQ(y, 110);
}

TEST_F(Pool, HandsOverBetweenAPointerAndACallableAfterADelay) {
  counted(pool.start(ramp(10, 100), [this] { return &x; }));
  pool.start(Tween{500.F, 600.F, 1}.delay(0.5), &x);
  counted(pool.start(ramp(1, 100), &y));
  pool.start(tween_to(0.F, 1).delay(0.5), [this] { return &y; });
  pool.update(0.25);
  EXPECT_EQ(xyz(), (test::Three{2.5F, 25, -1}));
  pool.update(0.75);
  EXPECT_EQ(xyz(), (test::Three{550, 25, -1}));
  EXPECT_EQ(cancels, 2);
}

TEST_F(Pool, KeepsATimelinesAdditionOnTopThroughAPauseAndACapture) {
  Timeline timeline;
  x = 0;
  const TweenId id = pool.start(std::move(timeline.then(tween_by(100.F, 1), &x).wait(1)));
  pool.update(0.5);
  pool.start(tween_to(8.F, 2), &x);
  pool.pause(id);
  pool.update(0.5);
  EXPECT_EQ(x, 52);
  pool.resume(id);
  pool.update(0.5);
  pool.update(0.5);
  EXPECT_EQ(x, 106);
}

TEST_F(Pool, KeepsWhatATimelineHasAddedWhenACueCancelsIt) {
  Timeline adding;
  Timeline stopping;
  x = 0;
  const TweenId id = pool.start(std::move(adding.then(tween_by(100.F, 1), &x)));
  pool.start(std::move(stopping.cue([&] { pool.cancel(id); }, At{0.6})));
  pool.update(0.5);
  pool.update(0.25);
  EXPECT_EQ(x, 50);
}

TEST(Timeline, FinishesWhenASetterSaysSo) {
  float x = 0;
  Timeline timeline;
  const auto set = [&](float value) {
    x = value;
    if (value == 50) timeline.finish();
  };
  timeline.then(ramp(1, 100), set).update(0.5);
  EXPECT_EQ(x, 100);
}

TEST(Timeline, TakesANewKindOfLoopInMidPlay) {
  float x = 0;
  Timeline timeline;
  timeline.then(Tween{0.F, 100.F, 1, Quad{}}, &x).loops(2, Loop::rewind).update(1.25);
  timeline.loops(2, Loop::replay).update(0.25);
  EXPECT_EQ(x, 75);
}

TEST_F(Pool, FinishesATimelineFromItsOwnCue) {
  Timeline timeline;
  TweenId id;
  timeline.then(ramp(1, 100), &x).cue([&] { pool.finish(id); }, At{0.25}).cue([this] { y = 1; });
  id = counted(pool.start(std::move(timeline)));
  pool.update(0.5);
  EXPECT_EQ(xyz(), (test::Three{100, 1, -1}));
  EXPECT_EQ(calls, 1);
}

TEST_F(Pool, FinishesASetterBeneathAPunch) {
  const TweenId id = pool.start(ramp(1, 100), [this](float value) { x = value; });
  pool.start(punch(10.F, 0.6), &x);
  pool.update(0.1);
  pool.finish(id);
  run(pool);
  EXPECT_EQ(x, 100);
}

TEST_F(Pool, AsksEachCallableAFewTimesWhenManyTweensByEnd) {
  std::vector<float> values(500);
  int asked = 0;
  for (float& value : values) {
    const auto find = [&asked, &value] {
      ++asked;
      return &value;
    };
    pool.start(tween_to(100.F, 2), find);
    pool.start(tween_by(10.F, 0.25), find);
  }
  asked = 0;
  pool.update(0.5);
  EXPECT_EQ(values.back(), 35);
  EXPECT_LT(asked, 500 * 10);
}

TEST_F(Pool, RoundsAndSaturatesRealEndsOnAWholeTarget) {
  std::uint8_t byte = 0;
  int whole = 0;
  pool.start(Tween{0.F, 255.F, 1, Out<Back>{}}, &byte);
  pool.start(ramp(1, 6.5F), &whole);
  pool.update(0.6);
  EXPECT_EQ(byte, 255);
  EXPECT_EQ(whole, 4);
}

TEST_F(Pool, CountsThePlaysOfAnEndlessLoopForYears) {
  const TweenId id = pool.start(ramp(0.125).loops(-1), &x);
  pool.update(1e8);
  pool.update(0.0625);
  EXPECT_EQ(pool.time(id), 1e8 + 0.0625);
  EXPECT_TRUE(info(id).is_on_fast_path);
}

TEST_F(Pool, TurnsQuaternionsOnTheFastPath) {
  Turn turn{};
  // The far sign of a quarter turn.
  const TweenId id = pool.start(Tween{Turn{0, 0, 0, 1}, Turn{0, 0, -0.70710678F, -0.70710678F}, 3}, &turn);
  pool.update(1);
  EXPECT_TRUE(info(id).is_on_fast_path);
  EXPECT_NEAR(turn.z, 0.25881905, 1e-6); // The sine of 15 degrees.
  EXPECT_NEAR(pool.value<Turn>(id).value_or(Turn{}).w, 0.96592583, 1e-6);
  pool.retarget(id, Turn{0, 0, 0, 1});
  pool.update(1.5);
  EXPECT_NEAR(turn.z, 0.13052619, 1e-6);
}

TEST(Timeline, CapturesNothingWhilePaused) {
  float x = 0;
  Timeline timeline;
  timeline.then(tween_to(100.F, 1), &x).pause().update(0.1);
  x = 80;
  timeline.play_forward().update(0.5);
  EXPECT_EQ(x, 90);
}

TEST(Timeline, RepeatsANestedTweenByAndTweenTo) {
  float x = 0;
  Timeline inner;
  Timeline timeline;
  inner.then(tween_by(40.F, 0.5), &x).then(tween_to(20.F, 0.25), &x).loops(2);
  timeline.then(std::move(inner)).update(1);
  EXPECT_EQ(x, 20);
  timeline.restart();
  EXPECT_EQ(x, 0);
}

} // namespace
