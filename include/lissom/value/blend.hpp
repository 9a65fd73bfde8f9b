// Blending colors in linear light or in Oklab, and with premultiplied alpha.
#pragma once

#include <lissom/value/color.hpp>

namespace lissom {

enum class Space : unsigned char {
  channel,      // The stored sRGB numbers: quick, and what most tools do.
  linear_light, // As light mixes. The middle is brighter.
  oklab,        // Even to the eye.
};

/// Premultiplied blending weighs each color by its alpha, so a transparent one tints nothing.
/// The colors going in and coming out have straight alpha either way.
enum class Alpha : unsigned char { straight, premultiplied };

struct Blend {
  Space space = Space::channel;
  Alpha alpha = Alpha::straight;

  constexpr Blend() = default;
  constexpr Blend(Space in, Alpha weighing = Alpha::straight) : space(in), alpha(weighing) {}
  constexpr Blend(Alpha weighing) : alpha(weighing) {}
};

namespace detail {

struct Triple {
  double x, y, z;

  template <class F> [[nodiscard]] constexpr Triple each(const F& f) const { return {f(x), f(y), f(z)}; }
  [[nodiscard]] constexpr double dot(double a, double b, double c) const { return a * x + b * y + c * z; }
};

// sRGB's transfer curve, mirrored below 0 and continued above 1.
constexpr double decode_srgb(double v) {
  return math::abs(v) <= 0.04045 ? v / 12.92 : math::with_sign_of(math::pow((math::abs(v) + 0.055) / 1.055, 2.4), v);
}
constexpr double encode_srgb(double v) {
  return math::abs(v) <= 0.04045 / 12.92 ? v * 12.92
                                         : math::with_sign_of(1.055 * math::pow(math::abs(v), 1 / 2.4) - 0.055, v);
}

// Bjorn Ottosson's Oklab is a linear map of these cube roots of cone responses, so blending them blends in Oklab.
constexpr Triple to_space(const Color& color, Space space) {
  const Triple stored{color.r, color.g, color.b};
  if (space == Space::channel) return stored;
  const Triple light = stored.each(decode_srgb);
  if (space == Space::linear_light) return light;
  const Triple cones{light.dot(0.4122214708, 0.5363325363, 0.0514459929),
                     light.dot(0.2119034982, 0.6806995451, 0.1073969566),
                     light.dot(0.0883024619, 0.2817188376, 0.6299787005)};
  return cones.each([](double v) { return math::with_sign_of(math::pow(math::abs(v), 1. / 3), v); });
}

constexpr Triple from_space(const Triple& point, Space space) {
  if (space == Space::channel) return point;
  if (space == Space::linear_light) return point.each(encode_srgb);
  const Triple cones = point.each([](double v) { return v * v * v; });
  return Triple{cones.dot(4.0767416621, -3.3077115913, 0.2309699292),
                cones.dot(-1.2684380046, 2.6097574011, -0.3413193965),
                cones.dot(-0.0041960863, -0.7034186147, 1.7076147010)}
      .each(encode_srgb);
}

/// Two colors, converted once to be blended many times.
class ColorSpan {
public:
  constexpr ColorSpan(const Color& a, const Color& b, Blend blend)
      : a_(to_space(a, blend.space)), b_(to_space(b, blend.space)), a_alpha_(a.a), b_alpha_(b.a), blend_(blend) {}

  [[nodiscard]] constexpr double alpha(double t) const { return math::lerp(a_alpha_, b_alpha_, t); }

  [[nodiscard]] constexpr Triple rgb(double t) const {
    if (blend_.alpha == Alpha::premultiplied && a_alpha_ != b_alpha_)
      t = alpha(t) > 0 ? t * b_alpha_ / alpha(t) : t < 0.5 ? 0 : 1;
    return from_space({math::lerp(a_.x, b_.x, t), math::lerp(a_.y, b_.y, t), math::lerp(a_.z, b_.z, t)}, blend_.space);
  }

private:
  Triple a_, b_;
  double a_alpha_, b_alpha_;
  Blend blend_;
};

} // namespace detail

template <detail::Number S> constexpr Color lerp(const Color& a, const Color& b, S t, Blend blend) {
  if (t == 0 || t == 1 || a == b) return t == 1 ? b : a;
  const detail::ColorSpan span(a, b, blend);
  const detail::Triple rgb = span.rgb(static_cast<double>(t));
  return {static_cast<float>(rgb.x), static_cast<float>(rgb.y), static_cast<float>(rgb.z),
          static_cast<float>(span.alpha(static_cast<double>(t)))};
}

template <detail::Number S> constexpr Rgba8 lerp(Rgba8 a, Rgba8 b, S t, Blend blend) {
  return to_rgba8(lissom::lerp(Color(a), Color(b), t, blend));
}

/// A Color or an Rgba8 that carries its way of blending, for tweens and followers. The first color's way is used.
template <class C> struct Blended {
  C color;
  Blend blend;

  constexpr Blended(C value, Blend way) : color(value), blend(way) {}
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
