// Four bytes in a word, with the first lowest.
#pragma once

#include <lissom/core/detail/primitives.hpp>

#include <cstdint>

namespace lissom::detail {

/// Truncates four numbers, each within 2^31 of 0, and saturates them.
LISSOM_INLINE constexpr std::uint32_t pack_bytes(float first, float second, float third, float fourth) {
  const auto join = [=](const auto& byte) {
    return byte(first) | byte(second) << 8 | byte(third) << 16 | byte(fourth) << 24;
  };
  const auto whole = [](float number) { return static_cast<std::uint32_t>(static_cast<std::int32_t>(number)); };
  if ((whole(first) | whole(second) | whole(third) | whole(fourth)) <= 255) [[likely]]
    return join(whole);
  return join([](float number) { return static_cast<std::uint32_t>(math::clamp(static_cast<int>(number), 0, 255)); });
}

/// Byte k becomes the one that byte k of `order` names.
LISSOM_INLINE constexpr std::uint32_t reorder_bytes(std::uint32_t word, std::uint32_t order) {
  const auto byte_at = [=](int place) { return (word >> (8 * (order >> place & 3)) & 0xff) << place; };
  return order == 0x03020100 ? word : byte_at(0) | byte_at(8) | byte_at(16) | byte_at(24);
}

} // namespace lissom::detail
