// Looking a gradient's bytes up in its palette. The entries are found in one loop and read in another, because reading
// one lane of a register that was just stored is slow.
#pragma once

#include "batch/kernels/access.hpp"
#include "batch/kernels/pieces.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {

/// AVX-512 and NEON sum a few pieces more quickly than they look colors up. AVX-512 leaves the others to AVX2.
LISSOM_INLINE bool reads_palette(const Source& source) {
  if (LISSOM_LEVEL == LISSOM_AVX512 || source.palette.colors == nullptr) return false;
  return LISSOM_LEVEL != LISSOM_NEON || source.bytes->depth > picked_color_depth;
}

/// `t` is in [0, 1], padding and all.
LISSOM_INLINE void find_entries(Palette palette, const float* t, std::size_t count, std::uint32_t* entries) {
  for (std::size_t i = 0; i < count; i += reg::width)
    store_offsets(entries + i, palette.entry_of(reg::as_ints(reg::load(t + i) + reg::Floats(1.F))));
}

// These two copy a register's colors. They give false if an entry has no color.

template <bool HasHoles>
LISSOM_INLINE bool copy_colors(const std::uint32_t* colors, const std::uint32_t* entries, StridedAccess access,
                               Members out) {
  char* place = out.at(access.first);
  LISSOM_UNROLL
  for (std::size_t lane = 0; lane < reg::width; ++lane) {
    const std::uint32_t word = colors[entries[lane]];
    if (HasHoles && word == Palette::no_color) [[unlikely]]
      return false;
    std::memcpy(place, &word, sizeof word);
    reg::advance(place, out.stride);
  }
  return true;
}

template <bool HasHoles>
LISSOM_INLINE bool copy_colors(const std::uint32_t* colors, const std::uint32_t* entries, ContiguousAccess access,
                               Members out) {
  const reg::Floats words = reg::collect([=](std::size_t lane) { return colors + entries[lane]; });
  access.store(out, register_of(words));
  return !HasHoles || !reg::any_equal(reg::as_ints(words), reg::Ints(Palette::no_color));
}

/// The way of the call for one particle, which any gradient can take.
void write_each_color(const Source& source, const float* t, std::size_t count, Members out);

/// Writes the bits of Rgba8s, for at least a register of elements.
template <bool HasHoles>
LISSOM_INLINE void write_entries(const Source& source, const std::uint32_t* entries, const float* t, std::size_t count,
                                 Members out) {
  const auto copy = [&, colors = source.palette.colors](auto access) {
    if (!copy_colors<HasHoles>(colors, entries + access.first, access, out)) [[unlikely]]
      write_each_color(source, t + access.first, reg::width, out.from(access.first));
  };
  if (reg::width > 1 && out.is_array())
    for_each_register<ContiguousAccess>(count, copy);
  else
    for_each_register<StridedAccess>(count, copy);
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
