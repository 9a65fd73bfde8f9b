// The values that `ease` gives for every kind of curve.
#include <lissom/batch/ease.hpp>
#include <lissom/curve/bake.hpp>
#include <lissom/simd.hpp>

#include "batch/curve_zoo.hpp"
#include "support/levels.hpp"

#include <functional>
#include <numbers>

namespace lissom::test {
namespace {

using Truth = std::function<double(double)>;
using Batch = std::function<void(const Floats&, Floats&)>;
using std::numbers::pi;

const Floats times = awkward_times(1500);

template <class C> Batch batch_of(const C& curve) {
  return [curve](const Floats& t, Floats& out) { ease(curve, t, out); };
}

Floats results_of(const Batch& batch, const Floats& t = times) {
  Floats out(t.size(), not_a_number);
  batch(t, out);
  return out;
}

/// Near the truth everywhere, and equal to it from the ends outward.
void expect_curve(const Batch& batch, const Truth& truth, double tolerance = 1e-6) {
  on_every_level([&] {
    const Floats out = results_of(batch);
    for (std::size_t i = 0; i < times.size(); ++i) {
      const double t = clamped_time(times[i]);
      ASSERT_TRUE(is_near_curve(truth, t, out[i], tolerance))
          << "at " << times[i] << ": " << out[i] << ", not " << truth(t);
      ASSERT_TRUE((t > 0 && t < 1) || out[i] == static_cast<float>(truth(t))) << "at " << times[i] << ": " << out[i];
    }
  });
}

Truth pinned(const Truth& f) {
  return [f](double t) { return t <= 0 ? 0 : t >= 1 ? 1 : f(t); };
}
Truth out_of(const Truth& f) {
  return [f](double t) { return 1 - f(1 - t); };
}
Truth halves(const Truth& first, const Truth& second) {
  return [=](double t) { return t < 0.5 ? first(2 * t) / 2 : 0.5 + second(2 * t - 1) / 2; };
}
Truth in_out_of(const Truth& f) { return halves(f, out_of(f)); }
Truth out_in_of(const Truth& f) { return halves(out_of(f), f); }

Truth power(double exponent) {
  return [=](double t) { return std::pow(t, exponent); };
}
Truth back(double s) {
  return [=](double t) { return (s + 1) * t * t * t - s * t * t; };
}
Truth elastic(double amplitude, double period) {
  const double shift = period / (2 * pi) * std::asin(1 / amplitude);
  return [=](double t) { return -amplitude * std::exp2(10 * t - 10) * std::sin(2 * pi * (t - 1 - shift) / period); };
}
double bounce_out(double t) {
  const double u = 2.75 * t;
  if (u < 1) return u * u;
  if (u < 2) return (u - 1.5) * (u - 1.5) + 0.75;
  return u < 2.5 ? (u - 2.25) * (u - 2.25) + 0.9375 : (u - 2.625) * (u - 2.625) + 0.984375;
}
Truth bezier(double x1, double y1, double x2, double y2) {
  return [=](double t) {
    const auto at = [](double a, double b, double s) { return 3 * s * (1 - s) * ((1 - s) * a + s * b) + s * s * s; };
    double s = 0;
    for (int bit = 1; bit < 40; ++bit) s += at(x1, x2, s + std::ldexp(1, -bit)) <= t ? std::ldexp(1, -bit) : 0;
    return at(y1, y2, s);
  };
}

/// `half` is the ease-in that InOut uses, where that differs.
void expect_mirrors(const char* name, const AnyCurve& curve, const Truth& in, const Truth& half = {}) {
  SCOPED_TRACE(name);
  expect_curve(batch_of(curve), pinned(in));
  expect_curve(batch_of(Out{curve}), out_of(pinned(in)));
  expect_curve(batch_of(InOut{curve}), in_out_of(pinned(half ? half : in)));
  expect_curve(batch_of(OutIn{curve}), out_in_of(pinned(in)));
}

TEST(BatchEase, EveryFamilyUnderEveryMirror) {
  expect_mirrors("Linear", Linear{}, power(1));
  expect_mirrors("Sine", Sine{}, [](double t) { return 1 - std::cos(pi * t / 2); });
  expect_mirrors("Quad", Quad{}, power(2));
  expect_mirrors("Cubic", Cubic{}, power(3));
  expect_mirrors("Quart", Quart{}, power(4));
  expect_mirrors("Quint", Quint{}, power(5));
  expect_mirrors("Expo", Expo{}, [](double t) { return std::exp2(10 * t - 10); });
  expect_mirrors("Continuous Expo", Continuous<Expo>{}, [](double t) { return (std::exp2(10 * t) - 1) / 1023; });
  expect_mirrors("Circ", Circ{}, [](double t) { return 1 - std::sqrt(1 - t * t); });
  expect_mirrors("Back", Back{}, back(1.70158), back(1.70158 * 1.525));
  expect_mirrors("Back 3", Back{3}, back(3), back(3 * 1.525));
  expect_mirrors("Elastic", Elastic{}, elastic(1, 0.3), elastic(1, 0.45));
  expect_mirrors("Elastic 1.5", Elastic{1.5, 0.4}, elastic(1.5, 0.4), elastic(1.5, 0.6));
  expect_mirrors("Bounce", Bounce{}, out_of(bounce_out));
  expect_mirrors("Smoothstep", Smoothstep{}, [](double t) { return t * t * (3 - 2 * t); });
  expect_mirrors("Smootherstep", Smootherstep{}, [](double t) { return t * t * t * (10 + t * (6 * t - 15)); });
  for (const double exponent : {0.1, 0.5, 2.2, 40.0}) expect_mirrors("Power", Power{exponent}, power(exponent));
  expect_mirrors("ease", css::ease, bezier(0.25, 0.1, 0.25, 1));
  expect_mirrors("steep Bezier", CubicBezier{1, 0, 0, 1}, bezier(1, 0, 0, 1));
  expect_mirrors("Steps", Steps{5}, [](double t) { return std::floor(5 * t) / 5; });
}

// These two have no short formula, so the scalar call in double, which has tests of its own, stands in.
TEST(BatchEase, SpringsAndContinuousElasticMatchTheirDoubleForms) {
  for (const double bounce : {-0.5, 0.0, 0.5}) expect_mirrors("spring", SpringCurve{bounce}, SpringCurve{bounce});
  expect_curve(batch_of(InOut<Continuous<Elastic>>{}), InOut<Continuous<Elastic>>{});
}

TEST(BatchEase, NestedMirrors) {
  expect_curve(batch_of(Out<Out<Cubic>>{}), power(3));
  expect_curve(batch_of(Out<InOut<Back>>{}), in_out_of(pinned(back(1.70158 * 1.525))));
  expect_curve(batch_of(InOut<Out<Back>>{}), in_out_of(out_of(pinned(back(1.70158)))));
  expect_curve(batch_of(OutIn<InOut<Out<Quad>>>{}), out_in_of(in_out_of(out_of(power(2)))));
  expect_curve(batch_of(InOut{AnyCurve{OutIn<Quad>{}}}), in_out_of(out_in_of(power(2))));
}

TEST(BatchEase, AnAnyCurveGivesTheBitsOfItsType) {
  const auto expect_same = [](const auto& curve) {
    const Batch typed = batch_of(curve), erased = batch_of(AnyCurve(curve));
    on_every_level([&] { EXPECT_EQ(results_of(typed), results_of(erased)); });
  };
  expect_same(Out{Back{2.5}});
  expect_same(InOut<Elastic>{});
  expect_same(Out{InOut{css::ease}});
  expect_same(bake(Out<Bounce>{}).value());
}

float cube(float t) { return t * t * t; }
double cube_in_double(double t) { return t * t * t; }

TEST(BatchEase, AnyCallableIsClampedLikeACurve) {
  expect_curve([](const Floats& t, Floats& out) { ease(cube, t, out); }, power(3));
  expect_curve(batch_of(&cube_in_double), power(3));
  expect_curve(batch_of(std::function<float(float)>(cube)), power(3));
  expect_curve(batch_of([](auto t) { return t < 0.5F ? t : t * t; }), [](double t) { return t < 0.5 ? t : t * t; });
  expect_curve(batch_of(InOut{[](float t) { return t * t; }}), in_out_of(power(2)));
  expect_curve(batch_of(Reverse<Quad>{}), [](double t) { return (1 - t) * (1 - t); });
}

TEST(BatchEase, ACallableIsCalledOnceForEachElementOfAVectorOutput) {
  std::size_t calls = 0;
  std::vector<Color> out(301);
  ease([&calls](float t) { return ++calls, t; }, drawn(301, 1), Color{}, Color{1, 1, 1, 1}, out);
  EXPECT_EQ(calls, 301U);
}

TEST(BatchEase, VectorizedFunctors) {
  expect_curve(batch_of(vectorized(InOut{[](auto t) { return t * t * t * t * t * t; }})), in_out_of(power(6)));
  expect_curve(batch_of(vectorized([](auto t) { return math::sqrt(t) * 0.5F + t / 2; })),
               [](double t) { return (std::sqrt(t) + t) / 2; });
  expect_curve(batch_of(vectorized(Mix{Quad{}, Out<Bounce>{}, 0.25})),
               [](double t) { return 0.75 * t * t + 0.25 * bounce_out(t); });
}

double through(const std::vector<Key>& keys, double t) {
  if (t >= keys.back().time) return keys.back().value;
  const auto b = std::ranges::upper_bound(keys, t, {}, &Key::time), a = b - 1;
  const double width = b->time - a->time, s = (t - a->time) / width;
  if (a->segment != Segment::hermite) return a->segment == Segment::hold ? a->value : blend_of(a->value, b->value, s);
  return blend_of(a->value, b->value, s * s * (3 - 2 * s)) +
         width * s * (1 - s) * ((1 - s) * a->out_slope - s * b->in_slope);
}

TEST(BatchEase, KeyframesOfEverySize) {
  for (const std::size_t pieces : table_sizes) {
    for (const bool even : {false, true}) {
      for (const Segment segment : {Segment::hold, Segment::linear, Segment::hermite}) {
        SCOPED_TRACE(testing::Message() << pieces << (even ? " even" : " uneven") << ", segment " << int(segment));
        const std::vector<Key> keys = random_keys(pieces, even, segment);
        const Batch batch = batch_of(Keyframes::from(keys).value());
        expect_curve(batch, [&](double t) { return through(keys, t); });
        Floats key_times, key_values;
        for (const Key& key : keys) key_times.push_back(float(key.time)), key_values.push_back(float(key.value));
        on_every_level([&] { EXPECT_EQ(results_of(batch, key_times), key_values); });
      }
    }
  }
}

TEST(BatchEase, KeyframesKeepTheirOwnTimeAndWrap) {
  const Floats t{-5, -3, -2, 0, 2, 3, 7, not_a_number};
  const auto ramp = [](Wrap wrap) { return batch_of(Keyframes::from({{-2, 0}, {2, 8}}, wrap).value()); };
  on_every_level([&] {
    EXPECT_EQ(results_of(ramp(Wrap::clamp), t), (Floats{0, 0, 0, 4, 8, 8, 8, 4}));
    EXPECT_EQ(results_of(ramp(Wrap::loop), t), (Floats{2, 6, 0, 4, 8, 2, 2, 4}));
    EXPECT_EQ(results_of(ramp(Wrap::ping_pong), t), (Floats{6, 2, 0, 4, 8, 6, 2, 4}));
    for (const float y : results_of(ramp(Wrap::loop))) ASSERT_TRUE(y >= 0 && y <= 8) << y;
  });
}

TEST(BatchEase, LutsOfEverySizeStayWithinTheirError) {
  unsigned depths[2] = {};
  const auto expect_baked = [&](const Truth& truth) {
    const auto lut = bake<256>(truth).value();
    SCOPED_TRACE(testing::Message() << lut.pieces() << " pieces of degree " << lut.degree());
    depths[lut.table().even ? 1 : 0] |= 1U << lut.table().depth;
    expect_curve(batch_of(lut), truth, lut.max_error());
    expect_curve(batch_of(Out{lut}), out_of(truth), 2e-5);
  };
  for (const double waves : {0.1, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0})
    expect_baked([=](double t) { return t + t * (1 - t) * std::sin(2 * pi * waves * t); });
  for (const double kinks : {1.0, 2.0, 6.0, 12.0, 26.0, 50.0})
    expect_baked([=](double t) { return t + t * (1 - t) * std::abs(std::remainder(t * (kinks + 0.3) / 2, 1)); });
  EXPECT_GE(std::popcount(depths[0]), 5) << "too few sizes of uneven table were tried";
  EXPECT_GE(std::popcount(depths[1]), 5) << "too few sizes of even table were tried";
}

TEST(BatchEase, BetweenTwoCurves) {
  Floats factor = drawn(times.size(), 7, -0.5, 1.5), out(times.size());
  const AnyCurve named = Out<Bounce>{};
  on_every_level([&] {
    ease(between(cube, named, factor), times, 10.F, 20.F, out);
    for (std::size_t i = 0; i < times.size(); ++i) {
      const double t = clamped_time(times[i]);
      ASSERT_NEAR(out[i], 10 + 10 * blend_of(t * t * t, bounce_out(t), factor[i]), 2e-5) << t;
      ASSERT_TRUE((t > 0 && t < 1) || out[i] == 10 + 10 * t) << t;
    }
    ease(between(Sine{}, named, 0), times, out);
    EXPECT_EQ(out, results_of(batch_of(Sine{})));
    ease(between(Sine{}, named, 1), times, out);
    EXPECT_EQ(out, results_of(batch_of(named)));
  });
}

} // namespace
} // namespace lissom::test
