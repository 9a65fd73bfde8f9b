// What each SIMD level provides. Kernels take only pointers and plain structs, and call nothing that is shared with
// code for another level.
#pragma once

#include <lissom/batch/detail/curve_kernels.hpp>
#include <lissom/batch/detail/follow.hpp>

#include "batch/levels.hpp"

#include <cstddef>

namespace lissom::detail {

/// Stages pass this many elements to each other, through arrays that stay in the L1 cache.
inline constexpr std::size_t block_size = 256;

/// From this length on, it pays to reach a cache line's start first: a store that straddles two costs double.
inline constexpr std::size_t long_batch = 1024;

/// How many floats of an array to take apart for that.
LISSOM_INLINE std::size_t floats_before_line(const void* array, std::size_t count) {
  constexpr std::size_t line = 64;
  return count < long_batch ? 0 : (line - reinterpret_cast<std::uintptr_t>(array) % line) % line / sizeof(float);
}

using EaseKernel = void (*)(CurveRef curve, const float* t, float* out, std::size_t count);

/// By family, and by innermost mirror.
struct EaseKernels {
  EaseKernel at[loop_family + 1][4];
};

struct FollowJob {
  enum class Kind : unsigned char { one_rate, rates, half_lives };

  Kind kind;
  const Operand* values;
  const Targets* targets;
  const Operand* settings = nullptr; // The rates or the half-lives.
  float weight = 0;                  // For one rate: the part of the gap that it closes,
  float aim = 0;                     // and how far along a moving target's way it aims.
  float dt;
  float snap;
};

struct SpringJob {
  enum class Kind : unsigned char { one_spring, springs };

  Kind kind;
  const Operand* positions;
  const Operand* velocities;
  const Targets* targets;
  const Operand* stiffness = nullptr;
  const Operand* damping = nullptr;
  SpringStep<float> step{}; // For one spring.
  float dt = 0;
};

struct CurveKernels {
  SimdLevel level;
  const EaseKernels* ease;
  EaseKernel ease_nested;
  /// For keyframes whose times are doubles.
  void (*ease_at_wide_times)(CurveRef keyframes, const Times& times, std::size_t start, std::size_t count, float* out);

  [[nodiscard]] LISSOM_INLINE EaseKernel kernel_for(CurveRef curve) const {
    return curve.has_nested_mirrors() ? ease_nested : ease->at[curve.family][curve.mirrors];
  }
  LISSOM_INLINE void ease_with(CurveRef curve, const float* t, float* out, std::size_t count) const {
    kernel_for(curve)(curve, t, out, count);
  }
};

enum class Turning : unsigned char { angles, radians, rotations };

LISSOM_ON_EACH_LEVEL(extern const CurveKernels curve_kernels)
LISSOM_ON_EACH_LEVEL(void fused_pass(const Pass& pass))
LISSOM_ON_EACH_LEVEL(void staged_pass(const Pass& pass))
LISSOM_ON_EACH_LEVEL(void turn_block(Turning turning, const Destination& output, std::size_t first, std::size_t count,
                                     const float* weights))
LISSOM_ON_EACH_LEVEL(void follow_job(const FollowJob& job))
LISSOM_ON_EACH_LEVEL(void spring_job(const SpringJob& job))

} // namespace lissom::detail
