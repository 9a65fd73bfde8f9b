// How a tween enters a pool. All that it may ever need is allocated first, so that an exception changes nothing and an
// update allocates nothing.
#include "tween/pool_state.hpp"

#include <atomic>

namespace lissom::detail {
namespace {

/// Pools count their generations from places far apart, so that one's handles are stale in another.
std::uint32_t next_first_generation() {
  static std::atomic<std::uint32_t> pools{0};
  return (pools.fetch_add(1, std::memory_order_relaxed) * 0x9e3779b9U) | 1U;
}

} // namespace

/// A start that is under way. If it is left before `complete`, the tween was never there.
class PoolState::Admission {
public:
  Admission(PoolState& state, AnyTween* tween, Callback* on_finish)
      : state_(state), tween_(tween), on_finish_(on_finish) {}
  Admission(const Admission&) = delete;
  Admission& operator=(const Admission&) = delete;

  ~Admission() {
    state_.bury(tween_);
    state_.bury(on_finish_);
    if (slot_ == none) return;
    state_.stop(slot_);
    if (Record* record = state_.record_of(slot_))
      state_.close(*record);
    else
      state_.free_slot(slot_);
  }

  std::uint32_t open() {
    if (state_.inherited_time_ > 0) make_room(state_.newcomers_, state_.newcomers_.size() + 1);
    if (state_.is_updating_) state_.make_room_for_finished(state_.finished.size() + state_.size + 1);
    slot_ = state_.open_slot();
    return slot_;
  }

  TweenId complete() {
    PoolState& state = state_;
    state.prepare_to_share(slot_);
    const std::uint32_t slot = std::exchange(slot_, none);
    const TweenId id = state.id_of(slot);
    Record* const record = state.record_of(slot);
    if (record != nullptr) record->on_finish = std::exchange(on_finish_, nullptr);
    state.slots[slot].set_state(SlotState::running);
    state.index_small_target(slot, state.target_of(slot));
    ++state.size;
    if (state.inherited_time_ > 0) state.newcomers_.push_back(id);
    return id;
  }

