// The values that `ease` gives for every kind of curve.
#include <lissom/batch/ease.hpp>
#include <lissom/curve/bake.hpp>
#include <lissom/curve/catalog.hpp>
#include <lissom/simd.hpp>

#include "batch/curve_zoo.hpp"
#include "support/levels.hpp"
#include "support/oracle.hpp"

#include <functional>
#include <numbers>

namespace lissom::test {
namespace {

using namespace oracle;
using Batch = std::function<void(const Floats&, Floats&)>;
using std::numbers::pi;

const Floats times = awkward_times(600);

template <class C> Batch batch_of(const C& curve) {
  return [curve](const Floats& t, Floats& out) { ease(curve, t, out); };
}

Floats results_of(const Batch& batch, const Floats& t = times) {
  Floats out(t.size(), not_a_number);
  batch(t, out);
  return out;
}

/// Checks that the batch is near the truth inside (0, 1), and exact at and beyond the ends.
void expect_curve(const Batch& batch, const Truth& truth, double tolerance = 1e-6) {
  on_every_level([&] {
    const Floats out = results_of(batch);
    for (std::size_t i = 0; i < times.size(); ++i) {
      const double t = clamped_time(times[i]);
      ASSERT_TRUE(is_within(truth, t, out[i], tolerance))
          << "at " << times[i] << ": " << out[i] << ", not " << truth(t);
      ASSERT_TRUE((t > 0 && t < 1) || out[i] == exact_end(truth(t))) << "at " << times[i] << ": " << out[i];
    }
  });
}

/// `half` is the ease-in that InOut uses, where that differs.
void expect_mirrors(const char* name, const AnyCurve& curve, const Truth& in, const Truth& half = {}) {
  SCOPED_TRACE(name);
  expect_curve(batch_of(curve), in);
  expect_curve(batch_of(Out{curve}), out(in));
  expect_curve(batch_of(InOut{curve}), in_out(half ? half : in));
  expect_curve(batch_of(OutIn{curve}), out_in(in));
}

TEST(BatchEase, EveryNamedFamilyUnderEveryMirror) {
  for (const NamedCurve& named : builtin_curves())
    if (named.mirror == Mirror::none)
      expect_mirrors(named.name, named.curve, family(named.family), half_of_family(named.family));
}

Truth continuous(const Truth& jumpy) {
  return [jumpy, start = jumpy(1e-300)](Exact t) { return t <= 0 ? 0 : (jumpy(t) - start) / (1 - start); };
}

TEST(BatchEase, EveryFamilyWithParametersUnderEveryMirror) {
  expect_mirrors("Back", Back{3}, back<Exact>(3), back<Exact>(3 * 1.525));
  expect_mirrors("Elastic", Elastic{1.5, 0.4}, elastic<Exact>(1.5, 0.4), elastic<Exact>(1.5, 0.6));
  expect_mirrors("Continuous Expo", Continuous<Expo>{}, continuous(family("Expo")));
  expect_mirrors("Continuous Elastic", Continuous<Elastic>{}, continuous(elastic()),
                 continuous(half_of_family("Elastic")));
  for (const double exponent : {0.1, 0.5, 2.2, 40.0}) expect_mirrors("Power", Power{exponent}, power(exponent));
  expect_mirrors("ease", css::ease, bezier(0.25, 0.1, 0.25, 1));
  expect_mirrors("steep Bezier", CubicBezier{1, 0, 0, 1}, bezier(1, 0, 0, 1));
  expect_mirrors("Steps", Steps{5}, steps(5, false, true));
  for (const double bounce : {-0.5, 0.0, 0.5}) {
    const double ratio = math::damping_ratio(bounce);
    expect_mirrors("spring", SpringCurve{bounce}, spring(ratio, math::settling_time(ratio)));
  }
}

TEST(BatchEase, NestedMirrors) {
  expect_curve(batch_of(Out<Out<Cubic>>{}), power(3));
  expect_curve(batch_of(Out<InOut<Back>>{}), family("Back", Mirror::in_out));
  expect_curve(batch_of(InOut<Out<Back>>{}), in_out(out(back())));
  expect_curve(batch_of(OutIn<InOut<Out<Quad>>>{}), out_in(in_out(out(power(2)))));
  expect_curve(batch_of(InOut{AnyCurve{OutIn<Quad>{}}}), in_out(out_in(power(2))));
}

TEST(BatchEase, AnAnyCurveGivesTheBitsOfItsType) {
  const auto expect_same = [](const auto& curve) {
    const Batch typed = batch_of(curve);
    const Batch erased = batch_of(AnyCurve(curve));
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
  expect_curve(batch_of([](auto t) { return t < 0.5F ? t : t * t; }), [](Exact t) { return t < 0.5 ? t : t * t; });
  expect_curve(batch_of(InOut{[](float t) { return t * t; }}), in_out(power(2)));
  expect_curve(batch_of(Reverse<Quad>{}), [](Exact t) { return (1 - t) * (1 - t); });
}

TEST(BatchEase, ACallableIsCalledOnceForEachElementOfAVectorOutput) {
  std::size_t calls = 0;
  std::vector<Color> out(301);
  const auto counted = [&calls](float t) {
    ++calls;
    return t;
  };
  ease(counted, drawn(301, 1), Color{}, Color{1, 1, 1, 1}, out);
  EXPECT_EQ(calls, 301U);
}

TEST(BatchEase, VectorizedFunctors) {
  expect_curve(batch_of(vectorized(Out{Keyframes::from({{0, 0}, {1, 1}}).value()})), power(1));
  expect_curve(batch_of(vectorized(InOut{[](auto t) { return t * t * t * t * t * t; }})), in_out(power(6)));
  expect_curve(batch_of(vectorized([](auto t) { return math::sqrt(t) * 0.5F + t / 2; })),
               [](Exact t) { return (std::sqrt(t) + t) / 2; });
  expect_curve(batch_of(vectorized(Mix{Quad{}, Out<Bounce>{}, 0.25})),
               [](Exact t) { return 0.75 * t * t + 0.25 * bounce_out(t); });
}

/// The true value of hold, linear or Hermite keys at t.
double value_of_keys(const std::vector<Key>& keys, double t) {
  if (t >= keys.back().time) return keys.back().value;
  const auto b = std::ranges::upper_bound(keys, t, {}, &Key::time);
  const auto a = b - 1;
  const double width = b->time - a->time;
  const double s = (t - a->time) / width;
  if (a->segment == Segment::hold) return a->value;
  if (a->segment != Segment::hermite) return blend_of(a->value, b->value, s);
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
        expect_curve(batch, [&](Exact t) { return value_of_keys(keys, static_cast<double>(t)); });
        Floats key_times;
        Floats key_values;
        for (const Key& key : keys) {
          key_times.push_back(float(key.time));
          key_values.push_back(float(key.value));
        }
        on_every_level([&] { EXPECT_EQ(results_of(batch, key_times), key_values); });
      }
    }
  }
}

