// A pass that the fused loop cannot run alone. It goes a block at a time: t is found once, and each output's values go
// through its steps while the block is in the cache.
#include "batch/kernels/numbers.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

LISSOM_KERNEL void copy_floats(const float* from, float* to, std::size_t count) {
  for_each_vector<short_unroll>(count, [&](auto vector) { vector.store(to, vector.load(from)); });
}

LISSOM_KERNEL void clamp_times(const float* from, float* t, std::size_t count) {
  for_each_vector<short_unroll>(count,
                                [=](auto vector) { math::clamp_unit(vector.load(from)).store(t + vector.index); });
}

LISSOM_INLINE bool needs_wide_times(CurveRef curve, const Times& times) {
  return times.is_wide() && curve.bare_table() != nullptr && curve.bare_table()->needs_wide_time;
}

/// Whether finding t may use the second plane of its spare scratch.
LISSOM_INLINE bool needs_spare(const Times& times) {
  return times.is_range() || (times.kind != Times::Kind::plain && !times.operands.are_floats);
}

/// Whether an output is of colors that need more than a blend of floats.
LISSOM_INLINE bool needs_planes(const Destination& output) {
  return output.channels() == 4 && (!output.operands.are_floats || !output.out.is_floats() || output.steps.has_scale ||
                                    output.steps.premultiplies || output.from.is_bytes() || output.to.is_bytes());
}

/// Whether the ends are the same for all elements, and none of their floats is huge.
LISSOM_INLINE bool has_modest_ends(const Destination& output) {
  if (!output.from.is_single() || !output.to.is_single()) return false;
  for (std::size_t k = 0; k < output.channels(); ++k)
    if (math::any_huge(output.from.value[k], output.to.value[k])) return false;
  return true;
}

using LerpKernel = decltype(&lerp_floats);

LISSOM_INLINE LerpKernel lerp_kernel_for(const Source& source, const Destination& output) {
  if (source.is_stepped) return lerp_steps;
  // Wide levels wait on memory, and gain nothing by skipping the test for huge ends.
  return reg::width <= 4 && has_modest_ends(output) ? lerp_modest_floats : lerp_floats;
}

class Stages {
public:
  /// One output may turn its t into its weights. Several share it, and each half of the scratch serves one purpose.
  LISSOM_INLINE explicit Stages(const Pass& pass)
      : pass_(pass), find_times_(time_kernel_for(*pass.times)),
        block_size_(pass.output_count == 1 ? block_size : half_block_size),
        weights_(times_.at + block_size - block_size_) {}

  LISSOM_INLINE void run() {
    const std::size_t count = pass_.outputs->out.count;
    bool has_fused_outputs = false;
    for (std::size_t i = 0; i < pass_.output_count; ++i) has_fused_outputs = has_fused_outputs || is_fused(i);
    for (std::size_t start = 0; start < count; start += block_size_) {
      const Block block{start, math::lesser(count - start, block_size_)};
      const float* t = times_of(*pass_.times, *pass_.sources, block, times_);
      if (has_fused_outputs) fused_block(pass_, block.start, block.count, t, take_spare());
      for (std::size_t i = 0; i < pass_.output_count; ++i)
        if (!is_fused(i)) write_output(pass_.sources[i], pass_.outputs[i], block, t);
    }
  }

private:
  [[nodiscard]] LISSOM_INLINE bool is_fused(std::size_t output) const {
    return pass_.sources[output].kind == Source::Kind::tables &&
           pass_.outputs[output].route != Destination::Route::staged;
  }

  /// Tables take a t that is clamped, and in scratch. That also keeps it from an output that overwrites the caller's.
  LISSOM_INLINE const float* times_of(const Times& times, const Source& source, Block block, float* scratch) {
    TimeKernel* find = &times == pass_.times ? find_times_ : time_kernel_for(times);
    const float* t = find(times, block.start, block.count, scratch, needs_spare(times) ? take_spare() : values());
    if (source.kind != Source::Kind::tables || times.is_life()) return t;
    clamp_times(t, scratch, block.count);
    return scratch;
  }

