// The pool's clocks. A row keeps only what changes every frame; the rest of its Playhead is put together from its slot
// on the rare frame when a play ends.
#include "tween/pool_state.hpp"

#include <algorithm>
#include <bit>

namespace lissom::detail {

Playhead PoolState::load_clock(std::uint32_t slot) const {
  const Slot& entry = slots[slot];
  if (entry.state() == SlotState::driver) return drivers[entry.place.bits].driver->playhead();
  const Chunk& chunk = rows.chunk(entry.place.chunk());
  Playhead playhead;
  playhead.progress = chunk.progress[entry.place.row()];
  playhead.pace = chunk.speed[entry.place.row()];
  playhead.delay = entry.delay();
  playhead.play = entry.play;
  playhead.plays = entry.plays;
  playhead.loop = static_cast<Loop>(entry.loop);
  playhead.reversed = entry.reversed != 0;
  if (entry.extra() != none) {
    const Extra& extra = extras[entry.extra()];
    playhead.pace = extra.pace;
    playhead.scale = extra.scale;
    playhead.delay = extra.delay;
    playhead.paused = extra.paused;
    playhead.finished = extra.at_end;
  }
  playhead.refresh();
  return playhead;
}

void PoolState::store_clock(std::uint32_t slot, const Playhead& playhead) {
  const Slot& entry = slots[slot];
  if (entry.state() == SlotState::driver) {
    drivers[entry.place.bits].driver->playhead() = playhead;
    return;
  }
  const bool was_swapped = static_cast<Loop>(entry.loop) == Loop::replay && (entry.play & 1) != 0;
  if (was_swapped != playhead.is_swapped()) {
    const Chunk& chunk = rows.chunk(entry.place.chunk());
    const std::size_t floats = floats_in(chunk.kind);
    const std::size_t offset = entry.place.row() * floats;
    std::swap_ranges(chunk.from + offset, chunk.from + offset + floats, chunk.to + offset);
  }
  set_clock(slot, playhead);
}

/// Returns whether the row has finished. It writes to this tween's data alone, so jobs may call it side by side.
bool PoolState::settle_row(std::uint32_t slot) {
  Playhead playhead = load_clock(slot);
  if (playhead.finished) return true;
  if (playhead.progress < playhead.limit || playhead.speed * group_factor(slot) == 0) return false;
  playhead.settle();
  const bool ends = std::exchange(playhead.finished, false); // Storing `finished` would take an Extra.
  playhead.refresh();
  store_clock(slot, playhead);
  return ends;
}

void PoolState::update_chunk(std::size_t index) {
  Chunk& chunk = rows.chunk(index);
  if (chunk.count == 0) return;
  const RowKernels& row_kernels = row_kernels_for(*kernels);
  alignas(64) float t[block_size];
  const float limit = rows.bucket_of(chunk).limit;
  for (unsigned groups_due = row_kernels.advance(chunk.rows(), dt, limit, t); groups_due != 0;
       groups_due &= groups_due - 1) {
    const std::size_t first = static_cast<std::size_t>(std::countr_zero(groups_due)) * row_group;
    for (std::size_t row = first; row < first + row_group; ++row) {
      if (t[row] < limit) continue;
      if (settle_row(chunk.slots[row])) chunk.ended[row / 64] |= std::uint64_t{1} << row % 64;
      t[row] = static_cast<float>(chunk.progress[row]);
    }
  }
  rows.ease(chunk, *kernels, t);
  const Chunk* next = index + 1 < rows.chunk_count() ? &rows.chunk(index + 1) : nullptr;
  row_kernels.deliver(chunk.rows(next), t, rows.bucket_of(chunk).curve.is_stepped());
}

void PoolState::update_drivers() {
  for (const auto& [driver, slot] : drivers) {
    Playhead& playhead = driver->playhead();
    if (const double factor = group_factor(slot); factor > 0) playhead.advance(dt * factor);
    driver->write();
    if (playhead.finished) finished.push_back(id_of(slot));
  }
}

void PoolState::retire_finished() {
  for (std::size_t index = 0; index < rows.chunk_count(); ++index) {
    Chunk& chunk = rows.chunk(index);
    for (std::size_t word = 0; word < chunk.ended.size(); ++word)
      for (std::uint64_t& bits = chunk.ended[word]; bits != 0; bits &= bits - 1)
        finished.push_back(id_of(chunk.slots[64 * word + static_cast<std::size_t>(std::countr_zero(bits))]));
  }
  // All leave before any callback runs, so that no callback sees a finished tween as running.
  for (std::size_t i = 0; i < finished.size(); ++i) // NOLINT(modernize-loop-convert): the user's code may move the list
    if (const TweenId id = finished[i]; is_current(id)) destroy(stop(id.slot));
  for (std::size_t i = 0; i < finished.size(); ++i) // NOLINT(modernize-loop-convert)
    if (const TweenId id = finished[i]; is_current(id)) close(id.slot, true);
}

} // namespace lissom::detail

namespace lissom {

/// A few microseconds of work, to be worth a job's overhead.
constexpr std::size_t chunks_per_job = 16;

std::size_t TweenPool::begin_update(double dt) {
  if (!detail::require(state_->updates_under_way++ == 0, "a pool cannot be updated from inside its own update"))
    return 0;
  state_->finished.clear();
  state_->stepping = dt >= 0;
  state_->dt = math::lesser(dt, detail::Playhead::longest_step);
  state_->kernels = &detail::active_curve_kernels();
  return state_->stepping ? (state_->rows.chunk_count() + chunks_per_job - 1) / chunks_per_job : 0;
}

void TweenPool::run_job(std::size_t job) {
  const std::size_t end = std::min((job + 1) * chunks_per_job, state_->rows.chunk_count());
  for (std::size_t index = job * chunks_per_job; index < end; ++index) state_->update_chunk(index);
}

void TweenPool::end_update() {
  // Counts the update as over even if a callback throws.
  const struct Leave {
    std::size_t& count;
    ~Leave() { --count; }
  } leave{state_->updates_under_way};
  if (leave.count > 1 || !state_->stepping) return;
  state_->update_drivers();
  state_->retire_finished();
}

} // namespace lissom
