#pragma once

#include <lissom/tween/tween.hpp>

#include <initializer_list>
#include <memory_resource>
#include <new>
#include <optional>
#include <string_view>

namespace lissom {

/// A place on a timeline. An offset may be negative, as long as the place is not before the start.
struct At {
  enum class Anchor : unsigned char { start, label, end, previous_start, previous_end };

  /// Seconds from the start.
  constexpr explicit At(Seconds time) : offset(time.count) {}

  template <class Text>
    requires std::is_convertible_v<const Text&, std::string_view>
  constexpr explicit At(const Text& name, Seconds later = 0)
      : anchor(Anchor::label), offset(later.count), label(name) {}

  /// The end of everything so far.
  static constexpr At end(Seconds later = 0) { return {Anchor::end, later}; }
  /// Of the tween, stagger, timeline or wait that was added last. Its start is where it was put, before its delay.
  static constexpr At previous_start(Seconds later = 0) { return {Anchor::previous_start, later}; }
  static constexpr At previous_end(Seconds later = 0) { return {Anchor::previous_end, later}; }

  Anchor anchor = Anchor::start;
  double offset = 0;
  std::string_view label;

private:
  constexpr At(Anchor from, Seconds later) : anchor(from), offset(later.count) {}
};

namespace detail {

class TimelineState;

/// A tween or a cue, in a timeline's memory.
class Action {
public:
  Action() = default;
  Action(const Action&) = delete;
  Action& operator=(const Action&) = delete;
  virtual ~Action() = default;

  /// A tween writes its value for this input to its curve. A cue ignores the arguments.
  virtual void run(double input, bool swapped, bool repeat) = 0;
};

template <class T, class C, class Target> class TweenAction final : public Action {
public:
  TweenAction(const Tween<T, C>& tween, Target* target) : target_(target), tween_(tween) {}

  void run(double input, bool swapped, bool repeat) override {
    Playhead pose;
    pose.progress = input;
    pose.loop = Loop::replay;
    pose.play = swapped ? 1 : repeat ? 2 : 0;
    *target_ = tween_.value_for(pose);
  }

private:
  Target* target_;
  Tween<T, C> tween_;
};

template <class F> class CueAction final : public Action {
public:
  explicit CueAction(F callback) : callback_(std::move(callback)) {}
  void run(double /*input*/, bool /*swapped*/, bool /*repeat*/) override { (void)callback_(); }

private:
  F callback_;
};

template <class Target, class T> concept TargetFor = std::is_assignable_v<Target&, const T&>;

} // namespace detail

/// Plays tweens, cues and other timelines on one clock, and writes the tweens' values through pointers.
///
/// The values depend on the time alone. A target follows the tween that started last, or on a tie the one added last;
/// until one starts, it holds the start value of the first. Repeats of a loop are not new starts.
///
/// The caller keeps each target alive, and in place, while the timeline plays. Only building allocates. A call that is
/// reported as misuse adds nothing. A timeline is for one thread at a time.
class Timeline : public detail::Playable<Timeline> {
public:
  /// How often one cue fires in one update, at most. Further crossings are skipped.
  static constexpr int most_firings = 1000;
  /// How many timelines may lie one inside another, with the outermost.
  static constexpr int most_levels = 32;

  Timeline() : Timeline(std::pmr::get_default_resource()) {}
  /// The resource must outlive the timeline, and any that it is moved into.
  explicit Timeline(std::pmr::memory_resource* memory) : Playable(detail::Playhead(0)), memory_(memory) {}
  /// Leaves the other empty.
  Timeline(Timeline&& other) noexcept : Timeline(other.memory_) { swap(other); }
  Timeline& operator=(Timeline&& other) noexcept {
    Timeline(std::move(other)).swap(*this);
    return *this;
  }
  ~Timeline();

  /// Takes a copy of the tween, which plays from its start with its own delay, loops and time scale.
  template <class T, class C, detail::TargetFor<T> Target>
  Timeline& add(const Tween<T, C>& tween, Target* target, const At& place) {
    return stagger(tween, {target}, 0, place);
  }
  /// After everything so far.
  template <class T, class C, detail::TargetFor<T> Target> Timeline& then(const Tween<T, C>& tween, Target* target) {
    return add(tween, target, At::end());
  }
  /// Together with what was added last.
  template <class T, class C, detail::TargetFor<T> Target> Timeline& with(const Tween<T, C>& tween, Target* target) {
    return add(tween, target, At::previous_start());
  }

  /// The same for a whole timeline, which is left empty. Its labels are not this one's.
  Timeline& add(Timeline&& inner, const At& place);
  Timeline& then(Timeline&& inner) { return add(std::move(inner), At::end()); }
  Timeline& with(Timeline&& inner) { return add(std::move(inner), At::previous_start()); }