  LISSOM_INLINE void write_output(const Source& source, const Destination& output, Block block, const float* t) {
    const Destination::Steps& steps = output.steps;
    const Times& times = steps.has_times ? output.times : *pass_.times;
    if (steps.has_times) t = times_of(times, source, block, weights_);
    if (source.shape.channels > 1) return write_planes(source, output, block.start, block.count, t, take_spare());

    const bool is_bare = output.is_bare();
    // A table fills whole registers.
    const bool samples_in_place =
        is_bare && output.out.is_packed() && (source.kind != Source::Kind::tables || block.count == block.padded());
    float* weights = samples_in_place ? floats_to_write(output.out, block.start) : weights_;
    if (source.kind != Source::Kind::times) {
      sample(source, output, times, block, t, weights);
      t = weights;
    } else if (is_bare) {
      copy_floats(t, weights, block.count);
    }

    if (samples_in_place) return;
    if (is_bare) return scatter(weights, output.out, block);
    if (steps.has_blend_block) return output.blend_block(output, block.start, block.count, t);
    if (output.channels() == 1) return finish(source, output, block.start, block.count, t);
    if (needs_planes(output)) return write_planes(source, output, block.start, block.count, t, take_spare());
    finish_vectors(source, output, block.start, block.count, t);
  }

  LISSOM_INLINE static void sample_one(const Source& source, std::size_t which, const Times& times, Block block,
                                       const float* t, float* out) {
    if (source.kind == Source::Kind::tables) return read_numbers(*source.tables[which], t, block.count, out);
    const CurveRef curve = source.curves[which];
    if (needs_wide_times(curve, times)) [[unlikely]]
      return source.kernels->ease_at_wide_times(curve, times, block.start, block.count, out);
    source.kernels->ease_with(curve, t, out, block.count);
  }

  /// The numbers of a curve or a table, or of a pair.
  LISSOM_INLINE void sample(const Source& source, const Destination& output, const Times& times, Block block,
                            const float* t, float* out) {
    if (!source.shape.is_pair()) return sample_one(source, 0, times, block, t, out);
    float* first = take_spare() + block_size;
    float* second = first + block_size;
    sample_one(source, 0, times, block, t, first);
    sample_one(source, 1, times, block, t, second);
    lerp_floats(first, second, read(output.factor, block, values()), out, block.count);
  }

  /// A vector is taken as so many floats, each with the vector's weight.
  LISSOM_KERNEL void finish_vectors(const Source& source, const Destination& output, std::size_t start,
                                    std::size_t count, const float* weights) {
    for_each_block<wide_block_size>(count, [&](Block part) {
      finish(source, output, start + part.start, part.count,
             spread(weights + part.start, part.count, output.channels(), values()));
    });
  }

  /// The ends, the scale and the store. The last step writes packed floats in place.
  LISSOM_KERNEL void finish(const Source& source, const Destination& output, std::size_t start, std::size_t count,
                            const float* y) {
    const Block block{start, count};
    const std::size_t channels = output.channels();
    write(output.out, block, values(), [&](float* out) {
      if (output.steps.has_ends) {
        const float* from = read_end(output, output.from, block, spare_.plane(1));
        const float* to = read_end(output, output.to, block, spare_.plane(2));
        if (ends_of_ != &output) lerp_ = lerp_kernel_for(source, output);
        ends_of_ = &output;
        float* blended = output.steps.has_scale ? values() : out;
        lerp_(from, to, y, blended, count * channels);
        y = blended;
      }
      if (output.steps.has_scale) multiply_floats(y, read_scale(output.scale, block, channels), out, count * channels);
    });
  }

  /// An end that is one value for all stays in its scratch. No block is longer than one before it.
  LISSOM_INLINE const float* read_end(const Destination& output, const Operand& operand, Block block, float* scratch) {
    return operand.is_single() && ends_of_ == &output ? scratch : read(operand, block, scratch, output.channels());
  }

  /// With a number repeated for each float of a vector.
  LISSOM_INLINE const float* read_scale(const Operand& scale, Block block, std::size_t channels) {
    float* scratch = take_spare() + block_size;
    if (scale.is_single() || scale.format.channels == channels) return read(scale, block, scratch, channels);
    return spread(read(scale, block, scratch), block.count, channels, scratch + block_size);
  }

