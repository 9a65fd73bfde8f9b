// Colors with steps of their own: ends, a blend of two gradients, a tint or premultiplication. They go through those
// as a plane for each channel. Vectors from a table come this way too, as colors with channels to spare.
#include "batch/kernels/colors.hpp"
#include "batch/kernels/ends.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

using Four = Lanes<4>;

LISSOM_INLINE Four unpack(reg::Floats words, ChannelOrder places, float divisor) {
  const auto channel = [&](int k) {
    const auto shift = static_cast<int>(8 * (places >> (8 * k) & 3));
    return reg::to_floats((reg::as_ints(words) >> shift) & reg::Ints(255));
  };
  const Four bytes = lanes_of({{channel(0), channel(1), channel(2), channel(3)}});
  return divisor == 1 ? bytes : bytes / Four(divisor);
}

LISSOM_INLINE Four weights_at(const float* weights, std::size_t index, std::size_t count) {
  return lanes_of(in_each_plane(TailVector{index, count - index}.load(weights).at[0]));
}

LISSOM_KERNEL void blend_planes(float* planes, const float* others, const float* weights, std::size_t count) {
  for (std::size_t i = 0; i < count; i += reg::width) {
    Two<Four> ends{lanes_of(load_planes(planes + i)), lanes_of(load_planes(others + i))};
    store_planes(planes + i, quads_of(lerp_ends(ends, false, weights_at(weights, i, count))));
  }
}

/// What an operand does to the planes.
enum class Use : unsigned char { replace, blend, multiply };

/// A part of a block, on its way through the steps.
class Planes {
public:
  /// A full channel is 1. But bytes that are only blended stay the whole numbers that they are, as in the scalar lerp.
  LISSOM_INLINE Planes(Block block, bool stay_whole, float* scratch)
      : block_(block), stay_whole_(stay_whole), planes_(scratch), spare_(scratch + 4 * plane_size) {}

  LISSOM_INLINE void sample(const Source& source, const Destination& output, const float* t) const {
    read_planes(*source.tables[0], t, block_.count, planes_);
    if (!source.shape.is_pair()) return;
    // A pair's parts are half as long, so the second gradient goes in the far half of each plane.
    float* others = planes_ + plane_size / 2;
    read_planes(*source.tables[1], t, block_.count, others);
    blend_planes(planes_, others, read(output.factor, block_, spare_), block_.count);
  }

  /// `weights` is for Use::blend.
  LISSOM_KERNEL void apply(const Operand& operand, Use use, const float* weights) const {
    float* planes = planes_;
    const std::size_t count = block_.count;
    const bool are_bytes = stay_whole_;
    const auto for_each_color = [=](const auto& color_at) {
      for (std::size_t i = 0; i < count; i += reg::width) {
        Four color = color_at(i);
        if (use == Use::multiply) color *= lanes_of(load_planes(planes + i));
        if (use == Use::blend) {
          Two<Four> ends{lanes_of(load_planes(planes + i)), color};
          Four weight = weights_at(weights, i, count);
          color = are_bytes ? math::lerp<Four, math::Sizes::none_huge>(ends.first, ends.second, weight)
                            : lerp_ends(ends, false, weight);
        }
        store_planes(planes + i, quads_of(color));
      }
    };
    const bool is_bytes = operand.is_bytes();
    const float divisor = is_bytes && !stay_whole_ ? 255 : 1;
    if (operand.is_single()) {
      Four each = Four::make([&](std::size_t k) { return reg::Floats(operand.value[k] / divisor); });
      for_each_color([&each](std::size_t /*i*/) { return each; });
    } else if (is_bytes || operand.format.channels == 1) {
      const float* words = is_bytes ? read_words(operand) : read(operand, block_, spare_);
      for_each_color([=, places = operand.format.inverse_order()](std::size_t i) {
        const reg::Floats x = TailVector{i, count - i}.load(words).at[0];
        return is_bytes ? unpack(x, places, divisor) : lanes_of(in_each_plane(x));
      });
    } else {
      const Members colors = operand.is_floats() ? input_members(operand).from(block_.start)
                                                 : members_at(read(operand, block_, spare_), 4 * sizeof(float));
      for_each_color([=](std::size_t i) {
        const auto place = [=](std::size_t lane) {
          return colors.first + math::lesser(i + lane, count - 1) * colors.stride;
        };
        return lanes_of(reg::transpose(reg::load_records(place)));
      });
    }
  }

