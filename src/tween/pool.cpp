// TweenPool's calls by handle and by group. The user's code may destroy the pool, so none of them touches it after
// that.
#include "tween/pool_state.hpp"
#include "tween/timeline_state.hpp"

namespace lissom {
namespace {

using detail::AnyTween;
using detail::Clock;
using detail::GroupState;
using detail::PoolState;
using detail::Record;

/// `change` sees the tween's own clock, without its group's pause and time scale.
template <class Change> void change_clock(PoolState& state, Record& record, const Change& change) {
  Clock clock = state.load_clock(record.id.slot);
  clock.set_scale(record.scale);
  clock.set_paused(record.is_paused);
  change(clock);
  const double scale = clock.scale();
  const bool is_paused = clock.is_paused();
  PoolState::apply_group(clock, record.group);
  state.set_clock(record.id.slot, clock);
  record.scale = scale;
  record.is_paused = is_paused;
}

template <class Change> bool change_clock(PoolState* state, TweenId id, const Change& change) {
  if (state == nullptr || !state->is_running(id)) return false;
  change_clock(*state, state->make_record(id.slot), change);
  return true;
}

template <class Change> void change_group(PoolState& state, Group group, const Change& change) {
  if (!group.exists) return;
  GroupState& settings = state.group_state(group);
  change(settings);
  for (Record* record = settings.members.next(); record != nullptr; record = record->in_group.next())
    if (state.is_running(record->id)) change_clock(state, *record, [](const Clock&) {});
  state.forget_if_idle(settings);
}

bool cancel_in(PoolState* state, TweenId id) {
  if (state == nullptr || !state->is_current(id)) return false;
  const PoolState::Call call(*state);
  state->end(id.slot, false);
  state->run_callbacks();
  return true;
}

TweenInfo::Kind kind_of(const AnyTween* tween) {
  if (tween == nullptr) return TweenInfo::Kind::tween;
  if (tween->is_additive()) return TweenInfo::Kind::additive;
  if (tween->kind == AnyTween::Kind::array) return TweenInfo::Kind::array;
  return tween->kind == AnyTween::Kind::timeline ? TweenInfo::Kind::timeline : TweenInfo::Kind::tween;
}

} // namespace

TweenPool& TweenPool::operator=(TweenPool&& other) noexcept {
  memory_ = other.memory_;
  PoolState* const old = std::exchange(state_, std::exchange(other.state_, nullptr));
  if (old != nullptr) old->shut_down();
  return *this;
}

TweenPool::~TweenPool() {
  // The callbacks still find the state, which refuses new tweens.
  if (state_ != nullptr) state_->shut_down();
}

PoolState& TweenPool::state() {
  if (state_ == nullptr) [[unlikely]]
    state_ = std::pmr::polymorphic_allocator<>(memory_).new_object<PoolState>(memory_);
  return *state_;
}

std::pmr::memory_resource* TweenPool::objects() { return &state().objects; }

void TweenPool::reserve(std::size_t tweens, std::size_t floats) {
  if (!detail::require(tweens <= std::size_t{1} << 30, "a pool cannot reserve more than 2^30 tweens")) return;
  state().reserve_slots(tweens);
  state_->rows.reserve(tweens, floats);
}

TweenId TweenPool::start_row(const detail::RowStart& tween, Group group) { return state().start_row(tween, group); }

TweenId TweenPool::start_erased(AnyTween* tween, Group group) { return state_->start_erased(tween, nullptr, group); }

TweenId TweenPool::start(Timeline&& timeline, Group group) {
  PoolState& pool = state();
  timeline.state();
  return pool.start_erased(std::exchange(timeline.state_, nullptr), nullptr, group);
}

TweenId TweenPool::wait(Seconds length, Group group) { return start_wait(length, nullptr, group); }

TweenId TweenPool::start_wait(Seconds length, detail::Callback* on_finish, Group group) {
  detail::Releaser callback{on_finish};
  auto* tween =
      detail::Owned::make<AnyTween>(objects(), AnyTween::Kind::absolute, Clock(length.count), detail::TargetBytes{});
  callback.object = nullptr;
  return state_->start_erased(tween, on_finish, group);
}

bool TweenPool::set_callback(TweenId id, bool is_for_finish, detail::Callback* callback) {
  const PoolState::Call call(*state_);
  detail::Releaser unused{callback};
  if (!state_->is_running(id)) return false;
  Record& record = state_->make_record(id.slot);
  unused.object = std::exchange(is_for_finish ? record.on_finish : record.on_cancel, callback);
  return true;
}

bool TweenPool::watch(TweenId id, detail::Watcher& watcher) {
  if (state_ == nullptr || !state_->is_current(id)) return false;
  watcher.join(state_->make_record(id.slot).watchers);
  return true;
}

void TweenPool::update_with(double dt, void* context, RunJobs run_jobs) {
  if (state_ != nullptr) state_->update(dt, context, run_jobs);
}

void TweenPool::run_job(PoolState& state, std::size_t job) { state.run_job(job); }

bool TweenPool::cancel(TweenId id) { return cancel_in(state_, id); }

bool TweenPool::finish(TweenId id) {
  if (!contains(id)) return false;
  PoolState& pool = *state_;
  const PoolState::Call call(pool);
  pool.jump(id, {});
  if (pool.is_running(id)) {
    const AnyTween* const tween = pool.tween_of(id.slot);
    // A timeline whose own cue has called this finishes when the cue returns.
    const bool is_put_off = tween != nullptr && tween->kind == AnyTween::Kind::timeline && !tween->clock.is_finished();
    if (!is_put_off) pool.end(id.slot, tween == nullptr || !tween->is_gone);
  }
  pool.run_callbacks();
  return true;
}

bool TweenPool::seek(TweenId id, Seconds time) {
  if (!contains(id)) return false;
  PoolState& pool = *state_;
  const PoolState::Call call(pool);
  if (!math::is_nan(time.count)) pool.jump(id, time.count);
  pool.run_callbacks();
  return true;
}

bool TweenPool::pause(TweenId id) {
  return change_clock(state_, id, [](Clock& clock) { clock.set_paused(true); });
}
bool TweenPool::resume(TweenId id) {
  return change_clock(state_, id, [](Clock& clock) { clock.set_paused(false); });
}
bool TweenPool::reverse(TweenId id) {
  return change_clock(state_, id, [](Clock& clock) { clock.reverse(); });
}
bool TweenPool::play_forward(TweenId id) {
  return change_clock(state_, id, [](Clock& clock) { clock.head(false); });
}
bool TweenPool::play_backward(TweenId id) {
  return change_clock(state_, id, [](Clock& clock) { clock.head(true); });
}
bool TweenPool::time_scale(TweenId id, double scale) {
  return change_clock(state_, id, [scale](Clock& clock) { clock.set_scale(scale); });
}

bool TweenPool::retarget_to(TweenId id, const detail::AnyValue& to, bool smoothly) {
  return contains(id) && state_->retarget(id.slot, to, smoothly);
}

bool TweenPool::read(TweenId id, detail::AnyValue& value) const {
  if (!contains(id)) return false;
  const AnyTween* tween = state_->tween_of(id.slot);
  if (tween == nullptr) return state_->read_row(id.slot, value);
  return tween->kind != AnyTween::Kind::from_target && tween->read(value);
}

bool TweenPool::contains(TweenId id) const { return state_ != nullptr && state_->is_running(id); }

bool TweenPool::paused(TweenId id) const { return contains(id) && state_->load_clock(id.slot).is_paused(); }

std::optional<double> TweenPool::progress(TweenId id) const {
  return contains(id) ? std::optional(state_->load_clock(id.slot).pose().t) : std::nullopt;
}

std::optional<double> TweenPool::time(TweenId id) const {
  return contains(id) ? std::optional(state_->load_clock(id.slot).time()) : std::nullopt;
}

std::optional<TweenInfo> TweenPool::info(TweenId id) const {
  if (!contains(id)) return {};
  const Clock clock = state_->load_clock(id.slot);
  const Record* record = state_->record_of(id.slot);
  const AnyTween* tween = state_->tween_of(id.slot);
  return TweenInfo{.id = id,
                   .kind = kind_of(tween),
                   .group = record != nullptr && record->group != nullptr ? record->group->name : Group{},
                   .target = tween != nullptr ? tween->target.first : state_->target_of(id.slot).first,
                   .time = clock.time(),
                   .total_duration = clock.total_duration(),
                   .progress = clock.pose().t,
                   .is_waiting = clock.is_waiting(),
                   .is_paused = clock.is_paused(),
                   .is_on_fast_path = tween == nullptr};
}

TweenId TweenPool::next_after(TweenId id) const {
  if (state_ == nullptr) return {};
  for (std::uint32_t slot = id ? id.slot + 1 : 0; slot < state_->slots.size(); ++slot)
    if (state_->slots[slot].state() == detail::SlotState::running) return state_->id_of(slot);
  return {};
}

std::size_t TweenPool::cancel(Group group) {
  if (state_ == nullptr || !group.exists || !state_->groups.contains(group.key)) return 0;
  PoolState& pool = *state_;
  const PoolState::Call call(pool);
  GroupState& settings = pool.group_state(group);
  detail::Link<Record> members;
  members.take_all(settings.members);
  for (Record* record = members.next(); record != nullptr; record = record->in_group.next()) record->group = nullptr;
  pool.groups.erase(group.key);

  std::size_t count = 0;
  for (; Record* const record = members.next(); ++count) {
    record->in_group.leave();
    pool.end(record->id.slot, false);
  }
  pool.run_callbacks();
  return count;
}

void TweenPool::pause(Group group) {
  change_group(state(), group, [](GroupState& settings) { settings.is_paused = true; });
}
void TweenPool::resume(Group group) {
  change_group(state(), group, [](GroupState& settings) { settings.is_paused = false; });
}
void TweenPool::time_scale(Group group, double scale) {
  if (math::is_nan(scale)) return;
  change_group(state(), group, [scale](GroupState& settings) { settings.scale = math::clamp(scale, -1e30, 1e30); });
}

void TweenPool::clear() {
  if (state_ == nullptr) return;
  const PoolState::Call call(*state_);
  state_->cancel_all();
}

std::span<const TweenId> TweenPool::finished() const {
  return state_ != nullptr ? std::span<const TweenId>(state_->finished) : std::span<const TweenId>();
}

std::size_t TweenPool::size() const { return state_ != nullptr ? state_->size : 0; }

ScopedTween& ScopedTween::operator=(ScopedTween&& other) noexcept {
  if (&other == this) return *this;
  const ScopedTween old(std::move(*this));
  take(other);
  return *this;
}

ScopedTween::~ScopedTween() {
  PoolState* const state = state_;
  cancel_in(state, release());
}

TweenId ScopedTween::release() {
  leave();
  state_ = nullptr;
  return std::exchange(id_, {});
}

void ScopedTween::hold(PoolState* state, TweenId id) {
  state_ = state;
  id_ = id;
  if (state != nullptr) join(state->scopes);
}

void ScopedTween::take(ScopedTween& other) {
  PoolState* const state = other.state_;
  hold(state, other.release());
}

} // namespace lissom
