#include "tween/pool_layers.hpp"

#include <algorithm>

namespace lissom::detail {

Layer& Layers::add(AnyTween& tween, Record& owner) {
  make_room(lifted_, all.size() + 1);
  Layer& layer = all.emplace_back();
  layer.entry = index_.add(tween.target, layer);
  layer.tween = &tween;
  layer.owner = &owner;
  layer.order = ++added_;
  return layer;
}

void Layers::drop(Layer& layer) {
  index_.remove(layer.entry);
  layer = {};
}

void Layers::remove_dropped() {
  if (lifted_.empty()) all.remove_if([](const Layer& layer) { return layer.tween == nullptr; });
}

void Layers::lift(Layer& layer) {
  if (std::exchange(layer.is_applied, false)) layer.tween->lift();
}

// A target that is a callable may cancel its own tween, so a layer is looked at afresh after each call.
void Layers::apply(Layer& layer) {
  lift(layer);
  AnyTween* const tween = layer.tween;
  if (tween == nullptr || tween->clock.is_waiting()) return;
  tween->show();
  const TargetBytes bytes = tween->target.is_empty() ? tween->locate() : tween->target;
  if (layer.tween == nullptr) return;
  layer.is_applied = !tween->is_gone;
  index_.move(layer.entry, bytes);
}

void Layers::lift_all() {
  for (auto layer = all.end(); layer != all.begin();) lift(*--layer);
}

void Layers::lift_over(std::optional<TargetBytes> bytes) {
  const std::size_t first = lifted_.size();
  const auto pick = [this](Layer& layer) {
    if (layer.is_applied) lifted_.push_back(&layer);
  };
  if (bytes)
    index_.for_each_overlap(*bytes, pick);
  else
    std::ranges::for_each(all, pick);
  std::ranges::sort(lifted_.begin() + static_cast<std::ptrdiff_t>(first), lifted_.end(), {}, &Layer::order);
  for (std::size_t i = lifted_.size(); i > first; --i) lift(*lifted_[i - 1]);
}

void Layers::put_back(std::size_t first) {
  for (std::size_t i = first; i < lifted_.size(); ++i) apply(*lifted_[i]);
  lifted_.resize(first);
}

} // namespace lissom::detail
