#pragma once

#include <lissom/value/color.hpp>
#include <lissom/value/color_space.hpp>

namespace lissom::detail {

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

/// A color's own red, green and blue, with no round trip through another space to disturb the last digits.
constexpr Triple encoded(const Color& color, Encoding encoding) {
  return to_space(color, encoding == Encoding::srgb ? Space::channel : Space::linear_light);
}

constexpr Triple light_of_oklab(const Triple& point) {
  const Triple cones = point.each([](double v) { return v * v * v; });
  return {cones.dot(4.0767416621, -3.3077115913, 0.2309699292), cones.dot(-1.2684380046, 2.6097574011, -0.3413193965),
          cones.dot(-0.0041960863, -0.7034186147, 1.7076147010)};
}

constexpr Triple from_space(const Triple& point, Blend blend) {
  const bool wants_light = blend.encoding == Encoding::linear_light;
  if (blend.space == Space::channel) return wants_light ? point.each(decode_srgb) : point;
  const Triple light = blend.space == Space::oklab ? light_of_oklab(point) : point;
  return wants_light ? light : light.each(encode_srgb);
}

/// Two colors, converted once to be blended many times.
class ColorSpan {
public:
  constexpr ColorSpan(const Color& a, const Color& b, Blend blend)
      : a_(to_space(a, blend.space)), b_(to_space(b, blend.space)), a_alpha_(a.a), b_alpha_(b.a), blend_(blend) {}

  [[nodiscard]] constexpr double alpha(double t) const { return math::lerp(a_alpha_, b_alpha_, t); }

  [[nodiscard]] constexpr Triple rgb(double t) const {
    if (blend_.alpha == Alpha::premultiplied && a_alpha_ != b_alpha_) t = weighed_by_alpha(t);
    return from_space({math::lerp(a_.x, b_.x, t), math::lerp(a_.y, b_.y, t), math::lerp(a_.z, b_.z, t)}, blend_);
  }

private:
  /// The part of the blend's alpha that comes from b. Where nothing shows, the nearer color is kept.
  [[nodiscard]] constexpr double weighed_by_alpha(double t) const {
    if (alpha(t) > 0) return t * b_alpha_ / alpha(t);
    return t < 0.5 ? 0 : 1;
  }

  Triple a_;
  Triple b_;
  double a_alpha_;
  double b_alpha_;
  Blend blend_;
};

} // namespace lissom::detail
