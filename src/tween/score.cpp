// Builds a score. It sets aside all the memory that showing will need.
#include "tween/score.hpp"

#include <cmath>

namespace lissom::detail {
namespace {

/// Rounding must not decide a tie between 0.3 and 0.1 + 0.2.
double on_grid(double time) { return time < 0x1p20 ? std::floor(time * 0x1p32 + 0.5) * 0x1p-32 : time; }

} // namespace

Score::Score(std::pmr::memory_resource* arena, const bool& is_stopped)
    : runners_(arena), running_nests_(arena), parts_(arena), edges_(arena), next_edge_(edges_.end()), channels_(arena),
      adding_channels_(arena), channel_index_(arena), captures_(arena), next_capture_(captures_.end()),
      late_captures_(arena), is_stopped_(&is_stopped) {}

Score::~Score() {
  for (const Part& part : parts_) part.tween->release();
}

Part& Score::add_part(AnyTween* tween, double start, std::size_t order) {
  Releaser unused{tween};
  Clock& clock = tween->clock;
  // An endless loop has no end to play back from.
  if (clock.is_backward() && clock.is_endless()) clock.set_loops(1, clock.loop());
  Part& part = parts_.emplace_back(Part{.when = Schedule(clock, start), .tween = tween, .score = this, .order = order});
  unused.object = nullptr;
  edge_ahead_ = -never; // The next show looks at everything.
  return part;
}

void Score::add_edge(double time, Edge edge) {
  if (time >= never) return;
  const auto added = edges_.emplace_hint(edges_.end(), on_grid(time), edge);
  if (added->first <= reach_)
    cross(edge, true);
  else if (next_edge_ == edges_.end() || added->first < next_edge_->first)
    next_edge_ = added;
}

void Score::add_claim(Channel& channel, Claim claim) {
  claim.order = ++claim_count_;
  const auto added = channel.claims.emplace_hint(channel.claims.end(), on_grid(claim.time), claim);
  // Until one starts, the target holds the start value of the first.
  if (added == channel.claims.begin() && claim.leaf->has_start) queue(channel);
}

void Score::add_addition(Channel& channel, Addition addition) {
  Channel& leader = *channel.leader;
  make_room(leader.applied, ++leader.addition_count);
  if (channel.additions.empty()) adding_channels_.push_back(&channel);
  channel.additions.push_back(addition);
  channel.is_plain = false;
  set_writer(channel, channel.writer);
}

void Score::add_capture(double time, Part& leaf) {
  if (time >= never) return;
  const auto added = captures_.emplace_hint(captures_.end(), on_grid(time), Capture{&leaf, time});
  if (added->first <= captured_until_)
    late_captures_.push_back(&leaf);
  else if (next_capture_ == captures_.end() || added->first < next_capture_->first)
    next_capture_ = added;
}

void Score::merge(Channel& a, Channel& b) {
  Channel* kept = a.leader;
  Channel* other = b.leader;
  if (kept == other) return;
  for (Channel* leader : {kept, other})
    if (leader->cluster.empty()) leader->cluster.push_back(leader);
  if (kept->cluster.size() < other->cluster.size()) std::swap(kept, other);
  make_room(kept->applied, kept->addition_count + other->addition_count);
  kept->cluster.insert(kept->cluster.end(), other->cluster.begin(), other->cluster.end());
  kept->applied.insert(kept->applied.end(), other->applied.begin(), other->applied.end());
  kept->addition_count += other->addition_count;
  for (Channel* member : other->cluster) member->leader = kept;
  other->cluster.clear();
  other->applied.clear();
  for (Channel* channel : {&a, &b}) {
    channel->is_plain = false;
    set_writer(*channel, channel->writer);
  }
}

/// A callable that returns a pointer counts as the object that it finds now.
Channel& Score::channel_for(TargetBytes bytes, AnyTween* locator) {
  if (locator != nullptr) bytes = locator->locate();
  const auto is_still_there = [](const Channel& channel) {
    return channel.locator == nullptr || channel.locator->locate().first == channel.bytes.first;
  };
  Channel* same = nullptr;
  bool has_neighbors = false;
  channel_index_.for_each_overlap(bytes, [&](Channel& other) {
    has_neighbors = true;
    if (other.bytes.covers(bytes) && bytes.covers(other.bytes) && is_still_there(other)) same = &other;
  });
  if (same != nullptr) return *same;

  Channel& channel = channels_.emplace_back(channels_.get_allocator().resource());
  channel.bytes = bytes;
  channel.locator = locator;
  if (has_neighbors)
    channel_index_.for_each_overlap(bytes, [&](Channel& other) {
      if (is_still_there(other)) merge(other, channel);
    });
  if (!bytes.is_empty()) channel_index_.add(bytes, channel);
  return channel;
}

const Part& Score::add_leaf(AnyTween* tween, double start, std::size_t order) {
  Part& part = add_part(tween, start, order);
  make_room(runners_, parts_.size());
  const Schedule& when = part.when;
  if (tween->clock.last_play() == 0 && !when.is_backward && when.head_start == 0)
    part.pace = when.rate * tween->clock.pace();
  part.has_start = tween->kind != AnyTween::Kind::from_target;
  Channel& channel = channel_for(tween->target, tween->has_locator ? tween : nullptr);
  part.channel = &channel;

  if (tween->is_additive()) {
    add_addition(channel, {&part, when.end});
    if (when.is_backward) queue(channel);
  } else if (when.rate == 0 && tween->clock.delay() <= 0) { // It holds its start value from its place on.
    add_claim(channel, {&part, nullptr, &part, start});
    add_edge(start, {&part, true});
  } else {
    add_claim(channel, {&part, nullptr, &part, when.begin});
  }
  if (!part.has_start) add_capture(when.begin, part);
  add_edge(when.begin, {&part, false});
  add_edge(when.end, {&part, false});
  return part;
}

const Part& Score::add_nested(AnyTween* timeline, Score& inner, double start, std::size_t order) {
  Part& part = add_part(timeline, start, order);
  make_room(running_nests_, parts_.size());
  inner.rewind_silently();
  part.inner = &inner;
  const Schedule& when = part.when;
  for (Channel& source : inner.channels_) source.outer = &channel_for(source.bytes, source.locator);

  for (Channel& source : inner.channels_) {
    for (const auto& [key, claim] : source.claims) {
      add_claim(*source.outer, {&part, &source, claim.leaf, when.first_reaches(claim.time)});
      add_edge(when.first_reaches(claim.time), {claim.leaf, true});
    }
    for (const Addition& addition : source.additions)
      add_addition(*source.outer, {addition.leaf, when.first_reaches(addition.end)});
  }
  for (const auto& [key, capture] : inner.captures_) add_capture(when.first_reaches(capture.time), *capture.leaf);
  if (when.is_backward) rest(part);
  add_edge(when.begin, {&part, false});
  add_edge(when.end, {&part, false});
  return part;
}

} // namespace lissom::detail
