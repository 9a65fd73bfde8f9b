// The pool's clocks, controls, groups and arrays.
#include <lissom/curve/keyframes.hpp>
#include <lissom/tween/timeline.hpp>

#include "support/levels.hpp"
#include "support/misuse.hpp"
#include "tween/pool_fixture.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <limits>
#include <list>
#include <string>
#include <vector>

namespace {

struct Text {
  std::string letters;
};

} // namespace

/// Types `b` out, letter by letter.
template <> struct lissom::Interpolator<Text> {
  static Text lerp(const Text& /*a*/, const Text& b, float t) {
    return {b.letters.substr(0, lissom::lerp(std::size_t{0}, b.letters.size(), t))};
  }
};

namespace {

using namespace lissom;
using namespace lissom::test;

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN(), endless = math::infinity;

TEST_F(Pool, WritesExactlyTheEndOnTheLastOfEqualSteps) {
  test::on_every_level([&] {
    for (int steps = 1; steps <= 150; ++steps) {
      std::array<float, 3> vector{};
      Angle angle;
      pool.start(Tween{1e8F, 0.1F, 0.7, Out<Elastic>{}}, &x);
      pool.start(Tween{1e8F, 0.1F, 0.1, Expo{}}.loops(7), &y);
      pool.start(Tween{1e8F, 0.1F, 0.01, Sine{}}.delay(0.69), &z);
      pool.start(Tween<std::array<float, 3>>{{1e8F, 5, 0}, {0.1F, 5, 3}, 0.7, Back{}}, &vector);
      pool.start(Tween{Angle{6}, Angle{0.1F}, 0.7, SpringCurve{}}, &angle);
      for (int step = 0; step < steps; ++step) {
        ASSERT_EQ(pool.size(), 5U);
        pool.update(0.7F / static_cast<float>(steps));
      }
      ASSERT_EQ(pool.finished().size(), 5U);
      ASSERT_EQ((std::array{x, y, z, angle.radians}), (std::array{0.1F, 0.1F, 0.1F, 0.1F}));
      ASSERT_EQ(vector, (std::array{0.1F, 5.F, 3.F}));
    }
  });
}

TEST_F(Pool, RunsOtherTypesAndCallables) {
  Text text;
  double wide = 0;
  std::array<Angle, 2> turns{};
  const TweenId id = pool.start(Tween{Text{}, Text{"a line too long for a short string"}, 1}, &text);
  pool.start(Tween{0.F, 8.F, 1, [](float t) { return t * t; }}, &wide);
  pool.start(Tween<std::array<Angle, 2>>{{Angle{0}, Angle{6}}, {Angle{6}, Angle{0}}, 1}, &turns);
  pool.update(0.5);
  EXPECT_EQ(text.letters, "a line too long f");
  EXPECT_EQ(wide, 2);
  EXPECT_NEAR(turns[0].radians, 3 - math::pi, 1e-6);
  EXPECT_TRUE(pool.retarget(id, Text{"done"}));
  pool.update(0.5);
  EXPECT_EQ(pool.value<Text>(id).value_or(Text{}).letters, "do");
}

TEST_F(Pool, FinishesATweenOfNoLengthOnce) {
  counted(pool.start(ramp(0).loops(forever), &x));
  pool.update(0);
  pool.update(1);
  EXPECT_EQ(x, 1);
  EXPECT_EQ(calls, 1);
}

TEST_F(Pool, IgnoresBadStepsAndSurvivesHugeOnes) {
  pool.start(ramp(1), &x);
  pool.start(ramp(0), &y);
  pool.start(ramp(1e-9).loops(forever), &z);
  pool.update(-1);
  pool.update(std::nan(""));
  EXPECT_EQ(x + y + z, -3);
  pool.update(math::infinity);
  EXPECT_EQ(x + y, 2);
  EXPECT_TRUE(z >= 0 && z <= 1);
  EXPECT_EQ(pool.size(), 1U);
}

TEST_F(Pool, FreezesNothingByAnInfiniteStep) {
  on_both_paths([&] {
    start(ramp(1).loops(forever), &x);
    const TweenId paused = start(ramp(1).pause(), &y);
    start(ramp(1).time_scale(0), &z);
    pool.update(endless);
    EXPECT_EQ(pool.size(), 3U);
    const float before = x;
    pool.resume(paused);
    pool.update(0.25);
    EXPECT_NEAR(std::fmod(x - before + 1, 1), 0.25, 1e-6);
    EXPECT_EQ(y, 0.25F);
    EXPECT_EQ(z, 0);
  });
}

TEST_F(Pool, TakesEachNumberAtItsNearestMeaning) {
  const struct {
    Tween<float, Linear> tween;
    float value; // After a quarter of a second.
    bool is_running_later;
  } cases[] = {{ramp(-1), 1, false},
               {ramp(not_a_number), 1, false},
               {ramp(endless), 0, true},
               {ramp(1).delay(-0.25), 0.5F, false},
               {ramp(1).delay(-5.6e-17), 0.25F, false},
               {ramp(1).delay(-9), 1, false},
               {ramp(1).delay(not_a_number), 0.25F, false},
               {ramp(1).delay(endless), 0, true},
               {ramp(1).finish().time_scale(-1), 0.75F, false},
               {ramp(1).time_scale(endless), 1, false},
               {ramp(1).loops(0), 0.25F, false},
               {ramp(1).loops(-2), 0.25F, true}};
  on_every_level([&] {
    for (const auto& each : cases) {
      SCOPED_TRACE(&each - cases);
      const TweenId id = pool.start(each.tween, &x);
      pool.update(0.25);
      EXPECT_FLOAT_EQ(x, each.value);
      pool.update(1000);
      EXPECT_EQ(pool.cancel(id), each.is_running_later);
    }
  });
}

TEST_F(Pool, RunsBackwardAtANegativeTimeScale) {
  on_both_paths([&] {
    const TweenId id = counted(start(ramp(1), &x));
    counted(start(ramp(1), &y, Group{1}));
    pool.update(0.75);
    pool.time_scale(id, -1);
    pool.time_scale(Group{1}, -2);
    pool.time_scale(id, not_a_number);
    pool.time_scale(Group{1}, not_a_number);
    pool.update(0.25);
    EXPECT_EQ(xyz(), (Three{0.5F, 0.25F, -1}));
    pool.update(1);
    EXPECT_EQ(xyz(), (Three{0, 0, -1}));
    EXPECT_EQ(calls, 2);
  });
}

TEST_F(Pool, BlendsWholeEndsInTheTypeOfARealTarget) {
  double wide = 0;
  std::array<float, 2> values{};
  pool.start(Tween{0, 1, 1.0}, &x);
  pool.start(Tween{0, 1, 1.0}, &wide);
  pool.start(Tween{0, 1, 1.0}, [this](float value) { y = value; });
  pool.start(Tween{0, 1, 1.0}, values, Stagger{0});
  pool.update(0.25);
  EXPECT_EQ((Three{x, y, values[1]}), (Three{0.25F, 0.25F, 0.25F}));
  EXPECT_EQ(wide, 0.25);
}

TEST_F(Pool, RetargetsAndReadsANumberAsAnyNumber) {
  on_both_paths([&] {
    const TweenId id = start(ramp(1), &x);
    EXPECT_TRUE(pool.retarget(id, 1.2));
    pool.update(0.5);
    EXPECT_EQ(x, 0.6F);
    EXPECT_EQ(pool.value<double>(id).value_or(0), double{0.6F});
    EXPECT_EQ(pool.value<int>(id).value_or(0), 1);
    EXPECT_TRUE(pool.retarget(id, 5));
    pool.update(1);
    EXPECT_EQ(x, 5);
  });
}

TEST_F(Pool, TakesAStepThatRoundingAloneWouldMiss) {
  on_every_level([&] {
    int whole = 0;
    pool.start(Tween<int>{0, 10, 1, Steps{10}}, &whole);
    pool.start(Tween<float>{0, 10, 1, Steps{10}}, &x);
    for (int step = 1; step <= 10; ++step) {
      pool.update(0.1);
      EXPECT_EQ(whole, step);
      EXPECT_EQ(x, step);
    }
  });
}

TEST_F(Pool, ShowsTheStartDuringADelayAndPlaysKeyframesWhole) {
  const auto steps = Tween<float>{40, 80, 1, Steps{4, Jump::start}}.delay(0.75);
  const Tween<float> keys{0, 100, 1, Keyframes::from({{0, 0}, {1, 0.25}, {2, 1}}).value()};
  on_every_level([&] {
    std::vector<float> stepped(9);
    std::vector<float> keyed(9);
    pool.start(steps, &x);
    pool.start(keys, &y);
    pool.start(steps, stepped, Stagger{0.001});
    pool.start(keys, keyed, Stagger{0.03125});
    pool.update(0.5);
    EXPECT_EQ(x, 40);
    EXPECT_EQ(stepped[8], 40);
    EXPECT_NEAR(y, 25, 1e-4);
    EXPECT_NEAR(keyed[8], 12.5, 1e-4);
    pool.update(0.875);
    EXPECT_EQ((Three{x, y, keyed[8]}), (Three{70, 100, 100}));
    pool.clear();
  });
}

TEST_F(Pool, ChangesNothingOnARetargetToTheSameEnd) {
  on_both_paths([&] {
    const TweenId plain = counted(start(ramp(1, 4), &x));
    const TweenId smooth = counted(start(ramp(1, 4), &y));
    for (const float wanted : {1.F, 2.F, 3.F, 4.F}) {
      pool.retarget(plain, 4.F);
      pool.retarget_smoothly(smooth, 4.F);
      pool.update(0.25);
      EXPECT_EQ(xyz(), (Three{wanted, wanted, -1}));
    }
    EXPECT_EQ(calls, 2);
  });
}

TEST_F(Pool, ReturnsToTheFastPathOnceASmoothRetargetHasMerged) {
  const TweenId id = pool.start(ramp(1, 8), &x);
  pool.update(0.5);
  pool.retarget_smoothly(id, 0.F);
  pool.update(0.001);
  EXPECT_NEAR(x, 4.008, 2e-4);
  pool.update(0.749);
  EXPECT_FLOAT_EQ(x, 1);
  pool.update(0.125);
  EXPECT_FLOAT_EQ(x, 0.5F);
  EXPECT_TRUE(info(id).is_on_fast_path);
}

TEST_F(Pool, RestsBetweenPlays) {
  const auto tween = ramp(1).loops(2, Loop::rewind).loop_delay(1);
  Three values{};
  counted(pool.start(tween, &x));
  counted(pool.start(tween, values, Stagger{0.75}));
  pool.update(1.75);
  EXPECT_EQ(x, 1);
  EXPECT_EQ(values, (Three{1, 1, 0.25F}));
  pool.update(0.5);
  EXPECT_EQ(x, 0.75F);
  EXPECT_EQ(values, (Three{0.75F, 1, 0.75F}));
  pool.update(0.75);
  EXPECT_EQ(x, 0);
  EXPECT_EQ(calls, 1);
  pool.update(1.5);
  EXPECT_EQ(calls, 2);
}

TEST_F(Pool, PlaysInADirectionHoweverOftenItIsTold) {
  on_both_paths([&] {
    const TweenId id = counted(start(ramp(1).pause(), &x));
    for (const float wanted : {0.25F, 0.5F, 0.75F}) {
      EXPECT_TRUE(pool.play_forward(id));
      pool.update(0.25);
      EXPECT_EQ(x, wanted);
    }
    for (const float wanted : {0.5F, 0.25F, 0.F}) {
      EXPECT_TRUE(pool.play_backward(id));
      pool.update(0.25);
      EXPECT_EQ(x, wanted);
    }
    EXPECT_EQ(calls, 1);
    EXPECT_FALSE(pool.play_forward(id));
  });
}

TEST_F(Pool, FinishesADefaultTweenInItsFirstUpdate) {
  counted(pool.start(Tween<float>{}, &x));
  pool.update(0);
  EXPECT_EQ(x, 0);
  EXPECT_EQ(calls, 1);
}

TEST_F(Pool, ReportsMisuseAndCarriesOn) {
  Three values{};
  const TweenId id = pool.start(ramp(1), &x);
  const TweenId array = pool.start(ramp(1), values, Stagger{0.125});
  const auto reports = [](const char* word, const auto& action) {
    return test::misuse_in(action).find(word) != std::string::npos;
  };
  EXPECT_TRUE(reports("type", [&] { pool.retarget(id, Angle{2}); }));
  EXPECT_TRUE(reports("type", [&] { (void)pool.value<Angle>(id); }));
  EXPECT_TRUE(reports("array", [&] { pool.retarget(array, 2.F); }));
  EXPECT_TRUE(reports("reserve", [&] { pool.reserve(~std::size_t{0}); }));
  pool.on_finish(pool.start(ramp(0)), [&] { pool.update(1); });
  EXPECT_TRUE(reports("inside", [&] { pool.update(0.5); }));
  EXPECT_EQ(x, 0.5F);
  EXPECT_EQ(values.back(), 0.25F);
}

TEST_F(Pool, LeavesTheNextTweenInASlotAlone) {
  const TweenId first = pool.start(ramp(1), &x);
  pool.update(1);
  const TweenId second = pool.start(ramp(1), &y);
  ASSERT_EQ(first.slot, second.slot);
  EXPECT_FALSE(pool.cancel(first) || pool.cancel(TweenId{}) || pool.cancel(TweenId{99, 1}));
  EXPECT_TRUE(pool.contains(second));
}

TEST_F(Pool, TakesAHandleFromAnotherPoolAsStale) {
  TweenPool other;
  for (int round = 0; round < 100; ++round) {
    const TweenId own = pool.start(ramp(1), &x);
    const TweenId foreign = other.start(ramp(1), &y);
    ASSERT_FALSE(pool.contains(foreign) || pool.cancel(foreign) || pool.finish(foreign) || pool.pause(foreign));
    ASSERT_FALSE(pool.info(foreign) || pool.value<float>(foreign) || other.contains(own));
    ASSERT_TRUE(pool.cancel(own) && other.cancel(foreign));
  }
}

TEST_F(Pool, WritesNothingWhilePaused) {
  on_both_paths([&] {
    Three values{};
    const TweenId id = start(ramp(1, 10), &x);
    start(ramp(1, 10), &y, Group{1});
    pool.start(ramp(1, 10), values, Stagger{0}, Group{1});
    pool.update(0.5);
    pool.pause(id);
    pool.pause(Group{1});
    x = y = values[1] = 99;
    pool.update(0.25);
    EXPECT_EQ((Three{x, y, values[1]}), (Three{99, 99, 99}));
    pool.resume(id);
    pool.resume(Group{1});
    pool.update(0.25);
    EXPECT_EQ((Three{x, y, values[1]}), (Three{7.5F, 7.5F, 7.5F}));
  });
}

TEST_F(Pool, TakesZeroAsAGroupAndTheDefaultAsNone) {
  enum class Layer { game, menu };
  pool.start(ramp(1), &x, Group{Layer::game});
  pool.start(ramp(1), &y, Group{0});
  pool.start(ramp(1), &z);
  pool.time_scale(Group{0}, 2);
  pool.time_scale(Group{}, 3);
  pool.pause(Group{});
  EXPECT_EQ(pool.cancel(Group{}), 0U);
  pool.update(0.25);
  EXPECT_EQ(xyz(), (Three{0.5F, 0.5F, 0.25F}));
  EXPECT_EQ(pool.cancel(Group{Layer::game}), 2U);
}

TEST_F(Pool, PausesTheGameWhileTheMenuRuns) {
  enum class Layer { game = 1, menu };
  pool.pause(Group{Layer::game});
  pool.start(ramp(1), &x, Group{Layer::game});
  pool.start(ramp(1), &y, Group{Layer::menu});
  counted(pool.start(ramp(1), &z, Group{this}));
  pool.update(0.25);
  pool.resume(Group{Layer::game});
  pool.time_scale(Group{Layer::game}, 0.5);
  EXPECT_EQ(pool.cancel(Group{this}), 1U);
  pool.update(1);
  EXPECT_EQ((std::array{x, y, z}), (std::array{0.5F, 1.F, 0.25F}));
  EXPECT_EQ(calls, 0);
}

TEST_F(Pool, StaggersLongArraysInAnyLoop) {
  test::on_every_level([&] {
    for (const int plays : {1, 3, forever}) {
      for (const double stagger : {0., 1.3e-4, 0.37}) {
        std::vector<float> values(5003);
        const auto tween = Tween{2.F, 6.F, 0.3, Out<Back>{}}.delay(0.1).loops(plays, Loop::replay);
        const TweenId id = pool.start(tween, values, Stagger{stagger});
        for (int step = 1; step <= 4; ++step) {
          pool.update(0.2317);
          for (std::size_t i = 0; i < values.size(); ++i)
            ASSERT_NEAR(values[i], tween.value_at(step * 0.2317 - stagger * static_cast<double>(i)), 2e-5) << i;
        }
        EXPECT_EQ(pool.cancel(id), tween.total_duration() + stagger * 5002 > 4 * 0.2317);
      }
    }
  });
}

TEST_F(Pool, RevealsAnArrayWithTweensOfNoLength) {
  std::array<float, 3> values{};
  const TweenId id = pool.start(ramp(0), values, Stagger{1});
  pool.update(1.5);
  EXPECT_EQ(values, (std::array{1.F, 1.F, 0.F}));
  pool.reverse(id);
  pool.update(9);
  EXPECT_EQ(values, (std::array{0.F, 0.F, 0.F}));
}

TEST_F(Pool, StaggersByAnyNumber) {
  std::array<float, 1> one{};
  for (const double each : {endless, not_a_number}) { // What total / (n - 1) gives for one element.
    pool.start(ramp(1), one, Stagger{each});
    pool.update(0.25);
    EXPECT_EQ(one[0], 0.25F);
    pool.update(0.75);
    EXPECT_TRUE(pool.empty());
  }
  for (const double each : {-1., not_a_number, endless}) {
    Three values{};
    pool.start(ramp(1), values, Stagger{each});
    pool.update(0.5);
    EXPECT_EQ(values, (each == endless ? Three{0.5F, 0, 0} : Three{0.5F, 0.5F, 0.5F}));
    pool.clear();
  }
  std::vector<float> none;
  counted(pool.start(ramp(1), none, Stagger{1}));
  pool.update(1);
  EXPECT_EQ(calls, 1);
}

TEST_F(Pool, RunsAnArrayOfOneAsASingleTween) {
  std::array<float, 1> one{};
  const auto tween = ramp(1).delay(0.5).loops(forever, Loop::rewind);
  const std::array ids{pool.start(tween, &x), pool.start(tween, one, Stagger{3})};
  pool.update(1.75);
  for (const TweenId id : ids) {
    EXPECT_EQ(pool.progress(id), 0.75);
    EXPECT_EQ(pool.time(id), 1.75);
    pool.reverse(id);
  }
  pool.update(0.75);
  EXPECT_EQ(x, 0.5F);
  EXPECT_EQ(one[0], 0.5F);
  for (const TweenId id : ids) EXPECT_TRUE(pool.reverse(id) && pool.finish(id));
  EXPECT_EQ(x, 1);
  EXPECT_EQ(one[0], 1);
}

TEST_F(Pool, StaggersPointersAndRangesThatAreNotContiguous) {
  std::list<float> linked(3);
  counted(pool.start(ramp(1), std::array{&z, &x, &y}, Stagger{0.25}));
  counted(pool.start(ramp(1), linked, Stagger{0.25}));
  pool.update(0.75);
  EXPECT_EQ(xyz(), (Three{0.5F, 0.25F, 0.75F}));
  EXPECT_EQ(linked.back(), 0.25F);
  pool.update(0.5);
  EXPECT_EQ(calls, 0);
  pool.update(0.25);
  EXPECT_EQ(xyz(), (Three{1, 1, 1}));
  EXPECT_EQ(calls, 2);
}

TEST_F(Pool, RunsATimelineWithAHandleAGroupAndCallbacks) {
  int cues = 0;
  Timeline timeline;
  timeline.then(ramp(1), &x).cue([&] { ++cues; }).then(ramp(1, 8), &y).update(0.25);
  const TweenId id = counted(pool.start(std::move(timeline), Group{1}));
  EXPECT_EQ(timeline.total_duration(), 0); // NOLINT(bugprone-use-after-move)
  pool.time_scale(Group{1}, 2);
  pool.update(0.5);
  EXPECT_EQ(xyz(), (Three{1, 2, -1}));
  EXPECT_EQ(cues, 1);
  EXPECT_EQ(pool.time(id), 1.25);
  EXPECT_FALSE(pool.value<float>(id));

  pool.pause(Group{1});
  pool.update(9);
  EXPECT_EQ(y, 2);
  pool.resume(Group{1});
  pool.play_backward(id);
  pool.update(0.25);
  EXPECT_EQ(xyz(), (Three{0.75F, 0, -1}));
  pool.seek(id, 0.5);
  EXPECT_EQ(x, 0.5F);

  pool.play_forward(id);
  pool.finish(id);
  EXPECT_EQ(xyz(), (Three{1, 8, -1}));
  EXPECT_EQ(cues, 3);
  EXPECT_EQ(calls, 1);
  EXPECT_TRUE(pool.empty());
}

TEST_F(Pool, DescribesEachOfItsTweens) {
  using Kind = TweenInfo::Kind;
  Three values{};
  Timeline timeline;
  timeline.wait(4);
  const TweenId plain = pool.start(ramp(2).loops(3), &x, Group{7});
  const TweenId additive = pool.start(tween_by(1.F, 1).delay(1), &y);
  const TweenId array = pool.start(ramp(1), values, Stagger{0.5});
  const TweenId nested = pool.start(std::move(timeline));
  pool.cancel(pool.start(ramp(1)));
  pool.update(0.5);
  pool.pause(Group{7});

  const TweenInfo first = info(plain);
  EXPECT_TRUE(first.id == plain && first.kind == Kind::tween && first.group == Group{7} && first.target == &x);
  EXPECT_TRUE(first.is_paused && first.is_on_fast_path && !first.is_waiting);
  EXPECT_EQ(first.time, 0.5);
  EXPECT_EQ(first.total_duration, 6);
  EXPECT_EQ(first.progress, 0.25);
  EXPECT_TRUE(info(additive).kind == Kind::additive && info(additive).is_waiting && info(additive).group == Group{});
  EXPECT_TRUE(info(array).kind == Kind::array && info(array).target == values.data());
  EXPECT_EQ(info(array).total_duration, 2);
  EXPECT_TRUE(info(nested).kind == Kind::timeline && info(nested).target == nullptr && !info(nested).is_paused);
  EXPECT_EQ(info(nested).total_duration, 4);

  std::vector<TweenId> listed;
  pool.for_each([&](const TweenInfo& each) {
    listed.push_back(each.id);
    pool.cancel(each.id);
  });
  EXPECT_TRUE(std::ranges::is_permutation(listed, std::array{plain, additive, array, nested}));
  EXPECT_TRUE(pool.empty());
}

TEST_F(Pool, IsAsPreciseAfterAYear) {
  using namespace std::chrono_literals;
  test::on_every_level([&] {
    std::array<float, 2> values{};
    pool.start(ramp(0.125).loops(forever, Loop::rewind), &x);
    pool.start(ramp(0.125).loops(forever, Loop::rewind), values, Stagger{0.0625});
    for (int hour = 0; hour < 24 * 365; ++hour) pool.update(1h);
    pool.start(ramp(1e-3), &y);
    for (int step = 0; step < 25; ++step) pool.update(10us);
    EXPECT_NEAR(x, 0.002, 1e-7);
    EXPECT_NEAR(y, 0.25, 1e-7);
    EXPECT_NEAR(values[1], 0.498, 1e-6);
    pool.clear();
  });
}

} // namespace
