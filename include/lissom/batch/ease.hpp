// Easing many values at once.
//
// `t` is a contiguous range or a strided view of floats, doubles or halves, or `age_over` and its like. `from` and `to`
// are each a range, a view or one value. Any length and alignment will do, and `out` may be one of the inputs, though
// it must not overlap one otherwise. `out` is never read. Ranges of different lengths are misuse, and nothing is
// written.
#pragma once

#include <lissom/batch/between.hpp>
#include <lissom/batch/detail/calls.hpp>
#include <lissom/batch/formats.hpp>
#include <lissom/batch/shading.hpp>
#include <lissom/batch/times.hpp>
#include <lissom/curve/any_curve.hpp>

namespace lissom {

/// out[i] = curve(t[i]). A CompiledCurve runs on SIMD kernels, and any other in a plain loop.
template <detail::BatchCurve C, detail::TimeInput T, detail::NumberOutput Out>
LISSOM_INLINE void ease(const C& curve, const T& t, Out&& out) {
  detail::run_store(curve, t, out);
}

/// out[i] = lerp(from[i], to[i], curve(t[i])), for numbers and any struct that `lerp` takes.
template <detail::BatchCurve C, detail::TimeInput T, detail::Output Out, detail::EndFor<Out> From,
          detail::EndFor<Out> To>
LISSOM_INLINE void ease(const C& curve, const T& t, const From& from, const To& to, Out&& out) {
  detail::run_blend(curve, t, from, to, out);
}

/// The same for colors, with a tint or premultiplied.
template <detail::BatchCurve C, detail::TimeInput T, detail::ColorOutput Out, detail::EndFor<Out> From,
          detail::EndFor<Out> To>
void ease(const C& curve, const T& t, const From& from, const To& to, Out&& out, const Shading& shading) {
  detail::Destination output = detail::between_ends(from, to, out);
  shading.add_to(output);
  detail::run_with(curve, detail::times_of(t), output);
}

} // namespace lissom
