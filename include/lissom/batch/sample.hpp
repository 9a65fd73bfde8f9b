// Sampling a gradient for many elements at once. The rules of ease.hpp hold here too.
#pragma once

#include <lissom/batch/between.hpp>
#include <lissom/batch/detail/sample.hpp>
#include <lissom/batch/shading.hpp>
#include <lissom/batch/times.hpp>
#include <lissom/value/gradient.hpp>

namespace lissom {

/// out[i] = gradient(t[i]), as Rgba8, Color or any vector of four floats. `between` blends two gradients by channel.
template <detail::BatchGradient G, detail::TimeInput T, detail::ColorOutput Out>
LISSOM_INLINE void sample(const G& gradient, const T& t, Out&& out) {
  detail::run_sample(gradient, t, out, detail::Finish::colors);
}

/// The same, with a tint or premultiplied.
template <detail::BatchGradient G, detail::TimeInput T, detail::ColorOutput Out>
LISSOM_INLINE void sample(const G& gradient, const T& t, Out&& out, const Shading& shading) {
  detail::run_sample(gradient, t, out, detail::Finish::shaded_colors, &shading);
}

} // namespace lissom
