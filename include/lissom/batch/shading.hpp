// What happens to colors on their way out of `sample` or `ease`.
#pragma once

#include <lissom/batch/detail/destination.hpp>

namespace lissom {

/// Made by `tinted(tints)`, `premultiplied()`, or `tinted(tints).premultiplied()`.
class Shading {
public:
  /// Multiplies red, green and blue by alpha, after the tint.
  [[nodiscard]] Shading premultiplied() const {
    Shading both = *this;
    both.premultiplies_ = true;
    return both;
  }

  // The rest is for Lissom's own use.

  Shading() = default;
  explicit Shading(const detail::Operand& tint) : tint_(tint), tints_(true) {}

  LISSOM_INLINE void add_to(detail::Destination& output) const {
    if (tints_) output.add_tint(tint_);
    if (premultiplies_) output.add_premultiplication();
  }

private:
  detail::Operand tint_{};
  bool tints_ = false;
  bool premultiplies_ = false;
};

/// Multiplies each channel by a color's: one color, or one for each element.
template <detail::InputFor<4> Tint> LISSOM_INLINE Shading tinted(const Tint& tint) {
  return Shading(detail::operand_of<4>(tint));
}

/// Multiplies red, green and blue by alpha.
inline Shading premultiplied() { return Shading().premultiplied(); }

} // namespace lissom
