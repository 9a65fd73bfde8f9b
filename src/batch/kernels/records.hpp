// Reading a track or a gradient from its records, for record_block_size elements at most. `t` is scratch, and is in
// [0, 1], padding and all.
#pragma once

#include "batch/kernels/access.hpp"
#include "batch/kernels/pieces.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {

inline constexpr std::size_t record_block_size = 64;

/// Planes lie this far apart in scratch.
inline constexpr std::size_t plane_size = half_block_size;

LISSOM_INLINE reg::Quads load_planes(const float* first) {
  return {{reg::load(first), reg::load(first + plane_size), reg::load(first + 2 * plane_size),
           reg::load(first + 3 * plane_size)}};
}
LISSOM_INLINE void store_planes(float* first, const reg::Quads& planes) {
  for (std::size_t k = 0; k < 4; ++k) reg::store(first + k * plane_size, planes.at[k]);
}

/// `scale` may be null.
void read_numbers(const Table& table, const float* t, std::size_t count, Members out, const Members* scale);
void read_planes(const Table& table, const float* t, std::size_t count, float* planes);

/// Takes numbers from scratch through an output's ends and scale, and stores them. Its route is `numbers`.
void store_numbers(const Source& source, const Destination& output, std::size_t start, std::size_t count,
                   const float* y);

// Each of these runs a fused output.
void write_vectors(const Source& source, const Destination& output, std::size_t start, std::size_t count,
                   const float* t);
void write_bytes(const Source& source, const Destination& output, std::size_t start, std::size_t count, const float* t);
void write_from_palette(const Source& source, const Destination& output, std::size_t start, std::size_t count,
                        const float* t);

LISSOM_INLINE void write_numbers(const Source& source, const Destination& output, std::size_t start, std::size_t count,
                                 const float* t) {
  if (output.steps.has_ends) {
    alignas(64) float weights[record_block_size];
    read_numbers(*source.tables[0], t, Block{0, count}.padded(), array_members(weights), nullptr);
    return store_numbers(source, output, start, count, weights);
  }
  const Members out = output_members(output.out).from(start);
  if (!output.steps.has_scale) return read_numbers(*source.tables[0], t, count, out, nullptr);
  const Members by = input_members(output.scale).from(start);
  read_numbers(*source.tables[0], t, count, out, &by);
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
