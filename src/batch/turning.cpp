// The ways into the present level's kernels for angles and rotations.
#include <lissom/batch/detail/calls.hpp>

#include "batch/kernels.hpp"

namespace lissom::detail {
namespace {

using TurnKernel = void (*)(Turning, const Destination&, std::size_t, std::size_t, const float*);

constexpr TurnKernel by_level[level_count] = LISSOM_BY_LEVEL(turn_block);

} // namespace

void blend_angles(const Destination& output, std::size_t first, std::size_t count, const float* weights) {
  by_level[active_level()](Turning::angles, output, first, count, weights);
}

void blend_radians(const Destination& output, std::size_t first, std::size_t count, const float* weights) {
  by_level[active_level()](Turning::radians, output, first, count, weights);
}

void blend_rotations(const Destination& output, std::size_t first, std::size_t count, const float* weights) {
  by_level[active_level()](Turning::rotations, output, first, count, weights);
}

} // namespace lissom::detail
