// The one clock: of a tween, a pool's row, an array and a timeline. It holds the rules of delays, loops and direction.
#pragma once

#include <lissom/core/detail/math.hpp>
#include <lissom/tween/loop.hpp>

#include <cstdint>

namespace lissom::detail {

/// Stands for infinite time, which -ffast-math could not compare, and which would make NaN when multiplied by 0.
inline constexpr double never = 1e300;

/// Steps that were meant to add up to a length may fall short by this share of it, once rounded to float.
inline constexpr double shortfall = 1.5e-7;

/// The nearest length of time that can be played. NaN is 0.
constexpr double length_of(double seconds) {
  if (math::is_nan(seconds)) return 0;
  if (!math::is_finite(seconds)) return math::bits_of(seconds) >> 63 == 0 ? never : 0;
  if (seconds < 1e-30) return 0;
  return seconds > 1e30 ? never : seconds;
}

/// The same with a sign, for a time that may be early but not endlessly so.
constexpr double offset_of(double seconds) { return length_of(seconds) - math::lesser(length_of(-seconds), 1e30); }

/// As users see it.
constexpr double or_infinite(double seconds) { return seconds >= never ? math::infinity : seconds; }

/// A time, as a count of plays and the seconds into one. That is as precise after a year as at the start.
struct Phase {
  std::int64_t play = 0;
  double position = 0; // Negative during the delay, and past the duration between two plays.

  friend bool operator==(const Phase&, const Phase&) = default;
};

/// All that a tween's value depends on.
struct Pose {
  double t = 0; // The curve's input.
  bool is_swapped = false;
  bool is_first_play = true;
  bool is_waiting = false; // Before the start, where the value is `from` whatever the curve.

  static constexpr Pose waiting() { return {0, false, true, true}; }
};

class Clock {
public:
  LISSOM_INLINE constexpr explicit Clock(double duration) {
    // By its bits, so that NaN fails too.
    constexpr std::uint64_t shortest = math::bits_of(1e-20);
    if (math::bits_of(duration) - shortest < math::bits_of(1e20) - shortest) [[likely]] {
      duration_ = duration;
      pace_ = 1 / duration;
      limit_ = duration * (1 - shortfall);
    } else {
      set_duration(duration);
    }
  }

  friend bool operator==(const Clock&, const Clock&) = default;

  // What was set.

  [[nodiscard]] constexpr double duration() const { return duration_; }
  [[nodiscard]] constexpr double delay() const { return delay_; }
  [[nodiscard]] constexpr double gap() const { return gap_; }
  [[nodiscard]] constexpr int plays() const { return plays_; }
  [[nodiscard]] constexpr Loop loop() const { return loop_; }
  [[nodiscard]] constexpr double scale() const { return scale_; }
  [[nodiscard]] constexpr bool is_paused() const { return is_paused_; }
  [[nodiscard]] constexpr bool is_reversed() const { return is_reversed_; }

  // What follows from that.

  /// Plays in a second.
  [[nodiscard]] constexpr double pace() const { return pace_; }
  /// From the start of one play to that of the next.
  [[nodiscard]] constexpr double period() const { return duration_ + gap_; }
  /// A loop of no length has nothing to repeat.
  [[nodiscard]] constexpr bool is_endless() const { return plays_ < 0 && period() > 0 && period() < never; }
  [[nodiscard]] constexpr std::int64_t last_play() const {
    if (is_endless()) return most_plays;
    if (plays_ == 1 || duration_ >= never) return 0;
    if (gap_ >= never) return 1;
    return plays_ < 0 ? 0 : plays_ - 1;
  }
  /// Of all the plays.
  [[nodiscard]] constexpr double span() const { return time_from(Phase{}); }
  [[nodiscard]] constexpr double length() const { return math::clamp(delay_ + span(), 0.0, never); }

  /// As users see it.
  [[nodiscard]] constexpr double total_duration() const { return or_infinite(span() >= never ? never : length()); }

