// What a TweenPool holds. A handle leads to a slot, and a slot to a row, a record or both.
//
// A tween that suits the kernels has a row for life. When it needs more than a row can do, it is demoted: its row is
// parked, and a RowTween stands in on the scalar path until it can be promoted again.
#pragma once

#include <lissom/tween/pool.hpp>

#include "tween/link.hpp"
#include "tween/pool_layers.hpp"
#include "tween/recycler.hpp"
#include "tween/row_tween.hpp"

#include <unordered_map>

namespace lissom::detail {

enum class SlotState : unsigned char {
  free,
  running,
  ended, // Its callback has yet to run.
};

/// What an update does not read. It is small, because every tween has one.
struct Slot {
  static constexpr int play_bits = 26;

  std::uint32_t generation = 0;
  Place place;                       // Of its row, if it has one.
  std::uint32_t next = none;         // Among the slots whose targets share a hash, or among the free slots.
  std::uint32_t record_or_delay = 0; // A record's index, or else the bits of a float.
  // An endless loop needs no count of plays in all. There, `count` holds the high bits of its play instead, inverted.
  int count = 1;
  std::uint32_t low_play : play_bits = 0;
  std::uint32_t loop : 2 = 0;
  std::uint32_t has_record : 1 = 0;
  std::uint32_t state_bits : 2 = 0;

  [[nodiscard]] bool has_row() const { return place.bits != none; }
  [[nodiscard]] int plays() const { return count < 0 ? -1 : count; }
  [[nodiscard]] std::int64_t play() const { return (count < 0 ? std::int64_t{~count} << play_bits : 0) + low_play; }
  void set_plays(int plays, std::int64_t play) {
    count = plays < 0 ? ~static_cast<int>(play >> play_bits & 0x7fffffff) : plays;
    low_play = static_cast<std::uint32_t>(play) & ((1U << play_bits) - 1);
  }
  [[nodiscard]] bool is_swapped() const { return static_cast<Loop>(loop) == Loop::replay && low_play % 2 != 0; }
  [[nodiscard]] SlotState state() const { return static_cast<SlotState>(state_bits); }
  void set_state(SlotState state) { state_bits = static_cast<std::uint32_t>(state) & 3; }
};

struct GroupState {
  Group name;
  double scale = 1;
  bool is_paused = false;
  Link<Record> members;
};

/// The parts of a target that newer tweens have taken, or will take when their delays end.
struct Holes final : Owned {
  using Key = std::pair<std::size_t, std::size_t>; // An offset and a size.

  explicit Holes(std::pmr::memory_resource* memory) : is_open(memory), saved(memory) {}

  std::pmr::map<Key, bool> is_open;
  std::pmr::vector<std::byte> saved; // Room for all of them.
  bool has_any_open = false;
};

/// What a record is given afresh for each tween.
struct RecordData {
  TweenId id;
  AnyTween* tween = nullptr; // A row keeps its RowTween when it is promoted.
  bool is_scalar = false;    // The tween runs, and not a row.
  bool has_claimed = true;   // Its delay has ended, and it has taken its target over.
  bool is_shared = false;    // Another tween may have some of its bytes.
  bool is_held = false;      // It waits behind a paused tween, in this update.
  bool has_finished = false;
  bool is_paused = false; // These two are its own. Its clock has its group's on top.
  double scale = 1;
  double played = 0;   // Of this update's time.
  double leftover = 0; // Of the update in which it finished.
  std::size_t scalar_at = none;
  std::size_t listed_at = none; // Among the finished.
  std::uint64_t order = 0;
  TargetBytes target;
  Holes* holes = nullptr;
  Layer* layer = nullptr;
  GroupState* group = nullptr;
  Callback* on_finish = nullptr;
  Callback* on_cancel = nullptr;
  Watcher* watchers = nullptr;
  std::optional<RangeIndex<Record>::Entry> entry;   // For a large target.
  std::optional<RangeIndex<Record>::Entry> located; // Where its callable last found its target.
  Clock row_clock{0};                               // The row has its position.
};

/// What only some tweens need.
struct Record : RecordData {
  Link<Record> link{this}; // Among the waiting, the ended or the free.
  Link<Record> in_group{this};
  Link<Record> in_timelines{this};
  std::uint32_t index = 0;
};

using RunJobs = void (*)(void* context, PoolState& state, std::size_t count);

class PoolState {
public:
  /// Lies around anything that may run the user's code, which may call the pool or destroy it. It gathers the tweens
  /// that end meanwhile, and keeps all that is in use alive.
  class Call {
  public:
    explicit Call(PoolState& state) : state_(state), outer_(std::exchange(state.ended_, &ended_)) { ++state.calls_; }
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;
    ~Call();

  private:
    PoolState& state_;
    Link<Record> ended_;
    Link<Record>* outer_;
  };

  explicit PoolState(std::pmr::memory_resource* resource);
  PoolState(const PoolState&) = delete;
  PoolState& operator=(const PoolState&) = delete;
  ~PoolState() = default;

