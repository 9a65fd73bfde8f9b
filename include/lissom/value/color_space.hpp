// The ways in which colors can blend.
#pragma once

#include <lissom/core/config.hpp>

namespace lissom {

enum class Space : unsigned char {
  channel,      // The stored sRGB numbers: quick, and what most tools do.
  linear_light, // As light mixes. The middle is brighter.
  oklab,        // Even to the eye.
};

/// Premultiplied blending weighs each color by its alpha, so a transparent one tints nothing.
/// The colors going in and coming out have straight alpha either way.
enum class Alpha : unsigned char { straight, premultiplied };

/// Either alone converts to one.
struct Blend {
  Space space = Space::channel;
  Alpha alpha = Alpha::straight;

  constexpr Blend() = default;
  constexpr Blend(Space in, Alpha weighing = Alpha::straight) : space(in), alpha(weighing) {}
  constexpr Blend(Alpha weighing) : alpha(weighing) {}
};

} // namespace lissom
