// How a pool's tweens end: callbacks, coroutines, and the lifetime of the pool itself.
#include <lissom/tween/await.hpp>
#include <lissom/tween/timeline.hpp>

#include "tween/pool_fixture.hpp"

#include <algorithm>
#include <cmath>
#include <coroutine>
#include <cstdlib>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace {

using namespace lissom;
using namespace lissom::test;

// Callbacks.

TEST_F(Pool, RunsCallbacksInTheOrderOfItsListAfterAllWrites) {
  std::vector<float> values(1000);
  std::vector<TweenId> called;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const TweenId id =
        pool.start(Tween<float>{0, 1, i % 9 == 0 ? 0 : 1, Back{static_cast<double>(i % 30)}}, &values[i]);
    pool.on_finish(id, [&, id] {
      EXPECT_EQ(std::ranges::count(values, 1.F), 1000);
      called.push_back(id);
      // The pool has to grow.
      pool.start(ramp(9));
      pool.start(ramp(9));
    });
  }
  pool.update(1);
  EXPECT_EQ(called.size(), values.size());
  EXPECT_TRUE(std::ranges::equal(called, pool.finished()));
  EXPECT_EQ(pool.size(), 2000U);
}

TEST_F(Pool, LetsACallbackClearIt) {
  for (float* target : {&x, &y})
    pool.on_finish(pool.start(ramp(1), target), [&] {
      ++calls;
      pool.clear();
      pool.start(ramp(1, 8), &z);
    });
  pool.start(ramp(9), &z);
  pool.update(1);
  pool.update(0.5);
  EXPECT_EQ(xyz(), (Three{1.F, 1.F, 4.F}));
  EXPECT_EQ(calls, 1);
}

TEST_F(Pool, DestroysCallbacksThatCallIt) {
  const auto owned = std::make_shared<int>();
  const auto start_pair = [&] {
    const TweenId id = pool.start(ramp(1), &x);
    pool.on_finish(id, [owned, other = ScopedTween(pool, pool.start(ramp(9), &y))] {});
    return id;
  };
  pool.cancel(start_pair());
  EXPECT_TRUE(pool.empty());
  start_pair();
  pool.update(1);
  EXPECT_TRUE(pool.empty());
  start_pair();
  pool.clear();
  EXPECT_EQ(owned.use_count(), 1);
}

TEST_F(Pool, GivesTheTimeLeftOverToATweenThatACallbackStarts) {
  on_both_paths([&] {
    pool.on_finish(start(ramp(1), &x), [&] { start(Tween{1000.F, 2000.F, 1}, &x); });
    pool.update(1.5);
    EXPECT_EQ(x, 1500);
    pool.update(0.25);
    EXPECT_EQ(x, 1750);
  });
}

TEST_F(Pool, CountsTheTimeLeftOverInTheCallersSeconds) {
  on_both_paths([&] {
    pool.time_scale(Group{1}, 2);
    pool.on_finish(start(ramp(1).time_scale(2), &x, Group{1}), [&] {
      start(ramp(1), &y);
      pool.start(tween_by(8.F, 1), &z);
    });
    pool.update(1);
    EXPECT_EQ(xyz(), (Three{1, 0.75F, 5}));
  });
}

TEST_F(Pool, KeepsAChainOfCallbacksOnTimeAtAnyFrameRate) {
  const std::function<void()> beat = [&] {
    ++calls;
    pool.on_finish(pool.start(ramp(0.1), &x), beat);
  };
  for (const int steps : {1, 7, 600}) {
    calls = 0;
    beat();
    for (int step = 0; step < steps; ++step) pool.update(10.05 / steps);
    EXPECT_EQ(calls, 101) << steps;
    EXPECT_NEAR(x, 0.5, 1e-4) << steps;
    pool.clear();
  }
}

