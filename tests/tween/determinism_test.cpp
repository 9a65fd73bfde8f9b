// With LISSOM_DETERMINISTIC, every path, level, compiler and platform gives the bits that one hash pins down.
#include <lissom/lissom.hpp>

#include "support/dice.hpp"
#include "support/levels.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

namespace {

using namespace lissom;
using test::Dice;

constexpr std::uint64_t pinned_hash = 0x2cb0f0cd3dd0ef6b;

/// FNV-1a, a word at a time.
struct Hash {
  std::uint64_t value = 0xcbf29ce484222325;

  constexpr void add_word(std::uint64_t word) { value = std::rotl((value ^ word) * 0x100000001b3, 29); }
  constexpr void add(float x) { add_word(std::bit_cast<std::uint32_t>(x)); }
  constexpr void add(double x) { add_word(std::bit_cast<std::uint64_t>(x)); }
  constexpr void add(Rgba8 c) { add(Color(c)); }
  constexpr void add(const Color& c) {
    add(c.r);
    add(c.g);
    add(c.b);
    add(c.a);
  }
  template <class Range> constexpr void add_all(const Range& values) {
    for (const auto& each : values) add(each);
  }
};

constexpr std::size_t count = 67;
using Floats = std::array<float, count>;

constexpr Floats drawn(std::uint64_t seed, double low, double high) {
  Dice dice(seed);
  Floats values{};
  for (float& value : values) value = static_cast<float>(dice.between(low, high));
  return values;
}

constexpr Floats times = [] {
  Floats t = drawn(1, -0.05, 1.05);
  t[0] = 0;
  t[1] = 0.5F;
  t[2] = 1;
  t[3] = 1e-30F;
  t[4] = 1e-6F;
  t[5] = 1 - 0x1p-24F;
  return t;
}();
constexpr Floats starts = drawn(2, -100, 100);
constexpr Floats ends = drawn(3, -100, 100);

enum class Path { scalar, batch };

template <class C> constexpr void add_curve(Hash& hash, const C& curve, Path path) {
  Floats plain{};
  Floats blended{};
  if (path == Path::batch) {
    ease(curve, times, plain);
    ease(curve, times, starts, ends, blended);
  } else {
    for (std::size_t i = 0; i < count; ++i) {
      plain[i] = curve(times[i]);
      blended[i] = lissom::lerp(starts[i], ends[i], plain[i]);
    }
  }
  hash.add_all(plain);
  hash.add_all(blended);
  for (std::size_t i = 0; i < 12; ++i) hash.add(curve(double{times[i]}));
}

constexpr std::uint64_t hash_of_formulas(Path path) {
  Hash hash;
  const auto add = [&](const auto&... curves) { (add_curve(hash, curves, path), ...); };
  add(Out<Sine>{}, InOut<Quint>{}, OutIn<Expo>{}, Circ{}, InOut{Back{2.5}}, Out{Elastic{1.5, 0.4}}, Bounce{},
      Smootherstep{}, Power{2.7}, Continuous<Expo>{}, css::ease, Steps{7, Jump::both}, SpringCurve{0.4},
      SpringCurve{-0.4}, Then{Out<InOut<Cubic>>{}, Mix{Sine{}, Quad{}, 0.3}, 0.4});
  return hash.value;
}

constexpr std::uint64_t hash_of_tables(const Lut& even, const Lut& uneven, Path path) {
  Hash hash;
  for (const Lut* table : {&even, &uneven}) {
    add_curve(hash, *table, path);
    hash.add(table->max_error());
  }
  return hash.value;
}

constexpr Lut even_table = bake(InOut<Sine>{}).value();
constexpr Lut uneven_table = bake(Circ{}, 1e-4).value();

constexpr std::uint64_t hash_of_followers(Path path) {
  constexpr HalfLife rate{0.11};
  constexpr Spring springs[] = {{180, 12}, {100, 20}, {50, 70}};
  Floats values = starts;
  Floats positions = starts;
  Floats velocities{};
  Hash hash;
  for (int frame = 0; frame < 6; ++frame) {
    const double dt = 0.013 * (frame + 1);
    const Spring& spring = springs[frame % 3];
    if (path == Path::batch) {
      follow_all(values, ends, rate, dt);
      follow_all(positions, velocities, ends, spring, dt);
    } else {
      for (std::size_t i = 0; i < count; ++i) {
        values[i] = follow(values[i], ends[i], rate, dt);
        const Motion<float> next = follow(Motion<float>{positions[i], velocities[i]}, ends[i], spring, dt);
        positions[i] = next.position;
        velocities[i] = next.velocity;
      }
    }
  }
  hash.add_all(values);
  hash.add_all(positions);
  hash.add_all(velocities);
  return hash.value;
}

std::vector<AnyCurve> run_time_curves() {
  std::vector<AnyCurve> curves{bake(Out<Elastic>{}).value(), bake<128>(InOut<Circ>{}, 1e-6).value(), Back{3},
                               css::ease};
  for (const NamedCurve& each : builtin_curves()) curves.push_back(each.curve);
  curves.emplace_back(
      *Keyframes::from({Key::smooth(0.1, 0), Key::smooth(0.2, 0.4), Key::bezier(0.3, 1, 2, -3, 0.1, 0.8),
                        Key::eased(0.5, 0.2, Out<Bounce>{}), Key::hold(0.7, 0.9), Key::linear(0.8, 1)},
                       Wrap::loop, Wrap::ping_pong));
  return curves;
}

std::uint64_t hash_of_run_time_curves(Path path) {
  Hash hash;
  for (const AnyCurve& curve : run_time_curves()) add_curve(hash, curve, path);
  return hash.value;
}

std::uint64_t hash_of_gradients(Path path) {
  Hash hash;
  for (const Space space : {Space::channel, Space::linear_light, Space::oklab}) {
    const Gradient gradient = *Gradient::from(
        {{0, Rgba8{255, 250, 200, 255}}, {0.3F, Rgba8{224, 49, 49, 200}, Out<Quad>{}}, {0.9F, Rgba8{20, 60, 90, 0}}},
        space);
    std::array<Color, count> colors;
    std::array<Rgba8, count> bytes;
    if (path == Path::batch) {
      sample(gradient, times, colors);
      sample(gradient, times, bytes);
    } else {
      for (std::size_t i = 0; i < count; ++i) {
        colors[i] = gradient(times[i]);
        bytes[i] = gradient.rgba8(times[i]);
      }
    }
    hash.add_all(colors);
    hash.add_all(bytes);
  }
  return hash.value;
}

/// The pool keeps its own clocks, so it is compared between levels, and not with a lone Tween.
std::uint64_t hash_of_pool() {
  const std::vector<AnyCurve> curves = run_time_curves();
  Dice dice(4);
  TweenPool pool;
  Floats values{};
  std::array<Rgba8, count> tints;
  for (std::size_t i = 0; i < count; ++i) {
    Tween<float> tween{starts[i], ends[i], dice.between(0.1, 1), curves[i % curves.size()]};
    tween.delay(dice.between(0, 0.2));
    tween.loops(1 + dice.below(3), i % 2 == 0 ? Loop::rewind : Loop::replay);
    pool.start(tween, &values[i]);
    pool.start(Tween{Rgba8{47, 158, 68, 255}, Rgba8{224, 49, 49, 0}, dice.between(0.1, 1), Out<Back>{}}, &tints[i]);
  }
  Hash hash;
  for (int frame = 0; frame < 60; ++frame) {
    pool.update(dice.between(0.005, 0.05));
    hash.add_all(values);
    hash.add_all(tints);
    hash.add_word(pool.finished().size());
  }
  return hash.value;
}

using Parts = std::array<std::uint64_t, 6>;

Parts hash_parts(Path path) {
  return {hash_of_formulas(path),
          hash_of_tables(bake(AnyCurve{InOut<Sine>{}}).value(), bake(AnyCurve{Circ{}}, 1e-4).value(), path),
          hash_of_followers(path),
          hash_of_run_time_curves(path),
          hash_of_gradients(path),
          hash_of_pool()};
}

TEST(Determinism, EveryPathGivesThePinnedBits) {
  if (!deterministic) GTEST_SKIP() << "needs LISSOM_DETERMINISTIC";
  constexpr std::uint64_t formulas = hash_of_formulas(Path::scalar);
  constexpr std::uint64_t tables = hash_of_tables(even_table, uneven_table, Path::scalar);
  constexpr std::uint64_t followers = hash_of_followers(Path::scalar);

  const Parts parts = hash_parts(Path::scalar);
  EXPECT_EQ(std::tuple(formulas, tables, followers), std::tuple(parts[0], parts[1], parts[2])) << "at compile time";
  test::on_every_level([&] { EXPECT_EQ(hash_parts(Path::batch), parts); });

  Hash whole;
  for (const std::uint64_t part : parts) whole.add_word(part);
  EXPECT_EQ(whole.value, pinned_hash) << "If a formula was changed on purpose, set pinned_hash to 0x" << std::hex
                                      << whole.value << ". The parts are " << testing::PrintToString(parts);
}

} // namespace
