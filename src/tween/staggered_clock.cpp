#include <lissom/tween/driver.hpp>

namespace lissom::detail {

StaggeredClock::StaggeredClock(const Playhead& tween, double stagger, std::size_t count)
    : single_(tween),
      stagger_(require(math::is_within(stagger, 0, 1e15), "a stagger must be finite, and not negative or NaN") ? stagger
                                                                                                               : 0),
      count_(count) {
  const double spread = count > 0 ? stagger_ * static_cast<double>(count - 1) : 0;
  if (tween.is_endless())
    whole.set_loops(endless_plays, Loop::restart);
  else
    whole.set_duration(math::lesser(tween.length() + spread, 1e30));
  whole.seek(tween.time() + (tween.reversed || tween.finished ? spread : 0));
  if (tween.reversed) whole.reverse();
  whole.set_scale(tween.scale);
  whole.set_paused(tween.paused);
  single_.reversed = false;
}

StaggeredClock::Run StaggeredClock::run_from(std::size_t element) const {
  Run run{single_, count_ - element, 0};
  const bool ended = whole.finished && !whole.reversed;
  const double time = whole.time() - (ended ? 0 : stagger_ * static_cast<double>(element));
  if (time < 0 || (whole.finished && whole.reversed))
    run.first.restart();
  else
    run.first.seek(time);
  if (ended) run.first.finish();
  if (ended || stagger_ == 0 || time < 0 || (!run.first.finished && run.first.play == 0 && run.first.progress <= 0))
    return run;

  // Later elements are further back in time. The run ends where they reach the start of this play, or of the end.
  const double since = run.first.finished ? time - single_.length() : run.first.progress / single_.pace;
  run.count =
      static_cast<std::size_t>(math::clamp(math::floor(since / stagger_) + 1, 1.0, static_cast<double>(run.count)));
  if (!run.first.finished) run.step = stagger_ * single_.pace * (run.first.is_backward() ? 1 : -1);
  return run;
}

} // namespace lissom::detail
