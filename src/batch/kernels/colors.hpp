// Reading a table of four channels, for a block at most. `t` is scratch, and is in [0, 1], padding and all.
#pragma once

#include "batch/kernels/stages.hpp"

namespace lissom::detail {

/// For plane_size elements at most.
LISSOM_ON_EACH_LEVEL(void read_planes(const Table& table, const float* t, std::size_t count, float* planes))

// Each of these runs an output of its route. `spare` is a block of scratch.
LISSOM_ON_EACH_LEVEL(void write_vectors(const Table& table, const Operand& out, std::size_t start, std::size_t count,
                                        const float* t, float* spare))
LISSOM_ON_EACH_LEVEL(void write_bytes(const Source& source, const Operand& out, std::size_t start, std::size_t count,
                                      const float* t, float* spare))

} // namespace lissom::detail

namespace lissom::detail::LISSOM_LEVEL_NAME {

/// Planes lie this far apart in scratch.
inline constexpr std::size_t plane_size = half_block_size;

LISSOM_INLINE reg::Quads load_planes(const float* first) {
  return {{reg::load(first), reg::load(first + plane_size), reg::load(first + 2 * plane_size),
           reg::load(first + 3 * plane_size)}};
}
LISSOM_INLINE void store_planes(float* first, const reg::Quads& planes) {
  for (std::size_t k = 0; k < 4; ++k) reg::store(first + k * plane_size, planes.at[k]);
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
