#include <lissom/batch/effect.hpp>

#include "batch/bundle.hpp"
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
          .shape = detail::Shape::of(track.channels, second != nullptr),
          .is_stepped = first->stepped || (second != nullptr && second->stepped),
          .tables = {first, second},
          .bytes = track.bytes.get()};
}

} // namespace

struct Effect::Shared {
  std::vector<detail::CompiledTrack> tracks; // These keep the sources' tables alive.
  std::vector<std::vector<std::uint32_t>> palettes;
  std::vector<detail::OwnedBundle> bundles;
  std::vector<detail::Source> sources;
  std::atomic<std::size_t> references = 1;

  void add_palettes() {
    for (detail::Source& source : sources) {
      if (source.bytes == nullptr) continue;
      std::vector<std::uint32_t> colors = detail::palette_of(*source.bytes);
      const auto holes = static_cast<std::size_t>(std::ranges::count(colors, detail::Palette::no_color));
      // A hole costs as much as summing some 50 colors.
      if (holes > colors.size() / 50) continue;
      source.palette = detail::Palette::of(colors.data(), std::countr_zero(colors.size() - 1));
      source.palette.has_holes = holes > 0;
      palettes.push_back(std::move(colors));
    }
  }

  void add_bundles() {
    bundles = detail::bundles_of(sources);
    for (const detail::OwnedBundle& owned : bundles)
      for (std::size_t k = 0; k < owned.bundle.track_count; ++k) sources[owned.bundle.tracks[k]].bundle = &owned.bundle;
  }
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
    effect.shared_->sources.push_back(source_of(*track));
  }
  // Only some levels read these, so where all must agree there are none.
  if constexpr (!deterministic) {
    effect.shared_->add_palettes();
    effect.shared_->add_bundles();
  }
  effect.tracks_ = effect.shared_->sources;
  return effect;
}

} // namespace lissom
