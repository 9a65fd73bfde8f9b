#pragma once

#include <lissom/value/detail/bytes.hpp>
#include <lissom/value/lerp.hpp>

#include <cstdint>

namespace lissom {

/// sRGB with straight alpha, where 1 is white and opaque. It is not clamped until it is packed.
struct Color {
  float r = 0, g = 0, b = 0, a = 1;

  friend constexpr bool operator==(const Color&, const Color&) = default;
};

/// The same in bytes, in this order in memory.
struct Rgba8 {
  std::uint8_t r = 0, g = 0, b = 0, a = 255;

  constexpr operator Color() const {
    const auto unit = [](std::uint8_t byte) { return static_cast<float>(byte) / 255; };
    return {unit(r), unit(g), unit(b), unit(a)};
  }

  friend constexpr bool operator==(const Rgba8&, const Rgba8&) = default;
};

/// Rounds to nearest, halves up, and saturates.
constexpr Rgba8 to_rgba8(const Color& color) {
  const detail::ByteRounding round = detail::from_unit_scale;
  return {round(color.r), round(color.g), round(color.b), round(color.a)};
}

constexpr Color premultiply(const Color& color) {
  return {color.r * color.a, color.g * color.a, color.b * color.a, color.a};
}

template <> struct Interpolator<Rgba8> {
  static constexpr Rgba8 lerp(Rgba8 a, Rgba8 b, float t) {
    const auto mix = [t](float from, float to) { return detail::from_byte_scale(math::mul_add(t, to - from, from)); };
    return {mix(a.r, b.r), mix(a.g, b.g), mix(a.b, b.b), mix(a.a, b.a)};
  }
};

} // namespace lissom
