#include <lissom/value/lerp.hpp>
#include <lissom/value/time.hpp>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <complex>
#include <random>
#include <string>

namespace {

using namespace lissom;

static_assert(lerp(10.F, 70.F, 0.25F) == 25 && lerp(10., 70., 1.5) == 100 && lerp(10, 70, -0.5) == -20);
static_assert(lerp(1e8F, 0.1F, 1) == 0.1F && lerp(0, 5.F, 0.5) == 2.5F);
static_assert(inverse_lerp(0.F, 120.F, 30.F) == 0.25F && inverse_lerp(7, 7, 9) == 0);
static_assert(!Lerpable<bool> && !Lerpable<int*> && !Lerpable<std::string> && !Lerpable<std::array<bool, 2>>);

template <class T> void expect_exact_ends() {
  using Limits = std::numeric_limits<T>;
  const std::array<T, 8> ends{Limits::lowest(), -1, 0, Limits::denorm_min(), Limits::min(), T(0.1), 1e8, Limits::max()};
  for (const T a : ends) {
    for (const T b : ends) {
      EXPECT_EQ(lerp(a, b, 0), a);
      EXPECT_EQ(lerp(a, b, 1), b);
      EXPECT_EQ(lerp(a, a, T(0.3)), a);
      EXPECT_EQ(lerp(a, a, -7), a);
      EXPECT_TRUE(std::min(a, b) <= lerp(a, b, 0.7) && lerp(a, b, 0.7) <= std::max(a, b)) << a << " to " << b;
    }
  }
  EXPECT_EQ(lerp(Limits::lowest(), Limits::max(), 0.5), 0);
  EXPECT_EQ(inverse_lerp(Limits::lowest(), Limits::max(), T(0)), T(0.5));
}

TEST(Lerp, IsExactAtTheEndsOfAnyRange) {
  expect_exact_ends<float>();
  expect_exact_ends<double>();
}

template <class T> void expect_integer_rules() {
  constexpr T low = std::numeric_limits<T>::min();
  constexpr T high = std::numeric_limits<T>::max();
  EXPECT_EQ(lerp(low, high, 0), low);
  EXPECT_EQ(lerp(low, high, 1), high);
  EXPECT_EQ(lerp(high, low, 1), low);
  EXPECT_EQ(lerp(low, high, 1.1), high);
  EXPECT_EQ(lerp(high, low, math::infinity), low);
  EXPECT_EQ(lerp(T(10), T(20), -1e300), low);
  EXPECT_EQ(lerp(T(10), T(20), std::nan("")), 10);
  EXPECT_EQ(lerp(T(high - 1), T(high - 5), 0.25), high - 2);
  EXPECT_EQ(inverse_lerp(T(high - 1), T(high - 5), T(high - 2)), 0.25);
  EXPECT_EQ(inverse_lerp(high, low, low), 1);
}

TEST(Lerp, LandsAndSaturatesInEveryIntegerType) {
  expect_integer_rules<std::int8_t>();
  expect_integer_rules<std::uint8_t>();
  expect_integer_rules<short>();
  expect_integer_rules<std::uint16_t>();
  expect_integer_rules<int>();
  expect_integer_rules<unsigned>();
  expect_integer_rules<std::int64_t>();
  expect_integer_rules<std::uint64_t>();
}

TEST(Lerp, RoundsIntegersToNearestWithHalvesUp) {
  for (int a = -128; a < 128; a += 3) {
    for (int b = -128; b < 128; b += 5) {
      for (int sixteenths = -8; sixteenths <= 24; ++sixteenths) {
        const int rounded = (16 * a + (b - a) * sixteenths + 8) >> 4;
        ASSERT_EQ(lerp(a, b, sixteenths / 16.), rounded);
        ASSERT_EQ(lerp(static_cast<std::int8_t>(a), static_cast<std::int8_t>(b), sixteenths / 16.),
                  std::clamp(rounded, -128, 127));
      }
    }
  }
}

TEST(Lerp, KeepsNegativeNumbersNegativeBesideUnsignedOnes) {
  EXPECT_EQ(lerp(-10, 10U, 0.25), -5);
  EXPECT_EQ(lerp(std::size_t{10}, -10, 1), -10);
  EXPECT_EQ(lerp(0, UINT64_MAX, 2), INT64_MAX);
  EXPECT_EQ(inverse_lerp(-10, 10, 5U), 0.75);
  EXPECT_EQ(inverse_lerp(-10, 10, std::uint64_t{5}), 0.75);
  EXPECT_EQ(inverse_lerp(std::uint64_t{10}, 20, -10), -2);
  EXPECT_EQ(inverse_lerp(INT64_MIN, UINT64_MAX, 0), 1. / 3);
}

TEST(Lerp, HasClampedForms) {
  EXPECT_EQ(lerp_clamped(10.F, 70.F, 1.5), 70);
  EXPECT_EQ(lerp_clamped(10, 70, -1), 10);
  EXPECT_EQ(lerp_clamped(10., 70., std::nan("")), 10);
  EXPECT_EQ(inverse_lerp_clamped(10.F, 70.F, 100), 1);
  EXPECT_EQ(remap_clamped(500.F, 100.F, 400.F, 1.F, 0.F), 0);
}

TEST(Remap, CarriesAValueBetweenRanges) {
  EXPECT_EQ(remap(250.F, 100.F, 400.F, 1.F, 0.F), 0.5F);
  EXPECT_FLOAT_EQ(remap(160.F, 100, 400, 1, 0), 0.8F);
  EXPECT_DOUBLE_EQ(remap(500, 100, 400, 1., 0.), -1. / 3);
  EXPECT_EQ(remap(512, 0, 1023, 0, 255), 128);
  EXPECT_EQ(remap(3.F, 5.F, 5.F, 1.F, 2.F), 1);
  EXPECT_EQ(remap(5, 0, 10, std::array{0.F, 2.F}, std::array{2.F, 6.F}), (std::array{1.F, 4.F}));
}

TEST(Remap, UndoesItself) {
  std::mt19937 random(1);
  const auto any = [&] { return static_cast<double>(random()) / 0x1p24 - 128; };
  for (int run = 0; run < 2000; ++run) {
    const double a = any();
    const double b = a + 200 + any();
    const double c = any();
    const double d = c - 200 + any();
    const double x = any();
    ASSERT_NEAR(remap(x, a, b, c, d), c + (x - a) * (d - c) / (b - a), 1e-11);
    ASSERT_NEAR(remap(remap(x, a, b, c, d), c, d, a, b), x, 1e-11);
  }
}

struct Rectangle {
  float x, y, w, h;
};

struct Meters {
  double count;
  friend Meters operator+(Meters a, Meters b) { return {a.count + b.count}; }
  friend Meters operator-(Meters a, Meters b) { return {a.count - b.count}; }
  friend Meters operator*(Meters a, double factor) { return {a.count * factor}; }
};

struct Tagged {
  float x, y;
  const char* tag;
};

static_assert(float_count<Rectangle> == 4 && float_count<std::array<float, 3>> == 3 && float_count<Meters> == 0);
static_assert(!Lerpable<Tagged>);

TEST(Lerp, BlendsArraysAndUserTypes) {
  using Grid = std::array<std::array<int, 2>, 2>;
  EXPECT_EQ(lerp(Grid{{{0, 2}, {4, 6}}}, Grid{}, 0.5), (Grid{{{0, 1}, {2, 3}}}));
  EXPECT_EQ(lerp(Rectangle{0, 0, 2, 4}, Rectangle{0, 0, 4, 8}, 0.5).h, 6);
  EXPECT_EQ(lerp(Meters{0}, Meters{1}, 0.1).count, 0.1);
  EXPECT_EQ(lerp(Meters{1e30}, Meters{0.1}, 1).count, 0.1);
  EXPECT_EQ(lerp(std::complex{0.F, 2.F}, std::complex{4.F, 0.F}, 0.25), std::complex(1.F, 1.5F));
  EXPECT_EQ(lerp(std::chrono::duration<double>(1), std::chrono::duration<double>(3), 0.5).count(), 2);
}

TEST(Lerp, KeepsEqualEndsThatAreInfinite) {
  constexpr float far = std::numeric_limits<float>::infinity();
  EXPECT_EQ(lerp(far, far, 0.5), far);
  EXPECT_EQ(lerp(Rectangle{56, 0, 0, -far}, Rectangle{200, 0, 0, -far}, 0.5).h, -far);
  EXPECT_EQ(lerp(Meters{far}, Meters{far}, 0.5).count, far);
  EXPECT_EQ(lerp(std::complex{56.F, far}, std::complex{200.F, far}, 0.5), std::complex(128.F, far));
  EXPECT_EQ(lerp(std::chrono::duration<float>(far), std::chrono::duration<float>(far), 0.5).count(), far);
}

TEST(InverseLerp, ProjectsOnEveryPartOfAVector) {
  EXPECT_EQ(inverse_lerp(std::array{0., 0.}, std::array{4., 0.}, std::array{1., 9.}), 0.25);
  EXPECT_EQ(inverse_lerp(Rectangle{1, 1, 1, 0}, Rectangle{1, 1, 1, 8}, Rectangle{1, 1, 1, 2}), 0.25);
}

TEST(Time, ReachesAnEndThatItMissesByRounding) {
  for (int count = 1; count < 2000; ++count) {
    ASSERT_LT(loop(count / 10.0, 0.1), 1e-12) << count;
    ASSERT_LT(loop(-count / 10.0, 0.1), 1e-12) << count;
  }
  EXPECT_EQ(loop(0.3, 0.1), 0);
  EXPECT_EQ(loop(0.9F, 0.1F) + loop(16.3F, 0.1F) + loop(1000.3F, 0.1F), 0);
  EXPECT_EQ(progress(0.3, 3 * 0.1), 1);
  EXPECT_EQ(ping_pong(0.3, 0.1), 1);
  EXPECT_NEAR(loop(1e6 - 1e-4, 1), 0.9999, 1e-9);
}

TEST(Time, BecomesACurvesInput) {
  using namespace std::chrono_literals;
  static_assert(progress(500ms, 2s) == 0.25 && progress(3, 2) == 1 && progress(-1, 2) == 0);
  static_assert(loop(10.25, 1) == 0.25 && loop(-0.25, 1) == 0.75 && loop(2, 1) == 0 && loop(-1e-30, 1) < 1);
  static_assert(ping_pong(0.5, 2) == 0.25 && ping_pong(2, 2) == 1 && ping_pong(3.5, 2) == 0.25);
  EXPECT_NEAR(loop(24h * 365 + 1ms, 500ms), 0.002, 1e-7);
  for (const double bad : {0., -1., std::nan("")})
    EXPECT_EQ((std::array{progress(0, bad), loop(1, bad), ping_pong(1, bad)}), (std::array{1., 1., 1.}));
  EXPECT_EQ(progress(std::nan(""), 1) + loop(std::nan(""), 1) + ping_pong(math::infinity, 1), 0);
}

} // namespace
