#include <lissom/batch/effect.hpp>

#include "batch/kernels.hpp"

#include <atomic>
#include <vector>

namespace lissom {

struct Effect::Shared {
  std::vector<detail::CompiledTrack> tracks;
  std::atomic<std::size_t> references = 1;
};

Effect::Effect(const Effect& other) : shared_(other.shared_), tracks_(other.tracks_) {
  if (shared_ != nullptr) shared_->references.fetch_add(1, std::memory_order_relaxed);
}

Effect::~Effect() {
  if (shared_ != nullptr && shared_->references.fetch_sub(1, std::memory_order_acq_rel) == 1) delete shared_;
}

Result<Effect> Effect::from(std::span<const Track> tracks) {
  Effect effect;
  effect.shared_ = new Shared;
  std::vector<detail::CompiledTrack>& compiled = effect.shared_->tracks;
  compiled.reserve(tracks.size());
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    const Result<detail::CompiledTrack>& track = tracks[i].compiled_;
    if (!track) return Error::at(i, "track %zu: %s", i, track.error().message());
    compiled.push_back(*track);
  }
  effect.tracks_ = compiled;
  return effect;
}

namespace detail {

Error wrong_output_count(std::size_t tracks, std::size_t outputs) {
  if (outputs < tracks) return Error::at(outputs, "track %zu: it has no output; the effect needs %zu", outputs, tracks);
  return Error::at(tracks, "track %zu: there is none for that output; the effect has %zu", tracks, tracks);
}

Error wrong_output(std::size_t track, bool track_is_color) {
  const char* cause =
      track_is_color ? "it is a gradient, but its output takes numbers" : "it is a curve, but its output takes colors";
  return Error::at(track, "track %zu: %s", track, cause);
}

Result<void> run_effect(Tracks tracks, const Times& times, std::span<const EffectOutput> outputs) {
  if (tracks.size() != outputs.size()) return wrong_output_count(tracks.size(), outputs.size());
  if (outputs.empty()) return {};
  const std::size_t count = outputs.front().out.count;
  bool lengths_agree = times.fits(count);
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    const EffectOutput& output = outputs[i];
    if (tracks[i].is_color() == (output.out.format == Format::float1)) return wrong_output(i, tracks[i].is_color());
    if (output.out.count != count || (output.is_scaled && !output.scale.fits(count))) lengths_agree = false;
  }
  if (!require(lengths_agree, unequal_lengths)) return Error{unequal_lengths};
  static constexpr void (*jobs[level_count])(const EffectJob&) = LISSOM_BY_LEVEL(effect_job);
  jobs[active_level()]({tracks.data(), outputs.data(), outputs.size(), &times});
  return {};
}

} // namespace detail

} // namespace lissom
