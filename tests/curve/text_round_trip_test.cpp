#include <lissom/curve/bake.hpp>
#include <lissom/curve/keyframes.hpp>

#include "support/parsed.hpp"

#include <cmath>
#include <functional>
#include <random>
#include <vector>

namespace lissom {
namespace {

using test::parsed;

void expect_round_trip(const AnyCurve& curve) {
  const std::string text = to_string(curve);
  SCOPED_TRACE(text.substr(0, 300));
  const AnyCurve again = parsed(text);
  ASSERT_TRUE(again == curve);
  ASSERT_TRUE(to_string(again) == text);
  for (const double t : {-1.5, 0.0, 0x1p-25, 0x1p-24, 0.0123, 0.3, 0.5, 0.77, 1 - 0x1p-24, 1.0, 2.25}) {
    ASSERT_EQ(math::bits_of(again(t)), math::bits_of(curve(t))) << t;
    ASSERT_EQ(math::bits_of(again(static_cast<float>(t))), math::bits_of(curve(static_cast<float>(t)))) << t;
  }
}

void expect_text(const AnyCurve& curve, const char* text) {
  EXPECT_EQ(to_string(curve), text);
  EXPECT_EQ(parsed(text), curve);
}

AnyCurve keyed(std::initializer_list<Key> keys, Wrap before = Wrap::clamp, Wrap after = Wrap::clamp) {
  return Keyframes::from(keys, before, after).value();
}

// Users' files hold these strings. None may ever change its meaning.
TEST(StoredCurveText, Families) {
  expect_text(Out{Back{2.5}}, "back.out(2.5)");
  expect_text(Back{-0.0}, "back.in(-0)");
  expect_text(InOut{Elastic{1.5, 0.4}}, "elastic.inOut(1.5, 0.4)");
  expect_text(OutIn{Power{1e-7}}, "power.outIn(1e-07)");
  expect_text(Power{0.1 + 0.2}, "power.in(0.30000000000000004)");
  expect_text(Out<Continuous<Expo>>{}, "continuous-expo.out");
  expect_text(Continuous{Elastic{2, 0.3}}, "continuous-elastic.in(2, 0.3)");
  expect_text(SpringCurve{-0.25}, "spring(-0.25)");
  expect_text(css::ease_in_out, "ease-in-out");
  expect_text(CubicBezier{0.1, -2, 0.3, 4}, "cubic-bezier(0.1, -2, 0.3, 4)");
  expect_text(Steps{1, Jump::start}, "step-start");
  expect_text(Steps{1'000'000}, "steps(1000000)");
  expect_text(Steps{3, Jump::none}, "steps(3, jump-none)");
  expect_text(Steps{3, Jump::both}, "steps(3, jump-both)");
  expect_text(InOut{Out{Back{3}}}, "inOut(back.out(3))");
  expect_text(OutIn{Out{css::ease}}, "outIn(out(ease))");
  EXPECT_EQ(parsed("back.in"), Back{1.70158});
  EXPECT_EQ(parsed("elastic.in"), (Elastic{1, 0.3}));
}

TEST(StoredCurveText, Keyframes) {
  expect_text(keyed({{0, 0}, {0.5, 0.9}, {1, 1}}), "linear(0, 0.9, 1)");
  expect_text(keyed({{0, 0}, {0.07, 0.9}, {1, 0.5}, {1, 1}}), "linear(0, 0.9 7%, 0.5 100%, 1)");
  expect_text(keyed({{0, 0}, {0, 1}, {1, 1}}), "keys(0 0, 0 1, 1 1)");
  expect_text(keyed({{-1, 5}}), "keys(-1 5)");
  expect_text(keyed({Key::hold(0, 1), Key::smooth(1, 2), Key::smooth(2, 4)}, Wrap::loop, Wrap::loop),
              "keys(0 1 hold, 1 2 smooth, 2 4 smooth, wrap(loop))");
  expect_text(keyed({Key::hermite(0, 0, 1, -math::infinity), Key::bezier(1, 2, 3, 4, 0.25, 0.5), {2, 0}}, Wrap::clamp,
                    Wrap::ping_pong),
              "keys(0 0 hermite(1, -inf), 1 2 bezier(3, 4, 0.25, 0.5), 2 0, wrap(clamp, ping-pong))");
  expect_text(keyed({Key::eased(0, 0, Out<Quad>{}), {1, 1, Segment::linear, 2}}),
              "keys(0 0 eased(quad.out), 1 1 linear(2, 0))");
  expect_text(keyed({{0, 0, Segment::eased, 1, 2, 0, 1, Sine{}}, {1, 1}}), "keys(0 0 eased(sine.in, 1, 2, 0, 1), 1 1)");
}

TEST(StoredCurveText, Tables) {
  EXPECT_EQ(to_string(parsed("TABLE(0: 0 .5, .5: .25 1 1, ends(0, 1), error(.00001))")),
            "table(0: 0 0.5 0, 0.5: 0.25 1 1, ends(0, 1), error(1e-05))");
}

/// Makes random curves. It uses the generator's raw output, which is the same in every standard library.
class Dice {
public:
  unsigned roll(unsigned sides) { return static_cast<unsigned>(bits_() % sides); }
  /// In [0, 1], and often an exact quarter.
  double fraction() {
    if (roll(4) == 0) return roll(5) / 4.0;
    return std::ldexp(static_cast<double>(bits_() >> 11), -53);
  }
  double number() { return roll(8) == 0 ? -0.0 : 6 * fraction() - 3; }
  double slope() {
    if (roll(2) == 0) return 0;
    if (roll(8) == 0) return std::copysign(math::infinity, number());
    return number();
  }
  double weight() { return roll(3) == 0 ? fraction() : 1. / 3; }

