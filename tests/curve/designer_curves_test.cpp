// Beziers, steps and springs.
#include "curve/checks.hpp"

#include <algorithm>

namespace {

using namespace lissom;
using namespace lissom::test;

constexpr CubicBezier cliff{1, 0, 0, 1};
static_assert(math::abs(css::ease_out(0.8964) - 0.9817883) < 1e-7);
static_assert(math::abs(css::ease_out(0.8964F) - 0.9817883) < 1e-6);
static_assert(math::abs(cliff(0.499) - 0.4060059) < 1e-7 && math::abs(cliff(0.501) - 0.5939941) < 1e-7);
static_assert(cliff(0.5) == 0.5 && cliff(0.5F) == 0.5F);
static_assert(Steps{4, Jump::start}(0.F) == 0.25F && Steps{4}(0.99) == 0.75 && Steps{5, Jump::none}(0.5) == 0.5);
static_assert(Steps{3, Jump::both}(0.0) == 0.25 && Steps{3, Jump::both}(0.99) == 0.75);
static_assert(SpringCurve{0.5}(0.F) == 0 && SpringCurve{0.5}(1.0) == 1 && SpringCurve{0.5}(0.25) > 1.1);

void expect_bezier(double x1, double y1, double x2, double y2) {
  SCOPED_TRACE(testing::Message() << x1 << ", " << y1 << ", " << x2 << ", " << y2);
  const CubicBezier curve{x1, y1, x2, y2};
  std::vector<float> inputs = awkward_inputs(60);
  const double inflection = (2 * x1 - x2) / (1 + 3 * x1 - 3 * x2);
  if (inflection > 0 && inflection < 1)
    add_inputs_around(inputs, static_cast<double>(oracle::bernstein(0, x1, x2, 1, inflection)));
  expect_ends(curve);
  expect_matches(curve, oracle::bezier(x1, y1, x2, y2), scaled_by(std::max(std::abs(y1), std::abs(y2)) / 2), inputs);
  if (std::min(y1, y2) >= 0 && std::max(y1, y2) <= 1) expect_in_unit_range(curve);
}

TEST(CubicBezier, HasTheKeywordsOfCss) {
  expect_all_forms(css::ease, oracle::bezier(0.25, 0.1, 0.25, 1));
  expect_matches(css::ease_in, oracle::bezier(0.42, 0, 1, 1));
  expect_matches(css::ease_out, oracle::bezier(0, 0, 0.58, 1));
  expect_matches(css::ease_in_out, oracle::bezier(0.42, 0, 0.58, 1));
}

TEST(CubicBezier, IsRightWithHandlesAtAndNearTheCorners) {
  const double places[] = {0, 1e-12, 1e-4, 1. / 3, 0.5, 2. / 3, 1 - 1e-4, 1 - 1e-9, 1};
  for (const double x1 : places)
    for (const double x2 : places) expect_bezier(x1, 1, x2, 0);
  for (int corner = 0; corner < 16; ++corner) expect_bezier(corner & 1, corner >> 1 & 1, corner >> 2 & 1, corner >> 3);
}

TEST(CubicBezier, IsRightWithRandomHandles) {
  Dice dice(5);
  for (int i = 0; i < 120; ++i) {
    double reach = 0; // How far the handles may lie outside [0, 1].
    if (i % 3 == 1) reach = 1;
    if (i % 3 == 2) reach = dice.magnitude(1, 1e20);
    const double x1 = dice.between(0, 1);
    const double y1 = dice.between(-reach, 1 + reach);
    const double x2 = dice.between(0, 1);
    const double y2 = dice.between(-reach, 1 + reach);
    expect_bezier(x1, y1, x2, y2);
  }
}

TEST(CubicBezier, NeverFallsAcrossAVerticalTangent) {
  std::vector<float> inputs;
  for (int i = 0; i <= 20'000; ++i) inputs.push_back(static_cast<float>(i) / 20'000);
  for (int i = -2000; i <= 2000; ++i) inputs.push_back(0.5F + static_cast<float>(i) * 0x1p-25F);
  std::ranges::sort(inputs);
  Paths(cliff).for_each_float_path(inputs, [](std::span<const float> y) { EXPECT_TRUE(std::ranges::is_sorted(y)); });
  for (std::size_t i = 1; i < inputs.size(); ++i) ASSERT_LE(cliff(double{inputs[i - 1]}), cliff(double{inputs[i]}));
}

TEST(Steps, FollowTheRuleOfCss) {
  for (const Jump jump : {Jump::end, Jump::start, Jump::none, Jump::both}) {
    for (const int count : {1, 2, 3, 7, 10, 49, 1000, 16'777'217, 1'000'000'000}) {
      if (count == 1 && jump == Jump::none) continue;
      SCOPED_TRACE(testing::Message() << count << " steps, jump " << static_cast<int>(jump));
      const bool jumps_at_start = jump == Jump::start || jump == Jump::both;
      const bool jumps_at_end = jump == Jump::end || jump == Jump::both;
      const auto truth = oracle::steps(count, jumps_at_start, jumps_at_end);
      std::vector<float> inputs = awkward_inputs(50);
      add_inputs_around(inputs, 1.0 / count);
      expect_matches(Steps{count, jump}, truth, {}, inputs);
      EXPECT_EQ(Steps(count, jump)(1.F), 1);
    }
  }
  expect_all_forms(Steps{6}, oracle::steps(6, false, true));
}

TEST(Steps, RiseAtTheStartOfEachStep) {
  const std::vector<float> edges{0, 0.25F, 0.5F, 0.75F, 1};
  const Steps quarters{4};
  Paths(quarters).for_each_float_path(edges, [&](auto y) { EXPECT_TRUE(std::ranges::equal(y, edges)); });
}

TEST(SpringCurve, IsADampedSpringUntilItHasSettled) {
  Dice dice(6);
  std::vector<double> bounces{0, 1e-9, -1e-9, 1e-4, -1e-4, 0.5, 0.9, 0.99, 0.999, -0.9, -0.999};
  for (int i = 0; i < 10; ++i) bounces.push_back(dice.between(-0.9, 0.9));
  for (const double bounce : bounces) {
    SCOPED_TRACE(bounce);
    const double ratio = bounce >= 0 ? 1 - bounce : 1 / (1 + bounce);
    const double duration = math::settling_time(ratio);
    double late_gap = 0;
    double early_gap = 0;
    for (int i = 0; i < 200; ++i) {
      const auto gap = [&](double t) { return std::abs(static_cast<double>(oracle::spring_gap(ratio, t * duration))); };
      late_gap = std::max(late_gap, gap(1 + i / 200.0));
      early_gap = std::max(early_gap, gap(0.7 + i / 200.0));
    }
    EXPECT_LE(late_gap, 1.001e-3);
    EXPECT_GT(early_gap, 1e-3) << "the curve goes on long after the spring has settled";

    const SpringCurve curve{bounce};
    expect_ends(curve);
    expect_matches(curve, oracle::spring(ratio, duration));
    if (bounce <= 0) expect_in_unit_range(curve);
  }
  expect_all_forms(SpringCurve{0.25}, oracle::spring(0.75, math::settling_time(0.75)));
}

} // namespace
