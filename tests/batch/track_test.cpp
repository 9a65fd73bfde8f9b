// How closely an effect follows each kind of track. The curve or the gradient itself is the reference.
#include <lissom/batch/effect.hpp>

#include <lissom/curve/bake.hpp>
#include <lissom/curves.hpp>

#include "batch/curve_zoo.hpp"
#include "support/dice.hpp"
#include "support/levels.hpp"
#include "support/parsed.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace lissom::test {
namespace {

/// Multiples of 2^-24, which a mirror's 1 - t does not round.
Floats lifetime() {
  Floats t{0, 1, 0x1p-24F, 1 - 0x1p-24F, 0.5F, 0.5F - 0x1p-24F};
  Dice dice(7);
  for (int i = 0; i < 1500; ++i) t.push_back(static_cast<float>(dice.below(1 << 24)) * 0x1p-24F);
  return t;
}

/// Gives the track's values at `t` from the batch on each level, and then from the call for one particle.
template <class Check> void on_every_path(const Track& track, const Floats& t, const Check& check) {
  const Result<Effect> effect = Effect::from({track});
  ASSERT_TRUE(effect) << effect.error().message();
  Floats out(t.size());
  on_every_level([&] {
    ASSERT_TRUE(ease(*effect, t, out));
    check(out);
  });
  for (std::size_t i = 0; i < t.size(); ++i) ASSERT_TRUE(ease(*effect, t[i], out[i]));
  check(out);
}

template <class Wanted> void expect_follows(const Track& track, const Wanted& wanted_at) {
  const Floats t = lifetime();
  Floats wanted;
  for (const float time : t) wanted.push_back(static_cast<float>(wanted_at(time)));
  const auto [least, most] = std::ranges::minmax(wanted);
  const double tolerance = 1e-5 * (most - least) + 1e-6 * std::max(-least, most);
  on_every_path(track, t, [&](const Floats& out) {
    ASSERT_EQ(out[0], wanted[0]);
    ASSERT_EQ(out[1], wanted[1]);
    for (std::size_t i = 0; i < t.size(); ++i) ASSERT_NEAR(out[i], wanted[i], tolerance) << "at " << t[i];
  });
}

template <class C> void expect_follows(const C& curve) { expect_follows(curve, curve); }

TEST(Track, FollowsEveryFamilyUnderEveryMirror) {
  for (const char* family : {"sine", "quad", "cubic", "quart", "quint", "expo", "circ", "back", "elastic", "bounce"}) {
    for (const char* form : {".in", ".out", ".inOut"}) {
      const std::string name = std::string(family) + form;
      SCOPED_TRACE(name);
      expect_follows(parsed(name));
    }
  }
  for (const char* text : {"linear", "ease", "cubic-bezier(1, 0, 0, 1)", "spring", "linear(0, 0.8 20%, 0.3 20%, 1)"}) {
    SCOPED_TRACE(text);
    expect_follows(parsed(text));
  }
}

TEST(Track, FollowsCallablesAndTables) {
  expect_follows([](double t) { return 3 * std::sin(20 * t); });
  expect_follows([](float t) { return t < 0.3F ? t : 1 - t; });
  expect_follows(bake(Out<Elastic>{}).value());
  expect_follows(bake(Expo{}).value());
}

TEST(Track, FollowsKeysOfEveryCountAndKind) {
  for (const std::size_t pieces : table_sizes) {
    for (const Segment segment : {Segment::linear, Segment::hold, Segment::hermite, Segment::smooth}) {
      SCOPED_TRACE(pieces);
      expect_follows(Keyframes::from(random_keys(pieces, false, segment)).value());
    }
  }
  expect_follows(Keyframes());
}

TEST(Track, TakesThePartOfKeysThatLiesInALifetime) {
  const auto keys = [](double first, double last, Wrap wrap) {
    return Keyframes::from({Key::smooth(first, 2), Key::smooth((first + last) / 2, 5), Key::smooth(last, 3)}, wrap)
        .value();
  };
  for (const Wrap wrap : {Wrap::clamp, Wrap::ping_pong}) {
    expect_follows(keys(0.25, 0.625, wrap));
    expect_follows(keys(-2, 3, wrap));
    expect_follows(keys(-3, -1, wrap));
    expect_follows(keys(2, 4, wrap));
  }
}

TEST(Track, RunsBetweenItsEnds) {
  expect_follows(Track{Out<Cubic>{}, 2.F, 12.F}, [](double t) { return 12 - 10 * std::pow(1 - t, 3); });
  expect_follows(Track{Quad{}, 0.7F, -0.1F}, [](double t) { return t == 1 ? -0.1F : 0.7F - 0.8 * t * t; });
  expect_follows(Track{Sine{}, 4, 4}, [](double /*t*/) { return 4; });
}

TEST(Track, JumpsAtTheSameFloatAsItsCurveAndStepsThroughWholeNumbers) {
  for (const int count : {3, 7, 22, 100}) {
    const Steps steps(count);
    Floats t;
    for (int step = 1; step <= count; ++step) {
      float time = static_cast<float>(step) / static_cast<float>(count);
      for (int i = 0; i < 4; ++i) time = std::nextafter(time, 0.F);
      for (int i = 0; i < 9; ++i) {
        t.push_back(time);
        time = std::nextafter(time, 2.F);
      }
    }
    on_every_path(Track{steps, 0, static_cast<double>(count)}, t, [&](const Floats& out) {
      for (std::size_t i = 0; i < t.size(); ++i)
        ASSERT_EQ(out[i], std::round(steps(t[i]) * static_cast<float>(count))) << count << " steps, at " << t[i];
    });
  }
}

TEST(Track, KeepsValuesThatLastAnInstant) {
  const auto holds = [](std::initializer_list<Key> keys, Wrap wrap) { return Keyframes::from(keys, wrap).value(); };
  const auto expect_at = [](const Track& track, const Floats& t, const Floats& wanted) {
    on_every_path(track, t, [&](const Floats& out) { EXPECT_EQ(out, wanted); });
  };
  expect_at(holds({Key::hold(0, 0), Key::hold(0.25, 1), Key::hold(0.5, 2)}, Wrap::ping_pong), {0.49F, 0.5F, 0.51F},
            {1, 2, 1});
  expect_at(holds({Key::hold(0, 0), Key::hold(0.37, 7)}, Wrap::loop), {0.36F, 0.37F, 0.38F}, {0, 7, 0});
  expect_at(holds({Key::hold(0, 0), Key::hold(0.2, 1), Key::hold(0.2002, 0), Key::hold(0.5, 0)}, Wrap::loop),
            {0.1999F, 0.2F, 0.2001F, 0.2002F, 0.7001F}, {0, 1, 1, 0, 1});
  expect_at(ThereAndBack{Steps{4}}, {0.49F, 0.5F, 0.51F}, {0.75F, 1, 0.75F});
  expect_at(holds({Key::hold(0, 1e-7), Key::hold(0.5, 2e-7)}, Wrap::clamp), {0, 1}, {1e-7F, 2e-7F});
}

TEST(Track, WrappingKeysStartAndJumpAsTheirOwnFloatsDo) {
  Dice dice(3);
  for (int round = 0; round < 100; ++round) {
    const double start = dice.below(10) / 10.0;
    const double end = start + (1 + dice.below(9)) / 10.0;
    const Wrap wrap = round % 2 == 0 ? Wrap::loop : Wrap::ping_pong;
    const Keyframes keys = Keyframes::from({Key::smooth(start, 2), Key::smooth(end, 5)}, wrap).value();
    on_every_path(keys, {0, 1}, [&](const Floats& out) { ASSERT_EQ(out, (Floats{keys(0.F), keys(1.F)})) << round; });
  }
  const Keyframes saw = Keyframes::from({Key::linear(0, 0), Key::linear(0.25, 1)}, Wrap::loop).value();
  Floats t;
  for (int back = 0; back < 12; ++back)
    for (const float end : {0.5F, 0.75F, 1.F}) t.push_back(end - static_cast<float>(back) * 0x1p-24F);
  on_every_path(saw, t, [&](const Floats& out) {
    for (std::size_t i = 0; i < t.size(); ++i) ASSERT_NEAR(out[i], saw(t[i]), 1e-5) << "at " << t[i];
  });
}

TEST(Track, FindsItsRangeWhereAFewSamplesWouldMissIt) {
  expect_follows([](float t) { return t > 0.3F && t < 0.302F ? 1.F : 0.F; });
  expect_follows([](double t) { return std::sin(2 * std::numbers::pi * 64 * t); });
  const auto spike = [](double t) { return std::exp(-1e6 * (t - 0.3) * (t - 0.3)); };
  on_every_path(spike, {0.3F, 0.301F, 0.5F}, [&](const Floats& out) {
    EXPECT_NEAR(out[0], 1, 1e-5);
    EXPECT_NEAR(out[1], spike(0.301F), 1e-5);
    EXPECT_NEAR(out[2], 0, 1e-5);
  });
}

TEST(Track, IsNotMisledByTheRoundingOfFloats) {
  const auto expect_near = [](const Track& track, const auto& exact, double tolerance) {
    const Floats t = lifetime();
    on_every_path(track, t, [&](const Floats& out) {
      for (std::size_t i = 0; i < t.size(); ++i) ASSERT_NEAR(out[i], exact(double{t[i]}), tolerance) << "at " << t[i];
    });
  };
  const Repeat pulses{ThereAndBack<Sine>{}, 35};
  expect_near(pulses, pulses, 2e-5);
  expect_near([](float t) { return 1 - std::cos(t * 0.1F); }, [](double t) { return 1 - std::cos(t * 0.1); }, 5e-7);
  expect_near([](float t) { return std::sin(t * 300); }, [](double t) { return std::sin(t * 300); }, 1e-4);
}

TEST(Track, ClampsItsTime) {
  const Floats t{-1, -1e30F, 2, 1e30F, 1e-30F};
  on_every_path(Track{Out<Back>{}, 2, 12}, t, [](const Floats& out) {
    for (std::size_t i = 0; i < out.size(); ++i) EXPECT_EQ(out[i], i == 2 || i == 3 ? 12 : 2);
  });
}

TEST(Track, FollowsGradients) {
  const Floats t = lifetime();
  for (const float brightest : {1.F, 9e5F}) {
    for (const Space space : {Space::channel, Space::linear_light}) {
      const Gradient gradient = Gradient::from({{0.1F, Color{1, 0.9F, 0.2F, 1}},
                                                {0.5F, Color{brightest, 0.2F, 0, 0.5F}},
                                                {0.5F, Color{0.3F, 0.3F, 0.3F, 1}},
                                                {1.F, Color{0, 0, 1, 0}}},
                                               space)
                                    .value();
      const Effect effect = Effect::from({gradient, gradient}).value();
      std::vector<Color> colors(t.size());
      std::vector<Rgba8> bytes(t.size());
      const auto check = [&] {
        for (std::size_t i = 0; i < t.size(); ++i) {
          const Color wanted = gradient(t[i]);
          ASSERT_NEAR(colors[i].r, wanted.r, 1e-6 * brightest);
          ASSERT_NEAR(colors[i].b, wanted.b, 1e-6);
          ASSERT_NEAR(bytes[i].r, to_rgba8(wanted).r, 1);
          ASSERT_NEAR(bytes[i].g, to_rgba8(wanted).g, 1);
          ASSERT_NEAR(bytes[i].a, to_rgba8(wanted).a, 1);
        }
        EXPECT_EQ(colors[1], (Color{0, 0, 1, 0}));
        EXPECT_EQ(bytes[1], (Rgba8{0, 0, 255, 0}));
      };
      on_every_level([&] {
        ASSERT_TRUE(ease(effect, t, colors, bytes));
        check();
      });
      for (std::size_t i = 0; i < t.size(); ++i) ASSERT_TRUE(ease(effect, t[i], colors[i], bytes[i]));
      check();
    }
  }
}

/// Some stops are close together, and some make hard edges.
std::vector<ColorStop> uneven_stops(std::size_t count, unsigned seed) {
  Floats positions = drawn(count, seed, 0, 1);
  std::ranges::sort(positions);
  const Floats channels = drawn(4 * count, seed + 1, -0.1, 1.1);
  std::vector<ColorStop> stops;
  for (std::size_t i = 0; i < count; ++i) {
    const float* c = &channels[4 * i];
    stops.push_back({i % 5 == 4 ? positions[i - 1] : positions[i], Color{c[0], c[1], c[2], c[3]}});
  }
  return stops;
}

TEST(Track, BytesAreWithinAStepAndExactAtStopsEndsAndEdges) {
  for (unsigned seed = 1; seed <= 40; ++seed) {
    const std::vector<ColorStop> stops = uneven_stops(seed, seed);
    const Gradient gradient = Gradient::from(stops, seed % 8 == 3 ? Space::oklab : Space::channel).value();
    const Effect effect = Effect::from({gradient}).value();
    Floats t{0, 1};
    for (const ColorStop& stop : stops) t.push_back(stop.position);
    const std::size_t exact = t.size();
    for (const ColorStop& stop : stops) t.push_back(std::nextafter(stop.position, 0.F));
    for (const float time : lifetime()) t.push_back(time);
    std::vector<Rgba8> bytes(t.size());
    const auto check = [&] {
      for (std::size_t i = 0; i < t.size(); ++i) {
        const auto wanted = std::bit_cast<std::array<float, 4>>(gradient(t[i]));
        const auto given = std::bit_cast<std::array<std::uint8_t, 4>>(bytes[i]);
        for (std::size_t k = 0; k < 4; ++k)
          ASSERT_NEAR(given[k], 255 * std::clamp(wanted[k], 0.F, 1.F), i < exact ? 0.501 : 1) << seed << " at " << t[i];
      }
    };
    on_every_level([&] {
      ease(effect, t, bytes);
      check();
    });
    for (std::size_t i = 0; i < t.size(); ++i) ease(effect, t[i], bytes[i]);
    check();
  }
}

TEST(Track, ABadOneIsNamed) {
  const auto message_for = [](const Track& bad) {
    const Result<Effect> effect = Effect::from({Quad{}, bad});
    EXPECT_EQ(effect.error().position(), 1U);
    return std::string(effect.error().message());
  };
  EXPECT_EQ(message_for(Track{Quad{}, 0, 1e300}), "track 1: an end is NaN, or beyond 1e30");
  EXPECT_EQ(message_for([](double t) { return t == 1 ? 1e300 : t; }),
            "track 1: its curve is NaN, or beyond 1e37, at t = 1");
  EXPECT_EQ(message_for([](double t) { return std::sin(1e6 * t); }),
            "track 1: its curve is too detailed: it needs over 16384 pieces");
  EXPECT_EQ(message_for(Track{[](double t) { return 1e20 * t; }, 0, 1e30}),
            "track 1: it is too large or too steep for a float");
}

} // namespace
} // namespace lissom::test
