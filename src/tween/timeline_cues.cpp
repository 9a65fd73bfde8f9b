#include "tween/timeline_cues.hpp"

namespace lissom::detail {
namespace {

/// From a layer's time, in one of its plays, to travel.
struct Mapping {
  double offset, slope;

  double operator()(double time) const { return offset + slope * time; }
  [[nodiscard]] bool falls() const { return slope < 0; }

  [[nodiscard]] Mapping into(const Schedule& when, double play) const {
    const bool returns = when.returns(play);
    return {(*this)(when.begin + (returns ? play + 1 : play) * when.period / when.scale),
            (returns ? -slope : slope) / when.scale};
  }
};

/// Looks through the layers for what lies in a window, which may shrink meanwhile.
class Search {
public:
  Search(const CueWalk& walk, Window window) : walk_(walk), window_(window) {}

  double first_cue() {
    narrow(walk_.root, outermost());
    return window_.until;
  }

  bool fire_all(bool resume, CueListener& listener) { return fire(walk_.root, outermost(), resume, listener); }

private:
  [[nodiscard]] Mapping outermost() const { return {0, walk_.reversed ? -1.0 : 1.0}; }

  [[nodiscard]] bool may_meet(Mapping map, double begin, double end) const {
    return map(map.falls() ? begin : end) + walk_.margin > window_.after &&
           map(map.falls() ? end : begin) - walk_.margin <= window_.until;
  }

  [[nodiscard]] bool is_due(const Mark& cue, Mapping map) const {
    return map(cue.begin) > window_.after && map(cue.begin) <= window_.until && !is_spent(cue);
  }
  [[nodiscard]] bool is_spent(const Mark& cue) const { return cue.firings.in(walk_.update) >= Timeline::most_firings; }
  [[nodiscard]] bool is_spent(const Layer& layer) const { return layer.spent_cues.in(walk_.update) >= layer.cue_count; }

  /// Visits the marks that may meet the window, roughly in the order of travel.
  template <class Visit>
  void each_mark(Layer& layer, Mapping map, std::size_t from, std::size_t to, const Visit& visit) {
    const std::size_t middle = (from + to) / 2;
    if (from == to || !may_meet(map, layer.marks[from].begin, layer.marks[middle].latest)) return;
    const bool falls = map.falls();
    each_mark(layer, map, falls ? middle + 1 : from, falls ? to : middle, visit);
    if (may_meet(map, layer.marks[middle].begin, layer.marks[middle].end)) visit(middle);
    each_mark(layer, map, falls ? from : middle + 1, falls ? middle : to, visit);
  }

  /// A play that is not after the first one in the window.
  [[nodiscard]] double first_play(const Layer& layer, Mapping outer) const {
    const Schedule& when = layer.schedule;
    if (when.period == 0 || when.last == layer.first) return outer.falls() ? when.last : layer.first;
    const double play = math::floor(when.elapsed((window_.after - outer.offset) / outer.slope) / when.period);
    return math::clamp(math::or_zero(outer.falls() ? play + 1 : play - 1), layer.first, when.last);
  }

  /// Visits the plays from `play` on that may meet the window, until `visit` returns false. `most` ends the
  /// walk where plays are too short for the time to tell apart.
  template <class Visit> void each_play(const Layer& layer, Mapping outer, double play, int most, const Visit& visit) {
    const Schedule& when = layer.schedule;
    for (; most > 0 && play >= layer.first && play <= when.last && !is_spent(layer); --most) {
      const Mapping map = outer.into(when, play);
      if (map(map.falls() ? when.period : 0) - walk_.margin > window_.until) return;
      if (may_meet(map, 0, when.period) && !visit(play, map)) return;
      play += outer.falls() ? -1 : 1;
    }
  }

  /// Pulls the end of the window in to the layer's first cue.
  void narrow(Layer& layer, Mapping outer) {
    const double before = window_.until;
    each_play(layer, outer, first_play(layer, outer), layer.schedule.period == 0 ? 1 : 4, [&](double, Mapping map) {
      each_mark(layer, map, 0, layer.marks.size(), [&](std::size_t index) {
        const Mark& mark = layer.marks[index];
        if (mark.inner != nullptr)
          narrow(*mark.inner, map);
        else if (is_due(mark, map))
          window_.until = map(mark.begin);
      });
      return window_.until == before;
    });
  }

  bool fire(Layer& layer, Mapping outer, bool resume, CueListener& listener) {
    bool going = true;
    const double start = resume ? layer.cue_play : first_play(layer, outer);
    each_play(layer, outer, start, Timeline::most_firings + 4, [&](double play, Mapping map) {
      layer.cue_play = play;
      layer.firing = true;
      change_play(layer);
      going = fire_play(layer, map, std::exchange(resume, false), listener);
      layer.firing = false;
      return going;
    });
    if (going) change_play(layer);
    return going;
  }

  /// Within an instant, only a loop's change of play changes values.
  void change_play(Layer& layer) {
    if (!shown_ || layer.schedule.last == layer.first) return;
    if (layer.outer == nullptr)
      shown_ = false;
    else
      show_play(walk_.root, layer);
  }

  bool fire_play(Layer& layer, Mapping map, bool resume, CueListener& listener) {
    const auto rank = [&](std::uint32_t order) -> std::uint64_t { return map.falls() ? ~order : order; };
    const std::uint64_t resumed = resume ? rank(layer.cue_order) : 0;
    layer.keys.clear();
    each_mark(layer, map, 0, layer.marks.size(), [&](std::size_t index) {
      const std::uint64_t own = rank(layer.marks[index].order);
      if (own >= resumed) layer.keys.push_back({own, 0, static_cast<std::uint32_t>(index)});
    });
    layer.sort_keys();

    for (const SortKey& key : layer.keys) {
      Mark& mark = layer.marks[key.index];
      const bool again = resume && key.value == resumed;
      layer.cue_order = mark.order;
      if (mark.inner != nullptr ? !fire(*mark.inner, map, again, listener)
                                : !again && is_due(mark, map) && !fire_cue(layer, mark, listener))
        return false;
    }
    return true;
  }

  bool fire_cue(Layer& layer, Mark& cue, CueListener& listener) {
    cue.firings.add(walk_.update);
    if (is_spent(cue))
      for (Layer* holder = &layer; holder != nullptr; holder = holder->outer) holder->spent_cues.add(walk_.update);
    return listener.fire(*cue.cue, !std::exchange(shown_, true), is_spent(cue));
  }

  const CueWalk& walk_;
  Window window_;
  bool shown_ = false; // Whether the targets hold this instant's values.
};

} // namespace

double next_cue(const CueWalk& walk, double after) { return Search(walk, {after, math::infinity}).first_cue(); }

bool fire_cues(const CueWalk& walk, Window instant, bool resume, CueListener& listener) {
  return Search(walk, instant).fire_all(resume, listener);
}

} // namespace lissom::detail
