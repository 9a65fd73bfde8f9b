// CSS's linear(), read and written.
#include <lissom/curve/catalog.hpp>
#include <lissom/curve/linear_stops.hpp>

#include "support/parsed.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <random>
#include <vector>

namespace lissom {
namespace {

/// Hides a curve's family, so that to_css must sample it.
template <class C> auto traced(const C& curve) {
  return [&curve](double t) { return lissom::detail::evaluate(curve, t); };
}

using test::parsed;

void expect_keys(const char* text, std::initializer_list<Key> keys) {
  EXPECT_EQ(parsed(text), AnyCurve{Keyframes::from(keys).value()}) << text;
}

TEST(CssLinear, FillsInMissingInputs) {
  expect_keys("linear(0, 0.25, 1)", {{0, 0}, {0.5, 0.25}, {1, 1}});
  expect_keys("linear(0, 75% 0.25, 1)", {{0, 0}, {0.75, 0.25}, {1, 1}});
  expect_keys("linear(0, 0.5 25% 75%, 1)", {{0, 0}, {0.25, 0.5}, {0.75, 0.5}, {1, 1}});
  expect_keys("linear(0, 1 50%, 2, 3)", {{0, 0}, {0.5, 1}, {0.75, 2}, {1, 3}});
  expect_keys("linear(0, 1 50%, 2 10%, 3, 4)", {{0, 0}, {0.5, 1}, {0.5, 2}, {0.75, 3}, {1, 4}});
}

TEST(CssLinear, CoversExactlyZeroToOne) {
  expect_keys("linear(0 25%, 1 75%)", {{0, -0.5}, {0.25, 0}, {0.75, 1}, {1, 1.5}});
  expect_keys("linear(0 -100%, 4 300%)", {{0, 1}, {1, 2}});
  expect_keys("linear(0, 2 200%, 9)", {{0, 0}, {1, 1}});
  expect_keys("linear(0 -200%, 1 -100%)", {{0, 2}, {1, 3}});
}

TEST(CssLinear, TheLastOfEqualInputsWins) {
  expect_keys("linear(0, 0.5 0%, 1)", {{0, 0.5}, {1, 1}});
  expect_keys("linear(0, 0.5 100%, 7, 1)", {{0, 0}, {1, 0.5}, {1, 1}});
  expect_keys("linear(0 50%, 1 50%)", {{0, 0}, {0.5, 0}, {0.5, 1}, {1, 1}});
  expect_keys("linear(0 100%, 1 100%)", {{0, 0}, {1, 0}, {1, 1}});
}

TEST(CssLinear, NamesTheStopAtFault) {
  EXPECT_FALSE(css_linear({{1}}));
  EXPECT_EQ(css_linear({{0}, {1}, {NAN}}).error().position(), 2U);
  EXPECT_EQ(css_linear({{0}, {1, NAN}, {1}}).error().position(), 1U);
  EXPECT_STREQ(css_linear({{0}, {0, 1e-30}, {1e20, 2e-30}, {1}}).error().message(),
               "stop 1: the line through it is too steep for a float");
  EXPECT_TRUE(css_linear(std::vector<LinearStop>(65'534)));
  EXPECT_FALSE(css_linear(std::vector<LinearStop>(65'535)));
}

/// Evaluates linear() by the algorithm in CSS Easing Level 2.
double as_specified(std::vector<LinearStop> stops, double t) {
  if (!stops.front().input) stops.front().input = 0;
  if (!stops.back().input) stops.back().input = 1;
  double largest = -math::infinity;
  for (LinearStop& stop : stops) {
    if (!stop.input) continue;
    largest = std::max(largest, *stop.input);
    stop.input = largest;
  }
  for (std::size_t i = 1; i < stops.size(); ++i) {
    std::size_t known = i;
    while (!stops[known].input) ++known;
    const double gap = *stops[known].input - *stops[i - 1].input;
    if (known > i) stops[i].input = *stops[i - 1].input + gap / static_cast<double>(known - i + 1);
  }
  for (std::size_t i = stops.size(); i-- > 0;)
    if (*stops[i].input == t) return stops[i].output;
  std::size_t next = 1;
  while (next + 1 < stops.size() && *stops[next].input < t) ++next;
  const LinearStop left = stops[next - 1];
  const LinearStop right = stops[next];
  if (left.input == right.input) return t < *left.input ? left.output : right.output;
  return left.output + (right.output - left.output) * (t - *left.input) / (*right.input - *left.input);
}

TEST(CssLinear, AgreesWithTheSpecification) {
  std::mt19937 random(7);
  const auto eighths = [&] { return static_cast<double>(random() % 13) / 8 - 0.25; };
  for (int round = 0; round < 2000; ++round) {
    std::vector<LinearStop> stops(2 + random() % 5);
    for (LinearStop& stop : stops) stop = {eighths(), random() % 3 == 0 ? std::nullopt : std::optional{eighths()}};
    const Keyframes curve = css_linear(stops).value();
    for (const double t : {-1.0, 0.0, 0.01, 0.125, 0.3, 0.5, 0.71, 0.99, 1.0, 2.0}) {
      const double expected = as_specified(stops, std::clamp(t, 0.0, 1.0));
      ASSERT_NEAR(curve(t), expected, 1e-12) << to_string(curve) << " at " << t;
      ASSERT_NEAR(curve(static_cast<float>(t)), expected, 1e-5) << to_string(curve) << " at " << t;
    }
  }
}

using Function = std::function<double(double)>;

/// Checks the exported CSS at scattered inputs and on both sides of each stop. Returns the number of stops.
std::size_t expect_faithful_css(const Function& curve, double tolerance) {
  const Result<std::string> text = to_css(traced(curve), tolerance);
  EXPECT_TRUE(text) << text.error().message();
  const Keyframes css = Keyframes::inside(parsed(text.value_or("linear(0, 1)"))).value();
  std::vector<double> inputs;
  for (int i = 1; i < 5000; ++i) inputs.push_back(std::fmod(i * 0.6180339887498949, 1));
  for (const Key& key : css.keys())
    for (const double step : {-1e-5, -1e-6, -1.5e-7, 0.0, 1.5e-7, 1e-6, 1e-5})
      inputs.push_back(std::clamp(key.time + step, 0.0, 1.0));

  double worst = 0;
  double worst_at = 0;
  for (const double t : inputs) {
    const double y = css(t);
    const double early = curve(std::max(t - 1e-7, 0.0));
    const double late = curve(std::min(t + 1e-7, 1.0));
    const auto [low, high] = std::minmax({early, curve(t), late});
    const double error = std::max(low - y, y - high);
    if (error > worst) {
      worst = error;
      worst_at = t;
    }
  }
  EXPECT_LE(worst, tolerance) << "at " << worst_at << " of " << text.value_or("").substr(0, 200);
  EXPECT_NEAR(css(0.0), curve(0), tolerance / 10);
  EXPECT_NEAR(css(1.0), curve(1), tolerance / 10);
  return css.keys().size();
}

TEST(CssExport, HoldsEveryBuiltInCurveInFewStops) {
  for (const NamedCurve& named : builtin_curves()) {
    SCOPED_TRACE(named.name);
    EXPECT_LE(expect_faithful_css(named.curve, 1e-3), 100U);
  }
}

TEST(CssExport, HoldsJumpsKinksAndVerticalTangentsAtAnyTolerance) {
  for (const char* text : {"circ.inOut", "expo.out", "bounce.out", "power.in(0.1)", "cubic-bezier(1, 0, 0, 1)",
                           "steps(7, jump-both)", "linear(0, 0 50%, 9 50.003%, 0 50.006%, 1)"}) {
    SCOPED_TRACE(text);
    for (const double tolerance : {0.1, 1e-3, 1e-5}) expect_faithful_css(parsed(text), tolerance);
  }
}

TEST(CssExport, SeesAPatternAsFineAsItsFirstSamples) {
  EXPECT_GE(expect_faithful_css(Repeat{ThereAndBack<Linear>{}, 10'000}, 0.4), 20'000U);
}

TEST(CssExport, IsNearlyAsShortAsChordsCanBe) {
  // A chord of width w strays w^2 / 4 from t^2.
  for (const double tolerance : {1e-2, 1e-4, 1e-6})
    EXPECT_LE(static_cast<double>(expect_faithful_css(Quad{}, tolerance)), 1.25 / std::sqrt(4 * tolerance) + 2);
}

TEST(CssExport, KeepsStraightLinesAndJumpsExact) {
  EXPECT_EQ(to_css(traced(Linear{})).value(), "linear(0, 1)");
  EXPECT_EQ(to_css(ThereAndBack<Linear>{}).value(), "linear(0, 1 50%, 0)");
  EXPECT_EQ(to_css(traced(Steps{4, Jump::start})).value(),
            "linear(0.25, 0.25 25%, 0.5 25% 50%, 0.75 50% 75%, 1 75%, 1)");
  EXPECT_EQ(to_css([](float t) { return t < 0.5F ? 1 - t : 0.5F; }).value(), "linear(1, 0.5 50%, 0.5)");
}

double halved(double t) { return t / 2; }

TEST(CssExport, KeepsTheFormsOfCss) {
  for (const char* text : {"linear", "ease", "ease-in-out", "step-start", "steps(4, jump-both)",
                           "cubic-bezier(0.1, -0.5, 0.3, 2)", "linear(0, 0.123456789 30%, 1)"})
    EXPECT_EQ(to_css(parse_curve(text).value()).value(), text);
  EXPECT_TRUE(to_css(Out{css::ease}).value().starts_with("linear(0, "));
}

TEST(CssNumbers, RoundCorrectlyHoweverLong) {
  const auto read = [](const std::string& number) {
    return parse_curve("back.in(" + number + ")").value().get_if<Back>()->overshoot();
  };
  const std::string zeros(1000, '0');
  const std::string tie = "1.00000000000000011102230246251565404236316680908203125";
  EXPECT_EQ(read(tie + zeros), 1);
  EXPECT_EQ(read(tie + zeros + "1"), 1 + 0x1p-52);
  EXPECT_EQ(read("0." + zeros + "25E+1001"), 2.5);
  EXPECT_EQ(read("25" + zeros + "e-1001"), 2.5);
  EXPECT_EQ(read("0e99999999999999999999"), 0);
  EXPECT_FALSE(parse_curve("back.in(1e-99999999999999999999)"));
}

TEST(CssExport, TakesAPlainFunction) { EXPECT_EQ(to_css(halved).value(), "linear(0, 0.5)"); }

TEST(CssExport, RefusesWhatItCannotHold) {
  const auto cause = [](const Function& curve, double tolerance) {
    return std::string{to_css(curve, tolerance).error().message()};
  };
  for (const double tolerance : {0.0, -1.0, double{NAN}})
    EXPECT_NE(cause(Quad{}, tolerance).find("tolerance"), std::string::npos);
  EXPECT_NE(cause([](double t) { return 1 / (t - 0.5); }, 1e30).find("at t = 0.5"), std::string::npos);
  EXPECT_NE(cause([](double t) { return std::sqrt(-t); }, 1e-3).find("NaN"), std::string::npos);
  EXPECT_NE(cause(Repeat{Linear{}, 40'000}, 0.1).find("too much detail"), std::string::npos);
}

} // namespace
} // namespace lissom
