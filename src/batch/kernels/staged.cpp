// A pass that the fused loop cannot run alone. It goes a block at a time: t is found once, and each output's values go
// through its steps while the block is in the cache.
#include "batch/kernels/stages.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

/// Reads a table into packed floats.
LISSOM_KERNEL void read_table(const Table* table, std::uint16_t channels, const float* t, float* values,
                              std::size_t count) {
  const Source source{.kind = Source::Kind::tables, .shape = {channels}, .tables = {table}};
  const Destination output(
      Operand{{values}, channels * sizeof(float), count, format_with(NumberType::float32, channels)});
  fused_block({nullptr, &source, &output, 1, table->depth}, 0, count,
              const_cast<float*>(t)); // NOLINT(*-const-cast): a t that is known is only read
}

class Stages {
public:
  /// One output may turn its t into its weights. Several share it, and each half of the scratch serves one purpose.
  LISSOM_INLINE explicit Stages(const Pass& pass)
      : pass_(pass), block_size_(pass.output_count == 1 ? block_size : block_size / 2),
        weights_(times_.at + block_size - block_size_) {}

  LISSOM_INLINE void run() {
    const std::size_t count = pass_.outputs->out.count;
    for (std::size_t start = 0; start < count; start += block_size_) {
      const Block block{start, math::lesser(count - start, block_size_)};
      const float* t = times_of(*pass_.times, *pass_.sources, block, times_);
      for (std::size_t i = 0; i < pass_.output_count;) {
        const Pass fused = fused_outputs_from(i);
        if (fused.output_count > 0)
          fused_block(fused, block.start, block.count, times_);
        else
          write_output(pass_.sources[i], pass_.outputs[i], block, t);
        i += math::greater<std::size_t>(fused.output_count, 1);
      }
    }
  }

private:
  /// As many as follow each other.
  [[nodiscard]] LISSOM_INLINE Pass fused_outputs_from(std::size_t first) const {
    Pass fused{pass_.times, pass_.sources + first, pass_.outputs + first, 0};
    for (std::size_t i = first; i < pass_.output_count; ++i) {
      if (pass_.sources[i].kind != Source::Kind::tables || pass_.outputs[i].route == Destination::Route::staged) break;
      fused.depth = math::greater(fused.depth, depth_for(pass_.sources[i], pass_.outputs[i]));
      ++fused.output_count;
    }
    return fused;
  }

  LISSOM_KERNEL static void copy(const float* from, float* to, std::size_t count) {
    for_each_vector<short_unroll>(count, [&](auto vector) { vector.store(to, vector.load(from)); });
  }

  /// Tables take a t that is clamped, and in scratch. That also keeps it from an output that overwrites the caller's.
  LISSOM_INLINE const float* times_of(const Times& times, const Source& source, Block block, float* scratch) {
    if (times.is_range()) ends_of_ = nullptr;
    const float* t =
        times.kind == Times::Kind::plain && !times.is_changed()
            ? read(times.first, block, scratch)
            : find_times(times, block.start, block.count, scratch, times.is_range() ? ends_.at : values_.at);
    if (source.kind != Source::Kind::tables || times.is_life()) return t;
    clamp_times(t, block.count, scratch);
    return scratch;
  }

  LISSOM_INLINE void write_output(const Source& source, const Destination& output, Block block, const float* t) {
    const Times& times = output.steps.has_times ? output.times : *pass_.times;
    if (output.steps.has_times) t = times_of(times, source, block, weights_);
    if (source.shape.channels == 1) {
      if (!output.steps.has_ends && !output.steps.has_scale)
        return write(output.out, block, weights_, [&](float* out) { sample(source, output, times, block, t, out); });
      if (source.kind != Source::Kind::times) {
        sample(source, output, times, block, t, weights_);
        t = weights_;
      }
      if (output.steps.has_blend_block) return output.blend_block(output, block.start, block.count, t);
    }
    const std::size_t step = output.channels() == 1 ? block_size : wide_block_size;
    for (std::size_t done = 0; done < block.count; done += step) {
      const Block part{block.start + done, math::lesser(block.count - done, step)};
      if (source.shape.channels > 1) sample(source, output, times, part, t + done, values_);
      finish(source, output, part,
             source.shape.channels > 1 ? values_ : spread(t + done, part.count, output.channels(), values_));
    }
  }

