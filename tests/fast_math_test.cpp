// What the headers promise to code that is built with -ffast-math, which may reorder and cancel their arithmetic.
#include <lissom/lissom.hpp>

#include "support/dice.hpp"
#include "support/parsed.hpp"
#include "support/rotations.hpp"

namespace lissom::test {
namespace {

template <class T> T unknown(T x) {
  const volatile T hidden = x;
  return hidden;
}

template <class T> void expect_rest(const T& from, const T& to) {
  for (const double dt : {1. / 30, 1. / 240}) {
    SpringFollower spring(from, Spring{unknown(100.), unknown(12.)});
    spring.retarget(to);
    Motion<T> motion{from};
    T value = from;
    for (double time = 0; time < 20; time += dt) {
      spring.update(dt);
      motion = follow(motion, to, Spring{}, dt);
      value = follow(value, to, HalfLife{0.1}, dt);
    }
    EXPECT_TRUE(spring.at_rest() && spring.value() == to);
    EXPECT_TRUE(motion.position == to && value == to);
  }
}

TEST(FastMath, FollowersAndSpringsArrive) {
  expect_rest(unknown(499.F), unknown(500.F));
  expect_rest(unknown(1e12), unknown(1e12 + 1));
  expect_rest(std::array{unknown(499.F), 3.F}, std::array{unknown(500.F), -7e4F});
  expect_rest(turned(unknown(1.)), turned(unknown(1.01), {0, 0.01, 1}));
}

TEST(FastMath, NumbersThatAreNotFiniteAreStillTold) {
  const auto lost = std::bit_cast<float>(unknown(0x7fc00000U));
  const auto far = std::bit_cast<float>(unknown(0x7f800000U));
  EXPECT_EQ(std::bit_cast<unsigned>(lerp(far, far, unknown(0.5F))), 0x7f800000U);
  EXPECT_EQ(std::bit_cast<unsigned>(follow(1.F, lost, Rate{1}, 1)), 0x3f800000U);
  EXPECT_EQ(std::bit_cast<unsigned>(follow(Motion<float>{1}, lost, Spring::with_duration(lost), 1).position),
            0x3f800000U);
  EXPECT_TRUE(AnyCurve{Back{lost}} == Back{});
}

TEST(FastMath, TextReadsBackWithTheSameBits) {
  Dice dice(1);
  for (int run = 0; run < 100; ++run) {
    const double x = dice.between(0.1, 0.9);
    for (const AnyCurve& curve : std::initializer_list<AnyCurve>{SpringCurve{x}, CubicBezier{x, 0, x * x, 1},
                                                                 Out{Elastic{1 + x, x}}, Continuous{Elastic{1 + x, x}}})
      ASSERT_EQ(parsed(to_string(curve))(0.3), curve(0.3)) << curve;
  }
}

} // namespace
} // namespace lissom::test
