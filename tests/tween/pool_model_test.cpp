// Long random runs of every operation on a pool, against a plain vector of Tweens.
#include <lissom/curve/bake.hpp>
#include <lissom/curve/keyframes.hpp>
#include <lissom/tween/pool.hpp>

#include "support/levels.hpp"
#include "tween/pool_model.hpp"

#include <algorithm>
#include <array>
#include <memory>
#include <random>
#include <vector>

namespace {

using namespace lissom;
using test::Control, test::Modeled;

struct Point {
  float x, y, z;
};

struct Settings {
  unsigned seed;
  bool on_a_grid;    // Times that are exact in binary land right on the ends of plays.
  std::size_t bytes; // That the targets share; fewer make more of them overlap.
  int starts;        // In each frame.
  int frames;
};

class Model {
public:
  explicit Model(const Settings& settings)
      : settings_(settings), random_(settings.seed), memory_(settings.bytes + 512), expected_(memory_) {
    for (int i = 0; i < 70; ++i) // More than get a bucket each.
      tables_.emplace_back(Keyframes::from({{0, 0}, Key::smooth(0.5, i / 50.), {1, 1}}).value());
    tables_.emplace_back(bake([](double t) { return t * t * (2 - t); }).value());
  }

  void run() {
    for (int frame = 0; frame < settings_.frames && !testing::Test::HasFailure(); ++frame) {
      SCOPED_TRACE(testing::Message() << "seed " << settings_.seed << ", frame " << frame);
      for (int i = 0; i < settings_.starts; ++i) start();
      for (int i = 0; i < settings_.starts; ++i) operate();
      update(seconds(0.125));
    }
    EXPECT_GT(callbacks_run_, 20);
  }

private:
  struct Entry {
    std::unique_ptr<Modeled> tween;
    TweenId id;
    std::size_t group;
    int callback = 0;   // The number of the one that should run.
    bool ended = false; // Finished in this update.
  };

  struct GroupSettings {
    double scale = 1;
    bool paused = false;
  };

  std::size_t below(std::size_t count) { return random_() % count; }
  bool one_in(std::size_t count) { return below(count) == 0; }
  float unit() { return static_cast<float>(below(1 << 20)) / (1 << 20); }
  double seconds(double most) { return most * (settings_.on_a_grid ? static_cast<float>(below(9)) / 8 : unit()); }
  double scale() { return std::array{0., 0.5, 1., 1., 2.}[below(5)]; }

  AnyCurve curve() {
    const double knob = static_cast<double>(below(40)) / 40;
    switch (below(14)) {
    case 0: return Out<Bounce>{};
    case 1: return InOut<Sine>{};
    case 2: return OutIn{Out<Expo>{}};
    case 3: return Out{Back{3 * knob}};
    case 4: return InOut{Elastic{1 + knob, 0.3 + knob}};
    case 5: return CubicBezier{0.1 + 0.8 * knob, -0.2, 0.6, 1.3};
    case 6: return Out{InOut{Power{1 + 3 * knob}}};
    case 7: return SpringCurve{knob - 0.4};
    case 8:
    case 9: return tables_[below(tables_.size())];
    case 10: return Out{tables_[below(tables_.size())]};
    default: return Quad{};
    }
  }

  template <class T, class C> Tween<T, C> tween_of(const C& curve, bool for_array) {
    const double duration = settings_.on_a_grid ? 0.125 * (1 << below(4)) : 0.05 + seconds(1);
    Tween<T, C> tween{test::value_from<T>(unit()), test::value_from<T>(unit()), !for_array && one_in(25) ? 0 : duration,
                      curve};
    if (one_in(3)) tween.delay(seconds(0.5));
    if (one_in(2))
      tween.loops(!for_array && one_in(8) ? forever : 1 + static_cast<int>(below(3)), static_cast<Loop>(below(3)));
    if (for_array) return tween;
    if (one_in(6)) tween.update(seconds(1));
    if (one_in(12)) tween.reverse();
    if (one_in(12)) tween.time_scale(scale());
    if (one_in(30)) tween.pause();
    if (one_in(30)) tween.retarget_smoothly(test::value_from<T>(unit()));
    return tween;
  }

