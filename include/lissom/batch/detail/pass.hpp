// What a batch call hands to the compiled library: a pass over the elements, with a source for each output. An Effect
// has a source for each track, and `ease`, `sample` and `lerp` have one.
#pragma once

#include <lissom/batch/detail/destination.hpp>
#include <lissom/batch/detail/palette.hpp>
#include <lissom/curve/detail/curve_ref.hpp>

namespace lissom::detail {

struct CurveKernels;

/// What turns t into a value. A pair uses both of its tables or curves.
struct Source {
  enum class Kind : unsigned char { times, curves, tables };

  Kind kind;
  Shape shape;
  bool is_stepped = false;      // See math::mend_step.
  const Table* tables[2] = {};  // Each covers [0, 1]; see Table::cells.
  const Table* bytes = nullptr; // See byte_table_of.
  Palette palette{};
  const CurveRef* curves = nullptr;
  const CurveKernels* kernels = nullptr; // By a pointer, so that a program without such curves does not link them.
};

/// Of the table that a fused output reads. A gradient that is too bright for a table of bytes is deeper than any.
LISSOM_INLINE int depth_for(const Source& source, const Destination& output) {
  if (output.route != Destination::Route::bytes) return source.tables[0]->depth;
  return source.bytes != nullptr ? source.bytes->depth : (std::numeric_limits<int>::max)();
}

/// At least one output, each of which matches its source. All lengths agree.
struct Pass {
  const Times* times;
  const Source* sources;
  const Destination* outputs;
  std::size_t output_count;
  int depth = 0; // Of the deepest table that a fused output reads.
};

// Unlike run_staged, these need simple times and fused outputs. They run on the present SIMD level.
void run_contiguous(const Pass& pass);
void run_strided(const Pass& pass);

/// Picks the quickest way through a pass over tables. It is inline because the types of a call mostly decide it.
class PassPlan {
public:
  LISSOM_INLINE explicit PassPlan(const Times& times) : is_contiguous_(times.operands.are_contiguous) {}

  LISSOM_INLINE void add(const Source& source, const Destination& output) {
    is_fused_ = is_fused_ && output.route != Destination::Route::staged;
    if (is_fused_) depth_ = math::greater(depth_, depth_for(source, output));
    is_contiguous_ = is_contiguous_ && output.operands.are_contiguous;
  }

  /// Where the types of a call's outputs rule the stages out, a program does not link them.
  template <bool MayBeStaged = true> LISSOM_INLINE void run(Pass pass) const {
    pass.depth = depth_;
    if constexpr (MayBeStaged)
      if (!is_fused_) return run_staged(pass);
    if (pass.times->stages != nullptr)
      pass.times->stages(pass);
    else if (is_contiguous_)
      run_contiguous(pass);
    else
      run_strided(pass);
  }

private:
  bool is_fused_ = true;
  bool is_contiguous_;
  int depth_ = 0;
};

/// Checks the lengths, and runs a pass with one output.
LISSOM_INLINE void run_single(const Source& source, const Times& times, const Destination& output) {
  if (!require(times.operands.fits(output.out.count) && output.operands.lengths_agree, unequal_lengths)) return;
  if (source.kind != Source::Kind::tables) return run_staged({&times, &source, &output, 1});
  PassPlan plan(times);
  plan.add(source, output);
  plan.run({&times, &source, &output, 1});
}

} // namespace lissom::detail
