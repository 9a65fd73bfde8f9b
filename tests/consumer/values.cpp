// Built under users' flags, -ffast-math among them. Inputs are hidden from the optimizer, and results are told from
// NaN by their bits.
#include "values.hpp"

#include <lissom/lissom.hpp>

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstdio>

namespace {

using namespace lissom;

bool all_right = true;

float from_bits(std::uint32_t bits) {
  const volatile std::uint32_t hidden = bits;
  return std::bit_cast<float>(std::uint32_t{hidden});
}

float unknown(float x) { return from_bits(std::bit_cast<std::uint32_t>(x)); }
float not_a_number() { return from_bits(0x7fc00000); }

void expect(const char* what, double value, double wanted, double tolerance = 0) {
  const volatile auto bits = std::bit_cast<std::uint64_t>(value);
  const bool finite = (bits >> 52 & 0x7ff) != 0x7ff;
  if (finite && std::fabs(value - wanted) <= tolerance) return;
  std::printf("%s: got %.9g, wanted %.9g\n", what, value, wanted);
  all_right = false;
}

template <class C> void check_curve(const char* name, const C& curve, double at_three_tenths, double tolerance = 2e-6) {
  const float infinity = from_bits(0x7f800000);
  const std::array t{unknown(0.3F), unknown(0), unknown(1), not_a_number(), -infinity, infinity, unknown(1.5F)};
  const std::array<double, t.size()> wanted{at_three_tenths, 0, 1, 0, 0, 1, 1};
  std::array<float, t.size()> batch{};
  ease(curve, t, batch);
  for (std::size_t i = 0; i < t.size(); ++i) {
    const double allowed = i == 0 ? tolerance : 0;
    expect(name, curve(t[i]), wanted[i], allowed);
    expect(name, curve(static_cast<double>(t[i])), wanted[i], allowed);
    expect(name, batch[i], wanted[i], allowed);
  }
}

template <class C> void check_family(const char* name, double in, double out, double in_out) {
  check_curve(name, C{}, in);
  check_curve(name, Out<C>{}, out);
  check_curve(name, InOut<C>{}, in_out);
}

void check_curves() {
  check_family<Sine>("Sine", 0.1089935, 0.4539905, 0.2061074);
  check_family<Cubic>("Cubic", 0.027, 0.657, 0.108);
  check_family<Expo>("Expo", 0.0078125, 0.875, 0.03125);
  check_family<Circ>("Circ", 0.0460608, 0.7141428, 0.1);
  check_family<Back>("Back", -0.0801995, 0.9071323, -0.0788335);
  check_family<Elastic>("Elastic", -0.0039063, 0.875, 0.0239389);
  check_family<Bounce>("Bounce", 0.069375, 0.680625, 0.045);
  check_curve("Power", Power{unknown(2.5F)}, 0.0492950);
  check_curve("CubicBezier", CubicBezier{0.25, 0.1, 0.25, 1}, 0.5133152);
  check_curve("AnyCurve", AnyCurve{Smoothstep{}}, 0.216);
  check_curve("a table", bake(Out<Elastic>{}).value(), 0.875, 2e-5);
  expect("a NaN parameter is refused", Power::from(not_a_number()).has_value(), 0);
  expect("a NaN curve is refused", bake([](float) { return not_a_number(); }).has_value(), 0);
}

void check_blends() {
  expect("lerp", lerp(unknown(10), unknown(70), unknown(0.25F)), 25);
  expect("lerp at 0", lerp(unknown(0.1F), unknown(1e8F), unknown(0)), 0.1F);
  expect("lerp at 1", lerp(unknown(1e8F), unknown(0.1F), unknown(1)), 0.1F);
  expect("lerp of equal ends", lerp(unknown(0.7F), unknown(0.7F), unknown(0.3F)), 0.7F);
  expect("inverse_lerp of equal ends", inverse_lerp(unknown(3), unknown(3), unknown(3)), 0);
  expect("lerp_angle", lerp_angle(unknown(5.2359878F), unknown(1.0471976F), unknown(0.5F)), 6.2831853, 2e-6);
  expect("follow", follow(unknown(0), unknown(100), HalfLife{0.5}, unknown(1)), 75, 1e-4);

  const Rgba8 green{47, 158, 68, 255};
  const Rgba8 red{224, 49, 49, 255};
  expect("a byte rounds half up", lerp(green, red, unknown(0.5F)).b, 59);
  const std::array ages{unknown(1), not_a_number(), unknown(9)};
  std::array<Rgba8, ages.size()> colors{};
  sample(Gradient::from({{0.F, green}, {1.F, red}}).value(), age_over(ages, 2.F), colors);
  expect("a gradient", colors[0].r, 136);
  expect("a gradient at NaN", colors[1] == green, 1);
  expect("a gradient past its end", colors[2] == red, 1);
}

void check_tweens() {
  Tween door{unknown(0), unknown(90), 0.4, Out<Cubic>{}};
  TweenPool pool;
  float angle = 0;
  pool.start(door, &angle);
  const auto expect_after = [&](const char* what, float dt, double wanted, double tolerance) {
    door.update(dt);
    pool.update(dt);
    expect(what, door.value(), wanted, tolerance);
    expect(what, angle, wanted, tolerance);
  };
  expect_after("a tween halfway", unknown(0.2F), 78.75, 1e-4);
  expect_after("a tween after a NaN step", not_a_number(), 78.75, 1e-4);
  expect_after("a tween at its end", unknown(0.3F), 90, 0);
}

void check_odd_times() {
  const float infinity = from_bits(0x7f800000);
  const auto expect_after = [](const char* what, Tween<float, Linear> tween, float dt, double wanted) {
    TweenPool pool;
    float pooled = -1;
    pool.start(tween, &pooled);
    tween.update(dt);
    pool.update(dt);
    expect(what, tween.value(), wanted, 1e-5);
    expect(what, pooled, wanted, 1e-5);
  };
  const auto ramp = [](float duration) { return Tween{unknown(0), unknown(8), duration}; };
  expect_after("a NaN duration", ramp(not_a_number()), 0.25F, 8);
  expect_after("an infinite duration", ramp(infinity), 0.25F, 0);
  expect_after("a NaN delay", ramp(1).delay(not_a_number()), 0.25F, 2);
  expect_after("a negative delay", ramp(1).delay(unknown(-0.25F)), 0.25F, 4);
  expect_after("a NaN time scale", ramp(1).time_scale(not_a_number()), 0.25F, 2);
  expect_after("an infinite step", ramp(1), infinity, 8);
}

void check_additives() {
  TweenPool pool;
  float x = unknown(0.1F);
  pool.start(punch(unknown(100), 0.3), &x);
  pool.start(shake(unknown(7), 0.4), &x);
  while (!pool.empty()) pool.update(unknown(0.013F));
  expect("a punch and a shake leave no drift", x, 0.1F);
}

} // namespace

const char* check_values() {
  check_curves();
  check_blends();
  check_tweens();
  check_odd_times();
  check_additives();
  return all_right ? to_string(simd_level()) : nullptr;
}
