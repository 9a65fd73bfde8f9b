// A mirror folds t, reads the ease-in there, and unfolds what it read.
#pragma once

#include <lissom/curve/curve.hpp>
#include <lissom/curve/mirror_kind.hpp>

namespace lissom::detail {

/// How fast the folded time moves.
template <Mirror Kind> constexpr double fold_slope(double t) {
  if (Kind == Mirror::out) return -1;
  const double in_out_slope = t > 0.5 ? -2 : 2;
  return Kind == Mirror::in_out ? in_out_slope : -in_out_slope;
}

/// Where a mirror reads its ease-in. Folding clamps t, and takes NaN as 0, in fewer steps than a clamp beforehand.
template <Mirror Kind, class V> LISSOM_INLINE constexpr V fold(V t) {
  if constexpr (Kind == Mirror::none) {
    return math::clamp_unit(t);
  } else if constexpr (math::is_dual<V>) { // It is in range, and a clamp would lose its slope at the ends.
    return t.through(fold<Kind>(t.value), fold_slope<Kind>(t.value));
  } else if constexpr (Kind == Mirror::out && Real<V>) { // As the next case, with one branch fewer.
    return t > 0 ? 1 - math::lesser(t, V(1)) : 1;
  } else if constexpr (Kind == Mirror::out) {
    return math::quick_greater(math::lesser(V(1) - t, V(1)), V(0));
  } else {
    const V from_middle = math::quick_lesser(math::abs(t - V(0.5)), V(0.5));
    return Kind == Mirror::in_out ? math::neg_mul_add(V(2), from_middle, V(1)) : from_middle + from_middle;
  }
}

/// What a mirror makes of the y that it read. Arithmetic tells the halves apart, so shuffled inputs cost no branch.
template <Mirror Kind, class V> LISSOM_INLINE constexpr V unfold(V t, V y) {
  if constexpr (Kind == Mirror::none) return y;
  if constexpr (Kind == Mirror::out) return V(1) - y;
  const V late = math::one_if<V>(t > V(0.5));
  const V signed_half = V(0.5) - late;
  return Kind == Mirror::in_out ? math::mul_add(signed_half, y, late) : math::neg_mul_add(signed_half, y, V(0.5));
}

/// For any t.
template <Mirror Kind, class C, class V> LISSOM_INLINE constexpr V mirrored(const C& curve, V t) {
  if constexpr (Kind == Mirror::in_out)
    return unfold<Kind>(t, half_shape_of(curve, fold<Kind>(t)));
  else
    return unfold<Kind>(t, shape_of(curve, fold<Kind>(t)));
}

/// The base of Out, InOut and OutIn.
template <Mirror Kind, class C> struct Mirrored {
  using is_lissom_curve = void;
  static constexpr Mirror mirror = Kind;
  C curve{};

  constexpr Mirrored() = default;
  constexpr explicit Mirrored(C ease_in) : curve(std::move(ease_in)) {}

  template <Real T> LISSOM_INLINE constexpr T operator()(T t) const { return shape(math::guard_nan(t)); }
  template <class V> LISSOM_INLINE constexpr V shape(V t) const { return mirrored<Kind>(curve, t); }
};

} // namespace lissom::detail
