// Moves the layers to a time and writes the targets. Each layer walks the edges between its old time and its new one,
// so whole passes of a loop cost nothing, and the outcome does not depend on the old time.
#include "tween/timeline_layer.hpp"

namespace lissom::detail {
namespace {

Track& outermost(Track& track) {
  Track* top = &track;
  while (top->outer != nullptr) top = top->outer;
  return *top;
}

/// Writes one tween, in any phase.
void write(const Layer& layer, const Part& part) {
  const Schedule& when = part.schedule;
  double play = part.phase == Part::done ? when.last : 0;
  double input = part.phase == Part::done ? 1 : 0;
  if (part.phase == Part::running) {
    const double elapsed = when.elapsed(layer.time);
    play = math::greater(when.play_at(elapsed + when.own_slack(layer.slack)), 0.0);
    input = when.period == 0 ? 1 : when.time_in(play, elapsed) / when.period;
  }
  const bool returns = when.returns(play);
  const bool mirrored = layer.swapped && part.phase == Part::running;
  const bool backward = (returns && when.loop == Loop::rewind) != mirrored;
  part.tween->run(backward ? 1 - input : input, (returns && when.loop == Loop::replay) != mirrored, play > 0);
}

/// Puts a tween among its layer's writers, or takes it out.
void list_writer(Layer& layer, Part& part, const Track& track) {
  const bool writes = part.phase == Part::running && track.writer == &part;
  if (writes == (part.slot != unlisted)) return;
  if (writes) {
    const Schedule& when = part.schedule;
    const bool plain = when.last == 0 && when.period > 0 && !track.overlaps;
    part.slot = static_cast<std::uint32_t>(layer.writers.size());
    layer.writers.push_back({when.begin, plain ? when.scale / when.period : 0, plain ? part.tween : nullptr, &part});
  } else {
    (layer.writers[part.slot] = layer.writers.back()).part->slot = part.slot;
    layer.writers.pop_back();
    part.slot = unlisted;
  }
}

/// Whether a's tween started after b's. Those that have not started rank below the rest, with the next to start on top.
bool outranks(const Layer& layer, const Track& a, const Track& b) {
  const Edge* mine = a.owner;
  const Edge* theirs = b.owner;
  const Edge* unpassed = layer.edges.data() + layer.edges_passed;
  if (mine->part == theirs->part) return outranks(*mine->part->inner, *mine->inner, *theirs->inner);
  return mine < unpassed && theirs < unpassed ? mine > theirs : mine < theirs;
}

class Step {
public:
  Step(Layer& root, bool for_cue) : root_(root), for_cue_(for_cue) {}

  /// Notes an outermost track whose writer may have changed, or come to rest.
  void queue(Track& track) {
    if (!std::exchange(track.queued, true)) track.next_queued = std::exchange(queued_, &track);
  }

  void run(double time, double slack) {
    if (root_.first == 0 && time < -slack)
      move(root_, -math::infinity);
    else
      enter(root_, time, slack, false);
    write_changes(root_);
  }

  void run_inside(Layer& layer) {
    enter(layer, layer.outer->time, layer.outer->slack, layer.outer->swapped);
    write_changes(layer);
  }

private:
  template <class Use> void drain(const Use& use) {
    for (Track* next = std::exchange(queued_, nullptr); next != nullptr;) {
      Track& track = *std::exchange(next, next->next_queued);
      track.queued = false;
      use(track);
    }
  }

  void write_changes(const Layer& layer) {
    drain([this](Track& track) { choose_writer(track); });
    write_running(layer);
    drain([this](Track& whole) { write_overlapping(whole); });
  }

  /// Moves a running layer to a time of the layer around it.
  void enter(Layer& layer, double time, double slack, bool swapped) {
    const Schedule& when = layer.schedule;
    const double elapsed = when.elapsed(time);
    layer.slack = when.own_slack(slack);
    // A cue at the end of a play sees that play, and not the start of the next.
    const double play =
        for_cue_ && layer.firing ? layer.cue_play : math::greater(when.play_at(elapsed + layer.slack), layer.first);
    const double own = when.time_in(play, elapsed);
    const bool returns = when.returns(play);
    layer.swapped = swapped != (returns && when.loop == Loop::replay);
    move(layer, returns ? when.period - own : own);
  }

  void move(Layer& layer, double time) {
    layer.time = time;
    const double reach = time + layer.slack;
    if (reach < layer.edge_behind || reach >= layer.edge_ahead) pass_edges(layer, reach);
    for (Layer* inner : layer.running_layers) enter(*inner, time, layer.slack, layer.swapped);
  }

