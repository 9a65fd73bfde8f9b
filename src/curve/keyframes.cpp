#include <lissom/curve/keyframes.hpp>

#include <lissom/curve/fit.hpp>

#include "curve/key_segments.hpp"
#include "curve/table_owner.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace lissom {
namespace {

using detail::Piece;

constexpr std::size_t most_pieces = Keyframes::most_keys * detail::pieces_per_key, most_pieces_per_segment = 4096;

const char* fault_of(const Key& key, const Key* previous) {
  if (!detail::within(key.time, -1e30, 1e30)) return "its time must be a number from -1e30 to 1e30";
  if (!detail::within(key.value, -1e30, 1e30)) return "its value must be a number from -1e30 to 1e30";
  if (key.segment > Segment::eased) return "its segment is of no known kind";
  if (math::is_nan(key.in_slope) || math::is_nan(key.out_slope)) return "a slope is NaN";
  for (const double slope : {key.in_slope, key.out_slope})
    if (math::is_finite(slope) && math::abs(slope) > 1e30) return "a slope must be infinite or at most 1e30";
  if (!detail::within(key.in_weight, 0, 1) || !detail::within(key.out_weight, 0, 1)) return "a weight is not in [0, 1]";
  if (previous != nullptr && key.time < previous->time)
    return "it is earlier than the key before it; sort the keys by time";
  const detail::Table* inner = detail::table_of(key.curve.ref());
  if (inner != nullptr && inner->owner->nesting + 1 >= Keyframes::most_nesting)
    return "keyframes nest more than 8 deep";
  return nullptr;
}

/// Fritsch and Butland's weighted harmonic mean of the two chords, which keeps both segments monotone.
double smooth_slope(const Key& left, const Key& key, const Key& right) {
  const double before = key.time - left.time, after = right.time - key.time;
  if (before == 0 || after == 0) return 0;
  const double in = (key.value - left.value) / before, out = (right.value - key.value) / after;
  if (!(in * out > 0)) return 0;
  return std::clamp(3 * (before + after) / ((2 * after + before) / in + (after + 2 * before) / out), -1e30, 1e30);
}

/// Chooses the smooth keys' slopes, and drops what a key's kind does not use, so that equal curves have equal keys.
void tidy(std::span<Key> keys) {
  for (std::size_t i = 0; i < keys.size(); ++i) {
    Key& key = keys[i];
    if (key.segment != Segment::eased) key.curve = Linear{};
    if (key.segment != Segment::smooth) continue;
    key.in_slope = key.out_slope = i > 0 && i + 1 < keys.size() ? smooth_slope(keys[i - 1], key, keys[i + 1]) : 0;
    key.in_weight = key.out_weight = 1. / 3;
  }
}

const char* add_cubic(const Key& left, const Key& right, double start, double end, std::vector<Piece>& pieces) {
  Piece& piece = pieces.emplace_back(Piece{static_cast<float>(start)});
  const auto cubic = detail::cubic_between(left, right);
  // What rounding leaves of a term that cancels, as in a straight Hermite segment, may underflow unmissed.
  const double negligible = std::max(1e-9 * (std::abs(cubic[0]) + std::abs(cubic[1])), 1e-20);
  double per_time = 1;
  for (std::size_t term = 0; term < cubic.size(); ++term, per_time /= end - start) {
    if (!math::fits_float(cubic[term] * per_time)) return "its segment is too steep for a float";
    piece.terms[term] = static_cast<float>(cubic[term] * per_time);
    const bool underflows = std::abs(cubic[term] * per_time) < 0x1p-126 && std::abs(cubic[term]) > negligible;
    if (underflows) return "its segment is too long for a float";
  }
  return nullptr;
}

const char* add_fitted(const Key& left, const Key& right, double start, double end, std::vector<Piece>& pieces) {
  const auto exact = [&](double time) {
    return time <= start ? left.value : detail::value_between(left, right, (time - start) / (end - start));
  };
  const double grain = std::ldexp(1.0, std::max(std::ilogb(std::nextafter(std::max(-start, end), 0.0)) - 23, -149));
  detail::Fitter fitter(exact, grain, start);

  double height = std::max({std::abs(left.value), std::abs(right.value), 1e-30});
  for (int i = 1; i < 16; ++i) height = std::max(height, std::abs(fitter.sample(math::lerp(start, end, i / 16.0))));
  const double tolerance = 9e-7 * std::max(height / 2, std::min(height, 1.0));

  // A table may hold far finer detail than a formula.
  const detail::Table* inner = detail::table_of(left.curve.ref());
  const double density = (inner != nullptr ? 2048 + 16.0 * inner->count : 256) / (end - start);

  const std::size_t limit = std::min(pieces.size() + most_pieces_per_segment, most_pieces);
  for (double from = start, width = end - start; from < end;) {
    if (pieces.size() >= limit) return "its segment needs too many pieces";
    double to = end;
    pieces.push_back(fitter.longest(from, to, from + width + grain, 6, tolerance, density).piece);
    width = to - from, from = to;
  }
  return fitter.failed() ? "its segment is too large for a float" : nullptr;
}

int terms_used(std::span<const Piece> pieces) {
  int terms = 1;
  for (const Piece& piece : pieces)
    for (int term = terms; term < detail::most_terms; ++term)
      if (piece.terms[term] != 0) terms = term + 1;
  return terms;
}

detail::Table layout_of(std::span<const Key> keys, Wrap before, Wrap after) {
  detail::Table layout;
  const auto low = static_cast<float>(keys.front().time);
  layout.high = static_cast<float>(keys.back().time);
  // The float just under 0 is denormal: slow in the kernels, and equal to 0 where denormals are flushed.
  layout.head = low == 0 ? -0x1p-60F : std::nextafter(low, -HUGE_VALF);
  layout.first = static_cast<float>(keys.front().value);
  layout.last = static_cast<float>(keys.back().value);
  layout.before = before, layout.after = after;
  // The kernels give `first` for NaN. Where that is not the value at 0, wrapping has to replace NaN beforehand.
  const bool first_at_zero = low > 0 || (low == 0 && keys.size() > 1 && static_cast<float>(keys[1].time) > 0);
  layout.needs_wrap = before != Wrap::clamp || after != Wrap::clamp || !first_at_zero;
  if (keys.front().time == keys.back().time) layout.before = layout.after = Wrap::clamp;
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

Result<Keyframes> Keyframes::from(std::span<const Key> keys, Wrap before, Wrap after) {
  if (keys.empty()) return Error{"keyframes need at least one key"};
  std::size_t weight = 0;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (const char* cause = fault_of(keys[i], i > 0 ? &keys[i - 1] : nullptr))
      return Error::at(i, "key %zu: %s", i, cause);
    const detail::Table* inner = detail::table_of(keys[i].curve.ref());
    weight += 1 + (inner != nullptr ? inner->owner->weight : 0);
    if (weight > most_keys) return Error::at(i, "key %zu: keyframes hold at most %zu keys", i, most_keys);
  }
  std::vector<Key> own(keys.begin(), keys.end());
  tidy(own);

  std::vector<Piece> pieces;
  for (std::size_t i = 0; i + 1 < own.size(); ++i) {
    const double start = static_cast<float>(own[i].time), end = static_cast<float>(own[i + 1].time);
    if (start == end) continue;
    const Segment segment = detail::segment_between(own[i], own[i + 1]);
    const auto add = segment == Segment::bezier || segment == Segment::eased ? add_fitted : add_cubic;
    if (const char* cause = add(own[i], own[i + 1], start, end, pieces)) return Error::at(i, "key %zu: %s", i, cause);
  }
  detail::Table layout = layout_of(own, before, after);
  if (pieces.empty()) pieces.push_back({layout.high, {layout.last}});
  layout.terms = terms_used(pieces);
  return Keyframes(*detail::TableOwner::share(layout, pieces, std::move(own)).get());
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
    key.in_slope *= length, key.out_slope *= length;
  }
  return from(scaled, before(), after());
}

detail::Extent Keyframes::extent() const {
  return {keys().front().time, keys().back().time, table().count + 1, &table(), next_look};
}

math::Dual Keyframes::differentiate(double time) const { return detail::differentiate_keys(table(), time); }

} // namespace lissom
