// Many tweens that come, go and take over each other's targets in one pool, against the naive model.
#include <lissom/tween/pool.hpp>
#include <lissom/tween/relative.hpp>

#include "support/levels.hpp"
#include "tween/model_bridge.hpp"

#include <gtest/gtest.h>

#include <deque>

namespace {

using namespace lissom;
using namespace test::model;

constexpr double tick = 1. / 256;
constexpr std::size_t longest_array = 20;

/// The targets of all tweens, as one row of numbers: first the floats, then the angles, the doubles and the bytes.
class Targets {
public:
  explicit Targets(std::size_t floats)
      : floats_(floats), angles_(floats / 8), doubles_(floats / 8), bytes_(floats / 8) {}

  std::size_t size() const { return first_byte() + 4 * bytes_.size(); }

  double operator[](std::size_t i) const {
    if (i < floats_.size()) return floats_[i];
    if (i < first_double()) return angles_[i - floats_.size()].radians;
    if (i < first_byte()) return doubles_[i - first_double()];
    return parts_of(bytes_[(i - first_byte()) / 4])[(i - first_byte()) % 4];
  }

  /// Room for this many values, and the index of its first number.
  template <class T> std::pair<T*, std::size_t> pick(Chance& chance, std::size_t count) {
    const std::size_t spare = floats_.size() / 8 - count;
    const std::size_t i = chance.index(spare);
    if constexpr (std::is_same_v<T, Angle>) {
      return {&angles_[i], floats_.size() + i};
    } else if constexpr (std::is_same_v<T, double>) {
      return {&doubles_[i], first_double() + i};
    } else if constexpr (std::is_same_v<T, Rgba8>) {
      return {&bytes_[i], first_byte() + 4 * i};
    } else {
      const std::size_t first = chance.index(floats_.size() - count * part_count<T>);
      return {reinterpret_cast<T*>(&floats_[first]), first};
    }
  }

private:
  std::size_t first_double() const { return floats_.size() + angles_.size(); }
  std::size_t first_byte() const { return first_double() + doubles_.size(); }

  std::vector<float> floats_;
  std::vector<Angle> angles_;
  std::vector<double> doubles_;
  std::vector<Rgba8> bytes_;
};

struct Entry {
  enum class State { waiting, running, finished, cancelled };

  Motion motion;
  std::size_t first = 0, parts = 0, elements = 1; // Its numbers among the targets.
  double stagger = 0;
  std::size_t group = 0; // 0 is none.
  bool is_array = false, captures = false;
  bool (*retarget)(TweenPool&, TweenId, const Parts&, bool) = nullptr;
  TweenId id;

  State state = State::waiting;
  std::vector<bool> lost; // The numbers that a later tween has taken.
  double played = 0;      // Of the present update.
  double unused = 0;
  bool shows_start = false; // When that update began.
  int finishes = 0, cancels = 0;

  std::size_t end() const { return first + parts * elements; }
  bool is_alive() const { return state <= State::running; }
  bool overlaps(const Entry& other) const { return first < other.end() && other.first < end(); }
};

using State = Entry::State;

class Crowd {
public:
  /// Fewer floats make more of the targets overlap.
  Crowd(int seed, std::size_t floats) : seed_(seed), chance_(seed), targets_(floats), wanted_(targets_.size()) {
    for (std::size_t i = 0; i < wanted_.size(); ++i) wanted_[i].value = targets_[i];
  }

  void run(int frames, int starts) {
    for (int frame = 0; frame < frames && !testing::Test::HasFailure(); ++frame) {
      SCOPED_TRACE(testing::Message() << "seed " << seed_ << ", frame " << frame);
      for (int i = 0; i < starts; ++i) start();
      for (int i = 0; i < starts / 2; ++i) operate();
      update(chance_.ticks(16));
    }
    if (testing::Test::HasFailure()) return;
    clear();
    int finishes = 0;
    for (const Entry& entry : entries_) {
      ASSERT_EQ(entry.finishes + entry.cancels, 1);
      finishes += entry.finishes;
    }
    EXPECT_GT(finishes, 50);
    EXPECT_GT(takeovers_, 20);
  }

private:
  struct GroupSettings {
    double scale = 1;
    bool is_paused = false;
  };