TEST(BatchEase, KeyframesKeepTheirOwnTimeAndWrap) {
  const Floats t{-5, -3, -2, 0, 2, 3, 7, wants_traps() ? 0 : not_a_number};
  const auto ramp = [](Wrap wrap) { return batch_of(Keyframes::from({{-2, 0}, {2, 8}}, wrap).value()); };
  on_every_level([&] {
    EXPECT_EQ(results_of(ramp(Wrap::clamp), t), (Floats{0, 0, 0, 4, 8, 8, 8, 4}));
    EXPECT_EQ(results_of(ramp(Wrap::loop), t), (Floats{2, 6, 0, 4, 8, 2, 2, 4}));
    EXPECT_EQ(results_of(ramp(Wrap::ping_pong), t), (Floats{6, 2, 0, 4, 8, 6, 2, 4}));
    for (const float y : results_of(ramp(Wrap::loop))) ASSERT_TRUE(y >= 0 && y <= 8) << y;
  });
}

TEST(BatchEase, KeyframesWrapADoubleTimeBeforeItIsRounded) {
  const std::vector<double> t{1e7 + 0.3, -1e9 - 0.25, 0.5};
  const auto expect_values = [&](const auto& curve, const auto& when, const Floats& wanted) {
    Floats out(wanted.size());
    ease(curve, when, 0.F, 1.F, out);
    for (std::size_t i = 0; i < out.size(); ++i) EXPECT_NEAR(out[i], wanted[i], 1e-6) << i;
  };
  const Keyframes looping = Keyframes::from({{0, 0}, {1, 1}}, Wrap::loop).value();
  const AnyCurve bouncing = Keyframes::from({{0, 0}, {1, 1}}, Wrap::ping_pong).value();
  const Keyframes late = Keyframes::from({{1e7, 0}, {1e7 + 2, 1}}).value();
  on_every_level([&] {
    expect_values(looping, t, {0.3F, 0.75F, 0.5F});
    expect_values(looping, t[0], {0.3F, 0.3F});
    expect_values(bouncing, Strided{t.data(), 2 * sizeof(double), 2}, {0.3F, 0.5F});
    expect_values(between(looping, bouncing, 0.5), t, {0.3F, 0.5F, 0.5F});
    expect_values(late, t, {0.15F, 0, 0});
  });
}

TEST(BatchEase, ALoopStartsOverAtATimeThatMissesItsEndByRounding) {
  const Keyframes looping = Keyframes::from({{0, 0}, {0.1, 1}}, Wrap::loop).value();
  Floats t;
  for (int count = 2; count < 40; ++count) {
    t.push_back(static_cast<float>(count / 10.0));
    EXPECT_LT(looping(count / 10.0), 1e-12) << count;
  }
  on_every_level([&] {
    for (const float y : results_of(batch_of(looping), t)) ASSERT_LT(y, 1e-5F);
  });
}

TEST(BatchEase, LutsOfEverySizeStayWithinTheirError) {
  // One bit for each depth of table that was tried.
  unsigned even_depths = 0;
  unsigned uneven_depths = 0;
  const auto expect_baked = [&](const CurveOf<double>& function) {
    const Truth truth = [&](Exact t) { return function(static_cast<double>(t)); };
    const auto lut = bake<256>(function).value();
    SCOPED_TRACE(testing::Message() << lut.pieces() << " pieces of degree " << lut.degree());
    unsigned& depths = lut.table().even ? even_depths : uneven_depths;
    depths |= 1U << lut.table().depth;
    expect_curve(batch_of(lut), truth, lut.max_error());
    expect_curve(batch_of(Out{lut}), out(truth), 2e-5);
  };
  for (const double waves : {0.1, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0})
    expect_baked([=](double t) { return t + t * (1 - t) * std::sin(2 * pi * waves * t); });
  for (const double kinks : {1.0, 2.0, 6.0, 12.0, 26.0, 50.0})
    expect_baked([=](double t) { return t + t * (1 - t) * std::abs(std::remainder(t * (kinks + 0.3) / 2, 1)); });
  EXPECT_GE(std::popcount(uneven_depths), 5) << "too few sizes of uneven table were tried";
  EXPECT_GE(std::popcount(even_depths), 5) << "too few sizes of even table were tried";
}

TEST(BatchEase, BetweenTwoCurves) {
  Floats factor = drawn(times.size(), 7, -0.5, 1.5);
  Floats out(times.size());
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
