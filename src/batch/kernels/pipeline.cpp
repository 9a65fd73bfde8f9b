// A batch job, one block at a time: find t, run the source, and finish.
#include "batch/kernels/stages.hpp"
#include "curve/wide_time.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

/// Keyframes wrap a time in double before it is rounded. Those that lie far from 0 cannot do with a float at all.
LISSOM_KERNEL void ease_at_wide_times(CurveRef keyframes, const Operand& times, Block block, float* out) {
  const Table& table = *static_cast<const Table*>(keyframes.object);
  double wide[block_size];
  load_doubles(times, block, wide);
  Scratch narrow;
  if (narrow_key_times(table, wide, narrow, block.count))
    kernels.ease_with(keyframes, narrow, out, block.count);
  else
    ease_keys_in_double(table, wide, out, block.count);
}

LISSOM_INLINE bool needs_wide_times(CurveRef curve, const Times& times) {
  const bool is_wide = times.kind == Times::Kind::plain && times.first.format == Format::double1;
  return is_wide && curve.family == table_family && curve.mirrors == 0 &&
         static_cast<const Table*>(curve.object)->needs_wide_time;
}

/// One block of a job, on its way through the stages.
class Pipeline {
public:
  LISSOM_INLINE explicit Pipeline(const Job& job) : job_(job) {}

  LISSOM_INLINE void run(Block block) {
    block_ = block;
    const float* t = load_times();
    switch (job_.finish) {
    case Finish::store: return write_floats([&](float* out) { store_weights(t, out); });
    case Finish::bytes:
      return write_floats([&](float* out) { sample_bytes(*job_.gradients[0], t, out, count_for(t, out)); });
    case Finish::colors:
    case Finish::shaded_colors: return finish_colors(job_, block, weights_at(t));
    case Finish::blend_by_caller: return job_.blend_block(job_, block.start, block.count, weights_at(t));
    default: return blend(weights_at(t));
    }
  }

private:
  /// In the caller's own array if they are there already.
  LISSOM_INLINE const float* load_times() {
    if (job_.times->kind == Times::Kind::plain) return read(job_.times->first, block_, values_);
    compute_times(*job_.times, block_.start, block_.count, values_);
    return values_;
  }

  /// A kernel that goes from scratch to scratch takes the padding along, which spares it a tail.
  LISSOM_INLINE std::size_t count_for(const float* in, const float* out) {
    return in == values_ && out == values_ ? block_.padded() : block_.count;
  }

  LISSOM_INLINE void ease(CurveRef curve, const float* t, float* out) {
    if (needs_wide_times(curve, *job_.times)) return ease_at_wide_times(curve, job_.times->first, block_, out);
    // A user's callable sees only the user's elements.
    kernels.ease_with(curve, t, out, curve.family == loop_family ? block_.count : count_for(t, out));
  }

  LISSOM_INLINE void store_weights(const float* t, float* out) {
    if (job_.source == Source::curve) {
      ease(job_.curves[0], t, out);
    } else if (job_.source == Source::two_curves) {
      Scratch<3> parts;
      ease(job_.curves[0], t, parts.plane(0));
      ease(job_.curves[1], t, parts.plane(1));
      lerp_floats(parts.plane(0), parts.plane(1), read(*job_.factor, block_, parts.plane(2)), out, block_.count);
    } else {
      for_each_vector<short_unroll>(block_.count, [&](auto vector) { vector.store(out, vector.load(t)); });
    }
  }

  /// t after the job's curves, if it has any.
  LISSOM_INLINE const float* weights_at(const float* t) {
    if (job_.source != Source::curve && job_.source != Source::two_curves) return t;
    store_weights(t, values_);
    return values_;
  }

  /// For an output of four bytes to an element.
  template <class Fill> LISSOM_INLINE void write_floats(const Fill& fill) {
    write(*job_.out, block_, values_, 1, fill);
  }

  [[nodiscard]] LISSOM_INLINE bool has_constant_ends() const {
    return job_.finish == Finish::blend && job_.out->format == Format::float1 && job_.from->is_single() &&
           job_.to->is_single() && !math::any_huge(job_.from->value[0], job_.to->value[0]);
  }

  /// An end that is one value for all is repeated into its scratch by the first block, and stays there.
  LISSOM_INLINE const float* read_end(const Operand& end, float* scratch) {
    return end.is_single() && block_.start > 0 ? scratch : read(end, block_, scratch, floats_in(job_.out->format));
  }

  LISSOM_INLINE void blend(const float* weights) {
    if (has_constant_ends())
      return write_floats(
          [&](float* out) { lerp_constants(job_.from->value[0], job_.to->value[0], weights, out, block_.count); });
    const float* from = read_end(*job_.from, from_);
    const float* to = read_end(*job_.to, to_);
    const Format format = job_.out->format;
    Scratch<4> blended;
    write(*job_.out, block_, blended, floats_in(format),
          [&](float* out) { blend_values(from, to, weights, out, block_.count, format, job_.finish); });
  }

  Scratch<1> values_; // Holds t, then the weights, and then any floats on their way out.
  Scratch<4> from_;
  Scratch<4> to_;
  const Job& job_;
  Block block_{};
};

LISSOM_KERNEL void run_job(const Job& job) {
  Pipeline pipeline(job);
  for_each_block(job.out->count, [&pipeline](Block block) { pipeline.run(block); });
}

} // namespace

constinit const Kernels kernels = {
    SimdLevel::LISSOM_LEVEL_NAME, &ease_kernels, ease_nested, run_job, follow_job, spring_job};

} // namespace lissom::detail::LISSOM_LEVEL_NAME
