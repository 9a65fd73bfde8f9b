#pragma once

#include <lissom/tween/detail/stagger.hpp>

#include <initializer_list>
#include <string_view>

namespace lissom {

/// A place on a timeline. An offset may be negative. A place before the start is the start.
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

/// Which way a timeline's time must pass a cue for it to fire.
enum class Crossing : unsigned char { either, forward, backward };

namespace detail {
class TimelineState;
} // namespace detail

/// Plays tweens, cues and other timelines on one clock, and writes the tweens' values to their targets.
///
/// The values depend on the time alone. A target follows the tween that started last, or on a tie the one added last;
/// until one starts, it holds the start value of the first. Repeats of a loop are not new starts.
///
/// Tweens and targets are those of TweenPool::start. Only building allocates. A timeline is for one thread at a time.
class Timeline : public Playable<Timeline> {
public:
  /// How often one cue fires in one update, at most. Further crossings are skipped.
  static constexpr int most_firings = 1000;
  /// How many timelines may lie one inside another, with the outermost.
  static constexpr int most_levels = 32;

  Timeline() : Timeline(std::pmr::get_default_resource()) {}
  /// The resource must outlive the timeline, and any timeline or pool that it is moved into.
  explicit Timeline(std::pmr::memory_resource* memory) : memory_(memory) {}
  /// Leaves the other empty.
  Timeline(Timeline&& other) noexcept : memory_(other.memory_), state_(std::exchange(other.state_, nullptr)) {}
  Timeline& operator=(Timeline&& other) noexcept;
  /// It touches no target, and so leaves a punch or a shake where it is. `finish` it first to take those off.
  ~Timeline();

  /// Takes a copy of the tween, which plays from its start with its own delay, loops and time scale. One that runs
  /// backward plays from its end.
  template <class Source, class Target> Timeline& add(const Source& tween, Target target, const At& place) {
    if constexpr (detail::is_erasable<Source, Target>)
      if (const std::optional<double> start = open_span(place)) add_tween(tween, std::move(target), *start);
    return *this;
  }
  /// After everything so far.
  template <class Source, class Target> Timeline& then(const Source& tween, Target target) {
    return add(tween, std::move(target), At::end());
  }
  /// Together with what was added last.
  template <class Source, class Target> Timeline& with(const Source& tween, Target target) {
    return add(tween, std::move(target), At::previous_start());
  }

  /// The same for a whole timeline, which is left empty. Its labels are not this one's.
  Timeline& add(Timeline&& inner, const At& place);
  Timeline& then(Timeline&& inner) { return add(std::move(inner), At::end()); }
  Timeline& with(Timeline&& inner) { return add(std::move(inner), At::previous_start()); }

  Timeline& add(Timeline&, const At&) = delete; // It takes the inner timeline: pass that with std::move.
  Timeline& then(Timeline&) = delete;           // It takes the inner timeline: pass that with std::move.
  Timeline& with(Timeline&) = delete;           // It takes the inner timeline: pass that with std::move.
  template <class Source, class Target, detail::Number N>
  Timeline& add(const Source&, Target, N) = delete; // Write the place as At{seconds}.

  /// Plays the tween on a range of targets, or of pointers to them, each starting this much after the one before.
  template <class Source, class Range>
  Timeline& stagger(const Source& tween, Range&& targets, Seconds each, const At& place = At::end()) {
    if constexpr (detail::can_stagger<Source, Range>()) {
      if (const std::optional<double> start = open_span(place)) {
        double index = 0;
        for (auto&& target : targets)
          add_tween(tween, detail::pointer_to(target), *start + index++ * detail::stagger_of(each.count));
      }
    }
    return *this;
  }
  template <class Source, class Target>
  Timeline& stagger(const Source& tween, std::initializer_list<Target*> targets, Seconds each,
                    const At& place = At::end()) {
    return stagger<Source, decltype(targets)&>(tween, targets, each, place);
  }

  /// Makes the timeline this much longer.
  Timeline& wait(Seconds length);

  /// Names a place, once. The name is copied.
  Timeline& label(std::string_view name, const At& place = At::end());

  /// Calls back once in every pass over this place, with `time()` and the targets as they are at that moment. The
  /// callback may do anything to the timeline but update it, and the rest of the update goes on from there.
  /// Where very many tweens run past very many cues in one update, the later cues see the running ones lag.
  template <class F> Timeline& cue(F&& callback, const At& place = At::end(), Crossing crossing = Crossing::either) {
    if (const std::optional<double> time = find(place))
      add_cue(detail::make_callback(objects(), std::forward<F>(callback)), *time, crossing);
    return *this;
  }
  template <class F> Timeline& cue(F&& callback, Crossing crossing) {
    return cue(std::forward<F>(callback), At::end(), crossing);
  }

  /// Returns the part of dt that was left over when it finished. A negative or NaN dt changes nothing.
  /// It writes the targets of the tweens that it touches, and of those that are new.
  double update(Seconds dt) { return update_after(dt, 0); }

  /// Goes to a time, counted as `time()` is, and writes the values. It fires no cue: those at the new time fire in the
  /// next update, unless the timeline has finished or was there already.
  Timeline& seek(Seconds time);
  /// The same for a label, in the first play.
  template <class Text>
    requires std::is_convertible_v<const Text&, std::string_view>
  Timeline& seek(const Text& name) {
    return seek_label(name);
  }
  /// Goes to the start of the delay, undoes any `reverse`, and writes the values.
  Timeline& restart();
  /// Plays to the end at once, with the cues on the way. An endless loop ends with the play that it is in, and a
  /// timeline that holds one ends when all else has.
  Timeline& finish();

  /// Seconds from the start of a play to the label, if there is one of this name.
  [[nodiscard]] std::optional<double> time_of(std::string_view name) const;

  // The rest is for Lissom's own use.

  /// As a link of a chain, whose earlier links took this long.
  double update_after(Seconds dt, double earlier);

  [[nodiscard]] detail::Clock& clock();
  [[nodiscard]] const detail::Clock& clock() const;

private:
  friend class TweenPool;

  template <class Source, class Target> void add_tween(const Source& tween, Target target, double start) {
    if constexpr (std::is_pointer_v<Target>)
      if (!detail::require(target != nullptr, "a timeline's target must not be null")) return;
    add_erased(detail::erase(objects(), tween, std::move(target)), start);
  }

  /// Empty, after reporting the misuse, if the place is at an unknown label.
  std::optional<double> find(const At& place);
  /// The same, for what becomes the `previous` of At.
  std::optional<double> open_span(const At& place);
  void add_erased(detail::AnyTween* tween, double start);
  void add_cue(detail::Callback* callback, double time, Crossing crossing);
  Timeline& seek_label(std::string_view name);
  detail::TimelineState& state();
  std::pmr::memory_resource* objects();

  std::pmr::memory_resource* memory_;
  detail::TimelineState* state_ = nullptr; // Made by the first call that needs it.
};

} // namespace lissom
