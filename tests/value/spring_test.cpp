#include <lissom/value/color.hpp>
#include <lissom/value/spring.hpp>

#include <gtest/gtest.h>

#include <array>
#include <cmath>

namespace {

using namespace lissom;

static_assert(follow(Motion<float>{1}, 0, Spring{100, 20}, 0.1).position > 0.7357F);
static_assert(Springable<Color> && !Springable<int> && !Springable<std::array<int, 2>> && !Springable<Rgba8>);

template <class T> Motion<T> after(Motion<T> motion, const Spring& spring, double time, int steps) {
  for (int i = 0; i < steps; ++i) motion = follow(motion, T{}, spring, time / steps);
  return motion;
}

TEST(Spring, MovesTheSameInAnyNumberOfSteps) {
  for (const auto& [damping, time, position] :
       {std::array{20., 0.1, 0.7357589}, {20., 1., 4.993992e-4}, {10., 0.5, -0.0745906}, {121., 1., 0.4381385}}) {
    for (const int steps : {1, 7, 60, 1000}) {
      EXPECT_NEAR(after<double>({1}, {100, damping}, time, steps).position, position, 1e-7);
      EXPECT_NEAR(after<float>({1}, {200, 2 * damping, 2}, time, steps).position, position, 3e-5);
    }
  }
}

/// Runge and Kutta's fourth-order method, in small steps, for a target that leaves 0 at a steady speed.
Motion<double> integrate(Motion<double> m, double stiffness, double damping, double time, double speed = 0) {
  const int steps = 4000;
  const double h = time / steps;
  double elapsed = 0;
  const auto slope = [&](const Motion<double>& along, double by) {
    const double x = m.position + by * along.position - speed * (elapsed + by);
    const double v = m.velocity + by * along.velocity;
    return Motion<double>{v, -stiffness * x - damping * v};
  };
  for (int i = 0; i < steps; ++i) {
    const auto a = slope({}, 0);
    const auto b = slope(a, h / 2);
    const auto c = slope(b, h / 2);
    const auto d = slope(c, h);
    m.position += h / 6 * (a.position + 2 * b.position + 2 * c.position + d.position);
    m.velocity += h / 6 * (a.velocity + 2 * b.velocity + 2 * c.velocity + d.velocity);
    elapsed += h;
  }
  return m;
}

TEST(Spring, AgreesWithAnIntegrator) {
  for (const double stiffness : {0., 1e-6, 4., 100., 900.}) {
    for (const double damping : {0., 1e-9, 4., 20 - 1e-9, 20., 20 + 1e-9, 300.}) {
      for (const double time : {1e-6, 0.016, 0.7}) {
        const auto exact = integrate({1, -3}, stiffness, damping, time);
        const auto motion = after<double>({1, -3}, {stiffness, damping}, time, 1);
        EXPECT_NEAR(motion.position, exact.position, 1e-9) << stiffness << ' ' << damping << ' ' << time;
        EXPECT_NEAR(motion.velocity, exact.velocity, 1e-8) << stiffness << ' ' << damping << ' ' << time;
      }
    }
  }
}

TEST(Spring, NeverGainsEnergy) {
  const std::array extremes{0., 1e-300, 1e-9, 1., 1e9, 1e300, math::infinity};
  for (const double stiffness : extremes) {
    for (const double damping : extremes) {
      for (const double dt : extremes) {
        const Spring spring{stiffness, damping};
        const auto [x, v] = after<double>({1, 1}, spring, dt, 1);
        EXPECT_LE(spring.stiffness() * x * x + v * v, (spring.stiffness() + 1) * (1 + 1e-9))
            << stiffness << ' ' << damping << ' ' << dt;
        const auto single = after<float>({1, 1}, spring, dt, 1);
        EXPECT_TRUE(std::isfinite(single.position) && std::isfinite(single.velocity));
      }
    }
  }
}

TEST(Spring, StaysTrueFarFromTheOrigin) {
  Motion<float> motion{1001};
  for (int frame = 0; frame < 30; ++frame) motion = follow(motion, 1000, Spring{100, 10}, 1. / 60);
  EXPECT_NEAR(motion.position, 1000 - 0.0745906, 10 * 0x1p-14); // Ten float steps.
}

TEST(Spring, IsSetByDurationAndBounce) {
  EXPECT_NEAR(after<double>({1}, Spring::with_duration(0.5, 1), 0.25, 1).position, -1, 1e-12);
  EXPECT_NEAR(Spring::with_duration(math::pi / 5).stiffness(), 100, 1e-12);
  EXPECT_NEAR(Spring::with_duration(math::pi / 5).damping(), 20, 1e-12);
  EXPECT_NEAR(Spring::with_duration(math::pi / 5, 0.5).damping(), 10, 1e-12);
  EXPECT_NEAR(Spring::with_duration(math::pi / 5, -0.5).damping(), 40, 1e-12);
}

TEST(Spring, RefusesBadNumbers) {
  for (const double bad : {-1., std::nan("")}) {
    EXPECT_FALSE(Spring::from(bad, 1) || Spring::from(1, bad) || Spring::from(1, 1, bad) || Spring::from(1, 1, 0));
    EXPECT_EQ(follow(Motion<float>{1, 2}, 0, Spring{}, bad).position, 1);
  }
}

TEST(Spring, TakesTheNearestSetting) {
  for (const double bad : {0., -1., std::nan("")}) {
    EXPECT_EQ(Spring(bad, bad).stiffness() + Spring(bad, bad).damping(), 0);
    for (const double bounce : {0., 1., -1., 7., bad}) {
      const Motion<float> arrived = follow(Motion<float>{1, 2}, 5, Spring::with_duration(bad, bounce), 1e-6);
      EXPECT_TRUE(arrived.position == 5 && arrived.velocity == 0) << bad << ' ' << bounce;
    }
  }
  EXPECT_EQ(follow(Motion<float>{1}, 5, Spring::with_duration(math::infinity), 10).position, 1);
  EXPECT_EQ(follow(Motion<float>{1}, 5, Spring{math::infinity, 20}, 0.01).position, 5);
  EXPECT_EQ(Spring::with_duration(1, 1.5).damping(), 0);
  EXPECT_NEAR(after<double>({1}, Spring{100, 20, 0}, 0.2, 1).position, std::exp(-1), 1e-9) << "with no mass, it creeps";
}

TEST(Spring, ChasesAMovingTargetAsAnIntegratorDoes) {
  for (const double stiffness : {0., 1e-6, 4., 900.}) {
    for (const double damping : {0., 1e-9, 4., 300.}) {
      for (const double time : {1e-6, 0.016, 0.7}) {
        const double speed = 5;
        const auto exact = integrate({1, -3}, stiffness, damping, time, speed);
        const auto motion = follow(Motion<double>{1, -3}, moving(0, speed * time), {stiffness, damping}, time);
        EXPECT_NEAR(motion.position, exact.position, 1e-7) << stiffness << ' ' << damping << ' ' << time;
        EXPECT_NEAR(motion.velocity, exact.velocity, 1e-7) << stiffness << ' ' << damping << ' ' << time;
      }
    }
  }
}

TEST(Spring, LagsAMovingTargetTheSameAtAnyFrameRate) {
  for (const int fps : {3, 30, 240}) {
    SpringFollower follower(0.F, Spring{100, 20});
    for (int frame = 0; frame < 4 * fps; ++frame) {
      follower.retarget(moving(100.0 * frame / fps, 100.0 * (frame + 1) / fps));
      follower.update(1. / fps);
    }
    EXPECT_NEAR(400 - follower.value(), 20, 2e-3) << fps;
    EXPECT_NEAR(follower.velocity(), 100, 1e-2) << fps;
    EXPECT_EQ(follower.update(10), 400) << "the target stands once its move is over";
  }
}

TEST(Spring, MovesAsItsCurveDoes) {
  for (const double damping : {1., 10., 20., 121.}) {
    const Spring spring{100, damping};
    for (double t = 0.01; t < 2; t += 0.01) {
      const double moved = 1 - after<double>({1}, spring, t * spring.settling_time(), 1).position;
      ASSERT_NEAR(spring.curve()(t), moved, t < 1 ? 2e-3 : 1.001e-3) << damping << " at " << t;
    }
  }
}

TEST(Spring, PullsEveryPartOfAValue) {
  const float part = after<float>({1}, {}, 0.1, 1).position;
  EXPECT_EQ(follow(Motion<Color>{{1, 0, 0, 1}}, {0, 0, 0, 1}, {}, 0.1).position, (Color{part, 0, 0, 1}));
  const std::array<Color, 2> opaque{};
  EXPECT_EQ(SpringFollower(opaque).velocity()[1].a, 0);
  EXPECT_NEAR(follow(Motion<Angle>{}, Angle{6}, {}, 0.1).position.radians, (6 - 2 * math::pi) * (1 - part), 1e-6);
}

template <class T> int frames_to_rest(SpringFollower<T>& follower, double dt = 1. / 60) {
  int frames = 0;
  for (; !follower.at_rest() && frames < 100'000; ++frames) follower.update(dt);
  EXPECT_TRUE(follower.at_rest() && follower.value() == follower.target());
  return frames;
}

template <class T> int frames_to_move(T from, T to, const Spring& spring = {}, double dt = 1. / 60) {
  SpringFollower follower(from, spring);
  follower.retarget(to);
  return frames_to_rest(follower, dt);
}

struct Rectangle {
  float x, y, w, h;
  friend bool operator==(const Rectangle&, const Rectangle&) = default;
};

TEST(SpringFollower, AnimatesAMoveOfAnySize) {
  const int frames = frames_to_move(0., 1.);
  EXPECT_GT(frames, 60);
  EXPECT_LT(frames, 100);
  for (const float size : {1e-12F, 0.001F, 1e30F}) EXPECT_NEAR(frames_to_move(0.F, size), frames, 1);
  EXPECT_NEAR(frames_to_move(Rectangle{}, {0, 0, 0, 1}), frames, 1);
  EXPECT_NEAR(frames_to_move(Angle{0}, Angle{6}), frames, 5);
  EXPECT_EQ(frames_to_move(1.F, 1.F), 0);
  EXPECT_EQ(frames_to_move(0., 1e-200), 0);
}

TEST(SpringFollower, ComesToRestFromAFewFloatStepsAway) {
  for (const float from : {1.F, 1000.F, -3e7F}) {
    for (const float steps : {1.F, 2.F, 5.F, 40.F, 3000.F}) {
      for (const double damping : {0.5, 2., 10., 20., 121.}) {
        for (const double dt : {0.1, 1. / 60, 1. / 240}) {
          SCOPED_TRACE(testing::Message() << from << ' ' << steps << ' ' << damping << ' ' << dt);
          const Spring spring{100, damping};
          const float to = from + steps * (std::nextafter(from, 0.F) - from);
          ASSERT_LT(frames_to_move(from, to, spring, dt) * dt, 3 * spring.settling_time());
        }
      }
    }
  }
}

TEST(SpringFollower, IgnoresNumbersThatAreNotFinite) {
  for (const float lost : {std::nanf(""), -std::numeric_limits<float>::infinity()}) {
    SpringFollower follower(std::array{0.F, 0.F});
    follower.retarget({10, 10});
    follower.update(0.1);
    follower.retarget({lost, 20});
    follower.set_velocity({lost, lost});
    frames_to_rest(follower);
    EXPECT_EQ(follower.value(), (std::array{10.F, 20.F}));

    const Motion<float> ignoring = follow(Motion<float>{1, 2}, lost, Spring{}, 0.1);
    EXPECT_TRUE(ignoring.position == 1 && ignoring.velocity == 2);
    EXPECT_EQ(follow(Motion<float>{lost, lost}, 3, Spring{}, 0.1).position, 3);
    EXPECT_EQ(follow(Motion<Angle>{{1}}, Angle{lost}, Spring{}, 0.1).position, Angle{1});
  }
}

TEST(SpringFollower, WakesForAKickOrANewSpring) {
  SpringFollower follower(5.F);
  follower.set_velocity(10);
  EXPECT_NEAR(follower.update(0.1), 5 + std::exp(-1), 1e-6);
  frames_to_rest(follower);

  follower.set_spring({0, 10});
  follower.retarget(6);
  follower.set_velocity(1);
  EXPECT_NEAR(follower.update(100), 5.1, 1e-6) << "with no stiffness, nothing pulls it to the target";
  follower.set_spring({});
  EXPECT_GT(frames_to_rest(follower), 60);
}

} // namespace