  struct Wanted {
    double value = 0, slack = 0;
    const Entry* writer = nullptr; // Since the last check.
  };

  // The model.

  bool is_paused(const Entry& entry) const { return entry.motion.clock.is_paused || groups_[entry.group].is_paused; }

  void write(const Entry& entry) {
    for (std::size_t element = 0; element < entry.elements; ++element) {
      const Parts value = entry.motion.value(entry.stagger * static_cast<double>(element));
      for (std::size_t part = 0; part < entry.parts; ++part) {
        const std::size_t i = element * entry.parts + part;
        if (!entry.lost[i]) wanted_[entry.first + i] = {value[part], entry.motion.slack(), &entry};
      }
    }
  }

  /// Plays on to this moment of the update.
  void bring(Entry& entry, double moment) {
    const double ticks = moment - std::exchange(entry.played, moment);
    if (is_paused(entry)) return;
    entry.unused = entry.motion.clock.advance(ticks, groups_[entry.group].scale) + step_ - moment;
    if (entry.state == State::waiting) return;
    write(entry);
    if (entry.motion.clock.is_finished) entry.state = State::finished;
  }

  void take_over(Entry& entry, std::optional<double> moment) {
    for (Entry* old : alive_) {
      if (old->state != State::running || !old->overlaps(entry)) continue;
      if (moment) bring(*old, *moment);
      if (old->state != State::running) continue;
      ++takeovers_;
      if (entry.first <= old->first && old->end() <= entry.end()) old->state = State::cancelled;
      for (std::size_t i = std::max(entry.first, old->first); i < std::min(entry.end(), old->end()); ++i)
        old->lost[i - old->first] = true;
    }
    entry.state = State::running;
    if (entry.captures) capture(entry);
  }

  void capture(Entry& entry) {
    Motion& motion = entry.motion;
    for (std::size_t i = 0; i < entry.parts; ++i) {
      const Wanted& now = wanted_[entry.first + i];
      motion.from[i] = now.value;
      if (now.writer != nullptr) motion.retargets = std::max(motion.retargets, now.writer->motion.retargets + 1);
      motion.is_unknown = motion.is_unknown || now.slack > 1;
    }
    // A tween that waits may or may not have shown its start value by now.
    for (const Entry* other : alive_)
      if (other->shows_start && other->overlaps(entry)) motion.is_unknown = true;
  }

  void model_update() {
    std::vector<std::pair<double, Entry*>> arrivals;
    for (Entry* entry : alive_) {
      entry->played = 0;
      entry->shows_start = entry->state == State::waiting && !entry->captures && !is_paused(*entry);
      const Clock& clock = entry->motion.clock;
      const double speed = clock.scale * groups_[entry->group].scale;
      if (entry->state == State::waiting && !is_paused(*entry) && speed > 0 && -clock.place <= step_ * speed)
        arrivals.emplace_back(-clock.place / speed, entry);
    }
    std::ranges::stable_sort(arrivals, {}, &std::pair<double, Entry*>::first);
    for (const auto& [moment, entry] : arrivals) take_over(*entry, moment);
    for (Entry* entry : alive_)
      if (entry->is_alive()) bring(*entry, step_);
    for (const Entry* entry : alive_)
      if (entry->state == State::waiting && entry->shows_start) show_start(*entry);
  }

  /// The rules leave open what a waiting tween shows on a target that it shares, except where another drives it.
  void show_start(const Entry& entry) {
    const bool is_shared =
        std::ranges::any_of(alive_, [&](const Entry* other) { return other != &entry && other->overlaps(entry); });
    if (!is_shared) return write(entry);
    for (std::size_t i = entry.first; i < entry.end(); ++i)
      if (wanted_[i].writer == nullptr || !wanted_[i].writer->is_alive()) wanted_[i].slack = HUGE_VAL;
  }

