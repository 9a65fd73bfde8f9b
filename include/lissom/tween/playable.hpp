#pragma once

#include <lissom/core/seconds.hpp>
#include <lissom/tween/detail/clock.hpp>

#include <utility>

namespace lissom {

/// The controls that every kind of tween shares with a timeline. No number is an error: each takes its nearest meaning.
///
/// On a variable, a control returns that variable. On a temporary it returns a value, so that no reference dangles.
template <class Derived> class Playable {
public:
  /// Waits once, before the first play. A negative delay starts that far in.
  constexpr Derived& delay(Seconds wait) & {
    own_clock().set_delay(wait.count);
    return self();
  }
  /// `plays` counts the first one too. 0 plays once, and any negative count has no end.
  constexpr Derived& loops(int plays, Loop loop = Loop::restart) & {
    own_clock().set_loops(plays, loop);
    return self();
  }
  /// Rests between two plays, where the first of them ended.
  constexpr Derived& loop_delay(Seconds wait) & {
    own_clock().set_gap(wait.count);
    return self();
  }
  /// 2 is twice as fast, 0 stands still, and -1 runs backward. NaN changes nothing.
  constexpr Derived& time_scale(double scale) & {
    own_clock().set_scale(scale);
    return self();
  }
  /// While paused, `update` uses up its time and changes nothing.
  constexpr Derived& pause() & {
    own_clock().set_paused(true);
    return self();
  }
  constexpr Derived& resume() & {
    own_clock().set_paused(false);
    return self();
  }
  /// Turns round, even when finished. Going backward, it finishes where the first play began.
  constexpr Derived& reverse() & {
    own_clock().reverse();
    return self();
  }
  /// Resumes toward the end, from wherever it is. If it already goes that way or has arrived, nothing changes.
  constexpr Derived& play_forward() & {
    own_clock().head(false);
    return self();
  }
  /// The same toward the start.
  constexpr Derived& play_backward() & {
    own_clock().head(true);
    return self();
  }

  constexpr Derived delay(Seconds wait) && { return std::move(delay(wait)); }
  constexpr Derived loops(int plays, Loop loop = Loop::restart) && { return std::move(loops(plays, loop)); }
  constexpr Derived loop_delay(Seconds wait) && { return std::move(loop_delay(wait)); }
  constexpr Derived time_scale(double scale) && { return std::move(time_scale(scale)); }
  constexpr Derived pause() && { return std::move(pause()); }
  constexpr Derived resume() && { return std::move(resume()); }
  constexpr Derived reverse() && { return std::move(reverse()); }
  constexpr Derived play_forward() && { return std::move(play_forward()); }
  constexpr Derived play_backward() && { return std::move(play_backward()); }

  [[nodiscard]] constexpr bool finished() const { return own_clock().is_finished(); }
  [[nodiscard]] constexpr bool paused() const { return own_clock().is_paused(); }
  /// Whether its time runs backward, by `reverse` or by a negative time scale.
  [[nodiscard]] constexpr bool reversed() const { return own_clock().is_backward(); }
  [[nodiscard]] constexpr double time_scale() const { return own_clock().scale(); }

  /// The place in the present play, before easing, in [0, 1]. It falls while time runs backward.
  [[nodiscard]] constexpr double progress() const { return own_clock().pose().t; }
  /// How many plays lie behind it.
  [[nodiscard]] constexpr std::int64_t loops_done() const { return own_clock().plays_done(); }
  /// Seconds from the start of the delay, before any time scale.
  [[nodiscard]] constexpr double time() const { return own_clock().time(); }
  /// Of one play.
  [[nodiscard]] constexpr double duration() const { return detail::or_infinite(own_clock().duration()); }
  /// Of the delay and all plays. It is infinite for an endless loop.
  [[nodiscard]] constexpr double total_duration() const { return own_clock().total_duration(); }

private:
  constexpr Derived& self() { return static_cast<Derived&>(*this); }
  constexpr detail::Clock& own_clock() { return self().clock(); }
  [[nodiscard]] constexpr const detail::Clock& own_clock() const { return static_cast<const Derived&>(*this).clock(); }
};

} // namespace lissom
