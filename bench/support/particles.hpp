// The particle workload: a size curve and a five-stop gradient to RGBA8, over age and lifetime.
#pragma once

#include <lissom/batch/ease.hpp>
#include <lissom/batch/sample.hpp>

#include "support/harness.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace lissom::bench {

inline constexpr std::array<float, 5> fire_positions{0, 0.15F, 0.4F, 0.75F, 1};
inline constexpr std::array<Color, 5> fire_colors{Rgba8{255, 255, 255, 255}, Rgba8{255, 220, 90, 255},
                                                  Rgba8{240, 110, 20, 220}, Rgba8{120, 30, 10, 120},
                                                  Rgba8{30, 30, 30, 0}};

inline Gradient fire_gradient() {
  std::array<ColorStop, 5> stops;
  for (std::size_t i = 0; i < stops.size(); ++i) stops[i] = {fire_positions[i], fire_colors[i]};
  return Gradient::from(stops).value();
}

/// What an engine does today for each particle: divide, search the keys, blend.
inline void engine_particle(float age, float life, float& size, Rgba8& color) {
  const float t = std::min(age / life, 1.F);
  const float rest = 1 - t;
  size = 2 + 10 * (1 - rest * rest * rest);
  std::size_t right = 1;
  while (right + 1 < fire_positions.size() && t > fire_positions[right]) ++right;
  const float weight = (t - fire_positions[right - 1]) / (fire_positions[right] - fire_positions[right - 1]);
  const Color& a = fire_colors[right - 1];
  const Color& b = fire_colors[right];
  const auto mix = [weight](float from, float to) {
    // NOLINTNEXTLINE(bugprone-incorrect-roundings): lround would slow the rival down
    return static_cast<std::uint8_t>((from + (to - from) * weight) * 255 + 0.5F);
  };
  color = {mix(a.r, b.r), mix(a.g, b.g), mix(a.b, b.b), mix(a.a, b.a)};
}

template <class Sizes, class Colors>
void lissom_particles(const Gradient& fire, const Times& life, Sizes&& sizes, Colors&& colors) {
  ease(Out<Cubic>{}, life, 2.F, 12.F, sizes);
  sample(fire, life, colors);
}

/// In units of size, or of a full channel.
inline double particle_miss(float age, float life, float size, Rgba8 color) {
  float wanted_size = 0;
  Rgba8 wanted;
  engine_particle(age, life, wanted_size, wanted);
  const int steps = std::max({std::abs(color.r - wanted.r), std::abs(color.g - wanted.g), std::abs(color.b - wanted.b),
                              std::abs(color.a - wanted.a)});
  return std::max<double>(std::abs(size - wanted_size), steps / 255.0);
}

struct ParticleArrays {
  std::vector<float> ages;
  std::vector<float> lives;
  std::vector<float> sizes;
  std::vector<Rgba8> colors;
  Gradient fire = fire_gradient();

  explicit ParticleArrays(std::size_t count)
      : ages(shuffled(count)), lives(shuffled(count, 2, 0.5F, 3)), sizes(count), colors(count) {
    for (std::size_t i = 0; i < count; ++i) ages[i] *= lives[i];
  }

  void by_engine(std::size_t start, std::size_t count) {
    const float* age = &ages[start];
    const float* life = &lives[start];
    float* size = &sizes[start];
    Rgba8* color = &colors[start];
    for (std::size_t i = 0; i < count; ++i) engine_particle(age[i], life[i], size[i], color[i]);
  }

  void by_lissom(std::size_t start, std::size_t count) {
    const auto part = [=](auto& all) { return std::span(all.data() + start, count); };
    lissom_particles(fire, age_over(part(ages), part(lives)), part(sizes), part(colors));
  }

  [[nodiscard]] double error() const {
    return worst_error(ages.size(),
                       [this](std::size_t i) { return particle_miss(ages[i], lives[i], sizes[i], colors[i]); });
  }
};

} // namespace lissom::bench
