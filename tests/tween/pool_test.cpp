// The pool's rules, one at a time.
#include <lissom/tween/pool.hpp>

#include "support/levels.hpp"
#include "support/misuse.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <memory>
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

constexpr Tween<float, Linear> ramp(double duration, float to = 1) { return {0, to, duration}; }

class Pool : public testing::Test {
protected:
  TweenPool pool;
  float x = -1, y = -1, z = -1;
  int calls = 0;

  TweenId counted(TweenId id) {
    pool.on_finish(id, [this] { ++calls; });
    return id;
  }
};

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

TEST_F(Pool, ReportsMisuseAndCarriesOn) {
  std::array<float, 8> values{};
  const TweenId id = pool.start(ramp(1), &x);
  const TweenId array = pool.start(ramp(1), values, Stagger{0.1});
  const auto reports = [](const char* word, const auto& action) {
    return test::misuse_in(action).find(word) != std::string::npos;
  };
  EXPECT_TRUE(reports("type", [&] { pool.retarget(id, 2.0); }));
  EXPECT_TRUE(reports("type", [&] { (void)pool.value<Angle>(id); }));
  EXPECT_TRUE(reports("array", [&] { pool.retarget(array, 2.F); }));
  EXPECT_TRUE(reports("time scale", [&] { pool.time_scale(id, -1); }));
  EXPECT_TRUE(reports("time scale", [&] { pool.time_scale(Group{1}, std::nan("")); }));
  EXPECT_TRUE(reports("group", [&] { pool.pause(Group{}); }));
  EXPECT_TRUE(reports("stagger", [&] { pool.start(ramp(1), values, Stagger{-1}); }));
  EXPECT_TRUE(reports("reserve", [&] { pool.reserve(~std::size_t{0}); }));
  pool.on_finish(pool.start(ramp(0)), [&] { pool.update(1); });
  EXPECT_TRUE(reports("inside", [&] { pool.update(0.5); }));
  EXPECT_EQ(x, 0.5F);
  EXPECT_EQ(values.back(), 0.5F);
}

TEST_F(Pool, LeavesTheNextTweenInASlotAlone) {
  const TweenId first = pool.start(ramp(1), &x);
  pool.update(1);
  const TweenId second = pool.start(ramp(1), &y);
  ASSERT_EQ(first.slot, second.slot);
  EXPECT_FALSE(pool.cancel(first) || pool.cancel(TweenId{}) || pool.cancel(TweenId{99, 1}));
  EXPECT_TRUE(pool.contains(second));
}

TEST_F(Pool, GivesATargetToTheNewestTween) {
  std::array<float, 4> color{};
  const TweenId whole = counted(pool.start(Tween<std::array<float, 4>>{{}, {1, 1, 1, 1}, 1}, &color));
  const TweenId alpha = pool.start(ramp(1, 8), &color[3]);
  const TweenId blue = pool.start(ramp(1, 4), &color[2]);
  EXPECT_FALSE(pool.contains(whole));
  pool.update(0.5);
  EXPECT_EQ(color, (std::array{0.F, 0.F, 2.F, 4.F}));
  pool.start(ramp(1), color, Stagger{0});
  EXPECT_FALSE(pool.contains(alpha) || pool.contains(blue));
  pool.update(1);
  EXPECT_EQ(calls, 0);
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

TEST_F(Pool, CancelsAScopedTween) {
  {
    ScopedTween kept(pool, pool.start(ramp(1), &x));
    ScopedTween replaced(pool, pool.start(ramp(1), &y));
    replaced = std::move(kept);
    EXPECT_EQ(pool.size(), 1U);
    EXPECT_TRUE(pool.contains(replaced.id()));
    ScopedTween(pool, pool.start(ramp(1), &z)).release();
  }
  pool.update(1);
  EXPECT_EQ((std::array{x, y, z}), (std::array{-1.F, -1.F, 1.F}));
}

TEST_F(Pool, RunsCallbacksInTheOrderOfItsListAfterAllWrites) {
  std::vector<float> values(1000);
  std::vector<TweenId> called;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const TweenId id = pool.start(Tween{0.F, 1.F, i % 9 == 0 ? 0 : 1, Back{static_cast<double>(i % 30)}}, &values[i]);
    pool.on_finish(id, [&, id] {
      EXPECT_EQ(std::ranges::count(values, 1.F), 1000);
      called.push_back(id);
      // The pool has to grow.
      pool.start(ramp(1));
      pool.start(ramp(1));
    });
  }
  pool.update(1);
  EXPECT_EQ(called.size(), values.size());
  EXPECT_TRUE(std::ranges::equal(called, pool.finished()));
  EXPECT_EQ(pool.size(), 2000U);
}

TEST_F(Pool, LetsACallbackClearIt) {
  for (float* target : {&x, &y})
    pool.on_finish(pool.start(ramp(1), target), [&] {
      ++calls;
      pool.clear();
      pool.start(ramp(1, 8), &z);
    });
  pool.start(ramp(9), &z);
  pool.update(1);
  pool.update(0.5);
  EXPECT_EQ((std::array{x, y, z}), (std::array{1.F, 1.F, 4.F}));
  EXPECT_EQ(calls, 1);
}

TEST_F(Pool, DestroysCallbacksThatCallIt) {
  const auto owned = std::make_shared<int>();
  const auto start_pair = [&] {
    const TweenId id = pool.start(ramp(1), &x);
    pool.on_finish(id, [owned, other = ScopedTween(pool, pool.start(ramp(9), &y))] {});
    return id;
  };
  pool.cancel(start_pair());
  EXPECT_TRUE(pool.empty());
  start_pair();
  pool.update(1);
  EXPECT_TRUE(pool.empty());
  start_pair();
  pool.clear();
  EXPECT_EQ(owned.use_count(), 1);
}

TEST_F(Pool, KeepsItsTweensWhenMoved) {
  const TweenId id = pool.start(ramp(1), &x);
  TweenPool other = std::move(pool);
  other.update(0.5);
  EXPECT_EQ(other.value<float>(id), x);
  EXPECT_EQ(x, 0.5F);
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
