// What each SIMD level provides. Kernels take only pointers and plain structs, and call nothing that is shared with
// code for another level.
#pragma once

#include <lissom/batch/job.hpp>
#include <lissom/batch/row_kind.hpp>
#include <lissom/value/detail/spring.hpp>

#include <atomic>
#include <cstddef>

namespace lissom::detail {

/// Stages pass this many elements to each other, through arrays that stay in the L1 cache.
inline constexpr std::size_t block_size = 256;

inline constexpr std::size_t most_knobs = 10;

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
  const Operand* settings; // The rates or the half-lives.
  float weight;            // For one rate: the part of the gap that it closes,
  float aim;               // and how far along a moving target's way it aims.
  float dt;
  float snap;
};

struct SpringJob {
  enum class Kind : unsigned char { one_spring, springs };

  Kind kind;
  const Operand* positions;
  const Operand* velocities;
  const Targets* targets;
  const Operand* stiffness;
  const Operand* damping;
  SpringStep<float> step; // For one spring.
  float dt;
};

LISSOM_INLINE constexpr std::size_t bytes_in(RowKind kind) { return kind == RowKind::rgba8 ? 4 : 4 * floats_in(kind); }

/// One block of a pool's tweens, which share a curve and a kind of value.
struct TweenRows {
  double* progress;
  const double* speed;
  const unsigned char* backward; // Null if no row is.
  const float *from, *to;        // floats_in(kind) to a row.
  void* const* targets;
  std::size_t count;
  RowKind kind;
  const char* upcoming; // Memory that the next block will read: a cache line for each two rows.
};

/// `advance` reports on rows in groups of this many.
inline constexpr std::size_t row_group = 16;

struct Kernels {
  const EaseKernels* ease;
  EaseKernel ease_nested;
  /// Each element has its own parameters: knob k of element i is knobs[k * block_size + i].
  void (*ease_each)(CurveRef curve, const float* knobs, const float* t, float* out, std::size_t count);
  void (*run)(const Job& job);
  void (*follow)(const FollowJob& job);
  void (*spring)(const SpringJob& job);
  /// Adds dt to the rows' progress, and gives it in `t`, padded with zeros to 32 rows. Returns a bit for each group
  /// in which a row has reached `limit`.
  unsigned (*advance)(const TweenRows& rows, double dt, float limit, float* t);
  /// Turns progress into the curve's input, in place.
  void (*orient)(const TweenRows& rows, float* t);
  /// Writes each row's value for its eased share.
  void (*deliver)(const TweenRows& rows, const float* eased, bool stepped);

  LISSOM_INLINE void ease_with(CurveRef curve, const float* t, float* out, std::size_t count) const {
    (curve.mirrors < 4 ? ease->at[curve.family][curve.mirrors] : ease_nested)(curve, t, out, count);
  }
};

// NOLINTBEGIN(modernize-concat-nested-namespaces)
// clang-format off
namespace scalar { extern const Kernels kernels; }
namespace sse2 { extern const Kernels kernels; }
namespace avx2 { extern const Kernels kernels; }
namespace avx512 { extern const Kernels kernels; }
namespace neon { extern const Kernels kernels; }
// clang-format on
// NOLINTEND(modernize-concat-nested-namespaces)

/// Null until the first use.
extern constinit std::atomic<const Kernels*> chosen_kernels;
const Kernels& choose_kernels();

inline const Kernels& active_kernels() {
  const Kernels* chosen = chosen_kernels.load(std::memory_order_relaxed);
  return chosen != nullptr ? *chosen : choose_kernels();
}

} // namespace lissom::detail