  /// The source's values at t.
  LISSOM_KERNEL void sample(const Source& source, const Destination& output, const Times& times, Block block,
                            const float* t, float* values) {
    const auto sample_one = [&](std::size_t which, float* out) {
      if (source.kind == Source::Kind::curves)
        source.ease(source.curves[which], times, block.start, block.count, t, out);
      else if (source.kind == Source::Kind::tables)
        read_table(source.tables[which], source.shape.channels, t, out, block.count);
      else
        copy(t, out, block.count);
    };
    if (!source.shape.is_pair()) return sample_one(0, values);
    ends_of_ = nullptr;
    sample_one(0, ends_.plane(0));
    sample_one(1, ends_.plane(1));
    lerp_floats(ends_.plane(0), ends_.plane(1), read_spread(output.factor, block, source.shape.channels, values_),
                values, block.count * source.shape.channels);
  }

  /// An operand of one number to an element, with that number repeated for each channel.
  LISSOM_KERNEL static const float* read_spread(const Operand& operand, Block block, std::size_t channels,
                                                float* scratch) {
    if (channels == 1) return read(operand, block, scratch);
    alignas(64) float numbers[wide_block_size];
    return spread(read(operand, block, numbers), block.count, channels, scratch);
  }

  /// Bytes are divided so that a full channel is 1, unless they are to stay whole.
  LISSOM_INLINE static const float* read_values(const Operand& operand, Block block, std::size_t channels,
                                                bool stay_whole, float* scratch) {
    if (operand.format.channels < channels && !operand.is_single())
      return read_spread(operand, block, channels, scratch);
    const float* values = read(operand, block, scratch, channels);
    if (operand.format.type == NumberType::channel8 && !stay_whole)
      divide_floats(scratch, 255, scratch, block.count * channels);
    return values;
  }

  /// Bytes blend as the whole numbers that they are, as in the scalar lerp.
  LISSOM_INLINE static bool stays_in_bytes(const Destination& output) {
    const auto is_bytes = [](const Operand& operand) { return operand.format.type == NumberType::channel8; };
    return is_bytes(output.out) && output.steps.has_ends && is_bytes(output.from) && is_bytes(output.to) &&
           !output.steps.has_scale && !output.steps.premultiplies;
  }

  LISSOM_INLINE void blend_ends(const Source& source, const Destination& output, Block block, const float* weights,
                                float* out) {
    const std::size_t channels = output.channels();
    const std::size_t floats = block.count * channels;
    if (channels == 1 && !source.is_stepped && output.from.is_single() && output.to.is_single() &&
        !math::any_huge(output.from.value[0], output.to.value[0]))
      return lerp_constants(output.from.value[0], output.to.value[0], weights, out, floats);
    // An end that is one value for all stays in its scratch. No block is longer than one before it.
    const auto read_end = [&](const Operand& end, float* scratch) -> const float* {
      if (end.is_single() && ends_of_ == &output) return scratch;
      return read_values(end, block, channels, stays_in_bytes(output), scratch);
    };
    const float* from = read_end(output.from, ends_.plane(0));
    const float* to = read_end(output.to, ends_.plane(1));
    ends_of_ = &output;
    if (source.is_stepped && output.out.format.type != NumberType::channel8)
      lerp_steps(from, to, weights, out, floats);
    else
      lerp_floats(from, to, weights, out, floats);
  }

  /// The steps after the source, and the store. The last step writes packed floats in place.
  LISSOM_INLINE void finish(const Source& source, const Destination& output, Block block, const float* values) {
    const Destination::Steps steps = output.steps;
    const std::size_t floats = block.count * output.channels();
    float* const last = output.out.is_packed() ? floats_to_write(output.out, block.start) : values_.at;
    if (steps.has_ends) {
      float* out = steps.has_scale || steps.premultiplies ? values_.at : last;
      blend_ends(source, output, block, values, out);
      values = out;
    }
    if (steps.has_scale) {
      float* out = steps.premultiplies ? values_.at : last;
      ends_of_ = nullptr;
      multiply_floats(values, read_values(output.scale, block, output.channels(), false, ends_), out, floats);
      values = out;
    }
    if (steps.premultiplies)
      premultiply_floats(values, last, floats);
    else if (values != last)
      copy(values, last, floats);

    if (output.out.format.type == NumberType::channel8) {
      round_to_bytes(values_, block.count, stays_in_bytes(output) ? from_byte_scale : from_unit_scale);
      store_words(values_, output.out, block);
    } else if (last == values_.at) {
      scatter(values_, output.out, block);
    }
  }

  Scratch<1> times_;
  Scratch<1> values_;
  Scratch<2> ends_;                      // Or a pair's two values, or a scale.
  const Destination* ends_of_ = nullptr; // The output whose ends those are.
  const Pass& pass_;
  std::size_t block_size_;
  float* weights_; // An output's own t, and then a curve's values.
};

} // namespace

LISSOM_KERNEL void staged_pass(const Pass& pass) {
  Stages stages(pass);
  stages.run();
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
