#include <lissom/tween/detail/stagger.hpp>

namespace lissom::detail {

Run run_from(const Clock& clock, double stagger, std::size_t element, std::size_t count) {
  const std::size_t rest = count - element;
  if (clock.is_finished() || stagger == 0 || (clock.duration() == 0 && clock.pose().is_waiting))
    return {clock.pose(), rest, 0};

  const Phase first = clock.phase();
  const double lag = stagger * static_cast<double>(element);
  // The steps that led here have rounded in proportion to the lag too.
  const double slack = math::lesser(shortfall * (clock.period() + lag), 1e-3 * math::lesser(stagger, clock.period()));
  Phase phase = clock.carried({first.play, first.position - lag}, slack);
  const double early = math::lesser(shortfall * lag, 1e-3 * stagger);
  if (phase.position < 0 && phase.position >= -early) phase.position = 0;
  const Pose pose = clock.pose_at(phase);
  if (pose.is_waiting) return {pose, rest, 0};

  // Later elements are further back in time. The run ends where they reach the start of this play, or of its rest.
  const bool rests = phase.position >= clock.duration();
  const double since = rests ? phase.position - clock.duration() : phase.position;
  const double length = math::clamp(math::floor(since / stagger) + 1, 1.0, static_cast<double>(rest));
  const bool rewinds = clock.loop() == Loop::rewind && clock.returns_in(phase.play);
  const double step = rests ? 0 : stagger * clock.pace();
  return {pose, static_cast<std::size_t>(length), rewinds ? step : -step};
}

} // namespace lissom::detail
