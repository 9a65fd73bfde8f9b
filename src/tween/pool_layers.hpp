// A pool's additive tweens. They lie on their targets in the order of starting. To move what lies beneath, they are
// lifted off from the top and put back from the bottom, which leaves no drift.
#pragma once

#include <lissom/tween/handles.hpp>

#include "tween/range_index.hpp"
#include "tween/room.hpp"

#include <list>
#include <vector>

namespace lissom::detail {

struct Record;

struct Layer {
  AnyTween* tween = nullptr; // Null once it has been dropped.
  Record* owner = nullptr;   // Null for a tween_by that has ended, but stays on top of its `driver`.
  TweenId driver;
  std::uint64_t order = 0;
  RangeIndex<Layer>::Entry entry;
  bool is_applied = false;
};

class Layers {
public:
  explicit Layers(std::pmr::memory_resource* memory) : all(memory), index_(memory), lifted_(memory) {}

  Layer& add(AnyTween& tween, Record& owner);
  /// Forgets it, and leaves its target as it is. The caller releases the tween.
  void drop(Layer& layer);
  void remove_dropped();

  [[nodiscard]] std::uint64_t newest() const { return added_; }
  template <class Visit> void for_each_over(TargetBytes bytes, const Visit& visit) const {
    index_.for_each_overlap(bytes, visit);
  }

  void apply(Layer& layer);
  void lift_all();

  /// Calls `action` with the layers off these bytes, or with all of them off.
  template <class Action> void beneath(std::optional<TargetBytes> bytes, const Action& action) {
    const std::size_t first = lifted_.size();
    if (!all.empty()) lift_over(bytes);
    action();
    if (lifted_.size() > first) put_back(first);
  }

  std::pmr::list<Layer> all;

private:
  static void lift(Layer& layer);
  void lift_over(std::optional<TargetBytes> bytes);
  void put_back(std::size_t first);

  RangeIndex<Layer> index_;
  std::pmr::vector<Layer*> lifted_;
  std::uint64_t added_ = 0;
};

} // namespace lissom::detail
