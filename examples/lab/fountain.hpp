// The particles' arrays, and the work on them that is not easing.
#pragma once

#include "ui/box.hpp"

#include <lissom/value/color.hpp>

#include <vector>

namespace lab {

/// A particle flies the same arc in every life, so its age is all that changes.
struct Fountain {
  std::vector<float> ages, lives;
  std::vector<Vec> launches; // Stage heights per second, with y going up.
  std::vector<float> sizes;  // Layout units.
  std::vector<lissom::Rgba8> colors;

  /// The same particles every time, at all ages.
  void resize(std::size_t count);
  /// dt must be under a second.
  void advance(float dt);
};

} // namespace lab
