// Who writes a target: takeover, tween_to, additive tweens and callables.
#include "support/levels.hpp"
#include "tween/pool_fixture.hpp"

#include <bit>
#include <cmath>
#include <memory>
#include <vector>

namespace {

using namespace lissom;
using namespace lissom::test;

constexpr Tween<float, Linear> line(float from, float to, double duration) { return {from, to, duration}; }
constexpr Tween<Three, Linear> diagonal(double duration, float to) { return {{}, {to, to, to}, duration}; }

// Takeover.

TEST_F(Pool, GivesATargetToTheNewestTweenAtOnce) {
  on_both_paths([&] {
    const TweenId older = counted(start(ramp(1), &x));
    start(ramp(1, 8), &x);
    EXPECT_FALSE(pool.contains(older));
    EXPECT_EQ(cancels, 1);
    pool.update(0.5);
    EXPECT_EQ(x, 4);
  });
}

TEST_F(Pool, FinishesATweenThatEndsAsTheNextTakesOver) {
  on_both_paths([&] {
    for (const double dt : {0.5, 0.75}) {
      counted(start(ramp(1, 10), &x));
      counted(start(line(20, 30, 1).delay(1), &x));
      pool.update(0.5);
      EXPECT_EQ(x, 5);
      pool.update(dt);
      EXPECT_EQ(x, 15 + 10 * dt);
      pool.update(1);
    }
    EXPECT_EQ(calls, 4);
    EXPECT_EQ(cancels, 0);
  });
}

TEST_F(Pool, CancelsATweenThatIsTakenOverBeforeItsEndAtAnyFrameRate) {
  on_both_paths([&] {
    for (const int steps : {1, 2, 8}) {
      counted(start(ramp(1, 10), &x));
      start(line(20, 30, 1).delay(0.75), &x);
      for (int step = 0; step < steps; ++step) pool.update(1.25 / steps);
      EXPECT_EQ(x, 25);
    }
    EXPECT_EQ(calls, 0);
    EXPECT_EQ(cancels, 3);
  });
}

TEST_F(Pool, LetsAWaitingTweenTakeOverInItsTurn) {
  on_both_paths([&] {
    const TweenId later = start(line(20, 30, 1).delay(1), &x);
    pool.update(0.25);
    EXPECT_EQ(x, 20);
    counted(start(ramp(2, 8), &x));
    pool.update(0.5);
    EXPECT_EQ(x, 2);
    EXPECT_TRUE(pool.contains(later));
    pool.update(0.75);
    EXPECT_EQ(x, 25);
    EXPECT_EQ(cancels, 1);
  });
}

TEST_F(Pool, ShowsTheStartOfAWaitingTweenOnceNoOtherDrives) {
  on_both_paths([&] {
    start(ramp(1, 10), &x);
    start(line(20, 30, 1).delay(3), &x);
    pool.update(1.5);
    pool.update(0.5);
    EXPECT_EQ(x, 20);
  });
}

TEST_F(Pool, PutsOffATakeoverWhileTheWaitingTweenIsPaused) {
  on_both_paths([&] {
    start(ramp(4, 4), &x);
    const TweenId later = start(line(20, 30, 1).delay(1), &x);
    pool.pause(later);
    pool.update(2);
    EXPECT_EQ(x, 2);
    pool.resume(later);
    pool.time_scale(later, 2);
    pool.update(0.75);
    EXPECT_EQ(x, 25);
    EXPECT_EQ(pool.size(), 1U);
  });
}

TEST_F(Pool, TakesOverOnlyThePartThatATweenCovers) {
  on_both_paths([&] {
    Three place{};
    counted(start(diagonal(1, 10), &place));
    pool.update(0.25);
    start(line(100, 200, 2), place.data());
    pool.update(0.25);
    EXPECT_EQ(place, (Three{112.5F, 5, 5}));
    pool.update(0.5);
    EXPECT_EQ(place, (Three{137.5F, 10, 10}));
    EXPECT_EQ(calls, 1);
    pool.clear();
  });
}

TEST_F(Pool, DoesNotHandBackAPartThatWasTakenOver) {
  on_both_paths([&] {
    Three place{};
    start(diagonal(1, 10), &place);
    start(line(100, 200, 0.25).delay(0.25), &place[1]);
    pool.update(0.125);
    EXPECT_EQ(place, (Three{1.25F, 1.25F, 1.25F}));
    pool.update(0.5);
    pool.update(0.5);
    EXPECT_EQ(place, (Three{10, 200, 10}));
  });
}

TEST_F(Pool, SharesTheBytesOfAnArrayByTheSameRule) {
  Three values{};
  const TweenId single = counted(pool.start(ramp(1), &values[2]));
  counted(pool.start(ramp(1, 8), values, Stagger{0}));
  EXPECT_FALSE(pool.contains(single));
  pool.start(ramp(1, 100), &values[1]);
  pool.update(0.5);
  EXPECT_EQ(values, (Three{4, 50, 4}));
  pool.start(diagonal(1, 2), &values);
  EXPECT_EQ(pool.size(), 1U);
  EXPECT_EQ(cancels, 2);
  pool.clear();
}

TEST_F(Pool, LeavesSettersAdditivesAndListsOfPointersOutOfTakeover) {
  pool.start(ramp(1), &x);
  pool.start(ramp(1), [this](float value) { x = value; });
  pool.start(ramp(1), std::array{&x}, Stagger{0});
  pool.start(tween_by(1.F, 1), &x);
  pool.update(0.5);
  EXPECT_EQ(pool.size(), 4U);
  pool.start(ramp(1), &x);
  EXPECT_EQ(pool.size(), 4U);
}

// tween_to.

TEST_F(Pool, StartsATweenToFromWhereItsTargetIsWhenItsDelayEnds) {
  on_both_paths([&] {
    const TweenId id = start(tween_to(10.F, 1).delay(1), &x);
    pool.update(0.5);
    EXPECT_EQ(x, -1);
    EXPECT_FALSE(pool.value<float>(id));
    x = 2;
    pool.update(0.75);
    EXPECT_EQ(x, 4);
    EXPECT_EQ(pool.value<float>(id), 4);
    x = 99;
    pool.update(0.25);
    EXPECT_EQ(x, 6);
  });
}

TEST_F(Pool, ContinuesFromTheOlderTweenAtAnyFrameRate) {
  on_every_level([&] {
    on_both_paths([&] {
      for (const int steps : {1, 2, 3, 7, 60}) {
        start(ramp(1, 8), &x);
        start(tween_to(0.F, 1).delay(0.5), &x); // From 4.
        start(tween_to(12.F, 1).delay(1), &x);  // From 2.
        for (int step = 0; step < steps; ++step) pool.update(1.5 / steps);
        EXPECT_NEAR(x, 7, 1e-5) << steps;
        EXPECT_EQ(pool.size(), 1U);
      }
    });
  });
}

TEST_F(Pool, TurnsATweenToRoundInMidFlight) {
  on_both_paths([&] {
    x = 0;
    counted(start(tween_to(8.F, 1), &x));
    pool.update(0.5);
    start(tween_to(0.F, 1).loops(2, Loop::rewind), &x);
    pool.update(0.25);
    EXPECT_EQ(x, 3);
    pool.update(9);
    EXPECT_EQ(x, 4);
    EXPECT_EQ(cancels, 1);
  });
}

TEST_F(Pool, RunsATweenToOnTheFastPathOnceItHasTakenOver) {
  pool.start(ramp(1, 8), &x);
  const TweenId id = pool.start(tween_to(0.F, 1).delay(0.5), &x);
  pool.update(0.75);
  pool.update(0.25);
  EXPECT_EQ(x, 2);
  EXPECT_TRUE(info(id).is_on_fast_path);
  EXPECT_TRUE(info(pool.start(tween_to(1.F, 1), &y)).is_on_fast_path);
}

TEST_F(Pool, FinishesOrSeeksATweenToThatStillWaits) {
  on_both_paths([&] {
    pool.finish(counted(start(tween_to(7.F, 1).delay(1), &x)));
    pool.seek(start(tween_to(7.F, 1).delay(1), &y), 1.5);
    pool.cancel(start(tween_to(7.F, 1).delay(1), &z));
    EXPECT_EQ(xyz(), (Three{7, 3, -1}));
    EXPECT_EQ(calls, 1);
  });
}

TEST_F(Pool, RunsATweenToInTheTypeOfItsTarget) {
  double wide = 0.5;
  x = 0.5F;
  pool.start(tween_to(1, 1), &wide);
  pool.start(tween_to(1, 1), &x);
  pool.update(0.5);
  EXPECT_EQ(wide, 0.75);
  EXPECT_EQ(x, 0.75F);
}

TEST_F(Pool, StartsATweenToWithoutThePunchOnTop) {
  on_both_paths([&] {
    x = y = 2;
    pool.start(punch(100.F, 1, 1), &x);
    pool.start(punch(100.F, 1, 1), &y);
    start(tween_to(10.F, 2).delay(0.5), &y);
    pool.update(0.25);
    start(tween_to(10.F, 2), &x);
    pool.update(0.75);
    EXPECT_EQ(xyz(), (Three{5, 4, -1}));
  });
}

// Additive tweens.

TEST_F(Pool, AddsTweensByThatOverlap) {
  x = 1;
  pool.start(tween_by(8.F, 1), &x);
  pool.start(tween_by(100.F, 1).delay(0.5), &x);
  pool.update(0.25);
  EXPECT_EQ(x, 3);
  pool.update(0.5);
  EXPECT_EQ(x, 32);
  pool.update(0.5);
  EXPECT_EQ(x, 84);
  pool.update(0.5);
  EXPECT_EQ(x, 109);
}

TEST_F(Pool, KeepsAFinishedTweenByOnTopOfARunningTween) {
  on_both_paths([&] {
    start(ramp(2, 8), &x);
    counted(pool.start(tween_by(100.F, 1), &x));
    for (const float wanted : {52.F, 104.F, 106.F, 108.F, 108.F}) {
      pool.update(0.5);
      EXPECT_EQ(x, wanted);
    }
    EXPECT_EQ(calls, 1);
    EXPECT_TRUE(pool.empty());
    start(ramp(1), &x);
    pool.update(0.5);
    EXPECT_EQ(x, 0.5F);
  });
}

TEST_F(Pool, CountsAWriteBetweenUpdatesAsAMove) {
  x = y = 0;
  pool.start(tween_by(8.F, 1), &x);
  pool.start(shake(3.F, 1), &y);
  for (int frame = 0; frame < 64; ++frame) {
    x += 0.5F;
    y += 0.5F;
    pool.update(1. / 64);
  }
  EXPECT_NEAR(x, 40, 1e-3);
  EXPECT_NEAR(y, 32, 1e-3);
}

TEST_F(Pool, RoundsAnAdditiveOnAWholeNumberWithNoDrift) {
  int score = 100;
  pool.start(tween_by(10, 1), &score);
  for (int frame = 0; frame < 50; ++frame) pool.update(0.01);
  EXPECT_EQ(score, 105);
  pool.start(shake(7, 0.3), &score);
  for (int frame = 0; frame < 50; ++frame) pool.update(0.01);
  EXPECT_EQ(score, 110);
}

TEST_F(Pool, SwingsAPunchOutAndBack) {
  x = 1;
  pool.start(punch(100.F, 6), &x);
  // The three swings peak at 1, 3 and 5 seconds, and die down as the square of the time that is left.
  for (const double wanted : {101, 1, -35, 1, 5}) {
    pool.update(1);
    EXPECT_NEAR(x, wanted, 1e-4);
  }
  pool.update(1);
  EXPECT_EQ(x, 1);
}

TEST_F(Pool, TakesOffACancelledPunchButNotWhatATweenByAdded) {
  x = y = z = 0.1F;
  const TweenId first = pool.start(punch(1000.F, 1, 1), &x);
  const TweenId second = pool.start(punch(30.F, 1, 1), &x);
  const TweenId travel = pool.start(tween_by(8.F, 1), &y);
  pool.start(shake(1000.F, 1), &z);
  pool.update(0.5);
  EXPECT_FLOAT_EQ(x, 1030.1F);
  pool.cancel(first);
  EXPECT_NEAR(x, 30.1, 1e-4);
  pool.cancel(second);
  pool.cancel(travel);
  pool.clear();
  EXPECT_EQ(xyz(), (Three{0.1F, 4.1F, 0.1F}));
}

TEST_F(Pool, FinishesAnAdditiveAtOnce) {
  x = 1;
  const TweenId travel = pool.start(tween_by(8.F, 1), &x);
  const TweenId swing = pool.start(punch(100.F, 1, 1), &x);
  pool.update(0.5);
  pool.finish(travel);
  EXPECT_FLOAT_EQ(x, 109);
  pool.finish(swing);
  EXPECT_EQ(x, 9);
}

TEST_F(Pool, HoldsAPausedPunchWhereItIs) {
  x = 1;
  const TweenId id = pool.start(punch(100.F, 1, 1), &x);
  pool.update(0.5);
  pool.pause(id);
  for (int frame = 0; frame < 3; ++frame) pool.update(0.5);
  EXPECT_FLOAT_EQ(x, 101);
  pool.resume(id);
  pool.update(0.5);
  EXPECT_EQ(x, 1);
}

TEST_F(Pool, LeavesNoDriftAfterPunchesThatOverlap) {
  for (const float rest : {0.1F, -0.F, 1e-20F, 12345.678F}) {
    x = rest;
    for (int frame = 0; frame < 300; ++frame) {
      if (frame < 200 && frame % 7 == 0)
        pool.start(punch(0.37F * static_cast<float>(frame), 0.1 + frame % 3 * 0.2), &x);
      pool.update(1.F / 60);
    }
    EXPECT_TRUE(pool.empty());
    EXPECT_EQ(std::bit_cast<std::uint32_t>(x), std::bit_cast<std::uint32_t>(rest)) << rest << " became " << x;
  }
}

TEST_F(Pool, ShakesAMovingTargetAndLeavesItsBitsAsTheyWouldBe) {
  on_both_paths([&] {
    for (const double shake_length : {0.5, 1.5}) {
      Three shaken{};
      Three calm{};
      z = 0;
      start(diagonal(1, 0.7F), &shaken);
      start(diagonal(1, 0.7F), &calm);
      pool.start(shake(Three{50, 50, 50}, shake_length), &shaken);
      pool.start(shake(50.F, shake_length), &z);
      const TweenId last = pool.start(punch(9.F, shake_length), &shaken[1]);
      while (!pool.empty()) {
        pool.update(0.013);
        EXPECT_NEAR(shaken[0] - calm[0], z, 1e-4);
        if (!pool.contains(last)) {
          EXPECT_EQ(shaken, calm);
        }
      }
    }
  });
}

/// Where a shake of one second has put its target after each eighth of it.
std::vector<Three> path_of_shake(ShakeOptions options, int steps_per_eighth) {
  TweenPool pool;
  Three place{};
  std::vector<Three> path;
  pool.start(shake(Three{4, 4, 0}, 1, options), &place);
  for (int step = 1; step <= 8 * steps_per_eighth; ++step) {
    pool.update(0.125 / steps_per_eighth);
    if (step % steps_per_eighth == 0) path.push_back(place);
  }
  return path;
}

TEST(Shake, DependsOnItsOptionsAndNotOnTheFrameRate) {
  const std::vector<Three> path = path_of_shake({.seed = 5}, 1);
  EXPECT_TRUE(path_of_shake({.seed = 5}, 32) == path);
  EXPECT_FALSE(path_of_shake({.seed = 6}, 1) == path);
  EXPECT_FALSE(path_of_shake({.seed = 5, .frequency = 10}, 1) == path);
  const std::vector<Three> in_sevenths = path_of_shake({.seed = 5}, 7);
  for (std::size_t i = 0; i < path.size(); ++i) EXPECT_NEAR(in_sevenths[i][0], path[i][0], 1e-5);
}

TEST(Shake, MovesEachNumberOnItsOwnAndDiesDown) {
  float widest = 0;
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    const std::vector<Three> path = path_of_shake({.seed = seed}, 1);
    float bound = 4;
    for (const Three& place : path) {
      bound -= 0.5F;
      ASSERT_TRUE(std::abs(place[0]) <= bound && std::abs(place[1]) <= bound && place[2] == 0);
    }
    ASSERT_NE(path[0][0], path[0][1]);
    widest = std::fmax(widest, path[0][0]);
  }
  EXPECT_GT(widest, 3);
}

