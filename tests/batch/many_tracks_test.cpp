// Effects of several curves, whose tracks may share a table or a store. Each curve is its own track's reference.
#include <lissom/batch/effect.hpp>

#include <lissom/curves.hpp>

#include "batch/curve_zoo.hpp"
#include "support/dice.hpp"
#include "support/levels.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace lissom::test {
namespace {

constexpr std::size_t most_tracks = 9;

/// From 2 to 60 keys. Some jump, and some are too close together for a table's cells to tell apart.
Keyframes random_track(Dice& dice) {
  const int count = 2 + dice.below(dice.below(2) == 0 ? 4 : 59);
  Floats times = drawn(static_cast<std::size_t>(count), static_cast<unsigned>(dice.below(1000)), 0, 1);
  if (count > 3) times[1] = std::min(times[0] + 1e-5F, 1.F);
  std::ranges::sort(times);
  std::vector<Key> keys;
  for (const float time : times) {
    const double value = dice.below(2001) / 1000.0 - 1;
    const Key kinds[] = {Key::hold(time, value), Key::linear(time, value), Key::hermite(time, value, 1, -2),
                         Key::eased(time, value, Sine{})};
    keys.push_back(kinds[dice.below(count < 6 ? 4 : 3)]);
  }
  return Keyframes::from(keys).value();
}

struct RandomEffect {
  std::vector<Keyframes> curves;
  Effect effect;
  Floats t{0, 1};

  explicit RandomEffect(unsigned seed) {
    Dice dice(seed);
    std::vector<Track> tracks;
    for (std::size_t k = 0; k < 2 + seed % (most_tracks - 1); ++k) {
      tracks.emplace_back(curves.emplace_back(random_track(dice)));
      for (const Key& key : curves.back().keys()) {
        t.push_back(static_cast<float>(key.time));
        t.push_back(std::nextafter(t.back(), 0.F));
      }
    }
    for (const float time : drawn(300, seed, 0, 1)) t.push_back(time);
    effect = Effect::from(tracks).value();
  }

  [[nodiscard]] std::vector<Floats> in_arrays() const {
    std::vector<Floats> arrays(curves.size(), Floats(t.size()));
    EXPECT_TRUE(ease(effect, t, std::vector<EffectOutput>(arrays.begin(), arrays.end())));
    return arrays;
  }
};

TEST(ManyTracks, EachFollowsItsOwnCurve) {
  for (unsigned seed = 1; seed <= 40; ++seed) {
    const RandomEffect random(seed);
    on_every_level([&] {
      const std::vector<Floats> arrays = random.in_arrays();
      for (std::size_t k = 0; k < arrays.size(); ++k)
        for (std::size_t i = 0; i < random.t.size(); ++i)
          ASSERT_NEAR(arrays[k][i], random.curves[k](random.t[i]), i < 2 ? 0 : 2e-5)
              << "seed " << seed << ", track " << k << ", at " << random.t[i];
    });
  }
}

struct Particle {
  float scale = 2;
  std::array<float, most_tracks> numbers{};
  float untouched = 7;
};

/// Each way doubles its track, or leaves it alone. Both are exact.
EffectOutput output_by(int way, std::span<Particle> particles, std::size_t k, const Times& t, float& factor) {
  const Strided out{&particles[0].numbers[k], sizeof(Particle), particles.size()};
  factor = way < 3 ? 2 : 1;
  switch (way) {
  case 0: return scaled(out, field(particles, &Particle::scale));
  case 1: return scaled(out, 2);
  case 2:
    for (Particle& particle : particles) particle.numbers[k] = 2;
    return scaled(out, out);
  case 3: return timed(out, t);
  default: return out;
  }
}

TEST(ManyTracks, GiveTheSameBitsInStructsByEveryRoute) {
  for (unsigned seed = 1; seed <= 40; ++seed) {
    const RandomEffect random(seed);
    Dice dice(seed);
    on_every_level([&] {
      const std::vector<Floats> arrays = random.in_arrays();
      for (const std::size_t count : {1U, 5U, 16U, 41U, 129U, 300U}) {
        std::vector<Particle> particles(count);
        const Times t = detail::times_of(std::span(random.t).first(count));
        std::vector<EffectOutput> outputs;
        Floats factors(arrays.size());
        std::vector<int> ways;
        for (std::size_t k = 0; k < arrays.size(); ++k) {
          ways.push_back(dice.below(10));
          outputs.push_back(output_by(ways[k], particles, k, t, factors[k]));
        }
        ASSERT_TRUE(ease(random.effect, t, outputs));
        for (std::size_t i = 0; i < count; ++i) {
          ASSERT_EQ(particles[i].scale + particles[i].untouched, 9);
          // An output with its own t is read from its own table, whose rounding differs.
          for (std::size_t k = 0; k < arrays.size(); ++k)
            ASSERT_NEAR(particles[i].numbers[k], factors[k] * arrays[k][i], ways[k] == 3 ? 2e-5 : 0)
                << "seed " << seed << ", track " << k << ", way " << ways[k] << ", " << i << " of " << count;
        }
      }
    });
  }
}

TEST(ManyTracks, MayAllBeConvertedBesideAColor) {
  const Effect effect = Effect::from({Track{Steps{20}, 0, 20}, Track{Steps{40}, 0, 40}, Gradient{}}).value();
  on_every_level([&] {
    for (const std::size_t count : {1U, 3U, 7U, 15U, 129U, 257U}) {
      std::vector<std::uint8_t> frames(count);
      std::vector<int> rows(count);
      std::vector<Rgba8> colors(count);
      ASSERT_TRUE(ease(effect, Floats(count, 0.51F), frames, rows, colors));
      ASSERT_EQ(frames, std::vector<std::uint8_t>(count, 10));
      ASSERT_EQ(rows, std::vector<int>(count, 20));
      ASSERT_EQ(colors, std::vector<Rgba8>(count, Rgba8{255, 255, 255, 255}));
    }
  });
}

TEST(ManyTracks, StepThroughWholeNumbersBetweenTheirEnds) {
  const Effect effect = Effect::from({Steps{22}, Steps{49}, Track{Steps{30}, 0, 30}}).value();
  const Floats t = drawn(200, 5, 0, 1);
  on_every_level([&] {
    Floats frames[] = {Floats(t.size()), Floats(t.size()), Floats(t.size())};
    ASSERT_TRUE(ease(effect, t, lerped(frames[0], 0, 22), lerped(frames[1], 0, 49), frames[2]));
    for (std::size_t i = 0; i < t.size(); ++i) {
      ASSERT_EQ(frames[0][i], std::floor(22.0 * t[i]));
      ASSERT_EQ(frames[1][i], std::floor(49.0 * t[i]));
      ASSERT_EQ(frames[2][i], std::floor(30.0 * t[i]));
    }
  });
}

} // namespace
} // namespace lissom::test
