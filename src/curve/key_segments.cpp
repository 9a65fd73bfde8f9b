#include "curve/key_segments.hpp"

#include "curve/table_owner.hpp"
#include "curve/wide_time.hpp"

#include <algorithm>

namespace lissom::detail {
namespace {

template <class V> V bezier_between(const Key& left, const Key& right, V t) {
  const double length = right.time - left.time;
  const double rise = right.value - left.value;
  const double x1 = left.out_weight;
  const double x2 = 1 - right.in_weight;
  const double y1 = left.out_slope * length * left.out_weight;
  const double y2 = rise - right.in_slope * length * right.in_weight;
  // A CubicBezier rises by 1, and this segment may not rise at all. A straight line makes up the difference.
  const double scale = std::max({math::abs(rise), math::abs(y1), math::abs(y2), 1e-300});
  const double line = rise - scale;
  const CubicBezier bezier{x1, (y1 - line * x1) / scale, x2, (y2 - line * x2) / scale};
  return V(left.value) + V(scale) * bezier.shape(t) + V(line) * t;
}

/// A third comes from files as a float, or with six decimals.
bool is_a_third(double weight) { return math::abs(weight - 1. / 3) < 5e-7; }

template <class V> V eased_between(const Key& left, const Key& right, V t) {
  const V y = V(left.value) + V(right.value - left.value) * left.curve.shape(t);
  if constexpr (!math::is_dual<V>)
    return left.curve.is_stepped() ? math::mend_step(y, left.value, right.value) : y;
  else
    return left.curve.is_stepped() ? V(math::mend_step(y.value, left.value, right.value)) : y;
}

/// `laps` counts the keys' whole range from its start. A ping-pong runs backward through every second lap.
bool runs_backward(const Table& table, double laps) {
  const bool ping_pongs = (laps < 0 && table.before == Wrap::ping_pong) || (laps > 1 && table.after == Wrap::ping_pong);
  return ping_pongs && math::floor(laps / 2) * 2 != math::floor(laps);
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
  const double length = right.time - left.time;
  const double rise = right.value - left.value;
  if (segment != Segment::hermite) return {left.value, segment == Segment::hold ? 0 : rise};
  const double out = left.out_slope * length;
  const double in = right.in_slope * length;
  return {left.value, out, 3 * rise - 2 * out - in, out + in - 2 * rise};
}

template <class V> V value_between(const Key& left, const Key& right, V t) {
  const Segment segment = segment_between(left, right);
  if (segment == Segment::bezier) return bezier_between(left, right, t);
  if (segment == Segment::eased) return eased_between(left, right, t);
  const auto cubic = cubic_between(left, right);
  return math::horner(t, cubic[3], cubic[2], cubic[1], cubic[0]);
}

template double value_between(const Key&, const Key&, double);

template <class V> V keys_at(const Table& table, double time) {
  const std::span<const Key> keys = keys_of(table);
  const double low = keys.front().time;
  const double high = keys.back().time;
  [[maybe_unused]] const double laps =
      math::clamp(math::or_zero(time) - low, -1e100, 1e100) / math::greater(high - low, 1e-200);
  if (low < high) time = wrap_time(time, low, high, table.before, table.after);
  time = math::or_zero(time);
  if (time < low) return V(keys.front().value);
  if (time > high || low == high) return V(keys.back().value);

  // At the very end, the slope is that of the last segment.
  const auto right = time < high ? std::ranges::upper_bound(keys, time, {}, &Key::time)
                                 : std::ranges::lower_bound(keys, time, {}, &Key::time);
  const Key& left = right[-1];
  const double length = right->time - left.time;
  const double t = (time - left.time) / length;
  const auto on_keys = [&](double y) { return time == high ? keys.back().value : time == left.time ? left.value : y; };
  if constexpr (math::is_dual<V>) {
    const double direction = runs_backward(table, laps) ? -1 : 1;
    const math::Dual y = value_between(left, *right, math::Dual{t, direction / length});
    return {on_keys(y.value), y.slope};
  } else {
    return on_keys(value_between(left, *right, t));
  }
}

template double keys_at(const Table&, double);
template math::Dual keys_at(const Table&, double);

void ease_keys_in_double(const Table& table, const double* times, float* out, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) out[i] = static_cast<float>(keys_at<double>(table, times[i]));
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