TEST_F(Pool, KeepsATargetFiniteUnderAnyAdditive) {
  x = 1;
  for (const double odd : {-1., 0., math::infinity, std::nan("")}) {
    pool.start(shake(1.F, 1, {.frequency = odd}), &x);
    pool.start(shake(1.F, odd), &x);
    pool.start(punch(static_cast<float>(odd), 1, -3), &x);
    pool.update(0.3);
    EXPECT_NEAR(x, 1, 3) << odd;
    pool.clear();
    EXPECT_EQ(x, 1) << odd;
  }
}

// Callables.

TEST_F(Pool, OwnsASetterAndCallsItOnceInEachUpdate) {
  const auto writes = std::make_shared<int>();
  pool.start(ramp(1, 8), [this, writes, move_only = std::make_unique<int>()](float value) {
    x = value;
    ++*writes;
  });
  for (int frame = 0; frame < 6; ++frame) pool.update(0.25);
  EXPECT_EQ(x, 8);
  EXPECT_EQ(*writes, 4);
  EXPECT_EQ(writes.use_count(), 1);
}

TEST_F(Pool, CancelsATweenWhoseSetterSaysThatItsObjectIsGone) {
  for (const double dt : {0.25, 9.}) { // Even in the update that would have finished it.
    bool is_alive = true;
    counted(pool.start(ramp(1), [&](float /*value*/) { return is_alive; }));
    pool.update(0.25);
    EXPECT_EQ(pool.size(), 1U);
    is_alive = false;
    pool.update(dt);
    EXPECT_TRUE(pool.empty() && pool.finished().empty());
  }
  EXPECT_EQ(cancels, 2);
  EXPECT_EQ(calls, 0);
}

TEST_F(Pool, FollowsObjectsThatMoveAndDropsThoseThatDie) {
  std::vector<float> enemies{2, 2, 2, 2, 2};
  const auto enemy = [&](std::size_t i) {
    return [&enemies, i] { return i < enemies.size() ? &enemies[i] : nullptr; };
  };
  counted(pool.start(ramp(1, 8), enemy(0)));
  counted(pool.start(tween_to(10.F, 1), enemy(1)));
  counted(pool.start(tween_by(4.F, 1), enemy(2)));
  counted(pool.start(punch(4.F, 1), enemy(3)));
  counted(pool.start(tween_to(10.F, 1).delay(0.6), enemy(4)));
  counted(pool.start(tween_to(10.F, 1), enemy(99)));
  pool.update(0.25);
  EXPECT_EQ(cancels, 1);
  enemies = std::vector(enemies);
  pool.update(0.25);
  EXPECT_EQ((Three{enemies[0], enemies[1], enemies[2]}), (Three{4, 6, 4}));
  enemies = std::vector<float>();
  pool.update(0.25);
  EXPECT_TRUE(pool.empty());
  EXPECT_EQ(cancels, 6);
  EXPECT_EQ(calls, 0);
}

} // namespace