  [[nodiscard]] bool is_current(TweenId id) const {
    return id.slot < slots.size() && slots[id.slot].generation == id.generation &&
           slots[id.slot].state() != SlotState::free;
  }
  [[nodiscard]] bool is_running(TweenId id) const {
    return is_current(id) && slots[id.slot].state() == SlotState::running;
  }
  [[nodiscard]] TweenId id_of(std::uint32_t slot) const { return {slot, slots[slot].generation}; }
  [[nodiscard]] Record* record_of(std::uint32_t slot) const {
    return slots[slot].has_record != 0 ? records_[slots[slot].record_or_delay] : nullptr;
  }
  /// Null for a tween that runs as a row.
  [[nodiscard]] AnyTween* tween_of(std::uint32_t slot) const {
    const Record* record = record_of(slot);
    return record != nullptr && record->is_scalar ? record->tween : nullptr;
  }

  // pool_start.cpp: slots, records and groups, and how a tween gets them.
  void reserve_slots(std::size_t count);
  TweenId start_row(const RowStart& tween, Group group);
  TweenId start_erased(AnyTween* tween, Callback* on_finish, Group group);
  Record& make_record(std::uint32_t slot);
  GroupState& group_state(Group group);
  void forget_if_idle(GroupState& group);
  /// Puts the pause and time scale of a tween's group on top of its own.
  static void apply_group(Clock& clock, const GroupState* group);

  // pool_end.cpp
  /// Stops it, and leaves its callback for `run_callbacks`. One that has finished may still be cancelled until then.
  void end(std::uint32_t slot, bool has_finished);
  /// Of the tweens that have ended in this Call.
  void run_callbacks();
  void cancel_all();
  /// For good. The last Call to end frees the state.
  void shut_down();
  /// Releases it when the user's code in it cannot be running.
  void bury(Owned* object);

  // pool_rows.cpp
  [[nodiscard]] Clock load_clock(std::uint32_t slot) const;
  void set_clock(std::uint32_t slot, const Clock& clock);
  [[nodiscard]] RowCopy copy_row(std::uint32_t slot) const;
  bool read_row(std::uint32_t slot, AnyValue& value) const;
  bool retarget(std::uint32_t slot, const AnyValue& to, bool smoothly);

  // pool_update.cpp
  void update(double dt, void* context, RunJobs run_jobs);
  void run_job(std::size_t job);
  /// To a time, or else to its end.
  void jump(TweenId id, std::optional<double> time);

  // pool_targets.cpp
  [[nodiscard]] TargetBytes target_of(std::uint32_t slot) const;

  std::pmr::memory_resource* memory;
  Recycler objects;
  RowStore rows;
  std::pmr::vector<Slot> slots;
  std::pmr::vector<TweenId> finished;
  std::pmr::unordered_map<std::uint64_t, GroupState> groups;
  Watcher* scopes = nullptr; // The ScopedTweens.
  std::size_t size = 0;

private:
  class Admission;

  /// A tween that runs on the scalar path. Most need no look at their record.
  struct Scalar {
    AnyTween* tween; // Null for a gap.
    Record* record;
    bool needs_care;
  };

  /// When a waiting tween's delay ends, from the start of the update.
  struct Due {
    double time;
    double slack;
    std::uint64_t order;
    TweenId id;
  };

  // pool_start.cpp
  TweenId start_row_with_care(const RowStart& tween, Group group);
  std::uint32_t open_slot();
  void make_room_for_finished(std::size_t count);
  void add_row(std::uint32_t slot, const RowStart& tween);
  void join(Record& record, Group group);

  // pool_end.cpp
  void stop(std::uint32_t slot);
  void stop_layer(Layer& layer);
  void settle_layer(Layer& layer, std::uint32_t ignored);
  void settle_layers(std::uint32_t ignored = none);
  void close(Record& record);
  void free_slot(std::uint32_t slot);
  bool forget_plain_rows();

  // pool_rows.cpp
  static bool fits_row(const Clock& clock) {
    return !clock.is_finished() && clock.gap() == 0 && clock.duration() >= 1e-9 && clock.duration() <= 1e18 &&
           math::abs(clock.delay()) <= 1e18 && math::abs(clock.scale()) <= 1e9;
  }
  /// Whether a row and its slot can hold it, without a record.
  static bool fits_slot(const Clock& clock) {
    return clock.rate() == 1 && !clock.is_reversed() && clock.plays() < 1 << Slot::play_bits;
  }
  void store_row(std::uint32_t slot, const Clock& clock);
  void store_ends(std::uint32_t slot, const RowTween& tween);
  Record& demote(std::uint32_t slot);
  void try_to_promote(Record& record);
  bool settle_row(Chunk& chunk, std::size_t row);
  void ease_with_care(const Chunk& chunk, float* t) const;
  void update_chunk(std::size_t index);

