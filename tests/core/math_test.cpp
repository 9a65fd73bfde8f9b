#include <lissom/core/detail/dual.hpp>
#include <lissom/core/detail/oscillator.hpp>

#include "support/dice.hpp"
#include "support/oracle.hpp"

#include <gtest/gtest.h>

#include <cmath>

namespace {

using namespace lissom;
using test::Dice;
using test::oracle::Exact;

constexpr Exact turn = 2 * std::numbers::pi_v<Exact>;

static_assert(math::sqrt(2.25) == 1.5 && math::sqrt(0.F) == 0 && math::exp2(-3.0) == 0.125 && math::log2(8.F) == 3);
static_assert(math::floor(-0.5) == -1 && math::floor(-2.F) == -2 && math::floor(1e30F) == 1e30F);
static_assert(math::lerp(1e8F, 0.1F, 1.F) == 0.1F);

template <class T> void expect_elementary_functions(Exact bound) {
  Dice dice(1);
  for (int i = 0; i < 5000; ++i) {
    const auto angle = static_cast<T>(dice.between(-3, 3));
    const auto size = static_cast<T>(dice.magnitude(1e-20, 1e20));
    const auto drop = static_cast<T>(-dice.magnitude(1e-12, 70));
    ASSERT_LE(std::abs(math::sin_turns(angle) - std::sin(turn * angle)), bound) << angle;
    ASSERT_LE(std::abs(math::cos_turns(angle) - std::cos(turn * angle)), bound) << angle;
    ASSERT_LE(std::abs(math::log2(size) / std::log2(Exact(size)) - 1), bound) << size;
    ASSERT_LE(std::abs(math::exp2(drop) / std::exp2(Exact(drop)) - 1), bound) << drop;
    ASSERT_LE(std::abs(math::decay(drop).lost / -std::expm1(drop * std::numbers::ln2_v<Exact>) - 1), bound) << drop;
    ASSERT_LE(std::abs(math::rough_cbrt(size) / std::cbrt(size) - 1), 0.04) << size;
    ASSERT_EQ(math::floor(angle * size), std::floor(angle * size));
  }
}

TEST(Math, ElementaryFunctionsAreAccurateInFloat) { expect_elementary_functions<float>(4e-7L); }
TEST(Math, ElementaryFunctionsAreAccurateInDouble) { expect_elementary_functions<double>(1e-14L); }

TEST(Math, TheCompileTimeRootIsCorrectlyRounded) {
  Dice dice(2);
  for (int i = 0; i < 50'000; ++i) {
    const double x = dice.magnitude(1e-280, 1e280);
    ASSERT_EQ(math::newton_sqrt(x), std::sqrt(x)) << x;
  }
}

TEST(Math, PowersAndAnglesAreAccurate) {
  Dice dice(3);
  for (int i = 0; i < 2000; ++i) {
    const double x = dice.between(-2, 2);
    const double y = dice.between(-2, 2);
    const double base = dice.magnitude(1e-6, 1e6);
    ASSERT_NEAR(math::atan2_turns(y, x), std::atan2(y, x) / static_cast<double>(turn), 1e-15);
    ASSERT_NEAR(math::pow(base, x) / std::pow(base, x), 1, 1e-13);
  }
}

TEST(Math, DualsCarryTheDerivative) {
  const math::Dual x{0.7, 1};
  const math::Dual y = math::sqrt(x) * math::sin_turns(x) / math::exp2(-x) + math::log2(x);
  const auto f = [](Exact t) { return std::sqrt(t) * std::sin(turn * t) * std::exp2(t) + std::log2(t); };
  EXPECT_NEAR(y.value, static_cast<double>(f(0.7L)), 1e-14);
  EXPECT_NEAR(y.slope, static_cast<double>((f(0.7L + 1e-6L) - f(0.7L - 1e-6L)) / 2e-6L), 1e-8);
}

TEST(Math, TheOscillatorIsRightAtAnyDamping) {
  for (const double ratio : {0.0, 0.1, 0.999999, 1.0, 1.000001, 6.05, 1e4})
    for (const double time : {0.0, 1e-3, 0.1, 1.0, 30.0})
      EXPECT_NEAR(math::swing(100.0, 10 * ratio, time).x_x,
                  static_cast<double>(test::oracle::spring_gap(ratio, 10 * time)), 1e-12)
          << ratio << ", " << time;
}

static_assert(lissom::math::lerp(-3e38F, 3e38F, 0.5F) == 0);

TEST(Math, LerpKeepsInfiniteEnds) {
  const double endless = lissom::math::infinity;
  EXPECT_EQ(lissom::math::lerp(endless, endless, 0.3), endless);
  EXPECT_EQ(lissom::math::lerp(2.0, endless, 0.0), 2);
  EXPECT_EQ(lissom::math::lerp(endless, 2.0, 1.0), 2);
}

} // namespace
