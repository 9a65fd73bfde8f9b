// Turns the arguments of a batch call into a Job, and runs it.
#pragma once

#include <lissom/batch/between.hpp>
#include <lissom/batch/detail/job.hpp>

namespace lissom::detail {

template <class C> inline constexpr bool is_curve_pair = false;
template <class A, class B>
inline constexpr bool is_curve_pair<Between<A, B>> = Curve<std::remove_cvref_t<A>> && Curve<std::remove_cvref_t<B>>;

template <class C> concept BatchCurve = is_curve_pair<C> || Curve<C>;

/// Stands for the curve of a batch that has none.
struct NoCurve {};

template <class C> void ease_one_by_one(const void* curve, const float* t, float* out, std::size_t count) {
  const C& function = *static_cast<const C*>(curve);
  if constexpr (requires { function.ease_block(t, out, count); })
    function.ease_block(t, out, count);
  else
    for (std::size_t i = 0; i < count; ++i) out[i] = evaluate(function, t[i]);
}

/// As with_ref, for any curve.
template <Curve C, class Use> LISSOM_INLINE void with_kernel(const C& curve, const Use& use) {
  if constexpr (is_compiled<C>) {
    with_ref(curve, use);
  } else if constexpr (std::is_function_v<C>) {
    with_kernel(&curve, use);
  } else {
    const CurveLoop loop{ease_one_by_one<C>, static_cast<const void*>(&curve)};
    use(CurveRef{&loop, loop_family, 0});
  }
}

template <class C> LISSOM_INLINE bool has_steps(const C& curve) {
  if constexpr (is_curve_pair<C>)
    return is_stepped(curve.first) || is_stepped(curve.second);
  else
    return is_stepped(curve);
}

template <class C>
inline constexpr Source source_of =
    std::is_same_v<C, NoCurve> ? Source::times : (is_curve_pair<C> ? Source::two_curves : Source::curve);

/// Points a job at its curve, its pair of curves or NoCurve, and runs it.
template <class C> LISSOM_INLINE void run_with(const C& curve, Job job) {
  if constexpr (std::is_same_v<C, NoCurve>) {
    run(job);
  } else if constexpr (is_curve_pair<C>) {
    with_kernel(curve.first, [&](CurveRef first) {
      with_kernel(curve.second, [&](CurveRef second) {
        const CurveRef both[] = {first, second};
        job.curves = both;
        job.factor = &curve.factor;
        run(job);
      });
    });
  } else {
    with_kernel(curve, [&job](CurveRef only) {
      job.curves = &only;
      run(job);
    });
  }
}

/// out[i] = curve(t[i])
template <class C, class T, class Out> LISSOM_INLINE void run_store(const C& curve, const T& t, Out& out) {
  if constexpr (Curve<C> && Contiguous<const T> && FloatInput<T> && Contiguous<Out>) {
    if (!require(size_of(t) == size_of(out), unequal_lengths)) return;
    with_kernel(curve, [&](CurveRef ref) { ease_floats(ref, data_of(t), data_of(out), size_of(out)); });
  } else {
    const Times& times = times_of(t);
    const Operand output = elements_of(out);
    run_with(curve, {source_of<C>, Finish::store, &times, &output});
  }
}

/// Blends a block of values that have no kernel.
template <class T, bool Stepped>
void blend_one_by_one(const Job& job, std::size_t first, std::size_t count, const float* weights) {
  const auto view = [](const Operand* operand) {
    return Strided{static_cast<T*>(const_cast<void*>(operand->data)), operand->stride, operand->count};
  };
  const Strided<const T> from = view(job.from);
  const Strided<const T> to = view(job.to);
  const Strided<T> out = view(job.out);
  for (std::size_t i = first; i < first + count; ++i) {
    const float weight = weights[i - first];
    out[i] = Stepped ? lerp_step(from[i], to[i], weight) : lerp_value(from[i], to[i], weight);
  }
}

/// What a plain blend of these operands comes to.
LISSOM_INLINE Finish blend_for(const Operand& from, const Operand& to, const Operand& out, bool has_steps) {
  if (out.format == Format::other) return Finish::blend_by_caller;
  if (from.format == Format::rgba8 || to.format == Format::rgba8 || out.format == Format::rgba8) return Finish::colors;
  return has_steps ? Finish::blend_steps : Finish::blend;
}

/// out[i] = lerp(from[i], to[i], curve(t[i])), unless `finish` asks for radians or for shaded colors.
template <class C, class T, class From, class To, class Out>
LISSOM_INLINE void run_blend(const C& curve, const T& t, const From& from, const To& to, Out& out,
                             Finish finish = Finish::blend, const Shading* shading = nullptr) {
  const Times& times = times_of(t);
  const Operand start = end_operand<Out>(from);
  const Operand end = end_operand<Out>(to);
  const Operand output = elements_of(out);
  if (finish == Finish::blend) finish = blend_for(start, end, output, has_steps(curve));
  Job job{.source = source_of<C>,
          .finish = finish,
          .times = &times,
          .out = &output,
          .from = &start,
          .to = &end,
          .shading = shading};
  if constexpr (element_format<Out> == Format::other)
    job.blend_block =
        has_steps(curve) ? blend_one_by_one<ElementOf<Out>, true> : blend_one_by_one<ElementOf<Out>, false>;
  run_with(curve, job);
}

} // namespace lissom::detail
