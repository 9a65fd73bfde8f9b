// What happens to colors on their way out of `sample` or `ease`.
#pragma once

#include <lissom/batch/detail/operand.hpp>

namespace lissom {

/// Made by `tinted(tints)`, `premultiplied()`, or `tinted(tints).premultiplied()`.
struct Shading {
  detail::Operand tint;
  bool tints;
  bool premultiplies;

  /// Multiplies red, green and blue by alpha, after the tint.
  [[nodiscard]] Shading premultiplied() const { return {tint, tints, true}; }
};

/// Multiplies each channel by a color's: one Color or Rgba8, or one for each element.
template <detail::InputFor<detail::Format::float4> Tint> LISSOM_INLINE Shading tinted(const Tint& tint) {
  return {detail::operand_of<detail::Format::float4>(tint), true, false};
}

/// Multiplies red, green and blue by alpha.
inline Shading premultiplied() { return {detail::operand_of<detail::Format::float4>(Color{1, 1, 1, 1}), false, true}; }

} // namespace lissom
