// The pool's path for tweens that do not fit its rows: any value type, any curve, and whole arrays.
#pragma once

#include <lissom/batch/ease.hpp>
#include <lissom/tween/row_kind.hpp>
#include <lissom/tween/tween.hpp>

#include <cstdint>
#include <cstring>
#include <optional>

namespace lissom::detail {

template <class T> inline char type_marker = 0; // Not const, or the linker might merge them.

/// Tells value types apart without RTTI. Types of one RowKind count as one, and pass as bytes.
template <class T> std::uintptr_t type_tag() {
  if constexpr (row_kind<T> != RowKind::none)
    return static_cast<std::uintptr_t>(row_kind<T>);
  else
    return reinterpret_cast<std::uintptr_t>(&type_marker<T>);
}

struct TargetBytes {
  void* first = nullptr;
  std::size_t size = 0;
};

/// An object in the pool's memory, which remembers its own size.
class Pooled {
public:
  Pooled() = default;
  Pooled(const Pooled&) = delete;
  Pooled& operator=(const Pooled&) = delete;
  virtual ~Pooled() = default;

  std::uint32_t size = 0, alignment = 0;
};

class Callback : public Pooled {
public:
  virtual void call() = 0;
};

template <class F> class CallbackOf final : public Callback {
public:
  explicit CallbackOf(F function) : function_(std::move(function)) {}
  void call() override { function_(); }

private:
  F function_;
};

class Driver : public Pooled {
public:
  Driver(std::uintptr_t value_type, TargetBytes bytes) : type(value_type), target(bytes) {}

  virtual Playhead& playhead() = 0;
  virtual void write() = 0;
  /// Into the bytes of a T that has a RowKind, or else into a std::optional<T>.
  virtual void read(void* value) const = 0;
  virtual bool retarget(const void* to, bool smoothly) = 0;

  std::uintptr_t type;
  TargetBytes target;

protected:
  template <class T> static void hand_over(const T& value, void* out) {
    if constexpr (row_kind<T> != RowKind::none)
      std::memcpy(out, &value, sizeof value);
    else
      static_cast<std::optional<T>*>(out)->emplace(value);
  }
};

template <class T, class C, class Target> class TweenDriver final : public Driver {
public:
  TweenDriver(const Tween<T, C>& tween, Target* destination)
      : Driver(type_tag<T>(), {destination, sizeof(Target)}), tween_(tween) {}

  Playhead& playhead() override { return tween_.playhead(); }
  void read(void* value) const override { hand_over(tween_.value(), value); }

  void write() override {
    if (target.first != nullptr) *static_cast<Target*>(target.first) = tween_.value();
  }

  bool retarget(const void* to, bool smoothly) override {
    T end = tween_.to();
    if constexpr (row_kind<T> != RowKind::none)
      std::memcpy(static_cast<void*>(&end), to, sizeof end);
    else
      end = *static_cast<const T*>(to);
    smoothly ? tween_.retarget_smoothly(end) : tween_.retarget(end);
    return true;
  }

private:
  Tween<T, C> tween_;
};

/// The clock of an array whose elements play one tween, each a little later than the one before.
class StaggeredClock {
public:
  StaggeredClock(const Playhead& tween, double stagger, std::size_t count);

  /// Elements in the same play: the curve's input changes by `step` from one to the next.
  struct Run {
    Playhead first;
    std::size_t count;
    double step;
  };

  /// The longest run from an element on.
  [[nodiscard]] Run run_from(std::size_t element) const;

  Playhead whole;

private:
  Playhead single_;
  double stagger_;
  std::size_t count_;
};

template <class T, class C> class ArrayDriver final : public Driver {
public:
  ArrayDriver(const Tween<T, C>& tween, T* first, std::size_t count, double stagger)
      : Driver(type_tag<T>(), {first, count * sizeof(T)}), tween_(tween), clock_(tween.playhead(), stagger, count) {}

  Playhead& playhead() override { return clock_.whole; }
  void read(void* value) const override { hand_over(tween_.value_for(clock_.run_from(0).first), value); }

  void write() override {
    T* const values = static_cast<T*>(target.first);
    for (std::size_t element = 0; element < target.size / sizeof(T);) {
      const StaggeredClock::Run run = clock_.run_from(element);
      write_run(run, values + element);
      element += run.count;
    }
  }

  bool retarget(const void* /*to*/, bool /*smoothly*/) override {
    return require(false, "an array tween cannot be retargeted; start a new one");
  }

private:
  /// Doubles what it has written, so that the copies are wide in any build.
  static void fill_with(const T& value, T* values, std::size_t count) {
    *values = value;
    for (std::size_t done = 1; done < count;) {
      const std::size_t more = math::lesser(math::lesser<std::size_t>(done, 1024), count - done);
      std::memcpy(static_cast<void*>(values + done), values, more * sizeof(T));
      done += more;
    }
  }

  void write_run(StaggeredClock::Run run, T* values) const {
    if constexpr (row_kind<T> != RowKind::none) {
      if (run.step == 0) return fill_with(tween_.value_for(run.first), values, run.count);
      if (run.count > 2 && !tween_.coasting()) {
        const Times ramp =
            make_times(Times::Kind::ramp, run.first.template curve_input<float>(), static_cast<float>(run.step));
        const bool swapped = run.first.is_swapped();
        Strided<T> out{values, sizeof(T), run.count};
        return run_blend(tween_.curve(), ramp, swapped ? tween_.to() : tween_.from(),
                         swapped ? tween_.from() : tween_.to(), out);
      }
    }
    const double progress = run.first.progress;
    const double step = math::abs(run.step);
    for (std::size_t i = 0; i < run.count; ++i) {
      run.first.progress = progress - static_cast<double>(i) * step;
      values[i] = tween_.value_for(run.first);
    }
  }

  Tween<T, C> tween_;
  StaggeredClock clock_;
};

} // namespace lissom::detail
