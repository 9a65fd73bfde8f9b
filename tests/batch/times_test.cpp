// Every source of t. `lerp(0, 1, t, out)` shows the t itself, where a curve would hide a NaN or a missing clamp.
#include <lissom/batch/lerp.hpp>

#include "support/levels.hpp"
#include "support/samples.hpp"

namespace lissom::test {
namespace {

Floats t_values(const Times& times, std::size_t count) {
  Floats t(count, -1);
  lerp(0.F, 1.F, times, t);
  return t;
}

struct Row {
  float clock, life, t;
};

/// Tries each row as single values, as floats and as doubles.
template <class Make> void expect_rows(const Make& make, std::initializer_list<Row> rows) {
  on_every_level([&] {
    for (const Row& row : rows) {
      if (wants_traps() && (is_nan(row.clock) || is_nan(row.life))) continue;
      SCOPED_TRACE(testing::Message() << row.clock << " and " << row.life);
      EXPECT_EQ(t_values(make(row.clock, row.life), 3), Floats(3, row.t));
      EXPECT_EQ(t_values(make(Floats(3, row.clock), Floats(3, row.life)), 3), Floats(3, row.t));
      EXPECT_EQ(t_values(make(std::vector<double>(3, row.clock), double{row.life}), 3), Floats(3, row.t));
    }
  });
}

const auto by_age = [](const auto& age, const auto& life) { return age_over(age, life); };
const auto by_remaining = [](const auto& left, const auto& life) { return remaining_over(left, life); };
const auto by_age_and_rate = [](const auto& age, const auto& rate) { return age_over(age, reciprocal(rate)); };
const auto by_remaining_and_rate = [](const auto& left, const auto& rate) {
  return remaining_over(left, reciprocal(rate));
};

TEST(Times, AgeRunsFromZeroToOneAndStops) {
  expect_rows(by_age, {{0, 4, 0}, {1, 4, 0.25F}, {4, 4, 1}, {9, 4, 1}, {-1, 4, 0}, {endless, 4, 1}, {-endless, 4, 0}});
  expect_rows(by_age, {{not_a_number, 4, 0}, {0, 2e-38F, 0}, {1e30F, 2e-38F, 1}, {1, 1e-44F, 1}, {3e38F, 3e38F, 1}});
  expect_rows(by_age_and_rate, {{0, 0.25F, 0}, {1, 0.25F, 0.25F}, {4, 0.25F, 1}, {9, 0.25F, 1}, {-1, 0.25F, 0}});
  expect_rows(by_age_and_rate, {{endless, 0.25F, 1}, {not_a_number, 0.25F, 0}, {3e38F, 3e38F, 1}});
}

TEST(Times, RemainingLifeRunsFromZeroToOneToo) {
  expect_rows(by_remaining, {{4, 4, 0}, {3, 4, 0.25F}, {0, 4, 1}, {-1, 4, 1}, {9, 4, 0}, {not_a_number, 4, 0}});
  expect_rows(by_remaining, {{endless, 4, 0}, {-endless, 4, 1}});
  expect_rows(by_remaining_and_rate, {{4, 0.25F, 0}, {3, 0.25F, 0.25F}, {0, 0.25F, 1}, {-1, 0.25F, 1}, {9, 0.25F, 0}});
  expect_rows(by_remaining_and_rate, {{not_a_number, 0.25F, 0}, {endless, 0.25F, 0}, {-endless, 0.25F, 1}});
}

TEST(Times, ALifeThatIsZeroNegativeOrNaNIsOver) {
  for (const float life : {0.F, -0.F, -2.F, not_a_number}) {
    for (const float clock : {0.F, 1.F, -1.F, -5.F, endless, not_a_number}) {
      const float rate = life == 0 ? std::copysign(endless, life) : 1 / life;
      expect_rows(by_age, {{clock, life, 1}});
      expect_rows(by_remaining, {{clock, life, 1}});
      expect_rows(by_age_and_rate, {{clock, rate, 1}});
      expect_rows(by_remaining_and_rate, {{clock, rate, 1}});
    }
  }
}

TEST(Times, AnEndlessLifeNeverAges) {
  expect_rows(by_age, {{0, endless, 0}, {1e30F, endless, 0}});
  expect_rows(by_remaining, {{endless, endless, 0}});
  expect_rows(by_age_and_rate, {{0, 0, 0}, {1e30F, 0, 0}, {endless, 0, 0}});
  expect_rows(by_remaining_and_rate, {{0, 0, 0}, {5, 0, 0}, {endless, 0, 0}});
}

TEST(Times, ARangeOfDoublesKeepsItsDigits) {
  const std::vector<double> births(300, 1e9);
  const std::vector<double> deaths(300, 1e9 + 10);
  on_every_level([&] {
    EXPECT_EQ(t_values(in_range(1e9 + 2.5, births, deaths), 300), Floats(300, 0.25F));
    EXPECT_EQ(t_values(in_range(deaths, 1e9, 1e9 + 20), 300), Floats(300, 0.5F));
    EXPECT_EQ(t_values(in_range(deaths, 0.F, Floats(300, 1)), 300), Floats(300, 1));
  });
}

TEST(Times, BirthAndDeathAreExactForAnyLife) {
  const Floats lives = drawn(500, 1, 0.001, 50);
  on_every_level([&] {
    EXPECT_EQ(t_values(age_over(lives, lives), 500), Floats(500, 1));
    EXPECT_EQ(t_values(age_over(0, lives), 500), Floats(500, 0));
    EXPECT_EQ(t_values(remaining_over(lives, lives), 500), Floats(500, 0));
    EXPECT_EQ(t_values(remaining_over(0, lives), 500), Floats(500, 1));
  });
}

TEST(Times, RandomClocksMatchDivisionInDouble) {
  const std::vector<double> clocks = drawn<double>(600, 1, -1, 6);
  const Floats lives = drawn(600, 2, 0.1, 5);
  Floats rates = lives;
  for (float& rate : rates) rate = 1 / rate;
  const auto expect_t = [&](const Times& times, double birth, double death) {
    const Floats t = t_values(times, 600);
    for (std::size_t i = 0; i < 600; ++i)
      ASSERT_NEAR(t[i], blend_of(birth, death, clamped_time(clocks[i] / lives[i])), 2e-7);
  };
  on_every_level([&] {
    expect_t(age_over(clocks, lives), 0, 1);
    expect_t(age_over(clocks, reciprocal(rates)), 0, 1);
    expect_t(in_range(clocks, 0, lives), 0, 1);
    expect_t(in_range(clocks, lives, 0), 1, 0);
    expect_t(remaining_over(clocks, lives), 1, 0);
    expect_t(remaining_over(clocks, reciprocal(rates)), 1, 0);
  });
}

TEST(Times, InRangeClampsAndTakesAnEmptyRangeAsZero) {
  const Floats speeds{100, 175, 400, 500, -endless, endless, not_a_number};
  on_every_level([&] {
    const Traps for_nan(false);
    EXPECT_EQ(t_values(in_range(speeds, 100, 400), 7), (Floats{0, 0.25F, 1, 1, 0, 1, 0}));
    EXPECT_EQ(t_values(in_range(speeds, 175, 175), 7), Floats(7, 0));
    EXPECT_EQ(t_values(in_range(0.F, -3e38F, 3e38F), 1), Floats{0.5F});
  });
}

TEST(Times, ANarrowRangeAndAnImmortalLifeAreSafe) {
  on_every_level([] {
    EXPECT_EQ(t_values(in_range(Floats{1e30F, -1e30F, 0}, 0.F, 1e-20F), 3), (Floats{1, 0, 0}));
    EXPECT_EQ(t_values(in_range(Floats{1, endless}, 0.F, endless), 2), Floats(2, 0));
    EXPECT_EQ(t_values(age_over(5.F, std::vector<double>(67, 1e300)), 67), Floats(67, 0));
    EXPECT_EQ(t_values(age_over(std::vector<double>(67, -1e300), 5.F), 67), Floats(67, 0));
    EXPECT_EQ(t_values(age_over(5.F, 1e300), 3), Floats(3, 0));
  });
}

TEST(Times, AreViewsThatSeeLaterChanges) {
  Floats ages{1, 2};
  const Times life = age_over(ages, 4);
  ages[0] = 3;
  EXPECT_EQ(t_values(life, 2), (Floats{0.75F, 0.5F}));
}

} // namespace
} // namespace lissom::test
