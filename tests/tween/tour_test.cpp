// One pass through the whole library, as a new user meets it.
#include <lissom/lissom.hpp>

#include "support/levels.hpp"

#include <array>
#include <chrono>
#include <vector>

namespace {

using namespace lissom;

static_assert(Out<Cubic>{}(0.5F) == 0.875F);
constexpr auto sixth = InOut{[](auto t) { return t * t * t * t * t * t; }};
constexpr Lut table = bake(sixth).value();

TEST(Tour, EasesArrays) {
  test::on_every_level([] {
    const std::vector<float> t{0, 0.25F, 0.3F, 1};
    std::array<float, 4> out{};
    ease(Out<Elastic>{}, t, out);
    EXPECT_NEAR(out[2], 0.875, 1e-6);
    ease(table, t, 0.F, 128.F, out);
    EXPECT_NEAR(out[1], 1, 128 * table.max_error());
    ease(sixth, t, t, 10, out);
    EXPECT_EQ(out[3], 10);
  });
}

TEST(Tour, RunsATweenAloneAndInAPool) {
  Tween door{0.F, 90.F, 0.4, Out<Cubic>{}};
  door.delay(std::chrono::milliseconds(100)).loops(3, Loop::rewind);
  TweenPool pool;
  float angle = 0;
  int calls = 0;
  pool.on_finish(pool.start(door, &angle), [&] { ++calls; });

  door.update(0.3);
  pool.update(0.3);
  EXPECT_FLOAT_EQ(door.value(), 78.75F);
  EXPECT_FLOAT_EQ(angle, 78.75F);

  EXPECT_NEAR(door.update(1.5), 0.5, 1e-12);
  pool.update(1.5);
  EXPECT_EQ(angle, 90);
  EXPECT_EQ(calls, 1);
  EXPECT_TRUE(pool.empty());
}

TEST(Tour, AgesParticles) {
  struct Particle {
    float age, life, size;
    Rgba8 color;
  };
  const Gradient fire = Gradient::from({{0.F, Rgba8{255, 255, 255, 255}}, {1.F, Rgba8{90, 20, 0, 0}}}).value();
  test::on_every_level([&] {
    std::vector<Particle> particles(19, {1, 2, 0, {}});
    const auto life = age_over(field(particles, &Particle::age), field(particles, &Particle::life));
    ease(Out<Expo>{}, life, 2.F, 12.F, field(particles, &Particle::size));
    sample(fire, life, field(particles, &Particle::color));
    EXPECT_NEAR(particles.back().size, 11.6875, 1e-5);
    EXPECT_EQ(particles.back().color, (Rgba8{173, 138, 128, 128}));
  });
}

} // namespace
