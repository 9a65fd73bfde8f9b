#include "picture.hpp"

#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

#include <algorithm>
#include <cmath>

namespace {

constexpr std::size_t width = 1600, height = 900;
constexpr float display_gamma = 2.2F;

/// Linear light, which adds up.
struct Light {
  float r = 0, g = 0, b = 0;

  Light operator+(const Light& other) const { return {r + other.r, g + other.g, b + other.b}; }
  Light operator*(float gain) const { return {r * gain, g * gain, b * gain}; }
};

using Canvas = std::vector<Light>;

Light light_of(lissom::Rgba8 bytes) {
  const lissom::Color c = bytes;
  return Light{std::pow(c.r, display_gamma), std::pow(c.g, display_gamma), std::pow(c.b, display_gamma)} * c.a;
}

/// Shares the light between the four nearest pixels.
void add_dot(Canvas& canvas, Point place, const Light& light) {
  const float x = place.real() + width / 2.F;
  const float y = place.imag() + height / 2.F;
  if (!(x >= 0 && x < width - 1 && y >= 0 && y < height - 1)) return;
  const auto column = static_cast<std::size_t>(x);
  const auto row = static_cast<std::size_t>(y);
  const float right = x - static_cast<float>(column);
  const float down = y - static_cast<float>(row);
  for (const std::size_t corner : {0U, 1U, 2U, 3U}) {
    Light& pixel = canvas[(row + corner / 2) * width + column + corner % 2];
    pixel = pixel + light * ((corner % 2 == 1 ? right : 1 - right) * (corner / 2 == 1 ? down : 1 - down));
  }
}

/// A line that is brightest in the middle.
void add_sliver(Canvas& canvas, Point middle, Point reach, float length, const Light& light) {
  const int steps = 1 + static_cast<int>(length / 2);
  for (int step = 1 - steps; step < steps; ++step) {
    const float along = static_cast<float>(step) / static_cast<float>(steps);
    const float fade = 1 - std::abs(along);
    add_dot(canvas, middle + reach * (along * length / 2), light * (fade * fade));
  }
}

/// Smears a row or a column both ways.
void smear(Light* first, std::size_t stride, std::size_t count, float radius) {
  const float share = 1 / radius;
  Light trail = *first;
  const auto visit = [&](std::size_t i) {
    first[i * stride] = trail = trail * (1 - share) + first[i * stride] * share;
  };
  for (std::size_t i = 0; i < count; ++i) visit(i);
  for (std::size_t i = count; i-- > 0;) visit(i);
}

void add_glow(Canvas& canvas, float radius, float gain) {
  Canvas glow = canvas;
  for (int pass = 0; pass < 2; ++pass) { // The second makes it round.
    for (std::size_t row = 0; row < height; ++row) smear(&glow[row * width], 1, width, radius);
    for (std::size_t column = 0; column < width; ++column) smear(&glow[column], width, height, radius);
  }
  for (std::size_t i = 0; i < canvas.size(); ++i) canvas[i] = canvas[i] + glow[i] * gain;
}

/// As film does: bright light levels off, and spills toward white.
lissom::Rgba8 expose(const Light& light) {
  const float spill = 0.012F * (light.r + light.g + light.b);
  const auto level = [spill](float channel) { return std::pow(1 - std::exp(-channel - spill), 1 / display_gamma); };
  return lissom::to_rgba8({level(light.r), level(light.g), level(light.b)});
}

} // namespace

bool save_picture(const Particles& particles, const Looks& looks, std::ostream& file) {
  constexpr Light night{0.0004F, 0.0004F, 0.002F};
  constexpr float least_spark = 5; // Pixels.
  const float exposure = std::min(280'000 / static_cast<float>(particles.size()), 3.F);

  Canvas canvas(width * height, night);
  for (std::size_t i = 0; i < particles.size(); ++i) {
    const Point place = particles.position[i];
    const Point way = std::polar(1.F, looks.spin[i]);
    const Light light = light_of(looks.color[i]);
    if (looks.size[i] < least_spark) {
      add_sliver(canvas, place, way, looks.size[i], light * exposure);
    } else {
      for (const Point arm : {way, way * Point{0, 1}}) add_sliver(canvas, place, arm, looks.size[i], light * 1.5F);
    }
  }
  add_glow(canvas, 3, 0.25F);
  add_glow(canvas, 22, 0.12F);

  std::vector<lissom::Rgba8> pixels(canvas.size());
  std::ranges::transform(canvas, pixels.begin(), expose);
  // stb's own file output does not notice a full disk.
  const auto write = [](void* stream, void* bytes, int count) {
    static_cast<std::ostream*>(stream)->write(static_cast<const char*>(bytes), count);
  };
  return stbi_write_png_to_func(write, &file, width, height, 4, pixels.data(), 0) != 0 && file.flush().good();
}
