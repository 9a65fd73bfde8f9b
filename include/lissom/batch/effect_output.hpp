// Where an Effect's tracks go.
#pragma once

#include <lissom/batch/detail/operand.hpp>

namespace lissom {

namespace detail {

struct ScaledFloat {
  float& out;
  float by;
};

template <class R> concept TrackRange = FloatOutput<R> || ColorOutput<R>;

template <class T>
concept TrackValue = std::is_same_v<std::remove_cvref_t<T>, ScaledFloat> ||
                     (std::is_lvalue_reference_v<T> && !std::is_const_v<std::remove_reference_t<T>> &&
                      (format_of<std::remove_reference_t<T>> == Format::float1 ||
                       format_of<std::remove_reference_t<T>> == Format::float4 ||
                       format_of<std::remove_reference_t<T>> == Format::rgba8));

} // namespace detail

/// The output of one track, for a list that is put together at run time. It holds views, not copies.
struct EffectOutput {
  /// A range or a view of floats, for a curve, or of colors, for a gradient.
  template <class Out>
    requires detail::TrackRange<Out>
  LISSOM_INLINE EffectOutput(Out&& range) : out(detail::elements_of(range)) {} // NOLINT(*-member-init): see `scale`

  // The rest is for Lissom's own use.

  LISSOM_INLINE EffectOutput(const detail::Operand& range, const detail::Operand& by)
      : out(range), scale(by), is_scaled(true) {}

  detail::Operand out;
  detail::Operand scale; // Left unset if unused, since a small batch would feel the stores.
  bool is_scaled = false;
};

/// Writes by[i] * track(t[i]). `by` is a range or a view of floats, or one number.
template <detail::FloatOutput Out, detail::FloatInput By> LISSOM_INLINE EffectOutput scaled(Out&& out, const By& by) {
  return {detail::elements_of(out), detail::operand_of(by)};
}

/// The same for one particle.
template <detail::Number By> LISSOM_INLINE detail::ScaledFloat scaled(float& out, By by) {
  return {out, static_cast<float>(by)};
}

} // namespace lissom
