// The batch forms of lerp and its relatives: the same arguments, each a range, a view or one value, and then `out`.
// The rules of ease.hpp hold here too.
#pragma once

#include <lissom/batch/detail/calls.hpp>
#include <lissom/batch/formats.hpp>
#include <lissom/batch/times.hpp>
#include <lissom/value/angle.hpp>

namespace lissom {

/// It extrapolates. To clamp t, use `ease(Linear{}, t, from, to, out)`.
template <detail::Output Out, detail::EndFor<Out> From, detail::EndFor<Out> To, detail::TimeInput T>
void lerp(const From& from, const To& to, const T& t, Out&& out) {
  detail::run_blend(detail::NoCurve{}, t, from, to, out);
}

template <detail::FloatInput From, detail::FloatInput To, detail::TimeInput T, detail::NumberOutput Out>
void lerp_angle(const From& from, const To& to, const T& t, Out&& out) {
  detail::Destination output = detail::between_ends(from, to, out);
  output.add_blend_block(detail::blend_radians);
  detail::run_with(detail::NoCurve{}, detail::times_of(t), output);
}

template <detail::TimeValue A, detail::TimeValue B, detail::TimeValue Value, detail::NumberOutput Out>
void inverse_lerp(const A& a, const B& b, const Value& value, Out&& out) {
  detail::run_store(detail::NoCurve{}, detail::make_times(Times::Kind::range, value, a, b), out);
}

template <detail::TimeValue A, detail::TimeValue B, detail::TimeValue Value, detail::NumberOutput Out>
void inverse_lerp_clamped(const A& a, const B& b, const Value& value, Out&& out) {
  detail::run_store(detail::NoCurve{}, in_range(value, a, b), out);
}

template <detail::TimeValue Value, detail::TimeValue Low, detail::TimeValue High, detail::Output Out,
          detail::EndFor<Out> From, detail::EndFor<Out> To>
void remap(const Value& value, const Low& low, const High& high, const From& from, const To& to, Out&& out) {
  detail::run_blend(detail::NoCurve{}, detail::make_times(Times::Kind::range, value, low, high), from, to, out);
}

template <detail::TimeValue Value, detail::TimeValue Low, detail::TimeValue High, detail::Output Out,
          detail::EndFor<Out> From, detail::EndFor<Out> To>
void remap_clamped(const Value& value, const Low& low, const High& high, const From& from, const To& to, Out&& out) {
  detail::run_blend(detail::NoCurve{}, in_range(value, low, high), from, to, out);
}

} // namespace lissom