  void pass_edges(Layer& layer, double reach) {
    const auto& edges = layer.edges;
    std::size_t& passed = layer.edges_passed;
    for (; passed < edges.size() && edges[passed].time <= reach; ++passed) cross(layer, edges[passed], true);
    for (; passed > 0 && edges[passed - 1].time > reach; --passed) cross(layer, edges[passed - 1], false);
    layer.edge_behind = passed > 0 ? edges[passed - 1].time : -math::infinity;
    layer.edge_ahead = passed < edges.size() ? edges[passed].time : math::infinity;
  }

  void cross(Layer& layer, const Edge& edge, bool forward) {
    if (edge.track != nullptr) edge.track->owner = forward ? &edge : edge.previous;
    if (edge.inner != nullptr) {
      queue(outermost(*edge.track));
      return;
    }
    Part& part = *edge.part;
    part.phase = static_cast<Part::Phase>(part.phase + (forward ? 1 : -1));
    if (part.inner != nullptr)
      change_phase(layer, part);
    else
      queue(outermost(*part.track));
  }

  [[gnu::noinline]] void change_phase(Layer& layer, const Part& part) {
    auto& running = layer.running_layers;
    Layer& inner = *part.inner;
    if (part.phase == Part::running) {
      inner.slot = static_cast<std::uint32_t>(running.size());
      running.push_back(&inner);
      return;
    }
    (running[inner.slot] = running.back())->slot = inner.slot;
    running.pop_back();
    inner.slot = unlisted;

    const Schedule& when = inner.schedule;
    inner.slack = when.own_slack(layer.slack);
    inner.swapped = false;
    const bool returned = part.phase == Part::done && when.returns(when.last);
    move(inner, part.phase == Part::waiting ? -math::infinity : returned ? 0 : when.period);
    if (returned) queue_running(inner);
  }

  /// A layer that ends on its way back rests at its time 0, where tweens still run. They need one last write.
  [[gnu::cold]] void queue_running(const Layer& layer) {
    for (const TargetWriter& writer : layer.writers) queue(outermost(*writer.part->track));
    for (const Layer* inner : layer.running_layers) queue_running(*inner);
  }

  void choose_writer(Track& track) {
    Layer* layer = &root_;
    const Edge* claim = track.owner;
    bool running = claim->part->phase == Part::running;
    while (claim->inner != nullptr) {
      layer = claim->part->inner;
      claim = claim->inner->owner;
      running = running && claim->part->phase == Part::running;
    }
    Part* const old = std::exchange(track.writer, claim->part);
    if (old != nullptr && old != track.writer) list_writer(*track.writer_layer, *old, track);
    track.writer_layer = layer;
    list_writer(*layer, *track.writer, track);
    if (track.overlaps)
      overlapping(track);
    else if (!running)
      write(*layer, *track.writer);
  }

  [[gnu::noinline]] void write_running(const Layer& layer) {
    const double time = layer.time;
    const bool swapped = layer.swapped;
    for (const TargetWriter& writer : layer.writers) {
      if (writer.plain != nullptr && !swapped) [[likely]]
        writer.plain->run((time - writer.begin) * writer.pace, false, false);
      else if (Track& track = outermost(*writer.part->track); track.overlaps)
        overlapping(track);
      else
        write(layer, *writer.part);
    }
    for (const Layer* inner : layer.running_layers) write_running(*inner);
  }

  void overlapping(Track& track) { track.whole != nullptr ? overlapping(*track.whole) : queue(track); }

  /// Writes a whole, and then each member whose tween is more recent than those of all that hold it.
  void write_overlapping(const Track& first) const {
    const Track* const end = root_.tracks.data() + root_.tracks.size();
    for (const Track* track = &first; track == &first || (track != end && track->whole != nullptr); ++track) {
      const Track* whole = track->whole;
      while (whole != nullptr && outranks(root_, *track, *whole)) whole = whole->whole;
      if (whole == nullptr) write(*track->writer_layer, *track->writer);
    }
  }

  Layer& root_;
  bool for_cue_;
  Track* queued_ = nullptr;
};

} // namespace

void show(Layer& root, double time, double slack, Showing what) {
  Step step(root, what == Showing::cue);
  if (what == Showing::everything)
    for (Track& track : root.tracks) step.queue(track);
  step.run(time, slack);
}

void show_play(Layer& root, Layer& layer) {
  if (layer.slot != unlisted) Step(root, true).run_inside(layer);
}

} // namespace lissom::detail