  [[nodiscard]] constexpr bool is_backward() const { return is_reversed_ != (scale_ < 0); }
  /// Its own seconds in one of the caller's. It is negative going backward, and 0 while it stands.
  [[nodiscard]] constexpr double rate() const { return rate_; }
  /// Whether a play is the way back of a rewind or a replay.
  [[nodiscard]] constexpr bool returns_in(std::int64_t play) const { return loop_ != Loop::restart && play % 2 != 0; }

  /// How far short of the end counts as the end. `earlier` is the length of what came before it in a chain.
  [[nodiscard]] constexpr double end_slack(double earlier = 0) const {
    const double played = span() < never ? span() : duration_ < never ? duration_ : 0;
    const double slack = shortfall * ((delay_ < never ? math::greater(delay_, 0.0) : 0) + played + earlier);
    return duration_ > 0 ? math::lesser(slack, 1e-3 * duration_) : slack;
  }

  // Where it is.

  [[nodiscard]] constexpr Phase phase() const { return phase_; }
  [[nodiscard]] constexpr bool is_finished() const { return is_finished_; }
  [[nodiscard]] constexpr bool is_waiting() const { return is_in_delay(phase_); }
  [[nodiscard]] constexpr double time() const { return math::greater(delay_ + played_by(phase_), 0.0); }
  [[nodiscard]] constexpr std::int64_t plays_done() const {
    return phase_.play + (is_finished_ && !is_backward() ? 1 : 0);
  }
  /// Whether the curve's input falls as time passes.
  [[nodiscard]] constexpr bool is_t_falling() const {
    return is_backward() != (loop_ == Loop::rewind && returns_in(phase_.play));
  }
  /// In the caller's seconds.
  [[nodiscard]] constexpr double wait_left() const {
    return rate_ > 0 && delay_ < never ? math::greater(-phase_.position, 0.0) / rate_ : never;
  }

  /// Whether the pose is just `plain_t`. A negative position has bits past those of any duration.
  [[nodiscard]] LISSOM_INLINE constexpr bool is_plain() const {
    return !is_turned_ && math::bits_of(phase_.position) < math::bits_of(duration_);
  }
  [[nodiscard]] LISSOM_INLINE constexpr double plain_t() const { return phase_.position * pace_; }

  [[nodiscard]] constexpr Pose pose() const {
    if (is_finished_) return is_backward() ? Pose::waiting() : pose_at({phase_.play, never});
    // A tween of no length takes its end in an update, and not before.
    if (duration_ == 0 && phase_ == Phase{}) return Pose::waiting();
    return pose_at(phase_);
  }

  // Any other time.

  [[nodiscard]] constexpr Pose pose_at(Phase phase) const {
    if (is_in_delay(phase)) return Pose::waiting();
    const double t = phase.position >= duration_ ? 1 : math::clamp(phase.position * pace_, 0.0, 1.0);
    const bool returns = returns_in(phase.play);
    return {returns && loop_ == Loop::rewind ? 1 - t : t, returns && loop_ == Loop::replay, phase.play == 0};
  }

  /// Carries a position that has left its play into the right one, which counts as reached `slack` early. In the first
  /// play and the last, it may still lie outside.
  [[nodiscard]] constexpr Phase carried(Phase phase, double slack) const {
    const double reach = phase.position + slack;
    if (reach >= 0 && reach < period()) return phase;
    if (period() == 0) return {reach < 0 ? 0 : last_play(), phase.position};
    const double whole = math::floor(math::clamp(reach, -longest_move, longest_move) / period());
    const auto wanted = static_cast<std::int64_t>(math::clamp(whole, -0x1p62, 0x1p52));
    const std::int64_t count = math::clamp(wanted, -phase.play, last_play() - phase.play);
    // So many plays leave no digits for the position. The count of an endless loop must not run out.
    if (is_endless() && whole > 0x1p52) return {(phase.play + count) % (most_plays / 2), 0};
    return {phase.play + count, phase.position - static_cast<double>(count) * period()};
  }
  [[nodiscard]] constexpr Phase carried(Phase phase) const { return carried(phase, seam_slack()); }

