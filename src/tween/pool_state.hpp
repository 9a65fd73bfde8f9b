// What a TweenPool holds. A handle leads to a slot, and a slot to a row or a driver.
#pragma once

#include <lissom/tween/pool.hpp>

#include "tween/row_store.hpp"

#include <map>
#include <unordered_map>
#include <vector>

namespace lissom::detail {

enum class SlotState : unsigned char {
  free,
  row,
  driver,
  ended, // Finished, with a callback that has yet to run and can still be cancelled.
};

/// What an update does not read. It is small, because every tween has one.
struct Slot {
  std::uint32_t generation = 1;
  Place place;                      // For a driver, `bits` is its index.
  std::uint32_t next = none;        // Among the slots whose targets share a hash, or among the free slots.
  std::uint32_t extra_or_delay = 0; // An Extra's index, or else the bits of a float.
  int plays = 1;
  std::uint32_t play : 26 = 0; // An endless loop's count wraps, which keeps what matters: whether it is odd.
  std::uint32_t loop : 2 = 0;
  std::uint32_t reversed : 1 = 0;
  std::uint32_t has_extra : 1 = 0;
  std::uint32_t state_bits : 2 = 0;

  [[nodiscard]] std::uint32_t extra() const { return has_extra != 0 ? extra_or_delay : none; }
  [[nodiscard]] float delay() const { return std::bit_cast<float>(extra_or_delay); }
  [[nodiscard]] SlotState state() const { return static_cast<SlotState>(state_bits); }
  void set_state(SlotState state) { state_bits = static_cast<std::uint32_t>(state) & 3; }
};

struct GroupState {
  std::uint64_t key = 0;
  double scale = 1;
  bool paused = false;
  std::uint32_t first = none; // A slot.

  [[nodiscard]] double factor() const { return paused ? 0 : scale; }
};

/// What only some tweens need. Without one, a row's speed is its pace.
struct Extra {
  double pace = 0, scale = 1;
  float delay = 0;
  Callback* callback = nullptr;
  GroupState* group = nullptr;
  std::uint32_t previous = none, next = none; // Slots in the same group; `next` also links the free extras.
  bool paused = false;
  bool at_end = false; // Sent there by a seek, and waiting for an update to finish it.
};

struct DriverEntry {
  Driver* driver;
  std::uint32_t slot;
};

class PoolState {
public:
  explicit PoolState(std::pmr::memory_resource* resource);

  // pool_slots.cpp
  /// `none` for a stale handle, or for a tween that has finished.
  [[nodiscard]] std::uint32_t running(TweenId id) const;
  [[nodiscard]] bool is_current(TweenId id) const {
    return id.slot < slots.size() && slots[id.slot].generation == id.generation &&
           slots[id.slot].state() != SlotState::free;
  }
  [[nodiscard]] TweenId id_of(std::uint32_t slot) const { return {slot, slots[slot].generation}; }
  void reserve_slots(std::size_t count);
  std::uint32_t open_slot();
  Extra& extra_of(std::uint32_t slot);
  void add_row(std::uint32_t slot, const RowTween& tween);
  /// Gives a row its clock, and leaves its ends alone.
  void set_clock(std::uint32_t slot, const Playhead& playhead);
  void add_driver(std::uint32_t slot, Driver* driver);
  /// Takes away the slot's row or driver. The caller destroys the driver, once the pool is whole again.
  [[nodiscard]] Driver* stop(std::uint32_t slot);
  /// Frees the slot, and then runs its callback or not.
  void close(std::uint32_t slot, bool finishes);
  void destroy(Pooled* object);
  /// Cancels everything at once, if no tween has a group or any of the user's code, and there are many.
  bool forget_plain_rows();

  GroupState& group_state(Group group);
  void join(std::uint32_t slot, Group group);
  void forget_if_idle(GroupState& group);
  [[nodiscard]] double group_factor(std::uint32_t slot) const;

  // pool_update.cpp
  /// A tween's own clock, without its group's pause and time scale.
  [[nodiscard]] Playhead load_clock(std::uint32_t slot) const;
  void store_clock(std::uint32_t slot, const Playhead& playhead);

  void update_chunk(std::size_t index);
  void update_drivers();
  void retire_finished();

  // pool_targets.cpp
  [[nodiscard]] TargetBytes target_of(std::uint32_t slot) const;
  /// Cancels every tween that writes to any of these bytes.
  void evict(TargetBytes target);
  /// False if one look shows that no tween writes there.
  [[nodiscard]] bool may_be_taken(TargetBytes target) const {
    const auto address = reinterpret_cast<std::uintptr_t>(target.first);
    if (size == 0 || address == 0) return false;
    return widest_ > 0 || address % 4 + target.size > 4 || !large_targets_.empty() ||
           small_targets_[hash_of(address / 4)] != none;
  }
  void index_target(std::uint32_t slot, TargetBytes target);
  /// For a target that is not null, of at most 16 bytes.
  void index_small_target(std::uint32_t slot, TargetBytes target) {
    const auto address = reinterpret_cast<std::uintptr_t>(target.first);
    widest_ = math::greater<std::uintptr_t>((address % 4 + target.size - 1) / 4, widest_);
    slots[slot].next = std::exchange(small_targets_[hash_of(address / 4)], slot);
  }
  void unindex_target(std::uint32_t slot);
  void resize_index();

  std::pmr::memory_resource* memory;
  std::pmr::unsynchronized_pool_resource small_objects;
  RowStore rows;
  std::pmr::vector<Slot> slots;
  std::pmr::vector<Extra> extras;
  std::pmr::vector<DriverEntry> drivers;
  std::pmr::vector<TweenId> finished;
  std::pmr::unordered_map<std::uint64_t, GroupState> groups;
  std::size_t size = 0;
  std::size_t updates_under_way = 0;
  bool stepping = false; // Between begin_update and end_update, with a dt that counts.
  double dt = 0;
  const CurveKernels* kernels = nullptr;

private:
  void free_slot(std::uint32_t slot);
  bool settle_row(std::uint32_t slot);
  void leave_group(const Extra& extra);

  /// Folding the high bits onto the low ones gives evenly spaced targets, at any usual stride, a place each.
  [[nodiscard]] std::size_t hash_of(std::uintptr_t word) const {
    const std::uintptr_t high = word >> hash_bits_;
    return static_cast<std::size_t>(word + high + (high >> hash_bits_)) & (small_targets_.size() - 1);
  }

  [[nodiscard]] std::uint32_t find_overlap(TargetBytes target, std::uintptr_t& word) const;

  std::uint32_t free_slot_ = none, free_extra_ = none;
  std::size_t extras_in_use_ = 0;
  std::pmr::vector<std::uint32_t> small_targets_;              // A hash table, by the target's first 4-byte word.
  std::pmr::map<std::uintptr_t, std::uint32_t> large_targets_; // By the address after the target.
  int hash_bits_ = 0;
  std::uintptr_t widest_ = 0; // The most words that a small target has had after its first.
};

} // namespace lissom::detail
