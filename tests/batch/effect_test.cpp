// The calls on an effect: their layouts, their times and their errors.
#include <lissom/batch/effect.hpp>

#include <lissom/curves.hpp>

#include "batch/curve_zoo.hpp"
#include "batch/fenced.hpp"
#include "support/allocations.hpp"
#include "support/levels.hpp"
#include "support/misuse.hpp"

namespace lissom::test {
namespace {

/// A size of 2 + 10 t^2, a spin of t, and a color from red to transparent blue.
Effect puff() {
  const Gradient fade = Gradient::from({{0.F, Color{1, 0, 0, 1}}, {1.F, Color{0, 0, 1, 0}}}).value();
  return Effect::from({Track{Quad{}, 2.F, 12.F}, Linear{}, fade}).value();
}

struct Particle {
  float age = 0;
  float life = 4;
  float full_spin = 8;
  float size = 0;
  float spin = 0;
  Rgba8 color;
};

void expect_quarter_way(const Particle& particle) {
  EXPECT_NEAR(particle.size, 2.625, 1e-4);
  EXPECT_NEAR(particle.spin, 2, 1e-4);
  EXPECT_EQ(particle.color, (Rgba8{191, 0, 64, 191}));
}

TEST(Effect, TakesEveryKindOfTime) {
  const Effect effect = puff();
  std::vector<Particle> all(300);
  const auto each = [&all](auto member) { return field(all, member); };
  const auto expect_time = [&](const auto& t) {
    for (Particle& particle : all) particle = {.age = 1, .color = {}};
    ASSERT_TRUE(ease(effect, t, each(&Particle::size), scaled(each(&Particle::spin), each(&Particle::full_spin)),
                     each(&Particle::color)));
    for (const Particle& particle : all) expect_quarter_way(particle);
  };
  on_every_level([&] {
    expect_time(Floats(all.size(), 0.25F));
    expect_time(std::vector<double>(all.size(), 0.25));
    expect_time(age_over(each(&Particle::age), each(&Particle::life)));
    expect_time(age_over(1.0, each(&Particle::life)));
    expect_time(age_over(each(&Particle::age), reciprocal(0.25F)));
    expect_time(remaining_over(3.F, each(&Particle::life)));
    expect_time(in_range(each(&Particle::life), 2.F, 10.F));
  });
}

TEST(Effect, APlainNumberIsOneParticle) {
  Particle particle;
  ASSERT_TRUE(ease(puff(), 0.25, particle.size, scaled(particle.spin, particle.full_spin), particle.color));
  expect_quarter_way(particle);
}

TEST(Effect, TakesTracksAndOutputsFromLists) {
  const std::vector<Track> tracks{Track{Linear{}, 1, 3}, Gradient(), Linear{}};
  const Floats t{0, 0.5F, 1};
  Floats sizes(3);
  Floats spins(3);
  std::vector<Color> colors(3, Color{0, 0, 0, 0});
  const std::vector<EffectOutput> outputs{sizes, colors, scaled(spins, 4.F)};
  ASSERT_TRUE(ease(Effect::from(tracks).value(), t, outputs));
  EXPECT_EQ(sizes, (Floats{1, 2, 3}));
  EXPECT_EQ(spins, (Floats{0, 2, 4}));
  EXPECT_EQ(colors, std::vector<Color>(3, Color{1, 1, 1, 1}));
  EXPECT_TRUE(ease(Effect(), t, std::vector<EffectOutput>()));
}

TEST(Effect, AnOutputMayBeAnInput) {
  const Effect effect = Effect::from({Track{Linear{}, 0, 8}, Linear{}}).value();
  on_every_level([&] {
    Floats t(700, 0.25F);
    Floats spins(700, 2);
    ease(effect, t, t, scaled(spins, spins));
    EXPECT_EQ(t, Floats(700, 2));
    EXPECT_EQ(spins, Floats(700, 0.5F));
  });
}

TEST(Effect, BytesJumpAtTheEndsOfLifeToo) {
  constexpr Color red{1, 0, 0, 1};
  constexpr Color green{0, 1, 0, 1};
  constexpr Color blue{0, 0, 1, 1};
  const Gradient flash = Gradient::from({{0.F, red}, {1e-5F, red}, {1e-5F, green}, {1.F, green}, {1.F, blue}}).value();
  const Effect effect = Effect::from({flash}).value();
  const Floats t{0, 1e-6F, 1e-5F, 1e-4F, 0.9999F, std::nextafter(1.F, 0.F), 1};
  const Rgba8 middle{0, 255, 0, 255};
  const std::vector<Rgba8> expected{{255, 0, 0, 255}, {255, 0, 0, 255}, middle,          middle,
                                    middle,           middle,           {0, 0, 255, 255}};
  on_every_level([&] {
    std::vector<Rgba8> colors(t.size());
    ease(effect, t, colors);
    EXPECT_EQ(colors, expected);
  });
  for (std::size_t i = 0; i < t.size(); ++i) {
    Rgba8 color;
    ease(effect, t[i], color);
    EXPECT_EQ(color, expected[i]) << t[i];
  }
}

TEST(Effect, OutputsThatDoNotMatchAreNamedAndNothingIsWritten) {
  const Effect effect = puff();
  const Floats t(5, 0.5F);
  Floats out(5, -1);
  std::vector<Rgba8> colors(5);
  const auto message = [](const Result<void>& result) { return std::string(result.error().message()); };
  const std::string wants_colors = "track 2: it is a gradient, but its output takes numbers";
  EXPECT_EQ(message(ease(effect, t, out, out, out)), wants_colors);
  EXPECT_EQ(message(ease(effect, 0.5F, out[0], out[1], out[2])), wants_colors);
  EXPECT_EQ(message(ease(effect, t, out, colors, colors)), "track 1: it is a curve, but its output takes colors");
  EXPECT_EQ(message(ease(effect, t, out, out)), "track 2: it has no output; the effect needs 3");
  EXPECT_EQ(message(ease(effect, 0.5F, out[0])), "track 1: it has no output; the effect needs 3");
  EXPECT_EQ(ease(effect, t, out, out, colors, out).error().position(), 3U);

  const Floats shorter(4);
  EXPECT_NE(misuse_in([&] { EXPECT_FALSE(ease(effect, shorter, out, out, colors)); }), "");
  EXPECT_NE(misuse_in([&] { EXPECT_FALSE(ease(effect, t, out, scaled(out, shorter), colors)); }), "");
  EXPECT_NE(misuse_in([&] { EXPECT_FALSE(ease(effect, t, out, out, std::span(colors).first(4))); }), "");
  EXPECT_EQ(out, Floats(5, -1));
}

TEST(Effect, NeitherACallNorACopyAllocates) {
  const Effect effect = puff();
  const Floats t(1000, 0.5F);
  Floats out(1000);
  std::vector<Color> colors(1000);
  Effect copy;
  const auto copy_and_call = [&] {
    copy = effect;
    ease(copy, t, out, out, colors);
  };
  EXPECT_EQ(allocations_in(copy_and_call), 0U);
  EXPECT_EQ(copy.track_count(), 3U);
}

template <class T> Strided<T> cleared(Fenced& memory, const Layout& layout, std::size_t count) {
  const Strided<char> room = memory.clear(layout, sizeof(T), alignof(T), count);
  return {reinterpret_cast<T*>(room.first()), room.stride(), count};
}

TEST(Effect, GivesTheSameBitsAnywhereAndTouchesNothingElse) {
  constexpr std::size_t total = 300;
  const Gradient fade = Gradient::from({{0.F, Color{1, 0, 0, 1}}, {0.8F, Color{0, 0, 1, 0}}}, Space::oklab).value();
  const Keyframes keys = Keyframes::from(random_keys(5, false, Segment::hermite)).value();
  const Effect effect = Effect::from({keys, Out<Elastic>{}, fade, fade}).value();
  const Floats ages = drawn(total, 1, -0.1, 2);
  const Floats lives = drawn(total, 2, 0, 3);
  Fenced memory[6];
  on_every_level([&] {
    Floats sizes(total);
    Floats spins(total);
    std::vector<Rgba8> bytes(total);
    std::vector<Color> colors(total);
    ease(effect, age_over(ages, lives), sizes, scaled(spins, lives), bytes, colors);
    for (const Layout& layout : layouts) {
      for (const std::size_t count : {0U, 1U, 2U, 3U, 7U, 15U, 16U, 17U, 33U, 50U, 65U, 257U}) {
        const std::size_t start = total - count - 1;
        const auto part_of_lives = memory[0].place(layout, &lives[start], count);
        ease(effect, age_over(memory[1].place(layout, &ages[start], count), part_of_lives),
             cleared<float>(memory[2], layout, count), scaled(cleared<float>(memory[3], layout, count), part_of_lives),
             cleared<Rgba8>(memory[4], layout, count), cleared<Color>(memory[5], layout, count));
        ASSERT_TRUE(memory[2].holds_only(&sizes[start]) && memory[3].holds_only(&spins[start]) &&
                    memory[4].holds_only(&bytes[start]) && memory[5].holds_only(&colors[start]))
            << count << ", " << layout.name;
      }
    }
  });
}

TEST(Effect, WritesMoreStructsThanFitTheCaches) {
  struct Huge : Particle {
    char rest[40'000]{};
  };
  std::vector<Huge> all(500);
  const auto each = [&all]<class T>(T Particle::* member) { return field(all, static_cast<T Huge::*>(member)); };
  on_every_level([&] {
    for (Particle& particle : all) particle = {.age = 1, .color = {}};
    ease(puff(), age_over(each(&Particle::age), each(&Particle::life)), each(&Particle::size),
         scaled(each(&Particle::spin), each(&Particle::full_spin)), each(&Particle::color));
    for (const Huge& particle : all) expect_quarter_way(particle);
  });
}

TEST(Effect, WritesEveryLargeStruct) {
  struct Large : Particle {
    char rest[200]{};
  };
  std::vector<Large> all(200);
  const auto each = [&all]<class T>(T Particle::* member) { return field(all, static_cast<T Large::*>(member)); };
  ease(puff(), age_over(1.F, each(&Particle::life)), each(&Particle::size), scaled(each(&Particle::spin), 8),
       each(&Particle::color));
  for (const Large& particle : all) expect_quarter_way(particle);
}

} // namespace
} // namespace lissom::test
