// The life of a tween in the pool, from start to cancel or finish, and its group.
#include "tween/pool_state.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace lissom::detail {
namespace {

void unpack_row(RowKind kind, const void* value, float* floats) {
  if (bytes_in(kind) == sizeof(float) && kind != RowKind::rgba8)
    std::memcpy(floats, value, sizeof(float));
  else if (kind == RowKind::rgba8)
    std::copy_n(static_cast<const std::uint8_t*>(value), 4, floats);
  else
    std::memcpy(floats, value, bytes_in(kind));
}

} // namespace

PoolState::PoolState(std::pmr::memory_resource* resource)
    : memory(resource), small_objects({0, 8192}, resource), rows(resource), slots(resource), extras(resource),
      drivers(resource), finished(resource), groups(&small_objects), small_targets_(resource),
      large_targets_(&small_objects) {}

std::uint32_t PoolState::running(TweenId id) const {
  return is_current(id) && slots[id.slot].state() != SlotState::ended ? id.slot : none;
}

[[gnu::noinline]] void PoolState::reserve_slots(std::size_t count) {
  if (count <= slots.capacity()) return;
  slots.reserve(count);
  finished.reserve(count); // All may finish at once, and an update must not allocate.
  resize_index();
}

std::uint32_t PoolState::open_slot() {
  if (free_slot_ != none) return std::exchange(free_slot_, slots[free_slot_].next);
  if (slots.size() == slots.capacity()) reserve_slots(std::max<std::size_t>(2 * slots.size(), 64));
  slots.emplace_back();
  return static_cast<std::uint32_t>(slots.size() - 1);
}

[[gnu::noinline]] Extra& PoolState::extra_of(std::uint32_t slot) {
  Slot& entry = slots[slot];
  if (entry.extra() != none) return extras[entry.extra()];
  const float delay = entry.delay();
  entry.has_extra = 1;
  if (free_extra_ == none) {
    extras.reserve(slots.capacity()); // Once, so that a slow rise in their use allocates no more.
    entry.extra_or_delay = static_cast<std::uint32_t>(extras.size());
    extras.emplace_back();
  } else {
    entry.extra_or_delay = std::exchange(free_extra_, extras[free_extra_].next);
  }
  ++extras_in_use_;
  Extra& extra = extras[entry.extra()] = {.delay = delay};
  if (entry.state() == SlotState::row) extra.pace = rows.chunk(entry.place.chunk()).speed[entry.place.row()];
  return extra;
}

void PoolState::set_clock(std::uint32_t slot, const Playhead& playhead) {
  Slot& entry = slots[slot];
  Chunk& chunk = rows.chunk(entry.place.chunk());
  const std::uint32_t row = entry.place.row();
  const auto delay = static_cast<float>(playhead.delay);
  if (entry.has_extra == 0) entry.extra_or_delay = std::bit_cast<std::uint32_t>(delay);
  entry.plays = playhead.plays;
  entry.play = static_cast<std::uint32_t>(playhead.play) & (most_row_plays - 1);
  entry.loop = static_cast<std::uint32_t>(playhead.loop) & 3;
  entry.reversed = playhead.reversed;
  chunk.progress[row] = playhead.progress;
  chunk.speed[row] = playhead.pace;
  chunk.set_backward(row, playhead.is_backward());
  if (entry.extra() != none || playhead.speed != playhead.pace) {
    Extra& extra = extra_of(slot);
    extra.pace = playhead.pace;
    extra.scale = playhead.scale;
    extra.delay = delay;
    extra.paused = playhead.paused;
    extra.at_end = playhead.finished;
    chunk.speed[row] = playhead.speed * group_factor(slot);
  }
}

void PoolState::add_row(std::uint32_t slot, const RowTween& tween) {
  const Place place = rows.add(tween.curve, tween.kind, slot, tween.target);
  const Chunk& chunk = rows.chunk(place.chunk());
  const std::size_t offset = place.row() * floats_in(tween.kind);
  const bool swapped = tween.playhead.is_swapped();
  unpack_row(tween.kind, swapped ? tween.to : tween.from, chunk.from + offset);
  unpack_row(tween.kind, swapped ? tween.from : tween.to, chunk.to + offset);
  slots[slot].place = place;
  slots[slot].set_state(SlotState::row);
  set_clock(slot, tween.playhead);
  float& limit = rows.bucket_of(chunk).limit; // A little under, for the rounding of progress to float.
  limit = std::min(
      limit,
      static_cast<float>((tween.playhead.plays == 1 ? tween.playhead.limit : 1 - tween.playhead.end_slack(0)) - 4e-7));
  if (tween.target != nullptr) index_small_target(slot, {tween.target, bytes_in(tween.kind)});
  ++size;
}

