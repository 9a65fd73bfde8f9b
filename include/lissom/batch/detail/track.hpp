// A track as the kernels read it: a table that covers [0, 1], so that a clamped t needs no other test.
#pragma once

#include <lissom/batch/detail/operand.hpp>
#include <lissom/core/result.hpp>
#include <lissom/curve/any_curve.hpp>

namespace lissom::detail {

struct CompiledTrack {
  SharedTable values;
  SharedTable bytes;  // See byte_table_of.
  SharedTable second; // Of a pair.
  std::uint16_t channels = 1;
};

/// Any curve, for the length of a call. Its doubles are the smoother, and its floats say where it jumps.
struct CurveCall {
  float (*in_float)(const void* curve, float t);
  double (*in_double)(const void* curve, double t);
  const void* curve;

  template <class C> static CurveCall of(const C& curve) { return {at<C, float>, at<C, double>, &curve}; }

  float operator()(float t) const { return in_float(curve, t); }
  double operator()(double t) const { return in_double(curve, t); }

private:
  template <class C, class T> static T at(const void* object, T t) {
    return evaluate(*static_cast<const C*>(object), t);
  }
};

/// A number, a vector or a color.
struct TrackEnd {
  double at[4] = {};
  std::uint16_t channels = 1;

  TrackEnd(double number) : at{number} {}

  template <HasKernels T>
    requires(format_of<T>.channels > 1)
  explicit TrackEnd(const T& value) : channels(format_of<T>.channels) {
    const Operand single = single_of(value);
    const float full = single.format.type == NumberType::channel8 ? 255 : 1;
    for (std::size_t k = 0; k < channels; ++k) at[k] = single.value[k] / full;
  }
};

template <class From, class To>
concept VectorEnds = HasKernels<From> && HasKernels<To> && format_of<From>.channels > 1 &&
                     format_of<From>.channels == format_of<To>.channels;

/// `table` is the curve's own, if it is nothing but a table, and otherwise null.
Result<CompiledTrack> compile_track(CurveCall curve, const Table* table, const TrackEnd& from, const TrackEnd& to);

template <class C> Result<CompiledTrack> compile_any_track(const C& curve, const TrackEnd& from, const TrackEnd& to) {
  if constexpr (std::is_function_v<C>)
    return compile_any_track(&curve, from, to);
  else if constexpr (TableCurve<C> || ErasedCurve<C>)
    return with_ref(curve,
                    [&](CurveRef ref) { return compile_track(CurveCall::of(curve), ref.bare_table(), from, to); });
  else
    return compile_track(CurveCall::of(curve), nullptr, from, to);
}

} // namespace lissom::detail
