// A timeline is a clock that plays a score and fires cues. As an AnyTween, it can be nested, or run by a pool.
#pragma once

#include "tween/cues.hpp"

#include <unordered_map>

namespace lissom::detail {

class TimelineState final : public AnyTween {
public:
  /// Lies around anything that may run the user's code, which may destroy the timeline.
  class Use {
  public:
    explicit Use(TimelineState& state) : state_(state) { ++state.users_; }
    Use(const Use&) = delete;
    Use& operator=(const Use&) = delete;
    ~Use() {
      if (--state_.users_ == 0 && state_.is_released_) state_.Owned::release();
    }

  private:
    TimelineState& state_;
  };

  explicit TimelineState(std::pmr::memory_resource* memory)
      : AnyTween(Kind::timeline, Clock(0), {}), objects(memory), arena(memory), labels(&arena), score_(&arena, is_gone),
        cues_(&arena) {
    writes_anywhere = true;
  }

  void release() override;

  // Building.
  void add_tween(AnyTween* tween, double start);
  void add_nested(TimelineState* inner, double start);
  void add_cue(Callback* callback, double time, Crossing crossing);
  /// Makes a play at least this long.
  void extend(double end);

  // Playing.
  double update(double dt) override { return update_after(dt, 0); }
  double update_after(double dt, double earlier);
  void seek(double time) override;
  void restart();
  void finish() override;
  void show() override;
  void lift() override { score_.lift_additions(); }
  void put_back() override {
    if (shown_) score_.show_new();
  }
  void take_swings_off() override {
    put_back();
    score_.take_swings_off();
  }
  [[nodiscard]] bool is_setting(TargetBytes bytes) const override { return score_.is_setting(bytes); }

  std::pmr::monotonic_buffer_resource
      objects; // The user's tweens and cues lie side by side, since every step reads them.
  std::pmr::monotonic_buffer_resource arena;
  std::pmr::unordered_map<std::string_view, double> labels;
  double previous_start = 0;
  double previous_end = 0;
  int levels = 1;

private:
  /// What has to be done before the cues fit the clock again.
  enum class Lineup : unsigned char {
    done,
    from_here, // Those at the present time are still to fire.
    after_here,
  };

  /// All of the clock that the values depend on.
  struct Spot {
    Phase phase;
    bool is_before_start;

    friend bool operator==(const Spot&, const Spot&) = default;
  };

  [[nodiscard]] Spot spot() const;
  [[nodiscard]] double slack_at(const Clock& at) const;
  [[nodiscard]] Moment moment_of(Phase phase, double slack) const;
  [[nodiscard]] double travel_of(Phase phase) const;
  void occupy(const Part& part);
  void jump();
  void begin_pass(std::int64_t play, double from);
  void notice_changes();
  void line_up_cues();
  double travel_for_new_cues();
  [[nodiscard]] Clock goal_after(double dt, double& unused) const;
  void show_cue(bool is_partial);
  bool fire(const Cue& cue);
  bool fire_cues_until(const Clock& goal);
  double play(double dt);
  void arrive(const Clock& goal);
  void show_at_rest();
  bool show_between_edges();

  Score score_;
  Cues cues_;
  std::size_t item_count_ = 0;
  double extent_ = 0;   // Of all that has an end.
  double farthest_ = 0; // Since the last jump. The steps there and back have rounded in proportion.
  std::optional<Spot> shown_;

  Clock lined_up_for_{0};
  Lineup lineup_ = Lineup::done;
  bool has_stepped_ = false; // Since the last jump.
  bool is_at_cue_ = false;   // The cue that fired last has stopped or turned the clock.

  // During an update.
  bool is_updating_ = false;
  bool is_finishing_ = false;
  bool is_steered_ = false; // A cue has changed more than the clock shows.
  double earlier_ = 0;
  std::size_t steers_left_ = 0;
  std::size_t cues_shown_ = 0; // Whole.
  bool is_shown_in_part_ = false;
  Phase cue_phase_;

  std::size_t users_ = 0;
  bool is_released_ = false;
};

} // namespace lissom::detail
