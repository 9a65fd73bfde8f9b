// The clock of a tween or a timeline: delay, loops, direction, pause and time scale.
#pragma once

#include <lissom/core/detail/math.hpp>
#include <lissom/core/detail/misuse.hpp>
#include <lissom/core/seconds.hpp>

#include <cstdint>

namespace lissom {

/// What every second play of a loop does.
enum class Loop : unsigned char {
  restart, // Jumps back and plays again.
  rewind,  // Time runs backward, so an ease-in comes back as an ease-out.
  replay,  // The ends swap, and the curve plays forward again.
};

#ifndef forever
/// A name for the -1 of `loops(-1)`. Qt has a macro of this name, so Lissom itself never uses it.
inline constexpr int forever = -1;
#endif

namespace detail {

/// The count of plays that has no end.
inline constexpr int endless_plays = -1;

/// Time is a whole number of plays and a fraction of one, so it is as precise after a year as at the start.
struct Playhead {
  /// Steps that were meant to add up to a length may fall short by this share of it, once rounded to float.
  static constexpr double shortfall = 1.5e-7;
  /// No duration is shorter than this, so that none needs a division by zero.
  static constexpr double instant = 0x1p-100;
  static constexpr double longest_step = 1e200;

  double progress = 0; // Through this play, in the direction of travel. Negative during the delay.
  double speed = 1;    // Of `progress`, per second of the caller's time.
  double limit = 1;    // From this progress on, a play may have ended.
  double pace = 1;     // Plays per second of the playhead's own time.
  double delay = 0;
  double scale = 1;
  std::int64_t play = 0; // Counted from the start, whichever way it travels.
  int plays = 1;
  Loop loop = Loop::restart;
  bool reversed = false, paused = false, finished = false;

  constexpr Playhead() = default;
  LISSOM_INLINE constexpr explicit Playhead(double duration) {
    // What set_duration comes to for any usual duration.
    if (!math::is_positive(duration) || duration < 1e-20 || duration > 1e30) [[unlikely]] {
      set_duration(duration);
    } else {
      speed = pace = 1 / duration;
      limit = 1 - shortfall;
    }
  }

  [[nodiscard]] constexpr bool is_instant() const { return pace >= 1 / instant; }
  [[nodiscard]] constexpr bool is_endless() const { return plays == endless_plays && !is_instant(); }
  [[nodiscard]] constexpr double duration() const { return is_instant() ? 0 : 1 / pace; }
  [[nodiscard]] constexpr double length() const {
    return is_endless() ? math::infinity : delay + play_count() * duration();
  }

  [[nodiscard]] constexpr double time() const {
    if (finished) return delay + static_cast<double>(plays_done()) * duration();
    return math::greater(delay + (static_cast<double>(play) + (reversed ? 1 - progress : progress)) / pace, 0.0);
  }

  [[nodiscard]] constexpr std::int64_t plays_done() const { return play + (finished && !reversed ? 1 : 0); }

  /// Whether the curve's input falls as the progress rises, and whether the ends have changed places.
  [[nodiscard]] constexpr bool is_backward() const { return reversed != (loop == Loop::rewind && (play & 1) != 0); }
  [[nodiscard]] constexpr bool is_swapped() const { return loop == Loop::replay && (play & 1) != 0; }

  /// Whether the progress is the curve's input as it stands. A negative progress has bits past those of 1.
  [[nodiscard]] LISSOM_INLINE constexpr bool is_plain() const {
    return ((play & 1) | std::int64_t{reversed}) == 0 && math::bits_of(progress) <= math::bits_of(1.0);
  }

  template <Real T> [[nodiscard]] LISSOM_INLINE constexpr T curve_input() const {
    const auto t = static_cast<T>(math::clamp(progress, 0.0, 1.0));
    return is_backward() ? 1 - t : t;
  }

  /// Returns the time that it did not need. `earlier` is the length of what came before it in a chain.
  LISSOM_INLINE constexpr double advance(double dt, double earlier = 0) {
    // By its bits, a dt that is negative, NaN or huge is past the longest step.
    if (math::bits_of(dt) <= math::bits_of(longest_step)) [[likely]] {
      const double next = progress + dt * speed;
      if (next < limit && (earlier == 0 || (next < limit - 1e-3 && !is_instant()))) [[likely]] {
        progress = next;
        return 0;
      }
    }
    return advance_far(dt, earlier);
  }

  /// The same, where a play may end.
  constexpr double advance_far(double dt, double earlier) {
    if (math::is_nan(dt) || dt < 0) return 0;
    const double before = progress;
    progress += math::lesser(dt, longest_step) * speed;
    if (progress < limit - math::lesser(earlier * pace * shortfall, is_instant() ? 1e300 : 1e-3)) return 0;
    if (finished) return dt;
    if (speed == 0) return 0;
    const double needed = (plays_left() - before) / speed;
    settle(earlier);
    return finished ? math::greater(dt - math::greater(needed, 0.0), 0.0) : 0;
  }

  /// Carries a progress that has left its play into the right one, or to the end.
  constexpr void settle(double earlier = 0) {
    const double left = plays_left();
    if (progress >= left - end_slack(earlier)) return finish();
    const double whole = math::floor(math::greater(progress + shortfall, 0.0));
    const auto count = static_cast<std::int64_t>(math::lesser(whole, 0x1p61));
    progress -= whole;
    play = reversed ? play - count : math::lesser(play + count, std::int64_t{1} << 61);
    refresh();
  }

  /// An endless loop finishes with the play that it is in.
  constexpr void finish() {
    if (reversed || !is_endless()) play = reversed ? 0 : static_cast<std::int64_t>(play_count()) - 1;
    progress = 1;
    finished = true;
    refresh();
  }