  AnyCurve family() {
    switch (roll(8)) {
    case 0: return Back{number()};
    case 1: return Elastic{3 * fraction(), 0.2 + fraction()};
    case 2: return Power{0.5 + 4 * fraction()};
    case 3: return Continuous{Elastic{3 * fraction(), 0.2 + fraction()}};
    case 4: return CubicBezier{fraction(), number(), fraction(), number()};
    case 5: return Steps{2 + static_cast<int>(roll(9)), static_cast<Jump>(roll(4))};
    case 6: return SpringCurve{1.6 * fraction() - 0.8};
    default: return roll(2) == 0 ? AnyCurve{Smootherstep{}} : Continuous<Expo>{};
    }
  }

  AnyCurve mirrored(AnyCurve curve, unsigned times) {
    for (; times > 0; --times) {
      if (roll(3) == 0)
        curve = AnyCurve{Out{curve}};
      else if (roll(2) == 0)
        curve = AnyCurve{InOut{curve}};
      else
        curve = AnyCurve{OutIn{curve}};
    }
    return curve;
  }

  AnyCurve keyframes(int nesting) {
    std::vector<Key> keys(1 + roll(5));
    double time = number();
    for (Key& key : keys) {
      time += fraction();
      key = {time, number(), static_cast<Segment>(roll(6)), slope(), slope(), weight(), weight()};
      key.curve = nesting > 0 && roll(3) == 0 ? keyframes(nesting - 1) : mirrored(family(), 1);
    }
    const auto before = static_cast<Wrap>(roll(3));
    return Keyframes::from(keys, before, static_cast<Wrap>(roll(3))).value();
  }

private:
  std::mt19937_64 bits_{5};
};

TEST(CurveTextRoundTrip, FamiliesUnderUpToSixteenMirrors) {
  Dice dice;
  for (unsigned i = 0; i < 1700; ++i) expect_round_trip(dice.mirrored(dice.family(), i % 17));
}

TEST(CurveTextRoundTrip, ExtremeParameters) {
  for (const AnyCurve& curve : std::initializer_list<AnyCurve>{
           Power{5e-324}, Power{1.7976931348623157e308}, Back{-1e6}, Elastic{0, 1e-6}, Elastic{1e6, 1e6},
           CubicBezier{-0.0, 0, 0.58, 1}, CubicBezier{1, -1e30, 0, 1e30}, Steps{1'000'000'000}, SpringCurve{0.999}})
    expect_round_trip(curve);
}

TEST(CurveTextRoundTrip, Keyframes) {
  Dice dice;
  for (unsigned i = 0; i < 150; ++i) expect_round_trip(dice.mirrored(dice.keyframes(1), i % 3));
}

TEST(CurveTextRoundTrip, LinearKeysWhetherOrNotCssCanSayThem) {
  Dice dice;
  for (int i = 0; i < 2000; ++i) {
    std::vector<Key> keys{{0, dice.number()}};
    for (unsigned more = dice.roll(5); more > 0; --more)
      keys.push_back({std::min(keys.back().time + dice.fraction(), 1.0), dice.roll(2) == 0 ? 1 : dice.number()});
    keys.push_back({1, dice.roll(2) == 0 ? 1 : dice.number()});
    expect_round_trip(Keyframes::from(keys).value());
  }
}

TEST(CurveTextRoundTrip, TheDeepestKeyframes) {
  Dice dice;
  AnyCurve curve;
  for (int level = 0; level < Keyframes::most_nesting; ++level) {
    for (int mirror = 0; mirror < 16; ++mirror) curve = Out{curve};
    curve = keyed({Key::eased(0, 0, curve), {1, 1}});
  }
  expect_round_trip(dice.mirrored(curve, 16));
}

TEST(CurveTextRoundTrip, TheLongestKeyframesFitTheLimit) {
  constexpr double wordy = -1.2345678901234567e-300;
  AnyCurve curve = CubicBezier{-wordy, wordy, -wordy, wordy};
  for (int mirror = 0; mirror < 16; ++mirror) curve = InOut{curve};
  const Key key{wordy, wordy, Segment::eased, wordy, wordy, -wordy, -wordy, curve};
  const std::size_t each = to_string(keyed({key, key})).size() - to_string(keyed({key})).size();
  EXPECT_LT(each * Keyframes::most_keys, longest_curve_text);

  std::vector<Key> keys(Keyframes::most_keys);
  for (std::size_t i = 0; i < keys.size(); ++i) keys[i].time = static_cast<double>(i) / 65'535;
  expect_round_trip(Keyframes::from(keys).value());
}

template <int Capacity> void expect_baked_round_trip(const std::function<double(double)>& function, int least_pieces) {
  const auto lut = bake<Capacity>(function).value();
  EXPECT_GE(lut.pieces(), least_pieces);
  expect_round_trip(lut);
  expect_round_trip(InOut{lut});
  const AnyCurve again = parsed(to_string(lut));
  EXPECT_EQ(static_cast<const detail::Table*>(again.ref().object)->max_error, lut.max_error());
}

TEST(CurveTextRoundTrip, BakedTables) {
  expect_baked_round_trip<4096>([](double t) { return 2 - 3 * t; }, 1);
  expect_baked_round_trip<4096>(Out<Bounce>{}, 4);
  expect_baked_round_trip<4096>(Circ{}, 8);
  expect_baked_round_trip<4096>(Steps{4096}, 4096);
  const AnyCurve table = bake(Expo{}).value();
  expect_round_trip(keyed({Key::eased(0, 0, table), {2, 1}}));
}

// Each expression is compiled here, so the text is known to be C++ for the same curve.
#define EXPECT_CPP(...) EXPECT_EQ(to_cpp(__VA_ARGS__), #__VA_ARGS__)

TEST(CurveToCpp, WritesTheExpressionThatMadeTheCurve) {
  EXPECT_CPP(Linear{});
  EXPECT_CPP(Out<Back>{});
  EXPECT_CPP(Out{Out<Continuous<Expo>>{}});
  EXPECT_CPP(InOut{Elastic{1.5, 0.4}});
  EXPECT_CPP(Continuous<Elastic>{Elastic{2, 0.3}});
  EXPECT_CPP(OutIn{css::ease_out});
  EXPECT_CPP(CubicBezier{0, -0.0, 1, 123456789012345683968.0});
  EXPECT_CPP(Steps{1000000, Jump::both});
  EXPECT_CPP(Keyframes::from({Key::hermite(0, 0, 1, -math::infinity), Key::smooth(1, 2)}).value());
  EXPECT_CPP(Keyframes::from({Key::eased(0, 0, Out<Quad>{}), Key::hold(1, 1)}, Wrap::loop, Wrap::ping_pong).value());
  EXPECT_CPP(Keyframes::from({Key::bezier(0, 0, 1, 2, 0.5, 1), Key{1, 1, Segment::hold, 2, 0, 0.5, 0.5}}).value());
  EXPECT_CPP(parse_curve("table(0: 0 1, ends(0, 1), error(0))").value());
}

} // namespace
} // namespace lissom
