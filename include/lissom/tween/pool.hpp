#pragma once

#include <lissom/tween/driver.hpp>

#include <memory_resource>
#include <new>
#include <span>

namespace lissom {

/// Names a tween in a pool. Once that tween has ended, the handle is stale and every use of it is harmless.
/// A default handle is null.
struct TweenId {
  std::uint32_t slot = 0, generation = 0;

  explicit operator bool() const { return generation != 0; }
  friend bool operator==(TweenId, TweenId) = default;
};

/// Names one owner's tweens, by the owner's address or by a number other than 0. The default is no group.
struct Group {
  std::uint64_t key = 0;

  Group() = default;
  explicit Group(const void* owner) : key(reinterpret_cast<std::uintptr_t>(owner)) {}
  template <class Number>
    requires std::is_integral_v<Number> || std::is_enum_v<Number>
  explicit Group(Number number) : key(static_cast<std::uint64_t>(number)) {}
};

/// How much later each element of an array starts than the one before.
struct Stagger {
  Seconds each;
};

namespace detail {

class PoolState;

/// A tween that fits the pool's rows.
struct RowTween {
  const Playhead& playhead;
  CurveRef curve;
  RowKind kind;
  const void *from, *to;
  void* target;
};

inline constexpr int most_row_plays = 1 << 26;

/// An instant's clock would make every row around it look finished.
inline bool fits_rows(const Playhead& playhead) {
  return !playhead.finished && !playhead.is_instant() && playhead.plays < most_row_plays;
}

} // namespace detail

/// Runs many tweens, grouped by curve on the SIMD kernels, and writes their values through pointers.
///
/// The caller keeps each target alive, and in place, until its tween has ended or been cancelled. A tween writes its
/// target on every update, also while it waits or is paused. A pool is for one thread at a time.
class TweenPool {
public:
  /// The resource must outlive the pool.
  explicit TweenPool(std::pmr::memory_resource* memory = std::pmr::get_default_resource());
  TweenPool(TweenPool&& other) noexcept : state_(std::exchange(other.state_, nullptr)) {}
  TweenPool& operator=(TweenPool&& other) noexcept {
    std::swap(state_, other.state_);
    return *this;
  }
  ~TweenPool();

  /// Makes room for this many tweens of `floats` floats each (an Rgba8 counts as 4), over up to 24 curves.
  void reserve(std::size_t tweens, std::size_t floats = 1);

  /// Takes a copy of the tween, in whatever state it is. The newest wins: any tween that writes to a byte of this
  /// target is cancelled.
  template <class T, class C, class Target>
    requires std::is_assignable_v<Target&, const T&>
  TweenId start(const Tween<T, C>& tween, Target* target, Group group = {}) {
    if constexpr (CompiledCurve<C> && detail::row_kind<T> != detail::RowKind::none && std::is_same_v<T, Target>) {
      if (detail::fits_rows(tween.playhead()) && !tween.coasting())
        return detail::with_ref(tween.curve(), [&](detail::CurveRef curve) {
          return start_row({tween.playhead(), curve, detail::row_kind<T>, &tween.from(), &tween.to(), target}, group);
        });
    }
    return start_driver(make<detail::TweenDriver<T, C, Target>>(tween, target), group);
  }

  /// A tween with no target. Read it with `value`.
  template <class T, class C> TweenId start(const Tween<T, C>& tween, Group group = {}) {
    return start(tween, static_cast<T*>(nullptr), group);
  }

  /// One handle for a whole contiguous range. It finishes with the last element.
  template <class T, class C, detail::Contiguous Range>
    requires std::is_same_v<detail::ElementOf<Range>, T>
  TweenId start(const Tween<T, C>& tween, Range&& targets, Stagger stagger, Group group = {}) {
    return start_driver(
        make<detail::ArrayDriver<T, C>>(tween, detail::data_of(targets), detail::size_of(targets), stagger.each.count),
        group);
  }

  /// Moves every tween on and writes its value, then runs the callbacks of those that finished.
  /// A negative or NaN dt changes nothing.
  void update(Seconds dt) {
    const std::size_t jobs = begin_update(dt.count);
    for (std::size_t job = 0; job < jobs; ++job) run_job(job);
    end_update();
  }

