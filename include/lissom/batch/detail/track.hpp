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

/// Any curve, for the length of a call.
struct CurveCall {
  double (*at)(const void* curve, float t);
  const void* curve;

  template <class C> static CurveCall of(const C& curve) {
    return {[](const void* object, float t) { return static_cast<double>((*static_cast<const C*>(object))(t)); },
            &curve};
  }

  double operator()(double t) const { return at(curve, math::clamp_unit(static_cast<float>(t))); }
};

Result<CompiledTrack> compile_track(const AnyCurve& curve, double from, double to);
Result<CompiledTrack> compile_track(CurveCall curve, double from, double to);

template <class C> Result<CompiledTrack> compile_any_track(const C& curve, double from, double to) {
  if constexpr (CompiledCurve<C>)
    return compile_track(AnyCurve(curve), from, to);
  else if constexpr (std::is_function_v<C>)
    return compile_any_track(&curve, from, to);
  else
    return compile_track(CurveCall::of(curve), from, to);
}

/// For a t in [0, 1].
LISSOM_INLINE float number_at(const Table& table, float t) {
  if (t >= 1) return table.last;
  float start = 0;
  const float* record = table.record_of(search_pieces(table, t, start));
  return table.terms == 4 ? sum_terms(record, 4, 1, t - start) : sum_terms(record, table.terms, 1, t - start);
}

} // namespace lissom::detail
