#pragma once

#include <lissom/tween/detail/rows.hpp>
#include <lissom/tween/detail/stagger.hpp>
#include <lissom/tween/handles.hpp>

#include <span>

namespace lissom {

class Timeline;

namespace detail {
class PoolState;
} // namespace detail

/// Runs many tweens, grouped by curve on the SIMD kernels, and writes their values to their targets.
///
/// Every tween ends exactly once: it finishes, or it is cancelled. A callback or a target may call anything on the pool
/// but `update`, and may replace or destroy it; it must not throw. If the memory resource throws, the pool is as it was
/// before the call. A pool is for one thread at a time.
class TweenPool {
public:
  /// The resource must outlive the pool.
  explicit TweenPool(std::pmr::memory_resource* memory = std::pmr::get_default_resource()) : memory_(memory) {}
  /// Handles and ScopedTweens follow the tweens. The other pool is left empty, and can be used.
  TweenPool(TweenPool&& other) noexcept : memory_(other.memory_), state_(std::exchange(other.state_, nullptr)) {}
  /// This pool's own tweens are cancelled.
  TweenPool& operator=(TweenPool&& other) noexcept;
  /// Cancels every tween, and touches no target.
  ~TweenPool();

  /// Makes room for this many tweens of `floats` floats each (an Rgba8 counts as 4), over up to 24 curves.
  void reserve(std::size_t tweens, std::size_t floats = 1);

  /// Takes a copy of a Tween, a tween_to, a tween_by, a punch or a shake, in whatever state it is. The target is one
  /// of:
  /// - a pointer, whose object stays alive and in place until the tween ends;
  /// - a callable that takes the value, and may return false to say that its object is gone;
  /// - a callable that returns a pointer, which is null once its object is gone.
  ///
  /// When its delay ends, a Tween or a tween_to takes its target over from any other such tween, unless either has a
  /// setter.
  template <class Source, class Target>
    requires(!std::is_same_v<Target, Group>)
  TweenId start(const Source& tween, Target target, Group group = {}) {
    if constexpr (!detail::is_erasable<Source, Target>)
      return {};
    else if constexpr (std::is_void_v<typename detail::RowValue<Source, Target>::type>)
      return start_erased(detail::erase(objects(), tween, std::move(target)), group);
    else
      return detail::with_row_start(tween, target, [&](const detail::RowStart& row) { return start_row(row, group); });
  }

  /// A tween with no target. Read it with `value`.
  template <class T, class C> TweenId start(const Tween<T, C>& tween, Group group = {}) {
    return start(tween, static_cast<T*>(nullptr), group);
  }

  /// One handle for a range of targets, or of pointers to them. It finishes with the last one.
  template <class T, class C, class Range>
  TweenId start(const Tween<T, C>& tween, Range&& targets, Stagger stagger, Group group = {}) {
    if constexpr (detail::can_stagger<Tween<T, C>, Range>())
      return start_erased(detail::erase_staggered(objects(), tween, targets, stagger.each.count), group);
    else
      return {};
  }

  /// Takes a timeline, in whatever state it is, and leaves it empty.
  TweenId start(Timeline&& timeline, Group group = {});

  TweenId start(Timeline&, Group = {}) = delete; // A pool takes its timeline: pass it with std::move.
  template <class T, class C> TweenId start(const TweenTo<T, C>&, Group = {}) = delete;  // It needs a target.
  template <class T, class S> TweenId start(const Additive<T, S>&, Group = {}) = delete; // It needs a target.
  template <class Source, class Range, detail::Number N>
  TweenId start(const Source&, Range&&, N, Group = {}) = delete; // Write Stagger{seconds}, or Group{number}.

  /// A tween that only takes time.
  TweenId wait(Seconds length, Group group = {});
  template <class F>
    requires(!std::is_same_v<std::decay_t<F>, Group>)
  TweenId wait(Seconds length, F&& on_finish, Group group = {}) {
    return start_wait(length, detail::make_callback(objects(), std::forward<F>(on_finish)), group);
  }

  /// Moves every tween on and writes its value, then runs the callbacks of those that ended. A tween that such a
  /// callback starts gets the time that the finished one did not need. A negative or NaN dt changes nothing.
  void update(Seconds dt) { update_with(dt.count, nullptr, nullptr); }

  /// The same, with the same results, on the caller's job system. `for_each(count, job)` must call `job(i)` once for
  /// each i under `count`, on any threads, and return when all are done. The user's code runs on the calling thread.
  template <class ForEach> void update(Seconds dt, ForEach&& for_each) {
    auto run = [&for_each](detail::PoolState& state, std::size_t count) {
      for_each(count, [&state](std::size_t job) { run_job(state, job); });
    };
    update_with(dt.count, &run, [](void* context, detail::PoolState& state, std::size_t count) {
      (*static_cast<decltype(run)*>(context))(state, count);
    });
  }

