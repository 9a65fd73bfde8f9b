// What a batch call hands to the compiled library: a pass over the elements, with a source for each output. An Effect
// has a source for each track, and `ease`, `sample` and `lerp` have one.
#pragma once

#include <lissom/batch/detail/destination.hpp>
#include <lissom/batch/detail/palette.hpp>
#include <lissom/curve/detail/curve_ref.hpp>

namespace lissom::detail {

struct CurveKernels;

/// Two to four tracks of numbers, as the channels of one table. They share a search, and a register sums all of them
/// for one element. That is the quickest way for a level that cannot pick among so many pieces in registers.
struct Bundle {
  const Table* table = nullptr;
  std::size_t tracks[4] = {}; // Each channel's place in the pass.
  std::size_t track_count = 0;
  int pieces = 0; // Of all the tracks' own tables.
};

/// What turns t into a value. A pair uses both of its tables or curves.
struct Source {
  enum class Kind : unsigned char { times, curves, tables };

  Kind kind;
  Shape shape;
  bool is_stepped = false;      // See math::mend_step.
  const Table* tables[2] = {};  // Each covers [0, 1]; see Table::cells.
  const Table* bytes = nullptr; // See byte_table_of.
  Palette palette{};
  const Bundle* bundle = nullptr;
  const CurveRef* curves = nullptr;
  const CurveKernels* kernels = nullptr; // By a pointer, so that a program without such curves does not link them.
};

/// At least one output, each of which matches its source. All lengths agree.
struct Pass {
  const Times* times;
  const Source* sources;
  const Destination* outputs;
  std::size_t output_count;
};

/// Unlike run_staged, it needs simple times, and outputs that are not staged.
void run_fused(const Pass& pass);

/// For a pass over tables with no staged output.
LISSOM_INLINE void run_by_times(const Pass& pass) {
  if (pass.times->stages != nullptr)
    pass.times->stages(pass);
  else
    run_fused(pass);
}

/// Checks the lengths, and runs a pass with one output.
LISSOM_INLINE void run_single(const Source& source, const Times& times, const Destination& output) {
  if (!require(times.fits(output.out.count) && output.operands.lengths_agree, unequal_lengths)) return;
  const Pass pass{&times, &source, &output, 1};
  if (source.kind != Source::Kind::tables || output.route == Destination::Route::staged)
    run_staged(pass);
  else
    run_by_times(pass);
}

} // namespace lissom::detail
