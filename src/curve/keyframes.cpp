#include <lissom/curve/keyframes.hpp>

#include "curve/key_pieces.hpp"
#include "curve/key_segments.hpp"
#include "curve/table_owner.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace lissom {
namespace {

using detail::Piece;

const char* fault_of(const Key& key, const Key* previous) {
  if (!math::is_within(key.time, -1e30, 1e30)) return "its time must be a number from -1e30 to 1e30";
  if (!math::is_within(key.value, -1e30, 1e30)) return "its value must be a number from -1e30 to 1e30";
  if (key.segment > Segment::eased) return "its segment is of no known kind";
  if (math::is_nan(key.in_slope) || math::is_nan(key.out_slope)) return "a slope is NaN";
  for (const double slope : {key.in_slope, key.out_slope})
    if (math::is_finite(slope) && math::abs(slope) > 1e30) return "a slope must be infinite or at most 1e30";
  if (!math::is_within(key.in_weight, 0, 1) || !math::is_within(key.out_weight, 0, 1))
    return "a weight is not in [0, 1]";
  if (previous != nullptr && key.time < previous->time)
    return "it is earlier than the key before it; sort the keys by time";
  const detail::Table* inner = detail::table_of(key.curve.ref());
  if (inner != nullptr && inner->owner->nesting + 1 >= Keyframes::most_nesting)
    return "keyframes nest more than 8 deep";
  return nullptr;
}

/// Fritsch and Butland's weighted harmonic mean of the two chords, which keeps both segments monotone.
double smooth_slope(const Key& left, const Key& key, const Key& right) {
  const double before = key.time - left.time;
  const double after = right.time - key.time;
  if (before == 0 || after == 0) return 0;
  const double in = (key.value - left.value) / before;
  const double out = (right.value - key.value) / after;
  if (!(in * out > 0)) return 0;
  return std::clamp(3 * (before + after) / ((2 * after + before) / in + (after + 2 * before) / out), -1e30, 1e30);
}

/// Chooses the smooth keys' slopes, and drops what a key's kind does not use, so that equal curves have equal keys.
void tidy(std::span<Key> keys) {
  for (std::size_t i = 0; i < keys.size(); ++i) {
    Key& key = keys[i];
    if (key.segment != Segment::eased) key.curve = Linear{};
    if (key.segment != Segment::smooth) continue;
    const bool has_neighbors = i > 0 && i + 1 < keys.size();
    key.in_slope = key.out_slope = has_neighbors ? smooth_slope(keys[i - 1], key, keys[i + 1]) : 0;
    key.in_weight = key.out_weight = 1. / 3;
  }
}

detail::Table layout_of(std::span<const Key> keys, Wrap before, Wrap after) {
  detail::Table layout;
  const auto low = static_cast<float>(keys.front().time);
  layout.high = static_cast<float>(keys.back().time);
  // The float just under 0 is denormal: slow in the kernels, and equal to 0 where denormals are flushed.
  layout.head = low == 0 ? -0x1p-60F : std::nextafter(low, -HUGE_VALF);
  layout.first = static_cast<float>(keys.front().value);
  layout.last = static_cast<float>(keys.back().value);
  layout.before = before;
  layout.after = after;
  // The kernels give `first` for NaN. Where that is not the value at 0, wrapping has to replace NaN beforehand.
  const bool first_at_zero = low > 0 || (low == 0 && keys.size() > 1 && static_cast<float>(keys[1].time) > 0);
  layout.needs_wrap = before != Wrap::clamp || after != Wrap::clamp || !first_at_zero;
  if (keys.front().time == keys.back().time) layout.before = layout.after = Wrap::clamp;
  layout.needs_wide_time = layout.before != Wrap::clamp || layout.after != Wrap::clamp ||
                           detail::lies_far_from_zero(keys.front().time, keys.back().time);
  return layout;
}

/// A sixteenth of a segment on, and no farther than the next key.
double next_look(const void* table, double time) {
  const std::span<const Key> keys = detail::keys_of(*static_cast<const detail::Table*>(table));
  const auto right = std::ranges::upper_bound(keys, time, {}, &Key::time);
  if (right == keys.begin() || right == keys.end()) return math::infinity;
  const double look = time + (right->time - right[-1].time) / 16;
  return look > time ? std::min(look, right->time) : right->time;
}

} // namespace

Result<detail::SharedTable> detail::tabulate_keys(std::span<const Key> keys, Wrap before, Wrap after, Work& work) {
  if (keys.empty()) return Error{"keyframes need at least one key"};
  std::size_t weight = 0;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (const char* cause = fault_of(keys[i], i > 0 ? &keys[i - 1] : nullptr))
      return Error::at(i, "key %zu: %s", i, cause);
    const detail::Table* inner = detail::table_of(keys[i].curve.ref());
    weight += 1 + (inner != nullptr ? inner->owner->weight : 0);
    if (weight > Keyframes::most_keys)
      return Error::at(i, "key %zu: keyframes hold at most %zu keys", i, Keyframes::most_keys);
  }
  std::vector<Key> own(keys.begin(), keys.end());
  tidy(own);

  Result<std::vector<Piece>> pieces = pieces_between(own, work);
  if (!pieces) return pieces.error();
  Table layout = layout_of(own, before, after);
  if (pieces->empty()) pieces->push_back({layout.high, {layout.last}});
  layout.terms = terms_used(*pieces);
  return TableOwner::share(layout, *pieces, std::move(own));
}

Keyframes::Keyframes() : Keyframes(*from({Key::linear(0, 0)})) {}

Result<Keyframes> Keyframes::from(std::span<const Key> keys, Wrap before, Wrap after) {
  detail::Work unlimited;
  const Result<detail::SharedTable> table = detail::tabulate_keys(keys, before, after, unlimited);
  if (!table) return table.error();
  return Keyframes(*table->get());
}

std::optional<Keyframes> Keyframes::inside(const AnyCurve& curve) {
  const detail::Table* table = detail::table_of(curve.ref());
  if (table == nullptr || curve.ref().mirrors != 0 || detail::keys_of(*table).empty()) return std::nullopt;
  return Keyframes(*table);
}

std::span<const Key> Keyframes::keys() const { return detail::keys_of(table()); }

Result<Keyframes> Keyframes::normalized() const {
  const detail::Extent range = extent();
  const double length = range.end > range.start ? range.end - range.start : 1;
  std::vector<Key> scaled(keys().begin(), keys().end());
  for (Key& key : scaled) {
    key.time = (key.time - range.start) / length;
    key.in_slope *= length;
    key.out_slope *= length;
  }
  return from(scaled, before(), after());
}

detail::Extent Keyframes::extent() const {
  return {keys().front().time, keys().back().time, table().count + 1, &table(), next_look};
}

double Keyframes::shape(double time) const { return detail::keys_at<double>(table(), time); }

math::Dual Keyframes::differentiate(double time) const { return detail::keys_at<math::Dual>(table(), time); }

} // namespace lissom