  template <class T, class C> void start(const C& curve) {
    const bool is_array = one_in(12);
    std::byte* target = !is_array && one_in(8) ? nullptr : &memory_[below(settings_.bytes / alignof(T)) * alignof(T)];
    const std::size_t group = one_in(3) ? below(groups_.size()) : 0;
    const auto tween = tween_of<T>(curve, is_array);
    Entry entry{nullptr, {}, group};
    if (is_array) {
      const std::span values{reinterpret_cast<T*>(target), below(30)};
      const double stagger = seconds(0.0625);
      entry.tween = std::make_unique<test::ModeledArray<T, C>>(tween, values, stagger);
      entry.id = pool_.start(tween, values, Stagger{stagger}, Group{group});
    } else {
      entry.tween = std::make_unique<test::ModeledTween<T, C>>(tween, target);
      entry.id = pool_.start(tween, reinterpret_cast<T*>(target), Group{group});
    }
    forget([&](const Entry& old) { return !old.ended && old.tween->overlaps(*entry.tween); });
    entries_.push_back(std::move(entry));
    if (one_in(4)) set_callback(entries_.back());
  }

  void start() {
    switch (below(16)) {
    case 0: return start<std::array<float, 2>>(curve());
    case 1: return start<Point>(curve());
    case 2: return start<Color>(curve());
    case 3: return start<Rgba8>(curve());
    case 4: return start<Angle>(curve());
    case 5: return start<double>(curve());
    case 6: return start<float>([](float t) { return t * (2 - t); });
    default: return start<float>(curve());
    }
  }

  template <class Which> std::size_t forget(const Which& which) {
    return std::erase_if(entries_, [&](const Entry& entry) {
      if (!which(entry)) return false;
      stale_ = entry.id;
      return true;
    });
  }
  std::size_t forget_id(TweenId id) {
    return forget([id](const Entry& entry) { return entry.id == id; });
  }

  void set_callback(Entry& entry) {
    entry.callback = ++callbacks_set_;
    EXPECT_TRUE(pool_.on_finish(entry.id, [this, id = entry.id, number = entry.callback] {
      check_writes();
      const auto due = [&](const Entry& other) { return other.id == id && other.ended && other.callback == number; };
      EXPECT_EQ(forget(due), 1U);
      ++callbacks_run_;
      one_in(2) ? start() : operate();
    }));
  }

  void operate() {
    if (one_in(10)) return operate_on_group(1 + below(groups_.size() - 1));
    if (one_in(5000)) {
      pool_.clear();
      entries_.clear();
      groups_.fill({});
      return;
    }
    if (one_in(500)) return pool_.reserve(pool_.size() * 2, 1 + below(4));
    if (one_in(10) || entries_.empty()) return expect_stale(stale_);
    Entry& entry = entries_[below(entries_.size())];
    const TweenId id = entry.id;
    if (entry.ended) { // Only a callback that has yet to run can be cancelled.
      EXPECT_FALSE(pool_.contains(id) || pool_.finish(id) || pool_.seek(id, 0));
      EXPECT_TRUE(pool_.cancel(id) || entry.callback == 0);
      return (void)forget_id(id);
    }
    const auto control = static_cast<Control>(below(test::control_count + 2));
    if (control == Control{test::control_count}) return set_callback(entry);
    if (control > Control{test::control_count}) {
      EXPECT_TRUE(pool_.cancel(id));
      return (void)forget_id(id);
    }
    const double number = control == Control::scale ? scale() : control == Control::seek ? seconds(2) : unit();
    entry.tween->apply(control, number);
    entry.ended = control == Control::finish;
    if (control == Control::finish || control == Control::seek) unchecked_.push_back(entry.tween.get());
    const bool has_callback = entry.callback != 0;
    EXPECT_TRUE(entry.tween->apply(control, number, pool_, id));
    check_writes();
    if (control != Control::finish) return;
    EXPECT_EQ(forget_id(id), has_callback ? 0U : 1U);
  }

