// Combinators and users' callables, with the slope and the inverse of every kind of curve.
#include <lissom/curve/bake.hpp>
#include <lissom/curve/catalog.hpp>

#include "curve/checks.hpp"
#include "support/misuse.hpp"

#include <optional>

namespace {

using namespace lissom;
using namespace lissom::test;
using oracle::Exact;

static_assert(Reverse<Quad>{}(0.25) == 0.5625 && ThereAndBack<Quad>{}(0.75F) == 0.25F);
static_assert(Repeat{Quad{}, 4}(0.375) == 0.25 && Mix{Linear{}, Quad{}, 0.25}(0.5) == 0.4375);
static_assert(Then{Quad{}, Linear{}, 0.25, 0.5}(0.125) == 0.125 && Compose<Quad, Out<Quad>>{}(0.5F) == 0.5625F);
static_assert(Reverse{Reverse<Quad>{}}(0.25) == 0.0625 && ThereAndBack{ThereAndBack<Linear>{}}(0.25) == 1);
static_assert(InOut{[](auto t) { return t * t * t; }}(0.25F) == 0.0625F);

template <class C> constexpr bool has_slopes(double start, double middle, double end) {
  return slope(C{}, 0.0) == start && slope(C{}, 0.5F) == middle && slope(C{}, 1.0) == end && slope(C{}, 1.5) == 0;
}
static_assert(has_slopes<Quad>(0, 1, 2) && has_slopes<Out<Quad>>(2, 1, 0));
static_assert(has_slopes<Smoothstep>(0, 1.5, 0) && has_slopes<InOut<Cubic>>(0, 3, 0));
static_assert(inverse(Quad{}, 0.0625) == 0.25);

/// A curve's slope and inverse, with its type erased.
struct Calculus {
  std::function<double(double)> slope_at;
  std::function<std::optional<double>(double)> inverse_of;

