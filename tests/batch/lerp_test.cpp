// Blending between two ends: batch lerp and its relatives, and `ease` into every kind of output.
#include <lissom/batch/ease.hpp>
#include <lissom/batch/lerp.hpp>

#include "support/levels.hpp"
#include "support/samples.hpp"

#include <numbers>

namespace lissom::test {
namespace {

constexpr std::size_t count = 600;
const Floats weights = drawn(count, 1, -0.5, 1.5);

template <std::size_t Size> void expect_vectors() {
  using Vec = std::array<float, Size>;
  const std::vector<Vec> from = drawn<Vec>(count, 2, -5, 5);
  const std::vector<Vec> to = drawn<Vec>(count, 3, -5, 5);
  std::vector<Vec> blended(count);
  std::vector<Vec> from_one(count);
  std::vector<Vec> eased(count);
  on_every_level([&] {
    lerp(from, to, weights, blended);
    lerp(from[0], to, weights, from_one);
    ease(Quad{}, weights, from, to[0], eased);
    for (std::size_t i = 0; i < count; ++i) {
      for (std::size_t k = 0; k < Size; ++k) {
        ASSERT_NEAR(blended[i][k], blend_of(from[i][k], to[i][k], weights[i]), 2e-6);
        ASSERT_NEAR(from_one[i][k], blend_of(from[0][k], to[i][k], weights[i]), 2e-6);
        ASSERT_NEAR(eased[i][k], blend_of(from[i][k], to[0][k], std::pow(clamped_time(weights[i]), 2)), 2e-6);
      }
    }
  });
}

TEST(BatchLerp, VectorsOfTwoToFourFloats) {
  expect_vectors<2>();
  expect_vectors<3>();
  expect_vectors<4>();
}

TEST(BatchLerp, ExtrapolatesWhereEaseClamps) {
  const Floats t{0.25F, 1.5F, -0.5F};
  const Floats tens(3, 10);
  const Floats seventies(3, 70);
  Floats out(3);
  on_every_level([&] {
    lerp(10, 70.0, t, out);
    EXPECT_EQ(out, (Floats{25, 100, -20}));
    lerp(tens, 70, t, out);
    EXPECT_EQ(out, (Floats{25, 100, -20}));
    ease(Linear{}, t, 10, seventies, out);
    EXPECT_EQ(out, (Floats{25, 70, 10}));
  });
}

template <class T> void expect_exact_ends(const std::vector<T>& a, const std::vector<T>& b) {
  std::vector<T> out(a.size());
  const Floats t = drawn(a.size(), 4, -1, 2);
  on_every_level([&] {
    for (const float end : {0.F, 1.F}) {
      lerp(a, b, end, out);
      EXPECT_TRUE(out == (end == 0 ? a : b));
      ease(InOut<Elastic>{}, end, a, b, out);
      EXPECT_TRUE(out == (end == 0 ? a : b));
      ease(Out<Expo>{}, end, a[0], b[0], out);
      EXPECT_TRUE(out == std::vector<T>(a.size(), end == 0 ? a[0] : b[0]));
    }
    lerp(a, a, t, out);
    EXPECT_TRUE(out == a);
    ease(Out<Back>{}, t, b, b, out);
    EXPECT_TRUE(out == b);
  });
}

TEST(BatchLerp, IsExactAtTheEndsAndBetweenEqualOnes) {
  expect_exact_ends(Floats{1e8F, 0.1F, 3e38F, -3e38F, 1e-44F, 0}, Floats{0.1F, 1e8F, -3e38F, 3e38F, 1, 1e-44F});
  expect_exact_ends(Floats{-3e38F}, Floats{3e38F});
  expect_exact_ends(drawn(count, 1, -1e6, 1e6), drawn(count, 2));
  expect_exact_ends(drawn<std::array<float, 3>>(count, 1, -1e6, 1e6), drawn<std::array<float, 3>>(count, 2));
  expect_exact_ends(drawn<Color>(count, 1, 0, 100), drawn<Color>(count, 2));
  expect_exact_ends(drawn<Rgba8>(count, 1), drawn<Rgba8>(count, 2));
}

TEST(BatchLerp, OneBadElementSpoilsNoOther) {
  Floats from = drawn(40, 1);
  Floats to = drawn(40, 2);
  Floats clean(40);
  Floats out(40);
  on_every_level([&] {
    lerp(from, to, 0.3F, clean);
    for (const float bad : {not_a_number, endless, -3e38F}) {
      if (wants_traps() && is_nan(bad)) continue;
      Floats spoiled = from;
      spoiled[17] = bad;
      lerp(spoiled, to, 0.3F, out);
      out[17] = clean[17];
      EXPECT_EQ(out, clean);
    }
  });
}

TEST(BatchLerp, InverseAndRemap) {
  const Floats values{250, 175, 700};
  Floats out(3);
  std::vector<Rgba8> colors(3);
  on_every_level([&] {
    inverse_lerp(100, 400, values, out);
    EXPECT_EQ(out, (Floats{0.5F, 0.25F, 2}));
    inverse_lerp_clamped(100, 400, values, out);
    EXPECT_EQ(out, (Floats{0.5F, 0.25F, 1}));
    inverse_lerp(values, values, 30, out);
    EXPECT_EQ(out, Floats(3, 0));
    remap(values, 100, 400, 1, 0, out);
    EXPECT_EQ(out, (Floats{0.5F, 0.75F, -1}));
    remap_clamped(values, 100, 400, 1, 0, out);
    EXPECT_EQ(out, (Floats{0.5F, 0.75F, 0}));
    remap(values, 100, 400, Rgba8{0, 0, 200, 0}, Rgba8{200, 100, 0, 0}, colors);
    EXPECT_EQ(colors, (std::vector<Rgba8>{{100, 50, 100, 0}, {50, 25, 150, 0}, {255, 200, 0, 0}}));
  });
}

TEST(BatchLerp, AnglesTurnTheShortWay) {
  constexpr double pi = std::numbers::pi;
  const Floats from = drawn(count, 2, -20, 20);
  const Floats to = drawn(count, 3, -20, 20);
  Floats opposite = from;
  Floats out(count);
  for (std::size_t i = 0; i < count; ++i) opposite[i] += static_cast<float>(i % 2 == 0 ? pi : -pi);
  on_every_level([&] {
    lerp_angle(from, to, weights, out);
    for (std::size_t i = 0; i < count; ++i)
      ASSERT_NEAR(out[i], from[i] + weights[i] * std::remainder(double{to[i]} - from[i], 2 * pi), 1e-5);
    lerp_angle(from, opposite, 0.5F, out);
    for (std::size_t i = 0; i < count; ++i) ASSERT_NEAR(out[i], from[i] + pi / 2, 1e-5) << "a half turn is positive";
    lerp_angle(from, from, weights, out);
    EXPECT_EQ(out, from);
    lerp_angle(300 * pi / 180, 60 * pi / 180, 0.3, out);
    EXPECT_NEAR(out[0], 336 * pi / 180, 1e-6);
  });
}

TEST(BatchLerp, HalfBytesGoUpOnEveryPath) {
  std::vector<Rgba8> from;
  std::vector<Rgba8> to;
  std::vector<Rgba8> wanted;
  for (int pair = 0; pair < 0x10000; ++pair) {
    const auto a = static_cast<std::uint8_t>(pair);
    const auto b = static_cast<std::uint8_t>(pair >> 8);
    const auto middle = static_cast<std::uint8_t>((a + b + 1) / 2);
    from.push_back({a, b, a, b});
    to.push_back({b, a, b, a});
    wanted.push_back({middle, middle, middle, middle});
  }
  const std::vector<Color> to_colors(to.begin(), to.end());
  std::vector<Rgba8> out(from.size());
  on_every_level([&] {
    lerp(from, to, 0.5F, out);
    EXPECT_TRUE(out == wanted);
    lerp(from, to_colors, 0.5F, out);
    EXPECT_TRUE(out == wanted);
    ease(Linear{}, 0.5F, from, to, out, tinted(Rgba8{255, 255, 255, 255}));
    EXPECT_TRUE(out == wanted);
  });
}

TEST(BatchLerp, BytesSaturateAndTakeNaNAsZero) {
  const std::vector<Color> wild{
      {-0.1F, 1.1F, 1e10F, -1e10F}, {3e38F, -3e38F, wants_traps() ? 0 : not_a_number, 300}, {endless, -endless, 0, 1}};
  std::vector<Rgba8> out(3);
  on_every_level([&] {
    lerp(Color{}, wild, 1, out);
    EXPECT_EQ(out, (std::vector<Rgba8>{{0, 255, 255, 0}, {255, 0, 0, 255}, {255, 0, 0, 255}}));
  });
}

template <class From, class To, class Tint, class Out> void expect_colors() {
  const auto from = drawn<From>(count, 2);
  const auto to = drawn<To>(count, 3);
  const auto tints = drawn<Tint>(count, 4);
  std::vector<Out> plain(count);
  std::vector<Out> shaded(count);
  on_every_level([&] {
    lerp(from, to, weights, plain);
    ease(Linear{}, weights, from[0], to, shaded, tinted(tints).premultiplied());
    for (std::size_t i = 0; i < count; ++i) {
      ASSERT_TRUE(is_color(plain[i], blend_of(channels_of(from[i]), channels_of(to[i]), weights[i]), 1e-6));
      Channels wanted = blend_of(channels_of(from[0]), channels_of(to[i]), clamped_time(weights[i]));
      for (std::size_t k = 0; k < 4; ++k) wanted[k] *= channels_of(tints[i])[k];
      for (std::size_t k = 0; k < 3; ++k) wanted[k] *= wanted[3];
      ASSERT_TRUE(is_color(shaded[i], wanted, 1e-6));
    }
  });
}

TEST(BatchLerp, ColorsAndBytesMixFreely) {
  expect_colors<Color, Color, Color, Color>();
  expect_colors<Color, Color, Rgba8, Rgba8>();
  expect_colors<Rgba8, Rgba8, Rgba8, Rgba8>();
  expect_colors<Rgba8, Rgba8, Color, Color>();
  expect_colors<Rgba8, Color, Rgba8, Color>();
  expect_colors<Color, Rgba8, Color, Rgba8>();
}

} // namespace
} // namespace lissom::test
