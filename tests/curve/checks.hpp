// Checks one curve against its truth, on every path that evaluates it.
#pragma once

#include <lissom/batch/ease.hpp>
#include <lissom/curve/any_curve.hpp>

#include "support/dice.hpp"
#include "support/levels.hpp"
#include "support/oracle.hpp"

#include <cmath>
#include <functional>
#include <limits>
#include <span>
#include <vector>

namespace lissom::test {

inline constexpr double undefined = std::numeric_limits<double>::quiet_NaN();
inline constexpr double infinite = std::numeric_limits<double>::infinity();

/// Inputs that crowd in on each spot from both sides, down to neighboring floats.
inline void add_inputs_around(std::vector<float>& inputs, double spot) {
  inputs.push_back(static_cast<float>(spot));
  for (double gap = 0.01; gap > 1e-9; gap *= 0.6)
    inputs.insert(inputs.end(), {static_cast<float>(spot - gap), static_cast<float>(spot + gap)});
}

/// Scattered inputs, the ends and the middle from close by, and all that must be clamped.
inline std::vector<float> awkward_inputs(int scattered = 300) {
  std::vector<float> inputs{-0.F, 1e-42F, 1e-30F, -3, 7, 3e38F, -3e38F, HUGE_VALF, -HUGE_VALF, std::nanf("")};
  for (const double spot : {0.0, 0.5, 1.0}) add_inputs_around(inputs, spot);
  Dice dice(1);
  for (int i = 0; i < scattered; ++i) inputs.push_back(static_cast<float>(dice.between(0, 1)));
  return inputs;
}

/// The three ways to evaluate a curve. Its type is erased, so that each check is compiled once.
struct Paths {
  std::function<float(float)> single;
  std::function<double(double)> precise;
  std::function<void(std::span<const float>, std::span<float>)> batch;

  template <class C>
  Paths(const C& curve)
      : single([&curve](float t) { return curve(t); }), precise([&curve](double t) { return curve(t); }),
        batch([&curve](std::span<const float> t, std::span<float> out) { ease(curve, t, out); }) {}

  /// Gives `check` the results of the scalar float call, and then of the batch on every level.
  void for_each_float_path(std::span<const float> inputs,
                           const std::function<void(std::span<const float>)>& check) const {
    std::vector<float> out;
    for (const float t : inputs) out.push_back(single(t));
    check(out);
    on_every_level([&] {
      out.assign(out.size(), std::nanf(""));
      batch(inputs, out);
      check(out);
    });
  }
};

struct Bounds {
  double single = 1e-6;           // The largest error in float.
  double precise = 1e-12;         // The largest error in double.
  double precise_slack = 0x1p-50; // A double result may match the truth at any input this near to its own.
};

/// The error bounds for a curve whose values reach `size`.
inline Bounds scaled_by(double size) { return {1e-6 * std::max(size, 1.0), 1e-12 * std::max(size, 1.0)}; }

inline void expect_matches(const Paths& curve, const oracle::Truth& truth, Bounds bounds = {},
                           const std::vector<float>& inputs = awkward_inputs()) {
  std::vector<oracle::Exact> expected;
  for (const float input : inputs) {
    expected.push_back(truth(input > 0 ? std::min(input, 1.F) : 0));
    const double t = input * (1 - 1e-9); // Nudged to a double that no float can hold.
    const double y = curve.precise(t);
    ASSERT_TRUE(oracle::is_within(truth, t, y, bounds.precise, bounds.precise_slack))
        << "double, at " << t << ": " << y << " is off by " << oracle::error_at(truth, t, y, bounds.precise_slack);
  }
  curve.for_each_float_path(inputs, [&](std::span<const float> y) {
    for (std::size_t i = 0; i < y.size(); ++i) {
      if (std::abs(y[i] - expected[i]) <= bounds.single) continue;
      ASSERT_LE(oracle::error_at(truth, inputs[i], y[i]), bounds.single)
          << "float, at " << double{inputs[i]} << ": " << y[i] << " for " << expected[i];
    }
  });
}

inline void expect_ends(const Paths& curve, float first = 0, float last = 1) {
  const std::vector<float> inputs{0, -0.F, -1, -HUGE_VALF, std::nanf(""), 1, 1.2F, HUGE_VALF};
  const std::vector<float> ends{first, first, first, first, first, last, last, last};
  for (std::size_t i = 0; i < inputs.size(); ++i) ASSERT_EQ(curve.precise(inputs[i]), ends[i]) << inputs[i];
  curve.for_each_float_path(inputs,
                            [&](std::span<const float> y) { ASSERT_EQ(std::vector(y.begin(), y.end()), ends); });
}

inline void expect_in_unit_range(const Paths& curve) {
  const std::vector<float> inputs = awkward_inputs();
  curve.for_each_float_path(inputs, [&](std::span<const float> y) {
    for (std::size_t i = 0; i < y.size(); ++i) ASSERT_TRUE(y[i] >= 0 && y[i] <= 1) << y[i] << " at " << inputs[i];
  });
}

/// Checks a curve and its three mirrors. `half` is the truth for each half of the in-out, where that differs.
inline void expect_all_forms(const AnyCurve& curve, const oracle::Truth& truth, Bounds bounds = {},
                             const oracle::Truth& half = {}) {
  const std::pair<AnyCurve, oracle::Truth> forms[] = {{curve, truth},
                                                      {Out{curve}, oracle::out(truth)},
                                                      {InOut{curve}, oracle::in_out(half ? half : truth)},
                                                      {OutIn{curve}, oracle::out_in(truth)}};
  for (const auto& form : forms) {
    SCOPED_TRACE(testing::Message() << "mirror " << &form - forms);
    expect_ends(form.first);
    expect_matches(form.first, form.second, bounds);
  }
}

} // namespace lissom::test
