// A gradient track's bytes at evenly spaced t, for code that has no wide registers to sum its pieces in.
#pragma once

#include <lissom/value/detail/color_table.hpp>

namespace lissom::detail {

struct Palette {
  /// Stands where the nearest entry could be off by more than a step. The table of bytes is read there instead.
  static constexpr std::uint32_t no_color = 0x01020304;

  const std::uint32_t* colors = nullptr; // The bits of Rgba8s, from t = 0 to 1. Null if there is no palette.
  int shift = 0;                         // The bits of a float's fraction that lie between two entries.
  std::int32_t bias = 0;
  bool has_holes = true; // Entries with no color.

  /// With 2^bits gaps between its entries.
  static Palette of(const std::uint32_t* colors, int bits) {
    const int shift = math::Layout<float>::fraction_bits - bits;
    return {colors, shift, (1 << (shift - 1)) - std::bit_cast<std::int32_t>(1.F)};
  }

  /// The nearest to a t in [0, 1], from the bits of t + 1.
  template <class Ints> [[nodiscard]] LISSOM_INLINE Ints entry_of(Ints bits) const {
    return (bits + Ints(bias)) >> shift;
  }
  [[nodiscard]] LISSOM_INLINE std::size_t entry_at(float t) const {
    return static_cast<std::uint32_t>(entry_of(std::bit_cast<std::int32_t>(t + 1)));
  }
};

} // namespace lissom::detail
