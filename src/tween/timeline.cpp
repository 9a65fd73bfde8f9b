// The timeline's public calls: they find places, and hand on to its state.
#include "tween/timeline_state.hpp"

namespace lissom {
namespace {

using detail::require;
using detail::TimelineState;

[[gnu::cold]] void report_label(const char* fault, std::string_view name) {
  const int shown = static_cast<int>(std::min<std::size_t>(name.size(), 100));
  detail::report_misuse(Error::at(0, "the timeline %s \"%.*s\"", fault, shown, shown > 0 ? name.data() : "").message());
}

std::optional<double> find_label(const Timeline& timeline, std::string_view name) {
  const std::optional<double> time = timeline.time_of(name);
  if (!time) report_label("has no label", name);
  return time;
}

} // namespace

Timeline& Timeline::operator=(Timeline&& other) noexcept {
  memory_ = other.memory_;
  const detail::Releaser old{std::exchange(state_, std::exchange(other.state_, nullptr))};
  return *this;
}

Timeline::~Timeline() {
  if (state_ != nullptr) std::exchange(state_, nullptr)->release();
}

TimelineState& Timeline::state() {
  if (state_ == nullptr) state_ = detail::Owned::make<TimelineState>(memory_, memory_);
  return *state_;
}

std::pmr::memory_resource* Timeline::objects() { return &state().objects; }

detail::Clock& Timeline::clock() { return state().clock; }

const detail::Clock& Timeline::clock() const {
  static constexpr detail::Clock empty(0);
  return state_ != nullptr ? state_->clock : empty;
}

std::optional<double> Timeline::find(const At& place) {
  const TimelineState& own = state();
  std::optional<double> anchor = 0;
  switch (place.anchor) {
  case At::Anchor::start: break;
  case At::Anchor::label: anchor = find_label(*this, place.label); break;
  case At::Anchor::end: anchor = own.clock.duration(); break;
  case At::Anchor::previous_start: anchor = own.previous_start; break;
  case At::Anchor::previous_end: anchor = own.previous_end; break;
  }
  if (!anchor) return {};
  return detail::length_of(*anchor + detail::offset_of(place.offset));
}

std::optional<double> Timeline::open_span(const At& place) {
  const std::optional<double> start = find(place);
  if (!start) return {};
  state_->previous_start = *start;
  state_->previous_end = *start;
  return start;
}

void Timeline::add_erased(detail::AnyTween* tween, double start) { state_->add_tween(tween, detail::length_of(start)); }

void Timeline::add_cue(detail::Callback* callback, double time, Crossing crossing) {
  state_->add_cue(callback, time, crossing);
}

Timeline& Timeline::add(Timeline&& inner, const At& place) {
  if (!require(&inner != this, "a timeline cannot hold itself") ||
      !require(inner.state().levels < most_levels, "timelines cannot be nested more than 32 deep"))
    return *this;
  if (const std::optional<double> start = open_span(place))
    state_->add_nested(std::exchange(inner.state_, nullptr), *start);
  return *this;
}

Timeline& Timeline::wait(Seconds length) {
  open_span(At::end());
  state_->previous_end = detail::length_of(state_->previous_start + detail::length_of(length.count));
  state_->extend(state_->previous_end);
  return *this;
}

Timeline& Timeline::label(std::string_view name, const At& place) {
  if (time_of(name)) {
    report_label("already has a label", name);
  } else if (const std::optional<double> time = find(place)) {
    char* const copy = static_cast<char*>(state_->arena.allocate(name.size() + 1, 1));
    state_->labels.emplace(std::string_view(copy, name.copy(copy, name.size())), *time);
    state_->extend(*time);
  }
  return *this;
}

std::optional<double> Timeline::time_of(std::string_view name) const {
  if (state_ == nullptr) return {};
  const auto found = state_->labels.find(name);
  return found == state_->labels.end() ? std::nullopt : std::optional(detail::or_infinite(found->second));
}

double Timeline::update_after(Seconds dt, double earlier) { return state().update_after(dt.count, earlier); }

Timeline& Timeline::seek(Seconds time) {
  state().seek(time.count);
  return *this;
}

Timeline& Timeline::seek_label(std::string_view name) {
  const std::optional<double> time = find_label(*this, name);
  return time ? seek(clock().delay() + *time) : *this;
}

Timeline& Timeline::restart() {
  state().restart();
  return *this;
}

Timeline& Timeline::finish() {
  state().finish();
  return *this;
}

} // namespace lissom
