// A tween's clock: steps, delays, loops and controls.
#include <lissom/tween/chain.hpp>
#include <lissom/tween/tween.hpp>

#include "support/allocations.hpp"

#include <gtest/gtest.h>

#include <chrono>
#include <cmath>
#include <random>

namespace {

using namespace lissom;
using namespace std::chrono_literals;

constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN(), endless = math::infinity;

/// Its value is its progress.
constexpr Tween<double, Linear> ramp(Seconds duration) { return {0., 1., duration}; }

template <class T> constexpr T after(T tween, double time) {
  tween.update(time);
  return tween;
}

static_assert(after(Tween{0.F, 8.F, 2, Out<Cubic>{}}, 1).value() == 7);
static_assert(after(ramp(1).delay(1).loops(3, Loop::rewind), 2.25).value() == 0.75);
static_assert(after(after(ramp(1), 0.5).retarget_smoothly(3), 1).value() == 3);
static_assert(after(ramp(1).loops(2).loop_delay(1), 2.25).value() == 0.25);
static_assert(Tween<double, Linear>{}.finished());
static_assert(ramp(250ms).duration() == 0.25);

TEST(Tween, GivesOneValueAtAnyFrameRate) {
  for (const int steps : {1, 60, 1000}) {
    Tween tween{0., 100., 2, Cubic{}};
    for (int i = 0; i < steps; ++i) tween.update(1. / steps);
    EXPECT_NEAR(tween.value(), 12.5, 1e-10);
  }
}

template <class Step, class Update> int steps_to_finish(double length, int steps, const Update& update) {
  int taken = 1;
  while (taken <= steps && !update(static_cast<Step>(length) / static_cast<Step>(steps))) ++taken;
  return taken;
}

TEST(Tween, FinishesOnTheLastOfEqualSteps) {
  for (const double duration : {0.001, 0.1, 0.3, 1., 7.7, 3600.}) {
    for (int steps = 1; steps <= 250; ++steps) {
      for (auto tween :
           {ramp(duration), ramp(duration / 7).loops(7), ramp(duration / 10).delay(duration * 0.9),
            ramp(0).delay(duration), ramp(duration * 3).time_scale(3), ramp(duration).finish().reverse()}) {
        const auto update = [tween](auto dt) mutable {
          tween.update(dt);
          return tween.finished();
        };
        auto in_floats = update;
        auto in_doubles = update;
        ASSERT_EQ(steps_to_finish<float>(duration, steps, [&](float dt) { return in_floats(dt); }), steps);
        ASSERT_EQ(steps_to_finish<double>(duration, steps, [&](double dt) { return in_doubles(dt); }), steps);
      }
    }
  }
}

TEST(Tween, ReturnsTheTimeThatItDidNotNeed) {
  auto tween = ramp(1);
  EXPECT_EQ(tween.update(0.998), 0);
  EXPECT_NEAR(tween.update(16ms), 0.014, 1e-15);
  EXPECT_EQ(tween.update(0.5), 0.5);
  EXPECT_EQ(ramp(1).delay(1).loops(3).time_scale(2).update(5), 3);
  EXPECT_EQ(ramp(1).seek(0.25).reverse().update(1), 0.75);
}

TEST(Tween, OfNoLengthFinishesAtOnce) {
  for (const int plays : {1, 3, forever}) {
    for (const double dt : {0., 1e-9, 0.016}) {
      auto tween = ramp(0).loops(plays);
      EXPECT_FALSE(tween.finished());
      EXPECT_EQ(tween.update(dt), dt);
      EXPECT_TRUE(tween.finished());
      EXPECT_EQ(tween.progress(), 1);
      EXPECT_EQ(tween.value(), 1);
      EXPECT_EQ(tween.total_duration(), 0);
    }
  }
  EXPECT_EQ(after(ramp(0).loops(2, Loop::rewind), 0).value(), 0);
  EXPECT_EQ(after(ramp(0).delay(1), 0.999).value(), 0);
  EXPECT_FALSE(after(ramp(0).pause(), 1).finished());
}

TEST(Tween, CountsLoopsInOneStep) {
  auto tween = after(ramp(1).loops(forever), 10.25);
  EXPECT_EQ(tween.progress(), 0.25);
  EXPECT_EQ(tween.loops_done(), 10);
  tween.update(1e15);
  EXPECT_EQ(tween.progress(), 0.25);
  EXPECT_EQ(tween.loops_done(), 1'000'000'000'000'010);
}

TEST(Tween, SurvivesHugeSteps) {
  for (const double dt : {1e18, 1e300, endless}) {
    for (const double duration : {1e-25, 1., 1e9}) {
      EXPECT_EQ(after(ramp(duration).loops(1000), dt).value(), 1);
      const auto looping = after(after(ramp(duration).loops(forever, Loop::rewind).time_scale(1e20), dt), dt);
      EXPECT_FALSE(looping.finished());
      EXPECT_TRUE(looping.value() >= 0 && looping.value() <= 1);
      EXPECT_EQ(after(ramp(duration).pause(), dt).value(), 0);
    }
  }
}

TEST(Tween, IsAsPreciseAfterWeeks) {
  auto tween = ramp(0.75).loops(forever);
  for (int hour = 0; hour < 24 * 7 * 6; ++hour) tween.update(1h);
  const double before = tween.update(0.25) + tween.value();
  EXPECT_NEAR(before, 1. / 3, 1e-8);
  tween.update(3us);
  EXPECT_NEAR(tween.value() - before, 4e-6, 1e-15);
}

TEST(Tween, IgnoresNegativeAndNaNSteps) {
  for (const double dt : {-1., -endless, not_a_number}) {
    for (auto tween : {ramp(0), ramp(1).seek(0.5), ramp(1).finish()}) {
      const auto before = tween;
      EXPECT_EQ(tween.update(dt), 0);
      EXPECT_EQ(tween.value(), before.value());
      EXPECT_EQ(tween.finished(), before.finished());
    }
  }
  EXPECT_EQ(ramp(1).seek(0.5).seek(not_a_number).value(), 0.5);
}

TEST(Tween, TakesANegativeOrNaNDurationAsNone) {
  for (const double duration : {-1., -endless, not_a_number}) {
    auto tween = ramp(duration);
    EXPECT_EQ(tween.duration(), 0);
    EXPECT_EQ(tween.update(3), 3);
    EXPECT_EQ(tween.value(), 1);
  }
}

TEST(Tween, OfInfiniteDurationOrDelayNeverMoves) {
  for (auto tween : {ramp(endless), ramp(endless).loops(3, Loop::replay), ramp(1).delay(endless)}) {
    EXPECT_EQ(tween.total_duration(), endless);
    for (const double dt : {1., 1e18, endless}) {
      EXPECT_EQ(tween.update(dt), 0);
      EXPECT_EQ(tween.value(), 0);
      EXPECT_FALSE(tween.finished());
    }
  }
}

TEST(Tween, StartsAsFarInAsItsDelayIsNegative) {
  auto tween = Tween{0., 100., 1}.delay(-0.25);
  EXPECT_EQ(tween.value(), 25);
  EXPECT_EQ(after(tween, 0.25).value(), 50);
  EXPECT_EQ(tween.update(1), 0.25);
  EXPECT_EQ(tween.restart().value(), 25);
  EXPECT_EQ(ramp(1).loops(2, Loop::rewind).delay(-1.25).value(), 0.75);
  EXPECT_EQ(ramp(1).delay(-1.25).loops(2, Loop::rewind).value(), 0.75);
  for (const double past_the_end : {-2., -endless}) {
    EXPECT_EQ(ramp(1).delay(past_the_end).value(), 1);
    EXPECT_TRUE(after(ramp(1).delay(past_the_end), 0).finished());
  }
  for (const double none : {-5.6e-17, not_a_number}) EXPECT_NEAR(after(ramp(1).delay(none), 0.5).value(), 0.5, 1e-15);
}

TEST(Tween, RunsBackwardAtANegativeTimeScale) {
  auto tween = ramp(1).seek(0.75).time_scale(-1);
  EXPECT_TRUE(tween.reversed());
  EXPECT_EQ(after(tween, 0.25).value(), 0.5);
  EXPECT_EQ(after(Tween(tween).reverse(), 0.125).value(), 0.875);
  EXPECT_EQ(tween.update(1), 0.25);
  EXPECT_EQ(tween.value(), 0);
  EXPECT_EQ(after(ramp(1).finish().time_scale(-2), 0.125).value(), 0.75);
}

TEST(Tween, IgnoresANaNTimeScaleAndSurvivesAnInfiniteOne) {
  EXPECT_EQ(after(ramp(1).time_scale(2).time_scale(not_a_number), 0.25).value(), 0.5);
  EXPECT_EQ(after(ramp(1).time_scale(endless), 0).value(), 0);
  EXPECT_EQ(after(ramp(1).time_scale(endless), 1e-9).value(), 1);
}

TEST(Tween, PlaysOnceForNoLoopsAndForeverForAnyNegativeCount) {
  EXPECT_EQ(ramp(1).loops(0).update(3), 2);
  for (const int plays : {-1, -2, std::numeric_limits<int>::min()}) {
    const auto tween = after(ramp(1).loops(plays), 1000.25);
    EXPECT_EQ(tween.value(), 0.25);
    EXPECT_EQ(tween.total_duration(), endless);
  }
}

TEST(Tween, GoesOnLoopingAfterAnInfiniteStep) {
  const auto tween = after(ramp(1).loops(forever), endless);
  EXPECT_NEAR(std::fmod(after(tween, 0.25).value() - tween.value() + 1, 1), 0.25, 1e-12);
}

TEST(Tween, RestsBetweenPlaysButNotAfterTheLast) {
  auto tween = ramp(1).delay(0.5).loops(3, Loop::rewind).loop_delay(2);
  EXPECT_EQ(tween.total_duration(), 7.5);
  EXPECT_EQ(after(tween, 2.5).value(), 1);
  EXPECT_EQ(after(tween, 3.75).value(), 0.75);
  EXPECT_EQ(after(tween, 5.5).value(), 0);
  EXPECT_EQ(after(tween, 6.75).value(), 0.25);
  EXPECT_EQ(tween.update(8), 0.5);
  EXPECT_EQ(after(tween.reverse(), 3.75).value(), 0.75);

  EXPECT_EQ(after(ramp(1).loops(2).loop_delay(1), 1.5).value(), 1);
  EXPECT_EQ(after(ramp(1).loops(2).loop_delay(endless), 1e9).value(), 1);
  for (const double none : {-1., not_a_number}) EXPECT_EQ(ramp(1).loops(2).loop_delay(none).total_duration(), 2);
}

TEST(Tween, OfNoLengthBlinksWithALoopDelay) {
  const auto blink = ramp(0).loops(forever, Loop::rewind).loop_delay(1);
  EXPECT_EQ(after(blink, 0.5).value(), 1);
  EXPECT_EQ(after(blink, 1.5).value(), 0);
  EXPECT_EQ(after(blink, 2.5).value(), 1);
}

TEST(Tween, PlaysInADirectionHoweverOftenItIsTold) {
  auto hover = ramp(1).pause();
  for (int frame = 0; frame < 3; ++frame) hover.play_forward().update(0.25);
  EXPECT_EQ(hover.value(), 0.75);
  for (int frame = 0; frame < 2; ++frame) hover.play_backward().update(0.25);
  EXPECT_EQ(hover.value(), 0.25);
  hover.update(1);
  EXPECT_TRUE(hover.play_backward().finished());
  EXPECT_EQ(hover.play_forward().update(1.5), 0.5);
  EXPECT_TRUE(hover.play_forward().finished());
  EXPECT_EQ(hover.value(), 1);
  EXPECT_EQ(after(ramp(1).seek(0.5).time_scale(-1).play_forward(), 0.25).value(), 0.75);
}

TEST(Tween, IsFinishedAtZeroByDefault) {
  Tween<float> tween;
  EXPECT_TRUE(tween.finished());
  EXPECT_EQ(tween.update(1), 1);
  EXPECT_EQ(tween.value(), 0);
  tween = Tween{0.F, 8.F, 1};
  EXPECT_EQ(after(tween, 0.25).value(), 2);
}

TEST(Tween, GivesAValueFromAControlOnATemporary) {
  static_assert(!std::is_reference_v<decltype(ramp(1).delay(1).loops(2).seek(1).retarget(2))>);
  auto&& tween = ramp(1).delay(1);
  EXPECT_EQ(&tween.loops(2), &tween);
  EXPECT_EQ(after(tween, 2.25).value(), 0.25);
}

TEST(Tween, LoopsInThreeWays) {
  const auto at = [](Loop loop) { return after(Tween{0., 1., 1, Back{}}.loops(2, loop), 1.25).value(); };
  EXPECT_NEAR(at(Loop::restart), -0.0641366, 1e-7);
  EXPECT_NEAR(at(Loop::rewind), 0.1825903, 1e-7);
  EXPECT_NEAR(at(Loop::replay), 1.0641366, 1e-7);
  for (const Loop loop : {Loop::rewind, Loop::replay})
    for (const int plays : {1, 2, 3, 4}) EXPECT_EQ(after(ramp(1).loops(plays, loop), 9).value(), plays % 2);
}

TEST(Tween, KeepsRunningWhileItOvershoots) {
  const auto tween = after(Tween{0.F, 100.F, 1, Out<Back>{}}, 0.75);
  EXPECT_NEAR(tween.value(), 106.41366, 1e-4);
  EXPECT_FALSE(tween.finished());
}

TEST(Tween, PausesAndScalesTime) {
  auto tween = after(ramp(1).pause(), 5);
  EXPECT_TRUE(tween.paused());
  EXPECT_EQ(after(tween.resume().time_scale(0), 5).value(), 0);
  tween = after(tween.time_scale(0.5), 1);
  EXPECT_EQ(tween.value(), 0.5);
  EXPECT_EQ(tween.time(), 0.5);
}

TEST(Tween, SeeksReversesAndRestarts) {
  auto tween = ramp(2).delay(1).loops(2);
  EXPECT_EQ(tween.total_duration(), 5);
  EXPECT_TRUE(tween.seek(99).finished());
  EXPECT_FALSE(tween.seek(3.5).finished());
  EXPECT_EQ(tween.reverse().value(), 0.25);
  EXPECT_EQ(after(tween, 1).value(), 0.75);
  EXPECT_EQ(tween.seek(2).update(4), 3);
  EXPECT_TRUE(tween.finished() && tween.reversed());
  EXPECT_EQ(tween.value(), 0);
  EXPECT_EQ(after(tween.reverse(), 1).value(), 0.5);
  EXPECT_EQ(after(tween.restart(), 1.5).value(), 0.25);
  EXPECT_EQ(tween.seek(-5).time(), 0);
}

TEST(Tween, EndsAnEndlessLoopWithItsPresentPlay) {
  auto tween = after(ramp(1).loops(forever, Loop::rewind), 3.5);
  EXPECT_EQ(tween.total_duration(), endless);
  EXPECT_EQ(tween.finish().value(), 0);
  EXPECT_EQ(tween.time(), 4);
  EXPECT_EQ(tween.update(1), 1);
}

TEST(Tween, NeverAllocates) {
  EXPECT_EQ(test::allocations_in([] {
              Tween<float> tween = Tween{0.F, 1.F, 1, CubicBezier{0.2, 0, 0.3, 1}};
              EXPECT_EQ(after(after(tween, 0.3).retarget_smoothly(2), 1).value(), 2);
            }),
            0U);
}

/// The value of a Quad tween from 0 to 1, from the definition of each kind of loop.
double quad_at(double plays_in, int plays, Loop loop) {
  plays_in = std::clamp<double>(plays_in, 0, plays);
  const double play = std::min<double>(std::floor(plays_in), plays - 1);
  const double t = plays_in - play;
  if (loop == Loop::restart || std::fmod(play, 2) == 0) return t * t;
  return loop == Loop::rewind ? (1 - t) * (1 - t) : 1 - t * t;
}

TEST(Tween, AnySplitOfTheSameTimeGivesTheSameValue) {
  std::mt19937 random(3);
  const auto unit = [&] { return static_cast<double>(random()) / 0x1p32; };
  for (int run = 0; run < 3000; ++run) {
    const double duration = 0.01 + unit();
    const double delay = run % 2 * unit();
    const double scale = 0.25 + 2 * unit();
    const int plays = 1 + run % 5;
    const auto loop = static_cast<Loop>(run % 3);
    auto tween = Tween{0., 1., duration, Quad{}}.delay(delay).loops(plays, loop).time_scale(scale);
    double time = 0;
    double unused = 0;
    for (int step = run % 17; step >= 0; --step) {
      const double dt = unit() * unit();
      time += dt * scale;
      unused += tween.update(dt);
    }
    const double length = delay + plays * duration;
    ASSERT_NEAR(tween.value(), quad_at((time - delay) / duration, plays, loop), 1e-10) << run;
    ASSERT_NEAR(tween.value_at(time), tween.value(), 1e-10);
    ASSERT_NEAR(unused, std::max(time - length, 0.) / scale, 1e-10);

    const double back = unit();
    time = std::min(time, length) - back * scale;
    tween.reverse().update(back / 3);
    tween.update(back * 2 / 3);
    ASSERT_NEAR(tween.value(), quad_at((time - delay) / duration, plays, loop), 1e-10) << run;
    ASSERT_EQ(tween.finished(), time <= delay);
  }
}

TEST(Chain, StartsALinkWithTheTimeLeftOver) {
  auto first = ramp(1).seek(0.998);
  auto second = ramp(1);
  EXPECT_EQ(update_chain(16ms, first, second), 0);
  EXPECT_NEAR(second.time(), 0.014, 1e-15);
  EXPECT_NEAR(update_chain(1, first, second), 0.014, 1e-15);
}

TEST(Chain, EndsOnTheSameFrameAsItsTotalTime) {
  for (const int fps : {5, 20, 60, 144, 240}) {
    Tween move{0.F, 5.F, 0.8, Out<Back>{}};
    Tween grow{1, 20, 0.6, Out<Elastic>{}};
    Tween tint{0., 1., 0.6, InOut<Quad>{}};
    const auto update = [&](auto dt) {
      update_chain(dt, move, grow, tint);
      return tint.finished();
    };
    EXPECT_EQ(steps_to_finish<float>(2, 2 * fps, update), 2 * fps);
    move.restart();
    grow.restart();
    tint.restart();
    EXPECT_EQ(steps_to_finish<double>(2, 2 * fps, update), 2 * fps);
  }
}

TEST(Chain, ForgivesTheRoundingOfEarlierLinksOfAnyKind) {
  for (int steps = 1; steps <= 250; ++steps) {
    for (auto first : {ramp(9.9), ramp(0.099).time_scale(0.01), ramp(9.9).finish().reverse()}) {
      for (auto last : {ramp(0.1), ramp(10).time_scale(100), ramp(0).delay(0.1)}) {
        first = first.reversed() ? first.seek(9.9) : first.restart();
        const auto update = [&](float dt) {
          update_chain(dt, first, last);
          return last.finished();
        };
        ASSERT_EQ(steps_to_finish<float>(10, steps, update), steps);
      }
    }
  }
}

TEST(Chain, MakesALinkOfNoLengthWaitItsTurn) {
  auto first = ramp(1);
  auto instant = ramp(0);
  auto last = ramp(1);
  update_chain(0.5, first, instant, last);
  EXPECT_EQ(instant.value(), 0);
  update_chain(0.75, first, instant, last);
  EXPECT_EQ(instant.value(), 1);
  EXPECT_EQ(last.value(), 0.25);
}

TEST(Chain, StopsAtAPausedOrEndlessLink) {
  for (auto first : {ramp(1).pause(), ramp(1).loops(forever)}) {
    auto last = ramp(0).delay(1);
    EXPECT_EQ(update_chain(100, first, last), 0);
    first.finish();
    update_chain(0.5, first, last);
    EXPECT_FALSE(last.finished());
    EXPECT_EQ(update_chain(0.75, first, last), 0.25);
  }
}

TEST(Chain, IgnoresNegativeAndNaNSteps) {
  auto first = ramp(0);
  auto last = ramp(0);
  EXPECT_EQ(update_chain(-1, first, last) + update_chain(not_a_number, first, last), 0);
  EXPECT_FALSE(first.finished() || last.finished());
}

} // namespace