  /// From the start of the first play.
  [[nodiscard]] constexpr double played_by(Phase phase) const {
    return static_cast<double>(phase.play) * period() + phase.position;
  }

  // Moving it.

  /// Returns the part of dt that it did not need.
  LISSOM_INLINE constexpr double advance(double dt, double earlier = 0) {
    // By its bits, a dt that is negative, NaN or huge is past the longest step.
    if (math::bits_of(dt) <= math::bits_of(longest_step)) [[likely]] {
      const double next = phase_.position + dt * rate_;
      if (next < limit_ - shortfall * earlier) [[likely]] {
        phase_.position = next;
        return 0;
      }
    }
    return advance_far(dt, earlier);
  }

  constexpr void move_to(Phase phase) {
    phase_ = phase;
    is_finished_ = false;
    refresh();
  }

  /// An endless loop finishes with the play that it is in.
  constexpr void finish() {
    if (is_backward())
      phase_ = {};
    else if (duration_ < never)
      phase_ = {is_endless() ? phase_.play : last_play(), duration_ + overtime_};
    is_finished_ = true;
    refresh();
  }

  /// Goes where a fresh clock is after this time, and keeps its direction.
  constexpr void seek(double time) {
    if (math::is_nan(time)) return;
    const double position = math::lesser(length_of(time), longest_step) - delay_;
    move_to(carried({0, math::lesser(position, span())}));
    if (time_left() <= (is_backward() ? 0 : end_slack())) finish();
  }

  constexpr void restart() {
    is_reversed_ = false;
    move_to(delay_ < 0 ? carried({0, -delay_}) : Phase{0, 0 - delay_});
  }

  /// For a retarget: as restart, but it waits only for what is left of the delay, and goes forward at any time scale.
  constexpr void start_over() {
    delay_ = is_backward() || !is_waiting() ? 0 : math::greater(delay_ - time(), 0.0);
    scale_ = math::abs(scale_);
    restart();
  }

  constexpr void reverse() {
    is_reversed_ = !is_reversed_;
    move_to(phase_);
  }

  /// Plays on in a direction. One that is at its start already has no way back to go.
  constexpr void head(bool backward) {
    set_paused(false);
    if (is_backward() != backward) reverse();
    if (backward && time_left() <= 0 && span() > 0) finish();
  }

  // Setting it. Each number takes its nearest meaningful value.

  /// It keeps its time.
  constexpr void set_duration(double duration) {
    const double played = played_by(phase_);
    duration_ = length_of(duration);
    pace_ = duration_ > 0 && duration_ < never ? 1 / duration_ : 0;
    settle_after_change(phase_.play == 0 ? phase_ : Phase{0, played});
  }

  /// A negative delay is a head start. A delay that has passed is not waited again.
  constexpr void set_delay(double delay) {
    const double waited = time();
    // After a head start, its time is 0 only up to rounding.
    const bool has_begun = is_finished_ || is_reversed_ || waited > math::greater(delay_, -delay_ * shortfall);
    delay_ = offset_of(delay);
    if (!has_begun) phase_ = delay_ < 0 ? carried({0, -delay_}) : Phase{0, math::lesser(waited - delay_, 0.0)};
    refresh();
  }

  constexpr void set_loops(int plays, Loop loop) {
    const Phase kept = phase_to_keep();
    plays_ = plays == 0 ? 1 : math::greater(plays, -1);
    loop_ = loop;
    settle_after_change({math::lesser(kept.play, last_play()), kept.position});
  }

  constexpr void set_gap(double gap) {
    const Phase kept = phase_to_keep();
    gap_ = length_of(gap);
    settle_after_change({math::lesser(kept.play, last_play()), kept.position});
  }