TEST_F(Pool, BreaksOffAChainThatTakesNoTime) {
  const std::function<void()> again = [&] {
    if (++calls < 100'000) pool.wait(0, again);
  };
  pool.wait(0, again);
  pool.update(1);
  EXPECT_NEAR(calls, 1000, 1);
  EXPECT_EQ(pool.size(), 1U);
}

TEST_F(Pool, Waits) {
  const TweenId id = pool.wait(1, [&] { x = 7; }, Group{1});
  for (const double none : {0., -1., std::nan("")}) counted(pool.wait(none));
  counted(pool.wait(math::infinity, Group{1}));
  pool.time_scale(Group{1}, 0.5);
  pool.update(1.5);
  EXPECT_EQ(calls, 3);
  EXPECT_EQ(pool.progress(id), 0.75);
  EXPECT_EQ(x, -1);
  pool.update(0.5);
  EXPECT_EQ(x, 7);
  pool.update(math::infinity);
  EXPECT_EQ(pool.cancel(Group{1}), 1U);
}

TEST_F(Pool, ReplacesACallbackWithoutRunningIt) {
  const TweenId finishing = counted(pool.wait(1));
  const TweenId cancelled = counted(pool.wait(1));
  EXPECT_TRUE(pool.on_finish(finishing, [&] { x = 1; }));
  EXPECT_TRUE(pool.on_cancel(cancelled, [&] { y = 2; }));
  pool.finish(finishing);
  pool.cancel(cancelled);
  EXPECT_FALSE(pool.on_cancel(cancelled, [&] { z = 3; }));
  EXPECT_EQ(xyz(), (Three{1, 2, -1}));
  EXPECT_EQ(calls + cancels, 0);
}

/// The ways up to `seek` finish a tween, and the others cancel it.
enum class Way { update, finish, seek, cancel, group, clear, scope, assignment };

void end_all(TweenPool& pool, std::span<const TweenId> ids, Group group, Way way) {
  for (const TweenId id : ids) {
    if (way == Way::finish) pool.finish(id);
    if (way == Way::seek) pool.seek(id, 9);
    if (way == Way::cancel) pool.cancel(id);
    if (way == Way::scope) static_cast<void>(ScopedTween(pool, id));
  }
  if (way == Way::update) pool.update(9);
  if (way == Way::seek) pool.update(0);
  if (way == Way::group) pool.cancel(group);
  if (way == Way::clear) pool.clear();
  if (way == Way::assignment) pool = TweenPool();
}

TEST_F(Pool, EndsEveryKindOfTweenExactlyOnce) {
  Three values{};
  float waiting = 0;
  const auto set = [](float /*value*/) {};
  for (const Way way :
       {Way::update, Way::finish, Way::seek, Way::cancel, Way::group, Way::clear, Way::scope, Way::assignment}) {
    SCOPED_TRACE(static_cast<int>(way));
    calls = cancels = 0;
    const Group group{1};
    const std::array ids{pool.start(ramp(1), &x, group),
                         pool.start(ramp(1), group),
                         pool.start(ramp(1), set, group),
                         pool.start(tween_to(1.F, 1).delay(1), &waiting, group),
                         pool.start(tween_by(1.F, 1), &y, group),
                         pool.start(punch(1.F, 1), &y, group),
                         pool.start(ramp(1), values, Stagger{0.1}, group),
                         pool.start(std::move(Timeline().then(ramp(1), &z)), group),
                         pool.wait(1, group)};
    for (const TweenId id : ids) counted(id);
    pool.update(0.5);
    end_all(pool, ids, group, way);
    EXPECT_TRUE(pool.empty());
    for (const TweenId id : ids) EXPECT_FALSE(pool.cancel(id) || pool.finish(id));
    EXPECT_EQ(calls, way <= Way::seek ? 9 : 0);
    EXPECT_EQ(cancels, way <= Way::seek ? 0 : 9);
  }
}

TEST_F(Pool, CancelsATweenWhoseFinishCallbackHasYetToRun) {
  const std::array ids{counted(pool.start(ramp(1), &x)), counted(pool.start(ramp(1), &y))};
  for (const TweenId id : ids)
    pool.on_finish(id, [&] {
      ++calls;
      for (const TweenId each : ids) pool.cancel(each);
    });
  pool.update(1);
  EXPECT_EQ(calls, 1);
  EXPECT_EQ(cancels, 1);
}

TEST_F(Pool, LetsACancelCallbackStartTweensDuringATakeover) {
  pool.on_cancel(pool.start(ramp(1), &x), [&] {
    for (int i = 0; i < 500; ++i) pool.start(ramp(1)); // The pool has to grow.
    pool.start(ramp(1, 4), &y);
  });
  const TweenId id = pool.start(ramp(1, 8), &x);
  pool.update(0.5);
  EXPECT_EQ(xyz(), (Three{4, 2, -1}));
  EXPECT_EQ(pool.value<float>(id), 4);
}

TEST_F(Pool, KeepsItsListOfFinishedTweensWhileMoreStart) {
  std::vector<TweenId> ids(10);
  for (TweenId& id : ids) id = pool.start(ramp(1));
  pool.update(1);
  std::vector<TweenId> read;
  for (const TweenId id : pool.finished()) {
    read.push_back(id);
    for (int i = 0; i < 300; ++i) pool.start(ramp(1));
    pool.reserve(2 * pool.size());
  }
  EXPECT_TRUE(std::ranges::is_permutation(read, ids));
}

TEST_F(Pool, LetsASetterCallIt) {
  TweenId own;
  const TweenId other = counted(pool.start(ramp(1), &y));
  own = counted(pool.start(ramp(1), [&, text = std::string(99, 'a')](float value) {
    for (int i = 0; i < 500; ++i) pool.start(ramp(9));
    pool.cancel(other);
    pool.cancel(own);
    x = value * static_cast<float>(std::ranges::count(text, 'a'));
  }));
  pool.update(0.5);
  pool.update(0.5);
  EXPECT_EQ(x, 49.5F);
  EXPECT_EQ(cancels, 2);
  EXPECT_EQ(pool.size(), 500U);
}

// Lifetimes.

TEST_F(Pool, CancelsAScopedTween) {
  {
    ScopedTween kept(pool, pool.start(ramp(1), &x));
    ScopedTween replaced(pool, pool.start(ramp(1), &y));
    replaced = std::move(kept);
    EXPECT_EQ(pool.size(), 1U);
    EXPECT_TRUE(pool.contains(replaced.id()));
    ScopedTween(pool, pool.start(ramp(1), &z)).release();
  }
  pool.update(1);
  EXPECT_EQ(xyz(), (Three{-1.F, -1.F, 1.F}));
}

TEST_F(Pool, LetsAScopedTweenOutliveIt) {
  {
    ScopedTween scoped;
    TweenPool brief;
    scoped = ScopedTween(brief, brief.start(ramp(1), &x));
    brief.on_cancel(scoped.id(), [&] { ++cancels; });
  }
  EXPECT_EQ(cancels, 1);
}

TEST_F(Pool, TakesItsTweensAlongWhenMovedAndCanBeUsedAgain) {
  const TweenId id = counted(pool.start(ramp(1), &x));
  ScopedTween scoped(pool, id);
  TweenPool other = std::move(pool);
  EXPECT_TRUE(pool.empty() && pool.finished().empty());
  EXPECT_FALSE(pool.contains(id) || pool.cancel(id));
  pool.update(1);
  pool.start(ramp(1), &y);
  pool.update(0.25);
  other.update(0.5);
  EXPECT_EQ(xyz(), (Three{0.5F, 0.25F, -1}));
  EXPECT_EQ(other.value<float>(id), x);
  scoped = {};
  EXPECT_TRUE(other.empty());
  EXPECT_EQ(pool.size(), 1U);
  EXPECT_EQ(cancels, 1);
}

TEST_F(Pool, EndsItsOwnTweensWhenAssigned) {
  TweenPool other;
  const TweenId own = counted(pool.start(ramp(1), &x));
  const TweenId moved = other.start(ramp(1), &y);
  pool = std::move(other);
  EXPECT_EQ(cancels, 1);
  EXPECT_TRUE(pool.contains(moved) && !pool.contains(own));
  other.update(1); // NOLINT(bugprone-use-after-move)
  pool.update(0.5);
  EXPECT_EQ(xyz(), (Three{-1, 0.5F, -1}));
}

TEST_F(Pool, TouchesNoTargetAsItDies) {
  {
    TweenPool brief;
    brief.start(ramp(1), &x);
    brief.start(tween_by(8.F, 1), &y);
    brief.on_cancel(brief.start(punch(1.F, 1), &z), [&] { ++cancels; });
    brief.update(0.5);
    x = y = z = 99;
  }
  EXPECT_EQ(xyz(), (Three{99, 99, 99}));
  EXPECT_EQ(cancels, 1);
}

TEST_F(Pool, LetsUserCodeReplaceOrDestroyIt) {
  enum class From { finish_in_update, finish, cancel, takeover, setter, cue };
  for (const bool destroys : {false, true}) {
    for (const From from :
         {From::finish_in_update, From::finish, From::cancel, From::takeover, From::setter, From::cue}) {
      SCOPED_TRACE(testing::Message() << "destroys " << destroys << ", from " << static_cast<int>(from));
      calls = cancels = 0;
      auto owner = std::make_unique<TweenPool>();
      TweenPool& doomed = *owner;
      const auto act = [&] {
        ++calls;
        if (destroys)
          owner.reset();
        else
          *owner = TweenPool();
      };
      doomed.on_cancel(doomed.start(ramp(9), &y), [&] { ++cancels; });
      const TweenId id = doomed.start(ramp(1), &x);
      if (from <= From::finish) doomed.on_finish(id, act);
      if (from == From::cancel || from == From::takeover) doomed.on_cancel(id, act);
      if (from == From::setter) doomed.start(ramp(9), [act](float /*value*/) { act(); });
      if (from == From::cue) doomed.start(std::move(Timeline().wait(0.5).cue(act).wait(9)));

      if (from == From::finish)
        doomed.finish(id);
      else if (from == From::cancel)
        doomed.cancel(id);
      else if (from == From::takeover)
        doomed.start(ramp(1), &x);
      else
        doomed.update(1);
      EXPECT_EQ(calls, 1);
      EXPECT_EQ(cancels, 1);
      EXPECT_TRUE(destroys || owner->empty());
    }
  }
}

// Coroutines.

/// Runs at once, and is destroyed with its owner.
class Script {
public:
  // NOLINTBEGIN(readability-convert-member-functions-to-static): the compiler calls them on an object
  struct promise_type {
    Script get_return_object() { return Script(std::coroutine_handle<promise_type>::from_promise(*this)); }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() { std::abort(); }
  };
  // NOLINTEND(readability-convert-member-functions-to-static)

  Script(Script&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
  ~Script() { destroy(); }

  void destroy() {
    if (handle_) std::exchange(handle_, {}).destroy();
  }
  [[nodiscard]] bool is_done() const { return handle_.done(); }

private:
  explicit Script(std::coroutine_handle<> handle) : handle_(handle) {}

  std::coroutine_handle<> handle_;
};

/// Adds F to the log if the tween finishes, and C if it is cancelled.
Script note_end(TweenPool& pool, TweenId id, std::string& log) {
  const bool has_finished = co_await Ended{pool, id};
  log += has_finished ? 'F' : 'C';
}

Script there_and_back(TweenPool& pool, float& x) {
  co_await Ended{pool, pool.start(ramp(1, 8), &x)};
  co_await Ended{pool, pool.wait(1)};
  co_await Ended{pool, pool.start(tween_to(0.F, 1), &x)};
}

Script note_both(TweenPool& pool, TweenId first, TweenId second, std::string& log) {
  for (const TweenId id : {first, second}) {
    const bool has_finished = co_await Ended{pool, id};
    log += has_finished ? 'F' : 'C';
  }
}

TEST_F(Pool, TellsAWaiterOfTwoTweensThatFinishTogether) {
  on_both_paths([&] {
    std::string log;
    const TweenId first = start(ramp(1), &x);
    const Script script = note_both(pool, first, start(ramp(1), &y), log);
    pool.update(1);
    EXPECT_EQ(log, "FF");
  });
}

TEST_F(Pool, ResumesEveryWaiterAfterTheCallback) {
  std::string log;
  const TweenId id = pool.start(ramp(1), &x);
  const Script first = note_end(pool, id, log);
  pool.on_finish(id, [&] { log += '.'; });
  const Script second = note_end(pool, id, log);
  pool.update(0.5);
  EXPECT_EQ(log, "");
  pool.update(0.5);
  EXPECT_EQ(log, ".FF");
}

TEST_F(Pool, LeavesNoWaiterHanging) {
  std::string log;
  const TweenId id = pool.wait(1);
  const Script cancelled = note_end(pool, id, log);
  pool.cancel(id);
  EXPECT_EQ(log, "C");
  const Script stale = note_end(pool, id, log);
  EXPECT_EQ(log, "CC");
  const Script taken_over = note_end(pool, pool.start(ramp(1), &x), log);
  pool.start(ramp(1), &x);
  EXPECT_EQ(log, "CCC");
  auto brief = std::make_unique<TweenPool>();
  const Script orphan = note_end(*brief, brief->wait(1), log);
  brief.reset();
  EXPECT_EQ(log, "CCCC");
}

TEST_F(Pool, ForgetsAWaiterThatIsDestroyed) {
  std::string log;
  const TweenId id = pool.wait(1);
  Script early = note_end(pool, id, log);
  const Script kept = note_end(pool, id, log);
  Script late = note_end(pool, id, log);
  early.destroy();
  pool.on_finish(id, [&] { late.destroy(); });
  for (int i = 0; i < 500; ++i) pool.wait(9); // The pool has to grow.
  pool.update(1);
  EXPECT_EQ(log, "F");
}

TEST_F(Pool, KeepsAScriptOnTimeAtAnyFrameRate) {
  for (const int steps : {1, 4, 100}) {
    const Script script = there_and_back(pool, x);
    for (int step = 0; step < steps; ++step) pool.update(2.25 / steps);
    EXPECT_NEAR(x, 6, 1e-5) << steps;
    EXPECT_FALSE(script.is_done());
    pool.update(0.75);
    EXPECT_TRUE(script.is_done());
  }
}

} // namespace
