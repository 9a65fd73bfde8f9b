#include <lissom/batch/effect.hpp>

#include "batch/palette.hpp"

#include <algorithm>
#include <atomic>
#include <vector>

namespace lissom {

namespace {

detail::Source source_of(const detail::CompiledTrack& track) {
  const detail::Table* first = track.values.get();
  const detail::Table* second = track.second.get();
  return {.kind = detail::Source::Kind::tables,
          .shape = {track.channels, second != nullptr},
          .is_stepped = first->stepped || (second != nullptr && second->stepped),
          .tables = {first, second},
          .bytes = track.bytes.get()};
}

} // namespace

struct Effect::Shared {
  std::vector<detail::CompiledTrack> tracks; // These keep the sources' tables alive.
  std::vector<std::vector<std::uint32_t>> palettes;
  std::vector<detail::Source> sources;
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
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    const Result<detail::CompiledTrack>& track = tracks[i].compiled_;
    if (!track) return Error::at(i, "track %zu: %s", i, track.error().message());
    effect.shared_->tracks.push_back(*track);
    detail::Source& source = effect.shared_->sources.emplace_back(source_of(*track));
    // Only some levels read a palette, so where all must agree there is none.
    if (source.bytes == nullptr || deterministic) continue;
    const std::vector<std::uint32_t>& colors = effect.shared_->palettes.emplace_back(detail::palette_of(*source.bytes));
    source.palette = {colors.data(), static_cast<float>(colors.size() - 1)};
  }
  effect.tracks_ = effect.shared_->sources;
  return effect;
}

namespace detail {
namespace {

const char* describe(Destination::Fault fault) {
  switch (fault) {
  case Destination::Fault::repeated_step: return "its output has the same variation twice";
  case Destination::Fault::wrong_ends: return "its output's ends are not of the output's kind";
  case Destination::Fault::wrong_scale: return "its output cannot be scaled by that; for colors, use tinted";
  default: return "its output is tinted or premultiplied, but does not take colors";
  }
}

Error wrong_channels(std::size_t index, const Source& track, const Destination& output) {
  constexpr const char* tracks[] = {"a curve", "a 2D vector", "a 3D vector", "a gradient"};
  constexpr const char* outputs[] = {"takes numbers", "takes 2D vectors", "takes 3D vectors", "takes colors"};
  const char* need = outputs[output.channels() - 1];
  if (output.steps.has_ends || output.shape().channels != output.channels())
    need = "has ends or a vector scale, which take a curve";
  else if (track.shape.channels == 4 && output.out.format.type == NumberType::uint32)
    need = "takes numbers; state their byte order with as_colors";
  return Error::at(index, "track %zu: it is %s, but its output %s", index, tracks[track.shape.channels - 1], need);
}

} // namespace

Error find_mismatch(Sources tracks, Outputs outputs) {
  const std::size_t fewer = std::min(tracks.size(), outputs.size());
  if (outputs.size() < tracks.size())
    return Error::at(fewer, "track %zu: it has no output; the effect needs %zu", fewer, tracks.size());
  if (outputs.size() > tracks.size())
    return Error::at(fewer, "track %zu: there is none for that output; the effect has %zu", fewer, fewer);
  for (std::size_t i = 0; i < tracks.size(); ++i) {
    const auto because = [i](const char* cause) { return Error::at(i, "track %zu: %s", i, cause); };
    const Shape wanted = outputs[i].shape();
    if (outputs[i].steps.fault != Destination::Fault::none) return because(describe(outputs[i].steps.fault));
    if (wanted.channels != tracks[i].shape.channels) return wrong_channels(i, tracks[i], outputs[i]);
    if (tracks[i].shape.is_pair && !wanted.is_pair)
      return because("it is between two tracks, but its output is not blended");
    if (wanted.is_pair && !tracks[i].shape.is_pair) return because("its output is blended, but it is a single track");
  }
  require(false, unequal_lengths);
  return Error{unequal_lengths};
}

Result<void> run_effect(Sources tracks, const Times& times, Outputs outputs) {
  if (tracks.size() != outputs.size()) return find_mismatch(tracks, outputs);
  if (outputs.empty()) return {};
  EffectCall call(times, outputs.front().out.count);
  for (std::size_t i = 0; i < outputs.size(); ++i) call.add(tracks[i], outputs[i]);
  return call.run(tracks, times, outputs);
}

Result<void> run_effect_on_one(Sources tracks, float t, Outputs outputs) {
  const Strided<const float> only{&t, sizeof t, 1};
  return run_effect(tracks, times_of(only), outputs);
}

} // namespace detail

} // namespace lissom