void PoolState::add_driver(std::uint32_t slot, Driver* driver) {
  slots[slot].place.bits = static_cast<std::uint32_t>(drivers.size());
  slots[slot].set_state(SlotState::driver);
  drivers.push_back({driver, slot});
  index_target(slot, driver->target);
  ++size;
}

Driver* PoolState::stop(std::uint32_t slot) {
  const Slot entry = slots[slot];
  if (entry.state() == SlotState::ended) return nullptr;
  unindex_target(slot);
  slots[slot].set_state(SlotState::ended);
  --size;
  if (entry.state() == SlotState::row) {
    if (const std::uint32_t moved = rows.remove(entry.place); moved != none) slots[moved].place = entry.place;
    return nullptr;
  }
  Driver* driver = std::exchange(drivers[entry.place.bits], drivers.back()).driver;
  slots[drivers.back().slot].place = entry.place;
  drivers.pop_back();
  return driver;
}

void PoolState::close(std::uint32_t slot, bool finishes) {
  Driver* driver = stop(slot);
  Callback* callback = nullptr;
  Slot& entry = slots[slot];
  if (entry.extra() != none) {
    Extra& extra = extras[entry.extra()];
    callback = extra.callback;
    leave_group(extra);
    --extras_in_use_;
    extra.next = std::exchange(free_extra_, entry.extra());
    entry.has_extra = 0;
  }
  free_slot(slot);

  // The user's code comes last, because it may call the pool.
  if (finishes && callback != nullptr) callback->call();
  destroy(callback);
  destroy(driver);
}

bool PoolState::forget_plain_rows() {
  if (extras_in_use_ > 0 || !drivers.empty() || !groups.empty() || size < slots.capacity() / 16) return false;
  for (auto slot = static_cast<std::uint32_t>(slots.size()); slot-- > 0;)
    if (slots[slot].state() != SlotState::free) free_slot(slot);
  std::ranges::fill(small_targets_, none);
  rows.clear();
  size = 0;
  return true;
}

void PoolState::free_slot(std::uint32_t slot) {
  Slot& entry = slots[slot];
  entry.set_state(SlotState::free);
  // A slot whose generations have run out is never used again.
  if (++entry.generation != 0) entry.next = std::exchange(free_slot_, slot);
}

void PoolState::destroy(Pooled* object) {
  if (object == nullptr) return;
  const std::size_t bytes = object->size;
  const std::size_t alignment = object->alignment;
  object->~Pooled();
  small_objects.deallocate(object, bytes, alignment);
}

GroupState& PoolState::group_state(Group group) {
  return groups.try_emplace(group.key, GroupState{group.key}).first->second;
}

[[gnu::noinline]] void PoolState::join(std::uint32_t slot, Group group) {
  GroupState& state = group_state(group);
  Extra& extra = extra_of(slot);
  extra.group = &state;
  extra.next = std::exchange(state.first, slot);
  if (extra.next != none) extras[slots[extra.next].extra()].previous = slot;
}

void PoolState::leave_group(const Extra& extra) {
  if (extra.group == nullptr) return;
  if (extra.next != none) extras[slots[extra.next].extra()].previous = extra.previous;
  (extra.previous != none ? extras[slots[extra.previous].extra()].next : extra.group->first) = extra.next;
  forget_if_idle(*extra.group);
}

void PoolState::forget_if_idle(GroupState& group) {
  if (group.first == none && !group.paused && group.scale == 1) groups.erase(std::uint64_t{group.key});
}

double PoolState::group_factor(std::uint32_t slot) const {
  const std::uint32_t extra = slots[slot].extra();
  return extra != none && extras[extra].group != nullptr ? extras[extra].group->factor() : 1;
}

} // namespace lissom::detail

/// Starting is the hottest call by handle, so all that it usually needs is inlined into it.
[[gnu::flatten]] lissom::TweenId lissom::TweenPool::start_row(const detail::RowTween& tween, Group group) {
  detail::PoolState& state = *state_;
  if (const detail::TargetBytes target{tween.target, bytes_in(tween.kind)}; state.may_be_taken(target))
    state.evict(target);
  const std::uint32_t slot = state.open_slot();
  if (group.key != 0) state.join(slot, group);
  state.add_row(slot, tween);
  return state.id_of(slot);
}
