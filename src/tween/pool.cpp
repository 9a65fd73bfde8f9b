// TweenPool's calls by handle and by group.
#include "tween/pool_state.hpp"
#include "tween/row_tween.hpp"

namespace lissom {
namespace {

using detail::none, detail::Playhead, detail::PoolState, detail::RowKind, detail::SlotState;

detail::Driver* driver_of(const PoolState& state, std::uint32_t slot) {
  return state.slots[slot].state() == SlotState::driver ? state.drivers[state.slots[slot].place.bits].driver : nullptr;
}

/// Calls the visitor with the tween's driver, or with a copy of its row as one.
template <class Visitor> void as_driver(const PoolState& state, std::uint32_t slot, const Visitor& visitor) {
  if (detail::Driver* driver = driver_of(state, slot)) return visitor(*driver);
  detail::visit_row(state, slot, visitor);
}

/// The slot of a running tween whose values have this type.
std::uint32_t slot_of_type(const PoolState& state, TweenId id, std::uintptr_t type) {
  const std::uint32_t slot = state.running(id);
  if (slot == none) return none;
  const detail::Driver* driver = driver_of(state, slot);
  const auto held = driver != nullptr
                        ? driver->type
                        : static_cast<std::uintptr_t>(state.rows.chunk(state.slots[slot].place.chunk()).kind);
  return detail::require(held == type, "the value's type is not the type of the tween in the pool") ? slot : none;
}

template <class Change> bool change_clock(PoolState& state, TweenId id, const Change& change) {
  const std::uint32_t slot = state.running(id);
  if (slot == none) return false;
  Playhead playhead = state.load_clock(slot);
  change(playhead);
  state.store_clock(slot, playhead);
  return true;
}

template <class Change> void change_group(PoolState& state, Group group, const Change& change) {
  if (!detail::require(group.key != 0, "group 0 is no group")) return;
  detail::GroupState& settings = state.group_state(group);
  change(settings);
  for (std::uint32_t slot = settings.first; slot != none; slot = state.extra_of(slot).next)
    if (state.slots[slot].state() == SlotState::row) state.store_clock(slot, state.load_clock(slot));
  state.forget_if_idle(settings);
}

} // namespace

TweenPool::TweenPool(std::pmr::memory_resource* memory)
    : state_(std::pmr::polymorphic_allocator<>(memory).new_object<PoolState>(memory)) {}

TweenPool::~TweenPool() {
  if (state_ == nullptr) return;
  clear();
  std::pmr::polymorphic_allocator<>(state_->memory).delete_object(state_);
}

void TweenPool::reserve(std::size_t tweens, std::size_t floats) {
  if (!detail::require(tweens <= std::size_t{1} << 30, "a pool cannot reserve more than 2^30 tweens")) return;
  state_->reserve_slots(tweens);
  state_->rows.reserve(tweens, floats);
}

void* TweenPool::allocate(std::size_t size, std::size_t alignment) {
  return state_->small_objects.allocate(size, alignment);
}

TweenId TweenPool::start_driver(detail::Driver* driver, Group group) {
  state_->evict(driver->target);
  const std::uint32_t slot = state_->open_slot();
  if (group.key != 0) state_->join(slot, group);
  state_->add_driver(slot, driver);
  return state_->id_of(slot);
}

bool TweenPool::set_callback(TweenId id, detail::Callback* callback) {
  state_->destroy(std::exchange(state_->extra_of(id.slot).callback, callback));
  return true;
}

bool TweenPool::cancel(TweenId id) {
  if (!state_->is_current(id)) return false;
  state_->close(id.slot, false);
  return true;
}

bool TweenPool::finish(TweenId id) {
  const std::uint32_t slot = state_->running(id);
  if (slot == none) return false;
  as_driver(*state_, slot, [](detail::Driver& driver) {
    driver.playhead().finish();
    driver.write();
  });
  state_->close(slot, true);
  return true;
}

bool TweenPool::pause(TweenId id) {
  return change_clock(*state_, id, [](Playhead& clock) { clock.set_paused(true); });
}
bool TweenPool::resume(TweenId id) {
  return change_clock(*state_, id, [](Playhead& clock) { clock.set_paused(false); });
}
bool TweenPool::reverse(TweenId id) {
  return change_clock(*state_, id, [](Playhead& clock) { clock.reverse(); });
}

bool TweenPool::time_scale(TweenId id, double scale) {
  return change_clock(*state_, id, [scale](Playhead& clock) { clock.set_scale(scale); });
}

bool TweenPool::seek(TweenId id, Seconds time) {
  if (!change_clock(*state_, id, [time](Playhead& clock) { clock.seek(time.count); })) return false;
  as_driver(*state_, id.slot, [](detail::Driver& driver) { driver.write(); });
  return true;
}

bool TweenPool::retarget(TweenId id, std::uintptr_t type, const void* to, bool smoothly) {
  const std::uint32_t slot = slot_of_type(*state_, id, type);
  if (slot == none) return false;
  if (detail::Driver* driver = driver_of(*state_, slot)) return driver->retarget(to, smoothly);
  detail::visit_row(*state_, slot, [&]<class T>(detail::RowDriver<T>& row) {
    row.retarget(to, smoothly);
    const Tween<T>& tween = row.tween;
    const auto kind = static_cast<RowKind>(row.type);
    state_->destroy(state_->stop(slot));
    if (smoothly)
      state_->add_driver(slot, make<detail::RowDriver<T>>(tween, kind, row.target.first));
    else
      state_->add_row(slot,
                      {tween.playhead(), tween.curve().ref(), kind, &tween.from(), &tween.to(), row.target.first});
  });
  return true;
}

bool TweenPool::read(TweenId id, std::uintptr_t type, void* value) const {
  const std::uint32_t slot = slot_of_type(*state_, id, type);
  if (slot != none) as_driver(*state_, slot, [value](const detail::Driver& driver) { driver.read(value); });
  return slot != none;
}

bool TweenPool::contains(TweenId id) const { return state_->running(id) != none; }

bool TweenPool::paused(TweenId id) const {
  if (!contains(id)) return false;
  const std::uint32_t extra = state_->slots[id.slot].extra();
  const detail::GroupState* group = extra != none ? state_->extras[extra].group : nullptr;
  return state_->load_clock(id.slot).paused || (group != nullptr && group->paused);
}

std::optional<double> TweenPool::progress(TweenId id) const {
  return contains(id) ? std::optional(state_->load_clock(id.slot).curve_input<double>()) : std::nullopt;
}

std::optional<double> TweenPool::time(TweenId id) const {
  return contains(id) ? std::optional(state_->load_clock(id.slot).time()) : std::nullopt;
}

std::size_t TweenPool::cancel(Group group) {
  // A callback's destructor may change the group, so it is looked up afresh each time.
  for (std::size_t count = 0;; ++count) {
    const auto found = state_->groups.find(group.key);
    if (found == state_->groups.end()) return count;
    if (found->second.first == none) {
      state_->groups.erase(found);
      return count;
    }
    state_->close(found->second.first, false);
  }
}

void TweenPool::pause(Group group) {
  change_group(*state_, group, [](detail::GroupState& settings) { settings.paused = true; });
}
void TweenPool::resume(Group group) {
  change_group(*state_, group, [](detail::GroupState& settings) { settings.paused = false; });
}

void TweenPool::time_scale(Group group, double scale) {
  if (detail::require(math::is_within(scale, 0, 1e30), "a time scale must be finite, and not negative or NaN"))
    change_group(*state_, group, [scale](detail::GroupState& settings) { settings.scale = scale; });
}

void TweenPool::clear() {
  if (state_->forget_plain_rows()) return;
  // From the back, so that the lowest slots are reused first.
  for (auto slot = static_cast<std::uint32_t>(state_->slots.size()); slot-- > 0;)
    if (state_->slots[slot].state() != SlotState::free) state_->close(slot, false);
  std::erase_if(state_->groups, [](const auto& group) { return group.second.first == none; });
}

std::span<const TweenId> TweenPool::finished() const { return state_->finished; }
std::size_t TweenPool::size() const { return state_->size; }

} // namespace lissom
