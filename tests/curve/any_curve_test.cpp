#include <lissom/curve/bake.hpp>
#include <lissom/curve/catalog.hpp>
#include <lissom/curve/keyframes.hpp>

#include "curve/checks.hpp"
#include "support/allocations.hpp"
#include "support/misuse.hpp"

namespace {

using namespace lissom;
using namespace lissom::test;

/// The library is compiled without fused multiply-add, but this file may use it, so the last bits may differ.
void expect_same_values(const Paths& type, const AnyCurve& any) {
  for (const float t : awkward_inputs(50)) {
    ASSERT_NEAR(any(t), type.single(t), deterministic ? 0 : 1e-6) << t;
    ASSERT_NEAR(any(double{t}), type.precise(t), deterministic ? 0 : 1e-13) << t;
  }
}

template <class... C> void expect_each_is_its_type(const C&... curves) { (expect_same_values(curves, curves), ...); }

TEST(AnyCurve, GivesTheValuesOfTheTypeItHolds) {
  expect_each_is_its_type(Linear{}, Out<Sine>{}, InOut<Quad>{}, OutIn<Cubic>{}, Quart{}, Out<Quint>{}, InOut<Expo>{},
                          Circ{}, InOut{Back{3}}, InOut{Elastic{2, 0.5}}, Out<Bounce>{}, Smoothstep{}, Smootherstep{},
                          Power{1.5}, Continuous<Expo>{}, InOut<Continuous<Elastic>>{}, css::ease, Steps{3, Jump::both},
                          SpringCurve{0.3}, Out<InOut<Back>>{}, InOut<Out<Back>>{}, InOut<InOut<Elastic>>{});
  EXPECT_EQ(AnyCurve{}(0.3F), 0.3F);
}

TEST(AnyCurve, WidensBackInsideAnInOutAsTheTypeDoes) {
  const InOut wrapped{AnyCurve{Back{}}};
  expect_matches(wrapped, oracle::family("Back", Mirror::in_out));
  EXPECT_TRUE(AnyCurve{wrapped} == InOut<Back>{});
}

TEST(AnyCurve, NestsMirrorsInAnyOrder) {
  Dice dice(7);
  const std::pair<const char*, AnyCurve> families[] = {{"Back", Back{}}, {"Circ", Circ{}}, {"Expo", Expo{}}};
  for (const auto& [family, plain] : families) {
    for (int trial = 0; trial < 6; ++trial) {
      AnyCurve curve = plain;
      oracle::Truth truth = oracle::family(family);
      oracle::Truth half = oracle::half_of_family(family);
      for (int depth = 0; depth < 4; ++depth) {
        switch (dice.below(3)) {
        case 0:
          curve = AnyCurve{Out{curve}};
          truth = oracle::out(truth);
          break;
        case 1:
          curve = AnyCurve{InOut{curve}};
          truth = oracle::in_out(half);
          break;
        default: curve = AnyCurve{OutIn{curve}}; truth = oracle::out_in(truth);
        }
        half = truth; // Only a bare family has a different curve in each half of an in-out.
      }
      SCOPED_TRACE(testing::Message() << family << ", trial " << trial);
      expect_ends(curve);
      expect_matches(curve, truth);
    }
  }
}

TEST(AnyCurve, HoldsSixteenMirrorsAndReportsMore) {
  AnyCurve curve = Quad{};
  for (int i = 0; i < 16; ++i) curve = Out{curve};
  expect_matches(curve, oracle::family("Quad"));
  EXPECT_NE(misuse_in([&] { curve = InOut{curve}; }).find("16 mirrors"), std::string::npos);
}

TEST(AnyCurve, CanBeTurnedOverAnyNumberOfTimes) {
  AnyCurve curve = Quad{};
  for (int i = 0; i < 101; ++i) curve = Out{curve};
  EXPECT_EQ(curve(0.5), 0.75);
}

TEST(AnyCurve, AllocatesNothingForABuiltInCurve) {
  float sum = 0;
  const auto use = [&] {
    AnyCurve curve = InOut{Out{css::ease}};
    const AnyCurve copy = curve;
    curve = builtin_curves().back().curve;
    sum = curve(1.F) + copy(1.F);
  };
  EXPECT_EQ(allocations_in(use), 0U);
  EXPECT_EQ(sum, 2);
}

TEST(AnyCurve, OwnsItsTable) {
  AnyCurve copy;
  {
    Lut table = bake(Out<Bounce>{}).value();
    const AnyCurve curve = InOut{table};
    table = bake(Linear{}).value();
    EXPECT_EQ(allocations_in([&] { copy = curve; }), 0U);
  }
  expect_ends(copy);
  expect_matches(copy, oracle::in_out(oracle::family("Bounce", Mirror::out)), {1e-5, 1e-5});
}

TEST(AnyCurve, IsEqualOnlyToTheSameCurve) {
  const auto ramp = [](double end, Wrap wrap) { return Keyframes::from({{0, 0}, {end, end}}, wrap).value(); };
  const auto different_curves = [&] {
    return std::vector<AnyCurve>{Quad{},
                                 Out<Quad>{},
                                 Out<Out<Quad>>{},
                                 Back{},
                                 Back{2},
                                 Elastic{2},
                                 Elastic{2, 0.4},
                                 Continuous{Elastic{2}},
                                 Continuous{Elastic{3}},
                                 css::ease,
                                 css::ease_in,
                                 Steps{2},
                                 Steps{2, Jump::start},
                                 bake(Quad{}).value(),
                                 bake(Cubic{}).value(),
                                 ramp(1, Wrap::clamp),
                                 ramp(2, Wrap::clamp),
                                 ramp(1, Wrap::loop)};
  };
  const std::vector<AnyCurve> these = different_curves();
  const std::vector<AnyCurve> those = different_curves();
  for (std::size_t i = 0; i < these.size(); ++i)
    for (std::size_t k = 0; k < those.size(); ++k) EXPECT_EQ(these[i] == those[k], i == k) << i << ", " << k;
}

TEST(AnyCurveAccess, GivesBackOnlyTheBareFamily) {
  const AnyCurve back = Back{2.5};
  ASSERT_NE(back.get_if<Back>(), nullptr);
  EXPECT_EQ(back.get_if<Back>()->overshoot(), 2.5);
  EXPECT_EQ(back.get_if<Quad>(), nullptr);
  EXPECT_EQ(AnyCurve{Out{back}}.get_if<Back>(), nullptr);
}

TEST(AnyCurveAccess, MirrorsAtRunTime) {
  const AnyCurve out = AnyCurve{Quad{}}.mirrored(Mirror::out);
  EXPECT_EQ(out(0.5F), 0.75F);
  EXPECT_TRUE(out.mirrored(Mirror::none) == Out<Quad>{});
  EXPECT_TRUE(out.mirrored(Mirror::in_out) == InOut<Out<Quad>>{});
  EXPECT_TRUE(out.mirrored(Mirror::out_in) == OutIn<Out<Quad>>{});
}

} // namespace