  /// The same, with the same results, on the caller's job system. `for_each(count, job)` must call `job(i)` once for
  /// each i under `count`, on any threads, and return when all are done. Callbacks run on the calling thread.
  template <class ForEach> void update(Seconds dt, ForEach&& for_each) {
    if (const std::size_t jobs = begin_update(dt.count); jobs > 0)
      for_each(jobs, [this](std::size_t job) { run_job(job); });
    end_update();
  }

  /// The tweens that finished in the last update, in the order of their callbacks. The same calls to the pool always
  /// give the same order. Valid until the next update, start or reserve.
  [[nodiscard]] std::span<const TweenId> finished() const;

  // Each of these returns false, or nothing, for a stale handle.

  /// Replaces the tween's callback. It runs once, when the tween finishes, and never if it is cancelled first. It may
  /// call anything on the pool but `update`.
  template <class F>
    requires std::is_invocable_v<std::decay_t<F>&>
  bool on_finish(TweenId id, F&& callback) {
    return contains(id) && set_callback(id, make<detail::CallbackOf<std::decay_t<F>>>(std::forward<F>(callback)));
  }

  /// Leaves the target as it is.
  bool cancel(TweenId id);
  /// Writes the end value and runs the callback, now.
  bool finish(TweenId id);
  bool pause(TweenId id);
  bool resume(TweenId id);
  bool reverse(TweenId id);
  bool time_scale(TweenId id, double scale);
  /// Writes the value now. A tween that is sent to its end finishes in the next update.
  bool seek(TweenId id, Seconds time);

  /// As Tween's. A value of another type than the tween's is misuse.
  template <Lerpable T> bool retarget(TweenId id, const T& to) {
    return retarget(id, detail::type_tag<T>(), &to, false);
  }
  template <Lerpable T> bool retarget_smoothly(TweenId id, const T& to) {
    return retarget(id, detail::type_tag<T>(), &to, true);
  }

  /// For an array, the value of its first element.
  template <Lerpable T> [[nodiscard]] std::optional<T> value(TweenId id) const {
    std::optional<T> result;
    if constexpr (detail::row_kind<T> == detail::RowKind::none) {
      read(id, detail::type_tag<T>(), &result);
    } else {
      struct {
        unsigned char at[sizeof(T)];
      } bytes{};
      if (read(id, detail::type_tag<T>(), &bytes)) result = std::bit_cast<T>(bytes);
    }
    return result;
  }

  [[nodiscard]] bool contains(TweenId id) const;
  /// Whether the tween or its group is paused.
  [[nodiscard]] bool paused(TweenId id) const;
  [[nodiscard]] std::optional<double> progress(TweenId id) const;
  [[nodiscard]] std::optional<double> time(TweenId id) const;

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

private:
  template <class T, class... Arguments> T* make(Arguments&&... arguments) {
    T* object = new (allocate(sizeof(T), alignof(T))) T(std::forward<Arguments>(arguments)...);
    object->size = sizeof(T);
    object->alignment = alignof(T);
    return object;
  }

  void* allocate(std::size_t size, std::size_t alignment);
  TweenId start_row(const detail::RowTween& tween, Group group);
  TweenId start_driver(detail::Driver* driver, Group group);
  bool set_callback(TweenId id, detail::Callback* callback);
  bool retarget(TweenId id, std::uintptr_t type, const void* to, bool smoothly);
  bool read(TweenId id, std::uintptr_t type, void* value) const;

  std::size_t begin_update(double dt);
  void run_job(std::size_t job);
  void end_update();

  detail::PoolState* state_;
};

/// Cancels its tween when it is destroyed. The pool must outlive it, and stay in place.
class [[nodiscard]] ScopedTween {
public:
  ScopedTween() = default;
  ScopedTween(TweenPool& pool, TweenId id) : pool_(&pool), id_(id) {}
  ScopedTween(ScopedTween&& other) noexcept : pool_(other.pool_), id_(other.release()) {}
  ScopedTween& operator=(ScopedTween&& other) noexcept {
    ScopedTween taken(std::move(other));
    std::swap(pool_, taken.pool_);
    std::swap(id_, taken.id_);
    return *this;
  }
  ~ScopedTween() {
    if (id_) pool_->cancel(id_);
  }

  [[nodiscard]] TweenId id() const { return id_; }
  /// Lets the tween run on.
  TweenId release() { return std::exchange(id_, {}); }

private:
  TweenPool* pool_ = nullptr;
  TweenId id_;
};

} // namespace lissom
