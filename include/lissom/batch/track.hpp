#pragma once

#include <lissom/batch/detail/track.hpp>
#include <lissom/value/gradient.hpp>

namespace lissom {

/// One property of a particle, from t = 0 at birth to 1 at death. It keeps no reference to what it was made from.
/// Effect::from reports a bad one.
class Track {
public:
  /// Any curve, keyframes or callable.
  template <Curve C> Track(const C& curve) : Track(curve, 0, 1) {}

  /// lerp(from, to, curve(t)).
  template <Curve C>
  Track(const C& curve, double from, double to) : compiled_(detail::compile_any_track(curve, from, to)) {}

  /// The same between two vectors, or two colors.
  template <Curve C, class From, class To>
    requires detail::VectorEnds<From, To>
  Track(const C& curve, const From& from, const To& to)
      : compiled_(detail::compile_any_track(curve, detail::TrackEnd(from), detail::TrackEnd(to))) {}

  Track(const Gradient& gradient);

  /// Two tracks of one kind, for an output that is `blended` by each particle's own factor.
  static Track between(const Track& first, const Track& second);

private:
  friend class Effect;

  Result<detail::CompiledTrack> compiled_;
};

} // namespace lissom
