#include "tween/timeline_state.hpp"

namespace lissom::detail {
namespace {

/// Seconds. Enough for five minutes of float steps.
constexpr double most_slack = 2e-5;

/// A time past this has too few digits left for a frame.
constexpr double longest_open_step = 1e13;

/// With many tweens running, moving all of them on for every cue would take quadratic time. An update does so for this
/// many cues, and then for more until it has written this many values.
constexpr std::size_t cues_shown_whole = 4;
constexpr std::size_t most_writes_for_cues = 4096;

/// A seam between two plays counts as reached `slack` early, unless the clock has finished there.
Phase phase_of(const Clock& clock, double slack) {
  return clock.plays() == 1 || clock.is_finished() ? clock.phase() : clock.carried(clock.phase(), slack);
}

} // namespace

void TimelineState::release() {
  const Use use(*this);
  is_gone = true;
  is_released_ = true;
}

void TimelineState::extend(double end) {
  if (end < never) extent_ = math::greater(extent_, end);
  cues_.set_extent(extent_);
  is_steered_ = true;
  if (end <= clock.duration()) return;
  if (clock.phase().play != 0 && lineup_ == Lineup::done)
    lineup_ = has_stepped_ ? Lineup::after_here : Lineup::from_here;
  clock.set_duration(end);
}

void TimelineState::occupy(const Part& part) {
  extend(part.when.begin);
  extend(part.when.end);
  previous_end = part.when.end;
}

void TimelineState::add_tween(AnyTween* tween, double start) {
  const Use use(*this);
  has_additions = has_additions || tween->is_additive();
  occupy(score_.add_leaf(tween, start, ++item_count_));
}

void TimelineState::add_nested(TimelineState* inner, double start) {
  const Use use(*this);
  inner->is_gone = true; // If one of its own cues has moved it here, that update ends.
  const Part& part = score_.add_nested(inner, inner->score_, start, ++item_count_);
  has_additions = has_additions || inner->has_additions;
  levels = math::greater(levels, inner->levels + 1);
  extend(part.when.first_reaches(inner->extent_));
  occupy(part);
  if (inner->cues_.size() > 0) cues_.add_nested(inner->cues_, part, travel_for_new_cues());
}

void TimelineState::add_cue(Callback* callback, double time, Crossing crossing) {
  const double from = travel_for_new_cues();
  const std::int64_t play = clock.phase().play;
  extend(time);
  cues_.add(callback, time, crossing, ++item_count_, play == 0 ? from : travel_for_new_cues());
}

/// Steps that were meant to add up to a time may fall short of it by this much.
double TimelineState::slack_at(const Clock& at) const {
  const Phase phase = at.phase();
  const double waited = at.delay() < never ? math::abs(at.delay()) : 0;
  const double span = earlier_ + waited + extent_ + math::greater(at.played_by(phase), farthest_);
  const double rounding = 4 * same_time * (extent_ + math::clamp(phase.position, 0.0, 1e30));
  return math::greater(slack_within(at, math::lesser(shortfall * span, most_slack)), rounding);
}

Moment TimelineState::moment_of(Phase phase, double slack) const {
  if (phase.play == 0 && phase.position < -slack) return {-never, slack, false, {}};
  const double position = math::clamp(phase.position, 0.0, clock.duration());
  if (!clock.returns_in(phase.play)) return {position, slack, false, {}};
  return {clock.duration() - position, slack, clock.loop() == Loop::replay, {}};
}

TimelineState::Spot TimelineState::spot() const {
  return {clock.phase(), (clock.is_finished() || clock.duration() == 0) && clock.pose().is_waiting};
}

void TimelineState::show() {
  shown_ = spot();
  const double slack = slack_at(clock);
  if (shown_->is_before_start) return score_.show({-never, slack, false, {}});
  score_.show(moment_of(phase_of(clock, slack), slack));
}

/// Gives false, and does nothing, unless it is well inside the play that it showed last.
LISSOM_INLINE bool TimelineState::show_between_edges() {
  const Phase phase = clock.phase();
  const double rest = clock.duration() - phase.position;
  const auto is_inside = [this](double position) {
    return position > most_slack && position < clock.duration() - most_slack;
  };
  if (!shown_ || shown_->phase.play != phase.play || !is_inside(shown_->phase.position) || !is_inside(phase.position))
    return false;
  shown_->phase.position = phase.position;
  const bool returns = clock.returns_in(phase.play);
  return score_.show_between_edges(returns ? rest : phase.position, returns && clock.loop() == Loop::replay,
                                   most_slack);
}

void TimelineState::jump() {
  lineup_ = clock.is_finished() ? Lineup::after_here : Lineup::from_here;
  lined_up_for_ = clock;
  has_stepped_ = false;
  is_at_cue_ = false;
  is_steered_ = true;
  farthest_ = 0;
}

void TimelineState::seek(double time) {
  if (math::is_nan(time)) return;
  const Use use(*this);
  if (is_at_cue_ && time == clock.time()) return;
  notice_changes();
  const double played = clock.played_by(clock.phase());
  clock.seek(time);
  // The cues that it has just fired stay behind it.
  if (has_stepped_ && math::abs(clock.played_by(clock.phase()) - played) <= same_time * (extent_ + math::abs(played)))
    lined_up_for_ = clock;
  else
    jump();
  show();
}

void TimelineState::restart() {
  const Use use(*this);
  clock.restart();
  jump();
  show();
}

/// Counted in the play of the present pass.
double TimelineState::travel_of(Phase phase) const {
  const double position = clock.played_by({phase.play - cues_.pass().play, phase.position});
  return clock.is_backward() ? -position : position;
}

void TimelineState::begin_pass(std::int64_t play, double from) {
  const double direction = clock.is_backward() ? -1 : 1;
  const bool returns = clock.returns_in(play);
  cues_.begin({play, returns ? direction * clock.duration() : 0, returns ? -direction : direction, extent_}, from);
}

/// The controls change the clock alone, so what they did is found out here.
void TimelineState::notice_changes() {
  const bool has_turned = clock.is_backward() != lined_up_for_.is_backward();
  const bool has_moved = clock.phase() != lined_up_for_.phase() || clock.loop() != lined_up_for_.loop();
  if (has_turned)
    lineup_ = clock.is_finished() ? Lineup::after_here : Lineup::from_here;
  else if (has_moved && lineup_ == Lineup::done)
    lineup_ = has_stepped_ ? Lineup::after_here : Lineup::from_here;
  lined_up_for_ = clock;
}

void TimelineState::line_up_cues() {
  const bool turns_at_cue = is_at_cue_ && clock.is_backward() != lined_up_for_.is_backward();
  notice_changes();
  if (lineup_ == Lineup::done) return;

  const double direction = clock.is_backward() ? -1 : 1;
  const double shift = std::exchange(lineup_, Lineup::done) == Lineup::from_here ? -slack_at(clock) : slack_at(clock);
  const Phase phase = turns_at_cue ? clock.phase() : phase_of(clock, direction * shift);
  begin_pass(phase.play, direction * phase.position + shift);
  if (turns_at_cue) cues_.skip_past_last();
}

double TimelineState::travel_for_new_cues() {
  line_up_cues();
  return travel_of(clock.phase()) - slack_at(clock);
}

void TimelineState::show_cue(bool is_partial) {
  shown_ = Spot{clock.phase(), false};
  Moment moment = moment_of(clock.phase(), slack_at(clock));
  moment.path = cues_.last().path;
  moment.is_partial = is_partial;
  is_shown_in_part_ = is_partial;
  cues_shown_ += is_partial ? 0 : 1;
  score_.show(moment);
}

/// Returns false if the cue has steered the timeline.
bool TimelineState::fire(const Cue& cue) {
  const double position = clock.is_backward() ? -cues_.last().travel : cues_.last().travel;
  cue_phase_ = {cues_.pass().play, math::clamp(position, 0.0, clock.duration())};
  const std::size_t running = score_.running_count();
  const bool is_shown = cues_shown_ > 0 && clock.phase() == cue_phase_;
  const bool is_too_dear = cues_shown_ >= cues_shown_whole && cues_shown_ * running >= most_writes_for_cues;
  clock.move_to(cue_phase_);
  lined_up_for_ = clock;
  has_stepped_ = true;
  is_at_cue_ = true;
  is_steered_ = false;
  const Clock before = clock;
  show_cue(running > Score::few_running && (is_shown || is_too_dear));
  if (!is_gone) cue.callback->call();
  if (is_gone) return false;
  if (!is_steered_ && clock == before) {
    is_at_cue_ = false;
    return true;
  }
  steers_left_ = cues_.is_spent(cue) ? 0 : steers_left_ - 1;
  return false;
}

bool TimelineState::fire_cues_until(const Clock& goal) {
  line_up_cues();
  const std::int64_t direction = goal.is_backward() ? -1 : 1;
  const double slack = slack_at(goal);
  const Phase end = phase_of(goal, static_cast<double>(direction) * slack);
  for (;;) {
    const std::int64_t passes_left = (end.play - cues_.pass().play) * direction;
    const double until = passes_left > 0 ? never : travel_of(end) + slack;
    while (const Cue* cue = cues_.take(until))
      if (!fire(*cue)) return false;
    if (passes_left <= 0) break;
    begin_pass(cues_.pass().play + direction, -never);
    if (!cues_.has_more()) break;
  }
  if (cues_.has_spent_any() || math::abs(static_cast<double>(end.play - cues_.pass().play)) > 1)
    lineup_ = Lineup::after_here;
  return true;
}

/// A timeline that holds an endless loop has no end, so a step without end takes it to the end of all else.
Clock TimelineState::goal_after(double dt, double& unused) const {
  Clock goal = clock;
  const bool is_open_ended = clock.duration() >= never && !clock.is_backward();
  if (is_open_ended && (is_finishing_ || (clock.rate() > 0 && dt >= longest_open_step / clock.rate())))
    goal.move_to({0, math::greater(clock.phase().position, extent_)});
  else if (!is_finishing_)
    unused = goal.advance(dt, earlier_);
  // Its clock has no length to take a tolerance from.
  const bool is_back = goal.duration() >= never && goal.rate() < 0 && goal.phase().position <= slack_at(goal);
  if (is_finishing_ || is_back) goal.finish();
  return goal;
}

void TimelineState::arrive(const Clock& goal) {
  const bool has_moved = goal.phase() != clock.phase();
  const bool rests = clock.is_finished() && cues_shown_ == 0;
  is_at_cue_ = is_at_cue_ && !has_moved && !goal.is_finished();
  clock = goal;
  lined_up_for_ = goal;
  has_stepped_ = true;
  if (rests)
    show_at_rest();
  else if (cues_shown_ > 0 || !show_between_edges())
    show();
}

/// It leaves alone what it has written before.
void TimelineState::show_at_rest() {
  if (shown_ == spot())
    score_.show_new();
  else
    show();
}

/// Goes from cue to cue. Each time that one steers the clock, the rest of dt is played from there.
double TimelineState::play(double dt) {
  cues_.begin_update();
  cues_shown_ = 0;
  steers_left_ = Timeline::most_firings * math::greater<std::size_t>(cues_.size(), 1);
  while (clock.rate() != 0 || (clock.is_finished() && !clock.is_paused()) || is_finishing_) {
    const Phase start = clock.phase();
    farthest_ = math::greater(farthest_, clock.played_by(start));
    const double rate = clock.is_backward() ? -math::abs(clock.scale()) : math::abs(clock.scale());
    const double period = clock.period();
    double unused = 0;
    const Clock goal = goal_after(dt, unused);
    if (cues_.size() == 0 || fire_cues_until(goal)) {
      arrive(goal);
      return unused;
    }
    if (is_gone) return 0;
    if (steers_left_ == 0) break;
    const double played =
        static_cast<double>(cue_phase_.play - start.play) * period + cue_phase_.position - start.position;
    if (rate != 0) dt = math::clamp(dt - played / rate, 0.0, dt);
  }

  if (cues_.has_spent_any() && lineup_ == Lineup::done) lineup_ = Lineup::after_here;
  if (cues_shown_ > 0 && is_shown_in_part_ && is_at_cue_)
    show_cue(false);
  else if (!clock.is_paused())
    show_at_rest();
  return clock.is_finished() ? dt : 0;
}

double TimelineState::update_after(double dt, double earlier) {
  if (!require(!is_updating_, "a cue cannot update its own timeline") || math::is_nan(dt) || dt < 0) return 0;
  const Use use(*this);
  // A cue or a target may throw, in a program that has exceptions.
  const struct Updating {
    TimelineState& state;
    ~Updating() {
      state.is_updating_ = false;
      state.is_finishing_ = false;
      state.earlier_ = 0;
    }
  } updating{*this};
  is_updating_ = true;
  earlier_ = earlier;
  double unused = 0;
  if (cues_.size() > 0 || is_finishing_ || clock.rate() <= 0 || dt > 1e6) {
    unused = play(dt);
  } else { // No cue can steer it.
    unused = clock.advance(dt, earlier);
    has_stepped_ = true;
    if (!show_between_edges()) show();
  }
  if (is_finishing_ && !is_gone && !clock.is_finished()) play(0); // A setter has asked for it.
  return unused;
}

void TimelineState::finish() {
  is_finishing_ = true;
  is_steered_ = true;
  if (!is_updating_) update_after(0, 0);
}

} // namespace lissom::detail
