// Sampling a gradient for many elements at once. The rules of ease.hpp hold here too.
#pragma once

#include <lissom/batch/job.hpp>
#include <lissom/value/gradient.hpp>

namespace lissom {
namespace detail {

template <class G>
concept BatchGradient = std::is_same_v<G, Gradient> || requires(const G& pair, const Gradient* gradient) {
  gradient = &pair.first;
  gradient = &pair.second;
  pair.factor;
};

template <class G, class T, class Out>
LISSOM_INLINE void sample_into(const G& gradient, const T& t, Out& out, const Shading* shading) {
  const Times& times = times_of(t);
  const Operand output = many(out);
  Job job{.times = &times, .shading = shading, .out = &output};
  if constexpr (std::is_same_v<G, Gradient>)
    job.gradients[0] = &gradient.table(), job.byte_table = gradient.byte_table();
  else
    job.gradients[0] = &gradient.first.table(), job.gradients[1] = &gradient.second.table(),
    job.factor = &gradient.factor;
  run(job);
}

} // namespace detail

/// out[i] = gradient(t[i]), as Rgba8, Color or any vector of four floats. `between` blends two gradients by channel.
template <detail::BatchGradient G, detail::TimeInput T, detail::ColorOutput Out>
LISSOM_INLINE void sample(const G& gradient, const T& t, Out&& out) {
  detail::sample_into(gradient, t, out, nullptr);
}

/// The same, with a tint or premultiplied.
template <detail::BatchGradient G, detail::TimeInput T, detail::ColorOutput Out>
LISSOM_INLINE void sample(const G& gradient, const T& t, Out&& out, const Shading& shading) {
  detail::sample_into(gradient, t, out, &shading);
}

} // namespace lissom
