// The last stage for colors, which pass through it as a plane for each channel.
#include "batch/kernels/stages.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

/// To four planes, scaled so that a full channel is `white`.
LISSOM_KERNEL void load_colors(const Operand& operand, Block block, float white, float* planes) {
  using V = Lanes<1>;
  const float divisor = operand.format == Format::rgba8 ? 255 / white : 1;
  const auto put = [planes, divisor](std::size_t channel, std::size_t index, V x) {
    const V scaled = divisor == 1 ? x : x / V(divisor);
    scaled.store(planes + channel * block_size + index);
  };
  if (operand.is_single()) {
    for (std::size_t channel = 0; channel < 4; ++channel) {
      put(channel, 0, V(operand.value[channel]));
      const V value = V::load(planes + channel * block_size);
      for (std::size_t i = reg::width; i < block.count; i += reg::width) value.store(planes + channel * block_size + i);
    }
  } else if (operand.format == Format::rgba8) {
    const float* packed = read(operand, block, planes);
    for_each_vector<1>(block.count, [&](auto vector) {
      const reg::Ints bytes = reg::as_ints(vector.load(packed).at[0]);
      for (std::size_t channel = 0; channel < 4; ++channel)
        put(channel, vector.index, V::make([&](std::size_t) {
              return reg::to_floats((bytes >> static_cast<int>(8 * channel)) & reg::Ints(255));
            }));
    });
  } else {
    const char* first = address_of(operand, block.start);
    for_each_vector<1>(block.count, [&, stride = operand.stride](auto vector) {
      const reg::Quads quads = reg::load_quads(
          [&](std::size_t lane) { return reinterpret_cast<const float*>(first + vector.element(lane) * stride); });
      for (std::size_t channel = 0; channel < 4; ++channel)
        reg::store(planes + channel * block_size + vector.index, quads.at[channel]);
    });
  }
}

LISSOM_KERNEL void shade(const Shading& shading, Block block, float* planes) {
  Scratch<4> tint;
  const bool tints = shading.tints;
  if (tints) load_colors(shading.tint, block, 1, tint);
  for (std::size_t index = 0; index < block.count; index += reg::width) {
    const FullVector<1> vector{index};
    const auto tinted = [&](std::size_t channel) {
      const Lanes<1> value = vector.load(planes + channel * block_size);
      return tints ? value * vector.load(tint.plane(channel)) : value;
    };
    const Lanes<1> alpha = tinted(3);
    for (std::size_t channel = 0; channel < 3; ++channel)
      vector.store(planes + channel * block_size, shading.premultiplies ? tinted(channel) * alpha : tinted(channel));
    vector.store(planes + 3 * block_size, alpha);
  }
}

LISSOM_INLINE void lerp_planes(Scratch<4>& colors, Scratch<4>& others, const float* weights, std::size_t count) {
  for (std::size_t channel = 0; channel < 4; ++channel)
    lerp_floats(colors.plane(channel), others.plane(channel), weights, colors.plane(channel), count);
}

/// The value of a full channel in the planes. Bytes blend as the whole numbers that they are, as in the scalar lerp.
LISSOM_INLINE float white_of(const Job& job) {
  if (job.has_gradient() || job.finish == Finish::shaded_colors) return 1;
  return job.from->format == Format::rgba8 && job.to->format == Format::rgba8 && job.out->format == Format::rgba8 ? 255
                                                                                                                  : 1;
}

} // namespace

LISSOM_KERNEL void finish_colors(const Job& job, Block block, const float* weights) {
  Scratch<4> colors;
  Scratch<4> others;
  const float white = white_of(job);
  if (job.source == Source::gradient) {
    sample_planes(*job.gradients[0], weights, colors, block.count);
  } else if (job.source == Source::two_gradients) {
    sample_planes(*job.gradients[0], weights, colors, block.count);
    sample_planes(*job.gradients[1], weights, others, block.count);
    Scratch factors;
    lerp_planes(colors, others, read(*job.factor, block, factors), block.count);
  } else {
    load_colors(*job.from, block, white, colors);
    load_colors(*job.to, block, white, others);
    lerp_planes(colors, others, weights, block.count);
  }
  if (job.finish == Finish::shaded_colors) shade(*job.shading, block, colors);
  store_colors(colors, *job.out, block, white, others);
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
