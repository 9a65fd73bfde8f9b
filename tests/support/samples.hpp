// Inputs for batches, and comparisons of their results.
#pragma once

#include <lissom/value/color.hpp>

#include "support/traps.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <ostream>
#include <random>
#include <vector>

namespace lissom {

inline std::ostream& operator<<(std::ostream& stream, const Color& c) {
  return stream << '(' << c.r << ", " << c.g << ", " << c.b << ", " << c.a << ')';
}
inline std::ostream& operator<<(std::ostream& stream, Rgba8 c) {
  return stream << '(' << +c.r << ", " << +c.g << ", " << +c.b << ", " << +c.a << ')';
}

namespace test {

using Floats = std::vector<float>;

/// Hidden from the optimizer, which under -ffast-math takes a constant NaN or infinity for a mistake.
inline float from_bits(std::uint32_t bits) {
  const volatile std::uint32_t hidden = bits;
  return std::bit_cast<float>(std::uint32_t{hidden});
}

inline const float not_a_number = from_bits(0x7fc00000);
inline const float endless = from_bits(0x7f800000);

/// Values whose every float is drawn from [low, high), or whose every byte is random. The same on all platforms.
template <class T = float> std::vector<T> drawn(std::size_t count, unsigned seed, double low = 0, double high = 1) {
  std::mt19937 random(seed);
  const auto draw = [&] { return low + (high - low) * static_cast<double>(random()) * 0x1p-32; };
  std::vector<T> values(count);
  for (T& value : values) {
    if constexpr (std::is_same_v<T, Rgba8>) {
      value = std::bit_cast<Rgba8>(static_cast<std::uint32_t>(random()));
    } else if constexpr (std::is_same_v<T, double>) {
      value = draw();
    } else {
      std::array<float, static_cast<std::size_t>(float_count<T>)> floats{};
      for (float& part : floats) part = static_cast<float>(draw());
      value = std::bit_cast<T>(floats);
    }
  }
  return values;
}

/// Random inputs, then each multiple of 1/64 with the floats on either side, then special and extreme values.
inline Floats awkward_times(std::size_t random_count) {
  Floats t = drawn(random_count, 1);
  for (int i = 0; i <= 64; ++i) {
    const float edge = static_cast<float>(i) / 64;
    t.insert(t.end(), {std::nextafter(edge, -1.F), edge, std::nextafter(edge, 2.F)});
  }
  // A program that traps would have stopped before it made a NaN.
  if (!wants_traps()) t.insert(t.end(), {not_a_number, -not_a_number});
  t.insert(t.end(), {endless, -endless, -0.F, 1e-30F, 0x1p-24F, -3.F, 7.F, 3e9F, 3e38F});
  return t;
}

/// Tests the bits, because -ffast-math assumes that std::isnan is false.
inline bool is_nan(double x) { return std::bit_cast<std::uint64_t>(x) << 1 > 0xffe0000000000000; }

/// What a curve makes of its input. A denormal float counts as 0, as it does under -ffast-math.
inline double clamped_time(double t) { return is_nan(t) || t < 1e-38 ? 0 : std::clamp(t, 0.0, 1.0); }

using Channels = std::array<double, 4>;

inline Channels channels_of(const Color& c) { return {c.r, c.g, c.b, c.a}; }
inline Channels channels_of(Rgba8 c) { return {c.r / 255.0, c.g / 255.0, c.b / 255.0, c.a / 255.0}; }

inline double blend_of(double a, double b, double t) { return (1 - t) * a + t * b; }
inline Channels blend_of(Channels a, const Channels& b, double t) {
  for (std::size_t k = 0; k < 4; ++k) a[k] = blend_of(a[k], b[k], t);
  return a;
}

/// Bytes are allowed half a step more, and are compared with the color after it has saturated.
template <class C> testing::AssertionResult is_color(const C& color, Channels wanted, double tolerance) {
  constexpr bool bytes = std::is_same_v<C, Rgba8>;
  const Channels found = channels_of(color);
  for (std::size_t k = 0; k < 4; ++k) {
    if (bytes) wanted[k] = std::clamp(wanted[k], 0.0, 1.0);
    if (!(std::abs(found[k] - wanted[k]) <= tolerance + (bytes ? 0.5 / 255 : 0)))
      return testing::AssertionFailure() << "channel " << k << " is " << found[k] << ", not " << wanted[k];
  }
  return testing::AssertionSuccess();
}

} // namespace test
} // namespace lissom
