// Converts between float and IEEE 754 binary16. There are no branches, so that loops over these are vectorized.
#pragma once

#include <lissom/core/detail/primitives.hpp>

#include <cstdint>

namespace lissom::detail {

/// A half has 13 fewer bits of fraction than a float, and its exponent's bias is less by 112.
inline constexpr int half_shift = 13;
inline constexpr std::int32_t half_rebias = 112 << 23;
inline constexpr std::int32_t half_infinity = 0x7c00;
inline constexpr std::int32_t least_normal_half = 0x400;

/// Rounds to nearest, and ties to even. What is too large becomes infinite, without a trap.
LISSOM_INLINE constexpr std::uint16_t half_bits_of(float value) {
  const auto bits = std::bit_cast<std::int32_t>(value);
  const std::int32_t size = bits & 0x7fffffff;
  const auto least_normal = std::bit_cast<std::int32_t>(0x1p-14F);

  // The floats just over a half are 2^-24 apart, as the subnormal halves are, so this sum does their rounding.
  const float sum = std::bit_cast<float>(math::lesser(size, least_normal)) + 0.5F;
  const std::int32_t subnormal_part = std::bit_cast<std::int32_t>(sum) - std::bit_cast<std::int32_t>(0.5F);

  const std::int32_t excess = math::greater(size, least_normal) - least_normal;
  const std::int32_t is_odd = excess >> half_shift & 1;
  const std::int32_t normal_part = (excess + 0xfff + is_odd) >> half_shift;

  const std::int32_t nan_bit = size > 0x7f800000 ? 0x200 : 0;
  const std::int32_t sign = bits >> 16 & 0x8000;
  return static_cast<std::uint16_t>(sign | nan_bit | math::lesser(subnormal_part + normal_part, half_infinity));
}

LISSOM_INLINE constexpr float value_of_half(std::uint16_t half) {
  const std::int32_t size = half & 0x7fff;
  const auto subnormal = std::bit_cast<std::int32_t>(static_cast<float>(size) * 0x1p-24F);
  const std::int32_t normal = (size << half_shift) + (size >= half_infinity ? 2 * half_rebias : half_rebias);
  const std::int32_t sign = (half & 0x8000) << 16;
  return std::bit_cast<float>(sign | (size < least_normal_half ? subnormal : normal));
}

} // namespace lissom::detail
