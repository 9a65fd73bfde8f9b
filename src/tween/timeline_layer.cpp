// Builds a layer, and sorts it in memory that was set aside meanwhile.
#include "tween/timeline_layer.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

namespace lissom::detail {
namespace {

// A key's index says which edge of a part it is. Between these two come a nested layer's edges, counted from 1.
constexpr std::uint32_t begin_edge = 0, end_edge = ~0U;

/// The contents are rebuilt before they are used again, so they need not be copied.
template <class T> [[gnu::cold]] void grow(std::pmr::vector<T>& items, std::size_t count) {
  items.clear();
  items.reserve(std::max(count, 2 * items.capacity()));
}

template <class T> void make_room(std::pmr::vector<T>& items, std::size_t count) {
  if (count > items.capacity()) grow(items, count);
}

std::uint32_t narrow(std::size_t count) { return static_cast<std::uint32_t>(count); }
std::uintptr_t address_of(const void* target) { return reinterpret_cast<std::uintptr_t>(target); }

/// Times are not negative, so their bits sort as they do. The sum turns -0 into 0.
std::uint64_t key_of(double time) { return std::bit_cast<std::uint64_t>(time + 0.0); }

} // namespace

Schedule::Schedule(const Playhead& clock, double duration, double start)
    : begin(start + clock.delay / clock.scale), scale(clock.scale), period(math::lesser(duration, unending)),
      loop(clock.loop) {
  if (clock.plays != endless_plays)
    last = clock.plays - 1;
  else if (period > 0 && period < unending)
    last = unending;
  end = clock.is_endless() ? math::infinity : begin + (last + 1) * period / scale;
}

Layer::Layer(std::pmr::memory_resource* memory)
    : writers(memory), running_layers(memory), parts(memory), marks(memory), edges(memory), tracks(memory),
      keys(memory) {}

[[gnu::cold]] Layer::~Layer() {
  for (const Part& part : parts)
    if (part.tween != nullptr) part.tween->~Action();
  for (const Mark& mark : marks)
    if (mark.cue != nullptr) mark.cue->~Action();
}

void Layer::add_tween(Action* tween, const Schedule& when, const void* target, std::size_t size) {
  parts.push_back({.schedule = when, .tween = tween, .target = target, .target_size = narrow(size)});
  ++tween_count;
  edge_count_ += 2;
  set_aside();
}

[[gnu::cold]] void Layer::add_layer(Layer& inner, const Schedule& when) {
  parts.push_back({.schedule = when, .inner = &inner});
  if (inner.cue_count > 0) marks.push_back({when.begin, when.end, 0, nullptr, &inner, narrow(marks.size()), {}});
  inner.outer = this;
  inner.schedule = when;
  inner.first = 0;
  tween_count += inner.tween_count;
  cue_count += inner.cue_count;
  ++layer_count_;
  edge_count_ += 2 + inner.tween_count;
  levels = std::max(levels, inner.levels + 1);
  set_aside();
}

void Layer::add_cue(Action* cue, double when) {
  marks.push_back({when, when, 0, cue, nullptr, narrow(marks.size()), {}});
  ++cue_count;
  set_aside();
}

void Layer::set_aside() {
  make_room(edges, edge_count_);
  make_room(tracks, tween_count);
  make_room(keys, std::max(edge_count_, marks.size()));
  make_room(writers, parts.size() - layer_count_);
  make_room(running_layers, layer_count_);
}

void Layer::sort_keys() {
  const auto before = [](const SortKey& a, const SortKey& b) {
    return std::tie(a.value, a.tie, a.index) < std::tie(b.value, b.tie, b.index);
  };
  if (!std::is_sorted(keys.begin(), keys.end(), before)) std::sort(keys.begin(), keys.end(), before);
}

[[gnu::cold]] void Layer::index() {
  for (Part& part : parts) {
    part.phase = Part::waiting;
    part.slot = unlisted;
    if (part.inner != nullptr) part.inner->index();
  }
  writers.clear();
  running_layers.clear();
  edges_passed = 0;
  edge_behind = edge_ahead = -math::infinity;
  slot = unlisted;
  spent_cues = {};
  index_tracks();
  index_edges();
  for (Mark& mark : marks) mark.firings = {};
  std::sort(marks.begin(), marks.end(), [](const Mark& a, const Mark& b) { return a.begin < b.begin; });
  index_marks(0, marks.size());
}

[[gnu::cold]] void Layer::index_tracks() {
  // Until the edges are made, each of them notes one use of a target.
  keys.clear();
  edges.clear();
  tracks.clear();
  const auto note = [this](const void* target, std::uint32_t size, Part& part, Track* inner) {
    keys.push_back({address_of(target), ~size, narrow(edges.size())});
    edges.push_back({0, &part, nullptr, inner, nullptr});
  };
  for (Part& part : parts) {
    if (part.inner == nullptr)
      note(part.target, part.target_size, part, nullptr);
    else
      for (Track& inner : part.inner->tracks) note(inner.target, inner.size, part, &inner);
  }
  sort_keys();

  for (const SortKey& key : keys) {
    const Edge& use = edges[key.index];
    const void* target = use.inner != nullptr ? use.inner->target : use.part->target;
    Track* whole = tracks.empty() ? nullptr : &tracks.back();
    if (whole == nullptr || whole->target != target || whole->size != ~key.tie) {
      while (whole != nullptr && address_of(whole->target) + whole->size <= key.value) whole = whole->whole;
      if (whole != nullptr) whole->overlaps = true;
      tracks.push_back({.target = target, .size = ~key.tie, .overlaps = whole != nullptr, .whole = whole});
    }
    (use.inner != nullptr ? use.inner->outer : use.part->track) = &tracks.back();
  }
}

[[gnu::cold]] void Layer::index_edges() {
  keys.clear();
  edges.clear();
  for (std::uint32_t i = 0; i < parts.size(); ++i) {
    const Schedule& when = parts[i].schedule;
    keys.push_back({key_of(when.begin), i, begin_edge});
    if (const Layer* inner = parts[i].inner)
      for (std::uint32_t j = 0; j < inner->edges.size(); ++j)
        if (inner->edges[j].track != nullptr)
          keys.push_back({key_of(when.begin + inner->edges[j].time / when.scale), i, j + 1});
    keys.push_back({key_of(when.end), i, end_edge});
  }
  sort_keys();

  // Rounding must not decide a tie.
  double tied = -1;
  for (SortKey& key : keys) {
    if (const auto own = std::bit_cast<double>(key.value); own > tied + tied * same_time) tied = own;
    key.value = key_of(tied);
  }
  sort_keys();

  for (const SortKey& key : keys) {
    Part& part = parts[key.tie];
    Track* inner = key.index == begin_edge || key.index == end_edge ? nullptr : part.inner->edges[key.index - 1].track;
    Track* track = inner != nullptr ? inner->outer : key.index == begin_edge ? part.track : nullptr;
    edges.push_back({std::bit_cast<double>(key.value), &part, track, inner, nullptr});
    if (track == nullptr) continue;
    edges.back().previous = track->owner != nullptr ? track->owner : &edges.back();
    track->owner = &edges.back();
  }
  for (const Edge& edge : edges)
    if (edge.previous == &edge) edge.track->owner = &edge;
}

[[gnu::cold]] double Layer::index_marks(std::size_t from, std::size_t to) {
  if (from == to) return 0;
  const std::size_t middle = (from + to) / 2;
  return marks[middle].latest = std::max({marks[middle].end, index_marks(from, middle), index_marks(middle + 1, to)});
}

} // namespace lissom::detail
