// Batches of values that have a rule of their own, and of steps between whole numbers.
#include <lissom/batch/ease.hpp>
#include <lissom/batch/lerp.hpp>
#include <lissom/curve/keyframes.hpp>
#include <lissom/tween/pool.hpp>

#include "support/levels.hpp"
#include "support/rotations.hpp"
#include "support/samples.hpp"

namespace lissom::test {
namespace {

TEST(BatchValues, RotationsTurnTheShortWay) {
  Dice dice(1);
  const Floats t = drawn(301, 2);
  std::vector<Quat> from;
  std::vector<Quat> to;
  for (std::size_t i = 0; i < t.size(); ++i) {
    from.push_back(random_rotation<float>(dice));
    to.push_back(random_rotation(dice, from.back(), 3.1));
  }
  on_every_level([&] {
    std::vector<Quat> out = from;
    ease(Quad{}, t, out, to, out);
    for (std::size_t i = 0; i < t.size(); ++i)
      ASSERT_LT(angle_between(out[i], part_way(from[i], to[i], t[i] * t[i])), 2e-6);
    lerp(from[0], to, 1, out);
    EXPECT_EQ(out, to);
  });
}

struct Pose {
  float x;
  Angle heading;
};

TEST(BatchValues, AnglesAndStructsBlendByTheirOwnRules) {
  const Floats t = drawn(300, 1);
  const Pose west{0, Angle::from_degrees(350)};
  const std::vector<Pose> east(t.size(), {8, Angle::from_degrees(10)});
  on_every_level([&] {
    std::vector<Pose> poses(t.size());
    std::vector<Angle> angles(t.size());
    ease(Quad{}, t, west, east, poses);
    lerp(west.heading, field(east, &Pose::heading), t, angles);
    for (std::size_t i = 0; i < t.size(); ++i) {
      ASSERT_NEAR(poses[i].x, 8 * t[i] * t[i], 1e-5);
      ASSERT_NEAR(poses[i].heading.degrees(), 350 + 20 * t[i] * t[i], 1e-3);
      ASSERT_NEAR(angles[i].degrees(), 350 + 20 * t[i], 1e-3);
    }
    ease(Quad{}, 1.F, west.heading, east[0].heading, angles);
    EXPECT_EQ(angles[0], east[0].heading);
  });
}

TEST(BatchValues, StepsBetweenWholeNumbersAreWhole) {
  on_every_level([] {
    for (const int count : {3, 7, 22, 41, 49, 1000}) {
      SCOPED_TRACE(count);
      const auto frames = static_cast<float>(count);
      Floats t;
      Floats rising;
      for (int frame = 0; frame < count; ++frame) {
        t.push_back((static_cast<float>(frame) + 0.5F) / frames);
        rising.push_back(static_cast<float>(frame));
      }
      const Floats falling(rising.rbegin(), rising.rend());
      Floats out(t.size());
      ease(Steps{count}, t, 0.F, frames, out);
      EXPECT_EQ(out, rising);
      ease(AnyCurve{Out{Steps{count}}}, t, Floats(t.size(), frames), 0.F, out);
      EXPECT_EQ(out, falling);
      ease(Reverse{Steps{count}}, t, 0.F, frames, out);
      EXPECT_EQ(out, falling);
      ease(between(Steps{count}, Quad{}, 0), t, 0.F, frames, out);
      EXPECT_EQ(out, rising);
      ease(*Keyframes::from({Key::eased(0, 0, Steps{count}), {1, 1}}), t, 0.F, frames, out);
      EXPECT_EQ(out, rising);
      std::vector<std::array<float, 2>> cells(t.size());
      ease(Steps{count}, t, 0.F, std::array{frames, -3 * frames}, cells);
      for (std::size_t i = 0; i < t.size(); ++i) ASSERT_EQ(cells[i], (std::array{rising[i], -3 * rising[i]}));
    }
  });
}

TEST(BatchValues, StepsAreWholeInTweensPoolsAndKeyframesToo) {
  const Keyframes keys = Keyframes::from({Key::eased(0, 0, Steps{22}), {1, 22}}).value();
  on_every_level([&] {
    Tween<float> tween{0, 22, 22, Steps{22}};
    TweenPool pool;
    float pooled = 0;
    pool.start(tween, &pooled);
    for (int frame = 0; frame < 22; ++frame) {
      tween.update(frame == 0 ? 0.5 : 1);
      pool.update(frame == 0 ? 0.5 : 1);
      ASSERT_EQ(tween.value(), frame);
      ASSERT_EQ(pooled, frame);
      ASSERT_EQ(keys((frame + 0.5) / 22), frame);
    }
  });
}

TEST(BatchValues, APoolOfAFewDistinctCurvesIsSafe) {
  on_every_level([] {
    for (int count = 1; count < 50; ++count) {
      TweenPool pool;
      Floats values(2 * static_cast<std::size_t>(count));
      for (int i = 0; i < count; ++i) {
        pool.start(Tween{0.F, 1.F, 1, CubicBezier{i / 64., i / 64., 0.5, 0.5}}, &values[static_cast<std::size_t>(i)]);
        pool.start(Tween{0.F, 1.F, 1, Steps{4 * i + 4}}, &values[values.size() / 2 + static_cast<std::size_t>(i)]);
      }
      pool.update(0.25);
      for (const float value : values) ASSERT_NEAR(value, 0.25, 1e-6) << count;
    }
  });
}

} // namespace
} // namespace lissom::test
