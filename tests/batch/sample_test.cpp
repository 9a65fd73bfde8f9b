// Gradients in batches. The scalar call, which tests/value holds against an oracle, is the reference.
#include <lissom/batch/sample.hpp>

#include "batch/curve_zoo.hpp"
#include "support/levels.hpp"

namespace lissom::test {
namespace {

const Floats times = awkward_times(700);

template <class Out, class G, class... Extra>
std::vector<Out> sampled(const G& gradient, const Floats& t, const Extra&... shading) {
  std::vector<Out> out(t.size());
  sample(gradient, t, out, shading...);
  return out;
}

/// The batch gives what `wanted(i)` does, as floats and as bytes.
template <class G, class Wanted, class... Extra>
void expect_samples(const G& gradient, const Wanted& wanted, const Extra&... shading) {
  on_every_level([&] {
    const auto colors = sampled<Color>(gradient, times, shading...);
    const auto bytes = sampled<Rgba8>(gradient, times, shading...);
    for (std::size_t i = 0; i < times.size(); ++i) {
      ASSERT_TRUE(is_color(colors[i], wanted(i), 2e-6)) << "at " << times[i];
      ASSERT_TRUE(is_color(bytes[i], wanted(i), 2e-6)) << "at " << times[i];
    }
  });
}

TEST(BatchSample, GradientsOfEverySizeAndSpace) {
  for (const std::size_t pieces : table_sizes) {
    const std::vector<Rgba8> colors = drawn<Rgba8>(pieces + 1, 6);
    for (const bool even : {false, true}) {
      std::vector<ColorStop> stops;
      Floats positions;
      for (const Key& key : random_keys(pieces, even, Segment::linear)) {
        positions.push_back(static_cast<float>(key.time));
        stops.push_back({positions.back(), colors[stops.size()]});
      }
      for (const Space space : {Space::channel, Space::linear_light, Space::oklab}) {
        if (pieces > 9 && space != Space::channel) continue;
        SCOPED_TRACE(testing::Message() << pieces << " pieces, space " << int(space));
        const Gradient gradient = Gradient::from(stops, space).value();
        expect_samples(gradient, [&](std::size_t i) { return channels_of(gradient(times[i])); });
        on_every_level([&] { EXPECT_EQ(sampled<Rgba8>(gradient, positions), colors); });
      }
    }
  }
}

TEST(BatchSample, HardEdgesFallOnTheExactFloat) {
  const Rgba8 red{255, 0, 0};
  const Rgba8 green{0, 255, 0};
  const Rgba8 blue{0, 0, 255};
  const Rgba8 white{255, 255, 255};
  const Gradient bands =
      Gradient::from({{0, white}, {0, red}, {0.3F, red}, {0.3F, green}, {1, green}, {1, blue}}).value();
  const Floats t{-1, 0, std::nextafter(0.3F, 0.F),       0.3F, std::nextafter(1.F, 0.F),
                 1,  2, wants_traps() ? 0 : not_a_number};
  on_every_level(
      [&] { EXPECT_EQ(sampled<Rgba8>(bands, t), (std::vector{red, red, red, green, green, blue, blue, red})); });
}

TEST(BatchSample, HalfBytesGoUp) {
  const Gradient gradient = Gradient::from({{0, Rgba8{47, 158, 68, 0}}, {1, Rgba8{224, 49, 49, 255}}}).value();
  on_every_level([&] { EXPECT_EQ(sampled<Rgba8>(gradient, {0.5F})[0], (Rgba8{136, 104, 59, 128})); });
}

const Gradient glow = Gradient::from({{0.1F, {4, 2, -0.5F, 1}, Out<Back>{}}, {0.8F, {0.2F, 0, 0.4F, 0.1F}}}).value();
const Gradient flat = Gradient::from({{0.5F, {0.25F, 0.5F, 0.75F, 0.5F}}}).value();

TEST(BatchSample, BetweenTwoGradients) {
  const Floats factor = drawn(times.size(), 3);
  expect_samples(between(glow, flat, factor), [&](std::size_t i) {
    return blend_of(channels_of(glow(times[i])), Channels{0.25, 0.5, 0.75, 0.5}, factor[i]);
  });
  expect_samples(between(Gradient(glow), Gradient(flat), 0),
                 [&](std::size_t i) { return channels_of(glow(times[i])); });
}

TEST(BatchSample, TintsComeBeforePremultiplyingAndBothBeforeSaturating) {
  const std::vector<Rgba8> tints = drawn<Rgba8>(times.size(), 3);
  const auto shaded = [](std::size_t i, const Color& tint, bool premultiplies) {
    const Color c = glow(times[i]);
    const double alpha = double{c.a} * tint.a;
    const double weight = premultiplies ? alpha : 1;
    return Channels{weight * c.r * tint.r, weight * c.g * tint.g, weight * c.b * tint.b, alpha};
  };
  const Color dim{0.1F, 0.2F, 0.3F, 0.4F};
  expect_samples(glow, [&](std::size_t i) { return shaded(i, dim, false); }, tinted(dim));
  expect_samples(glow, [&](std::size_t i) { return shaded(i, tints[0], false); }, tinted(tints[0]));
  expect_samples(glow, [&](std::size_t i) { return shaded(i, tints[i], true); }, tinted(tints).premultiplied());
  expect_samples(glow, [&](std::size_t i) { return shaded(i, {1, 1, 1, 1}, true); }, premultiplied());
}

} // namespace
} // namespace lissom::test
