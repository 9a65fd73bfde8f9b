#pragma once

#include <lissom/core/detail/primitives.hpp>

#include <cstdint>

namespace lissom::detail {

/// How channels become bytes: times `scale`, plus `bias`, clamped and truncated. Halves go up.
struct ByteRounding {
  float scale;
  float bias;

  template <class V> [[nodiscard]] LISSOM_INLINE constexpr V before_truncation(V channel) const {
    return math::mul_add(channel, V(scale), V(bias));
  }
  [[nodiscard]] constexpr std::uint8_t operator()(float channel) const {
    return static_cast<std::uint8_t>(math::clamp(before_truncation(math::or_zero(channel)), 0.F, 255.F));
  }
};

/// For channels from 0 to 255.
inline constexpr ByteRounding from_byte_scale{1, 0.5F};
/// For channels from 0 to 1. Dividing by 255 may leave an exact half a little short, so the bias makes up for it.
inline constexpr ByteRounding from_unit_scale{255, 0.5F + 0x1p-14F};

} // namespace lissom::detail
