#include <lissom/curve/bake.hpp>
#include <lissom/tween/pool.hpp>
#include <lissom/tween/timeline.hpp>

#include "support/allocations.hpp"

#include <gtest/gtest.h>

#include <array>
#include <new>
#include <vector>

namespace {

using namespace lissom;

/// Serves from one buffer, so that any use of the global heap is the pool's own.
class CountingResource : public std::pmr::memory_resource {
public:
  std::size_t allocations = 0, bytes_in_use = 0, bytes_ever = 0;

private:
  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    ++allocations;
    bytes_in_use += bytes;
    bytes_ever += bytes;
    return arena_.allocate(bytes, alignment);
  }
  void do_deallocate(void* /*memory*/, std::size_t bytes, std::size_t /*alignment*/) override { bytes_in_use -= bytes; }
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  std::vector<std::byte> buffer_ = std::vector<std::byte>(std::size_t{32} << 20);
  std::pmr::monotonic_buffer_resource arena_{buffer_.data(), buffer_.size(), std::pmr::null_memory_resource()};
};

Tween<float> mixed_tween(std::size_t index, double duration) {
  const std::array<AnyCurve, 8> curves{Linear{},    Quad{},      Out<Cubic>{},   InOut<Sine>{},
                                       Out<Expo>{}, Out<Back>{}, Out<Elastic>{}, Out<Bounce>{}};
  return {0, 1, duration, curves[index % curves.size()]};
}

double bytes_per_tween(std::size_t count, bool reserves) {
  CountingResource memory;
  std::vector<float> values(count);
  TweenPool pool(&memory);
  if (reserves) pool.reserve(count);
  for (std::size_t i = 0; i < count; ++i) pool.start(mixed_tween(i, 1), &values[i]);
  pool.update(1);
  return static_cast<double>(memory.bytes_in_use) / static_cast<double>(count);
}