  /// The tweens that finished in the last update, in the order of their callbacks. The same calls to the pool always
  /// give the same order. It is valid until the next update.
  [[nodiscard]] std::span<const TweenId> finished() const;

  // Each of these returns false, or nothing, for a stale handle.

  /// Replaces the callback that runs if the tween finishes.
  template <class F> bool on_finish(TweenId id, F&& callback) {
    return contains(id) && set_callback(id, true, detail::make_callback(objects(), std::forward<F>(callback)));
  }
  /// Replaces the callback that runs if it ends in any other way.
  template <class F> bool on_cancel(TweenId id, F&& callback) {
    return contains(id) && set_callback(id, false, detail::make_callback(objects(), std::forward<F>(callback)));
  }

  /// Leaves the target as it is, but takes a punch or a shake off it.
  bool cancel(TweenId id);
  /// Writes the end value and runs the callback, now.
  bool finish(TweenId id);
  /// A paused tween writes nothing.
  bool pause(TweenId id);
  bool resume(TweenId id);
  bool reverse(TweenId id);
  bool play_forward(TweenId id);
  bool play_backward(TweenId id);
  bool time_scale(TweenId id, double scale);
  /// Writes the value now. A tween that is sent to its end finishes in the next update.
  bool seek(TweenId id, Seconds time);

  /// As Tween's. A number suits a tween of any number; any other value of another type than the tween's is misuse.
  template <Lerpable T> bool retarget(TweenId id, T to) { return retarget_to(id, detail::any_value(to), false); }
  template <Lerpable T> bool retarget_smoothly(TweenId id, T to) {
    return retarget_to(id, detail::any_value(to), true);
  }

  /// For an array, that of its first element. A timeline, an additive tween and a waiting tween_to have none.
  template <Lerpable T> [[nodiscard]] LISSOM_INLINE std::optional<T> value(TweenId id) const {
    return detail::read_value<T>([&](detail::AnyValue& out) { return read(id, out); });
  }

  [[nodiscard]] bool contains(TweenId id) const;
  /// Whether the tween or its group is paused.
  [[nodiscard]] bool paused(TweenId id) const;
  [[nodiscard]] std::optional<double> progress(TweenId id) const;
  [[nodiscard]] std::optional<double> time(TweenId id) const;
  [[nodiscard]] std::optional<TweenInfo> info(TweenId id) const;

  /// Calls `visit(info)` for each tween. It may call the pool.
  template <class Visit> void for_each(Visit&& visit) const {
    for (TweenId id = next_after({}); id; id = next_after(id)) visit(*info(id));
  }

  /// Cancels the group's tweens, and forgets its pause and time scale. Returns how many there were.
  std::size_t cancel(Group group);
  /// These hold for tweens that join the group later too, on top of each tween's own pause and time scale.
  void pause(Group group);
  void resume(Group group);
  void time_scale(Group group, double scale);

  /// Cancels every tween and forgets every group. The memory is kept.
  void clear();

  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] bool empty() const { return size() == 0; }

  // The rest is for Lissom's own use.

  /// Gives false for a stale handle.
  bool watch(TweenId id, detail::Watcher& watcher);

private:
  friend class ScopedTween;
  using RunJobs = void (*)(void* context, detail::PoolState& state, std::size_t count);

  detail::PoolState& state();
  std::pmr::memory_resource* objects();

  TweenId start_row(const detail::RowStart& tween, Group group);
  // These three take the object that they are given, even if they throw.
  TweenId start_erased(detail::AnyTween* tween, Group group);
  TweenId start_wait(Seconds length, detail::Callback* on_finish, Group group);
  bool set_callback(TweenId id, bool is_for_finish, detail::Callback* callback);

  bool retarget_to(TweenId id, const detail::AnyValue& to, bool smoothly);
  bool read(TweenId id, detail::AnyValue& value) const;
  [[nodiscard]] TweenId next_after(TweenId id) const;
  void update_with(double dt, void* context, RunJobs run_jobs);
  static void run_job(detail::PoolState& state, std::size_t job);

  std::pmr::memory_resource* memory_;
  detail::PoolState* state_ = nullptr; // Made by the first call that needs it.
};

/// Cancels its tween when it is destroyed. It may outlive the pool.
class [[nodiscard]] ScopedTween final : detail::Watcher {
public:
  ScopedTween() = default;
  ScopedTween(TweenPool& pool, TweenId id) { hold(pool.state_, id); }
  ScopedTween(ScopedTween&& other) noexcept { take(other); }
  ScopedTween& operator=(ScopedTween&& other) noexcept;
  ~ScopedTween();

  [[nodiscard]] TweenId id() const { return id_; }
  /// Lets the tween run on.
  TweenId release();

private:
  void hold(detail::PoolState* state, TweenId id);
  void take(ScopedTween& other);
  void on_end(bool /*has_finished*/) override { state_ = nullptr; }

  detail::PoolState* state_ = nullptr;
  TweenId id_;
};

} // namespace lissom
