// Moves the scores to a time and writes the targets. Each score walks the edges between its old time and its new one,
// so whole passes of a loop cost nothing, and the outcome does not depend on the old time.
#include "tween/score.hpp"

// NOLINTBEGIN(modernize-loop-convert): a setter may add to the lists, so they are walked by index
namespace lissom::detail {
namespace {

Channel& outermost(Channel& channel) {
  Channel* top = &channel;
  while (top->outer != nullptr) top = top->outer;
  return *top;
}

/// Whether a part that is not running rests at its own start, and not at its end.
bool rests_at_start(const Part& part) { return (part.stage == Part::waiting) != part.when.is_backward; }

Part& part_of(Part* part) { return *part; }
Part& part_of(const Runner& runner) { return *runner.leaf; }

/// For a part that has just begun or ceased to run.
template <class Entry> void list_if_running(std::pmr::vector<Entry>& list, Part& part, const Entry& entry) {
  if (part.stage == Part::running) {
    part.place = list.size();
    list.push_back(entry);
  } else {
    part_of(list.back()).place = part.place;
    list[part.place] = list.back();
    list.pop_back();
  }
}

/// After this, an addition's `lift` takes off all that it ever adds, from whatever its target then holds.
void write_end(const Part& leaf) {
  const Clock& clock = leaf.tween->clock;
  leaf.tween->write(leaf.when.is_backward ? Pose::waiting() : clock.pose_at({clock.last_play(), never}));
}

/// An addition that ended before the target's tween began is part of the past.
bool is_covered(const Addition& addition, const Channel& channel, double reach) {
  const Part& leaf = *addition.leaf;
  if (channel.writer == nullptr || leaf.stage != Part::done) return false;
  const Part& writer = *channel.writer;
  if (writer.score == leaf.score) return writer.stage != Part::waiting && leaf.when.end <= writer.when.begin + 0x1p-32;
  return channel.owner->first <= reach && addition.end <= channel.owner->first + 0x1p-32;
}

} // namespace

Pose Score::pose_of(const Part& leaf) const {
  const Clock& clock = leaf.tween->clock;
  if (leaf.stage != Part::running)
    return rests_at_start(leaf) ? Pose::waiting() : clock.pose_at({clock.last_play(), never});
  const double played = math::greater(leaf.when.played_at(time_), 0.0);
  Pose pose = clock.pose_at(clock.carried({0, played}, slack_within(clock, slack_ * leaf.when.rate)));
  if (is_mirrored_) {
    pose.t = 1 - pose.t;
    pose.is_swapped = !pose.is_swapped;
  }
  return pose;
}

void Score::write(const Part& leaf) const {
  if (leaf.tween->is_gone || *is_stopped_) return;
  if (leaf.pace > 0 && leaf.stage == Part::done)
    leaf.tween->write_at(1);
  else
    leaf.tween->write(leaf.score->pose_of(leaf));
}

/// Notes a channel whose writer may have changed, or come to rest.
void Score::queue(Channel& channel) {
  Channel& leader = *channel.leader;
  if (std::exchange(leader.is_queued, true)) return;
  leader.next_queued = std::exchange(leader.bytes.is_empty() && leader.is_plain ? queued_setters_ : queued_, &leader);
}

void Score::touch(const Part& leaf) {
  if (!leaf.has_start) return;
  Channel& channel = outermost(*leaf.channel);
  // Nothing tells which setters share an object, so they are called in the order of time.
  if (!is_showing_ || !channel.bytes.is_empty() || !channel.is_plain) return queue(channel);
  set_writer(channel, channel.claims.begin()->second.leaf);
  if (leaf.stage != Part::running) write(leaf);
}

void Score::cross(const Edge& edge, bool forward) {
  Part& part = *edge.part;
  if (edge.is_claim) {
    if (!part.channel->bytes.is_empty()) touch(part);
    return;
  }
  Score& score = *part.score;
  part.stage = static_cast<Part::Stage>(part.stage + (forward ? 1 : -1));
  if (part.inner != nullptr)
    list_if_running(score.running_nests_, part, &part);
  else
    list_if_running(score.runners_, part, {part.when.begin, part.pace, nullptr, &part});
  if (part.inner == nullptr)
    touch(part);
  else if (part.stage != Part::running)
    rest(part);
}

void Score::rest(const Part& nested) {
  const Clock& clock = nested.tween->clock;
  const bool has_returned = clock.returns_in(clock.last_play());
  const double end = has_returned ? 0 : math::lesser(clock.duration(), 1e30);
  const double slack = slack_within(clock, math::greater(nested.score->slack_ * nested.when.rate, end * same_time));
  move(*nested.inner, {rests_at_start(nested) ? -never : end, slack, false, {}});

  // At its time 0, tweens still run. They need one last write.
  const auto touch_running = [this](const auto& self, const Score& score) -> void {
    for (std::size_t i = 0; i < score.runners_.size(); ++i) {
      const Part& leaf = *score.runners_[i].leaf;
      if (leaf.has_start) queue(outermost(*leaf.channel));
    }
    for (const Part* inner : score.running_nests_) self(self, *inner->inner);
  };
  touch_running(touch_running, *nested.inner);
}

/// Moves a running timeline to a time of the one around it.
void Score::enter(const Part& nested, const Moment& outer) {
  const Clock& clock = nested.tween->clock;
  const double slack = slack_within(clock, outer.slack * nested.when.rate);
  const double played = math::greater(nested.when.played_at(outer.time), 0.0);
  Phase phase = clock.carried({0, played}, slack);
  std::span<const Nest> path;
  if (!outer.path.empty() && outer.path.back().part == &nested) {
    phase = {outer.path.back().play, played - clock.played_by({outer.path.back().play, 0})};
    path = outer.path.first(outer.path.size() - 1);
  }
  const double position = math::clamp(phase.position, 0.0, clock.duration());
  const bool returns = clock.returns_in(phase.play);
  const bool is_mirrored = outer.is_mirrored != (returns && clock.loop() == Loop::replay);
  move(*nested.inner, {returns ? clock.duration() - position : position, slack, is_mirrored, path, outer.is_partial});
}

void Score::pass_edges(Score& score) {
  const Edges& edges = score.edges_;
  auto& next = score.next_edge_;
  while (next != edges.end() && next->first <= score.reach_) cross(next++->second, true);
  while (next != edges.begin() && std::prev(next)->first > score.reach_) cross((--next)->second, false);
  score.edge_behind_ = next != edges.begin() ? std::prev(next)->first : -2 * never;
  score.edge_ahead_ = next != edges.end() ? next->first : never;
}

void Score::move(Score& score, const Moment& moment) {
  score.time_ = moment.time;
  score.slack_ = moment.slack;
  score.is_mirrored_ = moment.is_mirrored;
  score.reach_ = moment.time + moment.slack;
  if (score.reach_ < score.edge_behind_ || score.reach_ >= score.edge_ahead_) pass_edges(score);
  if (!moment.is_partial) {
    for (std::size_t i = 0; i < score.running_nests_.size(); ++i) enter(*score.running_nests_[i], moment);
  } else if (!moment.path.empty() && moment.path.back().part->stage == Part::running) {
    enter(*moment.path.back().part, moment);
  }
}

/// Returns how many there are.
std::size_t Score::write_running(const Score& score, bool with_nested) {
  std::size_t count = score.runners_.size() + score.running_nests_.size();
  for (std::size_t i = 0; i < score.runners_.size() && !*is_stopped_; ++i) {
    const Runner& runner = score.runners_[i];
    if (runner.direct != nullptr && !score.is_mirrored_) [[likely]] {
      runner.direct->write_at((score.time_ - runner.begin) * runner.pace);
      continue;
    }
    Channel& channel = outermost(*runner.leaf->channel);
    if (!channel.is_plain)
      queue(channel);
    else if (channel.writer == runner.leaf && !channel.is_queued)
      write(*runner.leaf);
  }
  for (std::size_t i = 0; with_nested && i < score.running_nests_.size(); ++i)
    count += write_running(*score.running_nests_[i]->inner, true);
  return count;
}

/// The last claim so far, or else the first.
const Channel::Claims::value_type* Score::owner_of(const Channel& channel) const {
  const Channel::Claims& claims = channel.claims;
  for (auto claim = claims.size() > 1 ? claims.upper_bound(reach_) : claims.begin(); claim != claims.begin();)
    if ((--claim)->second.leaf->has_start) return &*claim;
  return !claims.empty() && claims.begin()->second.leaf->has_start ? &*claims.begin() : nullptr;
}

void Score::choose_writer(Channel& channel) const {
  channel.owner = owner_of(channel);
  const auto* claim = channel.owner;
  while (claim != nullptr && claim->second.inner != nullptr)
    claim = claim->second.part->inner->owner_of(*claim->second.inner);
  set_writer(channel, claim != nullptr ? claim->second.leaf : nullptr);
}

void Score::set_writer(Channel& channel, Part* writer) {
  const auto set_direct = [](const Part* leaf, bool is_direct) {
    if (leaf == nullptr || leaf->stage != Part::running) return;
    leaf->score->runners_[leaf->place].direct = is_direct && leaf->pace > 0 ? leaf->tween : nullptr;
  };
  set_direct(std::exchange(channel.writer, writer), false);
  set_direct(writer, channel.is_plain);
}

/// Whether a's tween started after b's. Those that have not started rank below the rest, with the next to start on top.
bool Score::outranks(const Channel& a, const Channel& b) const {
  const auto* mine = owner_of(a);
  const auto* theirs = owner_of(b);
  if (mine == nullptr || theirs == nullptr) return mine != nullptr;
  const Part& part = *mine->second.part;
  if (&part == theirs->second.part) return part.inner->outranks(*mine->second.inner, *theirs->second.inner);
  const bool is_later = std::pair(mine->first, mine->second.order) > std::pair(theirs->first, theirs->second.order);
  const bool have_both_started = mine->first <= reach_ && theirs->first <= reach_;
  return have_both_started ? is_later : !is_later;
}

void Score::lift(Channel& leader) const {
  while (!leader.applied.empty()) {
    AnyTween& tween = *leader.applied.back()->tween;
    leader.applied.pop_back();
    if (!*is_stopped_) tween.lift();
  }
}

/// A nested loop has come round to before a tween_to. What that captured holds the additions that came before it, and
/// those are about to play again.
void Score::write_before_additions(const Channel& channel) const {
  const Part& writer = *channel.writer;
  const auto is_captured = [&writer](const Part& leaf) {
    return leaf.score == writer.score && leaf.when.end <= writer.when.begin + 0x1p-32;
  };
  if (*is_stopped_) return;
  for (const Addition& addition : channel.additions)
    if (is_captured(*addition.leaf)) write_end(*addition.leaf);
  write(writer);
  for (const Addition& addition : channel.additions)
    if (is_captured(*addition.leaf)) addition.leaf->tween->lift();
}

/// Writes the tweens of a cluster in the order of their starts, and then lays the additions on top.
void Score::write_channel(Channel& leader, bool is_for_capture) {
  lift(leader);
  auto& cluster = leader.cluster;
  // They are nearly always in order already.
  for (std::size_t i = 1; i < cluster.size(); ++i)
    for (std::size_t k = i; k > 0 && outranks(*cluster[k - 1], *cluster[k]); --k) std::swap(cluster[k - 1], cluster[k]);

  const auto for_each_member = [&](const auto& visit) {
    if (cluster.empty()) return visit(leader);
    for (std::size_t i = 0; i < cluster.size(); ++i) visit(*cluster[i]);
  };
  for_each_member([this](Channel& channel) {
    choose_writer(channel);
    if (channel.writer == nullptr) return;
    if (channel.writer->stage == Part::waiting && channel.writer->tween->kind == AnyTween::Kind::from_target)
      write_before_additions(channel);
    else
      write(*channel.writer);
  });
  if (leader.addition_count == 0) return;
  for_each_member([&](const Channel& channel) {
    for (std::size_t i = 0; i < channel.additions.size(); ++i) {
      Part& leaf = *channel.additions[i].leaf;
      const bool is_running = leaf.stage == Part::running;
      if (is_running && is_for_capture) continue; // It goes on, on top of the tween_to.
      if (!is_running && (rests_at_start(leaf) || is_covered(channel.additions[i], channel, reach_))) continue;
      write(leaf);
      if (!leaf.tween->is_gone) leader.applied.push_back(&leaf);
    }
  });
}

void Score::write_queued(Channel*& queue) {
  while (Channel* const channel = queue) {
    queue = channel->next_queued;
    channel->is_queued = false;
    write_channel(*channel->leader, false);
  }
}

/// A target that no tween is moving is taken as it is.
void Score::capture(Part& leaf) {
  if (leaf.has_start || *is_stopped_) return;
  Channel& channel = outermost(*leaf.channel);
  const bool is_moving = channel.writer != nullptr && channel.writer->stage == Part::running;
  if (is_moving || !channel.is_plain || channel.is_queued) write_channel(*channel.leader, true);
  leaf.tween->capture();
  leaf.has_start = true;
  touch(leaf);
}

/// Puts back what it captured, with the additions that were part of that.
void Score::forget_capture(Part& leaf, double time) {
  if (!std::exchange(leaf.has_start, false)) return;
  Channel& channel = outermost(*leaf.channel);
  lift(*channel.leader);
  set_writer(channel, nullptr);
  if (*is_stopped_) return;
  for (const Addition& addition : channel.additions) {
    if (addition.end > time + 0x1p-32) continue;
    if (addition.leaf->score != this) write_end(*addition.leaf); // A loop may have played it again since.
    channel.leader->applied.push_back(addition.leaf);
  }
  leaf.tween->write(Pose::waiting());
  queue(channel);
}

void Score::pass_captures(const Moment& moment) {
  for (std::size_t i = 0; i < late_captures_.size(); ++i) capture(*late_captures_[i]);
  late_captures_.clear();
  captured_until_ = moment.time + moment.slack;
  while (next_capture_ != captures_.begin() && std::prev(next_capture_)->first > captured_until_) {
    --next_capture_;
    forget_capture(*next_capture_->second.leaf, next_capture_->first);
  }
  while (next_capture_ != captures_.end() && next_capture_->first <= captured_until_) {
    const auto [leaf, time] = next_capture_++->second;
    move(*this, {time, math::greater(0x1p-32, time * same_time), false, {}});
    capture(*leaf);
  }
}

void Score::show(const Moment& moment) {
  if (std::exchange(is_showing_, true)) return; // A setter has moved the timeline. The next update shows that.
  if (queued_setters_ != nullptr) write_queued(queued_setters_);
  if (!captures_.empty()) pass_captures(moment);
  move(*this, moment);
  if (!moment.is_partial) {
    running_count_ = write_running(*this, true);
  } else {
    for (const Nest& nest : moment.path)
      if (nest.part->inner->runners_.size() <= few_running) write_running(*nest.part->inner, false);
  }
  if (queued_setters_ != nullptr) write_queued(queued_setters_);
  if (queued_ != nullptr) write_queued(queued_);
  is_showing_ = false;
}

void Score::show_new() {
  if (queued_ != nullptr || queued_setters_ != nullptr || !late_captures_.empty())
    show({time_, slack_, is_mirrored_, {}, true});
}

void Score::lift_additions() {
  for (std::size_t i = 0; i < adding_channels_.size(); ++i) {
    Channel& channel = *adding_channels_[i];
    // Over a tween of this timeline, there is nothing of another's to move.
    if (channel.writer != nullptr || channel.leader->applied.empty()) continue;
    lift(*channel.leader);
    queue(channel);
  }
}

bool Score::is_setting(TargetBytes bytes) const {
  bool is_found = false;
  channel_index_.for_each_overlap(bytes, [&is_found](const Channel& channel) {
    const Part* writer = channel.writer;
    is_found = is_found || (writer != nullptr && writer->stage == Part::running && !writer->tween->has_locator);
  });
  return is_found;
}

void Score::take_swings_off() {
  for (Channel& channel : channels_) {
    auto& applied = channel.applied;
    for (std::size_t i = applied.size(); i-- > 0;) applied[i]->tween->lift();
    for (const Part* leaf : applied)
      if (leaf->tween->kind == AnyTween::Kind::travel) write(*leaf);
    applied.clear();
  }
}

/// For a timeline that is about to be nested.
void Score::rewind_silently() {
  static constexpr bool always = true;
  is_stopped_ = &always;
  is_showing_ = false;
  show({-never, 0, false, {}});
}

} // namespace lissom::detail
// NOLINTEND(modernize-loop-convert)
