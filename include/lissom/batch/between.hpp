#pragma once

#include <lissom/batch/detail/operand.hpp>

#include <utility>

namespace lissom {

/// Two curves or two gradients, and where each element lies between them. Made by `between`.
template <class A, class B> struct Between {
  A first;
  B second;
  detail::Operand factor;
};

/// Blends two curves or two gradients by a factor for each element, such as a particle's random number: 0 is the
/// first and 1 the second. It refers to arguments that have a name, and keeps temporaries.
template <class A, class B, detail::FloatInput Factor>
LISSOM_INLINE Between<A, B> between(A&& first, B&& second, const Factor& factor) {
  return {std::forward<A>(first), std::forward<B>(second), detail::operand_of(factor)};
}

} // namespace lissom
