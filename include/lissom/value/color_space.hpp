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

/// How a blend's red, green and blue come out. The colors that go in are sRGB either way.
enum class Encoding : unsigned char { srgb, linear_light };

/// Each part alone converts to one.
struct Blend {
  Space space = Space::channel;
  Alpha alpha = Alpha::straight;
  Encoding encoding = Encoding::srgb;

  constexpr Blend() = default;
  constexpr Blend(Space in, Alpha weighing = Alpha::straight, Encoding out = Encoding::srgb)
      : space(in), alpha(weighing), encoding(out) {}
  constexpr Blend(Space in, Encoding out) : space(in), encoding(out) {}
  constexpr Blend(Alpha weighing) : alpha(weighing) {}
  constexpr Blend(Encoding out) : encoding(out) {}
};

} // namespace lissom
