// Engines' own types as the inputs and outputs of batches.
#include <lissom/batch/ease.hpp>
#include <lissom/batch/effect.hpp>
#include <lissom/batch/lerp.hpp>
#include <lissom/batch/sample.hpp>

#include <lissom/curves.hpp>

#include "batch/curve_zoo.hpp"
#include "batch/fenced.hpp"
#include "support/levels.hpp"
#include "support/misuse.hpp"

#include <array>
#include <cmath>

namespace lissom::test {
namespace {

/// IEEE 754's own definition, for finite halves.
double half_value(unsigned bits) {
  const int exponent = static_cast<int>(bits >> 10 & 31);
  const double size = exponent == 0 ? std::ldexp(bits & 1023, -24) : std::ldexp(1024 + (bits & 1023), exponent - 25);
  return (bits & 0x8000) != 0 ? -size : size;
}

class EngineHalf {
public:
  EngineHalf() = default;
  EngineHalf(float value) : bits_(Half(value).bits) {}
  operator float() const { return static_cast<float>(half_value(bits_)); }

private:
  std::uint16_t bits_ = 0;
};

/// It looks like a half, and is none.
class FixedPoint {
public:
  FixedPoint(float value = 0) : raw_(static_cast<std::int16_t>(value * 256)) {}
  operator float() const { return static_cast<float>(raw_) / 256; }

private:
  std::int16_t raw_;
};

template <class T> struct Rgba {
  Rgba() = default;
  Rgba(T red, T green, T blue, T alpha) : r(red), g(green), b(blue), a(alpha) {}
  T r{}, g{}, b{}, a{};
};

template <class T> struct Argb {
  T a, r, g, b;
};

struct Bgra {
  Bgra() = default;
  std::uint8_t B = 0, G = 0, R = 0, A = 0; // NOLINT(readability-identifier-naming)
};

struct Spelled {
  float Blue, Green, Red, Alpha; // NOLINT(readability-identifier-naming)
};

struct Vector {
  explicit Vector(float each = 0) : X(each), Y(2 * each), Z(3 * each) {}
  float X, Y, Z; // NOLINT(readability-identifier-naming)
};

Gradient orange() { return Gradient::from({{0.F, Color{0, 0, 0, 0}}, {1.F, Rgba8{200, 100, 50, 250}}}).value(); }

TEST(Formats, EveryHalfIsReadExactly) {
  std::vector<std::uint16_t> bits;
  for (unsigned i = 0; i < 0x10000; ++i)
    if ((i & 0x7c00) != 0x7c00) bits.push_back(static_cast<std::uint16_t>(i));
  on_every_level([&] {
    Floats values(bits.size());
    lerp(as_halves(bits), 0.F, 0.F, values);
    for (std::size_t i = 0; i < bits.size(); ++i) ASSERT_EQ(values[i], half_value(bits[i])) << bits[i];
  });
}

TEST(Formats, HalvesRoundToNearestAndTiesToEven) {
  Floats values;
  std::vector<std::uint16_t> wanted;
  const auto add = [&](float value, unsigned bits) {
    values.insert(values.end(), {value, -value});
    wanted.insert(wanted.end(), {static_cast<std::uint16_t>(bits), static_cast<std::uint16_t>(bits | 0x8000)});
  };
  // The half after the largest stands for 65,536, and is infinity.
  for (unsigned bits = 0; bits < 0x7c00; ++bits) {
    const auto middle = static_cast<float>((half_value(bits) + half_value(bits + 1)) / 2);
    add(std::nextafter(middle, 0.F), bits);
    add(middle, bits + bits % 2);
    add(std::nextafter(middle, 1e9F), bits + 1);
  }
  add(3e38F, 0x7c00);
  on_every_level([&] {
    std::vector<std::uint16_t> bits(values.size());
    lerp(0.F, values, 1.F, as_halves(bits));
    EXPECT_TRUE(bits == wanted);
  });
  for (std::size_t i = 0; i < values.size(); ++i) ASSERT_EQ(Half(values[i]).bits, wanted[i]) << values[i];
  static_assert(Half(0.333F).bits == 0x3554 && Half(-2.F) == -2);
}

TEST(Formats, AnEffectTakesAnEnginesHalves) {
  struct Lifetime {
    EngineHalf left = 3, rate = 0.25F;
  };
  const Effect effect = Effect::from({Track{Linear{}, 0, 8}, orange()}).value();
  on_every_level([&] {
    const std::vector<Lifetime> lives(150);
    std::vector<EngineHalf> sizes(150, 1.5F);
    std::vector<Rgba<EngineHalf>> colors(150);
    ASSERT_TRUE(ease(effect, remaining_over(field(lives, &Lifetime::left), reciprocal(field(lives, &Lifetime::rate))),
                     scaled(sizes, sizes), colors));
    for (const EngineHalf size : sizes) ASSERT_EQ(size, 3);
    for (const auto& color : colors) ASSERT_NEAR(color.g, 25 / 255.0, 1e-4);
  });
  EngineHalf size;
  Rgba<EngineHalf> color;
  ASSERT_TRUE(ease(effect, EngineHalf(1), size, color));
  EXPECT_EQ(size, 8);
  std::uint16_t bits = 0;
  ASSERT_TRUE(ease(effect, 1, as_halves(bits), color));
  EXPECT_EQ(bits, 0x4800);
  EXPECT_NEAR(color.a, 250 / 255.0, 1e-3);
}

TEST(Formats, OtherNumbersOfTwoBytesAreNotTakenForHalves) {
  const Floats t{0, 0.5F};
  std::vector<FixedPoint> out(2, 7.F);
  EXPECT_NE(misuse_in([&] { ease(Linear{}, t, out); }), "");
  EXPECT_EQ(out[1], 7);
  std::vector<Color> colors(2);
  EXPECT_NE(misuse_in([&] { ease(Linear{}, t, Color{1, 1, 1}, Argb<FixedPoint>{}, colors); }), "");
  EXPECT_EQ(colors[1], Color{});
  ease(Linear{}, t, FixedPoint(1), FixedPoint(4), out);
  EXPECT_EQ(out[1], 2.5F);
}

template <class T> void expect_whole_numbers(double least, double most) {
  const Floats values{-1e30F, -2.5F, -0.5F, 0.49999997F, 0.5F, 1.5F, 2.4F, 100, 1e30F};
  const double rounded[] = {least, -2, 0, 0, 1, 2, 2, 100, most};
  const Effect effect = Effect::from({Linear{}}).value();
  on_every_level([&] {
    std::vector<T> out(values.size());
    ASSERT_TRUE(ease(effect, Floats(values.size(), 1), scaled(out, values)));
    for (std::size_t i = 0; i < values.size(); ++i) EXPECT_EQ(out[i], std::max(rounded[i], least)) << values[i];
    ease(Linear{}, Floats(values.size(), 0.5F), std::vector<T>(values.size(), 100), 3, out);
    EXPECT_EQ(out, std::vector<T>(values.size(), 52));
  });
  T one = 0;
  ASSERT_TRUE(ease(Effect::from({Track{Linear{}, 0, 1e30}}).value(), 1, one));
  EXPECT_EQ(one, most);
}

TEST(Formats, WholeNumbersRoundHalvesUpAndSaturate) {
  expect_whole_numbers<std::int8_t>(-128, 127);
  expect_whole_numbers<std::uint8_t>(0, 255);
  expect_whole_numbers<std::int16_t>(-32768, 32767);
  expect_whole_numbers<std::uint16_t>(0, 65535);
  expect_whole_numbers<std::int32_t>(-0x1p31, 0x1p31 - 128);
  expect_whole_numbers<std::uint32_t>(0, 0x1p32 - 256);
}

/// Half of `orange`, by a gradient, by an effect, for one particle, and from ends of the same type.
template <class T, class Expect> void expect_half_orange(const Expect& expect) {
  const Effect effect = Effect::from({orange()}).value();
  on_every_level([&] {
    const Floats t(70, 0.5F);
    std::vector<T> full(t.size());
    sample(orange(), Floats(t.size(), 1), full);
    std::vector<std::vector<T>> results(6, std::vector<T>(t.size()));
    sample(orange(), t, results[0]);
    ease(effect, t, results[1]);
    for (T& one : results[2]) ease(effect, 0.5F, one);
    ease(Linear{}, t, Color{0, 0, 0, 0}, full, results[3]);
    ease(Linear{}, t, T{}, full.back(), results[4]);
    sample(Gradient::from({{0.F, Color{0.5F, 0.5F, 0.5F, 0.5F}}}).value(), t, results[5], tinted(full));
    for (const std::vector<T>& result : results)
      for (const T& color : result) ASSERT_NO_FATAL_FAILURE(expect(color)) << &result - results.data();
  });
}

TEST(Formats, ColorsGoByTheNamesOfTheirChannels) {
  const auto in_bytes = [](const auto& c) { ASSERT_EQ((Rgba8{c.r, c.g, c.b, c.a}), (Rgba8{100, 50, 25, 125})); };
  const auto in_floats = [&](const auto& c) { in_bytes(to_rgba8({c.r, c.g, c.b, c.a})); };
  expect_half_orange<Rgba<float>>(in_floats);
  expect_half_orange<Argb<float>>(in_floats);
  expect_half_orange<Argb<Half>>(in_floats);
  expect_half_orange<Rgba<std::uint8_t>>(in_bytes);
  expect_half_orange<Argb<std::uint8_t>>(in_bytes);
  expect_half_orange<Spelled>([&](const Spelled& c) { in_floats(Color{c.Red, c.Green, c.Blue, c.Alpha}); });
  expect_half_orange<Bgra>([&](const Bgra& c) { in_bytes(Rgba8{c.R, c.G, c.B, c.A}); });
  expect_half_orange<std::array<std::uint8_t, 4>>([&](const auto& c) { in_bytes(Rgba8{c[0], c[1], c[2], c[3]}); });
}

TEST(Formats, AWordHoldsItsChannelsAsItsOrderIsSpelled) {
  const Gradient only = Gradient::from({{0.F, Rgba8{0x11, 0x22, 0x33, 0x44}}}).value();
  const Effect effect = Effect::from({only}).value();
  const std::pair<ByteOrder, std::uint32_t> spellings[] = {{ByteOrder::aabbggrr, 0x44332211},
                                                           {ByteOrder::aarrggbb, 0x44112233},
                                                           {ByteOrder::rrggbbaa, 0x11223344},
                                                           {ByteOrder::bbggrraa, 0x33221144}};
  on_every_level([&] {
    for (const auto& [order, word] : spellings) {
      const Floats t(41, 0.5F);
      const std::vector<std::uint32_t> wanted(t.size(), word);
      std::vector<std::vector<std::uint32_t>> results(3, std::vector<std::uint32_t>(t.size()));
      sample(only, t, as_colors(results[0], order));
      ease(effect, t, as_colors(results[1], order));
      for (std::uint32_t& one : results[2]) ease(effect, 0.5F, as_colors(one, order));
      for (const auto& result : results) EXPECT_EQ(result, wanted);

      std::vector<Rgba8> read(t.size());
      sample(Gradient(), t, read, tinted(as_colors(wanted, order)));
      EXPECT_EQ(read, std::vector<Rgba8>(t.size(), {0x11, 0x22, 0x33, 0x44}));
      ease(Linear{}, t, as_colors(results[0][0], order), as_colors(wanted[0], order), read);
      EXPECT_EQ(read, std::vector<Rgba8>(t.size(), {0x11, 0x22, 0x33, 0x44}));
    }
  });
}

TEST(Formats, VectorsMayHaveCapitals) {
  static_assert(float_count<Vector> == 3);
  const Floats t(20, 0.5F);
  std::vector<Vector> by_curve(20);
  std::vector<Vector> by_effect(20);
  ease(Quad{}, t, Vector(0), Vector(4), by_curve);
  ASSERT_TRUE(ease(Effect::from({Track{Quad{}, Vector(0), Vector(4)}}).value(), t, by_effect));
  EXPECT_EQ(by_curve.back().Z, 3);
  EXPECT_NEAR(by_effect.back().Z, 3, 1e-5);
}

template <class T> void expect_no_stray_bytes() {
  Fenced memory[2];
  const Floats t = drawn(300, 3, 0, 1);
  std::vector<T> wanted(t.size());
  std::vector<T> ends(t.size());
  std::memset(static_cast<void*>(ends.data()), 0x3a, ends.size() * sizeof(T));
  ease(Quad{}, t, ends, T{}, wanted);
  for (const Layout& layout : layouts) {
    for (const std::size_t count : {1U, 7U, 33U, 65U, 257U}) {
      const Strided<char> room = memory[0].clear(layout, sizeof(T), alignof(T), count);
      ease(Quad{}, std::span(t).first(count), memory[1].place(layout, ends.data(), count), T{},
           Strided{reinterpret_cast<T*>(room.first()), room.stride(), count});
      ASSERT_TRUE(memory[0].holds_only(wanted.data())) << count << ", " << layout.name;
    }
  }
}

TEST(Formats, GiveTheSameBitsAnywhereAndTouchNothingElse) {
  on_every_level([] {
    expect_no_stray_bytes<std::uint8_t>();
    expect_no_stray_bytes<std::int32_t>();
    expect_no_stray_bytes<Half>();
    expect_no_stray_bytes<std::array<Half, 3>>();
    expect_no_stray_bytes<Argb<Half>>();
    expect_no_stray_bytes<Bgra>();
  });
}

} // namespace
} // namespace lissom::test
