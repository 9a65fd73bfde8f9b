#include <lissom/curve/catalog.hpp>
#include <lissom/curve/keyframes.hpp>
#include <lissom/value/blend.hpp>
#include <lissom/value/gradient.hpp>

#include "support/oracle.hpp"
#include "support/samples.hpp"

#include <string>

namespace lissom::test {
namespace {

using ColorStops = std::vector<ColorStop>;
using AlphaStops = std::vector<AlphaStop>;
using Matrix = double[3][3];

constexpr Color black{0, 0, 0};
constexpr Color white{1, 1, 1};
constexpr Color red{1, 0, 0};
constexpr Color green{0, 1, 0};
constexpr Color blue{0, 0, 1};
constexpr Color clear{0, 0, 0, 0};
constexpr Space spaces[] = {Space::channel, Space::linear_light, Space::oklab};

constexpr Matrix to_cones = {{0.4122214708, 0.5363325363, 0.0514459929},
                             {0.2119034982, 0.6806995451, 0.1073969566},
                             {0.0883024619, 0.2817188376, 0.6299787005}};

Channels cones_of(const Channels& light) {
  Channels cones{};
  for (std::size_t k = 0; k < 3; ++k)
    cones[k] = to_cones[k][0] * light[0] + to_cones[k][1] * light[1] + to_cones[k][2] * light[2];
  return cones;
}

/// Solves for the light by Gauss-Seidel steps, so that the test does not rely on the library's inverse matrix.
Channels light_of(const Channels& cones) {
  Channels light{};
  for (int step = 0; step < 40; ++step)
    for (std::size_t k = 0; k < 3; ++k) light[k] += (cones[k] - cones_of(light)[k]) / to_cones[k][k];
  return light;
}

Channels into(Space space, const Color& color) {
  Channels point = channels_of(color);
  if (space == Space::channel) return point;
  for (double& v : point) v = v <= 0.04045 ? v / 12.92 : std::pow((v + 0.055) / 1.055, 2.4);
  if (space == Space::linear_light) return point;
  point = cones_of(point);
  for (double& v : point) v = std::cbrt(v);
  return point;
}

Channels out_of(Space space, Channels point) {
  if (space == Space::channel) return point;
  if (space == Space::oklab) point = light_of({std::pow(point[0], 3), std::pow(point[1], 3), std::pow(point[2], 3)});
  for (double& v : point)
    v = std::abs(v) <= 0.0031308 ? v * 12.92 : std::copysign(1.055 * std::pow(std::abs(v), 1 / 2.4) - 0.055, v);
  return point;
}

/// The stops on either side of t, and the eased weight of the right one.
template <class Stop> struct Around {
  Stop left;
  Stop right;
  double weight = 0;

  Around(const std::vector<Stop>& stops, double t) : left(stops.front()), right(left) {
    for (std::size_t i = 0; i < stops.size() && stops[i].position <= t; ++i) {
      left = stops[i];
      right = stops[std::min(i + 1, stops.size() - 1)];
    }
    if (right.position > left.position)
      weight = left.easing((t - left.position) / (double{right.position} - left.position));
  }
};

Channels truth_at(const ColorStops& colors, const AlphaStops& alphas, Blend blend, double t) {
  const Around<ColorStop> at(colors, t);
  const double alpha = blend_of(at.left.color.a, at.right.color.a, at.weight);
  const bool weights_by_alpha = blend.alpha == Alpha::premultiplied && alphas.empty() && alpha > 0;
  const double weight = weights_by_alpha ? at.weight * at.right.color.a / alpha : at.weight;
  Channels color =
      out_of(blend.space, blend_of(into(blend.space, at.left.color), into(blend.space, at.right.color), weight));
  color[3] = alpha;
  if (alphas.empty()) return color;
  const Around<AlphaStop> fading(alphas, t);
  color[3] = blend_of(fading.left.alpha, fading.right.alpha, fading.weight);
  return color;
}

void expect_gradient(const ColorStops& colors, const AlphaStops& alphas, Blend blend, double tolerance) {
  const Result<Gradient> gradient = Gradient::from(colors, alphas, blend);
  ASSERT_TRUE(gradient) << gradient.error().message();
  for (const float t : awkward_times(300)) {
    const Channels found = channels_of((*gradient)(t));
    const Channels wanted = truth_at(colors, alphas, blend, clamped_time(t));
    for (std::size_t k = 0; k < 4; ++k) {
      const auto truth = [&](oracle::Exact at) { return truth_at(colors, alphas, blend, static_cast<double>(at))[k]; };
      const double allowed = tolerance * std::max(1.0, std::abs(wanted[k]));
      ASSERT_TRUE(oracle::is_within(truth, clamped_time(t), found[k], allowed))
          << "at " << t << ", channel " << k << " is " << found[k] << ", not " << wanted[k];
    }
  }
}

ColorStops random_stops(std::size_t count, unsigned seed, double brightest = 1) {
  Floats positions = drawn(count, seed);
  std::ranges::sort(positions);
  ColorStops stops;
  for (const Color& color : drawn<Color>(count, seed + 100, 0, brightest))
    stops.push_back({positions[stops.size()], color});
  return stops;
}

TEST(Gradient, KnownMiddlesInEachSpace) {
  const auto middle = [](Space space) {
    return Gradient::from({{0, Rgba8{47, 158, 68}}, {1, Rgba8{224, 49, 49}}}, space)->rgba8(0.5);
  };
  EXPECT_EQ(middle(Space::channel), (Rgba8{136, 104, 59}));
  EXPECT_EQ(middle(Space::linear_light), (Rgba8{167, 120, 59}));
  EXPECT_EQ(middle(Space::oklab), (Rgba8{164, 120, 59}));
}

TEST(Gradient, UnevenStopsInEachSpace) {
  for (const std::size_t count : {1U, 2U, 5U, 40U}) {
    for (const Space space : spaces) {
      SCOPED_TRACE(testing::Message() << count << " stops, space " << int(space));
      expect_gradient(random_stops(count, 1), {}, space, space == Space::channel ? 2e-7 : 1e-4);
      expect_gradient(random_stops(count, 2), {}, {space, Alpha::premultiplied}, 1e-4);
    }
  }
}

TEST(Gradient, MayComeOutInLinearLight) {
  const ColorStops stops = random_stops(4, 9, 1.5);
  for (const Space space : spaces) {
    const Gradient gradient = Gradient::from(stops, {space, Encoding::linear_light}).value();
    for (std::size_t i = 0; i + 1 < stops.size(); ++i) {
      const Channels a = into(space, stops[i].color);
      const Channels b = into(space, stops[i + 1].color);
      for (const float weight : {0.F, 0.01F, 0.3F, 0.9F}) {
        Channels point{};
        for (std::size_t k = 0; k < 3; ++k) point[k] = a[k] + (b[k] - a[k]) * weight;
        const Channels srgb = out_of(space, point);
        const Channels light = into(Space::linear_light, {float(srgb[0]), float(srgb[1]), float(srgb[2])});
        const Color sampled = gradient(stops[i].position + (stops[i + 1].position - stops[i].position) * weight);
        const Color blended = lerp(stops[i].color, stops[i + 1].color, weight, Blend{space, Encoding::linear_light});
        for (const Color& color : {sampled, blended})
          for (std::size_t k = 0; k < 3; ++k) EXPECT_NEAR(channels_of(color)[k], light[k], 3e-4) << int(space);
      }
    }
  }
}

TEST(Gradient, PureColorsHaveSteepEndsInLight) {
  for (const Space space : spaces)
    expect_gradient({{0, black}, {0.2F, white}, {0.4F, blue}, {0.6F, green}, {0.8F, red}, {1, black}}, {}, space, 1e-4);
}

TEST(Gradient, ColorsBrighterThanWhite) {
  for (const Space space : spaces)
    for (const double brightest : {8.0, 1000.0}) expect_gradient(random_stops(4, 3, brightest), {}, space, 1e-4);
  EXPECT_EQ(Gradient::from({{0, {8, -1, 0.5F, 2}}})->rgba8(0.F), (Rgba8{255, 0, 128, 255}));
}

TEST(Gradient, EachSegmentHasItsEasing) {
  const AnyCurve easings[] = {Out<Bounce>{}, InOut<Elastic>{},      Steps{4}, Circ{},
                              Out<Expo>{},   Steps{3, Jump::start}, Back{}};
  ColorStops stops = random_stops(std::size(easings) + 1, 4);
  for (std::size_t i = 0; i < std::size(easings); ++i) stops[i].easing = easings[i];
  for (const Space space : spaces) expect_gradient(stops, {}, space, 1e-4);
}

TEST(Gradient, SaturatedColorsUnderEveryNamedEasing) {
  for (unsigned seed = 0; seed < builtin_curves().size(); ++seed) {
    SCOPED_TRACE(seed);
    ColorStops stops = random_stops(2, seed, 2);
    for (ColorStop& stop : stops) {
      for (float* channel : {&stop.color.r, &stop.color.g, &stop.color.b})
        *channel = std::clamp(*channel - 0.5F, 0.F, 1.F);
      stop.color.a /= 2;
      stop.easing = builtin_curves()[seed].curve;
    }
    expect_gradient(stops, {}, spaces[seed % 3], 1e-4);
  }
}

TEST(Gradient, AlphaStopsReplaceTheColorsAlpha) {
  const AlphaStops alphas{{0.1F, 0, Out<Cubic>{}}, {0.35F, 1}, {0.5F, 0.8F}, {0.5F, 0.3F, Sine{}}, {0.9F, 0}};
  for (const Space space : spaces) expect_gradient(random_stops(4, 5), alphas, space, 1e-4);
  expect_gradient(random_stops(4, 5), alphas, Alpha::premultiplied, 1e-4);
  expect_gradient(random_stops(4, 5), {{0.5F, 0.25F}}, {}, 2e-7);
}

TEST(Gradient, EveryStopGivesItsOwnColorExactly) {
  for (const Space space : spaces) {
    for (const Alpha alpha : {Alpha::straight, Alpha::premultiplied}) {
      ColorStops stops = random_stops(12, 6);
      stops[0].position = 0;
      stops[0].easing = Out<Expo>{};
      stops[3].easing = Out<Circ>{};
      stops[5].color.a = 0;
      const Gradient gradient = Gradient::from(stops, {space, alpha}).value();
      for (const ColorStop& stop : stops) EXPECT_EQ(gradient(stop.position), stop.color) << "at " << stop.position;
    }
  }
}

TEST(Gradient, IsConstantBetweenEqualColors) {
  const Color color{0.3F, 0, 0.9F, 0.7F};
  for (const Space space : spaces) {
    const Gradient gradient = Gradient::from({{0, color, Out<Back>{}}, {1, color}}, space).value();
    for (const float t : awkward_times(20)) ASSERT_EQ(gradient(t), color) << "at " << t;
  }
}

TEST(Gradient, AtAHardEdgeTheLaterStopCounts) {
  for (const Space space : spaces) {
    const Gradient bands =
        Gradient::from({{0, white}, {0, red}, {0.3F, red}, {0.3F, black}, {0.3F, green}, {1, green}, {1, blue}}, space)
            .value();
    for (const float t : {-1.F, 0.F, not_a_number, std::nextafter(0.3F, 0.F)}) EXPECT_EQ(bands(t), red) << t;
    for (const float t : {0.3F, std::nextafter(1.F, 0.F)}) EXPECT_EQ(bands(t), green) << t;
    for (const double t : {1.0, 1e300}) EXPECT_EQ(bands(t), blue) << t;
  }
}

TEST(Gradient, StopsAFloatApart) {
  for (const Space space : spaces) {
    for (const float position : {0x1p-24F, 1e-5F, 0.1F, 0.3F, 0.7F}) {
      const float next = std::nextafter(position, 1.F);
      const Gradient gradient =
          Gradient::from({{0, red}, {position, green, Sine{}}, {next, blue}, {1, white}}, space).value();
      EXPECT_EQ(gradient(0.F), red) << position;
      EXPECT_EQ(gradient(position), green) << position;
      EXPECT_EQ(gradient(next), blue) << position;
    }
  }
}

TEST(Gradient, PremultipliedBlendingTakesNoColorFromATransparentStop) {
  const Gradient gradient = Gradient::from({{0, clear}, {0.5F, white}, {1, clear}}, Alpha::premultiplied).value();
  for (const float t : {1e-6F, 0.01F, 0.25F, 0.75F, 0.999999F})
    EXPECT_TRUE(is_color(gradient(t), {1, 1, 1, 1 - std::abs(2.0 * t - 1)}, 1e-4)) << t;
}

TEST(Gradient, TheMostStops) {
  const ColorStops stops = random_stops(Gradient::most_stops, 7);
  const Gradient gradient = Gradient::from(stops).value();
  for (std::size_t i = 0; i + 1 < stops.size(); ++i) {
    const bool hard_edge = stops[i].position == stops[i + 1].position;
    const ColorStop& visible = hard_edge ? stops[i + 1] : stops[i];
    ASSERT_EQ(gradient(stops[i].position), visible.color);
  }
}

TEST(Gradient, TheDefaultIsWhite) { EXPECT_EQ(Gradient()(0.3F), white); }

TEST(Gradient, ACopyOutlivesTheOriginal) {
  std::optional<Gradient> original = Gradient::from({{0, red}, {1, blue}}).value();
  const Gradient copy = *original;
  original.reset();
  EXPECT_EQ(copy(0.5F), (Color{0.5F, 0, 0.5F}));
}

void expect_error(const Result<Gradient>& result, std::size_t position, const std::string& start) {
  ASSERT_FALSE(result) << start;
  EXPECT_EQ(std::string(result.error().message()).substr(0, start.size()), start);
  EXPECT_EQ(result.error().position(), position);
}

TEST(Gradient, ErrorsNameTheStop) {
  expect_error(Gradient::from(ColorStops{}), 0, "a gradient needs at least one color stop");
  for (const float position : {-0.1F, 50.F, not_a_number, endless}) {
    expect_error(Gradient::from({{0, red}, {position, blue}}), 1, "stop 1: its position");
    expect_error(Gradient::from({{0, red}}, {{position, 1}}), 0, "alpha stop 0: its position");
  }
  expect_error(Gradient::from({{0, red}, {0.6F, red}, {0.5F, blue}}), 2, "stop 2: it lies before");
  expect_error(Gradient::from({{0, red}, {1, {0, not_a_number, 0}}}), 1, "stop 1: a channel");
  expect_error(Gradient::from({{0, red}}, {{0, 1}, {1, endless}}), 1, "alpha stop 1: a channel");
  expect_error(Gradient::from(ColorStops(Gradient::most_stops + 1)), 4096, "stop 4096: a gradient holds at most");
}

TEST(Gradient, AnEasingThatCannotBeFollowedIsRefused) {
  const AnyCurve huge = Keyframes::from({{0, 0}, {0.5, 1e30}, {1, 1}}).value();
  expect_error(Gradient::from({{0, red}, {0.2F, red, huge}, {1, blue}}, Space::oklab), 1, "stop 1: ");
  expect_error(Gradient::from({{0, red}}, {{0, 0}, {0.1F, 0}, {0.2F, 0, Elastic{1, 1e-6}}, {1, 1}}), 2,
               "alpha stop 2: ");
}

TEST(Gradient, KeepsItsAccuracyWhereABrightChannelFalls) {
  for (const float bright : {10.F, 300.F, 1e4F}) {
    for (const float alpha : {0.01F, 0.2F, 0.9F}) {
      const Gradient gradient =
          Gradient::from({{0, Color{bright, 0, -bright, alpha}}, {1, Color{0, bright, 1, 1}}}, Alpha::premultiplied)
              .value();
      for (int step = 0; step <= 4096; ++step) {
        const double t = step / 4096.0;
        const double first = (1 - t) * alpha / ((1 - t) * alpha + t);
        const Color color = gradient(t);
        const auto expect_channel = [&](double found, double wanted) {
          EXPECT_NEAR(found, wanted, 1e-4 * std::max(1.0, std::abs(wanted))) << bright << ' ' << alpha << ' ' << t;
        };
        expect_channel(color.r, bright * first);
        expect_channel(color.g, bright * (1 - first));
        expect_channel(color.b, 1 - first - bright * first);
      }
    }
  }
}

} // namespace
} // namespace lissom::test
