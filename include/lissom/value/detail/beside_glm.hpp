// Overloads of lerp that give the same values as the general one.
#pragma once

#include <lissom/value/detail/lerp.hpp>

namespace lissom {

/// GLM has a lerp of its own for quaternions, which takes the long way, and which an unqualified call would find. This
/// overload is the closer match for all but two constants. For those the next two make the call ambiguous instead.
template <class A, class B, detail::Number S>
  requires detail::SameRotation<std::remove_cvref_t<A>, std::remove_cvref_t<B>>
LISSOM_INLINE constexpr auto lerp(A&& a, B&& b, S t) {
  return detail::lerp_value(a, b, t);
}

template <template <class, auto> class Quat, auto Layout>
  requires detail::SameRotation<Quat<float, Layout>, Quat<float, Layout>>
constexpr auto lerp(const Quat<float, Layout>& a, const Quat<float, Layout>& b, float t) {
  return detail::lerp_value(a, b, t);
}

template <template <class, auto> class Quat, auto Layout>
  requires detail::SameRotation<Quat<double, Layout>, Quat<double, Layout>>
constexpr auto lerp(const Quat<double, Layout>& a, const Quat<double, Layout>& b, double t) {
  return detail::lerp_value(a, b, t);
}

} // namespace lissom
