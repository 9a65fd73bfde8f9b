// A struct blends member by member, each by its own rule.
#include <lissom/value/blend.hpp>
#include <lissom/value/spring.hpp>

#include "support/rotations.hpp"

#include <gtest/gtest.h>

#include <string>

namespace {

struct Zoom {
  float factor;
};

struct Ruled {
  float x;
  lissom::Angle heading;
};

struct Rgb565 {
  unsigned r : 5, g : 6, b : 5;
};

} // namespace

template <> struct lissom::Interpolator<Zoom> {
  static Zoom lerp(Zoom a, Zoom b, float t) { return {a.factor * std::pow(b.factor / a.factor, t)}; }
};

template <> struct lissom::Interpolator<Ruled> {
  static Ruled lerp(Ruled /*a*/, Ruled /*b*/, float t) { return {-t, {}}; }
};

template <> struct lissom::Interpolator<Rgb565> {
  static Rgb565 lerp(Rgb565 a, Rgb565 b, float t) { return t < 0.5F ? a : b; }
};

namespace lissom::test {
namespace {

struct Pose {
  float x;
  Angle heading;

  friend bool operator==(const Pose&, const Pose&) = default;
};

struct Camera {
  Pose pose;
  Zoom zoom;
};

struct Transform {
  float position[3];
  Quat rotation;
  std::array<Angle, 2> joints;
  double mass;
};

struct Sprite {
  int frame;
  Blended<Rgba8> tint;
  float corners[2][2];
};

/// Its operators would add the angles as plain numbers.
struct Body {
  float x;
  Angle heading;

  friend Body operator+(Body a, Body b) { return {a.x + b.x, {a.heading.radians + b.heading.radians}}; }
  [[maybe_unused]] friend Body operator-(Body a, Body b) { return a + b * -1; }
  friend Body operator*(Body a, float factor) { return {a.x * factor, {a.heading.radians * factor}}; }
};

/// Its operators know that it wraps.
struct Hue {
  float turns;

  friend Hue operator+(Hue a, Hue b) { return {a.turns + b.turns}; }
  friend Hue operator-(Hue a, Hue b) { return {std::remainder(a.turns - b.turns, 1.F)}; }
  friend Hue operator*(Hue a, float factor) { return {a.turns * factor}; }
};

struct Coins {
  int count;

  [[maybe_unused]] friend Coins operator+(Coins a, Coins b) { return {a.count + b.count}; }
  [[maybe_unused]] friend Coins operator-(Coins a, Coins b) { return {a.count - b.count}; }
  [[maybe_unused]] friend Coins operator*(Coins a, int factor) { return {a.count * factor}; }
};

struct Size {
  unsigned width;
  unsigned height;

  [[maybe_unused]] friend Size operator+(Size a, Size b) { return {a.width + b.width, a.height + b.height}; }
  [[maybe_unused]] friend Size operator-(Size a, Size b) { return {a.width - b.width, a.height - b.height}; }
  [[maybe_unused]] friend Size operator*(Size a, double by) {
    return {unsigned(a.width * by), unsigned(a.height * by)};
  }
};

/// Its members cannot be bound to references.
struct Cell {
  int row : 16, column : 16;

  friend Cell operator+(Cell a, Cell b) { return {short(a.row + b.row), short(a.column + b.column)}; }
  friend Cell operator-(Cell a, Cell b) { return a + b * -1.0; }
  friend Cell operator*(Cell a, double by) { return {short(a.row * by), short(a.column * by)}; }
};

/// It is as large as a vector with padding.
struct Sphere {
  float x, y, z, radius;

