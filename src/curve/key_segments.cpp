#include "curve/key_segments.hpp"

#include "curve/table_owner.hpp"
#include "curve/wide_time.hpp"

#include <algorithm>

namespace lissom::detail {
namespace {

template <class V> V bezier_between(const Key& left, const Key& right, V share) {
  const double length = right.time - left.time, rise = right.value - left.value;
  const double x1 = left.out_weight, x2 = 1 - right.in_weight;
  const double y1 = left.out_slope * length * left.out_weight, y2 = rise - right.in_slope * length * right.in_weight;
  // A CubicBezier rises by 1, and this segment may not rise at all. A straight line makes up the difference.
  const double scale = std::max({math::abs(rise), math::abs(y1), math::abs(y2), 1e-300}), line = rise - scale;
  const CubicBezier bezier{x1, (y1 - line * x1) / scale, x2, (y2 - line * x2) / scale};
  return V(left.value) + V(scale) * bezier.shape(share) + V(line) * share;
}

/// A third comes from files as a float, or with six decimals.
bool is_a_third(double weight) { return math::abs(weight - 1. / 3) < 5e-7; }

template <class V> V eased_between(const Key& left, const Key& right, V share) {
  const V y = V(left.value) + V(right.value - left.value) * left.curve.shape(share);
  if constexpr (!math::is_dual<V>)
    return left.curve.is_stepped() ? math::mend_step(y, left.value, right.value) : y;
  else
    return left.curve.is_stepped() ? V(math::mend_step(y.value, left.value, right.value)) : y;
}

} // namespace

Segment segment_between(const Key& left, const Key& right) {
  if (left.segment == Segment::linear || left.segment == Segment::hold || left.segment == Segment::eased)
    return left.segment;
  if (!math::is_finite(left.out_slope) || !math::is_finite(right.in_slope)) return Segment::hold;
  return is_a_third(left.out_weight) && is_a_third(right.in_weight) ? Segment::hermite : Segment::bezier;
}

std::array<double, 4> cubic_between(const Key& left, const Key& right) {
  const Segment segment = segment_between(left, right);
  const double length = right.time - left.time, rise = right.value - left.value;
  if (segment != Segment::hermite) return {left.value, segment == Segment::hold ? 0 : rise};
  const double out = left.out_slope * length, in = right.in_slope * length;
  return {left.value, out, 3 * rise - 2 * out - in, out + in - 2 * rise};
}

template <class V> V value_between(const Key& left, const Key& right, V share) {
  const Segment segment = segment_between(left, right);
  if (segment == Segment::bezier) return bezier_between(left, right, share);
  if (segment == Segment::eased) return eased_between(left, right, share);
  const auto cubic = cubic_between(left, right);
  return math::horner(share, cubic[3], cubic[2], cubic[1], cubic[0]);
}

template double value_between(const Key&, const Key&, double);

math::Dual differentiate_keys(const Table& table, double time) {
  const std::span<const Key> keys = keys_of(table);
  const double low = keys.front().time, high = keys.back().time;
  double way = 1;
  if (low < high) {
    const bool bounces =
        (time < low && table.before == Wrap::ping_pong) || (time > high && table.after == Wrap::ping_pong);
    if (bounces &&
        math::floor(math::floor((time - low) / (high - low)) / 2) * 2 != math::floor((time - low) / (high - low)))
      way = -1;
    time = wrap_time(time, low, high, table.before, table.after);
  }
  time = math::or_zero(time);
  if (time < low) return math::Dual(keys.front().value);
  if (time > high || low == high) return math::Dual(keys.back().value);

  // At the very end, the slope is that of the last segment.
  const auto right = time < high ? std::ranges::upper_bound(keys, time, {}, &Key::time)
                                 : std::ranges::lower_bound(keys, time, {}, &Key::time);
  const Key& left = right[-1];
  const double length = right->time - left.time;
  math::Dual y = value_between(left, *right, math::Dual{(time - left.time) / length, way / length});
  if (time == left.time) y.value = left.value;
  if (time == high) y.value = keys.back().value;
  return y;
}

void ease_keys_in_double(const Table& table, const double* times, float* out, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) out[i] = static_cast<float>(differentiate_keys(table, times[i]).value);
}

bool narrow_key_times(const Table& table, const double* times, float* narrowed, std::size_t count) {
  const double low = keys_of(table).front().time;
  const double high = keys_of(table).back().time;
  if (lies_far_from_zero(low, high)) return false;
  for (std::size_t i = 0; i < count; ++i) {
    const double inside = wrap_time(times[i], low, high, table.before, table.after);
    narrowed[i] = math::to_float(inside);
  }
  return true;
}

} // namespace lissom::detail
