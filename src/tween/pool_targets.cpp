// Which tween has which bytes. A tween takes its target over when its delay ends.
#include "tween/pool_state.hpp"

#include <bit>

namespace lissom::detail {
namespace {

Holes::Key hole_in(TargetBytes target, TargetBytes other) {
  const std::uintptr_t begin = math::greater(target.begin(), other.begin());
  return {begin - target.begin(), math::lesser(target.end(), other.end()) - begin};
}

/// Gives false if the tween cannot go on without these bytes.
bool open_hole(const Record* record, TargetBytes taken) {
  if (record == nullptr || record->holes == nullptr || taken.covers(record->target)) return false;
  const auto hole = record->holes->is_open.find(hole_in(record->target, taken));
  if (hole == record->holes->is_open.end()) return false;
  hole->second = true;
  record->holes->has_any_open = true;
  return true;
}

} // namespace

TargetBytes PoolState::target_of(std::uint32_t slot) const {
  if (const Record* record = record_of(slot)) return record->target;
  const Place place = slots[slot].place;
  const Chunk& chunk = rows.chunk(place.chunk());
  return {chunk.target(place.row()), bytes_in(chunk.kind)};
}

TargetBytes PoolState::last_seen_target(std::uint32_t slot) const {
  const Record* const record = record_of(slot);
  return record != nullptr && record->located ? (*record->located)->second.first : target_of(slot);
}

void PoolState::resize_index(std::size_t capacity) {
  const int bits = static_cast<int>(std::bit_width(capacity * 5 / 8));
  small_targets_ = std::pmr::vector<std::uint32_t>(std::size_t{1} << bits, none, memory);
  hash_bits_ = bits;
  for (std::uint32_t slot = 0; slot < slots.size(); ++slot)
    if (slots[slot].state() == SlotState::running) index_small_target(slot, target_of(slot));
}

template <class Visit> void PoolState::for_each_rival(TargetBytes target, const Visit& visit) const {
  if (target.is_empty() || size == 0) return;
  bool goes_on = true;
  large_targets_.for_each_overlap(target, [&](const Record& record) { goes_on = goes_on && visit(record.id.slot); });

  // For a long array, it is quicker to look at every tween than at every word.
  if (target.size / 4 > slots.size()) {
    for (std::uint32_t slot = 0; goes_on && slot < slots.size(); ++slot) {
      const TargetBytes other = slots[slot].state() == SlotState::running ? target_of(slot) : TargetBytes{};
      if (other.size <= largest_small_target && other.overlaps(target)) goes_on = visit(slot);
    }
    return;
  }
  for (std::uintptr_t word = target.begin() / 4 - widest_; word <= (target.end() - 1) / 4; ++word) {
    for (std::uint32_t slot = small_targets_[hash_of(word)]; goes_on && slot != none; slot = slots[slot].next) {
      const TargetBytes other = target_of(slot);
      if (other.begin() / 4 == word && other.overlaps(target)) goes_on = visit(slot);
    }
  }
}

[[gnu::noinline]] bool PoolState::has_rival(TargetBytes target, std::uint32_t ignored) const {
  bool is_found = false;
  for_each_rival(target, [&](std::uint32_t slot) {
    is_found = slot != ignored;
    return !is_found;
  });
  located_.for_each_overlap(target, [&](const Record& record) { is_found = is_found || record.id.slot != ignored; });
  return is_found;
}

bool PoolState::is_waiting(std::uint32_t slot) const {
  if (tween_of(slot) != nullptr) return !record_of(slot)->has_claimed;
  const Place place = slots[slot].place;
  const double progress = rows.chunk(place.chunk()).progress[place.row()];
  return (progress < 0 || progress > 1) && load_clock(slot).is_waiting();
}

/// It stays shut until the other tween takes over.
void PoolState::add_hole(Record& record, TargetBytes other) {
  if (other.covers(record.target) || !record.tween->has_plain_bytes) return;
  if (record.holes == nullptr) record.holes = Owned::make<Holes>(&objects, &objects);
  Holes& holes = *record.holes;
  const Holes::Key hole = hole_in(record.target, other);
  if (holes.is_open.contains(hole)) return;
  holes.saved.resize(holes.saved.size() + hole.second);
  holes.is_open.emplace(hole, false);
}

/// Sets aside all that a new tween and those that have some of its bytes will need, to take over from each other.
void PoolState::prepare_to_share(std::uint32_t slot) {
  const auto is_movable = [this](std::uint32_t any) { return record_of(any) != nullptr && record_of(any)->located; };
  const TargetBytes target = last_seen_target(slot);
  const bool waits = tween_of(slot) != nullptr ? tween_of(slot)->clock.is_waiting() : is_waiting(slot);
  std::size_t count = 0;
  const auto prepare = [&](std::uint32_t other) {
    ++count;
    const bool other_waits = is_waiting(other);
    if (other == slot || (!waits && !other_waits && target.covers(last_seen_target(other)))) return true;
    Record& older = demote(other);
    Record& newer = demote(slot);
    older.is_shared = true;
    newer.is_shared = true;
    take_care_of(older);
    take_care_of(newer);
    newer.order = ++records_made_;
    if (is_movable(slot) || is_movable(other)) return true;
    add_hole(older, target);
    if (other_waits) add_hole(newer, older.target);
    return true;
  };
  for_each_rival(target, prepare);
  located_.for_each_overlap(target, [&](const Record& record) { prepare(record.id.slot); });
  make_room(rivals_, rivals_.size() + count);
}

/// Asks each callable where its target is now. Once in an update is enough to find those that have moved.
void PoolState::relocate() {
  if (std::exchange(is_located_, true)) return;
  // NOLINTNEXTLINE(modernize-loop-convert): the user's code may move the list
  for (std::size_t i = 0; i < records_.size(); ++i) {
    Record& record = *records_[i];
    if (!record.located) continue;
    AnyTween* const tween = record.tween;
    const TargetBytes bytes = tween->locate();
    if (record.located && record.tween == tween) located_.move(*record.located, bytes);
  }
}

/// Adds to `rivals_` the tweens that may be setting some of these bytes. Those with callables may have moved since.
void PoolState::list_rivals(TargetBytes target, std::uint32_t ignored) {
  const auto list = [&](std::uint32_t slot) {
    if (slot != ignored && !is_waiting(slot)) rivals_.push_back(id_of(slot));
    return true;
  };
  if (!located_.is_empty()) relocate();
  for_each_rival(target, list);
  located_.for_each_overlap(target, [&](const Record& record) { list(record.id.slot); });
}

/// Takes the part of this update's step that comes before the moment.
void PoolState::bring_to(TweenId id, double moment) {
  if (!is_running(id) || tween_of(id.slot) == nullptr) return;
  Record& record = *record_of(id.slot);
  if (record.layer != nullptr) { // It matters only if it has ended by then.
    Clock clock = record.tween->clock;
    clock.advance(moment);
    if (clock.is_finished()) step_layer(record, dt_);
    return;
  }
  const double step = math::greater(moment - record.played, 0.0);
  record.played += step;
  take_care_of(record);
  step_scalar(record, step);
  if (is_current(id) && !is_running(id)) record.leftover += dt_ - moment;
}

void PoolState::bring_layers_to(TargetBytes target, double moment) {
  const std::size_t first = rivals_.size();
  layers_.for_each_over(target, [this](const Layer& layer) {
    if (layer.owner != nullptr) rivals_.push_back(layer.owner->id);
  });
  for (std::size_t i = first; i < rivals_.size(); ++i) bring_to(rivals_[i], moment);
  rivals_.resize(first);
}

/// In an update, `moment` says when, so that the tweens that give way are first brought to it.
void PoolState::claim(std::uint32_t slot, std::optional<double> moment) {
  const TweenId id = id_of(slot);
  const bool has_locator = tween_of(slot) != nullptr && tween_of(slot)->has_locator;
  const TargetBytes target = has_locator ? tween_of(slot)->locate() : target_of(slot);
  const std::size_t first = rivals_.size();
  list_rivals(target, slot);
  for (std::size_t i = first; i < rivals_.size(); ++i) {
    const TweenId rival = rivals_[i];
    if (moment) bring_to(rival, *moment);
    if (!is_running(rival)) continue;
    AnyTween* const other = tween_of(rival.slot);
    const bool is_movable = other != nullptr && other->has_locator;
    // A target that may move can have no holes.
    const bool gives_way = has_locator || is_movable
                               ? target.covers(is_movable ? other->locate() : target_of(rival.slot))
                               : !open_hole(record_of(rival.slot), target);
    if (gives_way && is_running(rival)) end(rival.slot, false);
  }
  rivals_.resize(first);

  if (moment) bring_layers_to(target, *moment);
  settle_layers(slot);

  if (!is_running(id) || tween_of(slot) == nullptr) return;
  Record& record = *record_of(slot);
  AnyTween& tween = *record.tween;
  record.has_claimed = true;
  list_scalar(record);
  if (tween.kind != AnyTween::Kind::from_target) return;
  tween.kind = AnyTween::Kind::absolute;
  layers_.beneath(bytes_written_by(id), [&] {
    const bool lifts = !moment && adding_timelines_ > 0; // In an update, they are off already.
    if (lifts) lift_timelines();
    tween.capture();
    if (lifts) put_timelines_back();
  });
}

void PoolState::hold_those_behind(const Record& paused) {
  const TargetBytes target = last_seen_target(paused.id.slot);
  const auto hold = [this](std::uint32_t slot) {
    if (tween_of(slot) != nullptr && is_waiting(slot)) record_of(slot)->is_held = true;
    return true;
  };
  for_each_rival(target, hold);
  located_.for_each_overlap(target, [&](const Record& record) { hold(record.id.slot); });
}

/// A tween that sets some of these bytes in every update, and for whose life the addition's target is safe to touch.
TweenId PoolState::find_driver(const AnyTween& addition, TargetBytes target, std::uint32_t ignored) {
  TweenId driver;
  const std::size_t first = rivals_.size();
  list_rivals(target, ignored);
  for (std::size_t i = first; i < rivals_.size() && !driver; ++i) {
    const AnyTween* const tween = tween_of(rivals_[i].slot);
    if (tween == nullptr || !tween->has_locator || addition.has_locator) driver = rivals_[i];
  }
  rivals_.resize(first);
  for (const Record* record = timelines_.next(); record != nullptr && !driver; record = record->in_timelines.next())
    if (record->tween->is_setting(target)) driver = record->id;
  return driver;
}

} // namespace lissom::detail
