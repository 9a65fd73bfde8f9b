// What a batch call hands to the compiled library.
#pragma once

#include <lissom/batch/detail/times.hpp>
#include <lissom/batch/shading.hpp>
#include <lissom/curve/detail/curve_ref.hpp>

namespace lissom::detail {

/// What turns t into a weight or a color. Each names the members of Job that it reads.
enum class Source : unsigned char {
  times,         // t itself.
  curve,         // curves[0]
  two_curves,    // curves, factor
  gradient,      // gradients[0]
  two_gradients, // gradients, factor
};

/// What becomes of that.
enum class Finish : unsigned char {
  store,           // The weight is the result.
  blend,           // from, to
  blend_steps,     // The same by a stepped curve; see math::mend_step.
  blend_radians,   // The same for floats that are angles.
  blend_by_caller, // from, to, blend_block
  colors,          // The gradient's colors, or else a blend of from and to, in any format of color.
  shaded_colors,   // The same, and shading.
  bytes,           // The gradient is a table of bytes, which need only be packed.
};

struct Job {
  Source source;
  Finish finish;
  const Times* times;
  const Operand* out;

  const CurveRef* curves = nullptr;
  const Table* gradients[2] = {};
  const Operand* factor = nullptr;
  const Operand* from = nullptr;
  const Operand* to = nullptr;
  const Shading* shading = nullptr;
  void (*blend_block)(const Job& job, std::size_t first, std::size_t count, const float* weights) = nullptr;

  [[nodiscard]] LISSOM_INLINE bool has_gradient() const {
    return source == Source::gradient || source == Source::two_gradients;
  }
  [[nodiscard]] LISSOM_INLINE bool has_factor() const {
    return source == Source::two_curves || source == Source::two_gradients;
  }
  [[nodiscard]] LISSOM_INLINE bool has_ends() const { return finish != Finish::store && !has_gradient(); }
};

/// A curve that the library has no kernel for. The caller's own loop stands in.
struct CurveLoop {
  void (*ease)(const void* curve, const float* t, float* out, std::size_t count);
  const void* curve;
};

/// The family of a CurveRef that points at a CurveLoop.
inline constexpr std::uint32_t loop_family = table_family + 1;

inline constexpr const char* unequal_lengths = "a batch's ranges have different lengths";

/// Checks the lengths, and runs the job on the present SIMD level.
void run(const Job& job);

/// The shortest way to a kernel, for contiguous floats.
void ease_floats(CurveRef curve, const float* t, float* out, std::size_t count);

} // namespace lissom::detail