  template <class C>
  Calculus(const C& curve)
      : slope_at([&curve](double t) { return slope(curve, t); }),
        inverse_of([&curve](double y) { return inverse(curve, y); }) {}
};

void expect_calculus(const Calculus& curve, const oracle::Truth& truth, double noise = 1e-12) {
  Dice dice(8);
  for (int i = 0; i < 40; ++i) {
    const double t = dice.between(0.01, 0.99);
    const auto expected = static_cast<double>((truth(t + 1e-6L) - truth(t - 1e-6L)) / 2e-6L);
    ASSERT_NEAR(curve.slope_at(t), expected, std::max(1e-5, 100 * noise) * (1 + std::abs(expected))) << "at " << t;
  }
  for (int i = 0; i < 4; ++i) {
    const double t = dice.between(0, 1);
    const auto y = static_cast<double>(truth(t));
    const std::optional<double> found = curve.inverse_of(y);
    ASSERT_TRUE(found) << y;
    ASSERT_LE(oracle::error_at(truth, *found, y, 0x1p-50L), noise) << y << " at " << *found;
    // The inverse is the first crossing, so no earlier input may have passed y.
    const Exact direction = truth(0) < y ? 1 : -1;
    for (int step = 0; step < 200; ++step) {
      const double earlier = *found * step / 200;
      ASSERT_LE(direction * (truth(earlier) - y), noise) << "not the first";
    }
  }
  EXPECT_FALSE(curve.inverse_of(9));
  EXPECT_FALSE(curve.inverse_of(-9));
}

template <class C> void expect_curve(const char* name, const C& curve, const oracle::Truth& truth, Bounds bounds = {}) {
  SCOPED_TRACE(name);
  expect_ends(curve, oracle::exact_end(truth(0)), oracle::exact_end(truth(1)));
  expect_matches(curve, truth, bounds);
  expect_calculus(curve, truth, bounds.precise);
}

TEST(Combinators, MatchTheirDefinitionsAloneAndNested) {
  const auto quad = oracle::family("Quad");
  const auto expo = oracle::family("Expo");
  const auto circ = oracle::family("Circ");
  const auto back = oracle::family("Back", Mirror::out);
  const auto thrice = [&](Exact t) { return t < 1 ? quad(std::fmod(3 * t, Exact(1))) : 1; };
  const auto mixed = [&](Exact t) { return circ(t) + (back(t) - circ(t)) * 0.3L; };
  const auto joined = [&](Exact t) {
    return t < 0.3L ? 0.8L * back(t / 0.3L) : 1 - 0.2L * (1 - quad((t - 0.3L) / 0.7L));
  };
  const auto through = [&](Exact t) { return quad(std::min(back(t), Exact(1))); };
  const Mix mix{Circ{}, Out<Back>{}, 0.3};
  const Then then{Out<Back>{}, AnyCurve{Quad{}}, 0.3, 0.8};

  expect_curve("reverse", Reverse<Expo>{}, [&](Exact t) { return expo(1 - t); });
  expect_curve("there and back", ThereAndBack<Circ>{}, [&](Exact t) { return circ(1 - std::abs(1 - 2 * t)); });
  expect_curve("repeat", Repeat{Quad{}, 3}, thrice);
  expect_curve("mix", mix, mixed);
  expect_curve("then", then, joined);
  expect_curve("compose", Compose<Quad, Out<Back>>{}, through);
  expect_curve("in-out of mix", InOut{mix}, oracle::in_out<Exact>(mixed));
  expect_curve("out of then", Out{then}, oracle::out<Exact>(joined));
  expect_curve("reverse of out-in of repeat", Reverse{OutIn{Repeat{Quad{}, 3}}},
               [&](Exact t) { return oracle::out_in<Exact>(thrice)(1 - t); });
  expect_curve("continuous", Continuous{[](double t) { return 3 + 2 * t * t; }}, quad);
}

float cube_of_float(float t) { return t * t * t; }
double cube_of_double(double t) { return t * t * t; }

TEST(Combinators, TakeAnyCallable) {
  const auto truth = oracle::family("Cubic", Mirror::out);
  const Bounds as_float{1e-6, 1e-6};
  const double exponent = 3;
  expect_curve("float function", Out{cube_of_float}, truth, as_float);
  expect_curve("float result", Out{[](double t) { return static_cast<float>(t * t * t); }}, truth, as_float);
  expect_curve("double function", Out{&cube_of_double}, truth);
  expect_curve("std::function", Out{std::function<float(float)>(cube_of_float)}, truth, as_float);
  expect_curve("float lambda", Out{[](float t) { return t * t * t; }}, truth, as_float);
  expect_curve("capture", Out{[exponent](double t) { return std::pow(t, exponent); }}, truth);
  expect_curve("branch", Out{[](auto t) { return t < 0 || t > 1 ? 99 : t * t * t; }}, truth);
  expect_calculus(cube_of_double, oracle::family("Cubic"));
  EXPECT_NEAR(slope(cube_of_float, 1.F), 3, 1e-3);
}

TEST(Combinators, TakeTheNearestParameters) {
  const std::string misuse = misuse_in([] {
    EXPECT_EQ(Repeat(Quad{}, 0)(0.5), 0.25);
    EXPECT_EQ(Mix(Linear{}, Quad{}, undefined)(0.5), 0.375);
    EXPECT_NEAR(Then(Quad{}, Cubic{}, 1)(0.5), 0.25, 1e-5);
    EXPECT_NEAR(Then(Quad{}, Cubic{}, -3)(0.5), 0.125, 1e-5);
    EXPECT_EQ(Then(Quad{}, Quad{}, undefined, undefined)(0.25), 0.125);
    EXPECT_EQ(Continuous<ThereAndBack<Quad>>()(0.25), 0.25);
  });
  EXPECT_EQ(misuse, "");
}

TEST(Calculus, AFlatTangentMeetsAVerticalOne) {
  EXPECT_NEAR(slope(Compose{Quad{}, Power{0.5}}, 0.0), 1, 1e-6);
  EXPECT_NEAR(slope(Compose{Power{0.5}, Quad{}}, 0.0), 1, 1e-6);
  EXPECT_NEAR(slope(Compose{Circ{}, Out<Quad>{}}, 1.0), std::sqrt(2), 1e-6);
  EXPECT_EQ(slope(Compose{Cubic{}, Power{0.5}}, 0.0), 0);
  EXPECT_EQ(slope(Compose{Quad{}, Power{0.25}}, 0.0), infinite);
}

TEST(Calculus, ServesEveryCompiledCurve) {
  for (const NamedCurve& each : builtin_curves()) {
    SCOPED_TRACE(each.name);
    expect_calculus(each.curve, oracle::family(each.family, each.mirror));
  }
  const std::pair<AnyCurve, oracle::Truth> others[] = {
      {Power{0.3}, oracle::power(0.3)},
      {InOut{Power{7.5}}, oracle::in_out(oracle::power(7.5))},
      {Elastic{2.5, 0.2}, oracle::elastic(2.5L, 0.2L)},
      {css::ease, oracle::bezier(0.25, 0.1, 0.25, 1)},
      {Out{CubicBezier{0.9, -1, 0.1, 2}}, oracle::out(oracle::bezier(0.9, -1, 0.1, 2))},
      {CubicBezier{0, 1, 1, 0}, oracle::bezier(0, 1, 1, 0)},
      {Steps{5}, oracle::steps(5, false, true)},
      {SpringCurve{0.75}, oracle::spring(0.25, math::settling_time(0.25))},
      {SpringCurve{0}, oracle::spring(1, math::settling_time(1))},
      {SpringCurve{-0.5}, oracle::spring(2, math::settling_time(2))}};
  for (const auto& other : others) {
    SCOPED_TRACE(&other - others);
    expect_calculus(other.first, other.second);
  }
  expect_calculus(bake(Sine{}, 1e-6).value(), oracle::family("Sine"), 1e-6);
}

TEST(Slope, IsRightAtFlatAndVerticalEnds) {
  EXPECT_EQ(slope(Circ{}, 1.0), infinite);
  EXPECT_EQ(slope(InOut<Circ>{}, 0.5), infinite);
  EXPECT_EQ(slope(Reverse<Circ>{}, 0.0), -infinite);
  EXPECT_EQ(slope(Power{0.5}, 0.0), infinite);
  EXPECT_EQ(slope(Power{1}, 0.0), 1);
  EXPECT_NEAR(slope(Power{3}, 1.0), 3, 1e-12);
  EXPECT_EQ(slope(CubicBezier{1, 0, 0, 1}, 0.5), infinite);
  EXPECT_EQ(slope(CubicBezier{0, -1, 1, 2}, 0.0), -infinite);
  EXPECT_EQ(slope(CubicBezier{0, -1, 1, 2}, 1.0), -infinite);
  EXPECT_NEAR(slope(css::ease, 0.0), 0.4, 1e-12);
  EXPECT_NEAR(slope(css::ease_out, 0.0), 1 / 0.58, 1e-12);
  EXPECT_NEAR(slope(css::ease_in, 1.0), 1 / 0.58, 1e-12);
  EXPECT_NEAR(slope(CubicBezier{0, 0, 0, 0}, 0.0), 1, 1e-12);
  EXPECT_NEAR(slope(CubicBezier{1, 1, 1, 1}, 1.0), 1, 1e-12);
  EXPECT_NEAR(slope(Expo{}, 0.0), 10 * std::log(2.0) / 1024, 1e-12);
  EXPECT_NEAR(slope(SpringCurve{}, 0.0), 0, 1e-12);
  EXPECT_EQ(slope(AnyCurve{Out<Quad>{}}, undefined), 2);
  EXPECT_EQ(slope(AnyCurve{Out<Quad>{}}, -1.0), 0);
}

TEST(Slope, FollowsTheHandlesAtTheEndsOfABezier) {
  Dice dice(16);
  for (int i = 0; i < 200; ++i) {
    const CubicBezier curve{dice.between(0.01, 1), dice.between(-1, 2), dice.between(0, 0.99), dice.between(-1, 2)};
    const double leaving = curve.y1() / curve.x1();
    const double arriving = (1 - curve.y2()) / (1 - curve.x2());
    ASSERT_NEAR(slope(curve, 0.0), leaving, 1e-9);
    ASSERT_NEAR(slope(curve, 1.0), arriving, 1e-9);
    ASSERT_NEAR(slope(Out{curve}, 0.0), arriving, 1e-9);
    ASSERT_NEAR(inverse(curve, 1.0).value_or(9), 0.5, 0.5);
  }
}

TEST(Inverse, FindsTheFirstTouchOrJump) {
  const auto at = [](const AnyCurve& curve, auto y) { return static_cast<double>(inverse(curve, y).value_or(-1)); };
  EXPECT_NEAR(at(Out<Bounce>{}, 1.0), 1 / 2.75, 1e-12);
  EXPECT_NEAR(at(Out<Bounce>{}, 1.F), 1 / 2.75, 1e-7);
  EXPECT_NEAR(at(Out<Back>{}, 1.0), 1 / 2.70158, 1e-12);
  EXPECT_NEAR(at(Out<Back>{}, 1.100004), 0.58, 1e-3);
  EXPECT_EQ(at(Out<Back>{}, 1.100005), -1);
  EXPECT_EQ(at(Out<Quint>{}, 1.0), 1);
  EXPECT_EQ(at(Quint{}, 0.0), 0);
  EXPECT_NEAR(at(Steps{4}, 0.3), 0.5, 1e-15);
  EXPECT_NEAR(at(Expo{}, 0.0005), 0, 1e-15);
  for (const double y : {undefined, infinite, -infinite}) EXPECT_EQ(at(Out<Elastic>{}, y), -1) << y;
}

TEST(Inverse, FindsTheTipOfASawtooth) {
  EXPECT_NEAR(inverse(Repeat{Linear{}, 3}, 0.9999).value(), 0.3333, 1e-12);
  EXPECT_NEAR(inverse(Repeat{Linear{}, 4}, 1.0).value(), 0.25, 1e-12);
  EXPECT_NEAR(inverse([](double t) { return t < 0.3 ? 0 : 1.3 - t; }, 0.99999).value(), 0.3, 1e-12);
  EXPECT_NEAR(inverse([](double t) { return t < 0.3 ? t : 0; }, 0.29999).value(), 0.29999, 1e-12);
}

TEST(Inverse, DoesNotMistakeATinyPeakForItsGoal) {
  const auto ripple = [](double t) { return 1e-9 * std::sin(5 * t); };
  EXPECT_FALSE(inverse(ripple, 2e-9F));
  EXPECT_NEAR(inverse(ripple, 0.5e-9F).value(), std::asin(0.5) / 5, 1e-6);
}

} // namespace
