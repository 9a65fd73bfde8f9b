// How each particle may differ from the others, against the same steps written out in double.
#include <lissom/batch/ease.hpp>
#include <lissom/batch/effect.hpp>

#include <lissom/curves.hpp>

#include "batch/curve_zoo.hpp"
#include "support/levels.hpp"
#include "support/misuse.hpp"

#include <array>
#include <cmath>

namespace lissom::test {
namespace {

using Vec3 = std::array<float, 3>;

constexpr std::size_t counts[] = {1, 5, 16, 37, 64, 65, 130, 300, 1100};

/// From red to transparent blue.
Gradient fade() { return Gradient::from({{0.F, Color{1, 0, 0, 1}}, {1.F, Color{0, 0, 1, 0}}}).value(); }
Gradient green() { return Gradient::from({{0.F, Color{0, 1, 0, 1}}}).value(); }

void expect_color(const Color& color, std::array<double, 4> wanted, double tolerance) {
  ASSERT_NEAR(color.r, wanted[0], tolerance);
  ASSERT_NEAR(color.g, wanted[1], tolerance);
  ASSERT_NEAR(color.b, wanted[2], tolerance);
  ASSERT_NEAR(color.a, wanted[3], tolerance);
}

struct Particle {
  float t, from, to, factor;
  Vec3 direction;
  Rgba8 tint, dying;
  float size = 0, spin = 0;
  Vec3 velocity{};
  Rgba8 bytes{};
  Color color{};
};

std::vector<Particle> drawn_particles(std::size_t count) {
  const Floats random = drawn(8 * count, 7, 0, 1);
  std::vector<Particle> all;
  for (const float* r = random.data(); all.size() < count; r += 8) {
    const Vec3 direction{r[4], -r[5], 3 * r[6]};
    all.push_back({r[0], 4 * r[1], -9 * r[2], r[3], direction, to_rgba8({r[4], r[5], r[6], r[7]}),
                   to_rgba8({r[3], r[2], r[1], 1})});
  }
  all.front().t = 0;
  all.back().t = 1;
  return all;
}

/// Runs `call(each)` on structs of many lengths, and then `expect(particle)`.
template <class Call, class Expect> void for_particles(const Call& call, const Expect& expect) {
  on_every_level([&] {
    for (const std::size_t count : counts) {
      std::vector<Particle> all = drawn_particles(count);
      const Result<void> done = call([&all](auto member) { return field(all, member); });
      ASSERT_TRUE(done) << done.error().message();
      for (const Particle& particle : all) ASSERT_NO_FATAL_FAILURE(expect(particle)) << count << " at " << particle.t;
    }
  });
}

using P = Particle;

TEST(Variation, NumbersHaveTheirOwnEndsAndScale) {
  const Effect effect = Effect::from({Quad{}, Out<Elastic>{}}).value();
  for_particles(
      [&](auto each) {
        return ease(effect, each(&P::t), lerped(each(&P::size), each(&P::from), each(&P::to)),
                    scaled(lerped(each(&P::spin), 2, each(&P::to)), each(&P::factor)));
      },
      [](const P& p) {
        ASSERT_NEAR(p.size, p.from + (p.to - p.from) * p.t * p.t, 2e-4);
        ASSERT_NEAR(p.spin, p.factor * (2 + (p.to - 2) * Out<Elastic>{}(double{p.t})), 2e-4);
        ASSERT_TRUE(p.t != 0 || p.size == p.from);
        ASSERT_TRUE(p.t != 1 || p.size == p.to);
      });
}

TEST(Variation, VectorsHaveTheirOwnEndsOrScale) {
  const Effect curve = Effect::from({Quad{}}).value();
  const Effect path = Effect::from({Track{Quad{}, Vec3{1, 2, 3}, Vec3{5, 2, -1}}}).value();
  const auto expect = [](auto wanted) {
    return [wanted](const P& p) {
      for (std::size_t k = 0; k < 3; ++k) ASSERT_NEAR(p.velocity[k], wanted(p, k, double{p.t} * p.t), 1e-4);
    };
  };
  const auto on_path = [](std::size_t k, double w) { return std::array{1 + 4 * w, 2.0, 3 - 4 * w}[k]; };
  for_particles(
      [&](auto each) {
        return ease(curve, each(&P::t), lerped(each(&P::velocity), each(&P::direction), Vec3{7, 7, 7}));
      },
      expect([](const P& p, std::size_t k, double w) { return p.direction[k] + (7 - p.direction[k]) * w; }));
  for_particles([&](auto each) { return ease(curve, each(&P::t), scaled(each(&P::velocity), each(&P::direction))); },
                expect([](const P& p, std::size_t k, double w) { return p.direction[k] * w; }));
  for_particles([&](auto each) { return ease(path, each(&P::t), each(&P::velocity)); },
                expect([&](const P&, std::size_t k, double w) { return on_path(k, w); }));
  for_particles([&](auto each) { return ease(path, each(&P::t), scaled(each(&P::velocity), each(&P::factor))); },
                expect([&](const P& p, std::size_t k, double w) { return p.factor * on_path(k, w); }));
}

TEST(Variation, ColorsHaveTheirOwnEnds) {
  const Effect effect = Effect::from({Linear{}, Track{Quad{}, Rgba8{255, 0, 51, 255}, Color{0, 2, 0.2F, 0}}}).value();
  for_particles(
      [&](auto each) {
        return ease(effect, each(&P::t), lerped(each(&P::bytes), each(&P::tint), each(&P::dying)), each(&P::color));
      },
      [](const P& p) {
        ASSERT_NEAR(p.bytes.r, p.tint.r + (p.dying.r - p.tint.r) * double{p.t}, 0.501);
        ASSERT_NEAR(p.bytes.a, p.tint.a + (p.dying.a - p.tint.a) * double{p.t}, 0.501);
        const double w = double{p.t} * p.t;
        expect_color(p.color, {1 - w, 2 * w, 0.2, 1 - w}, 2e-5);
      });
}

TEST(Variation, TwoTracksBlendByEachFactor) {
  const Effect effect =
      Effect::from({Track::between(Track{Quad{}, 0, 4}, Linear{}), Linear{}, Track::between(fade(), green())}).value();
  for_particles(
      [&](auto each) {
        return ease(effect, each(&P::t), blended(each(&P::size), each(&P::factor)), each(&P::spin),
                    blended(each(&P::color), each(&P::factor)));
      },
      [](const P& p) {
        const double rest = 1.0 - p.factor;
        ASSERT_NEAR(p.size, rest * 4 * p.t * p.t + p.factor * p.t, 1e-4);
        ASSERT_NEAR(p.spin, p.t, 1e-6);
        expect_color(p.color, {rest * (1 - p.t), p.factor, rest * p.t, rest * (1 - p.t) + p.factor}, 1e-5);
      });
}

TEST(Variation, ATintComesBeforePremultiplication) {
  const Effect effect = Effect::from({fade(), fade()}).value();
  for_particles(
      [&](auto each) {
        return ease(effect, each(&P::t), tinted(each(&P::color), Color{2, 1, 0.5F, 1}),
                    premultiplied(tinted(each(&P::bytes), each(&P::tint))));
      },
      [](const P& p) {
        expect_color(p.color, {2.0 * (1 - p.t), 0, p.t / 2, 1 - p.t}, 1e-5);
        const double alpha = (1 - p.t) * p.tint.a / 255.0;
        expect_color(p.bytes, {(1 - p.t) * p.tint.r / 255 * alpha, 0, p.t * p.tint.b / 255 * alpha, alpha},
                     0.501 / 255);
      });
}

TEST(Variation, TimeMayBeShiftedAndTurnedRound) {
  const Effect effect = Effect::from({Linear{}, Linear{}, fade()}).value();
  for_particles(
      [&](auto each) {
        const auto t = each(&P::t);
        return ease(effect, one_minus(t), timed(each(&P::size), shifted(t, each(&P::factor), Wrap::loop)),
                    each(&P::spin), timed(each(&P::color), one_minus(shifted(one_minus(age_over(t, 1.F)), 0.25))));
      },
      [](const P& p) {
        const float sum = p.t + p.factor;
        ASSERT_NEAR(p.size, sum > 1 ? sum - 1 : sum, 1e-6);
        ASSERT_NEAR(p.spin, 1 - p.t, 1e-6);
        ASSERT_NEAR(p.color.b, std::max(p.t - 0.25, 0.0), 1e-6);
      });
}

TEST(Variation, ACurveTakesThoseTimesToo) {
  const Floats t{0, 0.25F, 0.75F};
  Floats out(3);
  ease(Quad{}, one_minus(t), out);
  EXPECT_EQ(out, (Floats{1, 0.5625F, 0.0625F}));
  ease(Linear{}, shifted(t, 0.5F, Wrap::ping_pong), out);
  EXPECT_EQ(out, (Floats{0.5F, 0.75F, 0.75F}));
  EXPECT_NE(misuse_in([&] { static_cast<void>(shifted(shifted(t, 1), 1)); }), "");
}

TEST(Variation, AClockInDoublesIsShiftedBeforeItIsRounded) {
  const Keyframes saw = Keyframes::from({Key::linear(0, 0), Key::linear(2, 2)}, Wrap::loop, Wrap::loop).value();
  on_every_level([&] {
    Floats out(70);
    const Floats offsets(out.size(), 1.125F);
    ease(saw, shifted(1e8 + 0.25, offsets), out);
    EXPECT_EQ(out, Floats(out.size(), 1.375F));
    ease(Effect::from({Linear{}}).value(), shifted(1e8 + 0.25, offsets, Wrap::loop), out);
    EXPECT_EQ(out, Floats(out.size(), 0.375F));
  });
}

TEST(Variation, TimesMayBeReplacedByAnyOther) {
  const Floats ages{1};
  Floats out(1);
  auto t = age_over(ages, 4.F);
  t = one_minus(t);
  ease(Effect::from({Linear{}}).value(), t, out);
  EXPECT_EQ(out[0], 0.75F);
}

TEST(Variation, AnArrayIsOneParticlesValueOnlyInASpan) {
  const Effect effect = Effect::from({Linear{}}).value();
  float position[3] = {};
  EXPECT_NE(std::string(ease(effect, 0.5F, lerped(position, 0, 2)).error().message()).find("std::span(&array, 1)"),
            std::string::npos);
  ASSERT_TRUE(ease(effect, 0.5F, lerped(std::span(&position, 1), 0, Vec3{2, 4, 6})));
  EXPECT_EQ(position[2], 3);
}

TEST(Variation, StepsBetweenOwnEndsAreWhole) {
  const Effect effect = Effect::from({Steps{22}}).value();
  on_every_level([&] {
    Floats t;
    for (int step = 0; step < 22; ++step) t.push_back((static_cast<float>(step) + 0.5F) / 22);
    Floats frames(t.size());
    ASSERT_TRUE(ease(effect, t, lerped(frames, 0, Floats(t.size(), 22))));
    for (std::size_t step = 0; step < t.size(); ++step) EXPECT_EQ(frames[step], static_cast<float>(step));
  });
}

TEST(Variation, AnOutputMayBeItsOwnEndOrScale) {
  const Effect effect = Effect::from({Linear{}, Linear{}}).value();
  on_every_level([&] {
    for (const std::size_t count : counts) {
      Floats sizes(count, 8);
      Floats spins(count, 8);
      ease(effect, Floats(count, 0.25F), lerped(sizes, sizes, 0), spins);
      EXPECT_EQ(sizes, Floats(count, 6));
      ease(effect, Floats(count, 0.5F), scaled(sizes, sizes), spins);
      EXPECT_EQ(sizes, Floats(count, 3));
    }
  });
}

TEST(Variation, OneParticleHasThemAll) {
  const Effect effect = Effect::from({Track::between(Quad{}, Linear{}), fade(), Linear{}}).value();
  Particle p = drawn_particles(1).front();
  ASSERT_TRUE(ease(effect, 0.5, scaled(blended(p.size, 0.5F), 8), tinted(p.bytes, Rgba8{0, 0, 100, 255}), p.spin));
  EXPECT_EQ(p.size, 3);
  EXPECT_EQ(p.bytes, (Rgba8{0, 0, 50, 128}));
  EXPECT_EQ(p.spin, 0.5F);

  const std::vector<EffectOutput> list{blended(p.size, 0), p.color, scaled(p.spin, 4)};
  ASSERT_TRUE(ease(effect, 0.25F, list));
  EXPECT_EQ(p.size, 0.0625F);
  EXPECT_EQ(p.color, (Color{0.75F, 0, 0.25F, 0.75F}));
  EXPECT_EQ(p.spin, 1);
}

TEST(Variation, OneThatDoesNotSuitItsTrackIsNamed) {
  const Floats t(4, 0.5F);
  Floats out(4, -1);
  std::vector<Rgba8> colors(4);
  std::vector<Vec3> vectors(4);
  std::vector<std::uint32_t> words(4);
  const auto message = [&](const Track& track, const EffectOutput& output) {
    return std::string(ease(Effect::from({Linear{}, track}).value(), t, out, output).error().message());
  };
  EXPECT_EQ(message(Linear{}, blended(out, t)), "track 1: its output is blended, but it is a single track");
  EXPECT_EQ(message(Track::between(Quad{}, Sine{}), out),
            "track 1: it is between two tracks, but its output is not blended");
  EXPECT_EQ(message(fade(), lerped(colors, colors, colors)),
            "track 1: it is a gradient, but its output has ends or a vector scale, which take a curve");
  EXPECT_EQ(message(Linear{}, lerped(colors, 0, 1)), "track 1: its output's ends are not of the output's kind");
  EXPECT_EQ(message(Linear{}, lerped(vectors, t, t)), "track 1: its output's ends are not of the output's kind");
  EXPECT_EQ(message(fade(), scaled(colors, 2)), "track 1: its output cannot be scaled by that; for colors, use tinted");
  EXPECT_EQ(message(Linear{}, premultiplied(out)),
            "track 1: its output is tinted or premultiplied, but does not take colors");
  EXPECT_EQ(message(Linear{}, scaled(scaled(out, 2), 3)), "track 1: its output has the same variation twice");
  EXPECT_EQ(message(Linear{}, vectors), "track 1: it is a curve, but its output takes 3D vectors");
  EXPECT_EQ(message(fade(), words),
            "track 1: it is a gradient, but its output takes numbers; state their byte order with as_colors");
  EXPECT_NE(misuse_in([&] { message(Linear{}, timed(out, Floats(3))); }), "");
  EXPECT_NE(misuse_in([&] { message(Linear{}, lerped(out, 0, Floats(5))); }), "");
  EXPECT_EQ(out, Floats(4, -1));

  EXPECT_STREQ(Effect::from({Track::between(Quad{}, fade())}).error().message(),
               "track 0: it is between two tracks of different kinds");
  EXPECT_FALSE(Effect::from({Track::between(Track::between(Quad{}, Sine{}), Quad{})}));
  EXPECT_FALSE(Effect::from({Track::between(Quad{}, Track{Quad{}, 0, 1e31})}));
}

} // namespace
} // namespace lissom::test
