// The pool's own kernels, around those of the curves. The rules of batch/kernels.hpp hold here too.
#pragma once

#include <lissom/tween/detail/row_kind.hpp>

#include "batch/kernels.hpp"

namespace lissom::detail {

inline constexpr std::size_t most_coefficients = 10;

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

/// `advance` works on whole groups of this many rows. The spare rows of a group stand still at 0.
inline constexpr std::size_t row_group = 16;

struct RowKernels {
  /// Adds dt to the rows' progress, and gives it in `t`, padded with zeros to 32 rows. Returns a bit for each group
  /// in which a row has reached `limit`.
  unsigned (*advance)(const TweenRows& rows, double dt, float limit, float* t);
  /// Turns progress into the curve's input, in place.
  void (*orient)(const TweenRows& rows, float* t);
  /// Eases in place, under at most one mirror, where coefficient k of row i is coefficients[k * block_size + i].
  /// `count` is a multiple of 32.
  void (*ease_each)(CurveRef curve, const float* coefficients, float* t, std::size_t count);
  /// Writes each row's value for its eased weight.
  void (*deliver)(const TweenRows& rows, const float* eased, bool stepped);
};

LISSOM_ON_EACH_LEVEL(extern const RowKernels row_kernels)

const RowKernels& row_kernels_for(const CurveKernels& kernels);

} // namespace lissom::detail