  /// The first of three planes is always free. The others keep an output's ends until something takes them.
  LISSOM_INLINE float* values() { return spare_; }
  LISSOM_INLINE float* take_spare() {
    ends_of_ = nullptr;
    return spare_;
  }

  Scratch<1> times_;
  Scratch<3> spare_;
  const Destination* ends_of_ = nullptr; // The output whose ends are in the scratch.
  LerpKernel lerp_ = nullptr;            // The one for those ends.
  const Pass& pass_;
  TimeKernel* find_times_;
  std::size_t block_size_;
  float* weights_; // An output's own t, and then a curve's values.
};

LISSOM_KERNEL void run_stages(const Pass& pass) {
  Stages stages(pass);
  stages.run();
}

/// Whether a pass is of one curve or none, to numbers or packed vectors, with no steps but two ends that are the same
/// for all.
LISSOM_INLINE bool is_plain_curve(const Pass& pass) {
  const Source& source = *pass.sources;
  const Destination& output = *pass.outputs;
  if (source.kind == Source::Kind::tables || source.shape.is_pair()) return false;
  const bool has_quick_vectors = spreads_by_picks && output.channels() <= 3 && output.out.is_packed();
  if (output.channels() != 1 && !has_quick_vectors) return false;
  if (source.kind == Source::Kind::curves && needs_wide_times(*source.curves, *pass.times)) return false;
  if (!output.steps.has_ends) return source.kind == Source::Kind::curves;
  return !source.is_stepped && !output.steps.has_blend_block && has_modest_ends(output);
}

/// That is the commonest pass, and its stages are so short that it would feel the decisions between them.
LISSOM_KERNEL void run_plain_curve(const Pass& pass) {
  const Source& source = *pass.sources;
  const Destination& output = *pass.outputs;
  const bool has_ends = output.steps.has_ends;
  const CurveRef curve = source.kind == Source::Kind::curves ? *source.curves : CurveRef{};
  const EaseKernel ease = source.kind == Source::Kind::curves ? source.kernels->kernel_for(curve) : nullptr;
  TimeKernel* find_times = time_kernel_for(*pass.times);
  Scratch<3> scratch;
  for_each_block(output.out.count, [&](Block block) {
    const float* t = find_times(*pass.times, block.start, block.count, scratch, scratch.plane(1));
    write(output.out, block, scratch, [&](float* out) {
      float* weights = has_ends ? scratch.at : out;
      // From scratch to scratch a kernel takes the padding along, which spares it a tail. A user's callable must not.
      const bool pads = t == scratch && weights == scratch && curve.family != loop_family;
      if (ease != nullptr) ease(curve, t, weights, pads ? block.padded() : block.count);
      if (!has_ends) return;
      const float* eased = ease != nullptr ? weights : t;
      if (output.channels() > 1) return lerp_constant_vectors(output, eased, out, block.count);
      lerp_constants(output.from.value[0], output.to.value[0], eased, out, block.count);
    });
  });
}

/// Whether a pass is a `lerp` from arrays of floats to another. That needs no scratch, and so no blocks.
LISSOM_INLINE bool is_packed_lerp(const Pass& pass) {
  const Times& times = *pass.times;
  const Destination& output = *pass.outputs;
  if (pass.sources->kind != Source::Kind::times || !output.steps.has_ends || output.channels() != 1) return false;
  return times.kind == Times::Kind::plain && !times.is_changed() && times.first.is_packed() && are_all_packed(output);
}

LISSOM_INLINE void run_packed_lerp(const Pass& pass) {
  const Destination& output = *pass.outputs;
  const float* t = members_in(pass.times->first).floats();
  if (output.steps.has_blend_block) return output.blend_block(output, 0, output.out.count, t);
  lerp_floats(members_in(output.from).floats(), members_in(output.to).floats(), t, members_in(output.out).floats(),
              output.out.count);
}

} // namespace

LISSOM_KERNEL void staged_pass(const Pass& pass) {
  if (is_plain_curve(pass))
    run_plain_curve(pass);
  else if (is_packed_lerp(pass))
    run_packed_lerp(pass);
  else
    run_stages(pass);
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
