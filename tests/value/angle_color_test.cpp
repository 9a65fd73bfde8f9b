#include <lissom/value/angle.hpp>
#include <lissom/value/blend.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <random>

namespace {

using namespace lissom;

constexpr double degree = math::pi / 180;

TEST(Angles, TurnTheShortWay) {
  for (const auto& [t, degrees] : {std::array{0.3, 336.}, {0.5, 360.}, {1., 420.}}) {
    EXPECT_NEAR(lerp_angle(300 * degree, 60 * degree, t), degrees * degree, 1e-14);
    EXPECT_NEAR(lerp_angle(-300 * degree, -60 * degree, t), -degrees * degree, 1e-14);
  }
  EXPECT_NEAR(lerp(Angle::from_degrees(300), Angle::from_degrees(60), 0.3).degrees(), 336, 1e-4);
  EXPECT_NEAR(lerp_angle(0.F, 100.F, 1), std::remainder(100, 2 * math::pi), 1e-5);
  EXPECT_EQ(lerp(0., 720., 0.75), 540);
}

TEST(Angles, MakeEveryHalfTurnThePositiveWay) {
  for (int from = -1080; from <= 1080; ++from) {
    for (const int to : {from + 180, from - 180, from + 540}) {
      ASSERT_NEAR(lerp_angle(from * degree, to * degree, 0.5) / degree, from + 90, 1e-9);
      ASSERT_NEAR(lerp(Angle::from_degrees(from), Angle::from_degrees(to), 0.5).degrees(), from + 90, 1e-3);
    }
  }
}

TEST(Angles, WrapToHalfATurnEitherWay) {
  static_assert(wrap_angle(-math::pi) == math::pi && wrap_angle(1e-30F) == 1e-30F);
  for (double angle = -1000; angle < 1000; angle += 0.37) {
    ASSERT_NEAR(wrap_angle(angle), std::remainder(angle, 2 * math::pi), 1e-12);
    const auto single = static_cast<float>(angle);
    ASSERT_NEAR(wrap_angle(single), std::remainder(double{single}, 2 * math::pi), 2e-7);
  }
  EXPECT_LE(std::abs(wrap_angle(1e300)), math::pi);
}

TEST(Directions, KeepTheirLength) {
  for (int from = 0; from < 360; from += 15) {
    for (const int turn : {-179, -90, 0, 1, 90, 180}) {
      const auto at = [from](double degrees) {
        const double heading = (from + degrees) * degree;
        return Direction{static_cast<float>(std::cos(heading)), static_cast<float>(std::sin(heading))};
      };
      for (const double t : {-0.25, 0., 0.3, 0.5, 1., 1.25}) {
        const Direction turned = lerp(at(0), at(turn), t);
        ASSERT_NEAR(turned.x, at(turn * t).x, 1e-6);
        ASSERT_NEAR(turned.y, at(turn * t).y, 1e-6);
      }
    }
  }
}

TEST(Directions, GrowEvenlyAndAreNeverNaN) {
  struct Vector {
    double x, y;
  };
  EXPECT_NEAR(lerp_direction(Vector{2, 0}, Vector{-4, 0}, 0.5).y, 3, 1e-12);
  EXPECT_NEAR(lerp_direction(Vector{0, 0}, Vector{0, -4}, 0.5).y, -2, 1e-12);
  EXPECT_NEAR(lerp_direction(Vector{-4, 0}, Vector{0, 0}, 0.5).x, -2, 1e-12);
  EXPECT_EQ(lerp_direction(Vector{}, Vector{}, 0.5).x, 0);
}

constexpr Rgba8 green{47, 158, 68};
constexpr Rgba8 red{224, 49, 49};

TEST(Colors, BlendInThreeSpaces) {
  static_assert(lerp(green, red, 0.5) == Rgba8{136, 104, 59});
  static_assert(lerp(green, red, 0.5, Space::channel) == Rgba8{136, 104, 59});
  static_assert(lerp(green, red, 0.5, Space::linear_light) == Rgba8{167, 120, 59});
  EXPECT_EQ(lerp(green, red, 0.5, Space::oklab), (Rgba8{164, 120, 59}));
}

TEST(Colors, SaturateOnlyAsBytes) {
  EXPECT_EQ(lerp(green, red, 2), (Rgba8{255, 0, 30}));
  EXPECT_EQ(lerp(green, red, 1e30), (Rgba8{255, 0, 0}));
  const Color over = lerp(Color{0, 1, 0}, Color{1, 0, 0}, 1.5);
  EXPECT_EQ(over, (Color{1.5F, -0.5F, 0}));
  EXPECT_EQ(to_rgba8(over), (Rgba8{255, 0, 0}));
  EXPECT_EQ(to_rgba8({std::nanf(""), 1e30F, -1e30F}), (Rgba8{0, 255, 0}));
}

TEST(Colors, RoundHalvesUpOnEveryPath) {
  for (int a = 0; a < 256; ++a) {
    for (int b = 0; b < 256; ++b) {
      const Rgba8 from{static_cast<std::uint8_t>(a)};
      const Rgba8 to{static_cast<std::uint8_t>(b)};
      ASSERT_EQ(lerp(from, to, 0.5).r, (a + b + 1) / 2);
      ASSERT_EQ(to_rgba8(lerp(Color(from), Color(to), 0.5)).r, (a + b + 1) / 2);
    }
  }
}

TEST(Colors, TakeNoTintFromATransparentOneWhenPremultiplied) {
  const Rgba8 clear{0, 0, 0, 0};
  const Rgba8 white{255, 255, 255};
  EXPECT_EQ(lerp(clear, white, 0.5), (Rgba8{128, 128, 128, 128}));
  for (const Space space : {Space::channel, Space::linear_light, Space::oklab}) {
    EXPECT_EQ(lerp(clear, white, 0.5, {space, Alpha::premultiplied}), (Rgba8{255, 255, 255, 128}));
    EXPECT_EQ(lerp(white, clear, 1.2, {space, Alpha::premultiplied}).a, 0);
  }
  EXPECT_EQ(premultiply({1, 0.5F, 0, 0.5F}), (Color{0.5F, 0.25F, 0, 0.5F}));
}

using Triple = std::array<double, 3>;

/// The color's place in a space, by the published definitions. Only this direction is needed to check a blend.
Triple place_of(const Color& color, Space space) {
  Triple rgb{color.r, color.g, color.b};
  if (space == Space::channel) return rgb;
  for (double& v : rgb)
    v = std::abs(v) <= 0.04045 ? v / 12.92 : std::copysign(std::pow((std::abs(v) + 0.055) / 1.055, 2.4), v);
  if (space == Space::linear_light) return rgb;
  const auto [r, g, b] = rgb;
  const double l = std::cbrt(0.4122214708 * r + 0.5363325363 * g + 0.0514459929 * b);
  const double m = std::cbrt(0.2119034982 * r + 0.6806995451 * g + 0.1073969566 * b);
  const double s = std::cbrt(0.0883024619 * r + 0.2817188376 * g + 0.6299787005 * b);
  return {0.2104542553 * l + 0.7936177850 * m - 0.0040720468 * s,
          1.9779984951 * l - 2.4285922050 * m + 0.4505937099 * s,
          0.0259040371 * l + 0.7827717662 * m - 0.8086757660 * s};
}

TEST(Colors, LieOnAStraightLineInTheirSpace) {
  std::mt19937 random(5);
  const auto unit = [&] { return static_cast<float>(random() % 1000 + 1) / 1000; };
  for (int run = 0; run < 3000; ++run) {
    const Color a{unit(), unit(), unit(), unit()};
    const Color b{unit(), unit(), unit(), unit()};
    const Blend blend{static_cast<Space>(run % 3), static_cast<Alpha>(run % 2)};
    const auto weighed = [blend](const Color& color, std::size_t axis) {
      return place_of(color, blend.space)[axis] * (blend.alpha == Alpha::premultiplied ? color.a : 1);
    };
    const double t = unit();
    const Color mixed = lerp(a, b, t, blend);
    ASSERT_NEAR(mixed.a, (1 - t) * a.a + t * b.a, 1e-7);
    for (std::size_t axis = 0; axis < 3; ++axis)
      ASSERT_NEAR(weighed(mixed, axis), (1 - t) * weighed(a, axis) + t * weighed(b, axis), 1e-6) << run;
    ASSERT_TRUE(lerp(a, b, 0, blend) == a && lerp(a, b, 1, blend) == b && lerp(a, a, t, blend) == a);
  }
}

} // namespace