  /// The record has the tween from here on.
  AnyTween* hand_over() { return std::exchange(tween_, nullptr); }

private:
  PoolState& state_;
  AnyTween* tween_;
  Callback* on_finish_;
  std::uint32_t slot_ = none;
};

PoolState::PoolState(std::pmr::memory_resource* resource)
    : memory(resource), objects(resource), rows(resource), slots(resource), finished(resource), groups(&objects),
      record_arena_(resource), records_(resource), scalars_(resource), first_generation_(next_first_generation()),
      small_targets_(resource), large_targets_(&objects), layers_(&objects), located_(&objects), rivals_(resource),
      agenda_(resource), newcomers_(resource), outgrown_lists_(resource) {}

void PoolState::make_room_for_finished(std::size_t count) {
  if (count <= finished.capacity()) return;
  std::pmr::vector<TweenId> larger(memory);
  larger.reserve(math::greater(count, 2 * finished.capacity()));
  larger = finished;
  if (!finished.empty()) outgrown_lists_.push_back(std::move(finished));
  finished = std::move(larger);
}

[[gnu::noinline]] void PoolState::reserve_slots(std::size_t count) {
  if (count <= slots.capacity()) return;
  const std::size_t capacity = math::greater(count, 2 * slots.capacity());
  make_room_for_finished(capacity); // All may finish at once.
  make_room(rivals_, largest_small_target);
  resize_index(capacity);
  slots.reserve(capacity);
}

std::uint32_t PoolState::open_slot() {
  if (free_slot_ != none) return std::exchange(free_slot_, slots[free_slot_].next);
  if (slots.size() == slots.capacity()) reserve_slots(math::greater<std::size_t>(slots.size() + 1, 64));
  slots.emplace_back().generation = first_generation_;
  return static_cast<std::uint32_t>(slots.size() - 1);
}

Record& PoolState::make_record(std::uint32_t slot) {
  if (Record* record = record_of(slot)) return *record;
  if (free_records_.next() == nullptr) {
    const std::size_t count = records_.size() + 1;
    make_room(records_, count);
    make_room(agenda_, count);
    make_room(rivals_, rivals_.size() + count + most_plain_rivals_);
    auto* fresh = std::pmr::polymorphic_allocator<>(&record_arena_).new_object<Record>();
    fresh->index = static_cast<std::uint32_t>(records_.size());
    fresh->link.join(free_records_);
    records_.push_back(fresh);
  }
  Record& record = *free_records_.previous();
  record.link.leave();
  record.id = id_of(slot);
  record.order = ++records_made_;
  if (slots[slot].has_row()) {
    record.row_clock = load_clock(slot);
    record.target = target_of(slot);
  }
  slots[slot].record_or_delay = record.index;
  slots[slot].has_record = 1;
  ++records_in_use_;
  return record;
}

GroupState& PoolState::group_state(Group group) {
  GroupState& state = groups[group.key];
  state.name = group;
  return state;
}

void PoolState::forget_if_idle(GroupState& group) {
  if (group.members.next() == nullptr && !group.is_paused && group.scale == 1) groups.erase(Group(group.name).key);
}

void PoolState::apply_group(Clock& clock, const GroupState* group) {
  if (group == nullptr) return;
  if (group->scale != 1) clock.set_scale(clock.scale() * group->scale);
  if (group->is_paused) clock.set_paused(true);
}

void PoolState::join(Record& record, Group group) {
  if (!group.exists) return;
  record.group = &group_state(group);
  record.in_group.join(record.group->members);
}

/// It stands at the start of its first play. A tween_to starts from its target.
void PoolState::add_row(std::uint32_t slot, const RowStart& tween) {
  const Place place = rows.add(tween.curve, tween.kind, slot, tween.target);
  const Chunk& chunk = rows.chunk(place.chunk());
  const std::size_t offset = place.row() * floats_in(tween.kind);
  const void* from = tween.from != nullptr ? tween.from : tween.target;
  unpack_row(tween.kind, from != nullptr ? from : tween.to, chunk.from + offset);
  unpack_row(tween.kind, tween.to, chunk.to + offset);
  chunk.speed[place.row()] = tween.clock.pace();
  slots[slot].place = place;
}

/// Starting is the hottest call by handle, so all that it usually needs is inlined into it.
[[gnu::flatten]] TweenId PoolState::start_row(const RowStart& tween, Group group) {
  const Clock& clock = tween.clock;
  const TargetBytes target{tween.target, bytes_in(tween.kind)};
  const bool has_its_start = tween.from != nullptr || (!clock.is_waiting() && !has_additions());
  if (calls_ > 0 || !located_.is_empty() || group.exists || tween.ahead != nullptr || !has_its_start ||
      !fits_slot(clock) || !fits_row(clock) || (may_have_rival(target) && has_rival(target, none))) [[unlikely]]
    return start_row_with_care(tween, group);

  // The slot stays among the free until nothing more can throw.
  if (free_slot_ == none) free_slot_ = open_slot();
  const std::uint32_t slot = free_slot_;
  add_row(slot, tween);
  free_slot_ = slots[slot].next;
  if (clock.plays() != 1 || clock.delay() != 0 || clock.phase().position != 0) store_row(slot, clock);
  slots[slot].set_state(SlotState::running);
  index_small_target(slot, target);
  ++size;
  return id_of(slot);
}

[[gnu::noinline]] TweenId PoolState::start_row_with_care(const RowStart& tween, Group group) {
  if (is_shut_down_) return {};
  const Call call(*this);
  Admission admission(*this, nullptr, nullptr);
  const std::uint32_t slot = admission.open();
  add_row(slot, tween);

  Clock clock = tween.clock;
  const bool captures = tween.from == nullptr;
  const bool needs_stand_in = tween.ahead != nullptr || (captures && (clock.is_waiting() || has_additions()));
  if (!fits_row(clock)) rows.chunk(slots[slot].place.chunk()).speed[slots[slot].place.row()] = 1;
  if (group.exists || !fits_slot(clock)) {
    Record& record = make_record(slot);
    record.scale = clock.scale();
    record.is_paused = clock.is_paused();
    join(record, group);
    apply_group(clock, record.group);
  }
  if (needs_stand_in || !fits_row(clock)) {
    Record& record = demote(slot);
    record.tween->clock = clock;
    record.has_claimed = false;
    unlist_scalar(record);
    record.link.join(waiting_);
    if (captures) record.tween->kind = AnyTween::Kind::from_target;
    if (tween.ahead != nullptr) static_cast<RowTween*>(record.tween)->coast(tween.ahead);
  } else {
    store_row(slot, clock);
  }

  const TweenId id = admission.complete();
  if (!clock.is_waiting()) claim(slot, {});
  if (is_running(id) && tween_of(slot) != nullptr) try_to_promote(*record_of(slot));
  run_callbacks();
  return id;
}

TweenId PoolState::start_erased(AnyTween* tween, Callback* on_finish, Group group) {
  const Call call(*this);
  Admission admission(*this, tween, on_finish);
  const TargetBytes found = tween->has_locator && !is_shut_down_ ? tween->locate() : TargetBytes{};
  if (is_shut_down_) return {};
  const std::uint32_t slot = admission.open();
  Record& record = make_record(slot);
  record.tween = admission.hand_over();
  record.is_scalar = true;
  if (tween->has_additions) ++adding_timelines_;
  record.scale = tween->clock.scale();
  record.is_paused = tween->clock.is_paused();
  join(record, group);
  apply_group(tween->clock, record.group);

  if (tween->is_additive() || tween->has_locator) { // Rows may come to lie beneath it without its knowing.
    most_plain_rivals_ = math::greater(most_plain_rivals_, math::greater(found.size, tween->target.size));
    make_room(rivals_, rivals_.size() + records_.size() + most_plain_rivals_);
  }
  if (tween->is_additive()) {
    record.layer = &layers_.add(*tween, record);
  } else {
    record.target = tween->target;
    if (tween->kind == AnyTween::Kind::timeline) record.in_timelines.join(timelines_);
    if (tween->has_locator) record.located = located_.add(found, record);
    if (!record.target.is_empty() && record.target.size > largest_small_target)
      record.entry = large_targets_.add(record.target, record);
    record.has_claimed = record.target.is_empty() && !tween->has_locator && tween->kind != AnyTween::Kind::from_target;
    make_room_for_scalar();
    list_scalar(record);
  }

  const TweenId id = admission.complete();
  if (!record.has_claimed && !tween->clock.is_waiting()) claim(slot, {});
  run_callbacks();
  return id;
}

} // namespace lissom::detail
