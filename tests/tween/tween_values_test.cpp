// Tweens of every kind of value and curve, and retargeting.
#include <lissom/curve/keyframes.hpp>
#include <lissom/tween/tween.hpp>
#include <lissom/value/angle.hpp>
#include <lissom/value/blend.hpp>

#include <gtest/gtest.h>

#include <array>
#include <cmath>
#include <complex>
#include <vector>

namespace {

using namespace lissom;

struct Point {
  float x, y;
  friend bool operator==(Point, Point) = default;
};

template <class T> void expect_tween(const T& from, const T& middle, const T& to) {
  Tween tween{from, to, 2, Smoothstep{}};
  EXPECT_TRUE(tween.value() == from);
  tween.update(1);
  EXPECT_TRUE(tween.value() == middle);
  EXPECT_TRUE(Tween<T>(tween).value() == middle);
  EXPECT_TRUE(tween.value_at(2) == to);
  EXPECT_TRUE(tween.retarget_smoothly(from).value() == middle);
  tween.update(2);
  EXPECT_TRUE(tween.value() == from);
}

TEST(TweenValues, OfEveryKindLandExactly) {
  expect_tween(1e8F, 5e7F, 0.1F);
  expect_tween(0.25, 0.5, 0.75);
  expect_tween<std::uint8_t>(255, 128, 0);
  expect_tween<std::int64_t>(INT64_MAX - 4, INT64_MAX - 2, INT64_MAX);
  expect_tween<std::array<int, 2>>({0, 10}, {5, 5}, {10, 0});
  expect_tween<Point>({0, 4}, {1, 2}, {2, 0});
  expect_tween<std::complex<double>>({0, 4}, {1, 2}, {2, 0});
  expect_tween<Angle>({1}, {1.5F}, {2});
  expect_tween<Rgba8>({47, 158, 68}, {136, 104, 59}, {224, 49, 49});
  expect_tween<Blended<Rgba8>>({{47, 158, 68}, Space::oklab}, {{164, 120, 59}, {}}, {{224, 49, 49}, Space::oklab});
}

float plain_function(float t) { return t * t; }

TEST(TweenValues, TakeAnyCurve) {
  EXPECT_EQ((Tween{0.F, 8.F, 1, plain_function}.value_at(0.5)), 2);
  EXPECT_EQ((Tween{0., 8., 1, [power = std::vector{3.}](double t) { return std::pow(t, power[0]); }}.value_at(0.5)), 1);
  EXPECT_EQ((Tween{0., 8., 1, [](double t) { return 1 - std::cos(t * math::pi / 2); }}.finish().value()), 8);
  const Keyframes there_and_back = Keyframes::from({{0, 0}, {0.5, 1}, {1, 0}}).value();
  EXPECT_EQ((Tween{2.F, 8.F, 1, there_and_back}.value_at(0.25)), 5);
  EXPECT_EQ((Tween{2.F, 8.F, 1, there_and_back}.finish().value()), 2);
}

TEST(TweenValues, MayBeNumbersOfTwoTypes) {
  const float x = 20;
  const Tween tween{x, 100, 0.5};
  static_assert(std::is_same_v<decltype(tween.value()), float>);
  EXPECT_EQ(tween.value_at(0.125), 40);
  EXPECT_EQ((Tween{0, 0.5, 1}.value_at(0.5)), 0.25);
}

TEST(TweenValues, TakeAStepThatRoundingAloneWouldMiss) {
  Tween in_doubles{0, 10, 1, Steps{10}};
  auto in_floats = in_doubles;
  for (int step = 1; step <= 10; ++step) {
    in_doubles.update(0.1);
    in_floats.update(0.1F);
    EXPECT_EQ(in_doubles.value(), step);
    EXPECT_EQ(in_floats.value(), step);
  }
}

TEST(TweenValues, AreTheStartDuringTheDelayWhateverTheCurve) {
  auto tween = Tween<float>{40, 80, 1, Steps{4, Jump::start}}.delay(1);
  EXPECT_EQ(tween.value(), 40);
  tween.update(0.5);
  EXPECT_EQ(tween.value(), 40);
  tween.update(0.5);
  EXPECT_EQ(tween.value(), 50);
}

TEST(TweenValues, PlayKeyframesWhole) {
  const Keyframes keys = Keyframes::from({{0, 0}, {1, 0.25}, {2, 1}}).value();
  const Tween tween{0.F, 100.F, 1, keys};
  EXPECT_FLOAT_EQ(tween.value_at(0.5), 25);
  EXPECT_EQ(tween.value_at(1), 100);
  EXPECT_FLOAT_EQ(Tween<float>(tween).value_at(0.75), 62.5F);
}

TEST(Retarget, ToTheSameEndChangesNothing) {
  auto tween = Tween{0., 100., 1, Quad{}};
  auto smooth = tween;
  for (int frame = 1; frame <= 4; ++frame) {
    tween.retarget(100).update(0.25);
    smooth.retarget_smoothly(100).update(0.25);
    EXPECT_EQ(tween.value(), 6.25 * frame * frame);
    EXPECT_EQ(smooth.value(), 6.25 * frame * frame);
  }
  EXPECT_TRUE(tween.retarget(100).finished());
  EXPECT_TRUE(smooth.retarget_smoothly(100).finished());
}

TEST(Retarget, ToTheEndThatItIsLeavingTurnsItRound) {
  auto tween = Tween{0., 100., 1}.seek(0.5).reverse();
  tween.retarget(100).update(0.5);
  EXPECT_EQ(tween.value(), 75);
}

TEST(Retarget, StartsOverFromThePresentValue) {
  auto tween = Tween{0., 100., 1, Quad{}}.delay(1).time_scale(2);
  tween.update(0.75);
  EXPECT_EQ(tween.retarget(125).value(), 25);
  tween.update(0.25);
  EXPECT_EQ(tween.value(), 50);
  EXPECT_EQ(tween.retarget(tween.from()).update(1), 0.5);
  EXPECT_EQ(tween.value(), 25);
  EXPECT_FALSE(tween.retarget(0).finished());
}

TEST(Retarget, WaitsOutWhatIsLeftOfTheDelay) {
  auto tween = Tween{0., 100., 1}.delay(1);
  tween.update(0.75);
  auto smooth = tween;
  EXPECT_EQ(tween.retarget(10).update(2), 0.75);
  EXPECT_EQ(smooth.retarget_smoothly(10).value_at(0.25), 0);
  EXPECT_EQ(smooth.update(2), 0.75);
}

/// Of the number that `read` takes from the value, over the next moment.
template <class T, class Read> double velocity_of(T tween, double moment, const Read& read) {
  const double before = read(tween.value());
  tween.update(moment);
  return (read(tween.value()) - before) / moment;
}

template <class C> double velocity_of(const Tween<double, C>& tween) {
  return velocity_of(tween, 1e-8, [](double value) { return value; });
}

template <class C> void expect_smooth(Tween<double, C> tween) {
  double target = -40;
  for (const double dt : {0., 0.07, 0.23, 0.01, 0.43, 0.61}) {
    tween.update(dt);
    const double value = tween.value();
    const double velocity = velocity_of(tween);
    tween.retarget_smoothly(target = 17 - target * 1.3);
    ASSERT_EQ(tween.value(), value);
    ASSERT_NEAR(velocity_of(tween), velocity, 0.01);
  }
  EXPECT_EQ(tween.loops(1).finish().value(), target);
}

template <class C> void expect_smooth_in_any_state(const C& curve) {
  for (const Loop loop : {Loop::restart, Loop::rewind, Loop::replay}) {
    for (const double time : {0.13, 0.67, 1.31}) {
      auto tween = Tween{10., 100., 1, curve}.loops(3, loop).time_scale(1.25).seek(time);
      SCOPED_TRACE(testing::Message() << "loop " << static_cast<int>(loop) << " at " << time);
      expect_smooth(tween);
      expect_smooth(Tween(tween).reverse());
      expect_smooth(tween.retarget_smoothly(0).seek(time).reverse());
    }
  }
}

TEST(Retarget, SmoothlyKeepsTheVelocityOfAnyCurve) {
  for (const AnyCurve& curve : std::initializer_list<AnyCurve>{
           Linear{}, Quad{}, Out<Quint>{}, Out<Expo>{}, Expo{}, Out<Circ>{}, InOut<Back>{}, Out<Elastic>{},
           Out<Bounce>{}, Power{0.5}, CubicBezier{0, 0.9, 0.2, 1}, Steps{4}, SpringCurve{0.6},
           Keyframes::from({Key::smooth(0, 0), Key::smooth(0.4, 1.2), Key::smooth(1, 1)}).value()})
    expect_smooth_in_any_state(curve);
  expect_smooth_in_any_state([](double t) { return std::sin(t * math::pi / 2); });
}

TEST(Retarget, SmoothlyLeavesFromRestWithNoVelocity) {
  Tween tween{0., 100., 1};
  EXPECT_NEAR(velocity_of(tween.retarget_smoothly(50)), 0, 1e-3);
  EXPECT_NEAR(velocity_of(tween.finish().retarget_smoothly(80)), 0, 1e-3);
  tween.update(0.75);
  EXPECT_NEAR(velocity_of(tween.retarget_smoothly(0).reverse().finish().retarget_smoothly(9)), 0, 1e-3);
}

TEST(Retarget, SmoothlyEveryFrameCatchesUp) {
  Tween tween{0.F, 0.F, 0.3, Out<Cubic>{}};
  for (int frame = 0; frame < 120; ++frame) {
    tween.retarget_smoothly(frame % 2 == 0 ? 100 : 100.001F).update(1. / 60);
    ASSERT_LT(tween.value(), 130);
  }
  EXPECT_NEAR(tween.value(), 100, 0.01);
}

TEST(Retarget, SmoothlyKeepsAFastTurnGoingTheSameWay) {
  const auto expect_kept = [](auto tween, auto target, auto heading) {
    tween.update(0.05);
    const double velocity = velocity_of(tween, 1e-3, heading);
    ASSERT_GT(velocity, math::pi);
    EXPECT_NEAR(velocity_of(tween.retarget_smoothly(target), 1e-3, heading), velocity, 0.05);
  };
  expect_kept(Tween{Angle{}, Angle::from_degrees(170), 1, Out<Quint>{}}, Angle{-1}, [](Angle a) { return a.radians; });
  expect_kept(Tween{Direction{1, 0}, Direction{0, 1}, 1, Out<Cubic>{}}, Direction{0, -1},
              [](Direction d) { return std::atan2(d.y, d.x); });
}

TEST(Retarget, SmoothlyTurnsAnAngleWithNoJump) {
  for (int degrees = 0; degrees < 360; degrees += 10) {
    auto tween = Tween{Angle{}, Angle::from_degrees(170), 1, Out<Cubic>{}}.seek(0.1);
    tween.retarget_smoothly(Angle::from_degrees(degrees));
    for (int step = 0; step < 1000; ++step) {
      const float before = tween.value().radians;
      tween.update(1e-3);
      ASSERT_LT(std::abs(wrap_angle(tween.value().radians - before)), 0.02) << degrees << " at " << step;
    }
  }
}

TEST(Retarget, SmoothlyMovesWholeNumbersAsItMovesReals) {
  for (const int target : {0, 100, 255}) {
    auto byte = Tween<std::uint8_t, Out<Cubic>>{250, 50, 1}.seek(0.25);
    auto real = Tween<double, Out<Cubic>>{250, 50, 1}.seek(0.25);
    byte.retarget_smoothly(static_cast<std::uint8_t>(target));
    real.retarget_smoothly(target);
    for (double time = 0; time < 1; time += 0.01) ASSERT_NEAR(byte.value_at(time), real.value_at(time), 1.5) << time;
  }
}

} // namespace
