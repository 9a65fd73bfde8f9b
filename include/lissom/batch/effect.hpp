// Everything that changes over a particle's life, in one pass.
//
// There is one output for each track, in order: floats for a curve, and colors for a gradient. Outputs that do not
// match the tracks give an Error that names the track, and nothing is written. The rules of ease.hpp hold.
#pragma once

#include <lissom/batch/detail/effect.hpp>
#include <lissom/batch/times.hpp>
#include <lissom/batch/track.hpp>

#include <initializer_list>
#include <memory>

namespace lissom {

/// Compiled tracks. It never changes, and copies share their data.
class Effect {
public:
  /// No tracks.
  Effect() = default;

  // It has no moves, so that one that was moved from stays whole.
  Effect(const Effect&) = default;
  Effect& operator=(const Effect&) = default;
  ~Effect() = default;

  /// An Error names the track at fault, counting from 0.
  static Result<Effect> from(std::span<const Track> tracks);
  static Result<Effect> from(std::initializer_list<Track> tracks) {
    return from(std::span{tracks.begin(), tracks.size()});
  }

  [[nodiscard]] std::size_t track_count() const { return tracks_.size(); }

  // The rest is for Lissom's own use.

  [[nodiscard]] detail::Tracks tracks() const { return tracks_; }

private:
  std::shared_ptr<const void> owner_;
  detail::Tracks tracks_;
};

/// For a list of outputs that is put together at run time.
template <detail::TimeInput T>
  requires(!detail::Number<T>)
LISSOM_INLINE Result<void> ease(const Effect& effect, const T& t, std::span<const EffectOutput> outputs) {
  return detail::run_effect(effect.tracks(), detail::times_of(t), outputs);
}

/// Each output is a range, a view or `scaled(out, by)`.
template <detail::TimeInput T, std::convertible_to<EffectOutput>... Outs>
  requires(!detail::Number<T> && sizeof...(Outs) > 0)
LISSOM_INLINE Result<void> ease(const Effect& effect, const T& t, Outs&&... outputs) {
  const EffectOutput list[] = {EffectOutput(outputs)...};
  return detail::run_effect(effect.tracks(), detail::times_of(t), list);
}

/// One particle. Each output is a float, a color or `scaled(out, by)`.
template <detail::Number T, detail::TrackValue... Outs>
  requires(sizeof...(Outs) > 0)
LISSOM_INLINE Result<void> ease(const Effect& effect, T t, Outs&&... outputs) {
  if constexpr (std::is_same_v<T, float>)
    return detail::run_one(effect.tracks(), math::clamp_unit(t), outputs...);
  else
    return ease(effect, math::to_float(static_cast<double>(t)), outputs...);
}

} // namespace lissom
