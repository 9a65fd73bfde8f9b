// Finds and fires cues. Times here are "travel": seconds of the outermost layer, negated while it runs in reverse, so
// that they always rise. Cues at one time make an instant.
#pragma once

#include "tween/timeline_layer.hpp"

namespace lissom::detail {

/// The travel in (after, until].
struct Window {
  double after, until;
};

/// One update's view of the cues.
struct CueWalk {
  Layer& root;
  bool reversed;
  std::uint64_t update;
  double margin; // Covers the rounding of a time on its way through the layers.
};

class CueListener {
public:
  /// `moved` asks for the playhead and the targets to be brought to the cue. Returns whether to go on.
  virtual bool fire(Action& cue, bool moved, bool last_time) = 0;

protected:
  ~CueListener() = default;
};

/// The first cue after this travel that may still fire in this update, or infinity.
double next_cue(const CueWalk& walk, double after);

/// Fires an instant's cues in the order they were added, or the reverse where time runs backward. With `resume`, it
/// begins after the one that fired last. Returns false if the listener stopped it.
bool fire_cues(const CueWalk& walk, Window instant, bool resume, CueListener& listener);

} // namespace lissom::detail
