// One update: the layers come off, rows and scalar tweens move, the layers go back on, and the callbacks run.
#include "tween/pool_state.hpp"

#include <bit>
#include <tuple>

namespace lissom::detail {
namespace {

/// A few microseconds of work, to be worth a job's overhead.
constexpr std::size_t chunks_per_job = 16;

/// Past this, a row's progress might overflow a float.
constexpr double longest_row_step = 1e9;

/// How many tweens, each started by the last one's callback, inherit time in one update.
constexpr std::size_t most_newcomers = 1000;

/// Calls `visit` with each open hole's bytes, and with the room where they are saved.
template <class Visit> void for_each_open_hole(Holes& holes, TargetBytes target, const Visit& visit) {
  std::byte* saved = holes.saved.data();
  for (const auto& [hole, is_open] : holes.is_open) {
    if (!is_open) continue;
    visit(static_cast<std::byte*>(target.first) + hole.first, saved, hole.second);
    saved += hole.second;
  }
}

template <class Write> void write_around_holes(const Record& record, const Write& write) {
  Holes* const holes = record.holes;
  if (holes == nullptr || !holes->has_any_open) return write();
  const TargetBytes target = record.target;
  for_each_open_hole(*holes, target,
                     [](void* bytes, void* saved, std::size_t size) { std::memcpy(saved, bytes, size); });
  write();
  for_each_open_hole(*holes, target,
                     [](void* bytes, void* saved, std::size_t size) { std::memcpy(bytes, saved, size); });
}

} // namespace

/// There is no answer for a tween that may write anywhere.
std::optional<TargetBytes> PoolState::bytes_written_by(TweenId id) const {
  if (layers_.all.empty()) return TargetBytes{};
  AnyTween* const tween = tween_of(id.slot);
  if (tween == nullptr) return target_of(id.slot);
  if (tween->writes_anywhere) return std::nullopt;
  return tween->locate();
}

/// For this one, and for every waiting tween that may take over in an update.
void PoolState::make_room_for_scalar() {
  if (!is_updating_) close_gaps_in_scalars();
  make_room(scalars_, scalars_.size() + 1 + records_.size());
}

/// One that has yet to take its target over goes among the waiting instead.
void PoolState::list_scalar(Record& record) {
  if (!record.has_claimed) return record.link.join(waiting_);
  if (record.scalar_at != none) return;
  record.link.leave();
  record.scalar_at = scalars_.size();
  scalars_.push_back(
      {record.tween, &record, record.is_shared || record.tween->has_additions || slots[record.id.slot].has_row()});
}

void PoolState::unlist_scalar(Record& record) {
  if (record.scalar_at == none) return;
  scalars_[std::exchange(record.scalar_at, none)] = {};
  ++gaps_in_scalars_;
}

/// It has to touch every record, so it waits until there are many gaps.
void PoolState::close_gaps_in_scalars() {
  if (2 * gaps_in_scalars_ <= scalars_.size()) return;
  std::erase_if(scalars_, [](const Scalar& scalar) { return scalar.tween == nullptr; });
  for (std::size_t i = 0; i < scalars_.size(); ++i) scalars_[i].record->scalar_at = i;
  gaps_in_scalars_ = 0;
}

void PoolState::take_care_of(const Record& record) {
  if (record.scalar_at != none) scalars_[record.scalar_at].needs_care = true;
}

void PoolState::finish_in_update(std::uint32_t slot, double leftover) {
  if (Record* record = record_of(slot)) {
    record->leftover = leftover;
    record->listed_at = finished.size();
  }
  finished.push_back(id_of(slot));
  end(slot, true);
}

void PoolState::run_job(std::size_t job) {
  const std::size_t last = math::lesser((job + 1) * chunks_per_job, rows.chunk_count());
  for (std::size_t index = job * chunks_per_job; index < last; ++index) update_chunk(index);
}

void PoolState::step_rows(void* context, RunJobs run_jobs) {
  if (dt_ > longest_row_step) {
    for (std::uint32_t slot = 0; slot < slots.size(); ++slot)
      if (slots[slot].state() == SlotState::running && tween_of(slot) == nullptr) step_row_alone(slot, dt_);
    return;
  }
  kernels_ = &active_curve_kernels();
  const std::size_t jobs = (rows.chunk_count() + chunks_per_job - 1) / chunks_per_job;
  if (run_jobs != nullptr)
    run_jobs(context, *this, jobs);
  else
    for (std::size_t job = 0; job < jobs; ++job) run_job(job);

  // All are listed before any leaves, because leaving moves rows.
  for (std::size_t index = 0; index < rows.chunk_count(); ++index) {
    Chunk& chunk = rows.chunk(index);
    if (!std::exchange(chunk.has_ended, false)) continue;
    for (std::size_t word = 0; word < chunk.ended.size(); ++word)
      for (std::uint64_t& bits = chunk.ended[word]; bits != 0; bits &= bits - 1)
        finished.push_back(id_of(chunk.slots[64 * word + static_cast<std::size_t>(std::countr_zero(bits))]));
  }
  for (std::size_t i = 0; i < finished.size(); ++i) {
    if (Record* record = record_of(finished[i].slot)) record->listed_at = i;
    end(finished[i].slot, true);
  }
}

void PoolState::step_row_alone(std::uint32_t slot, double dt) {
  as_tween(copy_row(slot), [&](RowTween& tween) {
    if (tween.clock.is_paused()) return false;
    const double leftover = tween.update(dt);
    if (tween.clock.is_finished())
      finish_in_update(slot, leftover);
    else
      store_row(slot, tween.clock);
    return true;
  });
}

void PoolState::step_scalar(Record& record, double dt) {
  AnyTween& tween = *record.tween;
  double leftover = 0;
  if (!tween.clock.is_paused()) write_around_holes(record, [&] { leftover = tween.update(dt); });
  if (record.tween == &tween) end_if_over(record, leftover); // Or else its own target or cue has ended it.
}

void PoolState::end_if_over(Record& record, double leftover) {
  if (record.tween->is_gone)
    end(record.id.slot, false);
  else if (record.tween->clock.is_finished())
    finish_in_update(record.id.slot, leftover);
}

/// Takes the step, unless its delay ends in it. One that runs backward finishes without ever taking its target over.
bool PoolState::goes_on_waiting(Record& record, double dt) {
  Clock after = record.tween->clock;
  const double leftover = after.advance(dt);
  if (!after.is_waiting() && !after.is_backward()) return false;
  record.tween->clock = after;
  if (after.is_finished()) finish_in_update(record.id.slot, leftover);
  return true;
}

/// Lists the waiting tweens, with the first to start first, and shows their start values.
void PoolState::show_waiting() {
  for (const Scalar& scalar : scalars_)
    if (scalar.needs_care && scalar.record->is_shared && scalar.tween->clock.is_paused())
      hold_those_behind(*scalar.record);
  for (const Record* record = waiting_.next(); record != nullptr; record = record->link.next()) {
    const Clock& clock = record->tween->clock;
    const double slack = clock.wait_left() < never ? shortfall * clock.delay() / clock.rate() : 0;
    agenda_.push_back({clock.wait_left(), slack, record->order, record->id});
  }
  const auto sort = [this] {
    std::ranges::sort(agenda_, {}, [](const Due& due) { return std::pair(due.time, due.order); });
  };
  sort();
  // Rounding must not decide a tie.
  for (std::size_t i = 1; i < agenda_.size(); ++i) {
    const Due& before = agenda_[i - 1];
    if (agenda_[i].time - before.time <= math::greater(before.slack, agenda_[i].slack)) agenda_[i].time = before.time;
  }
  sort();

  // Any tween that drives the same bytes writes later.
  for (std::size_t i = agenda_.size(); i-- > 0;) {
    if (!is_running(agenda_[i].id)) continue;
    Record& record = *record_of(agenda_[i].id.slot);
    const bool is_silent = record.tween->clock.is_paused() || record.tween->kind == AnyTween::Kind::from_target;
    if (!std::exchange(record.is_held, false) && !is_silent) record.tween->show();
  }
}

void PoolState::step_waiting() {
  // NOLINTNEXTLINE(modernize-loop-convert): the user's code may move the list
  for (std::size_t i = 0; i < agenda_.size(); ++i) {
    const Due due = agenda_[i];
    if (!is_running(due.id)) continue;
    Record& record = *record_of(due.id.slot);
    if (!record.has_claimed && !goes_on_waiting(record, dt_)) claim(due.id.slot, math::lesser(due.time, dt_));
  }
}

/// Takes the additions of timelines off their targets, from the last to go on.
void PoolState::lift_timelines() {
  for (std::size_t i = scalars_.size(); i-- > 0;) {
    AnyTween* const tween = scalars_[i].tween;
    if (scalars_[i].needs_care && tween->has_additions) tween->lift();
  }
}

void PoolState::put_timelines_back() {
  // NOLINTNEXTLINE(modernize-loop-convert): the user's code may move the list
  for (std::size_t i = 0; i < scalars_.size(); ++i)
    if (scalars_[i].needs_care && scalars_[i].tween->has_additions) scalars_[i].tween->put_back();
}

void PoolState::step_with_care(Record& record) {
  const TweenId id = record.id;
  step_scalar(record, dt_ - std::exchange(record.played, 0));
  if (is_running(id) && record.is_scalar) try_to_promote(record);
}

/// Those that the user's code starts meanwhile wait for the next update.
void PoolState::step_scalars() {
  const std::size_t count = scalars_.size();
  for (std::size_t i = 0; i < count; ++i) {
    const Scalar scalar = scalars_[i];
    if (scalar.needs_care) {
      if (!scalar.tween->has_additions) step_with_care(*scalar.record);
    } else if (scalar.tween != nullptr) {
      AnyTween& tween = *scalar.tween;
      const double leftover = tween.clock.is_paused() ? 0 : tween.update(dt_);
      const bool is_over = tween.is_gone || tween.clock.is_finished();
      if (is_over && scalars_[i].tween != nullptr) end_if_over(*scalar.record, leftover);
    }
  }
  // These go last, to add to what the others have written.
  for (std::size_t i = 0; adding_timelines_ > 0 && i < count; ++i) {
    const Scalar scalar = scalars_[i];
    if (!scalar.needs_care || !scalar.tween->has_additions) continue;
    step_with_care(*scalar.record);
    scalar.tween->put_back(); // If it stood still.
  }
}

void PoolState::step_layer(Record& record, double dt) {
  const double leftover = record.tween->clock.advance(dt);
  if (record.tween->clock.is_finished()) finish_in_update(record.id.slot, leftover);
}

/// Those that end go on first, so that they become part of what the others lie on.
void PoolState::step_layers(std::uint64_t newest) {
  for (const Layer& layer : layers_.all)
    if (layer.owner != nullptr && layer.order <= newest) step_layer(*layer.owner, dt_);
  settle_layers();
  for (Layer& layer : layers_.all) {
    layers_.apply(layer);
    if (layer.owner != nullptr && layer.tween->is_gone) end(layer.owner->id.slot, false);
  }
  layers_.remove_dropped();
}

void PoolState::step_newcomer(TweenId id, double dt) {
  if (!is_running(id)) return;
  Record* const record = tween_of(id.slot) != nullptr ? record_of(id.slot) : nullptr;
  if (record != nullptr && !record->has_claimed) {
    if (goes_on_waiting(*record, dt)) return;
    claim(id.slot, {});
    if (!is_running(id)) return;
  }
  Layer* const layer = record != nullptr ? record->layer : nullptr;
  layers_.beneath(bytes_written_by(id), [&] {
    if (!is_running(id)) return;
    if (layer != nullptr)
      step_layer(*record, dt);
    else if (record != nullptr)
      step_scalar(*record, dt);
    else
      step_row_alone(id.slot, dt);
  });
  if (layer != nullptr && !layer->is_applied) layers_.apply(*layer);
  settle_layers();
}

void PoolState::conclude_update() {
  std::size_t newcomers_left = most_newcomers * finished.size();
  while (Record* const record = ended_->next()) {
    const double leftover = record->has_finished && newcomers_left > 0 ? record->leftover : 0;
    inherited_time_ = leftover;
    close(*record);
    inherited_time_ = 0;
    // NOLINTNEXTLINE(modernize-loop-convert): the user's code may move the list
    for (std::size_t i = 0; i < newcomers_.size(); ++i) step_newcomer(newcomers_[i], leftover);
    newcomers_left -= math::lesser(newcomers_left, newcomers_.size());
    newcomers_.clear();
  }
  if (std::exchange(has_gaps_in_finished_, false)) std::erase(finished, TweenId{});
}

void PoolState::update(double dt, void* context, RunJobs run_jobs) {
  if (!require(!is_updating_, "a pool cannot be updated from inside its own update")) return;
  const Call call(*this);
  finished.clear();
  outgrown_lists_.clear();
  if (math::is_nan(dt) || dt < 0) return;

  is_updating_ = true;
  const struct Leave {
    PoolState& state;
    ~Leave() {
      state.is_updating_ = false;
      state.inherited_time_ = 0;
    }
  } leave{*this};
  dt_ = math::lesser(dt, 1e200);
  ended_->take_all(stranded_);
  close_gaps_in_scalars();
  is_located_ = false;
  const std::uint64_t newest_layer = layers_.newest(); // Those that start from here on wait for the next update.
  if (!layers_.all.empty()) layers_.lift_all();
  if (adding_timelines_ > 0) lift_timelines();
  step_rows(context, run_jobs);

  agenda_.clear();
  if (waiting_.next() != nullptr) show_waiting();
  step_waiting();
  step_scalars();
  if (!layers_.all.empty()) step_layers(newest_layer);
  conclude_update();
  is_located_ = false;
}

void PoolState::jump(TweenId id, std::optional<double> time) {
  const auto move = [time](auto& playable) {
    if (time)
      playable.seek(*time);
    else
      playable.finish();
    return true;
  };
  Clock after = load_clock(id.slot);
  move(after);
  const Record* const held = record_of(id.slot);
  const bool is_only_a_row = held == nullptr || held->tween == nullptr;
  if (is_only_a_row && fits_row(after)) {
    store_row(id.slot, after);
  } else if (time || !is_only_a_row) { // A row that is finished leaves the pool at once, and needs no stand-in.
    Record& record = demote(id.slot);
    if (!record.has_claimed && (after.is_waiting() || (after.is_backward() && after.is_finished()))) {
      record.tween->clock = after;
      if (record.is_shared || record.tween->has_locator || record.tween->kind == AnyTween::Kind::from_target) return;
    } else if (!record.has_claimed) {
      claim(id.slot, {});
    }
  }
  if (!is_running(id)) return;

  layers_.beneath(bytes_written_by(id), [&] {
    if (!is_running(id)) return;
    AnyTween* const tween = tween_of(id.slot);
    if (tween == nullptr)
      as_tween(copy_row(id.slot), move);
    else if (tween->is_additive())
      tween->clock = after;
    else
      write_around_holes(*record_of(id.slot), [&] { move(*tween); });
  });
  Layer* const layer = is_running(id) && held != nullptr ? held->layer : nullptr;
  if (layer != nullptr && !layer->is_applied) layers_.apply(*layer);
}

} // namespace lissom::detail
