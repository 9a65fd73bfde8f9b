// How a tween leaves a pool. It stops at once; its callback runs when the pool is whole again.
#include "tween/pool_state.hpp"

namespace lissom::detail {

PoolState::Call::~Call() {
  state_.stranded_.take_all(ended_);
  state_.ended_ = outer_;
  // A destructor of the user's may call the pool, and bury more.
  while (state_.calls_ == 1 && state_.buried_ != nullptr)
    std::exchange(state_.buried_, state_.buried_->next_released)->release();
  if (--state_.calls_ > 0 || !state_.is_shut_down_) return;
  std::pmr::polymorphic_allocator<>(state_.memory).delete_object(&state_);
}

void PoolState::bury(Owned* object) {
  if (object != nullptr) object->next_released = std::exchange(buried_, object);
}

/// Takes away all that makes it run.
void PoolState::stop(std::uint32_t slot) {
  if (slots[slot].state() == SlotState::running) {
    unindex_small_target(slot, target_of(slot));
    --size;
  }
  slots[slot].set_state(SlotState::ended);
  if (slots[slot].has_row()) {
    const Place place = std::exchange(slots[slot].place, {});
    if (const std::uint32_t moved = rows.remove(place); moved != none) slots[moved].place = place;
  }
  Record* const record = record_of(slot);
  if (record == nullptr) return;
  record->link.join(*ended_);
  unlist_scalar(*record);
  record->in_timelines.leave();
  if (record->entry) large_targets_.remove(*record->entry);
  if (record->located) located_.remove(*std::exchange(record->located, std::nullopt));
  bury(std::exchange(record->holes, nullptr));
  AnyTween* const tween = std::exchange(record->tween, nullptr);
  if (record->layer != nullptr) return stop_layer(*std::exchange(record->layer, nullptr));
  if (tween == nullptr) return;
  bury(tween);
  if (tween->has_additions) --adding_timelines_;
  if (!is_shut_down_ && !record->has_finished) tween->take_swings_off();
  tween->is_gone = true; // A timeline whose own cue has ended it plays no further.
}

void PoolState::stop_layer(Layer& layer) {
  layer.owner = nullptr;
  ++ownerless_layers_;
  settle_layer(layer, none);
}

/// Takes an ended punch or shake off its target. What a tween_by has added becomes part of the target, unless another
/// tween would write over it.
void PoolState::settle_layer(Layer& layer, std::uint32_t ignored) {
  AnyTween* const tween = layer.tween;
  const bool touches_target = !is_shut_down_ && !tween->is_gone;
  const bool stays = touches_target && tween->kind == AnyTween::Kind::travel && !tween->clock.pose().is_waiting;
  const TargetBytes bytes = touches_target ? tween->locate() : TargetBytes{};
  if (stays) layer.driver = find_driver(*tween, bytes, ignored);
  if (stays && layer.driver) return;
  layers_.beneath(bytes, [&] {
    if (layer.tween == nullptr) return;
    const bool is_still_on = layer.is_applied && touches_target;
    layers_.drop(layer);
    bury(tween);
    --ownerless_layers_;
    if (is_still_on) tween->lift();
    if (stays) tween->show();
  });
}

void PoolState::settle_layers(std::uint32_t ignored) {
  if (ownerless_layers_ == 0) return;
  for (Layer& layer : layers_.all)
    if (layer.tween != nullptr && layer.owner == nullptr && !is_running(layer.driver)) settle_layer(layer, ignored);
}

void PoolState::end(std::uint32_t slot, bool has_finished) {
  Record* const record = record_of(slot);
  if (record == nullptr) {
    stop(slot);
    free_slot(slot);
    return;
  }
  record->has_finished = has_finished;
  if (slots[slot].state() == SlotState::running) return stop(slot);
  record->link.join(*ended_);
  if (record->listed_at >= finished.size() || finished[record->listed_at] != record->id) return;
  finished[record->listed_at] = {};
  has_gaps_in_finished_ = true;
}

void PoolState::free_slot(std::uint32_t slot) {
  const std::uint32_t generation = slots[slot].generation + 1;
  slots[slot] = {};
  slots[slot].generation = math::greater<std::uint32_t>(generation, 1);
  // A slot whose generations have run out is never used again.
  if (slots[slot].generation != first_generation_) slots[slot].next = std::exchange(free_slot_, slot);
}

/// Frees its slot and its record, and then tells those who wait for it.
void PoolState::close(Record& record) {
  const bool has_finished = record.has_finished;
  Callback* const callback = has_finished ? record.on_finish : record.on_cancel;
  bury(record.on_finish);
  bury(record.on_cancel);
  Watcher* watchers = nullptr;
  while (record.watchers != nullptr) record.watchers->join(watchers);
  record.in_group.leave();
  if (record.group != nullptr) forget_if_idle(*record.group);
  free_slot(record.id.slot);
  static_cast<RecordData&>(record) = {};
  record.link.join(free_records_);
  --records_in_use_;

  if (callback != nullptr) callback->call();
  while (Watcher* const watcher = watchers) {
    watcher->leave();
    watcher->on_end(has_finished);
  }
}

void PoolState::run_callbacks() {
  settle_layers();
  while (Record* const record = ended_->next()) close(*record);
}

/// Cancels everything at once, if no tween has a record, and there are many.
bool PoolState::forget_plain_rows() {
  if (records_in_use_ > 0 || size < slots.capacity() / 16) return false;
  for (auto slot = static_cast<std::uint32_t>(slots.size()); slot-- > 0;)
    if (slots[slot].state() != SlotState::free) free_slot(slot);
  std::ranges::fill(small_targets_, none);
  rows.clear();
  size = 0;
  return true;
}

void PoolState::cancel_all() {
  // From the back, so that the lowest slots are reused first.
  if (!forget_plain_rows())
    for (auto slot = static_cast<std::uint32_t>(slots.size()); slot-- > 0;)
      if (slots[slot].state() != SlotState::free) end(slot, false);
  for (auto next = groups.begin(); next != groups.end();) {
    GroupState& group = next++->second;
    group.scale = 1;
    group.is_paused = false;
    forget_if_idle(group);
  }
  run_callbacks();
}

void PoolState::shut_down() {
  const Call call(*this);
  is_shut_down_ = true;
  cancel_all();
  while (Watcher* const scope = scopes) {
    scope->leave();
    scope->on_end(false);
  }
}

} // namespace lissom::detail
