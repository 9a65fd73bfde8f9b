// One tween over many targets, each a little later than the one before. The clock is that of the first.
#pragma once

#include <lissom/batch/ease.hpp>
#include <lissom/tween/detail/erase.hpp>

#include <vector>

namespace lissom::detail {

template <class Range>
concept TargetRange =
    std::is_array_v<std::remove_reference_t<Range>> || requires(Range& range) { range.begin() != range.end(); };

template <TargetRange Range> decltype(auto) first_of(Range& range) {
  if constexpr (std::is_array_v<Range>)
    return range[0];
  else
    return *range.begin();
}

/// A stagger's range holds the targets, or pointers to them.
template <class Range> using ElementIn = decltype(first_of(std::declval<Range&>()));
template <class Range> concept HoldsPointers = std::is_pointer_v<std::remove_cvref_t<ElementIn<Range>>>;

template <class Element> auto* pointer_to(Element&& element) {
  if constexpr (std::is_pointer_v<std::remove_cvref_t<Element>>)
    return element;
  else
    return &element;
}

template <class Range> using TargetIn = decltype(pointer_to(std::declval<ElementIn<Range>>()));

/// A view's constness does not reach its elements. That tells it from a container, which takes them with it when it
/// dies.
template <class Range> constexpr bool outlives_call() {
  using Plain = std::remove_reference_t<Range>;
  if constexpr (HoldsPointers<Range> || !std::is_lvalue_reference_v<ElementIn<Range>>)
    return HoldsPointers<Range>;
  else if constexpr (!std::is_lvalue_reference_v<Range> && TargetRange<const Plain>)
    return std::is_same_v<ElementIn<const Plain>, ElementIn<Plain>>;
  else
    return true;
}

template <class Source, class Range> constexpr bool can_stagger() {
  static_assert(TargetRange<Range>, "a stagger's targets are a range of values, or of pointers to them");
  if constexpr (TargetRange<Range>) {
    static_assert(outlives_call<Range>(), "a temporary range would be gone before the tween writes to it");
    if constexpr (outlives_call<Range>()) return is_erasable<Source, TargetIn<Range>>;
  }
  return false;
}

/// The seconds between two elements.
constexpr double stagger_of(double each) { return math::lesser(length_of(each), 1e30); }

/// Elements in one play, whose t changes by `step` from each to the next.
struct Run {
  Pose first;
  std::size_t count;
  double step;
};

/// The longest run from an element on.
Run run_from(const Clock& clock, double stagger, std::size_t element, std::size_t count);

/// `Targets` is a pointer to an array, or a vector of pointers.
template <class T, class C, class Targets> class StaggeredTween final : public AnyTween {
public:
  template <class Source>
  StaggeredTween(const Source& source, Targets targets, std::size_t count, double stagger)
      : AnyTween(Kind::array, source.clock(), {}), leg_(source.leg()), targets_(std::move(targets)), count_(count),
        stagger_(stagger_of(stagger)) {
    clock.set_overtime(count > 0 ? stagger_ * static_cast<double>(count - 1) : 0);
    writes_anywhere = !std::is_pointer_v<Targets>;
    if constexpr (std::is_pointer_v<Targets>) {
      target = {targets_, count * sizeof *targets_};
      has_plain_bytes = std::is_trivially_copyable_v<std::remove_pointer_t<Targets>>;
    }
  }

  void show() override {
    for (std::size_t element = 0; element < count_;) {
      const Run run = run_from(clock, stagger_, element, count_);
      write_run(run, element);
      element += run.count;
    }
  }

  bool read(AnyValue& value) const override { return hand_over(leg_.value(clock), value); }

  bool retarget(const AnyValue& /*to*/, bool /*smoothly*/) override {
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

  void write_batch(const Run& run, T* values) const {
    const TimeMap map = time_map_of(leg_.curve);
    const Times ramp =
        make_times(Times::Kind::ramp, static_cast<float>(map(run.first.t)), static_cast<float>(run.step * map.length));
    const bool is_swapped = run.first.is_swapped;
    Strided<T> out{values, sizeof(T), run.count};
    run_blend(leg_.curve, ramp, is_swapped ? leg_.to : leg_.from, is_swapped ? leg_.from : leg_.to, out);
  }

  void write_run(const Run& run, std::size_t first) {
    if constexpr (row_kind<T> != RowKind::none && std::is_same_v<Targets, T*>) {
      if (run.step == 0) return fill_with(leg_.value(run.first), targets_ + first, run.count);
      if (run.count > 2 && !leg_.is_coasting()) return write_batch(run, targets_ + first);
    }
    Pose pose = run.first;
    for (std::size_t i = 0; i < run.count; ++i) {
      pose.t = math::clamp(run.first.t + static_cast<double>(i) * run.step, 0.0, 1.0);
      auto* place = pointer_to(targets_[first + i]);
      write_to(place, leg_.value(pose));
    }
  }

  Leg<T, C> leg_;
  Targets targets_;
  std::size_t count_;
  double stagger_;
};

template <class T, class C, class Range>
AnyTween* erase_staggered(std::pmr::memory_resource* memory, const Tween<T, C>& tween, Range& targets, double each) {
  using Target = TargetIn<Range>;
  using Value = Blended<T, Target>;
  if constexpr (Contiguous<Range> && !HoldsPointers<Range>) {
    return Owned::make<StaggeredTween<Value, C, Target>>(memory, tween, data_of(targets), size_of(targets), each);
  } else {
    std::pmr::vector<Target> pointers(memory);
    for (auto&& element : targets) pointers.push_back(pointer_to(element));
    const std::size_t count = pointers.size();
    return Owned::make<StaggeredTween<Value, C, decltype(pointers)>>(memory, tween, std::move(pointers), count, each);
  }
}

} // namespace lissom::detail