  /// Time after the last play, in which the later elements of an array catch up.
  constexpr void set_overtime(double overtime) {
    // An array that goes backward starts with its last element where the tween is.
    const bool is_past_it = is_finished_ != is_backward();
    overtime_ = is_endless() ? 0 : overtime;
    if (is_past_it) phase_ = carried({phase_.play, phase_.position + overtime_});
    refresh();
  }

  constexpr void set_scale(double scale) {
    if (math::is_nan(scale)) return;
    const bool was_backward = is_backward();
    scale_ = math::lesser(offset_of(scale), 1e30);
    if (is_backward() != was_backward) is_finished_ = false;
    refresh();
  }

  constexpr void set_paused(bool is_paused) {
    is_paused_ = is_paused;
    refresh();
  }

private:
  static constexpr double longest_step = 1e200;
  static constexpr double longest_move = 1e250;
  static constexpr std::int64_t most_plays = std::int64_t{1} << 61;

  [[nodiscard]] constexpr double seam_slack() const { return period() < never ? shortfall * period() : 0; }

  [[nodiscard]] constexpr bool is_in_delay(Phase phase) const {
    return phase.play == 0 && phase.position < -shortfall * math::abs(delay_);
  }

  /// To the end of the last play.
  [[nodiscard]] constexpr double time_from(Phase phase) const {
    if (is_endless()) return never;
    const double rest = static_cast<double>(last_play() - phase.play) * period() + duration_ + overtime_;
    return math::lesser(rest - phase.position, never);
  }

  [[nodiscard]] constexpr double time_left() const { return is_backward() ? played_by(phase_) : time_from(phase_); }

  /// As advance, where a play may end, or time runs backward.
  LISSOM_NOINLINE constexpr double advance_far(double dt, double earlier) {
    if (math::is_nan(dt) || dt < 0) return 0;
    if (is_finished_) return dt;
    if (rate_ == 0) return 0;
    const double step = (math::is_finite(dt) ? math::lesser(dt, longest_step) : longest_step) * rate_;
    const double left = time_left();
    if (math::abs(step) < left - end_slack(earlier)) {
      move_to(carried({phase_.play, phase_.position + step}));
      return 0;
    }
    const double needed = math::greater(left, 0.0) / math::abs(rate_);
    finish();
    return math::greater(dt - needed, 0.0);
  }

  /// A head start is the same, in whichever order it and the loops are set.
  [[nodiscard]] constexpr Phase phase_to_keep() const {
    return delay_ < 0 && !is_finished_ && math::abs(played_by(phase_) + delay_) <= -delay_ * shortfall
               ? Phase{0, -delay_}
               : phase_;
  }

  /// One that had finished goes on, if there now is more to play.
  constexpr void settle_after_change(Phase phase) {
    const bool was_finished = is_finished_;
    move_to(phase.position > 0 ? carried(phase) : phase);
    if (was_finished && time_left() <= 0) finish();
  }

  LISSOM_NOINLINE constexpr void refresh() {
    rate_ = is_paused_ || is_finished_ ? 0 : is_reversed_ ? -scale_ : scale_;
    is_turned_ = is_finished_ || returns_in(phase_.play);
    if (is_finished_ || is_backward())
      limit_ = -2 * never;
    else if (phase_.play == last_play())
      limit_ = duration_ + overtime_ - end_slack();
    else
      limit_ = math::lesser(period() - seam_slack(), phase_.position + time_from(phase_) - end_slack());
  }

  Phase phase_;
  double rate_ = 1;
  double limit_ = 0; // A step forward that stays under this position changes nothing else.
  double duration_ = 0;
  double pace_ = 0;
  int plays_ = 1; // -1 has no end.
  Loop loop_ = Loop::restart;
  bool is_turned_ = false; // The pose is not that of a first play under way.
  bool is_finished_ = false;
  bool is_reversed_ = false;
  double delay_ = 0;
  double gap_ = 0;
  double overtime_ = 0;
  double scale_ = 1;
  bool is_paused_ = false;
};

} // namespace lissom::detail
