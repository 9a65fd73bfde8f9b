// The exact shape of keyframes, in double. Their float table is fitted to this.
#pragma once

#include <lissom/curve/keyframes.hpp>

#include <array>

namespace lissom::detail {

/// The kind of segment between two keys, with infinite slopes and neutral weights taken into account.
Segment segment_between(const Key& left, const Key& right);

/// A hold, linear or Hermite segment as a cubic in t, which runs from 0 to 1 across it, from the constant up.
std::array<double, 4> cubic_between(const Key& left, const Key& right);

/// Any segment, at such a t.
template <class V> V value_between(const Key& left, const Key& right, V t);

/// The value at any time, for a table that was made from keys. As a Dual, it has its slope too.
template <class V> V keys_at(const Table& table, double time);

/// Whether a float time is too coarse for keys over this range.
inline bool lies_far_from_zero(double low, double high) { return math::abs(low + high) > 32 * (high - low); }

} // namespace lissom::detail