  // The pool.

  template <class T> void start() {
    const Easing& easing = easings()[chance_.index(chance_.one_in(3) ? 6 : easings().size())];
    Entry& entry = entries_.emplace_back();
    entry.motion = chance_.motion(blend_of<T>, easing);
    entry.parts = part_count<T>;
    entry.group = chance_.one_in(3) ? chance_.index(groups_.size()) : 0;
    entry.retarget = [](TweenPool& pool, TweenId id, const Parts& end, bool smoothly) {
      return smoothly ? pool.retarget_smoothly(id, value_of<T>(end)) : pool.retarget(id, value_of<T>(end));
    };
    Clock& clock = entry.motion.clock;
    if (chance_.one_in(8)) clock.scale = chance_.one_in(2) ? 2 : 0.5;
    entry.is_array = clock.period > 0 && clock.plays > 0 && chance_.one_in(16);
    if (entry.is_array) {
      entry.elements = 1 + chance_.index(longest_array);
      entry.stagger = chance_.below(4);
      clock.tail = entry.stagger * static_cast<double>(entry.elements - 1);
    }
    entry.captures = !entry.is_array && chance_.one_in(4);
    const auto [target, first] = targets_.pick<T>(chance_, entry.elements);
    entry.first = first;
    const Group group = entry.group != 0 ? Group{entry.group} : Group{};
    if (entry.is_array) {
      const std::span<T> elements(target, entry.elements);
      entry.id = pool_.start(tween_of<T>(entry.motion, easing.curve, tick), elements, {entry.stagger * tick}, group);
    } else if (entry.captures) {
      auto tween = tween_to(value_of<T>(entry.motion.to), clock.period * tick, easing.curve);
      set_clock(tween, clock, tick);
      entry.id = pool_.start(tween, target, group);
    } else {
      entry.id = pool_.start(tween_of<T>(entry.motion, easing.curve, tick), target, group);
    }
    enter(entry);
  }

  void enter(Entry& entry) {
    entry.lost.resize(entry.end() - entry.first);
    if (entry.motion.clock.place >= 0) take_over(entry, std::nullopt);
    alive_.push_back(&entry);
    EXPECT_TRUE(pool_.on_finish(entry.id, [this, &entry] { on_finish(entry); }));
    EXPECT_TRUE(pool_.on_cancel(entry.id, [&entry] { ++entry.cancels; }));
  }

  void start() {
    switch (chance_.below(12)) {
    case 0: return start<std::array<float, 2>>();
    case 1: return start<Point>();
    case 2: return start<Color>();
    case 3: return start<Rgba8>();
    case 4: return start<Angle>();
    case 5: return start<double>();
    default: return start<float>();
    }
  }

  void on_finish(Entry& entry) {
    ++entry.finishes;
    if (!is_updating_) return;
    if (chance_.one_in(4)) follow(entry);
    if (!chance_.one_in(8)) return;
    // Among those that have finished too, one whose callback has yet to run is cancelled after all.
    const auto is_due = [](const Entry* other) { return other->state == State::finished && other->finishes == 0; };
    const auto due = std::ranges::find_if(alive_, is_due);
    if (due == alive_.end()) return;
    EXPECT_TRUE(pool_.cancel((*due)->id));
    (*due)->state = State::cancelled;
  }

  /// Starts a tween that inherits the time which the finished one did not need.
  void follow(const Entry& finished) {
    Entry& entry = entries_.emplace_back();
    entry.motion = {{.period = 32, .place = finished.unused}, {0}, {1}, easings()[0].formula};
    entry.elements = 0;
    entry.id = pool_.start(Tween<float>{0, 1, 32 * tick, Quad{}});
    enter(entry);
  }

  void clear() {
    pool_.clear();
    for (Entry* entry : alive_)
      if (entry->is_alive()) entry->state = State::cancelled;
    groups_.fill({});
  }

