#include <lissom/curve/bake.hpp>
#include <lissom/tween/pool.hpp>

#include "support/allocations.hpp"

#include <gtest/gtest.h>

#include <array>
#include <vector>

namespace {

using namespace lissom;

/// Serves from one buffer, so that any use of the global heap is the pool's own.
class CountingResource : public std::pmr::memory_resource {
public:
  std::size_t allocations = 0, bytes_in_use = 0;

private:
  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    ++allocations;
    bytes_in_use += bytes;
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

} // namespace
