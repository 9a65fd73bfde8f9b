// What each SIMD level provides. Kernels take only pointers and plain structs, and call nothing that is shared with
// code for another level.
#pragma once

#include <lissom/batch/detail/effect.hpp>
#include <lissom/batch/detail/follow.hpp>
#include <lissom/batch/detail/job.hpp>

#include "batch/levels.hpp"

#include <cstddef>

namespace lissom::detail {

/// Stages pass this many elements to each other, through arrays that stay in the L1 cache.
inline constexpr std::size_t block_size = 256;

using EaseKernel = void (*)(CurveRef curve, const float* t, float* out, std::size_t count);

/// By family, and by innermost mirror.
struct EaseKernels {
  EaseKernel at[loop_family + 1][4];
};

/// At least one track, and an output that matches each.
struct EffectJob {
  const CompiledTrack* tracks;
  const EffectOutput* outputs;
  std::size_t track_count;
  const Times* times;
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

struct Kernels {
  SimdLevel level;
  const EaseKernels* ease;
  EaseKernel ease_nested;
  void (*run)(const Job& job);
  void (*follow)(const FollowJob& job);
  void (*spring)(const SpringJob& job);

  LISSOM_INLINE void ease_with(CurveRef curve, const float* t, float* out, std::size_t count) const {
    const EaseKernel kernel = curve.has_nested_mirrors() ? ease_nested : ease->at[curve.family][curve.mirrors];
    kernel(curve, t, out, count);
  }
};

LISSOM_ON_EACH_LEVEL(extern const Kernels kernels)
LISSOM_ON_EACH_LEVEL(void effect_job(const EffectJob& job))

extern const Kernels* const kernels_by_level[level_count];

inline const Kernels& active_kernels() { return *kernels_by_level[active_level()]; }

} // namespace lissom::detail
