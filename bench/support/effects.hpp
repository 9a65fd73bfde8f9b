// What the benchmarks of effects share: the rivals' data, their builds, and the split into emitters.
#pragma once

#include <lissom/batch/effect.hpp>
#include <lissom/batch/simd_level.hpp>
#include <lissom/curve/keyframes.hpp>

#include "rivals/fused.hpp"
#include "support/harness.hpp"

#include <array>
#include <bit>

namespace lissom::bench {

template <Curve C> void fill(fused::NumberTable& table, const C& curve) {
  for (int i = 0; i <= fused::table_entries; ++i) table[i] = curve(static_cast<float>(i) / (fused::table_entries - 1));
}

inline void fill(fused::ColorTable& table, const Gradient& gradient) {
  for (int i = 0; i < fused::table_entries; ++i)
    table[i] = std::bit_cast<std::uint32_t>(gradient.rgba8(static_cast<float>(i) / (fused::table_entries - 1)));
}

/// From Hermite keys.
inline void fill(fused::NumberSum& sum, const Keyframes& curve) {
  sum.first = curve(0.F);
  for (std::size_t i = 0; i + 1 < curve.keys().size(); ++i) {
    const auto start = static_cast<float>(curve.keys()[i].time);
    const float* terms = curve.table().record_of(static_cast<int>(i));
    sum.pieces[i] = {start, static_cast<float>(curve.keys()[i + 1].time) - start, {terms[1], terms[2], terms[3]}};
  }
}

/// From a gradient that is linear by channel, and has stops at 0 and 1.
inline void fill(fused::ColorSum& sum, const Gradient& gradient) {
  const detail::Table& table = gradient.table();
  for (int k = 0; k < 4; ++k) sum.first[k] = 255 * table.record_of(0)[k] + 0.5F;
  for (int i = 0; i + 1 < table.count; ++i) {
    sum.pieces[i] = {table.start_of(i), table.start_of(i + 1) - table.start_of(i), {}};
    for (int k = 0; k < 4; ++k) sum.pieces[i].slopes[k] = 255 * table.record_of(i)[4 + k];
  }
}

/// In units of a full channel.
inline double color_miss(std::uint32_t word, Rgba8 color) {
  const auto bytes = std::bit_cast<std::array<std::uint8_t, 4>>(word);
  const auto wanted = std::bit_cast<std::array<std::uint8_t, 4>>(color);
  double worst = 0;
  for (std::size_t k = 0; k < 4; ++k) worst = std::max(worst, std::abs(bytes[k] - wanted[k]) / 255.0);
  return worst;
}

/// Calls `add(flags, build)` for each build of the rivals that this processor can run.
template <class Add> void for_each_build(const Add& add) {
  add("o2", &fused::o2);
  add("fast", &fused::fast);
#ifdef LISSOM_HAS_X86_RIVALS
  if (is_available(SimdLevel::avx2)) add("avx2", &fused::avx2);
  if (is_available(SimdLevel::avx512)) add("avx512", &fused::avx512);
#endif
}

/// Stands for emitters of 30 to 50 particles, at random.
inline constexpr std::size_t mixed_sizes = 40;

/// Where each emitter starts, and where the last one ends. There are at least 20,000 particles in all.
inline std::vector<std::size_t> emitter_bounds(std::size_t size) {
  const std::vector<float> sizes = shuffled(20'000, 9, 30, 51);
  std::vector<std::size_t> bounds{0};
  while (bounds.back() < 20'000)
    bounds.push_back(bounds.back() + (size == mixed_sizes ? static_cast<std::size_t>(sizes[bounds.size()]) : size));
  return bounds;
}

/// One call of `update(particles, tracks, start, count)` for each emitter.
template <class Layout, class Make, class Update>
auto emitters_trial(std::size_t size, const Make& make_tracks, const Update& update) {
  return [=] {
    const std::vector<std::size_t> bounds = emitter_bounds(size);
    const std::size_t count = bounds.back();
    const auto tracks = make_tracks();
    const auto particles = std::make_shared<Layout>(count);
    const auto step = [=] {
      for (std::size_t i = 0; i + 1 < bounds.size(); ++i)
        update(*particles, *tracks, bounds[i], bounds[i + 1] - bounds[i]);
    };
    const auto miss = [=](std::size_t i) { return tracks->miss(particles->at(i)); };
    return Trial{count, step, [=] { return worst_error(count, miss); }};
  };
}

} // namespace lissom::bench
