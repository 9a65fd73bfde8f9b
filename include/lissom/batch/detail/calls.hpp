// Turns the arguments of `ease`, `lerp` and their relatives into a Pass, and runs it.
#pragma once

#include <lissom/batch/between.hpp>
#include <lissom/batch/detail/curve_kernels.hpp>
#include <lissom/batch/shading.hpp>

namespace lissom::detail {

template <class C> inline constexpr bool is_curve_pair = false;
template <class A, class B>
inline constexpr bool is_curve_pair<Between<A, B>> = Curve<std::remove_cvref_t<A>> && Curve<std::remove_cvref_t<B>>;

template <class C> concept BatchCurve = is_curve_pair<C> || Curve<C>;

/// Stands for the curve of a batch that has none.
struct NoCurve {};

template <class C> LISSOM_INLINE bool has_steps(const C& curve) {
  if constexpr (is_curve_pair<C>)
    return is_stepped(curve.first) || is_stepped(curve.second);
  else
    return is_stepped(curve);
}

/// Runs a curve, a pair of curves or NoCurve.
template <class C> LISSOM_INLINE void run_with(const C& curve, const Times& times, Destination& output) {
  [[maybe_unused]] const auto run_curves = [&](const CurveRef* curves) {
    run_single({.kind = Source::Kind::curves,
                .shape = Shape::of(1, is_curve_pair<C>),
                .is_stepped = has_steps(curve),
                .curves = curves,
                .kernels = &active_curve_kernels()},
               times, output);
  };
  if constexpr (std::is_same_v<C, NoCurve>) {
    run_single({Source::Kind::times, {1}}, times, output);
  } else if constexpr (is_curve_pair<C>) {
    output.add_factor(curve.factor);
    with_kernel(curve.first, [&](CurveRef first) {
      with_kernel(curve.second, [&](CurveRef second) {
        const CurveRef both[] = {first, second};
        run_curves(both);
      });
    });
  } else {
    with_kernel(curve, [&](CurveRef only) { run_curves(&only); });
  }
}

template <class R> concept FloatArray = Contiguous<R> && ViewOf<R, 1> && element_format<R>.is_floats();

/// out[i] = curve(t[i])
template <class C, class T, class Out> LISSOM_INLINE void run_store(const C& curve, const T& t, Out& out) {
  if constexpr (Curve<C> && FloatArray<const T> && FloatArray<Out>) {
    if (!require(size_of(t) == size_of(out), unequal_lengths)) return;
    with_kernel(curve, [&](CurveRef ref) { ease_floats(ref, data_of(t), data_of(out), size_of(out)); });
  } else {
    Destination output(elements_of(out));
    run_with(curve, times_of(t), output);
  }
}

// BlendBlocks with kernels. An Angle ends on the very number that it was given, and plain radians do not.
void blend_angles(const Destination& output, std::size_t first, std::size_t count, const float* weights);
void blend_radians(const Destination& output, std::size_t first, std::size_t count, const float* weights);
void blend_rotations(const Destination& output, std::size_t first, std::size_t count, const float* weights);

/// The BlendBlock for values that have no kernel.
template <class T, bool Stepped>
void blend_one_by_one(const Destination& output, std::size_t first, std::size_t count, const float* weights) {
  const auto view = [](const Operand& operand) {
    return Strided{static_cast<T*>(const_cast<void*>(operand.data)), operand.stride, operand.count};
  };
  const Strided<const T> from = view(output.from);
  const Strided<const T> to = view(output.to);
  const Strided<T> out = view(output.out);
  for (std::size_t i = first; i < first + count; ++i) {
    const float weight = weights[i - first];
    out[i] = Stepped ? lerp_step(from[i], to[i], weight) : lerp_value(from[i], to[i], weight);
  }
}

/// Values of any type, where they lie. One value for all is a view with no stride.
template <class Value, class T> LISSOM_INLINE Operand values_of(const T& values, std::size_t count, Format format) {
  if constexpr (std::is_same_v<T, Value>) {
    return {{&values}, 0, count, format};
  } else {
    const auto view = view_of(values);
    return {{view.first()}, view.stride(), view.size(), format};
  }
}

/// A blend by the type's own rule.
template <class C, class From, class To, class Out>
LISSOM_INLINE void run_own_blend(const C& curve, const Times& times, const From& from, const To& to, Out& out) {
  using Value = ValueIn<Out>;
  constexpr bool is_angle = value_kind<Value> == ValueKind::angle;
  constexpr bool is_float_rotation = value_kind<Value> == ValueKind::rotation && sizeof(Value) == 4 * sizeof(float);
  constexpr Format format = format_with(NumberType::float32, is_angle ? 1 : is_float_rotation ? 4 : 0);
  // One value for all is copied, since it may be an element of `out`.
  const std::conditional_t<std::is_same_v<From, Value>, Value, const From&> start = from;
  const std::conditional_t<std::is_same_v<To, Value>, Value, const To&> end = to;
  const auto view = view_of(out);
  Destination output(values_of<Value>(view, 0, format));
  output.add_ends(values_of<Value>(start, view.size(), format), values_of<Value>(end, view.size(), format));
  if constexpr (is_angle)
    output.add_blend_block(blend_angles);
  else if constexpr (is_float_rotation)
    output.add_blend_block(blend_rotations);
  else
    output.add_blend_block(has_steps(curve) ? blend_one_by_one<Value, true> : blend_one_by_one<Value, false>);
  run_with(curve, times, output);
}

template <class From, class To, class Out>
LISSOM_INLINE Destination between_ends(const From& from, const To& to, Out& out) {
  constexpr int channels = element_format<Out>.channels;
  Destination output(elements_of(out));
  output.add_ends(operand_of<channels>(from), operand_of<channels>(to));
  return output;
}

/// out[i] = lerp(from[i], to[i], curve(t[i]))
template <class C, class T, class From, class To, class Out>
LISSOM_INLINE void run_blend(const C& curve, const T& t, const From& from, const To& to, Out& out) {
  using Value = ValueIn<Out>;
  if constexpr (HasKernels<Value>) {
    if constexpr (element_format<Out>.type == NumberType::float16 && Lerpable<Value> && OneOrMany<From, Value> &&
                  OneOrMany<To, Value>)
      if (!has_true_halves<Value>()) return run_own_blend(curve, times_of(t), from, to, out);
    Destination output = between_ends(from, to, out);
    run_with(curve, times_of(t), output);
  } else {
    run_own_blend(curve, times_of(t), from, to, out);
  }
}

} // namespace lissom::detail
