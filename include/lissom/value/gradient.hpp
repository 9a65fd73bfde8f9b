#pragma once

#include <lissom/core/result.hpp>
#include <lissom/curve/any_curve.hpp>
#include <lissom/value/blend.hpp>

#include <initializer_list>
#include <span>

namespace lissom {

/// `easing` shapes the way to the next stop.
struct ColorStop {
  float position = 0;
  Color color;
  AnyCurve easing = {};
};

struct AlphaStop {
  float position = 0;
  float alpha = 1;
  AnyCurve easing = {};
};

/// Colors along [0, 1]. Stops are in order, and two at one position make a hard edge, where the later one counts.
/// Linear blends by channel are exact; the others are within 1e-4, which is relative for channels above 1.
/// With Encoding::linear_light, its colors come out in linear light. Copies share their data.
class Gradient {
public:
  static constexpr std::size_t most_stops = 4096;

  /// Opaque white throughout.
  Gradient();

  /// Alpha stops, if there are any, replace the colors' alpha. An Error names the stop at fault, counting from 0.
  static Result<Gradient> from(std::span<const ColorStop> colors, std::span<const AlphaStop> alphas, Blend blend = {});
  static Result<Gradient> from(std::span<const ColorStop> colors, Blend blend = {}) {
    return from(colors, std::span<const AlphaStop>{}, blend);
  }
  static Result<Gradient> from(std::initializer_list<ColorStop> colors, Blend blend = {}) {
    return from(std::span{colors.begin(), colors.size()}, blend);
  }
  static Result<Gradient> from(std::initializer_list<ColorStop> colors, std::initializer_list<AlphaStop> alphas,
                               Blend blend = {}) {
    return from(std::span{colors.begin(), colors.size()}, std::span{alphas.begin(), alphas.size()}, blend);
  }

  /// Clamps t as a curve does. The color is not clamped.
  template <Real T> Color operator()(T t) const { return at(static_cast<float>(t)); }
  template <Real T> [[nodiscard]] Rgba8 rgba8(T t) const { return bytes_at(static_cast<float>(t)); }

  // The rest is for Lissom's own use.

  [[nodiscard]] const detail::Table& table() const { return *table_.get(); }
  /// The same colors, scaled so that truncation makes them bytes. Null if they are too bright for that.
  [[nodiscard]] const detail::Table* byte_table() const { return bytes_.get(); }

private:
  Gradient(const detail::SharedTable& table, const detail::SharedTable& bytes) : table_(table), bytes_(bytes) {}

  [[nodiscard]] Color at(float t) const;
  [[nodiscard]] Rgba8 bytes_at(float t) const;

  detail::SharedTable table_;
  detail::SharedTable bytes_;
};

} // namespace lissom
