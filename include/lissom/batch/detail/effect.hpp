// Turns the arguments of a call on an Effect into a Pass, or for one particle into plain code.
#pragma once

#include <lissom/batch/detail/pass.hpp>
#include <lissom/core/result.hpp>

#include <span>

namespace lissom::detail {

using Sources = std::span<const Source>;
using Outputs = std::span<const Destination>;

/// Why outputs do not suit the tracks. If it is their lengths, that is reported as misuse first.
LISSOM_COLD Error find_mismatch(Sources tracks, Outputs outputs);

/// Checks each output against its track, and picks the way through the pass. It is inline because the types of a call
/// mostly decide both.
class EffectCall {
public:
  LISSOM_INLINE EffectCall(const Times& times, std::size_t count) : count_(count), is_sound_(times.fits(count)) {}

  LISSOM_INLINE void add(const Source& track, const Destination& output) {
    is_sound_ = is_sound_ && output.steps.fault == Destination::Fault::none && track.shape == output.shape() &&
                output.operands.lengths_agree && output.out.count == count_;
    is_fused_ = is_fused_ && output.route != Destination::Route::staged;
  }

  /// Where the types of a call's outputs rule the stages out, a program does not link them.
  template <bool MayBeStaged = true>
  [[nodiscard]] LISSOM_INLINE Result<void> run(Sources tracks, const Times& times, Outputs outputs) const {
    if (!is_sound_) return find_mismatch(tracks, outputs);
    const Pass pass{&times, tracks.data(), outputs.data(), outputs.size()};
    if constexpr (MayBeStaged) {
      if (!is_fused_) {
        run_staged(pass);
        return {};
      }
    }
    run_by_times(pass);
    return {};
  }

private:
  std::size_t count_;
  bool is_sound_;
  bool is_fused_ = true;
};

/// For a list of any length.
Result<void> run_effect(Sources tracks, const Times& times, Outputs outputs);
Result<void> run_effect_on_one(Sources tracks, float t, Outputs outputs);

/// The same without a loop, so that the compiler can settle most of the checks.
template <bool MayBeStaged, std::size_t... Index>
LISSOM_INLINE Result<void> run_effect(Sources tracks, const Times& times,
                                      const Destination (&outputs)[sizeof...(Index)],
                                      std::index_sequence<Index...> /*each*/) {
  if (tracks.size() != sizeof...(Index)) return find_mismatch(tracks, outputs);
  EffectCall call(times, outputs[0].out.count);
  (call.add(tracks[Index], outputs[Index]), ...);
  return call.run<MayBeStaged>(tracks, times, outputs);
}

LISSOM_INLINE std::uint32_t bytes_at(const Source& track, float t) {
  if (track.palette.colors != nullptr) [[likely]] {
    const std::uint32_t nearest = track.palette.colors[track.palette.entry_at(t)];
    if (nearest != Palette::no_color) [[likely]]
      return nearest;
  }
  return bytes_at(*track.tables[0], track.bytes, t);
}

LISSOM_INLINE void write_one(const Source& track, float t, ScaledFloat scaled) {
  scaled.out = scaled.by * number_at(*track.tables[0], t);
}

LISSOM_INLINE void write_one(const Source& track, float t, OrderedColor color) {
  color.word = reorder_bytes(bytes_at(track, t), color.order);
}

template <HasKernels T> LISSOM_INLINE void write_one(const Source& track, float t, T& out) {
  constexpr Format format = format_of<T>;
  if constexpr (format.type == NumberType::channel8) {
    const std::uint32_t bytes = reorder_bytes(bytes_at(track, t), format.order);
    std::memcpy(static_cast<void*>(&out), &bytes, sizeof bytes);
  } else if constexpr (format.channels == 1) {
    const float number = number_at(*track.tables[0], t);
    store_channels(&number, out);
  } else {
    const Color color = color_at(*track.tables[0], t);
    const float channels[] = {color.r, color.g, color.b, color.a};
    store_channels(channels, out);
  }
}

template <class T> inline constexpr Shape shape_of_value{format_of<T>.channels};
template <> inline constexpr Shape shape_of_value<ScaledFloat>{1};

/// Goes by the types alone, so that the caller's outputs may stay in registers.
template <class... Outs> LISSOM_COLD LISSOM_NOINLINE Error find_mismatch_of_one(Sources tracks) {
  const auto like = [](Shape shape) {
    return Destination(Operand{{nullptr}, 0, 1, format_with(NumberType::float32, shape.channels)});
  };
  const Destination outputs[] = {like(shape_of_value<Outs>)...};
  return find_mismatch(tracks, outputs);
}

template <std::size_t... Index, class... Outs>
LISSOM_INLINE Result<void> run_one(Sources tracks, float t, std::index_sequence<Index...> /*each*/, Outs&... outs) {
  if (tracks.size() != sizeof...(Outs) || !((tracks[Index].shape == shape_of_value<std::remove_const_t<Outs>>) && ...))
    return find_mismatch_of_one<std::remove_const_t<Outs>...>(tracks);
  (write_one(tracks[Index], t, outs), ...);
  return {};
}

template <class T> concept OneTime = Number<T> || LikeHalf<T>;

template <OneTime T> LISSOM_INLINE float clamped_time(T t) {
  if constexpr (std::is_same_v<T, float> || LikeHalf<T>)
    return clamp_life(static_cast<float>(t));
  else
    return static_cast<float>(math::clamp_unit(static_cast<double>(t)));
}

template <class T> concept IsDestination = std::is_same_v<std::remove_cvref_t<T>, Destination>;
template <class T> concept IsScaledFloats = std::is_same_v<std::remove_cvref_t<T>, ScaledFloats>;
template <class T> concept OutputForMany = TrackRange<T> || IsScaledFloats<T> || IsDestination<T>;
template <class T>
concept FusedOutput =
    IsScaledFloats<T> ||
    (TrackRange<T> && (element_format<T>.is_floats() || element_format<T>.type == NumberType::channel8));
template <class T> concept OutputForOne = TrackValue<T> || IsDestination<T>;

template <TimeInput T> LISSOM_INLINE Result<void> ease_tracks(Sources tracks, const T& t, Outputs outputs) {
  if constexpr (OneTime<T>)
    return run_effect_on_one(tracks, clamped_time(t), outputs);
  else
    return run_effect(tracks, times_of(t), outputs);
}

template <ManyTimes T, OutputForMany... Outs>
  requires(sizeof...(Outs) > 0)
LISSOM_INLINE Result<void> ease_tracks(Sources tracks, const T& t, Outs&&... outputs) {
  const Destination list[] = {Destination(outputs)...};
  constexpr bool is_fused = (FusedOutput<Outs> && ...);
  return run_effect<!is_fused>(tracks, times_of(t), list, std::index_sequence_for<Outs...>{});
}

template <OneTime T, OutputForOne... Outs>
  requires(sizeof...(Outs) > 0)
LISSOM_INLINE Result<void> ease_tracks(Sources tracks, T t, Outs&&... outputs) {
  if constexpr ((IsDestination<Outs> || ...)) {
    const Destination list[] = {Destination::of_one(outputs)...};
    return run_effect_on_one(tracks, clamped_time(t), list);
  } else {
    return run_one(tracks, clamped_time(t), std::index_sequence_for<Outs...>{}, outputs...);
  }
}

} // namespace lissom::detail
