#pragma once

#include "tween/timeline_cues.hpp"

#include <unordered_map>

namespace lissom::detail {

/// Runs the outermost layer by a playhead.
///
/// A layer that holds an endless loop has no duration to count plays of. Its playhead is an endless loop of one second.
class Player final : CueListener {
public:
  explicit Player(Layer& root) : root_(root) {}

  double update(Playhead& clock, double dt, double earlier);

  /// Lengthens a play, if need be, and keeps the time. `finite_end` leaves out what is endless.
  void extend(Playhead& clock, double end, double finite_end);

  // To be called after the playhead has been changed.
  void jumped(Playhead& clock);
  void reversed();
  void retimed(Playhead& clock, std::int64_t old_play);

  [[nodiscard]] double duration() const { return duration_; }
  [[nodiscard]] bool is_open_ended() const { return duration_ == math::infinity; }
  [[nodiscard]] bool is_updating() const { return clock_ != nullptr; }

private:
  enum class Cues : unsigned char {
    unplaced, // After a jump: those at the playhead are still to fire, in whichever direction it leaves.
    between,  // Those up to `fired_.until` lie behind.
    standing, // A cue has stopped the instant `fired_` part of the way through.
  };

  bool fire(Action& cue, bool moved, bool last_time) override;
  bool fire_until(double reach);
  void arrive(Playhead& clock);
  void anchor(Playhead& clock);
  void copy_loops(const Playhead& clock);
  void place_at_cue(Playhead& clock) const;
  void show_at(const Playhead& clock);

  [[nodiscard]] double position(const Playhead& clock) const;
  [[nodiscard]] double travel(const Playhead& clock) const {
    return clock.reversed ? -position(clock) : position(clock);
  }
  [[nodiscard]] double margin(double time) const { return (extent_ + math::abs(time)) * same_time + 0x1p-62; }
  [[nodiscard]] double slack(const Playhead& clock) const;

  Layer& root_;
  double duration_ = 0, extent_ = 0;
  double farthest_ = 0; // Position since the last jump. The steps there and back have rounded in proportion.
  bool indexed_ = false;
  std::int64_t base_play_ = 0; // Positions count from this even play, so that they stay small and precise.

  Cues cues_ = Cues::unplaced;
  Window fired_{};
  double instant_ = 0;
  std::optional<double> next_cue_;

  // During an update.
  Playhead* clock_ = nullptr;
  std::uint64_t updates_ = 0;
  double earlier_ = 0;
  double cue_travel_ = 0; // Of the last cue, in the direction that led to it.
  bool steered_ = false, runaway_ = false;
};

class TimelineState {
public:
  explicit TimelineState(std::pmr::memory_resource* memory)
      : arena(memory), layer(memory), labels(&arena), nested(memory) {}
  TimelineState(const TimelineState&) = delete;
  TimelineState& operator=(const TimelineState&) = delete;
  ~TimelineState();

  std::pmr::monotonic_buffer_resource arena;
  Layer layer;
  Player player{layer};
  std::pmr::unordered_map<std::string_view, double> labels;
  std::pmr::vector<TimelineState*> nested;
  double previous_start = 0, previous_end = 0;
};

} // namespace lissom::detail
