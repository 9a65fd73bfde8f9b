// The tweens of one timeline, sorted as they are added. Nested timelines make a tree of scores. The outermost one is
// moved to a time and writes the targets, at a cost that follows the edges passed and the tweens that run.
#pragma once

#include "tween/range_index.hpp"
#include "tween/room.hpp"
#include "tween/schedule.hpp"

#include <list>
#include <span>

namespace lissom::detail {

class Score;
struct Channel;

/// A tween, which is a leaf, or a nested timeline.
struct Part {
  enum Stage : unsigned char { waiting, running, done };

  Schedule when;
  AnyTween* tween;
  Score* score;           // That holds it.
  Score* inner = nullptr; // Of a nested timeline.
  Channel* channel = nullptr;
  double pace = 0;       // Of a leaf that plays once, forward.
  std::size_t order = 0; // Among the parts and cues of its timeline.
  std::size_t place = 0; // Among the running.
  Stage stage = waiting;
  bool has_start = true; // False for a tween_to, until the time reaches it.
};

/// A running leaf, with all that a step needs of it side by side.
struct Runner {
  double begin;
  double pace;
  AnyTween* direct; // Null unless it plays once, forward, and has its target to itself.
  Part* leaf;
};

/// A nested timeline, and one of its plays.
struct Nest {
  const Part* part;
  std::int64_t play;
};

/// The first start of a leaf, at which it takes its target over.
struct Claim {
  Part* part;
  Channel* inner; // The same target in a nested timeline.
  Part* leaf;
  double time; // Not rounded, as its key is.
  std::size_t order = 0;
};

struct Addition {
  Part* leaf;
  double end;
};

/// One target, as one score sees it.
struct Channel {
  using Claims = std::pmr::multimap<double, Claim>;

  explicit Channel(std::pmr::memory_resource* memory)
      : claims(memory), additions(memory), cluster(memory), applied(memory) {}

  Channel* outer = nullptr;
  Part* writer = nullptr;
  bool is_queued = false;
  bool is_plain = true; // It has no additions, and overlaps no other.
  TargetBytes bytes;    // Empty for a setter.
  AnyTween* locator = nullptr;
  Claims claims;
  std::pmr::vector<Addition> additions;

  // The rest counts in the outermost score only.
  Channel* next_queued = nullptr;
  const Claims::value_type* owner = nullptr;
  Channel* leader = this;             // Of the channels that overlap, such as a vector and its members.
  std::pmr::vector<Channel*> cluster; // Of a leader: all of those.
  std::pmr::vector<Part*> applied;    // Of a leader: the additions that lie on the target.
  std::size_t addition_count = 0;     // Of a leader.
};

/// Where the outermost score is to go.
struct Moment {
  double time;
  double slack;               // Edges this far ahead count as passed.
  bool is_mirrored;           // On the way back of a replay.
  std::span<const Nest> path; // To a cue, innermost first. At a loop's seam, these plays hold.
  bool is_partial = false;    // It leaves out the running tweens that are off the path.
};

class Score {
public:
  /// With more running than this, a partial moment leaves them out.
  static constexpr std::size_t few_running = 64;

  /// Nothing is written once `is_stopped` is true.
  Score(std::pmr::memory_resource* arena, const bool& is_stopped);
  Score(const Score&) = delete;
  Score& operator=(const Score&) = delete;
  ~Score();

  // score.cpp

  /// These take the tween, even if they throw.
  const Part& add_leaf(AnyTween* tween, double start, std::size_t order);
  const Part& add_nested(AnyTween* timeline, Score& inner, double start, std::size_t order);

  // score_show.cpp

  void show(const Moment& moment);
  /// The same with the slack of the last show, if no edge is near and nothing else has changed. Most steps
  /// are of this kind.
  bool show_between_edges(double time, bool is_mirrored, double margin) {
    if (is_mirrored != is_mirrored_) return false;
    if (time < edge_behind_ || time + slack_ + margin >= edge_ahead_ || !running_nests_.empty() || is_showing_)
      return false;
    time_ = time;
    reach_ = time + slack_;
    is_showing_ = true;
    write_running(*this, false);
    if (queued_ != nullptr) write_queued(queued_);
    is_showing_ = false;
    return true;
  }
  /// Writes what has been added, and stays where it is.
  void show_new();
  /// Takes the punches and shakes off their targets.
  void take_swings_off();
  /// Takes the additions off their targets until the next show, so that others can move what lies beneath.
  void lift_additions();
  [[nodiscard]] bool is_setting(TargetBytes bytes) const;
  /// In the last show that was not partial.
  [[nodiscard]] std::size_t running_count() const { return running_count_; }

private:
  /// A moment at which a part begins or ends, or a nested leaf claims a channel.
  struct Edge {
    Part* part;
    bool is_claim;
  };
  struct Capture {
    Part* leaf;
    double time; // Not rounded, as its key is.
  };
  using Edges = std::pmr::multimap<double, Edge>;
  using Captures = std::pmr::multimap<double, Capture>;

  // score.cpp
  Part& add_part(AnyTween* tween, double start, std::size_t order);
  void add_edge(double time, Edge edge);
  void add_claim(Channel& channel, Claim claim);
  void add_addition(Channel& channel, Addition addition);
  void add_capture(double time, Part& leaf);
  Channel& channel_for(TargetBytes bytes, AnyTween* locator);
  static void merge(Channel& a, Channel& b);

  // score_show.cpp. These are called on the outermost score.
  void rewind_silently();
  void queue(Channel& channel);
  void touch(const Part& leaf);
  void cross(const Edge& edge, bool forward);
  void rest(const Part& nested);
  void enter(const Part& nested, const Moment& outer);
  void move(Score& score, const Moment& moment);
  void pass_edges(Score& score);
  void write(const Part& leaf) const;
  std::size_t write_running(const Score& score, bool with_nested);
  void write_queued(Channel*& queue);
  void write_channel(Channel& leader, bool is_for_capture);
  void choose_writer(Channel& channel) const;
  static void set_writer(Channel& channel, Part* writer);
  void lift(Channel& leader) const;
  void write_before_additions(const Channel& channel) const;
  void capture(Part& leaf);
  void forget_capture(Part& leaf, double time);
  void pass_captures(const Moment& moment);
  [[nodiscard]] const Channel::Claims::value_type* owner_of(const Channel& channel) const;
  [[nodiscard]] bool outranks(const Channel& a, const Channel& b) const;
  [[nodiscard]] Pose pose_of(const Part& leaf) const;

  // Where it stands. A step that passes no edge reads only these.
  double time_ = -never;
  double slack_ = 0;
  double reach_ = -never; // Edges up to here have been passed.
  double edge_behind_ = never;
  double edge_ahead_ = -never;
  bool is_mirrored_ = false;
  std::pmr::vector<Runner> runners_;
  std::pmr::vector<Part*> running_nests_;

  std::pmr::list<Part> parts_;
  Edges edges_;
  Edges::iterator next_edge_;
  std::pmr::list<Channel> channels_;
  std::pmr::vector<Channel*> adding_channels_;
  RangeIndex<Channel> channel_index_;
  std::size_t claim_count_ = 0;

  // The rest counts in the outermost score only.
  Captures captures_;
  Captures::iterator next_capture_;
  double captured_until_ = -never;
  std::pmr::vector<Part*> late_captures_; // Added behind the time.
  Channel* queued_ = nullptr;
  Channel* queued_setters_ = nullptr;
  std::size_t running_count_ = 0;
  const bool* is_stopped_;
  bool is_showing_ = false;
};

} // namespace lissom::detail
