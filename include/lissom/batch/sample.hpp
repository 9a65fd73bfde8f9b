// Sampling a gradient for many elements at once. The rules of ease.hpp hold here too.
#pragma once

#include <lissom/batch/between.hpp>
#include <lissom/batch/detail/sample.hpp>
#include <lissom/batch/formats.hpp>
#include <lissom/batch/shading.hpp>
#include <lissom/batch/times.hpp>
#include <lissom/value/gradient.hpp>

namespace lissom {

/// out[i] = gradient(t[i]), as colors of bytes, floats or halves. `between` blends two gradients by channel.
template <detail::BatchGradient G, detail::TimeInput T, detail::ColorOutput Out>
LISSOM_INLINE void sample(const G& gradient, const T& t, Out&& out) {
  detail::Destination output(detail::elements_of(out));
  detail::run_sample(gradient, detail::times_of(t), output);
}

/// The same, with a tint or premultiplied.
template <detail::BatchGradient G, detail::TimeInput T, detail::ColorOutput Out>
LISSOM_INLINE void sample(const G& gradient, const T& t, Out&& out, const Shading& shading) {
  detail::Destination output(detail::elements_of(out));
  shading.add_to(output);
  detail::run_sample(gradient, detail::times_of(t), output);
}

} // namespace lissom
