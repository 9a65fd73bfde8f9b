// Easing many values at once.
//
// `t` is a contiguous range or a strided view of float, or `age_over` and its like. `from` and `to` are each a range,
// a view or one value. Any length and alignment will do, and `out` may be one of the inputs, though it must not
// overlap one otherwise. `out` is never read. Ranges of different lengths are misuse, and nothing is written.
#pragma once

#include <lissom/batch/job.hpp>

namespace lissom {
namespace detail {

template <class C> inline constexpr bool is_curve_pair = false;
template <class A, class B>
inline constexpr bool is_curve_pair<Between<A, B>> = Curve<std::remove_cvref_t<A>> && Curve<std::remove_cvref_t<B>>;

template <class C> concept BatchCurve = is_curve_pair<C> || Curve<C>;

template <class C> LISSOM_INLINE void run_with(const C& curve, Job job) {
  if constexpr (is_curve_pair<C>) {
    if (is_stepped(curve.first) || is_stepped(curve.second)) job.blending = Blending::stepped;
    with_kernel(curve.first, [&](CurveRef first) {
      with_kernel(curve.second, [&](CurveRef second) {
        const CurveRef both[] = {first, second};
        job.curves = both, job.factor = &curve.factor;
        run(job);
      });
    });
  } else {
    if (is_stepped(curve)) job.blending = Blending::stepped;
    with_kernel(curve, [&job](CurveRef only) {
      job.curves = &only;
      run(job);
    });
  }
}

} // namespace detail

/// out[i] = curve(t[i]). A CompiledCurve runs on SIMD kernels, and any other in a plain loop.
template <detail::BatchCurve C, detail::TimeInput T, detail::FloatOutput Out>
LISSOM_INLINE void ease(const C& curve, const T& t, Out&& out) {
  if constexpr (!detail::is_curve_pair<C> && detail::Contiguous<const T> && detail::FloatInput<T> &&
                detail::Contiguous<Out>) {
    if (!detail::require(detail::size_of(t) == detail::size_of(out), detail::unequal_lengths)) return;
    detail::with_kernel(curve, [&](detail::CurveRef ref) {
      detail::ease_floats(ref, detail::data_of(t), detail::data_of(out), detail::size_of(out));
    });
  } else {
    const Times& times = detail::times_of(t);
    const detail::Operand output = detail::many(out);
    detail::run_with(curve, {.times = &times, .out = &output});
  }
}

/// out[i] = lerp(from[i], to[i], curve(t[i])), for floats and any struct that `lerp` takes.
template <detail::BatchCurve C, detail::TimeInput T, detail::Output Out, detail::EndFor<Out> From,
          detail::EndFor<Out> To>
LISSOM_INLINE void ease(const C& curve, const T& t, const From& from, const To& to, Out&& out) {
  const Times& times = detail::times_of(t);
  const detail::Operand start = detail::end_operand<Out>(from), end = detail::end_operand<Out>(to),
                        output = detail::many(out);
  detail::run_with(
      curve,
      {.times = &times, .from = &start, .to = &end, .out = &output, .blend_others = detail::blend_others_for<Out>()});
}

/// The same for colors, with a tint or premultiplied.
template <detail::BatchCurve C, detail::TimeInput T, detail::ColorOutput Out,
          detail::InputFor<detail::Format::float4> From, detail::InputFor<detail::Format::float4> To>
void ease(const C& curve, const T& t, const From& from, const To& to, Out&& out, const Shading& shading) {
  constexpr detail::Format format = detail::Format::float4;
  const Times& times = detail::times_of(t);
  const detail::Operand start = detail::operand_of<format>(from), end = detail::operand_of<format>(to),
                        output = detail::many(out);
  detail::run_with(curve, {.times = &times, .from = &start, .to = &end, .shading = &shading, .out = &output});
}

} // namespace lissom
