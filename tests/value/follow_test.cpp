#include <lissom/value/blend.hpp>
#include <lissom/value/follow.hpp>

#include <gtest/gtest.h>

#include <array>
#include <chrono>
#include <cmath>
#include <random>

namespace {

using namespace lissom;

static_assert(follow(0.F, 8, HalfLife{std::chrono::seconds(1)}, 2) == 6);

TEST(Follow, TakesItsRateInThreeForms) {
  const SharePerFrame tuned{0.1, 60};
  EXPECT_NEAR(tuned.weight(1. / 30), 0.19, 1e-14);
  EXPECT_NEAR(tuned.weight(1. / 60), 0.1, 1e-14);
  EXPECT_NEAR(tuned.weight(1. / 144), 0.04295, 1e-6);
  EXPECT_NEAR(1 - tuned.weight(1), 0.0018, 1e-5);
  EXPECT_NEAR(HalfLife{0.11}.per_second, 6.301, 1e-3);
  EXPECT_NEAR(follow(1., 0, HalfLife{0.11}, 1.1), 1. / 1024, 1e-15);
  EXPECT_NEAR(Rate{1}.weight(1e-12), -std::expm1(-1e-12), 1e-24);
}

TEST(Follow, MovesTheSameAtAnyFrameRate) {
  for (const int steps : {1, 30, 60, 144, 1000}) {
    float single = 0;
    double wide = 0;
    for (int i = 0; i < steps; ++i) {
      single = follow(single, 100, Rate{5}, 1. / steps);
      wide = follow(wide, 100, Rate{5}, 1. / steps);
    }
    EXPECT_NEAR(single, 99.32621, 2e-4);
    EXPECT_NEAR(wide, 100 - 100 * std::exp(-5), 1e-11);
  }
}

TEST(Follow, NeverJumpsOrOvershootsAndArrivesExactly) {
  std::mt19937 random(7);
  const auto any = [&] {
    return std::ldexp(static_cast<float>(random() % 2001) - 1000, static_cast<int>(random() % 40) - 30);
  };
  for (int run = 0; run < 300; ++run) {
    const float target = run % 5 == 0 ? 0 : any();
    float value = any();
    for (int frame = 0; frame < 3000 && value != target; ++frame) {
      const float next = follow(value, target, Rate{5}, 1. / 60);
      const double gap = double{target} - value;
      const double rounding = 0x1p-22 * std::fmax(std::abs(value), std::abs(next));
      ASSERT_NEAR(next, value - gap * std::expm1(-5. / 60), rounding + 1e-30);
      ASSERT_TRUE(value < target ? value < next && next <= target : target <= next && next < value);
      value = next;
    }
    ASSERT_EQ(value, target);
  }
}

/// A float needs up to 150 half-lives to get to 0, and a double has more exponents to get through.
template <class T> bool arrives(T value, const T& target, int half_lives = 160) {
  for (int frame = 0; frame < half_lives * 6; ++frame) value = follow(value, target, HalfLife{0.1}, 1. / 60);
  return value == target && follow(value, target, HalfLife{0.1}, 1. / 60) == target;
}

TEST(Follow, ArrivesInEveryType) {
  EXPECT_TRUE(arrives(1000, -3));
  EXPECT_TRUE(arrives(200U, 0U));
  EXPECT_TRUE(arrives(5., 0., 910));
  EXPECT_TRUE(arrives(std::array{1., 2., 3.}, {-1, 2, 1e9}));
  EXPECT_TRUE(arrives(std::array{Angle{6}, Angle{0}}, {Angle{1}, Angle{-9}}));
  std::mt19937 random(9);
  const auto channel = [&] { return static_cast<float>(random() % 4) / 3; };
  for (int run = 0; run < 60; ++run) {
    const Color a{channel(), channel(), channel(), channel()};
    const Color b{channel(), channel(), channel(), channel()};
    const Blend blend{static_cast<Space>(run % 3), static_cast<Alpha>(run % 2)};
    EXPECT_TRUE(arrives(a, b));
    EXPECT_TRUE(arrives(to_rgba8(a), to_rgba8(b)));
    EXPECT_TRUE(arrives(Blended{a, blend}, {b, blend})) << run;
    EXPECT_TRUE(arrives(Blended{to_rgba8(a), blend}, {to_rgba8(b), blend})) << run;
    EXPECT_TRUE(arrives(Direction{a.r, -a.g}, {-b.r, b.g})) << run;
    EXPECT_TRUE(arrives(Angle{9 * a.r}, {-9 * b.r}));
  }
}

TEST(Follow, TurnsTheShortWay) {
  EXPECT_NEAR(follow(Angle::from_degrees(350), Angle::from_degrees(30), HalfLife{1}, 1).degrees(), 370, 1e-3);
  const auto pair = follow(std::array{Angle{}, Angle{}}, {Angle{6}, Angle{1}}, HalfLife{1}, 1);
  EXPECT_NEAR(pair[0].radians, 3 - math::pi, 1e-6);
}

TEST(Follow, SnapsWithinADistance) {
  EXPECT_EQ(follow(0.F, 8, HalfLife{1}, 1, 3.9), 4);
  EXPECT_EQ(follow(0.F, 8, HalfLife{1}, 1, 4.1), 8);
  EXPECT_EQ(follow(0.F, 8, HalfLife{1}, 1, std::nan("")), 4);
  EXPECT_EQ(follow(0, 8, HalfLife{1}, 1, 4), 8);
  EXPECT_EQ(follow(std::array{0.F, 0.F}, {6, 8}, HalfLife{1}, 1, 4.9), (std::array{3.F, 4.F}));
  EXPECT_EQ(follow(std::array{0.F, 0.F}, {6, 8}, HalfLife{1}, 1, 5.1), (std::array{6.F, 8.F}));
  EXPECT_EQ(follow(Angle{6.2F}, Angle{0}, HalfLife{1}, 1, 0.05), Angle{0});
}

TEST(Follow, HandlesTheLimitsOfItsRateAndStep) {
  for (const double dt : {0., -1., std::nan("")}) EXPECT_EQ(follow(1.F, 2, HalfLife{0}, dt, 5), 1);
  for (const Rate rate : std::initializer_list<Rate>{Rate{0}, HalfLife{math::infinity}, SharePerFrame{0, 60}})
    EXPECT_EQ(follow(1.F, 2, rate, math::infinity), 1);
  for (const Rate rate : std::initializer_list<Rate>{Rate{math::infinity}, HalfLife{0}, SharePerFrame{1, 60}})
    EXPECT_EQ(follow(1e8F, 0.1F, rate, 1e-9), 0.1F);
}

TEST(Follow, StandsStillForABadRate) {
  for (const double bad : {-1., std::nan("")})
    for (const Rate rate :
         std::initializer_list<Rate>{Rate{bad}, HalfLife{bad}, SharePerFrame{bad, 60}, SharePerFrame{0.5, bad}})
      EXPECT_EQ(follow(1.F, 2, rate, 1), 1);
  EXPECT_EQ(follow(1.F, 2, SharePerFrame{1.0000001, 60}, 1e-3), 2);
}

TEST(Follow, SurvivesValuesThatAreNotFinite) {
  constexpr float infinite = std::numeric_limits<float>::infinity();
  constexpr float most = std::numeric_limits<float>::max();
  const HalfLife second{1};
  for (const float lost : {std::nanf(""), infinite}) {
    EXPECT_EQ(follow(3.F, lost, second, 1), 3);
    EXPECT_EQ(follow(lost, 3, second, 1), 3);
    EXPECT_EQ(follow(Angle{3}, Angle{lost}, second, 1), Angle{3});
    EXPECT_EQ(follow(Direction{}, Direction{lost, 1}, second, 1), Direction{});
    EXPECT_EQ(follow(0.F, moving(lost, 8.F), second, 1), 4);
    EXPECT_EQ(follow(3.F, moving(8.F, lost), second, 1, 0.1), 3);
  }
  EXPECT_EQ(follow(std::array{0.F, infinite}, {8, infinite}, second, 1), (std::array{4.F, infinite}));
  EXPECT_EQ(follow(-most, most, second, 1), 0);
}

TEST(Follow, LagsAMovingTargetTheSameAtAnyFrameRate) {
  for (const int fps : {2, 30, 60, 240, 1000}) {
    double wide = 0;
    std::array<float, 2> vector{};
    Angle heading;
    for (int frame = 0; frame < 3 * fps; ++frame) {
      const double last = 100.0 * frame / fps;
      const double now = 100.0 * (frame + 1) / fps;
      const auto turn = [](double place) {
        return Angle{static_cast<float>(std::remainder(place / 25, 2 * math::pi))};
      };
      wide = follow(wide, moving(last, now), Rate{10}, 1. / fps);
      vector = follow(vector, moving(std::array{float(last), 1.F}, std::array{float(now), 1.F}), Rate{10}, 1. / fps);
      heading = follow(heading, moving(turn(last), turn(now)), Rate{10}, 1. / fps);
    }
    EXPECT_NEAR(300 - wide, 10, 1e-9) << fps;
    EXPECT_NEAR(300 - vector[0], 10, 2e-3) << fps;
    EXPECT_NEAR(std::remainder(12 - heading.radians, 2 * math::pi), 0.4, 1e-4) << fps;
  }
  EXPECT_EQ(follow(0.F, moving(8, 8.0), HalfLife{1}, 1), 4);
  EXPECT_EQ(follow(0.F, moving(2.F, 8.F), HalfLife{0}, 1), 8);
  EXPECT_EQ(follow(7.F, moving(7.F, 8.F), HalfLife{1}, 1, 0.9), 8);
}

} // namespace
