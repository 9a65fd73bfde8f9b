// A gradient track's bytes at evenly spaced t, for code that has no wide registers to sum its pieces in.
#pragma once

#include <lissom/value/detail/color_table.hpp>

namespace lissom::detail {

struct Palette {
  /// Stands where the nearest entry could be off by more than a step. The table of bytes is read there instead.
  static constexpr std::uint32_t no_color = 0x01020304;

  const std::uint32_t* colors = nullptr; // The bits of Rgba8s, from t = 0 to 1. Null if there is no palette.
  float gaps = 0;                        // Between the entries.

  /// Its whole part is the entry nearest to a t in [0, 1].
  template <class V> [[nodiscard]] LISSOM_INLINE V place_of(V t) const { return t * V(gaps) + V(0.5F); }
};

} // namespace lissom::detail