  void operate() {
    if (chance_.one_in(10)) return operate_on_group(1 + chance_.index(groups_.size() - 1));
    if (chance_.one_in(2000)) return clear();
    if (chance_.one_in(200)) return pool_.reserve(2 * pool_.size(), 1 + chance_.index(4));
    Entry& entry =
        chance_.one_in(10) ? entries_[chance_.index(entries_.size())] : *alive_[chance_.index(alive_.size())];
    if (entry.is_alive()) return operate_on(entry);
    const TweenId id = entry.id;
    EXPECT_FALSE(pool_.contains(id) || pool_.cancel(id) || pool_.finish(id) || pool_.pause(id) || pool_.reverse(id) ||
                 pool_.seek(id, 0) || pool_.retarget(id, 1.F) || pool_.value<float>(id) || pool_.time(id) ||
                 pool_.on_finish(id, [] { ADD_FAILURE(); }));
  }

  /// One that waits is only cancelled, paused or slowed, and none is sent back into its delay.
  void operate_on(Entry& entry) {
    Clock& clock = entry.motion.clock;
    const bool can_move = entry.state == State::running && clock.period > 0;
    const int choice = chance_.below(can_move ? 8 : 4);
    if (choice == 0) {
      EXPECT_TRUE(pool_.cancel(entry.id));
      entry.state = State::cancelled;
    } else if (choice <= 2) {
      clock.is_paused = choice == 1 && chance_.one_in(2);
      EXPECT_TRUE(clock.is_paused ? pool_.pause(entry.id) : pool_.resume(entry.id));
    } else if (choice == 3) {
      clock.set_scale(can_move ? chance_.scale() : std::abs(chance_.scale()));
      EXPECT_TRUE(pool_.time_scale(entry.id, clock.scale));
    } else if (choice == 4) {
      clock.reverse();
      EXPECT_TRUE(pool_.reverse(entry.id));
    } else if (choice == 5) {
      const double time = std::max(clock.delay, 0.) + 1 + chance_.ticks(64);
      if (time - clock.delay >= clock.span()) return;
      clock.seek(time);
      write(entry);
      EXPECT_TRUE(pool_.seek(entry.id, time * tick));
    } else if (choice == 6) {
      if (groups_[entry.group].scale == 0) return; // Which way it faces is open.
      clock.finish();
      write(entry);
      entry.state = State::finished;
      EXPECT_TRUE(pool_.finish(entry.id));
    } else if (entry.retarget != nullptr && !entry.is_array && !entry.motion.is_merging()) {
      entry.motion.retarget(chance_.parts(entry.motion.blend), chance_.one_in(2));
      EXPECT_TRUE(entry.retarget(pool_, entry.id, entry.motion.to, entry.motion.coasts));
    }
  }

  void operate_on_group(std::size_t group) {
    if (chance_.one_in(20)) {
      std::size_t members = 0;
      for (Entry* entry : alive_) {
        if (!entry->is_alive() || entry->group != group) continue;
        entry->state = State::cancelled;
        ++members;
      }
      EXPECT_EQ(pool_.cancel(Group{group}), members);
      groups_[group] = {};
    } else if (chance_.one_in(2)) {
      groups_[group].scale = std::abs(chance_.scale());
      pool_.time_scale(Group{group}, groups_[group].scale);
    } else {
      groups_[group].is_paused = chance_.one_in(3);
      groups_[group].is_paused ? pool_.pause(Group{group}) : pool_.resume(Group{group});
    }
  }

  void update(double ticks) {
    check();
    step_ = ticks;
    model_update();
    is_updating_ = true;
    pool_.update(ticks * tick);
    is_updating_ = false;
    const auto finishing = std::ranges::count(alive_, State::finished, &Entry::state);
    check();
    EXPECT_EQ(std::ssize(pool_.finished()), finishing);
  }

  // The comparison.