  /// Plays the tween on a range of targets, or of pointers to them, each starting this much after the one before.
  template <class T, class C, class Range>
  Timeline& stagger(const Tween<T, C>& tween, Range&& targets, Seconds each, const At& place = At::end()) {
    std::size_t count = 0;
    for (auto& target : targets) {
      if (!accept_target(pointer_to(target))) return *this;
      ++count;
    }
    const std::optional<double> start = open_span(tween.playhead(), place, each.count, count);
    if (!start) return *this;
    double index = 0;
    for (auto& target : targets) add_tween(tween, pointer_to(target), *start + index++ * each.count);
    return *this;
  }
  template <class T, class C, detail::TargetFor<T> Target>
  Timeline& stagger(const Tween<T, C>& tween, std::initializer_list<Target*> targets, Seconds each,
                    const At& place = At::end()) {
    return stagger<T, C, decltype(targets)&>(tween, targets, each, place);
  }

  /// Makes the timeline this much longer.
  Timeline& wait(Seconds length);

  /// Names a place, once. The name is copied.
  Timeline& label(std::string_view name, const At& place = At::end());

  /// Calls back once in every pass over this place, in either direction, with `time()` and the targets as they are at
  /// that moment. The callback may pause, seek, reverse or restart the timeline, and the rest of the update goes on
  /// from there. It may not update, extend, move or destroy the timeline.
  template <class F>
    requires std::is_invocable_v<std::decay_t<F>&>
  Timeline& cue(F&& callback, const At& place = At::end()) {
    if (const std::optional<double> time = open_point(place))
      add_cue(make<detail::CueAction<std::decay_t<F>>>(std::forward<F>(callback)), *time);
    return *this;
  }

  /// Returns the part of dt that was left over when it finished. A negative or NaN dt changes nothing.
  /// The first update or seek writes every target; later ones write those whose tweens they touch.
  double update(Seconds dt) { return update_after(dt, 0); }
  /// As a link of a chain, whose earlier links took this long. See update_chain.
  double update_after(Seconds dt, double earlier);

  /// Goes to a time, counted as `time()` is, and writes the values. It fires no cue: those at that very time fire in
  /// the next update, unless the timeline has finished.
  Timeline& seek(Seconds time);
  /// The same for a label, in the first play.
  template <class Text>
    requires std::is_convertible_v<const Text&, std::string_view>
  Timeline& seek(const Text& name) {
    return seek_label(name);
  }
  /// Goes to the start of the delay, facing forward, and writes the values.
  Timeline& restart();

  // As a tween's. In every second play of Loop::replay the tweens come in reverse order, each with its ends swapped.
  // A timeline that holds an endless loop never ends its first play, so its duration is infinite and its progress 0.

  Timeline& delay(Seconds length);
  Timeline& loops(int plays, Loop loop = Loop::restart);
  Timeline& reverse();
  [[nodiscard]] double duration() const;
  [[nodiscard]] double progress() const { return is_open_ended() ? 0 : Playable::progress(); }
  [[nodiscard]] std::int64_t loops_done() const { return is_open_ended() ? 0 : Playable::loops_done(); }

  /// Seconds from the start of a play to the label, if there is one of this name.
  [[nodiscard]] std::optional<double> time_of(std::string_view name) const;

private:
  template <class Element> static auto* pointer_to(Element& element) {
    if constexpr (std::is_pointer_v<Element>)
      return element;
    else
      return std::addressof(element);
  }

  template <class A, class... Arguments> A* make(Arguments&&... arguments) {
    return new (allocate(sizeof(A), alignof(A))) A(std::forward<Arguments>(arguments)...);
  }

  template <class T, class C, class Target> void add_tween(const Tween<T, C>& tween, Target* target, double start) {
    static_assert(detail::TargetFor<Target, T>, "a target must be assignable from the tween's value");
    add_action(make<detail::TweenAction<T, C, Target>>(tween, target), tween.playhead(), start, target, sizeof(Target));
  }

  static bool accept_target(const void* target) {
    return detail::require(target != nullptr, "a timeline's target must not be null");
  }

  // These two check a place, and lengthen the timeline to hold what will be put there.
  std::optional<double> open_span(const detail::Playhead& clock, const At& place, double each, std::size_t count);
  std::optional<double> open_point(const At& place);

  void* allocate(std::size_t size, std::size_t alignment);
  void add_action(detail::Action* tween, const detail::Playhead& clock, double start, const void* target,
                  std::size_t size);
  void add_cue(detail::Action* cue, double time);
  Timeline& seek_label(std::string_view name);
  void swap(Timeline& other) noexcept;
  [[nodiscard]] bool is_open_ended() const;
  detail::TimelineState& state();

  std::pmr::memory_resource* memory_;
  detail::TimelineState* state_ = nullptr;
};

} // namespace lissom
