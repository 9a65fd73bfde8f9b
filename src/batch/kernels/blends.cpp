// The stages that do arithmetic on arrays of floats.
#include "batch/kernels/stages.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

/// Repeats each t for the floats of its vector.
template <std::size_t Floats> LISSOM_KERNEL void spread_over(const float* t, float* repeated, std::size_t count) {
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

template <math::Sizes Ends, class Vector>
LISSOM_INLINE void lerp_at(Vector vector, const float* from, const float* to, const float* t, float* out) {
  vector.store(out, math::lerp<typename Vector::V, Ends>(vector.load(from), vector.load(to), vector.load(t)));
}

} // namespace

const float* spread(const float* weights, std::size_t count, std::size_t channels, float* scratch) {
  if (channels == 1) return weights;
  if (channels == 2) spread_over<2>(weights, scratch, count);
  if (channels == 3) spread_over<3>(weights, scratch, count);
  if (channels == 4) spread_over<4>(weights, scratch, count);
  return scratch;
}

LISSOM_KERNEL void lerp_constants(float from, float to, const float* t, float* out, std::size_t count) {
  for_each_vector<long_unroll>(count, [&]<class Vector>(Vector vector) {
    using V = typename Vector::V;
    vector.store(out, math::lerp<V, math::Sizes::none_huge>(V(from), V(to), vector.load(t)));
  });
}

LISSOM_KERNEL void lerp_modest_floats(const float* from, const float* to, const float* t, float* out,
                                      std::size_t count) {
  for_each_vector<1>(count, [&](auto vector) { lerp_at<math::Sizes::none_huge>(vector, from, to, t, out); });
}

LISSOM_KERNEL void lerp_floats(const float* from, const float* to, const float* t, float* out, std::size_t count) {
  const auto blend = [&](auto vector, auto sizes) { lerp_at<sizes()>(vector, from, to, t, out); };
  for_each_sized_vector<short_unroll>(count, blend, from, to);
}

LISSOM_KERNEL void lerp_steps(const float* from, const float* to, const float* t, float* out, std::size_t count) {
  for_each_vector<1>(count, [&](auto vector) {
    const auto start = vector.load(from);
    const auto end = vector.load(to);
    vector.store(out, math::mend_step(math::lerp(start, end, vector.load(t)), start, end));
  });
}

LISSOM_KERNEL void multiply_floats(const float* a, const float* b, float* out, std::size_t count) {
  for_each_vector<short_unroll>(count, [&](auto vector) { vector.store(out, vector.load(a) * vector.load(b)); });
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
