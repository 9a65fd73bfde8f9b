// The batch forms of lerp and its relatives: the same arguments, each a range, a view or one value, and then `out`.
// The rules of ease.hpp hold here too.
#pragma once

#include <lissom/batch/job.hpp>
#include <lissom/value/angle.hpp>

namespace lissom {
namespace detail {

template <class From, class To, class Out>
LISSOM_INLINE void blend_into(const Times& times, const From& from, const To& to, Out& out,
                              Blending blending = Blending::plain) {
  const Operand start = end_operand<Out>(from), end = end_operand<Out>(to), output = many(out);
  run({.times = &times,
       .from = &start,
       .to = &end,
       .out = &output,
       .blending = blending,
       .blend_others = blend_others_for<Out>()});
}

template <class Out> LISSOM_INLINE void write_times(const Times& times, Out& out) {
  const Operand output = many(out);
  run({.times = &times, .out = &output});
}

} // namespace detail

/// It extrapolates. To clamp t, use `ease(Linear{}, t, from, to, out)`.
template <detail::Output Out, detail::EndFor<Out> From, detail::EndFor<Out> To, detail::TimeInput T>
void lerp(const From& from, const To& to, const T& t, Out&& out) {
  detail::blend_into(detail::times_of(t), from, to, out);
}

template <detail::FloatInput From, detail::FloatInput To, detail::TimeInput T, detail::FloatOutput Out>
void lerp_angle(const From& from, const To& to, const T& t, Out&& out) {
  detail::blend_into(detail::times_of(t), from, to, out, detail::Blending::radians);
}

template <detail::TimeValue A, detail::TimeValue B, detail::TimeValue Value, detail::FloatOutput Out>
void inverse_lerp(const A& a, const B& b, const Value& value, Out&& out) {
  detail::write_times(detail::make_times(Times::Kind::share, value, a, b), out);
}

template <detail::TimeValue A, detail::TimeValue B, detail::TimeValue Value, detail::FloatOutput Out>
void inverse_lerp_clamped(const A& a, const B& b, const Value& value, Out&& out) {
  detail::write_times(in_range(value, a, b), out);
}

template <detail::TimeValue Value, detail::TimeValue Low, detail::TimeValue High, detail::Output Out,
          detail::EndFor<Out> From, detail::EndFor<Out> To>
void remap(const Value& value, const Low& low, const High& high, const From& from, const To& to, Out&& out) {
  detail::blend_into(detail::make_times(Times::Kind::share, value, low, high), from, to, out);
}

template <detail::TimeValue Value, detail::TimeValue Low, detail::TimeValue High, detail::Output Out,
          detail::EndFor<Out> From, detail::EndFor<Out> To>
void remap_clamped(const Value& value, const Low& low, const High& high, const From& from, const To& to, Out&& out) {
  detail::blend_into(in_range(value, low, high), from, to, out);
}

} // namespace lissom
