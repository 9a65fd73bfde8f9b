// The stage that blends each element's two ends by its weight.
#include "batch/kernels/stages.hpp"

#include <cstring>

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

LISSOM_KERNEL void lerp_steps(const float* from, const float* to, const float* t, float* out, std::size_t count) {
  for_each_vector<1>(count, [&](auto vector) {
    const auto start = vector.load(from);
    const auto end = vector.load(to);
    vector.store(out, math::mend_step(math::lerp(start, end, vector.load(t)), start, end));
  });
}

/// An Angle ends on the very number that it was given, and plain radians do not.
template <bool EndsAsGiven>
LISSOM_KERNEL void lerp_angles(const float* from, const float* to, const float* t, float* out, std::size_t count) {
  for_each_vector<short_unroll>(count, [&]<class Vector>(Vector vector) {
    using V = typename Vector::V;
    const V start = vector.load(from);
    const V end = vector.load(to);
    const V weight = vector.load(t);
    const V turned = math::lerp<V, math::Sizes::none_huge>(start, nearest_turn(start, end), weight);
    vector.store(out, EndsAsGiven ? math::select(weight == V(1), end, turned) : turned);
  });
}

LISSOM_KERNEL void slerp_all(const float* from, const float* to, const float* t, float* out, std::size_t count) {
  using V = Lanes<1>;
  for_each_vector<1>(count, [&](auto vector) {
    const auto load = [vector](const float* rotations) {
      const reg::Quads numbers =
          reg::load_quads([&](std::size_t lane) { return rotations + 4 * vector.element(lane); });
      Quaternion<V> rotation;
      for (std::size_t k = 0; k < 4; ++k) rotation.at[k].at[0] = numbers.at[k];
      return rotation;
    };
    const Quaternion<V> turned = slerp(load(from), load(to), vector.load(t));
    float packed[4 * reg::width];
    reg::store_quads(packed, {{turned.at[0].at[0], turned.at[1].at[0], turned.at[2].at[0], turned.at[3].at[0]}});
    std::memcpy(out + 4 * vector.index, packed, vector.size() * 4 * sizeof(float));
  });
}

/// Repeats each t for the floats of its vector.
template <std::size_t Floats> LISSOM_KERNEL void spread(const float* t, float* repeated, std::size_t count) {
  if constexpr (reg::width <= reg::quick_picks && reg::width > 1) {
    static constexpr auto pattern = [] {
      struct {
        float at[Floats * reg::width];
      } lanes{};
      for (std::size_t i = 0; i < Floats * reg::width; ++i)
        lanes.at[i] = static_cast<float>(i / Floats); // NOLINT(*-integer-division)
      return lanes;
    }();
    for_each_vector<1>(count, [&](auto vector) {
      alignas(64) float weights[reg::width];
      vector.load(t).store(weights);
      for (std::size_t part = 0; part < Floats * reg::width; part += reg::width)
        reg::store(repeated + Floats * vector.index + part,
                   reg::pick<reg::width>(weights, reg::to_ints(reg::load(pattern.at + part))));
    });
  } else {
    for (std::size_t i = 0; i < count; ++i)
      for (std::size_t k = 0; k < Floats; ++k) repeated[Floats * i + k] = t[i];
  }
}

} // namespace

LISSOM_KERNEL void lerp_constants(float from, float to, const float* t, float* out, std::size_t count) {
  for_each_vector<long_unroll>(count, [&]<class Vector>(Vector vector) {
    using V = typename Vector::V;
    vector.store(out, math::lerp<V, math::Sizes::none_huge>(V(from), V(to), vector.load(t)));
  });
}

LISSOM_KERNEL void lerp_floats(const float* from, const float* to, const float* t, float* out, std::size_t count) {
  const auto blend = [&]<class Vector>(Vector vector, auto sizes) {
    vector.store(out, math::lerp<typename Vector::V, sizes()>(vector.load(from), vector.load(to), vector.load(t)));
  };
  for_each_sized_vector<short_unroll>(count, blend, from, to);
}

LISSOM_KERNEL void blend_values(const float* from, const float* to, const float* t, float* out, std::size_t count,
                                Format format, Finish finish) {
  if (format == Format::rotation) return slerp_all(from, to, t, out, count);
  if (format == Format::angle) return lerp_angles<true>(from, to, t, out, count);
  if (finish == Finish::blend_radians) return lerp_angles<false>(from, to, t, out, count);

  // A vector blends as so many floats, each with the vector's weight.
  const std::size_t floats = floats_in(format);
  Scratch<4> repeated;
  if (floats == 2) spread<2>(t, repeated, count);
  if (floats == 3) spread<3>(t, repeated, count);
  if (floats == 4) spread<4>(t, repeated, count);
  const float* weights = floats == 1 ? t : repeated.at;
  if (finish == Finish::blend_steps)
    lerp_steps(from, to, weights, out, count * floats);
  else
    lerp_floats(from, to, weights, out, count * floats);
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
