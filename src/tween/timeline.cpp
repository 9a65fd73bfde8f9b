// The timeline's public calls: they check their input, and hand on to the layer and the player.
// Here and in those, what does not run in every frame is marked cold, so that it is compiled for size.
#include "tween/timeline_state.hpp"

#include <algorithm>

namespace lissom {
namespace {

using detail::require;
using detail::Schedule;
using detail::TimelineState;

constexpr double latest_time = 1e30;

bool is_length(double seconds) { return seconds >= 0 && seconds <= latest_time; }

void destroy(TimelineState* state) {
  std::pmr::polymorphic_allocator<>(state->arena.upstream_resource()).delete_object(state);
}

bool is_idle(const TimelineState* state) { return state == nullptr || !state->player.is_updating(); }

[[gnu::cold]] void report_label(const char* fault, std::string_view name) {
  const int shown = static_cast<int>(std::min<std::size_t>(name.size(), 100));
  detail::report_misuse(Error::at(0, "the timeline %s \"%.*s\"", fault, shown, shown > 0 ? name.data() : "").message());
}

std::optional<double> find_label(const Timeline& timeline, std::string_view name) {
  const std::optional<double> time = timeline.time_of(name);
  if (!time) report_label("has no label", name);
  return time;
}

std::optional<double> resolve(const Timeline& timeline, const TimelineState& state, const At& place) {
  if (!require(is_idle(&state), "a cue cannot add to its own timeline")) return {};
  std::optional<double> anchor = 0;
  switch (place.anchor) {
  case At::Anchor::start: break;
  case At::Anchor::label: anchor = find_label(timeline, place.label); break;
  case At::Anchor::end: anchor = state.player.duration(); break;
  case At::Anchor::previous_start: anchor = state.previous_start; break;
  case At::Anchor::previous_end: anchor = state.previous_end; break;
  }
  if (!anchor || !require(*anchor < math::infinity, "nothing can come after an endless loop; place it with At"))
    return {};
  const double time = *anchor + place.offset;
  // An offset that was meant to lead back to the start may overshoot it, once rounded to float.
  if (time < 0 && time >= -detail::Playhead::shortfall * *anchor) return 0;
  if (!require(is_length(time), "a place on a timeline must be finite, and not negative or NaN")) return {};
  return time;
}

bool is_playable(const detail::Playhead& clock) {
  return require(!clock.paused && !clock.reversed && clock.scale > 0,
                 "what is added to a timeline must not be paused, reversed or at time scale 0");
}

/// Lengthens the timeline for something that starts at `start`, and whose last piece plays at `last`.
bool occupy(TimelineState& state, detail::Playhead& timeline, double start, const Schedule& last, bool endless) {
  const double finite_end = endless ? last.begin : last.end;
  if (!require(is_length(finite_end), "a timeline cannot be longer than 1e30 seconds")) return false;
  state.previous_start = start;
  state.previous_end = last.end;
  state.player.extend(timeline, last.end, finite_end);
  return true;
}

} // namespace

[[gnu::cold]] TimelineState::~TimelineState() { std::ranges::for_each(nested, destroy); }

Timeline::~Timeline() {
  if (!is_idle(state_)) detail::abort_on_misuse("a cue cannot destroy its own timeline");
  if (state_ != nullptr) destroy(state_);
}

void Timeline::swap(Timeline& other) noexcept {
  if (!require(is_idle(state_) && is_idle(other.state_), "a cue cannot move or replace its own timeline")) return;
  std::swap(playhead_, other.playhead_);
  std::swap(memory_, other.memory_);
  std::swap(state_, other.state_);
}

TimelineState& Timeline::state() {
  if (state_ == nullptr) state_ = std::pmr::polymorphic_allocator<>(memory_).new_object<TimelineState>(memory_);
  return *state_;
}

void* Timeline::allocate(std::size_t size, std::size_t alignment) { return state().arena.allocate(size, alignment); }

std::optional<double> Timeline::open_span(const detail::Playhead& clock, const At& place, double each,
                                          std::size_t count) {
  if (!is_playable(clock) || !require(is_length(each), "a stagger must be finite, and not negative or NaN")) return {};
  const std::optional<double> start = resolve(*this, state(), place);
  if (!start) return {};
  if (count == 0) return state_->previous_start = state_->previous_end = *start;
  const Schedule last(clock, clock.duration(), *start + static_cast<double>(count - 1) * each);
  return occupy(*state_, playhead_, *start, last, clock.is_endless()) ? start : std::nullopt;
}

std::optional<double> Timeline::open_point(const At& place) {
  const std::optional<double> time = resolve(*this, state(), place);
  if (time) state_->player.extend(playhead_, *time, *time);
  return time;
}

void Timeline::add_action(detail::Action* tween, const detail::Playhead& clock, double start, const void* target,
                          std::size_t size) {
  state_->layer.add_tween(tween, Schedule(clock, clock.duration(), start), target, size);
}

void Timeline::add_cue(detail::Action* cue, double time) { state_->layer.add_cue(cue, time); }

[[gnu::cold]] Timeline& Timeline::add(Timeline&& inner, const At& place) {
  if (!require(&inner != this, "a timeline cannot hold itself") ||
      !require(is_idle(inner.state_), "a cue cannot move or replace its own timeline") ||
      !require(inner.state().layer.levels < most_levels, "timelines cannot be nested more than 32 deep") ||
      !is_playable(inner.playhead_))
    return *this;
  const std::optional<double> start = resolve(*this, state(), place);
  if (!start) return *this;
  const Schedule when(inner.playhead_, inner.duration(), *start);
  if (!occupy(*state_, playhead_, *start, when, inner.playhead_.is_endless())) return *this;
  state_->nested.push_back(inner.state_);
  inner.playhead_ = detail::Playhead(0);
  state_->layer.add_layer(std::exchange(inner.state_, nullptr)->layer, when);
  return *this;
}

[[gnu::cold]] Timeline& Timeline::wait(Seconds length) {
  if (!require(is_length(length.count), "a wait must be finite, and not negative or NaN")) return *this;
  if (const std::optional<double> start = resolve(*this, state(), At::end()))
    occupy(*state_, playhead_, *start, Schedule(detail::Playhead(), length.count, *start), false);
  return *this;
}

[[gnu::cold]] Timeline& Timeline::label(std::string_view name, const At& place) {
  if (time_of(name)) {
    report_label("already has a label", name);
    return *this;
  }
  if (const std::optional<double> time = open_point(place)) {
    char* const copy = static_cast<char*>(allocate(name.size() + 1, 1));
    state_->labels.emplace(std::string_view(copy, name.copy(copy, name.size())), *time);
  }
  return *this;
}

std::optional<double> Timeline::time_of(std::string_view name) const {
  if (state_ == nullptr) return {};
  const auto found = state_->labels.find(name);
  return found == state_->labels.end() ? std::nullopt : std::optional(found->second);
}

double Timeline::update_after(Seconds dt, double earlier) {
  if (state_ == nullptr) return playhead_.advance(dt.count, earlier);
  if (!require(is_idle(state_), "a cue cannot update its own timeline") || !(dt.count >= 0)) return 0;
  return state_->player.update(playhead_, dt.count, earlier);
}

[[gnu::cold]] Timeline& Timeline::seek(Seconds time) {
  playhead_.seek(time.count);
  if (state_ != nullptr && !math::is_nan(time.count)) state_->player.jumped(playhead_);
  return *this;
}

Timeline& Timeline::seek_label(std::string_view name) {
  const std::optional<double> time = find_label(*this, name);
  return time ? seek(playhead_.delay + *time) : *this;
}

[[gnu::cold]] Timeline& Timeline::restart() {
  playhead_.restart();
  if (state_ != nullptr) state_->player.jumped(playhead_);
  return *this;
}

[[gnu::cold]] Timeline& Timeline::delay(Seconds length) {
  playhead_.set_delay(length.count);
  if (state_ != nullptr) state_->player.retimed(playhead_, playhead_.play);
  return *this;
}

[[gnu::cold]] Timeline& Timeline::loops(int plays, Loop loop) {
  if (is_open_ended()) {
    detail::Playhead().set_loops(plays, loop); // Only checks the count.
    return *this;
  }
  const std::int64_t old_play = playhead_.play;
  playhead_.set_loops(plays, loop);
  if (state_ != nullptr) state_->player.retimed(playhead_, old_play);
  return *this;
}

[[gnu::cold]] Timeline& Timeline::reverse() {
  playhead_.reverse();
  if (state_ != nullptr) state_->player.reversed();
  return *this;
}

double Timeline::duration() const { return state_ == nullptr ? 0 : state_->player.duration(); }
bool Timeline::is_open_ended() const { return state_ != nullptr && state_->player.is_open_ended(); }

} // namespace lissom
