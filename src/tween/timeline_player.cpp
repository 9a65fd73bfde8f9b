#include "tween/timeline_state.hpp"

namespace lissom::detail {
namespace {

constexpr double most_slack = 2e-5;           // Seconds. Enough for five minutes of float steps.
constexpr std::int64_t most_plays_off = 1024; // From the base play.

} // namespace

double Player::position(const Playhead& clock) const {
  const double plays =
      static_cast<double>(clock.play - base_play_) + (clock.reversed ? 1 - clock.progress : clock.progress);
  return plays * (is_open_ended() ? 1 : math::greater(duration_, Playhead::instant));
}

/// Steps that were meant to add up to a time may fall short of it by this much.
double Player::slack(const Playhead& clock) const {
  const double now = position(clock);
  const double span = earlier_ + clock.delay + extent_ + math::greater(now, farthest_);
  return math::greater(root_.schedule.own_slack(math::lesser(Playhead::shortfall * span, most_slack)), 4 * margin(now));
}

/// Counts the outermost layer's plays from a recent one.
void Player::anchor(Playhead& clock) {
  // The playhead's count saturates a little above this, and cues would stop with it.
  if (clock.play > std::int64_t{1} << 60) clock.play = (std::int64_t{1} << 60) + (clock.play & 1);
  base_play_ = is_open_ended() || clock.play < most_plays_off ? 0 : (clock.play & ~std::int64_t{1}) - 2;
  root_.first = -static_cast<double>(base_play_);
  copy_loops(clock);
}

void Player::copy_loops(const Playhead& clock) {
  Playhead loops;
  loops.plays = clock.plays;
  loops.loop = clock.loop;
  root_.schedule = Schedule(loops, duration_, 0);
  root_.schedule.last += root_.first;
  next_cue_.reset();
}

void Player::show_at(const Playhead& clock) {
  const bool fresh = !std::exchange(indexed_, true);
  if (fresh) root_.index();
  show(root_, position(clock), slack(clock), fresh ? Showing::everything : Showing::changes);
}

[[gnu::cold]] void Player::extend(Playhead& clock, double end, double finite_end) {
  const bool fired_here = cues_ != Cues::unplaced && fired_.until >= travel(clock) - slack(clock);
  const bool keeps_place = cues_ == Cues::standing && clock.play == 0;
  indexed_ = false;
  next_cue_.reset();
  extent_ = math::greater(extent_, finite_end);
  if (end > duration_) {
    const double time = clock.time();
    duration_ = end;
    if (is_open_ended()) {
      clock.plays = endless_plays;
      clock.loop = Loop::restart;
    }
    clock.pace = is_open_ended() ? 1 : 1 / math::greater(end, Playhead::instant);
    time > 0 || clock.reversed ? clock.seek(time) : clock.restart();
  }
  anchor(clock);
  if (cues_ == Cues::unplaced || keeps_place) return;
  cues_ = Cues::between;
  fired_.until = travel(clock) + (fired_here ? slack(clock) : -slack(clock));
}

void Player::jumped(Playhead& clock) {
  cues_ = Cues::unplaced;
  steered_ = true;
  anchor(clock);
  farthest_ = position(clock);
  show_at(clock);
}

void Player::reversed() {
  fired_ = cues_ == Cues::standing ? Window{-fired_.until, -fired_.after} : Window{0, -fired_.until};
  instant_ = -instant_;
  steered_ = true;
  next_cue_.reset();
}

[[gnu::cold]] void Player::retimed(Playhead& clock, std::int64_t old_play) {
  steered_ = true;
  copy_loops(clock);
  if (clock.play < old_play) {
    cues_ = Cues::unplaced;
    anchor(clock);
  }
}

void Player::place_at_cue(Playhead& clock) const {
  const double time = math::greater(clock.reversed ? -instant_ : instant_, root_.first * root_.schedule.period);
  const double play = is_open_ended() ? math::floor(time) : root_.cue_play;
  double share = time - play;
  if (!is_open_ended()) share = duration_ == 0 ? 0 : root_.schedule.time_in(play, time) / duration_;
  clock.play = base_play_ + static_cast<std::int64_t>(math::lesser(play, 0x1p61));
  clock.progress = clock.reversed ? 1 - share : share;
  clock.refresh();
}

bool Player::fire(Action& cue, bool moved, bool last_time) {
  Playhead& clock = *clock_;
  if (moved) {
    place_at_cue(clock);
    show(root_, clock.reversed ? -instant_ : instant_, slack(clock), Showing::cue);
  }
  const double speed = clock.speed;
  cues_ = Cues::standing;
  cue_travel_ = instant_;
  steered_ = false;
  cue.run(0, false, false);
  const bool steered = steered_ || clock.speed != speed;
  runaway_ = steered && last_time;
  return !steered;
}

/// Returns false if a cue has steered the playhead.
bool Player::fire_until(double reach) {
  for (;;) {
    CueWalk walk{root_, clock_->reversed, updates_, margin(fired_.until)};
    const bool resume = cues_ == Cues::standing;
    if (!resume) {
      if (!next_cue_) next_cue_ = next_cue(walk, fired_.until);
      if (*next_cue_ > reach || *next_cue_ == math::infinity) return true;
      instant_ = *next_cue_;
      walk.margin = margin(instant_);
      fired_ = {math::greater(fired_.until, instant_ - walk.margin), instant_ + walk.margin};
    }
    next_cue_.reset();
    if (!fire_cues(walk, fired_, resume, *this)) return false;
    cues_ = Cues::between;
  }
}

/// Ends an update that no cue has steered.
void Player::arrive(Playhead& clock) {
  const std::int64_t off = clock.play - base_play_;
  const bool far = !is_open_ended() && (off > most_plays_off || off < -most_plays_off);
  farthest_ = math::greater(farthest_, position(clock));
  if (far) {
    anchor(clock);
    fired_.until = -math::infinity;
  }
  if (far || root_.spent_cues.in(updates_) > 0)
    fired_.until = math::greater(fired_.until, travel(clock) + slack(clock));
  show_at(clock);
}

double Player::update(Playhead& clock, double dt, double earlier) {
  // A cue or a target's assignment may throw, in a program that has exceptions.
  struct Updating {
    Player& player;
    ~Updating() {
      player.clock_ = nullptr;
      player.earlier_ = 0;
      if (player.root_.spent_cues.in(player.updates_) > 0) player.next_cue_.reset();
    }
  } const updating{*this};
  clock_ = &clock;
  earlier_ = earlier;
  ++updates_;
  if (!indexed_ && (clock.speed == 0 || root_.cue_count > 0)) show_at(clock);

  while (clock.speed != 0) {
    const double start = travel(clock);
    const double scale = clock.scale;
    if (cues_ == Cues::unplaced) {
      cues_ = Cues::between;
      fired_.until = start - slack(clock);
      next_cue_.reset();
    }
    Playhead goal = clock;
    const double unused = goal.advance(dt, earlier);
    if (root_.cue_count == 0 || fire_until(travel(goal) + slack(goal))) {
      arrive(clock = goal);
      return unused;
    }
    if (runaway_) return 0;
    dt = math::clamp(dt - (cue_travel_ - start) / scale, 0.0, dt);
  }
  return clock.finished ? dt : 0;
}

} // namespace lissom::detail
