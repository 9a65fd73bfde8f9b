#include "tween/cues.hpp"

namespace lissom::detail {
namespace {

/// From a timeline's own time to travel, and the stretch of travel that is looked at.
struct Window {
  double offset;
  double slope;
  double from;
  double until;
  double extent;

  [[nodiscard]] double travel_of(double time) const { return offset + slope * math::lesser(time, 1e100); }

  /// Keeps to a stretch of its own time, give or take the rounding.
  [[nodiscard]] Window within(double begin, double end) const {
    const double first = travel_of(slope > 0 ? begin : end);
    const double last = travel_of(slope > 0 ? end : begin);
    return {offset, slope, math::greater(from, first - (extent + math::abs(first)) * same_time),
            math::lesser(until, last + (extent + math::abs(last)) * same_time), extent};
  }

  [[nodiscard]] Window into(const Nest& nest) const {
    const Schedule& when = nest.part->when;
    const Clock& clock = *when.clock;
    const bool returns = clock.returns_in(nest.play);
    const double played = clock.played_by({nest.play, returns ? clock.duration() : 0});
    const double passed = (when.is_backward ? clock.span() - played : played) - when.head_start;
    const double turned = returns != when.is_backward ? -slope : slope;
    return Window{travel_of(when.begin + passed / when.rate), turned / when.rate, from, until, extent}.within(
        0, clock.duration());
  }
};

/// A play that is not after the first one in the window.
std::int64_t first_play(const Schedule& when, const Window& window, bool rises) {
  const Clock& clock = *when.clock;
  if (clock.period() == 0) return rises ? 0 : clock.last_play();
  const double played = when.played_at((window.from - window.offset) / window.slope);
  const double play = math::floor(math::or_zero(played / clock.period())) + (rises ? -1 : 1);
  return math::lesser(static_cast<std::int64_t>(math::clamp(play, 0.0, 0x1p61)), clock.last_play());
}

/// Finds the cue's first meeting in the window, or with `steps_on` the one after its last. The plays on its path turn
/// like the wheels of a counter, from the innermost.
bool find_meeting(Cue& cue, std::size_t depth, Window window, bool steps_on) {
  if (window.from > window.until) return false;
  if (depth == 0) {
    cue.next.travel = window.travel_of(cue.time);
    cue.is_met_forward = window.slope > 0;
    return !steps_on && cue.next.travel >= window.from && cue.next.travel <= window.until;
  }
  Nest& nest = cue.next.path[depth - 1];
  const Schedule& when = nest.part->when;
  const bool rises = (window.slope > 0) != when.is_backward;
  window = window.within(when.begin, when.end);
  if (!steps_on) nest.play = first_play(when, window, rises);
  for (int tries = 0; tries < 4 && nest.play >= 0 && nest.play <= when.clock->last_play(); ++tries) {
    if (find_meeting(cue, depth - 1, window.into(nest), std::exchange(steps_on, false))) return true;
    nest.play += rises ? 1 : -1;
  }
  return false;
}

} // namespace

Cues::~Cues() {
  for (const Cue& cue : own_) cue.callback->release();
}

void Cues::add(Callback* callback, double time, Crossing crossing, std::size_t order, double from) {
  Releaser unused{callback};
  if (time >= never) return;
  make_room(all_, all_.size() + 1);
  make_room(heap_, all_.size() + 1);
  Cue& cue = own_.emplace_back(Cue{callback, time, crossing, {0, order, std::pmr::vector<Nest>(own_.get_allocator())}});
  unused.object = nullptr;
  all_.push_back(&cue);
  line_up(cue, from, false);
}

void Cues::add_nested(Cues& inner, const Part& part, double from) {
  if (part.when.begin >= never) return;
  make_room(all_, all_.size() + inner.size());
  make_room(heap_, all_.size() + inner.size());
  for (Cue* cue : inner.all_) {
    cue->next.path.push_back({&part, 0});
    cue->update = 0;
    make_room(marked_.path, cue->next.path.size());
    // A head start may have left it out.
    if (!find_meeting(*cue, cue->next.path.size(), {0, 1, -never, never, pass_.extent}, false)) continue;
    all_.push_back(cue);
    line_up(*cue, from, false);
  }
}

/// Cues at one time come in the order they were added, or the reverse where time runs backward.
bool Cues::comes_before(const Meeting& a, const Meeting& b) const {
  if (math::abs(a.travel - b.travel) > (pass_.extent + math::abs(a.travel)) * same_time) return a.travel < b.travel;
  bool rises = pass_.slope > 0;
  for (std::size_t level = 1;; ++level) {
    const Nest* mine = level <= a.path.size() ? &a.path[a.path.size() - level] : nullptr;
    const Nest* theirs = level <= b.path.size() ? &b.path[b.path.size() - level] : nullptr;
    const std::size_t my_order = mine != nullptr ? mine->part->order : a.order;
    const std::size_t their_order = theirs != nullptr ? theirs->part->order : b.order;
    if (my_order != their_order) return (my_order < their_order) == rises;
    if (mine == nullptr || theirs == nullptr) return false;
    rises = rises != mine->part->when.is_backward;
    if (mine->play != theirs->play) return (mine->play < theirs->play) == rises;
    rises = rises != mine->part->when.clock->returns_in(mine->play);
  }
}

void Cues::line_up(Cue& cue, double from, bool steps_on) {
  const Window window{pass_.offset, pass_.slope, from, never, pass_.extent};
  if (is_spent(cue) || !find_meeting(cue, cue.next.path.size(), window, steps_on)) return;
  heap_.push_back(&cue);
  std::ranges::push_heap(heap_, heap_order());
}

void Cues::begin(const CuePass& pass, double from) {
  pass_ = pass;
  heap_.clear();
  for (Cue* cue : all_) line_up(*cue, from, false);
}

void Cues::pop(bool fires) {
  std::ranges::pop_heap(heap_, heap_order());
  Cue& cue = *heap_.back();
  heap_.pop_back();
  if (std::exchange(cue.update, update_) != update_) {
    cue.firings = 0;
    cue.skips = 0;
  }
  ++(fires ? cue.firings : cue.skips);
  has_spent_any_ = has_spent_any_ || is_spent(cue);
  line_up(cue, -never, true);
}

void Cues::skip_past_last() {
  marked_.travel = -marked_.travel;
  while (!heap_.empty() && !comes_before(marked_, heap_.front()->next)) pop(false);
}

const Cue* Cues::take(double until) {
  while (!heap_.empty() && heap_.front()->next.travel <= until) {
    const Cue* const cue = heap_.front();
    const bool fires = cue->crossing == Crossing::either || cue->is_met_forward == (cue->crossing == Crossing::forward);
    if (fires) marked_ = cue->next;
    pop(fires);
    if (fires) return cue;
  }
  return nullptr;
}

} // namespace lissom::detail