  Sphere(float place, float size) : x(place), y(place), z(place), radius(size) {}
  friend Sphere operator+(Sphere a, Sphere b) { return {a.x + b.x, a.radius + b.radius}; }
  friend Sphere operator-(Sphere a, Sphere b) { return a + b * -1; }
  friend Sphere operator*(Sphere a, float by) { return {a.x * by, a.radius * by}; }
};

class Wallet {
public:
  Wallet operator+(Wallet other) const;
  Wallet operator-(Wallet other) const;
  Wallet operator*(int factor) const;

private:
  [[maybe_unused]] int coins_ = 0;
};

struct Point {
  float x, y;
};
struct Headed : Point {
  Angle heading;
};
struct Raised : Point {
  float height;
};
struct Named {
  float x;
  std::string name;
};
struct Switched {
  float x;
  bool on;
};
struct Overlaid {
  union {
    float x;
    int whole;
  };
  Angle heading;
};
struct Wrapped {
  Quat rotation;
};

static_assert(float_count<Pose> == 0 && float_count<Camera> == 0 && float_count<Wrapped> == 0 &&
              float_count<Raised> == 3);
static_assert(!Lerpable<Named> && !Lerpable<Switched> && !Lerpable<Overlaid> && !Lerpable<Headed> && !Lerpable<Wallet>);
static_assert(Springable<Pose> && Springable<Transform> && !Springable<Camera> && !Springable<Sprite>);

constexpr Pose west{0, Angle::from_degrees(350)};
constexpr Pose east{8, Angle::from_degrees(10)};
static_assert(lerp(west, east, 0.5).x == 4);

TEST(Struct, BlendsEachMemberByItsOwnRule) {
  const Camera camera = lerp(Camera{west, {1}}, Camera{east, {16}}, 0.5);
  EXPECT_NEAR(camera.pose.heading.degrees(), 360, 1e-3);
  EXPECT_NEAR(camera.zoom.factor, 4, 1e-5);

  const Transform transform = lerp(Transform{}, Transform{{2, 4, 6}, negated(turned(1)), {Angle{6}, Angle{1}}, 1}, 0.1);
  EXPECT_FLOAT_EQ(transform.position[2], 0.6F);
  EXPECT_LT(angle_between(transform.rotation, turned(0.1)), 1e-6);
  EXPECT_LT(transform.joints[0].radians, 0);
  EXPECT_EQ(transform.mass, 0.1);

  const Blended green{Rgba8{47, 158, 68}, Space::oklab};
  const Sprite sprite =
      lerp(Sprite{0, green, {}}, Sprite{5, {Rgba8{224, 49, 49}, Space::oklab}, {{0, 0}, {0, 2}}}, 0.5);
  EXPECT_TRUE(sprite.frame == 3 && sprite.tint.color == (Rgba8{164, 120, 59}) && sprite.corners[1][1] == 1);
}

TEST(Struct, ItsOwnRuleWins) {
  EXPECT_EQ(lerp(Ruled{}, Ruled{}, 0.25).x, -0.25F);
  EXPECT_FLOAT_EQ(lerp(Hue{0.9F}, Hue{0.1F}, 0.5).turns, 1);
  EXPECT_EQ(lerp(Cell{0, 0}, Cell{8, -8}, 0.25).column, -2);
  EXPECT_EQ(follow(Motion<Sphere>{{0, 5}}, {1, 5}, Spring{}, 0.1).position.radius, 5);
  EXPECT_EQ(follow(Rgb565{}, Rgb565{1, 2, 3}, Rate{100}, 1).g, 2U);
}

TEST(Struct, OperatorsThatWouldBeWrongAreNotUsed) {
  EXPECT_NEAR(lerp(Body{0, west.heading}, Body{8, east.heading}, 0.5).heading.degrees(), 360, 1e-3);
  EXPECT_EQ(lerp(Size{200, 0}, Size{100, 0}, 0.5F).width, 150U);
  EXPECT_EQ(lerp(Coins{0}, Coins{100}, 0.25F).count, 25);
}

TEST(Struct, FollowsAndSpringsMemberByMember) {
  EXPECT_NEAR(follow(west, east, HalfLife{1}, 1).heading.degrees(), 360, 1e-3);
  Pose pose = west;
  SpringFollower spring(west);
  spring.retarget(east);
  for (int frame = 0; frame < 300; ++frame) {
    pose = follow(pose, east, HalfLife{0.1}, 1. / 60);
    ASSERT_GT(std::cos(spring.update(1. / 60).heading.radians), 0.98);
  }
  EXPECT_TRUE(pose == east && spring.value() == east && spring.at_rest());
}

} // namespace
} // namespace lissom::test
