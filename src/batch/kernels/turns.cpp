// Blends angles and rotations, the short way round.
#include "batch/kernels/stages.hpp"

#include <cstring>

namespace lissom::detail::LISSOM_LEVEL_NAME {

LISSOM_KERNEL void slerp_all(const float* from, const float* to, const float* t, float* out, std::size_t count) {
  using V = Lanes<1>;
  for_each_vector<1>(count, [&](auto vector) {
    const auto load = [vector](const float* rotations) {
      const reg::Quads numbers =
          reg::transpose(reg::load_records([&](std::size_t lane) { return rotations + 4 * vector.element(lane); }));
      Quaternion<V> rotation;
      for (std::size_t k = 0; k < 4; ++k) rotation.at[k].at[0] = numbers.at[k];
      return rotation;
    };
    const Quaternion<V> turned = slerp(load(from), load(to), vector.load(t));
    float packed[4 * reg::width];
    reg::store_records(
        packed, reg::transpose({{turned.at[0].at[0], turned.at[1].at[0], turned.at[2].at[0], turned.at[3].at[0]}}));
    std::memcpy(out + 4 * vector.index, packed, vector.size() * 4 * sizeof(float));
  });
}

LISSOM_KERNEL void lerp_angles(const float* from, const float* to, const float* t, float* out, std::size_t count,
                               Turning turning) {
  const auto turn_all = [&](bool ends_as_given) {
    for_each_vector<short_unroll>(count, [&]<class Vector>(Vector vector) {
      using V = typename Vector::V;
      const V start = vector.load(from);
      const V end = vector.load(to);
      const V weight = vector.load(t);
      const V turned = math::lerp<V, math::Sizes::none_huge>(start, nearest_turn(start, end), weight);
      vector.store(out, ends_as_given ? math::select(weight == V(1), end, turned) : turned);
    });
  };
  if (turning == Turning::angles)
    turn_all(true);
  else
    turn_all(false);
}

LISSOM_KERNEL void turn_block(Turning turning, const Destination& output, std::size_t first, std::size_t count,
                              const float* weights) {
  alignas(64) float scratch[2][half_block_size];
  const std::size_t step = are_all_packed(output) ? count : half_block_size / output.channels();
  for (std::size_t done = 0; done < count; done += step) {
    const Block block{first + done, math::lesser(count - done, step)};
    const float* from = read(output.from, block, scratch[0]);
    const float* to = read(output.to, block, scratch[1]);
    write(output.out, block, scratch[0], [&](float* out) {
      if (turning == Turning::rotations)
        slerp_all(from, to, weights + done, out, block.count);
      else
        lerp_angles(from, to, weights + done, out, block.count, turning);
    });
  }
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
