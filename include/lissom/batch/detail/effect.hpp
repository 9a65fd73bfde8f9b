// What the calls on an Effect hand to the compiled library, and the inline path for one particle.
#pragma once

#include <lissom/batch/detail/times.hpp>
#include <lissom/batch/detail/track.hpp>
#include <lissom/batch/effect_output.hpp>
#include <lissom/value/detail/color_table.hpp>

#include <span>

namespace lissom::detail {

using Tracks = std::span<const CompiledTrack>;

/// Checks the outputs, and runs the tracks on the present SIMD level.
Result<void> run_effect(Tracks tracks, const Times& times, std::span<const EffectOutput> outputs);

Error wrong_output_count(std::size_t tracks, std::size_t outputs);
Error wrong_output(std::size_t track, bool track_is_color);

template <class T> inline constexpr bool is_color_value = format_of<T> != Format::float1;
template <> inline constexpr bool is_color_value<ScaledFloat> = false;

LISSOM_INLINE void write_one(const CompiledTrack& track, float t, ScaledFloat scaled) {
  scaled.out = scaled.by * number_at(*track.values.get(), t);
}

LISSOM_INLINE void write_one(const CompiledTrack& track, float t, Rgba8& out) {
  out = bytes_at(*track.values.get(), track.bytes.get(), t);
}

/// For one float or four.
template <class T>
  requires(!std::is_same_v<std::remove_const_t<T>, ScaledFloat>)
LISSOM_INLINE void write_one(const CompiledTrack& track, float t, T& out) {
  if constexpr (is_color_value<T>) {
    const Color color = color_at(*track.values.get(), t);
    std::memcpy(static_cast<void*>(&out), &color, sizeof out);
  } else {
    const float number = number_at(*track.values.get(), t);
    std::memcpy(static_cast<void*>(&out), &number, sizeof out);
  }
}

template <class... Outs> LISSOM_INLINE Result<void> run_one(Tracks tracks, float t, Outs&... outs) {
  if (tracks.size() != sizeof...(Outs)) return wrong_output_count(tracks.size(), sizeof...(Outs));
  std::size_t matched = 0;
  const auto matches = [&](bool is_color) {
    if (tracks[matched].is_color() != is_color) return false;
    ++matched;
    return true;
  };
  if (!(matches(is_color_value<std::remove_const_t<Outs>>) && ...))
    return wrong_output(matched, tracks[matched].is_color());
  const CompiledTrack* track = tracks.data();
  (write_one(*track++, t, outs), ...);
  return {};
}

template <class T> concept ManyTimes = TimeInput<T> && !Number<T>;

template <ManyTimes T>
LISSOM_INLINE Result<void> ease_tracks(Tracks tracks, const T& t, std::span<const EffectOutput> outputs) {
  return run_effect(tracks, times_of(t), outputs);
}

template <ManyTimes T, std::convertible_to<EffectOutput>... Outs>
  requires(sizeof...(Outs) > 0)
LISSOM_INLINE Result<void> ease_tracks(Tracks tracks, const T& t, Outs&&... outputs) {
  const EffectOutput list[] = {EffectOutput(outputs)...};
  return run_effect(tracks, times_of(t), list);
}

template <Number T, TrackValue... Outs>
  requires(sizeof...(Outs) > 0)
LISSOM_INLINE Result<void> ease_tracks(Tracks tracks, T t, Outs&&... outputs) {
  if constexpr (std::is_same_v<T, float>)
    return run_one(tracks, math::clamp_unit(t), outputs...);
  else
    return run_one(tracks, static_cast<float>(math::clamp_unit(static_cast<double>(t))), outputs...);
}

} // namespace lissom::detail
