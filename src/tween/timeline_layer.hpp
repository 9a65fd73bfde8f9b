// What one timeline holds. Nested timelines make a tree of layers.
#pragma once

#include <lissom/tween/timeline.hpp>

#include <cstdint>
#include <vector>

namespace lissom::detail {

/// Times that differ by less than this share are one time, reached by different sums.
inline constexpr double same_time = 0x1p-44;

/// When a tween or a layer plays, in the time of the layer that holds it.
struct Schedule {
  /// Stands for infinity where that would be multiplied by 0.
  static constexpr double unending = 1e300;

  double begin = 0, end = 0;    // The delay comes before `begin`.
  double scale = 1, period = 0; // The period is one play, in its own time.
  double last = 0;              // The number of the last play.
  Loop loop = Loop::restart;

  Schedule() = default;
  Schedule(const Playhead& clock, double duration, double start);

  [[nodiscard]] double elapsed(double time) const { return (time - begin) * scale; }
  [[nodiscard]] double play_at(double since_begin) const {
    if (period == 0) return last;
    return since_begin >= 0 && since_begin < period && last >= 0
               ? 0
               : math::lesser(math::floor(since_begin / period), last);
  }
  /// Whether this play is the way back of a rewind or a replay.
  [[nodiscard]] bool returns(double play) const { return loop != Loop::restart && 2 * math::floor(play / 2) != play; }
  /// A slack in its own time, which never takes much of a play.
  [[nodiscard]] double own_slack(double slack) const {
    return period == 0 ? slack * scale : math::lesser(slack * scale, period * 1e-3);
  }
  [[nodiscard]] double time_in(double play, double since_begin) const {
    return math::clamp(since_begin - play * period, 0.0, period);
  }
};

inline constexpr std::uint32_t unlisted = ~0U;

struct Layer;
struct Track;

/// A tween, or a nested layer.
struct Part {
  enum Phase : unsigned char { waiting, running, done };

  Schedule schedule;
  Action* tween = nullptr;
  Layer* inner = nullptr;
  const void* target = nullptr;
  Track* track = nullptr;
  std::uint32_t target_size = 0;
  std::uint32_t slot = unlisted; // Among the layer's writers.
  Phase phase = waiting;
};

/// A moment at which a part begins or ends, or at which a nested layer claims a target. A tween claims as it begins.
struct Edge {
  double time;
  Part* part;
  Track* track;         // The one claimed, if any.
  Track* inner;         // The same target's track in the nested layer.
  const Edge* previous; // The claim that this one takes over from; itself for the first.
};

/// One target, as one layer sees it.
struct Track {
  const void* target = nullptr;
  std::uint32_t size = 0;
  bool queued = false, overlaps = false;
  const Edge* owner = nullptr;
  Track* outer = nullptr;
  // The rest is for the outermost layer.
  Track* whole = nullptr; // The target that this one is a member of.
  Track* next_queued = nullptr;
  Part* writer = nullptr;
  Layer* writer_layer = nullptr;
};

/// A running tween that owns its target.
struct TargetWriter {
  double begin, pace;
  Action* plain; // Null if it loops, or its target overlaps another.
  Part* part;
};

/// A count that starts from 0 in every update.
class Tally {
public:
  [[nodiscard]] std::size_t in(std::uint64_t update) const { return update == update_ ? count_ : 0; }
  void add(std::uint64_t update) {
    count_ = in(update) + 1;
    update_ = update;
  }

private:
  std::uint64_t update_ = 0;
  std::size_t count_ = 0;
};

/// A cue, or a nested layer with cues. Sorted by `begin`, a layer's marks are an interval tree: the middle one of each
/// range is its root.
struct Mark {
  double begin, end;
  double latest; // The greatest end in its subtree.
  Action* cue;
  Layer* inner;
  std::uint32_t order;
  Tally firings;
};

struct SortKey {
  std::uint64_t value;
  std::uint32_t tie, index;
};

struct Layer {
  explicit Layer(std::pmr::memory_resource* memory);
  Layer(const Layer&) = delete;
  Layer& operator=(const Layer&) = delete;
  ~Layer();

  // Each sets aside the memory that `index` and the updates will need.
  void add_tween(Action* tween, const Schedule& when, const void* target, std::size_t size);
  void add_layer(Layer& inner, const Schedule& when);
  void add_cue(Action* cue, double when);

  /// Sorts this layer and those inside it, and puts them before their start.
  void index();
  void sort_keys();

  // Where it stands. A step that passes no edge reads only these.
  Schedule schedule;
  double first = 0; // The number of the first play. The outermost layer counts from a recent one.
  double time = 0, slack = 0;
  double edge_behind = 0, edge_ahead = 0;
  bool swapped = false; // On the way back of a replay, its own or an outer layer's.
  std::pmr::vector<TargetWriter> writers;
  std::pmr::vector<Layer*> running_layers;

  std::size_t edges_passed = 0;
  std::uint32_t slot = unlisted; // Among the running layers of the one around it.
  Layer* outer = nullptr;

  std::pmr::vector<Part> parts;
  std::pmr::vector<Mark> marks;
  std::size_t tween_count = 0, cue_count = 0; // With those of nested layers.
  int levels = 1;

  std::pmr::vector<Edge> edges;   // By time.
  std::pmr::vector<Track> tracks; // By address, with a whole before its members.
  std::pmr::vector<SortKey> keys; // Scratch.

  // The path to the cue that is firing, or fired last.
  double cue_play = 0;
  std::uint32_t cue_order = 0;
  bool firing = false;
  Tally spent_cues;

private:
  void set_aside();
  void index_tracks();
  void index_edges();
  double index_marks(std::size_t from, std::size_t to);

  std::size_t edge_count_ = 0, layer_count_ = 0;
};

enum class Showing : unsigned char { changes, cue, everything };

/// Brings the outermost layer's targets to their values at a time. Edges within `slack` ahead count as passed.
void show(Layer& root, double time, double slack, Showing what);

/// Within an instant that has been shown, catches up with a change of one nested layer's `firing` or `cue_play`.
void show_play(Layer& root, Layer& layer);

} // namespace lissom::detail
