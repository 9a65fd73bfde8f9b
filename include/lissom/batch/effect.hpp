// Everything that changes over a particle's life, in one pass.
//
// There is one output for each track, in order: numbers for a curve, and colors for a gradient. Outputs that do not
// match the tracks give an Error that names the track, and nothing is written. The rules of ease.hpp hold.
#pragma once

#include <lissom/batch/detail/effect.hpp>
#include <lissom/batch/effect_output.hpp>
#include <lissom/batch/formats.hpp>
#include <lissom/batch/times.hpp>
#include <lissom/batch/track.hpp>

#include <initializer_list>
#include <utility>

namespace lissom {

/// Compiled tracks. It never changes, and copies share their data.
class Effect {
public:
  /// No tracks.
  Effect() = default;

  // It has no moves, so that one that was moved from stays whole.
  Effect(const Effect& other);
  Effect& operator=(Effect other) {
    std::swap(shared_, other.shared_);
    std::swap(tracks_, other.tracks_);
    return *this;
  }
  ~Effect();

  /// An Error names the track at fault, counting from 0.
  static Result<Effect> from(std::span<const Track> tracks);
  static Result<Effect> from(std::initializer_list<Track> tracks) {
    return from(std::span{tracks.begin(), tracks.size()});
  }

  [[nodiscard]] std::size_t track_count() const { return tracks_.size(); }

  // The rest is for Lissom's own use.

  [[nodiscard]] detail::Sources tracks() const { return tracks_; }

private:
  struct Shared; // Not behind a shared_ptr, because <memory> would slow every user's build.

  Shared* shared_ = nullptr;
  detail::Sources tracks_;
};

/// For a batch, each output is a range, a view or a variation such as `scaled(out, by)`. A plain number for t means one
/// particle, and then each is a value, or a variation of one. Either way there may be one range of EffectOutputs
/// instead.
template <class T, class... Outs> LISSOM_INLINE Result<void> ease(const Effect& effect, const T& t, Outs&&... outputs) {
  return detail::ease_tracks(effect.tracks(), t, std::forward<Outs>(outputs)...);
}

} // namespace lissom
