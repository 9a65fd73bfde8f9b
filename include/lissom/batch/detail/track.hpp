// A track as the kernels read it: a table that covers [0, 1], so that a clamped t needs no other test.
#pragma once

#include <lissom/core/result.hpp>
#include <lissom/curve/any_curve.hpp>

namespace lissom::detail {

struct CompiledTrack {
  SharedTable values; // A curve's pieces hold for t under 1, and `last` at 1. A gradient's hold throughout.
  SharedTable bytes;  // See Gradient::byte_table.

  [[nodiscard]] LISSOM_INLINE bool is_color() const { return values.get()->channels == 4; }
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

/// `table` is the curve's own, if it is nothing but a table, and otherwise null.
Result<CompiledTrack> compile_track(CurveCall curve, const Table* table, double from, double to);

template <class C> Result<CompiledTrack> compile_any_track(const C& curve, double from, double to) {
  if constexpr (std::is_function_v<C>) {
    return compile_any_track(&curve, from, to);
  } else if constexpr (TableCurve<C> || ErasedCurve<C>) {
    return with_ref(curve, [&](CurveRef ref) {
      const bool is_table = ref.family == table_family && ref.mirrors == 0;
      return compile_track(CurveCall::of(curve), is_table ? static_cast<const Table*>(ref.object) : nullptr, from, to);
    });
  } else {
    return compile_track(CurveCall::of(curve), nullptr, from, to);
  }
}

/// For a t in [0, 1].
LISSOM_INLINE float number_at(const Table& table, float t) {
  if (t >= 1) return table.last;
  float start = 0;
  const float* record = table.record_of(search_pieces(table, t, start));
  return table.terms == 4 ? sum_terms(record, 4, 1, t - start) : sum_terms(record, table.terms, 1, t - start);
}

} // namespace lissom::detail
