// Lissom beside the standard library and GLM, which have a `lerp` of their own.
#include <lissom/tween/tween.hpp>
#include <lissom/value/spring.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <math.h> // NOLINT(modernize-deprecated-headers): it may bring std::lerp into the global namespace

namespace {

using namespace lissom;
using namespace std;

TEST(Neighbors, LerpIsNotAmbiguousBesideTheStandardOne) {
  EXPECT_EQ(lerp(0.F, 8.F, 0.25F), 2);
  EXPECT_EQ(lerp(0., 8., 0.25), 2);
  EXPECT_EQ(lerp(0.F, 8.F, 0.25), 2);
  EXPECT_EQ(lerp(0, 1, 0.25F), 0.25);
  EXPECT_EQ(lerp(0, 1L, 0.25), 0.25);
  EXPECT_EQ(lissom::lerp(0, 1, 0.25F), 0);
  EXPECT_EQ(lerp(0, 8, 1), 8);
  EXPECT_EQ(lerp(0, 8.F, 0.25), 2);
}

/// The catch-all that newer standard libraries have, and a typical engine's own.
namespace others {
template <class A, class B, class T> double lerp(A, B, T) { return -1; }
template <class T> T lerp(T, T, float) { return -1; }
} // namespace others

TEST(Neighbors, LerpIsNotAmbiguousBesideOtherTemplates) {
  using lissom::lerp;
  using others::lerp;
  EXPECT_EQ(lerp(0.F, 8.F, 0.25), 2);
  EXPECT_EQ(lerp(0, 8, 0.25), -1) << "integers yield to a catch-all, which would keep their fraction";
  EXPECT_EQ(lerp(0, 8.F, 0.25), 2);
  EXPECT_EQ(lerp(0, 8, 0.25F), -1);
}

} // namespace

#if __has_include(<glm/glm.hpp>)
#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtc/quaternion.hpp>
#include <glm/gtx/compatibility.hpp>
#include <glm/gtx/rotate_vector.hpp> // It gives vec3 a slerp.

namespace {

using namespace glm;

static_assert(float_count<vec2> == 2 && float_count<vec3> == 3 && float_count<vec4> == 4);
static_assert(float_count<quat> == 0 && float_count<dvec2> == 0 && Springable<quat>);
static_assert(is_rotation<quat> && is_rotation<dquat> && !is_rotation<vec3> && !is_rotation<vec4>);

template <class T> concept LerpsUnqualified = requires(const T& a, typename T::value_type t) { lerp(a, a, t); };
static_assert(LerpsUnqualified<vec3> && !LerpsUnqualified<quat> && !LerpsUnqualified<dquat>);

TEST(Neighbors, GlmVectorsBlend) {
  EXPECT_EQ(lerp(0.F, 8.F, 0.25F), 2);
  EXPECT_EQ(lerp(vec3(0), vec3(8), 0.25F), vec3(2));
  EXPECT_EQ(lerp(vec2(0), vec2(8), 0.25), vec2(2));
  EXPECT_EQ(lissom::lerp(vec4(1e8F), vec4(0.1F), 1), vec4(0.1F));
  EXPECT_EQ(lissom::lerp(dvec3(0), dvec3(1), 0.1), dvec3(0.1));
  EXPECT_EQ(lissom::lerp(mat3(0), mat3(8), 0.25), mat3(2));
  EXPECT_EQ(remap(vec3(0, 5, 1), vec3(0), vec3(0, 0, 4), vec2(0), vec2(8)), vec2(2));
}

TEST(Neighbors, GlmTypesKeepEqualEndsThatAreInfinite) {
  constexpr float far = std::numeric_limits<float>::infinity();
  EXPECT_EQ(lissom::lerp(vec2(56, far), vec2(200, far), 0.5), vec2(128, far));
  EXPECT_EQ(lissom::lerp(dvec3(56, far, 0), dvec3(200, far, 0), 0.5), dvec3(128, far, 0));
  EXPECT_EQ(lissom::lerp(mat2(0, far, 0, 0), mat2(8, far, 0, 0), 0.5), mat2(4, far, 0, 0));
}

TEST(Neighbors, AGlmQuaternionTurnsTheShortWay) {
  const auto about_z = [](float degrees) { return angleAxis(radians(degrees), vec3(0, 0, 1)); };
  const quat halfway = lerp(about_z(10), -about_z(-100), 0.5F); // GLM has a lerp too.
  EXPECT_NEAR(dot(halfway, about_z(-45)), 1, 3e-7);
  EXPECT_NEAR(length(halfway), 1, 3e-7);
}

TEST(Neighbors, GlmVectorsFollow) {
  EXPECT_EQ(follow(vec3(0), vec3(8), HalfLife{1}, 1), vec3(4));
  dvec3 chaser(5);
  SpringFollower spring(dvec3(5));
  spring.retarget({0, 1, 1e6});
  for (int frame = 0; frame < 1000; ++frame) {
    chaser = follow(chaser, spring.target(), HalfLife{0.1}, 1. / 60);
    spring.update(1. / 60);
  }
  EXPECT_EQ(chaser, spring.target());
  EXPECT_EQ(spring.value(), spring.target());
}

TEST(Neighbors, AGlmQuaternionTweensAndFollows) {
  const quat from = angleAxis(0.F, vec3(0, 0, 1));
  const quat to = angleAxis(2.F, vec3(0, 0, 1));
  Tween tween{from, to, 1, Out<Cubic>{}};
  EXPECT_NEAR(angle(tween.value_at(0.5)), 1.75, 1e-6);
  tween.seek(0.1).retarget_smoothly(from);
  EXPECT_NEAR((angle(tween.value_at(1e-3)) - angle(tween.value())) / 1e-3, 2 * 3 * 0.9 * 0.9, 0.05);
  EXPECT_NEAR(angle(follow(from, to, HalfLife{1}, 1)), 1, 1e-6);
  for (const quat& target : {to, -to, normalize(quat(1, 2, 3, 4))}) {
    quat chaser = from;
    for (int frame = 0; frame < 1000; ++frame) chaser = follow(chaser, target, HalfLife{0.1}, 1. / 60);
    EXPECT_EQ(chaser, target);
  }
}

} // namespace
#endif

#if __has_include(<eigen3/Eigen/Geometry>)
#include <eigen3/Eigen/Geometry>

namespace {

TEST(Neighbors, EigenVectorsFollowPartByPartAndItsQuaternionsTurn) {
  constexpr float far = std::numeric_limits<float>::infinity();
  EXPECT_EQ(follow(Eigen::Vector2f(0, far), Eigen::Vector2f(8, far), HalfLife{1}, 1), Eigen::Vector2f(4, far));
  SpringFollower spring(Eigen::Vector3f(499, 0, 0));
  spring.retarget({500, 0, 0});
  for (int frame = 0; frame < 1000; ++frame) spring.update(1. / 240);
  EXPECT_TRUE(spring.at_rest() && spring.value().x() == 500);
  const Eigen::Quaterniond from(1, 0, 0, 0);
  const Eigen::Quaterniond to(-std::cos(1), 0, 0, -std::sin(1));
  EXPECT_NEAR(lissom::lerp(from, to, 0.5).z(), std::sin(0.5), 1e-12);
}

} // namespace
#endif
