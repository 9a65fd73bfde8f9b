#include <lissom/curve/catalog.hpp>

#include "curve/checks.hpp"
#include "support/misuse.hpp"

#include <set>
#include <string>

namespace {

using namespace lissom;
using namespace lissom::test;

/// True if the curve gives y at t and has exact ends, in both double and float.
template <class C> constexpr bool gives(const C& curve, double t, double y) {
  const bool right_in_double = math::abs(curve(t) - y) < 6e-8;
  const bool right_in_float = math::abs(curve(static_cast<float>(t)) - y) < 1e-6;
  const bool exact_ends = curve(0.F) == 0 && curve(0.0) == 0 && curve(1.F) == 1 && curve(1.0) == 1;
  return right_in_double && right_in_float && exact_ends;
}

template <class C> constexpr bool gives_at_three_tenths(double in, double out, double in_out) {
  return gives(C{}, 0.3, in) && gives(Out<C>{}, 0.3, out) && gives(InOut<C>{}, 0.3, in_out) &&
         gives(InOut<C>{}, 0.7, 1 - in_out) && gives(OutIn<C>{}, 0.15, out / 2);
}

static_assert(gives_at_three_tenths<Linear>(0.3, 0.3, 0.3));
static_assert(gives_at_three_tenths<Sine>(0.1089935, 0.4539905, 0.2061074));
static_assert(gives_at_three_tenths<Quad>(0.09, 0.51, 0.18));
static_assert(gives_at_three_tenths<Cubic>(0.027, 0.657, 0.108));
static_assert(gives_at_three_tenths<Quart>(0.0081, 0.7599, 0.0648));
static_assert(gives_at_three_tenths<Quint>(0.00243, 0.83193, 0.03888));
static_assert(gives_at_three_tenths<Expo>(0.0078125, 0.875, 0.03125));
static_assert(gives_at_three_tenths<Circ>(0.0460608, 0.7141428, 0.1));
static_assert(gives_at_three_tenths<Back>(-0.0801995, 0.9071323, -0.0788335));
static_assert(gives_at_three_tenths<Elastic>(-0.0039063, 0.875, 0.0239389));
static_assert(gives_at_three_tenths<Bounce>(0.069375, 0.680625, 0.045));
static_assert(gives(InOut<Bounce>{}, 0.25, 0.1171875));
static_assert(gives(Continuous<Expo>{}, 0.5, 0.030303));
static_assert(gives(Smoothstep{}, 0.3, 0.216) && Smoothstep{}(1.2) == 1);
static_assert(gives(Smootherstep{}, 0.3, 0.16308));
static_assert(gives(Power{2.5}, 0.25, 0.03125));
static_assert(gives(Out{Back{2.5}}, 0.5, 1.1875));
static_assert(gives(Elastic{2, 0.6}, 0.9, -0.5) && gives(Elastic{-2, 0.6}, 0.9, 1));
static_assert(Quad{}(undefined) == 0 && Quad{}(infinite) == 1 && Quad{}(-infinite) == 0);
static_assert(std::is_same_v<decltype(Out{Out<Quad>{}}), Out<Out<Quad>>>);
static_assert(!Back::from(undefined) && Power::from(3)->exponent() == 3);

TEST(Families, EveryBuiltInCurveMatchesItsFormula) {
  std::set<std::string> names;
  for (const NamedCurve& each : builtin_curves()) {
    SCOPED_TRACE(each.name);
    names.insert(each.name);
    expect_ends(each.curve);
    expect_matches(each.curve, oracle::family(each.family, each.mirror));
    if (each.family != std::string("Back") && each.family != std::string("Elastic")) expect_in_unit_range(each.curve);
  }
  EXPECT_EQ(names.size(), 43U);
}

TEST(Families, SymmetricCurvesHaveMirrorsToo) {
  expect_all_forms(Linear{}, oracle::family("Linear"));
  expect_all_forms(Smoothstep{}, oracle::family("Smoothstep"));
  expect_all_forms(Smootherstep{}, oracle::family("Smootherstep"));
}

TEST(Families, BackAndElasticPeakWherePennersDo) {
  double back = 0;
  double elastic = 0;
  for (int i = 0; i <= 20'000; ++i) {
    back = std::max(back, Out<Back>{}(i / 20'000.0));
    elastic = std::max(elastic, Out<Elastic>{}(i / 20'000.0));
  }
  EXPECT_NEAR(back, 1.100004, 1e-6);
  EXPECT_NEAR(elastic, 1.373098, 1e-6);
}

TEST(Families, PowerTakesAnyPositiveExponent) {
  Dice dice(2);
  std::vector<double> exponents{1e-300, 1e-30, 1e-9, 1e-3, 0.5, 1, 2, 126, 1e4, 1e7, 1e30, 1e300};
  for (int i = 0; i < 12; ++i) exponents.push_back(dice.magnitude(0.02, 200));
  for (const double exponent : exponents) {
    SCOPED_TRACE(exponent);
    expect_all_forms(Power{exponent}, oracle::power(exponent));
    expect_in_unit_range(Power{exponent});
  }
}

TEST(Families, BackTakesAnyOvershoot) {
  Dice dice(3);
  std::vector<double> overshoots{0, -1, -3, 1e6, -1e6};
  for (int i = 0; i < 12; ++i) overshoots.push_back(dice.magnitude(0.1, 100));
  for (const double s : overshoots) {
    SCOPED_TRACE(s);
    expect_all_forms(Back{s}, oracle::back<oracle::Exact>(s), scaled_by(std::abs(s) * 4 / 27),
                     oracle::back(s * 1.525L));
  }
}

TEST(Families, ElasticTakesAnyAmplitudeAndPeriod) {
  Dice dice(4);
  std::vector<std::pair<double, double>> settings{{0, 0.3}, {1 + 1e-12, 0.3}, {1e6, 0.3}, {1, 1e6}, {1, 0.01}};
  for (int i = 0; i < 16; ++i) {
    const double amplitude = dice.magnitude(0.7, 10);
    settings.emplace_back(amplitude, dice.magnitude(0.03, 5));
  }
  for (const auto& [amplitude, period] : settings) {
    SCOPED_TRACE(testing::Message() << amplitude << ", " << period);
    expect_all_forms(Elastic{amplitude, period}, oracle::elastic<oracle::Exact>(amplitude, period),
                     scaled_by(amplitude), oracle::elastic<oracle::Exact>(amplitude, period * 1.5L));
  }
}

TEST(Families, ContinuousFormsHaveNoJump) {
  expect_all_forms(Continuous<Expo>{}, [](oracle::Exact t) { return (std::exp2(10 * t) - 1) / 1023; });
  expect_in_unit_range(Continuous<Expo>{});
  expect_in_unit_range(Out<Continuous<Expo>>{});

  const auto stretched = [](oracle::Exact period) -> oracle::Truth {
    const oracle::Truth jumpy = oracle::elastic<oracle::Exact>(1, period);
    return [jumpy, start = jumpy(1e-30L)](oracle::Exact t) { return t > 0 ? (jumpy(t) - start) / (1 - start) : 0; };
  };
  expect_all_forms(Continuous<Elastic>{}, stretched(0.3L), {}, stretched(0.45L));
}

template <class C, class... Parameters> void expect_refused(const char* word, Parameters... parameters) {
  const Result<C> result = C::from(parameters...);
  ASSERT_FALSE(result) << word;
  const std::string message = result.error().message();
  EXPECT_NE(message.find(word), std::string::npos) << message;
  AnyCurve curve;
  EXPECT_EQ(misuse_in([&] { curve = C(parameters...); }), "");
  EXPECT_TRUE(std::isfinite(curve(0.3F)) && curve(1.F) == 1) << message;
}

TEST(Families, AConstructorTakesTheNearestParameters) {
  const auto expect_same = [](const AnyCurve& made, const AnyCurve& nearest) { EXPECT_TRUE(made == nearest); };
  const int none = 0;
  expect_same(Back{undefined}, Back{});
  expect_same(Back{infinite}, Back{1e6});
  expect_same(Elastic{undefined, -1}, Elastic{1, 1e-6});
  expect_same(Power{-2}, Power{0x1p-1074});
  expect_same(CubicBezier{-1e-17, 2, 1.0000001, undefined}, CubicBezier{0, 2, 1, 1});
  expect_same(Steps{none}, Steps{1});
  expect_same(Steps{none, Jump::none}, Steps{2, Jump::none});
  expect_same(SpringCurve{1}, SpringCurve{0.999});
}

TEST(Families, ElasticOutIsPennersAtAnyAmplitude) {
  EXPECT_NEAR(Out{Elastic(1.5, 0.3)}(0.05), 1.3311, 1e-4);
  EXPECT_NEAR(Out{Elastic(1.5, 0.3)}(0.1F), 1.7341229, 1e-6);
  EXPECT_NEAR(Out{Elastic(-1.5, 0.3)}(0.05), -0.038, 1e-3);
  EXPECT_EQ(Elastic(-0.5, 0.3)(0.4), Elastic{}(0.4));
}

TEST(Families, FromRefusesBadParametersAndAConstructorSurvivesThem) {
  for (const double bad : {undefined, infinite, -infinite, -1e31}) {
    expect_refused<Back>("overshoot", bad);
    expect_refused<Power>("exponent", bad);
    expect_refused<Elastic>("amplitude", bad, 0.3);
    expect_refused<Elastic>("period", 2.0, bad);
    expect_refused<SpringCurve>("bounce", bad);
    expect_refused<CubicBezier>("x1", bad, 0.0, 1.0, 1.0);
    expect_refused<CubicBezier>("y2", 0.0, 0.0, 1.0, bad);
  }
  expect_refused<Power>("positive", 0.0);
  expect_refused<Elastic>("period", 1.0, 0.0);
  expect_refused<SpringCurve>("bounce", 1.0);
  expect_refused<CubicBezier>("x2", 0.0, 0.0, 1.001, 1.0);
  expect_refused<Steps>("count", 0, Jump::end);
  expect_refused<Steps>("jump-none", 1, Jump::none);
}

} // namespace