  testing::Message describe(const Entry& entry) const {
    const Clock& clock = entry.motion.clock;
    return testing::Message() << (entry.captures ? "tween_to" : "Tween") << " on numbers " << entry.first << " to "
                              << entry.end() << ", in ticks: delay " << clock.delay << ", duration " << clock.period
                              << ", loop_delay " << clock.gap << ", at " << clock.place
                              << (is_paused(entry) ? ", paused" : "") << ", state " << static_cast<int>(entry.state);
  }

  void check() {
    for (const Entry* entry : alive_) ASSERT_NO_FATAL_FAILURE(check(*entry));
    for (std::size_t i = 0; i < wanted_.size(); ++i) {
      const double actual = targets_[i];
      const auto [value, slack, writer] = std::exchange(wanted_[i], {actual});
      if (std::abs(writer != nullptr ? writer->motion.difference(actual, value) : actual - value) <= slack) continue;
      testing::Message tweens;
      for (const Entry* entry : alive_)
        if (entry->first <= i && i < entry->end()) tweens << '\n' << describe(*entry);
      FAIL() << "number " << i << " is " << actual << " for " << value << tweens;
    }
    std::erase_if(alive_, [](const Entry* entry) { return !entry->is_alive(); });
    ASSERT_EQ(pool_.size(), alive_.size());
  }

  void check(const Entry& entry) const {
    ASSERT_EQ(entry.finishes, entry.state == State::finished ? 1 : 0) << describe(entry);
    ASSERT_EQ(entry.cancels, entry.state == State::cancelled ? 1 : 0) << describe(entry);
    const std::optional<TweenInfo> info = pool_.info(entry.id);
    ASSERT_EQ(info.has_value(), entry.is_alive()) << describe(entry);
    if (!info) return;
    ASSERT_NEAR(info->time / tick, entry.motion.clock.time(), 1e-3) << describe(entry);
    ASSERT_EQ(info->is_paused, is_paused(entry)) << describe(entry);
  }

  int seed_;
  Chance chance_;
  Targets targets_;
  std::vector<Wanted> wanted_;
  std::deque<Entry> entries_;
  std::vector<Entry*> alive_; // At the last check, or started since. In the order of starting.
  std::array<GroupSettings, 5> groups_;
  double step_ = 0;
  int takeovers_ = 0;
  bool is_updating_ = false;
  TweenPool pool_;
};

/// Run with --gtest_shuffle --gtest_repeat=N for other seeds.
int first_seed() { return GTEST_FLAG_GET(shuffle) ? 100 * testing::UnitTest::GetInstance()->random_seed() : 0; }

TEST(PoolModel, EndsEachTweenOnceOnCrowdedTargets) {
  int seed = first_seed();
  test::on_every_level([&] { Crowd(++seed, 192).run(500, 4); });
}

TEST(PoolModel, EndsEachTweenOnceAmongAThousand) {
  int seed = first_seed() + 50;
  test::on_every_level([&] { Crowd(++seed, 8192).run(20, 100); });
}

// In these two, the delay is no binary fraction of the duration.

TEST(PoolModel, OfDelaysThatEndTogetherTheLastStartedWins) {
  float x = 0;
  TweenPool pool;
  const TweenId first = pool.start(Tween<float>{0, 1, 5}.delay(0.75), &x);
  const TweenId last = pool.start(Tween<float>{0, 1, 1}.delay(0.75), &x);
  for (int i = 0; i < 3; ++i) pool.update(0.25);
  EXPECT_FALSE(pool.contains(first));
  EXPECT_TRUE(pool.contains(last));
}

TEST(PoolModel, ATweenRetargetedAsItsDelayEndsWaitsNoMore) {
  float x = 0;
  TweenPool pool;
  const TweenId first = pool.start(Tween<float>{0, 1, 3}.delay(0.375), &x);
  for (int i = 0; i < 3; ++i) pool.update(0.125);
  pool.retarget(first, 5.F);
  pool.start(Tween<float>{0, 1, 1}, &x);
  EXPECT_FALSE(pool.contains(first));
}

} // namespace
