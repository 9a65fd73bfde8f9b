// The cues of a timeline and of all that it holds, in the order in which one pass meets them. Times here are "travel":
// the position in the outermost timeline's play, negated while it runs backward, so that they always rise.
#pragma once

#include <lissom/tween/timeline.hpp>

#include "tween/score.hpp"

namespace lissom::detail {

/// Where a cue is next met.
struct Meeting {
  double travel = 0;
  std::size_t order = 0;       // Among the parts and cues of its own timeline.
  std::pmr::vector<Nest> path; // Innermost first.
};

struct Cue {
  Callback* callback;
  double time;
  Crossing crossing;
  Meeting next;
  bool is_met_forward = true;

  // Within one update.
  std::uint64_t update = 0;
  int firings = 0;
  int skips = 0;
};

/// One play of the outermost timeline, in one direction.
struct CuePass {
  std::int64_t play = 0;
  double offset = 0; // From its own time to travel.
  double slope = 1;
  double extent = 0; // Of all in it that has an end.
};

class Cues {
public:
  explicit Cues(std::pmr::memory_resource* arena)
      : own_(arena), all_(arena), heap_(arena), marked_{0, 0, std::pmr::vector<Nest>(arena)} {}
  Cues(const Cues&) = delete;
  Cues& operator=(const Cues&) = delete;
  ~Cues();

  /// A new cue is met if it lies at this travel or after it. The callback is taken, even if this throws.
  void add(Callback* callback, double time, Crossing crossing, std::size_t order, double from);
  void add_nested(Cues& inner, const Part& part, double from);

  [[nodiscard]] std::size_t size() const { return all_.size(); }
  [[nodiscard]] const CuePass& pass() const { return pass_; }
  void set_extent(double extent) { pass_.extent = extent; }

  /// Lines up the cues from this travel on.
  void begin(const CuePass& pass, double from);
  /// Leaves out those up to the one that was taken last, after turning round at it.
  void skip_past_last();

  void begin_update() {
    ++update_;
    has_spent_any_ = false;
  }
  /// Takes the next cue up to this travel that is to fire. `last` then says where it was met.
  const Cue* take(double until);
  [[nodiscard]] const Meeting& last() const { return marked_; }
  [[nodiscard]] bool has_more() const { return !heap_.empty(); }
  /// Whether a cue has fired as often as one update allows. It is then left out until `begin` in a later update.
  [[nodiscard]] bool is_spent(const Cue& cue) const {
    return cue.update == update_ && math::greater(cue.firings, cue.skips - 1) >= Timeline::most_firings;
  }
  [[nodiscard]] bool has_spent_any() const { return has_spent_any_; }

private:
  [[nodiscard]] bool comes_before(const Meeting& a, const Meeting& b) const;
  [[nodiscard]] auto heap_order() const {
    return [this](const Cue* a, const Cue* b) { return comes_before(b->next, a->next); };
  }
  void line_up(Cue& cue, double from, bool steps_on);
  void pop(bool fires);

  std::pmr::list<Cue> own_;
  std::pmr::vector<Cue*> all_;
  std::pmr::vector<Cue*> heap_;
  Meeting marked_;
  CuePass pass_;
  std::uint64_t update_ = 1;
  bool has_spent_any_ = false;
};

} // namespace lissom::detail
