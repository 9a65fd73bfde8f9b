// Where an Effect's tracks go, and how each particle differs from the others.
//
// `out` is a range or a view, one particle's value, or what another of these functions gave. Each other argument is a
// range, a view or one value for all. However they nest, they apply in the order of this file.
#pragma once

#include <lissom/batch/detail/destination.hpp>

namespace lissom {

/// Any output, for a list that is put together at run time. It holds views, not copies.
using EffectOutput = detail::Destination;

/// Reads the track at a t of its own, such as `in_range(speeds, 0, 10)` or `shifted(life, offsets, Wrap::loop)`.
template <detail::TimeInput T> LISSOM_INLINE EffectOutput timed(EffectOutput out, const T& t) {
  out.add_times(detail::times_of(t));
  return out;
}

/// For a Track::between: 0 is its first track, and 1 its second.
template <detail::FloatInput Factor> LISSOM_INLINE EffectOutput blended(EffectOutput out, const Factor& factor) {
  out.add_factor(detail::operand_of(factor));
  return out;
}

/// Writes lerp(from[i], to[i], track(t[i])), for a track that is a curve. The ends are numbers, vectors or colors.
template <detail::AnyInput From, detail::AnyInput To>
LISSOM_INLINE EffectOutput lerped(EffectOutput out, const From& from, const To& to) {
  out.add_ends(detail::operand_beside(out.out, from), detail::operand_beside(out.out, to));
  return out;
}

/// Writes by[i] * track(t[i]), for numbers or vectors. If `by` holds vectors, the track is a curve.
template <detail::AnyInput By> LISSOM_INLINE EffectOutput scaled(EffectOutput out, const By& by) {
  out.add_scale(detail::operand_beside(out.out, by));
  return out;
}

/// The same for floats, and for one particle's float. These two are quicker to call.
template <detail::FloatOutput Out, detail::PlainFloats By>
LISSOM_INLINE detail::ScaledFloats scaled(Out&& out, const By& by) {
  return {detail::elements_of(out), detail::operand_of(by)};
}
template <detail::Number By> LISSOM_INLINE detail::ScaledFloat scaled(float& out, const By& by) {
  return {out, static_cast<float>(by)};
}

/// Multiplies each channel of a color by the tint's.
template <detail::InputFor<4> Tint> LISSOM_INLINE EffectOutput tinted(EffectOutput out, const Tint& tint) {
  out.add_tint(detail::operand_of<4>(tint));
  return out;
}

/// Multiplies red, green and blue by alpha.
LISSOM_INLINE EffectOutput premultiplied(EffectOutput out) {
  out.add_premultiplication();
  return out;
}

} // namespace lissom
