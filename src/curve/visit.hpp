#pragma once

#include <lissom/curve/detail/curve_ref.hpp>

#include <new>

namespace lissom::detail {

/// The object behind a CurveRef of family C.
template <class C> LISSOM_INLINE const C& object_as(const void* object) {
  return *std::launder(static_cast<const C*>(object));
}

template <class... C, class Visitor>
decltype(auto) visit_among(const FamilyList<C...>& /*list*/, CurveRef curve, const Visitor& visitor) {
  using Call = decltype(visitor(Linear{})) (*)(const void*, const Visitor&);
  static constexpr Call calls[] = {
      [](const void* object, const Visitor& with) { return with(object_as<C>(object)); }...};
  return calls[curve.family](curve.object, visitor);
}

/// Calls the visitor with the family's own object. Not for tables.
template <class Visitor> decltype(auto) visit_family(CurveRef curve, const Visitor& visitor) {
  return visit_among(families, curve, visitor);
}

/// Calls the visitor with the kind as a constant, `std::integral_constant<Mirror, kind>`.
template <class Visitor> LISSOM_INLINE decltype(auto) visit_mirror(Mirror kind, const Visitor& visitor) {
  switch (kind) {
  case Mirror::out: return visitor(std::integral_constant<Mirror, Mirror::out>{});
  case Mirror::in_out: return visitor(std::integral_constant<Mirror, Mirror::in_out>{});
  case Mirror::out_in: return visitor(std::integral_constant<Mirror, Mirror::out_in>{});
  default: return visitor(std::integral_constant<Mirror, Mirror::none>{});
  }
}

} // namespace lissom::detail