  void operate_on_group(std::size_t group) {
    if (one_in(20)) {
      const std::size_t cancelled = pool_.cancel(Group{group});
      const std::size_t members = forget([group](const Entry& entry) { return entry.group == group; });
      EXPECT_TRUE(cancelled == members || (updating_ && cancelled < members));
      groups_[group] = {};
    } else if (one_in(2)) {
      pool_.time_scale(Group{group}, groups_[group].scale = scale());
    } else {
      groups_[group].paused = one_in(3);
      groups_[group].paused ? pool_.pause(Group{group}) : pool_.resume(Group{group});
    }
  }

  void expect_stale(TweenId id) {
    if (updating_) return; // A finished tween keeps its handle until its turn comes.
    EXPECT_FALSE(pool_.contains(id) || pool_.cancel(id) || pool_.finish(id) || pool_.pause(id) || pool_.reverse(id) ||
                 pool_.seek(id, 0) || pool_.retarget(id, 1.F) || pool_.value<float>(id) || pool_.time(id) ||
                 pool_.on_finish(id, [] { ADD_FAILURE(); }));
  }

  /// The tweens that should have written have, and no other byte has changed.
  void check_writes() {
    if (unchecked_.empty()) return;
    for (const Modeled* tween : std::exchange(unchecked_, {})) {
      tween->check_target();
      if (!tween->target.empty())
        std::ranges::copy(tween->target, expected_.begin() + (tween->target.data() - memory_.data()));
    }
    EXPECT_EQ(std::memcmp(memory_.data(), expected_.data(), memory_.size()), 0);
  }

  void update(double dt) {
    std::vector<TweenId> finished;
    for (Entry& entry : entries_) {
      const GroupSettings& group = groups_[entry.group];
      entry.ended = entry.tween->update(group.paused || group.scale == 0 ? -1 : dt * group.scale);
      if (entry.ended) finished.push_back(entry.id);
      unchecked_.push_back(entry.tween.get());
    }
    updating_ = true;
    pool_.update(dt);
    updating_ = false;
    check_writes();
    EXPECT_TRUE(std::ranges::is_permutation(finished, pool_.finished()));
    forget([](const Entry& entry) { return entry.ended && entry.callback == 0; });
    ASSERT_EQ(pool_.size(), entries_.size());
    for (const Entry& entry : entries_)
      if (one_in(8)) entry.tween->check_queries(pool_, entry.id, groups_[entry.group].paused);
  }

  Settings settings_;
  std::mt19937 random_;
  std::vector<std::byte> memory_, expected_;
  std::vector<AnyCurve> tables_;
  std::vector<Entry> entries_;
  std::vector<const Modeled*> unchecked_;
  std::array<GroupSettings, 5> groups_;
  TweenId stale_;
  int callbacks_set_ = 0, callbacks_run_ = 0;
  bool updating_ = false;
  TweenPool pool_;
};

/// Run with --gtest_shuffle --gtest_repeat=N for other seeds.
unsigned first_seed() {
  return GTEST_FLAG_GET(shuffle) ? 100 * static_cast<unsigned>(testing::UnitTest::GetInstance()->random_seed()) : 0;
}

TEST(PoolModel, MatchesPlainTweensOnCrowdedTargets) {
  unsigned seed = first_seed();
  test::on_every_level([&] {
    for (const bool on_a_grid : {true, false}) Model({++seed, on_a_grid, 1024, 4, 1200}).run();
  });
}

TEST(PoolModel, MatchesPlainTweensInTheThousands) {
  unsigned seed = first_seed() + 50;
  test::on_every_level([&] {
    ++seed;
    Model({seed, seed % 2 == 0, 1 << 17, 130, 40}).run();
  });
}

} // namespace
