#include <lissom/value/spring.hpp>

#include "support/rotations.hpp"

#include <gtest/gtest.h>

namespace {

struct Unmarked {
  float w, x, y, z;
};

} // namespace

template <> inline constexpr bool lissom::is_rotation<Unmarked> = true;

namespace lissom::test {
namespace {

/// A member slerp, and a copy constructor of its own.
struct GodotQuaternion {
  float x = 0;
  float y = 0;
  float z = 0;
  float w = 1;

  GodotQuaternion() = default;
  explicit GodotQuaternion(const Quat& q) : x(q.x), y(q.y), z(q.z), w(q.w) {}
  GodotQuaternion(const GodotQuaternion& q) : GodotQuaternion(Quat{q.x, q.y, q.z, q.w}) {}
  GodotQuaternion& operator=(const GodotQuaternion&) = default;
  [[nodiscard]] GodotQuaternion slerp(const GodotQuaternion& /*to*/, float /*t*/) const { return *this; }
};

struct alignas(32) UnrealQuat {
  double X, Y, Z, W;
  static UnrealQuat Slerp(const UnrealQuat& a, const UnrealQuat& /*b*/, double /*t*/) { return a; }
};

template <class T> struct alignas(4 * sizeof(float)) VectorWithSlerp {
  T x, y;
  [[nodiscard]] VectorWithSlerp slerp(const VectorWithSlerp& /*to*/, float /*t*/) const { return *this; }
};

struct ConvertsToQuat {
  float x, y, z, w;
  operator GodotQuaternion() const { return GodotQuaternion{{x, y, z, w}}; }
};

[[maybe_unused]] GodotQuaternion slerp(const GodotQuaternion& a, const GodotQuaternion& /*b*/, float /*t*/) {
  return a;
}

static_assert(is_rotation<Quat> && is_rotation<QuatOf<double>> && is_rotation<GodotQuaternion> &&
              is_rotation<UnrealQuat>);
static_assert(!is_rotation<VectorWithSlerp<double>> && !is_rotation<VectorWithSlerp<float>> &&
              !is_rotation<ConvertsToQuat>);
static_assert(float_count<Quat> == 0 && float_count<Unmarked> == 0 && float_count<ConvertsToQuat> == 4);
static_assert(lissom::lerp(Quat{}, Quat{0, 0, 1, 0}, 0.5).z > 0.7071F);

template <class T> void expect_slerp(double tolerance) {
  Dice dice(1);
  for (int run = 0; run < 3000; ++run) {
    const QuatOf<T> a = random_rotation<T>(dice);
    const QuatOf<T> b = random_rotation(dice, a, run % 2 == 0 ? 3.1 : dice.magnitude(1e-9, 1));
    const auto t = static_cast<T>(dice.between(-0.5, 1.5));
    ASSERT_LT(angle_between(lissom::lerp(a, b, t), part_way(a, b, t)), tolerance) << run;
    ASSERT_NEAR(length_of(lissom::lerp(a, b, t)), 1, tolerance) << run;
    ASSERT_TRUE(lissom::lerp(a, b, 0) == a && lissom::lerp(a, b, 1) == b && lissom::lerp(a, a, t) == a);
  }
}

TEST(Rotation, TurnsTheShortWayAtAnEvenSpeed) {
  expect_slerp<float>(2e-6);
  expect_slerp<double>(1e-13);
}

TEST(Rotation, IsRecognizedInOtherEnginesSpellings) {
  const Quat to = negated(turned(1));
  EXPECT_NEAR(lissom::lerp(GodotQuaternion{}, GodotQuaternion{to}, 0.5).z, std::sin(0.25), 1e-6);
  EXPECT_NEAR(lissom::lerp(UnrealQuat{0, 0, 0, 1}, UnrealQuat{0, 0, to.z, to.w}, 0.5).Z, std::sin(0.25), 1e-6);
  EXPECT_NEAR(lissom::lerp(Unmarked{1, 0, 0, 0}, Unmarked{to.w, 0, 0, to.z}, 0.5).z, std::sin(0.25), 1e-6);
}

TEST(Rotation, IsMeasuredInRadians) {
  EXPECT_NEAR(inverse_lerp(turned(1), negated(turned(2)), turned(1.25)), 0.25, 1e-6);
  EXPECT_NE(follow(Quat{}, turned(1), HalfLife{1}, 1, 0.49), turned(1));
  EXPECT_EQ(follow(Quat{}, turned(1), HalfLife{1}, 1, 0.51), turned(1));
}

template <class T> void expect_arrivals() {
  Dice dice(2);
  for (int run = 0; run < 40; ++run) {
    const QuatOf<T> start = random_rotation<T>(dice);
    const QuatOf<T> target = run % 4 == 0 ? QuatOf<T>{} : random_rotation(dice, start, dice.magnitude(1e-6, 3.1));
    const int fps = run % 2 == 0 ? 30 : 500;
    QuatOf<T> value = start;
    SpringFollower spring(start, Spring{400, run % 3 == 0 ? 10. : 40.});
    spring.retarget(target);
    for (int frame = 1; frame <= 6 * fps; ++frame) {
      value = follow(value, target, HalfLife{0.1}, 1. / fps);
      ASSERT_NEAR(length_of(spring.update(1. / fps)), 1, 1e-6);
      const bool at_one_half_life = frame * 10 == fps;
      if (!at_one_half_life) continue;
      ASSERT_LT(angle_between(value, part_way(start, target, 0.5)), 1e-5) << run;
    }
    ASSERT_EQ(value, target) << run;
    ASSERT_TRUE(spring.at_rest() && spring.value() == target) << run;
  }
}

TEST(Rotation, FollowersAndSpringsArriveExactly) {
  expect_arrivals<float>();
  expect_arrivals<double>();
}

TEST(Rotation, SpringsAsItsAngleWould) {
  const Spring spring{100, 4};
  const Axis axis{1, 2, 3};
  Motion<QuatOf<double>> rotation{turned<double>(0.5, axis)};
  Motion<double> angle{0.5};
  for (int frame = 0; frame < 200; ++frame) {
    const double last = 2 + frame * 0.05;
    const double now = last + 0.05;
    angle = follow(angle, moving(last, now), spring, 0.02);
    rotation = follow(rotation, moving(turned<double>(last, axis), negated(turned<double>(now, axis))), spring, 0.02);
    ASSERT_LT(angle_between(rotation.position, turned<double>(angle.position, axis)), 1e-12) << frame;
    ASSERT_NEAR(2 * length_of(rotation.velocity), std::abs(angle.velocity), 1e-11) << frame;
  }
}

TEST(Rotation, KeepsItsVelocityThroughANewTargetAtAnyFrameRate) {
  const auto first = turned<double>(1, {1, 0, 0});
  const auto second = turned<double>(1.5, {0, 1, 0});
  const Motion<QuatOf<double>> swinging = follow(Motion<QuatOf<double>>{}, first, Spring{}, 0.1);
  const QuatOf<double> on = follow(swinging, first, Spring{}, 1e-5).position;
  EXPECT_LT(angle_between(follow(swinging, second, Spring{}, 1e-5).position, on),
            1e-3 * angle_between(swinging.position, on));

  Motion<QuatOf<double>> stepped = swinging;
  for (int frame = 0; frame < 100; ++frame) stepped = follow(stepped, second, Spring{}, 0.002);
  EXPECT_LT(angle_between(stepped.position, follow(swinging, second, Spring{}, 0.2).position), 1e-12);
}

TEST(Rotation, IgnoresATargetThatIsNotFinite) {
  const Quat lost{std::nanf(""), 0, 0, 1};
  EXPECT_EQ(follow(turned(1), lost, Rate{1}, 1), turned(1));
  EXPECT_EQ(follow(Motion<Quat>{turned(1)}, lost, Spring{}, 1).position, turned(1));
}

} // namespace
} // namespace lissom::test
