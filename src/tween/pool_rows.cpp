// A row keeps only what changes in every frame. Its Clock is put together from its slot or its record on the rare frame
// when a play ends.
#include "tween/pool_state.hpp"

#include <bit>

namespace lissom::detail {

Clock PoolState::load_clock(std::uint32_t slot) const {
  if (const AnyTween* tween = tween_of(slot)) return tween->clock;
  const Slot& entry = slots[slot];
  const Chunk& chunk = rows.chunk(entry.place.chunk());
  const double progress = chunk.progress[entry.place.row()];
  if (const Record* record = record_of(slot)) {
    Clock clock = record->row_clock;
    clock.move_to({clock.phase().play, (clock.is_backward() ? 1 - progress : progress) * clock.duration()});
    return clock;
  }
  Clock clock(1 / chunk.speed[entry.place.row()]);
  if (entry.plays() != 1) clock.set_loops(entry.plays(), static_cast<Loop>(entry.loop));
  if (entry.record_or_delay != 0) clock.set_delay(std::bit_cast<float>(entry.record_or_delay));
  clock.move_to({entry.play(), progress * clock.duration()});
  return clock;
}

/// Progress rises in either direction. It writes to this tween's data alone, so jobs may call it side by side.
void PoolState::store_row(std::uint32_t slot, const Clock& clock) {
  Slot& entry = slots[slot];
  Chunk& chunk = rows.chunk(entry.place.chunk());
  const std::uint32_t row = entry.place.row();
  const bool was_swapped = entry.is_swapped();
  entry.set_plays(clock.plays(), clock.phase().play);
  entry.loop = static_cast<std::uint32_t>(clock.loop()) & 3;
  if (entry.is_swapped() != was_swapped) {
    const std::size_t floats = floats_in(chunk.kind);
    std::swap_ranges(chunk.from + row * floats, chunk.from + (row + 1) * floats, chunk.to + row * floats);
  }

  const double share = clock.phase().position * clock.pace();
  chunk.progress[row] = clock.is_backward() ? 1 - share : share;
  chunk.set_backward(row, clock.is_t_falling());
  // A little under, for the rounding of progress to float.
  chunk.limit = math::lesser(chunk.limit, static_cast<float>(1 - clock.end_slack() * clock.pace() - 4e-7));
  Record* const record = record_of(slot);
  if (record == nullptr) {
    entry.record_or_delay = std::bit_cast<std::uint32_t>(static_cast<float>(clock.delay()));
    return;
  }
  record->row_clock = clock;
  chunk.speed[row] = math::abs(clock.rate()) * clock.pace();
  chunk.targets[row] = clock.is_paused() || record->target.is_empty() ? chunk.sink : record->target.first;
}

void PoolState::store_ends(std::uint32_t slot, const RowTween& tween) {
  Slot& entry = slots[slot];
  const Chunk& chunk = rows.chunk(entry.place.chunk());
  const std::size_t offset = entry.place.row() * floats_in(chunk.kind);
  tween.unpack_ends(chunk.from + offset, chunk.to + offset);
  entry.low_play = 0; // They are not swapped.
}

RowCopy PoolState::copy_row(std::uint32_t slot) const {
  const Place place = slots[slot].place;
  const Chunk& chunk = rows.chunk(place.chunk());
  const std::size_t floats = floats_in(chunk.kind);
  RowCopy row{chunk.kind, load_clock(slot), target_of(slot).first, rows.curve_at(place)};
  std::copy_n(chunk.from + place.row() * floats, floats, row.from.begin());
  std::copy_n(chunk.to + place.row() * floats, floats, row.to.begin());
  if (slots[slot].is_swapped()) row.from.swap(row.to);
  return row;
}

Record& PoolState::demote(std::uint32_t slot) {
  Record& record = make_record(slot);
  if (record.is_scalar) return record;
  make_room_for_scalar();
  const RowCopy row = copy_row(slot);
  if (record.tween == nullptr) record.tween = make_row_tween(&objects, row);
  record.tween->clock = row.clock;
  record.is_scalar = true;
  record.has_claimed = !row.clock.is_waiting();
  list_scalar(record);
  rows.park(slots[slot].place);
  return record;
}

void PoolState::try_to_promote(Record& record) {
  const std::uint32_t slot = record.id.slot;
  if (!slots[slot].has_row() || !record.has_claimed || (record.holes != nullptr && record.holes->has_any_open)) return;
  const auto& tween = static_cast<const RowTween&>(*record.tween);
  if (!fits_row(tween.clock) || tween.will_coast()) return;
  record.is_shared = record.is_shared && has_rival(record.target, slot);
  if (record.is_shared) return;
  record.is_scalar = false;
  unlist_scalar(record);
  store_ends(slot, tween);
  store_row(slot, tween.clock);
}

void PoolState::set_clock(std::uint32_t slot, const Clock& clock) {
  const Record* const held = record_of(slot);
  if ((held == nullptr || held->tween == nullptr) && fits_row(clock)) {
    if (!fits_slot(clock)) make_record(slot);
    return store_row(slot, clock);
  }
  Record& record = demote(slot);
  record.tween->clock = clock;
  // In an update, it might lose the step that it is waiting for.
  if (!is_updating_) try_to_promote(record);
}

bool PoolState::read_row(std::uint32_t slot, AnyValue& value) const {
  const Place place = slots[slot].place;
  const Chunk& chunk = rows.chunk(place.chunk());
  const Bucket& bucket = rows.bucket_of(chunk);
  if (value.type != static_cast<std::uintptr_t>(chunk.kind) || chunk.kind > RowKind::float4 || bucket.needs_care)
    return as_tween(copy_row(slot), [&value](const RowTween& tween) { return tween.read(value); });

  const float weight = rows.curve_at(place)(static_cast<float>(chunk.t_of(place.row())));
  const std::size_t floats = floats_in(chunk.kind);
  for (std::size_t k = 0; k < floats; ++k) {
    const std::size_t index = place.row() * floats + k;
    const float number = lissom::lerp(chunk.from[index], chunk.to[index], weight);
    std::memcpy(static_cast<char*>(value.place) + k * sizeof number, &number, sizeof number);
  }
  return true;
}

bool PoolState::retarget(std::uint32_t slot, const AnyValue& to, bool smoothly) {
  if (record_of(slot) == nullptr && !smoothly) {
    return as_tween(copy_row(slot), [&](RowTween& tween) {
      if (!tween.retarget(to, false)) return false;
      store_ends(slot, tween);
      store_row(slot, tween.clock);
      return true;
    });
  }
  Record& record = demote(slot);
  Clock& clock = record.tween->clock;
  const bool has_a_value = record.tween->kind != AnyTween::Kind::from_target;
  clock.set_scale(record.scale); // Its group has no say in which way it faces.
  const bool is_taken = record.tween->retarget(to, smoothly && has_a_value);
  record.scale = clock.scale();
  apply_group(clock, record.group);
  if (!is_updating_) try_to_promote(record);
  return is_taken;
}

/// For a row that may have reached the end of a play. Returns whether it has finished.
bool PoolState::settle_row(Chunk& chunk, std::size_t row) {
  const std::uint32_t slot = chunk.slots[row];
  double& progress = chunk.progress[row];
  if (slots[slot].plays() == 1 && slots[slot].has_record == 0 && progress >= 1 - shortfall) {
    progress = 1;
    return true;
  }
  if (chunk.speed[row] == 0) return false;

  // The clock takes the step again, by its own rules.
  progress -= dt_ * chunk.speed[row];
  Clock clock = load_clock(slot);
  const double leftover = clock.advance(dt_);
  const bool has_finished = clock.is_finished();
  if (has_finished) clock.move_to(clock.phase());
  store_row(slot, clock);
  if (!has_finished) return false;
  if (Record* record = record_of(slot)) record->leftover = leftover;
  // Back at its start, it shows what it would show in a delay.
  progress = clock.is_backward() ? -1 : 1;
  if (clock.is_backward()) chunk.set_backward(static_cast<std::uint32_t>(row), false);
  return true;
}

/// For curves that do not take a tween's t as it is, or that do not start at 0.
void PoolState::ease_with_care(const Chunk& chunk, float* t) const {
  const Bucket& bucket = rows.bucket_of(chunk);
  if (bucket.curves == Bucket::Curves::own_calls) {
    for (std::size_t row = 0; row < chunk.count; ++row)
      t[row] = weight_at<float>(chunk.own->curves[row], {chunk.t_of(row)});
  } else {
    const TimeMap map = time_map_of(bucket.curve);
    for (std::size_t row = 0; row < chunk.count; ++row) t[row] = static_cast<float>(map(chunk.t_of(row)));
    rows.ease(chunk, *kernels_, t);
  }
  for (std::size_t row = 0; row < chunk.count; ++row) {
    const double progress = chunk.progress[row];
    // Only the clock knows how little of a delay counts as none.
    if (progress < -1e-3 || (progress < 0 && load_clock(chunk.slots[row]).is_waiting())) t[row] = 0;
  }
}

void PoolState::update_chunk(std::size_t index) {
  Chunk& chunk = rows.chunk(index);
  if (chunk.count == 0) return;
  const RowKernels& row_kernels = row_kernels_for(*kernels_);
  alignas(64) float t[block_size];
  const float limit = chunk.limit;
  for (unsigned due = row_kernels.advance(chunk.rows(), dt_, limit, t); due != 0; due &= due - 1) {
    const std::size_t first = static_cast<std::size_t>(std::countr_zero(due)) * row_group;
    for (std::size_t row = first; row < first + row_group; ++row) {
      if (t[row] < limit) continue;
      if (settle_row(chunk, row)) {
        chunk.ended[row / 64] |= std::uint64_t{1} << row % 64;
        chunk.has_ended = true;
      }
      t[row] = static_cast<float>(chunk.progress[row]);
    }
  }

  const Bucket& bucket = rows.bucket_of(chunk);
  if (bucket.needs_care) {
    ease_with_care(chunk, t);
  } else {
    // Every curve but keyframes clamps its own input.
    if (chunk.backward_count > 0 || bucket.curve.ref().family == table_family) row_kernels.orient(chunk.rows(), t);
    rows.ease(chunk, *kernels_, t);
  }
  const Chunk* next = index + 1 < rows.chunk_count() ? &rows.chunk(index + 1) : nullptr;
  row_kernels.deliver(chunk.rows(next), t, bucket.needs_care && bucket.curve.is_stepped());
}

} // namespace lissom::detail