  LISSOM_INLINE void premultiply() const {
    for (std::size_t i = 0; i < block_.count; i += reg::width) {
      const reg::Floats alpha = reg::load(planes_ + 3 * plane_size + i);
      for (std::size_t k = 0; k < 3 * plane_size; k += plane_size)
        reg::store(planes_ + k + i, reg::load(planes_ + k + i) * alpha);
    }
  }

  LISSOM_INLINE void store_bytes(const Operand& out) const {
    const ByteRounding rounding = stay_whole_ ? from_byte_scale : from_unit_scale;
    const bool is_direct =
        members_in(out).is_array() && out.format.order == rgba_order && block_.count == block_.padded();
    float* words = is_direct ? floats_to_write(out, block_.start) : spare_;
    const float* planes = planes_;
    const std::size_t count = block_.count;
    for (std::size_t i = 0; i < count; i += reg::width)
      reg::store(words + i, reg::pack_planes(ready_for_bytes(load_planes(planes + i), rounding)));
    if (!is_direct) store_words(words, out, block_);
  }

  LISSOM_INLINE void store_floats(const Operand& out) const {
    const bool is_direct = out.is_packed() && out.format.channels == 4 && block_.count == block_.padded();
    for_each_block<wide_block_size>(block_.count, [&](Block part) {
      const Block place{block_.start + part.start, part.count};
      float* records = is_direct ? floats_to_write(out, place.start) : spare_;
      for (std::size_t i = 0; i < part.count; i += reg::width)
        reg::store_records(records + 4 * i, reg::transpose(load_planes(planes_ + part.start + i)));
      if (is_direct) return;
      const std::size_t bytes = out.format.channels * sizeof(float);
      if (out.is_floats())
        return copy_strided(records, 4 * sizeof(float), bytes_to_write(out, place.start), out.stride, bytes,
                            part.count);
      // Such an output's parts are no longer than this one, so the planes are free.
      copy_strided(records, 4 * sizeof(float), planes_, bytes, bytes, part.count);
      scatter(planes_, out, place);
    });
  }

private:
  [[nodiscard]] LISSOM_INLINE const float* read_words(const Operand& bytes) const {
    const char* first = address_of(bytes, block_.start);
    if (members_in(bytes).is_array()) return reinterpret_cast<const float*>(first);
    gather_words(first, bytes.stride, block_.count, spare_);
    return spare_;
  }

  Block block_;
  bool stay_whole_;
  float* planes_;
  float* spare_; // One block of floats.
};

LISSOM_INLINE bool is_converted(const Operand& operand) { return !operand.is_floats() && !operand.is_bytes(); }

} // namespace

LISSOM_KERNEL void write_planes(const Source& source, const Destination& output, std::size_t start, std::size_t count,
                                const float* t, float* scratch) {
  const Destination::Steps& steps = output.steps;
  const bool stay_whole = steps.has_ends && output.from.is_bytes() && output.to.is_bytes() && output.out.is_bytes() &&
                          !steps.has_scale && !steps.premultiplies;
  const bool converts = is_converted(output.out) || (steps.has_scale && is_converted(output.scale)) ||
                        (steps.has_ends && (is_converted(output.from) || is_converted(output.to)));
  const std::size_t step = converts || (source.shape.is_pair() && !steps.has_ends) ? wide_block_size : plane_size;
  for (std::size_t done = 0; done < count; done += step) {
    Planes planes({start + done, math::lesser(count - done, step)}, stay_whole, scratch);
    if (steps.has_ends) {
      planes.apply(output.from, Use::replace, nullptr);
      planes.apply(output.to, Use::blend, t + done);
    } else {
      planes.sample(source, output, t + done);
    }
    if (steps.has_scale) planes.apply(output.scale, Use::multiply, nullptr);
    if (steps.premultiplies) planes.premultiply();
    if (output.out.is_bytes())
      planes.store_bytes(output.out);
    else
      planes.store_floats(output.out);
  }
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
