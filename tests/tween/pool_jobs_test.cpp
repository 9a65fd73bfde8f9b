// A pool gives the same bits, in the same order, on any job system.
#include <lissom/tween/pool.hpp>

#include <gtest/gtest.h>

#ifdef LISSOM_HAS_TBB
#include <tbb/parallel_for.h>
#endif

#include <thread>
#include <vector>

namespace {

using namespace lissom;

struct Sprite {
  float size = 0;
  Angle angle;
  Rgba8 color;
  double depth = 0;
  float glow = 0;

  friend bool operator==(const Sprite&, const Sprite&) = default;
};

struct History {
  std::vector<std::vector<Sprite>> frames;
  std::vector<std::uint32_t> finished, called; // By slot, since no two pools give the same handle.
};

template <class Update> History play(const Update& update) {
  History history;
  std::vector<Sprite> sprites(6000);
  TweenPool pool;
  pool.time_scale(Group{1}, 0.5);
  for (std::size_t i = 0; i < sprites.size(); ++i) {
    Sprite& sprite = sprites[i];
    const double duration = 0.02 + 0.001 * static_cast<double>(i % 97);
    const auto loop = static_cast<Loop>(i % 3);
    const TweenId id = pool.start(Tween{0.F, 9.F, duration, Back{duration}}.loops(2, loop), &sprite.size, Group{i % 4});
    pool.on_finish(id, [&, id, caller = std::this_thread::get_id()] {
      EXPECT_EQ(std::this_thread::get_id(), caller);
      history.called.push_back(id.slot);
      pool.start(Tween{9.F, 1.F, 0.03, Out<Bounce>{}}, &sprite.size);
    });
    pool.start(Tween{Angle{1}, Angle{6}, duration, Sine{}}.loops(forever, loop), &sprite.angle);
    pool.start(Tween{Rgba8{}, Rgba8{200, 9, 90}, duration}.delay(0.03), &sprite.color);
    if (i % 2 == 0) pool.start(Tween{0.F, 1.F, duration});
    if (i % 50 == 0) pool.start(Tween{0., 1., duration}, &sprite.depth);
    if (i % 7 == 0) pool.start(tween_to(4.F, 0.05).delay(0.03), &sprite.size);
    if (i % 11 == 0) pool.start(shake(1.F, 0.1, {.seed = i}), &sprite.size);
    if (i % 500 == 0)
      pool.start(Tween{0.F, 1.F, duration}, [&sprite, caller = std::this_thread::get_id()](float glow) {
        EXPECT_EQ(std::this_thread::get_id(), caller);
        sprite.glow = glow;
      });
  }
  for (int frame = 0; frame < 12; ++frame) {
    update(pool, 0.02);
    history.frames.push_back(sprites);
    for (const TweenId id : pool.finished()) history.finished.push_back(id.slot);
  }
  return history;
}

template <class ForEach> void expect_same_as_one_thread(const ForEach& for_each) {
  const History alone = play([](TweenPool& pool, double dt) { pool.update(dt); });
  const History shared = play([&](TweenPool& pool, double dt) { pool.update(dt, for_each); });
  EXPECT_GT(alone.called.size(), 3000U);
  EXPECT_TRUE(alone.frames == shared.frames);
  EXPECT_TRUE(alone.finished == shared.finished);
  EXPECT_TRUE(alone.called == shared.called);
}

TEST(PoolJobs, InAnyOrder) {
  expect_same_as_one_thread([](std::size_t count, const auto& job) {
    while (count > 0) job(--count);
  });
}

TEST(PoolJobs, OnThreads) {
  expect_same_as_one_thread([](std::size_t count, const auto& job) {
    ASSERT_GT(count, 1U);
    // Fixed shares, so that neighboring jobs always run on different threads.
    constexpr std::size_t thread_count = 3;
    std::vector<std::thread> threads;
    threads.reserve(thread_count);
    for (std::size_t first = 0; first < thread_count; ++first)
      threads.emplace_back([&, first] {
        for (std::size_t i = first; i < count; i += thread_count) job(i);
      });
    for (std::thread& thread : threads) thread.join();
  });
}

#ifdef LISSOM_HAS_TBB
TEST(PoolJobs, OnOneTbb) {
  expect_same_as_one_thread([](std::size_t count, const auto& job) { tbb::parallel_for(std::size_t{0}, count, job); });
}
#endif

} // namespace
