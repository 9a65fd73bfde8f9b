// The stages that do arithmetic on arrays of floats.
#include "batch/kernels/stages.hpp"

#include <cstring>

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

/// For the floats of a register of vectors: which vector each belongs to, and which of its channels it is.
template <std::size_t Floats> struct Pattern {
  float vectors[Floats * reg::width]{};
  float channels[Floats * reg::width]{};

  consteval Pattern() {
    for (std::size_t i = 0; i < Floats * reg::width; ++i) {
      vectors[i] = static_cast<float>(i / Floats); // NOLINT(*-integer-division)
      channels[i] = static_cast<float>(i % Floats);
    }
  }
};

[[maybe_unused]] LISSOM_INLINE Lanes<1> pick_by(const float* row, const float* indices) {
  return Lanes<1>::make([=](std::size_t) { return reg::pick<reg::width>(row, reg::to_ints(reg::load(indices))); });
}

/// Repeats each t for the floats of its vector.
template <std::size_t Floats> LISSOM_KERNEL void spread_over(const float* t, float* repeated, std::size_t count) {
  if constexpr (spreads_by_picks) {
    static constexpr Pattern<Floats> pattern;
    for_each_vector<1>(count, [&](auto vector) {
      alignas(64) float weights[reg::width];
      vector.load(t).store(weights);
      for (std::size_t part = 0; part < Floats * reg::width; part += reg::width)
        pick_by(weights, pattern.vectors + part).store(repeated + Floats * vector.index + part);
    });
  } else {
    for (std::size_t i = 0; i < count; ++i)
      for (std::size_t k = 0; k < Floats; ++k) repeated[Floats * i + k] = t[i];
  }
}

template <std::size_t Floats>
LISSOM_KERNEL void lerp_vectors(const float* from, const float* to, const float* t, float* out, std::size_t count) {
  using V = Lanes<1>;
  static constexpr Pattern<Floats> pattern;
  float ends[2][reg::width] = {};
  std::memcpy(ends[0], from, Floats * sizeof(float));
  std::memcpy(ends[1], to, Floats * sizeof(float));
  V starts[Floats];
  V stops[Floats];
  for (std::size_t part = 0; part < Floats; ++part) {
    starts[part] = pick_by(ends[0], pattern.channels + part * reg::width);
    stops[part] = pick_by(ends[1], pattern.channels + part * reg::width);
  }
  for_each_vector<1>(count, [&](auto vector) {
    float weights[reg::width];
    vector.load(t).store(weights);
    const std::size_t floats = Floats * vector.size();
    for (std::size_t part = 0; part < Floats && part * reg::width < floats; ++part) {
      const std::size_t first = part * reg::width;
      const V weight = pick_by(weights, pattern.vectors + first);
      TailVector{first, floats - first}.store(out + Floats * vector.index,
                                              math::lerp<V, math::Sizes::none_huge>(starts[part], stops[part], weight));
    }
  });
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

LISSOM_KERNEL void lerp_constant_vectors([[maybe_unused]] const Destination& output, [[maybe_unused]] const float* t,
                                         [[maybe_unused]] float* out, [[maybe_unused]] std::size_t count) {
  if constexpr (spreads_by_picks) {
    const auto kernel = output.channels() == 2 ? lerp_vectors<2> : lerp_vectors<3>;
    kernel(output.from.value, output.to.value, t, out, count);
  }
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