  // pool_update.cpp
  void make_room_for_scalar();
  void list_scalar(Record& record);
  void unlist_scalar(Record& record);
  void close_gaps_in_scalars();
  void take_care_of(const Record& record);
  void finish_in_update(std::uint32_t slot, double leftover);
  void step_rows(void* context, RunJobs run_jobs);
  void step_row_alone(std::uint32_t slot, double dt);
  void step_scalar(Record& record, double dt);
  void end_if_over(Record& record, double leftover);
  bool goes_on_waiting(Record& record, double dt);
  void show_waiting();
  void step_waiting();
  void lift_timelines();
  void put_timelines_back();
  [[nodiscard]] bool has_additions() const { return !layers_.all.empty() || adding_timelines_ > 0; }
  void step_with_care(Record& record);
  void step_scalars();
  void step_layer(Record& record, double dt);
  void step_layers(std::uint64_t newest);
  void step_newcomer(TweenId id, double dt);
  void conclude_update();
  [[nodiscard]] std::optional<TargetBytes> bytes_written_by(TweenId id) const;

  // pool_targets.cpp
  static constexpr std::size_t largest_small_target = 16;

  /// Folding the high bits onto the low ones gives evenly spaced targets, at any usual stride, a place each.
  [[nodiscard]] std::size_t hash_of(std::uintptr_t word) const {
    const std::uintptr_t high = word >> hash_bits_;
    return static_cast<std::size_t>(word + high + (high >> hash_bits_)) & (small_targets_.size() - 1);
  }
  /// Calls `visit` with each slot that has some of these bytes, until it returns false.
  template <class Visit> void for_each_rival(TargetBytes target, const Visit& visit) const;
  [[nodiscard]] bool has_rival(TargetBytes target, std::uint32_t ignored) const;
  /// False if one look shows that no tween writes there.
  [[nodiscard]] bool may_have_rival(TargetBytes target) const {
    if (size == 0 || target.first == nullptr) return false;
    return widest_ > 0 || target.begin() % 4 + target.size > 4 || !large_targets_.is_empty() ||
           small_targets_[hash_of(target.begin() / 4)] != none;
  }
  void index_small_target(std::uint32_t slot, TargetBytes target) {
    if (target.is_empty() || target.size > largest_small_target) return;
    widest_ = math::greater<std::uintptr_t>((target.begin() % 4 + target.size - 1) / 4, widest_);
    slots[slot].next = std::exchange(small_targets_[hash_of(target.begin() / 4)], slot);
  }
  void unindex_small_target(std::uint32_t slot, TargetBytes target) {
    if (target.is_empty() || target.size > largest_small_target) return;
    std::uint32_t* link = &small_targets_[hash_of(target.begin() / 4)];
    while (*link != slot) link = &slots[*link].next;
    *link = slots[slot].next;
  }
  [[nodiscard]] TargetBytes last_seen_target(std::uint32_t slot) const;
  void resize_index(std::size_t capacity);
  [[nodiscard]] bool is_waiting(std::uint32_t slot) const;
  void add_hole(Record& record, TargetBytes other);
  void prepare_to_share(std::uint32_t slot);
  void claim(std::uint32_t slot, std::optional<double> moment);
  void hold_those_behind(const Record& paused);
  void list_rivals(TargetBytes target, std::uint32_t ignored);
  void relocate();
  void bring_to(TweenId id, double moment);
  void bring_layers_to(TargetBytes target, double moment);
  TweenId find_driver(const AnyTween& addition, TargetBytes target, std::uint32_t ignored);

  std::pmr::monotonic_buffer_resource record_arena_;
  std::pmr::vector<Record*> records_;
  Link<Record> free_records_;
  std::pmr::vector<Scalar> scalars_; // In the order of starting.
  std::size_t gaps_in_scalars_ = 0;
  Link<Record> timelines_;
  std::size_t adding_timelines_ = 0;
  Link<Record> waiting_;
  Link<Record> stranded_; // Ended, in a Call that an exception left.
  Link<Record>* ended_ = nullptr;
  std::size_t records_in_use_ = 0;
  std::uint64_t records_made_ = 0;
  std::uint32_t free_slot_ = none;
  std::uint32_t first_generation_;

  std::pmr::vector<std::uint32_t> small_targets_; // A hash table, by the target's first 4-byte word.
  RangeIndex<Record> large_targets_;
  int hash_bits_ = 0;
  std::uintptr_t widest_ = 0; // The most words that a small target has had after its first.
  Layers layers_;
  std::size_t ownerless_layers_ = 0;
  RangeIndex<Record> located_;
  bool is_located_ = false; // Since the last update began or ended.

  // Scratch, which is set aside when a tween starts.
  std::pmr::vector<TweenId> rivals_;
  std::size_t most_plain_rivals_ = largest_small_target; // Those without records.
  std::pmr::vector<Due> agenda_;
  std::pmr::vector<TweenId> newcomers_;
  std::pmr::vector<std::pmr::vector<TweenId>> outgrown_lists_; // The user may still be reading one.

  Owned* buried_ = nullptr;
  std::size_t calls_ = 0;
  bool is_updating_ = false;
  bool is_shut_down_ = false;
  bool has_gaps_in_finished_ = false;
  double dt_ = 0;
  double inherited_time_ = 0; // What a tween gets if it starts now.
  const CurveKernels* kernels_ = nullptr;
};

} // namespace lissom::detail
