#include <lissom/curve/keyframes.hpp>

#include "curve/checks.hpp"

#include <algorithm>
#include <string>

namespace {

using namespace lissom;
using namespace lissom::test;
using oracle::Exact;

/// Keys, each with the true shape of its easing.
struct Track {
  std::vector<Key> keys;
  std::vector<oracle::Truth> easings;

  [[nodiscard]] Exact operator()(Exact time) const {
    const auto next = std::ranges::upper_bound(keys, time, {}, [](const Key& key) { return Exact(key.time); });
    if (next == keys.begin()) return keys.front().value;
    const Key& a = next[-1];
    if (next == keys.end() || a.segment == Segment::hold) return a.value;
    const Key& b = *next;
    const Exact length = Exact(b.time) - a.time;
    const Exact t = (time - a.time) / length;
    const Exact rise = Exact(b.value) - a.value;
    if (a.segment == Segment::linear) return a.value + rise * t;
    if (a.segment == Segment::eased) {
      const auto index = static_cast<std::size_t>(&a - keys.data());
      return a.value + rise * easings[index](t);
    }
    const Exact out_handle = a.value + a.out_slope * length * a.out_weight;
    const Exact in_handle = b.value - b.in_slope * length * b.in_weight;
    const Exact parameter = oracle::bezier_parameter(a.out_weight, 1 - b.in_weight, t);
    return oracle::bernstein(a.value, out_handle, in_handle, b.value, parameter);
  }
};

struct Scale {
  double start = 0;
  double gap = 1;
  double height = 1;
};

constexpr int exact_kinds = 3; // Hold, linear and Hermite segments, which convert exactly.
constexpr int all_kinds = 5;   // Also Bezier and eased ones.

Track random_track(Dice& dice, int count, int kinds, Scale scale) {
  const std::pair<AnyCurve, oracle::Truth> easings[] = {{Out<Bounce>{}, oracle::family("Bounce", Mirror::out)},
                                                        {InOut<Circ>{}, oracle::family("Circ", Mirror::in_out)},
                                                        {Elastic{}, oracle::family("Elastic")},
                                                        {Steps{5}, oracle::steps(5, false, true)}};
  Track track;
  for (double time = scale.start; std::ssize(track.keys) < count;) {
    const auto signed_unit = [&] { return dice.between(-1, 1); };
    const auto weight = [&] { return std::clamp(dice.between(-0.3, 1.3), 0.0, 1.0); };
    const auto& [curve, truth] = easings[dice.below(4)];
    const double value = signed_unit() * scale.height;
    const double steep = scale.height / scale.gap;
    const double in = signed_unit() * steep;
    const double out = signed_unit() * steep;
    const double in_weight = weight();
    const double out_weight = weight();
    const Key choices[] = {Key::hold(time, value), Key::linear(time, value), Key::hermite(time, value, in, out),
                           Key::bezier(time, value, in, out, in_weight, out_weight), Key::eased(time, value, curve)};
    track.keys.push_back(choices[dice.below(kinds)]);
    track.easings.push_back(truth);
    if (dice.below(8) > 0) time += dice.between(0.1, 1) * scale.gap;
  }
  return track;
}

void expect_track(const Track& track, double height) {
  const Result<Keyframes> made = Keyframes::from(track.keys);
  ASSERT_TRUE(made) << made.error().message();
  const Keyframes& curve = *made;
  const double low = track.keys.front().time;
  const double high = track.keys.back().time;
  const double margin = (high - low) / 10 + 1e-9;
  const Exact reach = std::max(std::abs(low), std::abs(high)) + margin;

  Dice dice(11);
  std::vector<float> times(600);
  for (float& time : times) time = static_cast<float>(dice.between(low - margin, high + margin));
  const auto normalized = [&](Exact time) { return track(time) / height; };
  const auto within = [&](Exact time, Exact y, Exact bound, Exact slack) {
    if (std::abs(normalized(time) - y / height) <= bound) return true;
    return oracle::distance_between(normalized, time - reach * slack, time + reach * slack, y / height) <= bound;
  };
  for (const double time : times) ASSERT_TRUE(within(time, curve(time), 1e-12L, 0x1p-50L)) << time;
  Paths(curve).for_each_float_path(times, [&](std::span<const float> y) {
    for (std::size_t i = 0; i < y.size(); ++i)
      ASSERT_TRUE(within(times[i], y[i], 2e-6L, 0x1p-22L)) << y[i] << " at " << times[i] << " for " << track(times[i]);
  });

  std::vector<float> key_times;
  std::vector<float> values;
  for (const Key& key : track.keys) {
    ASSERT_EQ(curve(key.time), static_cast<double>(track(key.time)));
    // Of two keys at the same float time, the later one counts.
    if (!key_times.empty() && key_times.back() == static_cast<float>(key.time)) {
      key_times.pop_back();
      values.pop_back();
    }
    key_times.push_back(static_cast<float>(key.time));
    values.push_back(static_cast<float>(key.value));
  }
  Paths(curve).for_each_float_path(key_times, [&](auto y) { EXPECT_TRUE(std::ranges::equal(y, values)); });
}

TEST(Keyframes, MatchTheirDefinitionAtAnyCount) {
  Dice dice(12);
  for (const int count : {1, 2, 3, 5, 9, 17, 32, 33, 34, 10'000}) {
    SCOPED_TRACE(count);
    expect_track(random_track(dice, count, exact_kinds, {}), 1);
  }
}

TEST(Keyframes, MatchTheirDefinitionAtAnyScale) {
  Dice dice(13);
  const Scale scales[] = {{},           {-4, 1, 1},     {-1000, 3, 500}, {86'400, 10, 1}, {0, 1e-4, 1},
                          {0, 1e-7, 1}, {0, 1e9, 1e-3}, {-3, 1, 1e-12},  {0, 1, 1e20}};
  for (const Scale& scale : scales) {
    SCOPED_TRACE(&scale - scales);
    for (int trial = 0; trial < 2; ++trial) expect_track(random_track(dice, 12, all_kinds, scale), scale.height);
  }
}

void expect_values(const Keyframes& curve, const std::vector<float>& times, const std::vector<float>& values) {
  for (std::size_t i = 0; i < times.size(); ++i) EXPECT_EQ(curve(double{times[i]}), values[i]) << times[i];
  Paths(curve).for_each_float_path(times, [&](auto y) { EXPECT_EQ(std::vector(y.begin(), y.end()), values); });
  const AnyCurve any = curve;
  for (std::size_t i = 0; i < times.size(); ++i) EXPECT_EQ(any(times[i]), values[i]) << times[i];
}

TEST(Keyframes, ScaleSlopesByTheSegmentAndHoldOnAnInfiniteOne) {
  expect_values(*Keyframes::from({Key::hermite(0, 0, 0, 1), Key::hermite(2, 0, 0, 0)}), {1}, {0.25F});
  expect_values(*Keyframes::from({Key::hermite(0, 3, 0, infinite), Key::hermite(1, 5, 0, 0),
                                  Key::bezier(2, 7, -infinite, 0, 0.5, 0.5)}),
                {0.99F, 1, 1.99F, 2}, {3, 5, 5, 7});
}

TEST(Keyframes, JumpWhereTwoShareATime) {
  expect_values(*Keyframes::from({{0, 9}, {0, 0}, {1, 1}, {1, 5}, {2, 6}, {2, -1}}),
                {-1e-9F, 0, std::nanf(""), 0.5F, 1, 1.5F, 2, 3}, {9, 0, 0, 0.5F, 5, 5.5F, -1, -1});
  expect_values(*Keyframes::from({{1, 2}, {1, 3}}, Wrap::loop), {0, 1, 5}, {2, 3, 3});
}

TEST(Keyframes, WrapOnEachSide) {
  const auto ramp = [](Wrap before, Wrap after) { return *Keyframes::from({{-1, 0}, {3, 4}}, before, after); };
  const std::vector<float> times{-4002, -6, -2, -1, std::nanf(""), 3, 4, 8, 4004};
  expect_values(ramp(Wrap::clamp, Wrap::clamp), times, {0, 0, 0, 0, 1, 4, 4, 4, 4});
  expect_values(ramp(Wrap::loop, Wrap::ping_pong), times, {3, 3, 3, 0, 1, 4, 3, 1, 3});
  expect_values(ramp(Wrap::ping_pong, Wrap::loop), times, {1, 3, 1, 0, 1, 4, 1, 1, 1});
  expect_values(ramp(Wrap::clamp, Wrap::clamp), {-HUGE_VALF, HUGE_VALF}, {0, 4});

  const Keyframes endless = ramp(Wrap::loop, Wrap::ping_pong);
  Paths(endless).for_each_float_path(std::vector{-HUGE_VALF, -3e38F, 1e20F, HUGE_VALF}, [](auto values) {
    for (const float y : values) EXPECT_TRUE(y >= 0 && y <= 4) << y;
  });
  EXPECT_EQ(slope(endless, 4.0), -1);
  EXPECT_EQ(slope(endless, 8.0), 1);
  EXPECT_EQ(slope(endless, -2.0), 1);
}

TEST(Keyframes, WrapInDoubleWhereAFloatCannotTellTheKeysApart) {
  const Keyframes curve = *Keyframes::from({{1e9, 0}, {1e9 + 2, 1}}, Wrap::loop);
  EXPECT_EQ(curve(1e9 + 5), 0.5);
  Paths(curve).for_each_float_path(std::vector{0.F, 1e9F, 2e9F}, [](auto values) {
    for (const float y : values) EXPECT_TRUE(y >= 0 && y <= 1) << y;
  });
}

TEST(Keyframes, SmoothKeysNeitherOvershootNorKink) {
  Dice dice(14);
  std::vector<Key> keys{Key::smooth(0, 0)};
  while (keys.size() < 200) {
    const double time = keys.back().time + dice.magnitude(0.01, 10);
    const double rise = dice.magnitude(1e-3, 10);
    keys.push_back(Key::smooth(time, keys.back().value + rise * (dice.below(4) - 1)));
  }
  const Keyframes curve = *Keyframes::from(keys);
  for (std::size_t i = 1; i < keys.size(); ++i) {
    const Key& a = keys[i - 1];
    const Key& b = keys[i];
    double last = a.value;
    for (double t = 0; t <= 1; t += 1. / 32) {
      const double y = curve(std::lerp(a.time, b.time, t));
      ASSERT_TRUE(y >= std::min(last, b.value) - 1e-12 && y <= std::max(last, b.value) + 1e-12) << i;
      last = y;
    }
    ASSERT_NEAR(slope(curve, b.time - 1e-12), slope(curve, b.time), 1e-5);
  }
  EXPECT_NEAR(slope(*Keyframes::from({Key::smooth(0, 0), Key::smooth(1, 2), Key::smooth(4, 8)}), 1.0), 2, 1e-12);
}

TEST(Keyframes, HaveASlopeInEveryKindOfSegment) {
  Dice dice(15);
  const Track track = random_track(dice, 40, all_kinds, {-5, 2, 3});
  const AnyCurve curve = *Keyframes::from(track.keys);
  for (int i = 0; i < 300; ++i) {
    const double time = dice.between(-6, track.keys.back().time + 1);
    const auto expected = static_cast<double>((track(time + 1e-6L) - track(time - 1e-6L)) / 2e-6L);
    ASSERT_NEAR(slope(curve, time), expected, 1e-4 * (1 + std::abs(expected))) << time;
  }
}

TEST(Keyframes, HaveAnInverseThatMissesNoSegment) {
  const AnyCurve spike = *Keyframes::from({{-50, 0}, {0.5, 0}, {0.501, 1}, {0.502, 0}, {1000, 0}, {2000, 2}});
  EXPECT_NEAR(inverse(spike, 0.5).value(), 0.5005, 1e-12);
  EXPECT_NEAR(inverse(spike, 1.0).value(), 0.501, 1e-12);
  EXPECT_NEAR(inverse(spike, 1.5).value(), 1750, 1e-9);
  EXPECT_FALSE(inverse(spike, 2.5));
  EXPECT_EQ(inverse(*Keyframes::from({{3, 7}}), 7.0), 3);
  EXPECT_FALSE(inverse(*Keyframes::from({{3, 7}}), 8.0));
}

TEST(Keyframes, ServeAsAnEasingOnceNormalized) {
  const Keyframes curve = *Keyframes::from({Key::hermite(2, 0, 0, 0), Key::hermite(6, 1, 0.5, 0)})->normalized();
  expect_all_forms(curve, oracle::family("Quad"));

  const Keyframes spike = *Keyframes::from({{0, 0}, {0.3, 0.3}, {0.3005, 2}, {0.301, 0.301}, {1, 1}});
  EXPECT_NEAR((*Keyframes::from({Key::eased(0, 0, spike), {1, 1}}))(0.3005F), 2, 1e-3);
}

TEST(Keyframes, TakeAStraightHermiteSegmentOfAnyLength) {
  const double rate = 0.7 / 3e13;
  const auto curve = Keyframes::from({Key::hermite(0, 0.1, rate, rate), Key::hermite(3e13, 0.8, rate, rate)});
  ASSERT_TRUE(curve) << curve.error().message();
  EXPECT_NEAR((*curve)(1.5e13F), 0.45, 1e-6);
}

void expect_refused(const std::vector<Key>& keys, std::size_t culprit, const char* cause) {
  const Result<Keyframes> curve = Keyframes::from(keys);
  ASSERT_FALSE(curve) << cause;
  const std::string message = curve.error().message();
  EXPECT_EQ(curve.error().position(), culprit);
  EXPECT_TRUE(message.starts_with("key " + std::to_string(culprit) + ":")) << message;
  EXPECT_NE(message.find(cause), std::string::npos) << message;
}

TEST(Keyframes, NameTheKeyAtFault) {
  EXPECT_STREQ(Keyframes::from(std::vector<Key>{}).error().message(), "keyframes need at least one key");
  expect_refused({{0, 0}, {2, 0}, {1, 0}}, 2, "earlier");
  for (const double bad : {undefined, infinite, -1e31}) {
    expect_refused({{bad, 0}}, 0, "time");
    expect_refused({{0, 0}, {1, bad}}, 1, "value");
    expect_refused({{0, 0}, Key::bezier(1, 0, 0, 0, bad, 0)}, 1, "weight");
  }
  expect_refused({Key::hermite(0, 0, 0, undefined)}, 0, "slope");
  expect_refused({{0, 0, static_cast<Segment>(99)}}, 0, "kind");
  expect_refused({{-1, 0}, {0, 0}, {1e-20, 1e30}}, 1, "steep");
  expect_refused({Key::smooth(0, 0), Key::smooth(1e20, 1)}, 0, "long");
  expect_refused({Key::eased(0, 0, Steps{5000}), {1, 1}}, 0, "pieces");
  expect_refused(std::vector<Key>(Keyframes::most_keys + 1), Keyframes::most_keys, "at most");

  AnyCurve nested;
  for (int depth = 0; depth < Keyframes::most_nesting; ++depth)
    nested = *Keyframes::from({Key::eased(0, 0, nested), {1, 1}});
  expect_refused({Key::eased(0, 0, nested), {1, 1}}, 0, "nest");
}

TEST(Keyframes, AThirdFromAFileMakesAHermiteKey) {
  const Keyframes hermite = Keyframes::from({Key::hermite(0, 0, 0, 5), Key::hermite(1, 1, -2, 0)}).value();
  for (const double third : {double{1.F / 3}, 0.33333334, 0.333333}) {
    const Keyframes weighted =
        Keyframes::from({Key::bezier(0, 0, 0, 5, 0, third), Key::bezier(1, 1, -2, 0, third, 0)}).value();
    EXPECT_EQ(weighted.table().count, 1);
    EXPECT_EQ(weighted(0.3), hermite(0.3));
    EXPECT_EQ(weighted.keys()[0].out_weight, third);
  }
}

TEST(Keyframes, ARepeatedCurveIsAsExactAsASingleOne) {
  const std::pair<AnyCurve, oracle::Truth> curves[] = {{Out<Elastic>{}, oracle::family("Elastic", Mirror::out)},
                                                       {InOut<Circ>{}, oracle::family("Circ", Mirror::in_out)},
                                                       {Bounce{}, oracle::family("Bounce")},
                                                       {Power{0.3}, oracle::power(0.3)},
                                                       {Steps{5}, oracle::steps(5, false, true)}};
  Dice dice(3);
  for (const auto& [curve, truth] : curves) {
    std::vector<Key> keys;
    for (double time = -3; keys.size() < 30; time += dice.magnitude(1e-3, 30))
      keys.push_back(Key::eased(static_cast<float>(time), static_cast<float>(dice.between(-1, 1)), curve));
    const Keyframes keyframes = Keyframes::from(keys).value();
    for (std::size_t i = 0; i + 1 < keys.size(); ++i) {
      const Key& left = keys[i];
      const Key& right = keys[i + 1];
      ASSERT_EQ(keyframes(static_cast<float>(left.time)), left.value);
      const double slack = 0x1p-22 * std::max(-left.time, right.time) / (right.time - left.time);
      for (int look = 0; look < 50; ++look) {
        const auto time = static_cast<float>(dice.between(left.time, right.time));
        const double rise = right.value - left.value;
        const double t = (time - left.time) / (right.time - left.time);
        const double eased = (keyframes(time) - left.value) / rise;
        ASSERT_TRUE(oracle::is_within(truth, t, eased, 1.5e-6 / std::abs(rise), slack)) << i << " at " << time;
      }
    }
  }
}

TEST(Keyframes, RepeatedStepsJumpOnTime) {
  const Keyframes frames = Keyframes::from({Key::eased(-6, -6, Steps{3}),
                                            Key::eased(-3, -3, Steps{3}),
                                            Key::eased(0, 0, Steps{3}),
                                            Key::eased(3, 3, Steps{3}),
                                            {6, 6}})
                               .value();
  for (float frame = -6; frame <= 6; ++frame) {
    EXPECT_EQ(frames(frame), frame);
    EXPECT_EQ(frames(frame + 0.999F), frame);
  }
}

} // namespace