  /// Goes where a fresh playhead is after this time, and keeps its direction.
  constexpr void seek(double to) {
    if (math::is_nan(to)) return;
    const bool was_reversed = reversed;
    progress = (math::clamp(to, 0.0, longest_step) - delay) * pace;
    play = 0;
    reversed = finished = false;
    settle();
    if (was_reversed) reverse();
    if (was_reversed && to <= delay) finish();
  }

  constexpr void restart() {
    progress = -delay * pace;
    play = 0;
    reversed = finished = false;
    refresh();
  }

  constexpr void reverse() {
    progress = 1 - progress;
    reversed = !reversed;
    finished = false;
    refresh();
  }

  constexpr void set_duration(double duration) {
    if (!require(is_length(duration), "a duration must be finite, and not negative or NaN")) duration = 0;
    pace = 1 / math::greater(duration, instant);
    restart();
  }

  constexpr void set_delay(double wait) {
    if (!require(is_length(wait), "a delay must be finite, and not negative or NaN")) return;
    if (play == 0 && !reversed && !finished && progress <= 0)
      progress = math::lesser(progress + (delay - wait) * pace, 0.0);
    delay = wait;
    refresh();
  }

  constexpr void set_loops(int count, Loop kind) {
    if (!require(count >= 1 || count == endless_plays, "the count of plays must be at least 1, or -1 for no end"))
      return;
    plays = count;
    loop = kind;
    if (!is_endless() && static_cast<double>(play) >= play_count()) play = static_cast<std::int64_t>(play_count()) - 1;
    if (finished && plays_left() > 1) {
      finished = false;
      settle();
    }
    refresh();
  }

  constexpr void set_scale(double factor) {
    if (!require(is_length(factor), "a time scale must be finite, and not negative or NaN; to play backward, reverse"))
      return;
    scale = factor;
    refresh();
  }

  constexpr void set_paused(bool hold) {
    paused = hold;
    refresh();
  }

  /// Works out `speed` and `limit` from the rest.
  constexpr void refresh() {
    speed = paused || finished ? 0 : pace * scale;
    limit = 1 - (plays_left() == 1 || is_instant() ? end_slack(0) : shortfall);
  }

  /// How far short of the end, in plays, counts as the end.
  [[nodiscard]] constexpr double end_slack(double earlier) const {
    if (is_instant()) return play_count() + shortfall * (delay + earlier) * pace;
    if (is_endless()) return shortfall;
    return math::lesser(shortfall * (plays + (delay + earlier) * pace), 1e-3);
  }

private:
  static constexpr bool is_length(double x) { return math::is_finite(x) && x >= 0 && x <= 1e30; }

  /// An endless loop of no length has nothing to repeat.
  [[nodiscard]] constexpr double play_count() const { return plays == endless_plays ? 1 : plays; }

  [[nodiscard]] constexpr double plays_left() const {
    if (reversed) return static_cast<double>(play) + 1;
    return is_endless() ? 1e300 : play_count() - static_cast<double>(play);
  }
};

/// The controls that tweens and timelines share. Bad numbers are reported as misuse, and change nothing.
template <class Derived> class Playable {
public:
  /// Waits once, before the first play.
  constexpr Derived& delay(Seconds wait) {
    playhead_.set_delay(wait.count);
    return self();
  }
  /// `plays` counts the first one too, and -1 has no end.
  constexpr Derived& loops(int plays, Loop loop = Loop::restart) {
    playhead_.set_loops(plays, loop);
    return self();
  }
  /// 2 is twice as fast, and 0 stands still.
  constexpr Derived& time_scale(double scale) {
    playhead_.set_scale(scale);
    return self();
  }
  /// While paused, `update` uses up its time and changes nothing.
  constexpr Derived& pause() {
    playhead_.set_paused(true);
    return self();
  }
  constexpr Derived& resume() {
    playhead_.set_paused(false);
    return self();
  }
  /// Turns round, even when finished. Going backward, it finishes where the first play began.
  constexpr Derived& reverse() {
    playhead_.reverse();
    return self();
  }

  [[nodiscard]] constexpr bool finished() const { return playhead_.finished; }
  [[nodiscard]] constexpr bool paused() const { return playhead_.paused; }
  [[nodiscard]] constexpr bool reversed() const { return playhead_.reversed; }
  [[nodiscard]] constexpr double time_scale() const { return playhead_.scale; }

  /// The place in the present play, before easing, in [0, 1]. It falls while time runs backward.
  [[nodiscard]] constexpr double progress() const { return playhead_.template curve_input<double>(); }
  /// How many plays lie behind it.
  [[nodiscard]] constexpr std::int64_t loops_done() const { return playhead_.plays_done(); }
  /// Seconds from the start of the delay, before any time scale.
  [[nodiscard]] constexpr double time() const { return playhead_.time(); }
  /// Of one play; and of the delay with all plays, which is infinite for an endless loop.
  [[nodiscard]] constexpr double duration() const { return playhead_.duration(); }
  [[nodiscard]] constexpr double total_duration() const { return playhead_.length(); }

  /// For the pool and the timeline, which run the clock themselves.
  [[nodiscard]] constexpr const Playhead& playhead() const { return playhead_; }
  [[nodiscard]] constexpr Playhead& playhead() { return playhead_; }

protected:
  constexpr explicit Playable(Seconds duration) : playhead_(duration.count) {}
  constexpr explicit Playable(const Playhead& playhead) : playhead_(playhead) {}

  Playhead playhead_;

private:
  constexpr Derived& self() { return static_cast<Derived&>(*this); }
};

} // namespace detail
} // namespace lissom
