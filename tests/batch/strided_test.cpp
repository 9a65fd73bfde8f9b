// The containers and layouts that users bring.
#include <lissom/batch/ease.hpp>
#include <lissom/batch/sample.hpp>

#include "support/levels.hpp"
#include "support/samples.hpp"

#if __has_include(<glm/glm.hpp>)
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#endif

#ifdef LISSOM_HAS_TBB
#include <oneapi/tbb/parallel_for.h>
#endif

namespace lissom::test {
namespace {

struct Point {
  float x, y;
};

struct Aging {
  double age = 0;
  float life = 4;
};

struct Particle : Aging {
  Point place{};
  float size = 0;
  char flag = 'x';
  Rgba8 color;
};

const Gradient fade = Gradient::from({{0, Rgba8{200, 100, 0, 255}}, {1, Rgba8{0, 100, 200, 55}}}).value();

TEST(Views, AnyContiguousRangeWillDo) {
  const float t[] = {0, 0.5F, 1};
  float plain[3] = {};
  std::array<float, 3> array{};
  Floats vector(5, -1);
  ease(Quad{}, t, plain);
  ease(Quad{}, plain, array);
  ease(Linear{}, std::span<const float, 3>(t), array, plain, std::span(vector).subspan(1, 3));
  EXPECT_EQ(vector, (Floats{-1, 0, 0.15625F, 1, -1}));
}

TEST(Views, FieldsOfStructsAreReadAndWrittenInPlace) {
  on_every_level([] {
    std::vector<Particle> particles(3);
    particles[1].age = 2;
    particles[2].age = 9;
    const Times life = age_over(field(std::as_const(particles), &Particle::age), field(particles, &Particle::life));
    ease(Quad{}, life, 2, 10, field(particles, &Particle::size));
    ease(Linear{}, life, Point{0, 8}, Point{4, 0}, field(particles, &Particle::place));
    ease(Linear{}, life, 0, field(particles, &Particle::size), field(field(particles, &Particle::place), &Point::x));
    sample(fade, life, field(particles, &Particle::color));
    const Particle& middle = particles[1];
    EXPECT_EQ((Floats{middle.size, middle.place.x, middle.place.y, middle.life, particles[2].size}),
              (Floats{4, 2, 4, 4, 10}));
    EXPECT_EQ(middle.color, (Rgba8{100, 100, 100, 155}));
    EXPECT_EQ(middle.flag, 'x');
  });
}

TEST(Views, EmptyRangesWithNullDataAreFine) {
  std::vector<Particle> none;
  Floats empty;
  on_every_level([&] {
    ease(Quad{}, empty, empty);
    sample(fade, age_over(field(none, &Particle::age), empty), field(none, &Particle::color));
  });
  EXPECT_EQ(field(none, &Particle::age).size(), 0U);
}

TEST(Views, ASubviewStaysInsideItsView) {
  float values[] = {0, 1, 2, 3, 4, 5};
  const Strided evens{values, 2 * sizeof(float), 3};
  EXPECT_EQ(evens.subview(1, 1)[0], 2);
  EXPECT_EQ(evens.subview(1, ~std::size_t{0}).size(), 2U);
  EXPECT_EQ(evens.subview(4, 1).size(), 0U);
}

TEST(Views, AStrideOfZeroRepeatsOneValue) {
  const float half = 0.5F;
  Floats out(300);
  on_every_level([&] {
    ease(Quad{}, Strided{&half, 0, 300}, out);
    EXPECT_EQ(out, Floats(300, 0.25F));
  });
}

#if __has_include(<glm/glm.hpp>)
TEST(Views, GlmVectors) {
  std::vector<glm::vec2> flat(2);
  std::vector<glm::vec3> solid(2);
  std::vector<glm::vec4> colors(2);
  const Floats t{0.5F, 1};
  ease(Quad{}, t, glm::vec2(0), glm::vec2(4, 8), flat);
  ease(Quad{}, t, glm::vec3(0), glm::vec3(4, 8, 12), solid);
  ease(Linear{}, t, 0, 10, field(solid, &glm::vec3::y));
  sample(fade, t, colors, tinted(glm::vec4(255)));
  EXPECT_EQ(flat[0], glm::vec2(1, 2));
  EXPECT_EQ(solid[0], glm::vec3(1, 5, 3));
  EXPECT_FLOAT_EQ(colors[1].z, 200);
}
#endif

#ifdef LISSOM_HAS_TBB
TEST(Views, AMillionParticlesSplitOverTasksGiveTheSameBits) {
  constexpr std::size_t count = 1'000'003;
  const Floats ages = drawn(count, 1, 0, 3);
  const Floats lives = drawn(count, 2, 0, 4);
  Floats cuts = drawn(2000, 3, 0, count);
  cuts.insert(cuts.end(), {0, count});
  std::ranges::sort(cuts);
  const auto update = [&](std::size_t start, std::size_t end, Floats& sizes, std::vector<Rgba8>& colors) {
    const auto part = [&](auto& range) { return std::span(range).subspan(start, end - start); };
    const Times life = age_over(part(ages), part(lives));
    ease(Out<Elastic>{}, life, 2.F, 12.F, part(sizes));
    sample(fade, life, part(colors), premultiplied());
  };
  on_every_level([&] {
    Floats sizes(count);
    Floats split_sizes(count);
    std::vector<Rgba8> colors(count);
    std::vector<Rgba8> split_colors(count);
    update(0, count, sizes, colors);
    tbb::parallel_for(std::size_t{1}, cuts.size(), [&](std::size_t task) {
      update(static_cast<std::size_t>(cuts[task - 1]), static_cast<std::size_t>(cuts[task]), split_sizes, split_colors);
    });
    EXPECT_TRUE(sizes == split_sizes && colors == split_colors);
  });
}
#endif

TEST(CArrays, AreVectorsAndColors) {
  struct Spark {
    float pos[3];
    float color[4];
  };
  Spark sparks[2]{};
  const float t[] = {0.25F, 1};
  const float from[3] = {0, 4, 8};
  const float to[2][3] = {{4, 8, 16}, {1, 2, 3}};
  ease(Linear{}, t, from, to, field(sparks, &Spark::pos));
  EXPECT_EQ(std::to_array(sparks[0].pos), (std::array{1.F, 5.F, 10.F}));
  ease(Linear{}, t, 8.F, to, field(sparks, &Spark::pos));
  EXPECT_EQ(std::to_array(sparks[0].pos), (std::array{7.F, 8.F, 10.F}));
  EXPECT_EQ(std::to_array(sparks[1].pos), (std::array{1.F, 2.F, 3.F}));
  sample(Gradient::from({{0.F, Color{0, 0, 0, 1}}, {1.F, Color{1, 0, 1, 1}}}).value(), t, field(sparks, &Spark::color));
  EXPECT_EQ(std::to_array(sparks[1].color), (std::array{1.F, 0.F, 1.F, 1.F}));
}

} // namespace
} // namespace lissom::test