TEST(PoolMemory, IsAtMost80BytesForAFloatTween) {
  for (const std::size_t count : {65'536U, 65'537U, 100'000U}) EXPECT_LE(bytes_per_tween(count, true), 80) << count;
  EXPECT_LE(bytes_per_tween(65'536, false), 80);
}

TEST(PoolMemory, IsAtMostHalfAsMuchAgainWithoutReserve) { EXPECT_LE(bytes_per_tween(65'537, false), 120); }

TEST(PoolMemory, IsEnoughAfterReserve) {
  CountingResource memory;
  std::vector<float> values(5000);
  TweenPool pool(&memory);
  pool.reserve(values.size());
  const std::size_t reserved = memory.allocations;
  for (std::size_t frame = 0; frame < 40; ++frame) {
    for (std::size_t i = frame % 3; i < values.size(); i += 3)
      pool.start(mixed_tween(frame < 20 ? i : frame, 0.01 * static_cast<double>(i % 7 + 1)), &values[i]);
    pool.update(0.016);
  }
  EXPECT_EQ(memory.allocations, reserved);
}

TEST(PoolMemory, GrowsGeometricallyUnderManySmallReserves) {
  CountingResource memory;
  std::vector<float> values(10'000);
  TweenPool pool(&memory);
  for (float& value : values) {
    pool.reserve(pool.size() + 1);
    pool.start(mixed_tween(0, 1), &value);
  }
  EXPECT_LT(memory.bytes_ever, 8 * memory.bytes_in_use);
}

/// Starts every kind of tween, and uses every feature, that needs memory.
class Workload {
public:
  void play_frame(TweenPool& pool, std::size_t frame) {
    for (std::size_t i = 0; i < floats_.size(); ++i) {
      const Group group{1 + (frame * 7 + i) % 1000};
      const double knob = static_cast<double>((i + frame) % 100) / 50;
      const TweenId id = i % 2 == 0 ? pool.start(Tween{0.F, 1.F, 0.02, Back{knob}}, &floats_[i], group)
                                    : pool.start(Tween{0.F, 1.F, 0.02, table_}, &floats_[i]);
      pool.on_finish(id, [this, padding = std::array<double, 20>{1}] { finishes += padding[0]; });
      if (i % 5 == 0) pool.retarget_smoothly(id, 2.F);
      if (i % 7 == 0) pool.time_scale(id, 2);
      if (i % 11 == 0) pool.start(punch(1.F, 0.02), &floats_[i]);
      if (i % 13 == 0) pool.on_cancel(pool.start(tween_to(3.F, 0.005).delay(0.025), &floats_[i]), [] {});
    }
    pool.start(Tween{0., 1., 0.02, [](double t) { return t; }}, &wide_);
    pool.start(Tween{Rgba8{}, Rgba8{9, 9, 9}, 0.02}, colors_, Stagger{0.001});
    pool.update(0.016);
    pool.update(0.016);
  }

  double finishes = 0;

private:
  AnyCurve table_ = bake([](double t) { return t * t; }).value();
  std::array<float, 300> floats_{};
  std::array<Rgba8, 50> colors_{};
  double wide_ = 0;
};

TEST(PoolMemory, StopsGrowingUnderAnyMixOfFeatures) {
  CountingResource memory;
  Workload workload;
  TweenPool pool(&memory);
  for (std::size_t frame = 0; frame < 10; ++frame) workload.play_frame(pool, frame);
  const std::size_t warm = memory.allocations;
  for (std::size_t frame = 10; frame < 200; ++frame) workload.play_frame(pool, frame);
  EXPECT_EQ(memory.allocations, warm);
  EXPECT_EQ(workload.finishes, 200 * 300);
}

TEST(PoolMemory, ComesFromItsResourceAndGoesBack) {
  CountingResource memory;
  CountingResource fallback;
  Workload workload;
  std::pmr::memory_resource* original = std::pmr::set_default_resource(&fallback);
  EXPECT_EQ(test::allocations_in([&] {
              TweenPool pool(&memory);
              for (std::size_t frame = 0; frame < 5; ++frame) workload.play_frame(pool, frame);
            }),
            0U);
  std::pmr::set_default_resource(original);
  EXPECT_EQ(fallback.allocations, 0U);
  EXPECT_GT(memory.allocations, 0U);
  EXPECT_EQ(memory.bytes_in_use, 0U);
}

TEST(PoolMemory, IsNotAllocatedByAnUpdate) {
  CountingResource memory;
  TweenPool pool(&memory);
  for (std::size_t i = 0; i < 3000; ++i) pool.start(mixed_tween(i, i % 4 == 0 ? 0 : 1).loops(3, Loop::replay));
  const std::size_t started = memory.allocations;
  const auto update_twice = [&] {
    pool.update(1.5);
    pool.update(1.5);
  };
  EXPECT_EQ(test::allocations_in(update_twice), 0U);
  EXPECT_EQ(memory.allocations, started);
  EXPECT_TRUE(pool.empty());
}

TEST(PoolMemory, IsNotAllocatedAsTweensTakeOverChangePathOrEnd) {
  using Pair = std::array<float, 2>;
  CountingResource memory;
  std::vector<Pair> places(700);
  int endings = 0;
  TweenPool pool(&memory);
  const auto count = [&](TweenId id) {
    pool.on_finish(id, [&] { ++endings; });
    pool.on_cancel(id, [&] { ++endings; });
    return id;
  };
  for (std::size_t i = 0; i < places.size(); ++i) {
    Pair& place = places[i];
    const TweenId whole = count(pool.start(Tween<Pair>{{0, 0}, {1, 1}, 1}, &place));
    if (i % 2 == 0) pool.retarget_smoothly(whole, Pair{2, 2});
    count(pool.start(mixed_tween(i, 1).delay(0.25), place.data()));
    count(pool.start(tween_to(3.F, 1).delay(0.5), place.data()));
    count(pool.start(tween_by(1.F, 0.5).delay(0.25), &place[1]));
    count(pool.start(punch(1.F, 1), place.data()));
    count(pool.start(mixed_tween(i, 9), [](float value) { return value < 0.1F; }));
    Timeline timeline(&memory);
    timeline.wait(1).cue([] {});
    count(pool.start(std::move(timeline)));
  }
  const std::size_t started = memory.allocations;
  const auto play = [&] {
    for (int frame = 0; frame < 100; ++frame) pool.update(0.1);
  };
  EXPECT_EQ(test::allocations_in(play), 0U);
  EXPECT_EQ(memory.allocations, started);
  EXPECT_EQ(endings, 7 * 700);
}

/// Throws once it has served its budget.
class FailingResource : public std::pmr::memory_resource {
public:
  static constexpr int plenty = 1 << 30;
  int budget = plenty;
  std::size_t bytes_in_use = 0;

private:
  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    if (budget == 0) throw std::bad_alloc();
    --budget;
    bytes_in_use += bytes;
    return std::pmr::new_delete_resource()->allocate(bytes, alignment);
  }
  void do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) override {
    bytes_in_use -= bytes;
    std::pmr::new_delete_resource()->deallocate(memory, bytes, alignment);
  }
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

/// A pool with a tween on each of the first `count` values, at a quarter of its way.
struct Scene {
  explicit Scene(std::size_t count) : values(count + 2) {
    for (std::size_t i = 0; i < count; ++i) last = pool.start(mixed_tween(0, 1), &values[i]);
    pool.update(0.25);
  }

  /// Makes one of the calls that may need memory.
  void call(int which) {
    const auto tween = mixed_tween(3, 2);
    const auto callback = [this, padding = std::array<double, 99>{1}] { calls += padding[0]; };
    float* taken = values.data();
    switch (which) {
    case 0: pool.start(tween, taken); break;
    case 1: pool.start(tween, &values.back(), Group{1}); break;
    case 2: pool.start(tween_to(5.F, 1).delay(0.125), taken); break;
    case 3: pool.start(mixed_tween(3, 0), taken); break;
    case 4: pool.start(punch(1.F, 1), taken); break;
    case 5: pool.start(tween, values, Stagger{0.1}); break;
    case 6: pool.start(tween, std::array{taken, taken + 1}, Stagger{0.1}); break;
    case 7: pool.start(std::move(Timeline().wait(1)), Group{1}); break;
    case 8: pool.wait(0.125, callback, Group{1}); break;
    case 9: pool.on_finish(last, callback); break;
    case 10: pool.retarget_smoothly(last, 5.F); break;
    case 11: pool.time_scale(last, 2); break;
    case 12: pool.pause(last); break;
    case 13: pool.pause(Group{1}); break;
    default: pool.reserve(1000, 4);
    }
  }
  static constexpr int call_count = 15;

  bool throws_in(int which, int budget) {
    bool has_thrown = false;
    memory.budget = budget;
    try {
      call(which);
    } catch (const std::bad_alloc&) {
      has_thrown = true;
    }
    memory.budget = FailingResource::plenty;
    return has_thrown;
  }

  /// All that can be seen as it plays to its end, with one more tween.
  std::vector<double> play_out() {
    std::vector<double> seen;
    pool.start(mixed_tween(0, 1), &values.back(), Group{1});
    for (int frame = 0; frame < 4; ++frame) {
      seen.push_back(static_cast<double>(pool.size()));
      pool.update(0.25);
      seen.insert(seen.end(), values.begin(), values.end());
      seen.push_back(calls);
    }
    pool = TweenPool();
    seen.push_back(static_cast<double>(memory.bytes_in_use));
    return seen;
  }

  FailingResource memory;
  std::vector<float> values;
  double calls = 0;
  TweenId last;
  TweenPool pool{&memory};
};

TEST(PoolMemory, ThatRunsOutLeavesThePoolAsItWas) {
  int failures = 0;
  for (const std::size_t count : {0U, 1U, 8U, 16U, 32U, 64U, 256U}) {
    const std::vector<double> untouched = Scene(count).play_out();
    for (int which = 0; which < Scene::call_count; ++which) {
      for (int budget = 0;; ++budget) {
        Scene scene(count);
        if (!scene.throws_in(which, budget)) break;
        ++failures;
        ASSERT_TRUE(scene.play_out() == untouched) << count << " tweens, call " << which << ", budget " << budget;
      }
    }
  }
  EXPECT_GT(failures, Scene::call_count);
}

} // namespace
