// The ways into the present level's kernels for curves.
#include "batch/kernels.hpp"

namespace lissom::detail {
namespace {

constexpr const CurveKernels* curve_kernels_by_level[level_count] = LISSOM_BY_LEVEL(curve_kernels);

LISSOM_NOINLINE void ease_aligned(CurveRef curve, const float* t, float* out, std::size_t count) {
  const std::size_t head = floats_before_line(out, count);
  const CurveKernels& kernels = active_curve_kernels();
  if (head != 0) kernels.ease_with(curve, t, out, head);
  kernels.ease_with(curve, t + head, out + head, count - head);
}

} // namespace

void ease_floats(CurveRef curve, const float* t, float* out, std::size_t count) {
  const std::size_t level = chosen_level.load(std::memory_order_relaxed);
  // Choosing the level is left to the slow path, so that this one needs no stack frame.
  if (level == level_count || count >= long_batch) return ease_aligned(curve, t, out, count);
  curve_kernels_by_level[level]->ease_with(curve, t, out, count);
}

const CurveKernels& active_curve_kernels() { return *curve_kernels_by_level[active_level()]; }

} // namespace lissom::detail
