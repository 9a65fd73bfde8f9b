// Blending between two ends, in registers.
#pragma once

#include "batch/kernels/access.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {

/// For ends that are huge, or a stepped curve. It is kept out of the loops, which seldom need it.
template <class V> LISSOM_KERNEL static void lerp_with_care(const Two<V>& ends, bool is_stepped, V& y) {
  y = math::lerp(ends.first, ends.second, y);
  if (is_stepped) y = math::mend_step(y, ends.first, ends.second);
}

/// Lanes::any_huge is always true on the scalar level, for the sake of loops that the compiler can vectorize.
template <class V> LISSOM_INLINE bool has_huge_end(const Two<V>& ends) {
  if constexpr (reg::width > 1) {
    return math::any_huge(ends.first, ends.second);
  } else {
    bool is_huge = false;
    for (std::size_t k = 0; k < V::registers; ++k) is_huge |= math::any_huge(ends.first.at[k], ends.second.at[k]);
    return is_huge;
  }
}

template <class V> LISSOM_INLINE V lerp_ends(Two<V> ends, bool is_stepped, V weight) {
  if (!is_stepped && !has_huge_end(ends)) [[likely]]
    return math::lerp<V, math::Sizes::none_huge>(ends.first, ends.second, weight);
  // Copies, so that only this path needs the values in memory.
  Two<V> passed_ends = ends;
  V y = weight;
  lerp_with_care(passed_ends, is_stepped, y);
  return y;
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
