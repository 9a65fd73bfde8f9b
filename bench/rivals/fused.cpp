#include "rivals/fused.hpp"

#include <lissom/core/detail/compiler.hpp>

namespace lissom::bench::fused {
namespace {

// Not std::min and std::max: the linker could give every build the copies of the widest one.
LISSOM_INLINE float clamped(float x, float most) {
  const float positive = x > 0 ? x : 0;
  return positive < most ? positive : most;
}

struct Values {
  float size;
  float spin;
  std::uint32_t color;
};

LISSOM_INLINE Values values_at(const Tables& tables, float t) {
  const float place = t * (table_entries - 1);
  const int left = static_cast<int>(place);
  const float weight = place - static_cast<float>(left);
  const int nearest = static_cast<int>(place + 0.5F); // NOLINT(bugprone-incorrect-roundings): lround is slower
  return {tables.size[left] + (tables.size[left + 1] - tables.size[left]) * weight,
          tables.spin[left] + (tables.spin[left + 1] - tables.spin[left]) * weight, tables.color[nearest]};
}

LISSOM_INLINE Values values_at(const Sums& sums, float t) {
  float size = sums.first_size;
  for (const Sums::Cubic& piece : sums.size) {
    const float x = clamped(t - piece.start, piece.width);
    size += x * (piece.terms[0] + x * (piece.terms[1] + x * piece.terms[2]));
  }
  float red = sums.first_color[0];
  float green = sums.first_color[1];
  float blue = sums.first_color[2];
  float alpha = sums.first_color[3];
  for (const Sums::Line& piece : sums.color) {
    const float x = clamped(t - piece.start, piece.width);
    red += x * piece.slopes[0];
    green += x * piece.slopes[1];
    blue += x * piece.slopes[2];
    alpha += x * piece.slopes[3];
  }
  const auto byte = [](float channel) { return static_cast<std::uint32_t>(static_cast<int>(channel)); };
  const float rest = 1 - t;
  return {size, 1 - rest * rest * rest, byte(red) | byte(green) << 8 | byte(blue) << 16 | byte(alpha) << 24};
}

template <class Data>
LISSOM_NOINLINE void over_pointers(const Data& __restrict data, const float* __restrict ages,
                                   const float* __restrict lives, const float* __restrict full_spins,
                                   float* __restrict sizes, float* __restrict spins, std::uint32_t* __restrict colors,
                                   std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    const Values values = values_at(data, clamped(ages[i] / lives[i], 1));
    sizes[i] = values.size;
    spins[i] = values.spin * full_spins[i];
    colors[i] = values.color;
  }
}

template <class Data> void over_arrays(const Data& data, const Arrays& all, std::size_t start, std::size_t count) {
  over_pointers(data, all.ages + start, all.lives + start, all.full_spins + start, all.sizes + start, all.spins + start,
                all.colors + start, count);
}

template <class Data, class P> void over_structs(const Data& __restrict data, P* __restrict first, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) {
    P& particle = first[i];
    const Values values = values_at(data, clamped(particle.age / particle.life, 1));
    particle.size = values.size;
    particle.spin = values.spin * particle.full_spin;
    particle.color = values.color;
  }
}

template <class Data>
constexpr Loops<Data> loops{over_arrays<Data>, over_structs<Data, Particle<32>>, over_structs<Data, Particle<120>>};

} // namespace

const Build LISSOM_RIVAL_BUILD{loops<Tables>, loops<Sums>};

} // namespace lissom::bench::fused
