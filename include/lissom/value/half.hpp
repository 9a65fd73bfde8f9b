#pragma once

#include <lissom/value/detail/half.hpp>

namespace lissom {

/// A float of 16 bits, as GPUs take them. It holds about three digits, up to 65,504. Batches take an engine's own
/// half type as well.
struct Half {
  std::uint16_t bits = 0;

  constexpr Half() = default;
  /// Rounds to nearest. What is too large becomes infinite.
  constexpr explicit Half(float value) : bits(detail::half_bits_of(value)) {}

  constexpr operator float() const { return detail::value_of_half(bits); }
};

} // namespace lissom
