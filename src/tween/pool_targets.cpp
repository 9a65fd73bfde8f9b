// Finds the tweens that write to some bytes, so that the newest can take them over.
#include "tween/pool_state.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace lissom::detail {
namespace {

constexpr std::size_t largest_small_target = 16;

std::uintptr_t begin_of(TargetBytes target) { return reinterpret_cast<std::uintptr_t>(target.first); }
std::uintptr_t end_of(TargetBytes target) { return begin_of(target) + target.size; }
bool is_empty(TargetBytes target) { return target.first == nullptr || target.size == 0; }
bool overlap(TargetBytes a, TargetBytes b) { return begin_of(a) < end_of(b) && begin_of(b) < end_of(a); }

} // namespace

TargetBytes PoolState::target_of(std::uint32_t slot) const {
  const Slot& entry = slots[slot];
  if (entry.state() == SlotState::driver) return drivers[entry.place.bits].driver->target;
  const Chunk& chunk = rows.chunk(entry.place.chunk());
  return {chunk.target(entry.place.row()), bytes_in(chunk.kind)};
}

/// Looks from `word` on, and leaves it where the search may go on.
std::uint32_t PoolState::find_overlap(TargetBytes target, std::uintptr_t& word) const {
  if (!large_targets_.empty()) {
    const auto after = large_targets_.upper_bound(begin_of(target));
    if (after != large_targets_.end() && overlap(target_of(after->second), target)) return after->second;
  }
  if (size == large_targets_.size()) return none;
  for (; word <= (end_of(target) - 1) / 4; ++word)
    for (std::uint32_t slot = small_targets_[hash_of(word)]; slot != none; slot = slots[slot].next)
      if (overlap(target_of(slot), target)) return slot;
  return none;
}

void PoolState::evict(TargetBytes target) {
  if (is_empty(target)) return;
  std::uintptr_t word = begin_of(target) / 4 - widest_;
  for (std::uint32_t slot = none; (slot = find_overlap(target, word)) != none;) close(slot, false);
}

void PoolState::index_target(std::uint32_t slot, TargetBytes target) {
  if (is_empty(target)) return;
  if (target.size > largest_small_target) {
    large_targets_.emplace(end_of(target), slot);
    return;
  }
  index_small_target(slot, target);
}

void PoolState::unindex_target(std::uint32_t slot) {
  const TargetBytes target = target_of(slot);
  if (is_empty(target)) return;
  if (target.size > largest_small_target) {
    large_targets_.erase(end_of(target));
    return;
  }
  std::uint32_t* link = &small_targets_[hash_of(begin_of(target) / 4)];
  while (*link != slot) link = &slots[*link].next;
  *link = slots[slot].next;
}

void PoolState::resize_index() {
  hash_bits_ = static_cast<int>(std::bit_width(slots.capacity() * 5 / 8));
  small_targets_.assign(std::size_t{1} << hash_bits_, none);
  for (std::uint32_t slot = 0; slot < slots.size(); ++slot) {
    const SlotState state = slots[slot].state();
    if ((state == SlotState::row || state == SlotState::driver) && target_of(slot).size <= largest_small_target)
      index_target(slot, target_of(slot));
  }
}

} // namespace lissom::detail
