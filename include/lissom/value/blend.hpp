// Blending colors in linear light or in Oklab, and with premultiplied alpha.
#pragma once

#include <lissom/value/color.hpp>
#include <lissom/value/color_space.hpp>
#include <lissom/value/detail/color_span.hpp>

namespace lissom {

/// The color t of the way from a to b, in a color space.
template <detail::Number S> constexpr Color lerp(const Color& a, const Color& b, S t, Blend blend) {
  const auto color = [](const detail::Triple& rgb, double alpha) -> Color {
    return {static_cast<float>(rgb.x), static_cast<float>(rgb.y), static_cast<float>(rgb.z), static_cast<float>(alpha)};
  };
  if (t == 1) return color(detail::encoded(b, blend.encoding), b.a);
  if (t == 0 || a == b) return color(detail::encoded(a, blend.encoding), a.a);
  const detail::ColorSpan span(a, b, blend);
  return color(span.rgb(static_cast<double>(t)), span.alpha(static_cast<double>(t)));
}

template <detail::Number S> constexpr Rgba8 lerp(Rgba8 a, Rgba8 b, S t, Blend blend) {
  return to_rgba8(lissom::lerp(Color(a), Color(b), t, blend));
}

/// A Color or an Rgba8 that carries its way of blending, for tweens and followers. The first color's way is used.
/// It stays sRGB whatever the way's encoding, since a result may be blended again.
template <class C> struct Blended {
  C color;
  Blend blend;

  constexpr Blended(C value, Blend way) : color(value), blend(way.space, way.alpha) {}
  constexpr operator C() const { return color; }

  friend constexpr bool operator==(const Blended& a, const Blended& b) { return a.color == b.color; }
};

template <class C> struct Interpolator<Blended<C>> {
  static constexpr Blended<C> lerp(const Blended<C>& a, const Blended<C>& b, float t) {
    return {lissom::lerp(a.color, b.color, t, a.blend), a.blend};
  }
  static constexpr const C& parts(const Blended<C>& value) { return value.color; }
};

} // namespace lissom
