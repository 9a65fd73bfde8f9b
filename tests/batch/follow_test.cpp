#include <lissom/batch/follow.hpp>

#include "support/allocations.hpp"
#include "support/levels.hpp"
#include "support/misuse.hpp"
#include "support/samples.hpp"

#include <array>
#include <cmath>
#include <random>
#include <span>
#include <vector>

namespace {

using namespace lissom;

using test::endless;
using test::Floats;
using test::not_a_number;

constexpr float guard = -777;
constexpr float step = 0.02F;

struct Body {
  float position, velocity, target, rate, damping;
  friend bool operator==(const Body&, const Body&) = default;
};

std::vector<Body> random_bodies(std::size_t count) {
  std::mt19937 random(static_cast<unsigned>(count));
  const auto up_to = [&](float most) { return most * static_cast<float>(random() % 1000) / 1000; };
  std::vector<Body> bodies(count);
  for (Body& body : bodies) body = {up_to(2) - 1, up_to(2) - 1, up_to(2) - 1, up_to(200), up_to(50)};
  return bodies;
}

/// The same bodies as packed arrays, off their alignment and between guards.
class Columns {
public:
  explicit Columns(const std::vector<Body>& bodies) : count_(bodies.size()), floats_(5 * (count_ + 1) + 1, guard) {
    for (std::size_t i = 0; i < count_; ++i)
      for (const auto member : members) (*this)(member)[i] = bodies[i].*member;
  }

  std::span<float> operator()(float Body::* member) {
    std::size_t column = 0;
    while (members[column] != member) ++column;
    return {floats_.data() + 1 + column * (count_ + 1), count_};
  }

  friend bool operator==(const Columns&, const Columns&) = default;

private:
  static constexpr std::array members{&Body::position, &Body::velocity, &Body::target, &Body::rate, &Body::damping};
  std::size_t count_;
  Floats floats_;
};

/// Checks that packed, strided and split batches agree with each other and with the scalar call. `batch` moves all
/// bodies, and gets their views by calling its argument, as in `view(&Body::position)`. `single` moves one body.
template <class Batch, class Single>
void expect_agreement(const Batch& batch, const Single& single, double looseness = 1) {
  test::on_every_level([&] {
    for (const std::size_t count : {0U, 1U, 3U, 7U, 8U, 15U, 17U, 33U, 63U, 255U, 256U, 257U, 1030U}) {
      const std::vector<Body> before = random_bodies(count);
      std::vector<Body> strided = before;
      std::vector<Body> split = before;
      Columns packed(before);
      const auto packed_view = [&](auto member) { return packed(member); };
      const auto strided_view = [&](auto member) { return field(strided, member); };
      const auto first_third = [&](auto member) { return field(split, member).subview(0, count / 3); };
      const auto remainder = [&](auto member) { return field(split, member).subview(count / 3, count); };

      EXPECT_EQ(test::allocations_in([&] { batch(packed_view); }), 0U);
      EXPECT_EQ(test::allocations_in([&] { batch(strided_view); }), 0U);
      batch(first_third);
      batch(remainder);
      ASSERT_TRUE(packed == Columns(strided) && split == strided) << count;
      for (std::size_t i = 0; i < count; ++i) {
        const Motion<float> expected = single(before[i]);
        ASSERT_NEAR(strided[i].position, expected.position, 1e-6 * looseness) << i << " of " << count;
        ASSERT_NEAR(strided[i].velocity, expected.velocity, 1e-5 * looseness) << i << " of " << count;
        ASSERT_TRUE(strided[i].target == before[i].target && strided[i].rate == before[i].rate);
      }
    }
  });
}

Motion<float> followed(const Body& body, float target, Rate rate, double snap = 0) {
  return {follow(body.position, target, rate, step, snap), body.velocity};
}

TEST(FollowAll, AgreesWithFollowAtOneRate) {
  expect_agreement([](auto view) { follow_all(view(&Body::position), view(&Body::target), HalfLife{0.1}, step); },
                   [](const Body& body) { return followed(body, body.target, HalfLife{0.1}); });
  expect_agreement([](auto view) { follow_all(view(&Body::position), 0.5, Rate{9}, step, 0.25F); },
                   [](const Body& body) { return followed(body, 0.5F, Rate{9}, 0.25); });
}

TEST(FollowAll, AgreesWithFollowAtARateEach) {
  expect_agreement(
      [](auto view) { follow_all(view(&Body::position), view(&Body::target), rates(view(&Body::rate)), step, 0.1F); },
      [](const Body& body) { return followed(body, body.target, Rate{body.rate}, 0.1); });
  expect_agreement([](auto view) { follow_all(view(&Body::position), 1, half_lives(view(&Body::damping)), step); },
                   [](const Body& body) { return followed(body, 1, HalfLife{body.damping}); });
}

Motion<float> pulled(const Body& body, float target, const Spring& spring) {
  return follow(Motion<float>{body.position, body.velocity}, target, spring, step);
}

TEST(FollowAll, AgreesWithOneSpring) {
  expect_agreement(
      [](auto view) {
        follow_all(view(&Body::position), view(&Body::velocity), view(&Body::target), Spring{90, 4}, step);
      },
      [](const Body& body) { return pulled(body, body.target, {90, 4}); });
}

TEST(FollowAll, AgreesWithASpringEach) {
  expect_agreement(
      [](auto view) {
        follow_all(view(&Body::position), view(&Body::velocity), view(&Body::target),
                   springs(view(&Body::rate), view(&Body::damping)), step);
      },
      [](const Body& body) { return pulled(body, body.target, {body.rate, body.damping}); });
  expect_agreement(
      [](auto view) { follow_all(view(&Body::position), view(&Body::velocity), 0, springs(100, 20), step); },
      [](const Body& body) { return pulled(body, 0, {100, 20}); });
}

TEST(FollowAll, AgreesForMovingTargets) {
  const auto moving_targets = [](auto view) { return moving(view(&Body::target), 0.5F); };
  const auto chased = [](const Body& body, Rate rate, double snap) {
    return Motion<float>{follow(body.position, moving(body.target, 0.5F), rate, step, snap), body.velocity};
  };
  const auto sprung = [](const Body& body, const Spring& spring) {
    return follow(Motion<float>{body.position, body.velocity}, moving(body.target, 0.5F), spring, step);
  };
  expect_agreement([&](auto view) { follow_all(view(&Body::position), moving_targets(view), Rate{9}, step, 0.25F); },
                   [&](const Body& body) { return chased(body, Rate{9}, 0.25); });
  expect_agreement(
      [&](auto view) { follow_all(view(&Body::position), moving_targets(view), rates(view(&Body::rate)), step); },
      [&](const Body& body) { return chased(body, Rate{body.rate}, 0); });
  expect_agreement(
      [&](auto view) {
        follow_all(view(&Body::position), view(&Body::velocity), moving_targets(view), Spring{90, 4}, step);
      },
      [&](const Body& body) { return sprung(body, {90, 4}); });
  // A float holds one step's pull to about 1e-7. A short step and a weak spring magnify that, so the bound is looser.
  expect_agreement(
      [&](auto view) {
        follow_all(view(&Body::position), view(&Body::velocity), moving_targets(view),
                   springs(400, view(&Body::damping)), step);
      },
      [&](const Body& body) { return sprung(body, {400, body.damping}); }, 3);
}

TEST(FollowAll, SurvivesValuesThatAreNotFinite) {
  test::on_every_level([] {
    const float lost = test::wants_traps() ? -endless : not_a_number;
    const Floats targets{lost, endless, 8, 8, 8};
    const Floats start{1, endless, test::wants_traps() ? 8 : lost, 0, 8};
    Floats values = start;
    follow_all(values, targets, HalfLife{1}, 1);
    EXPECT_EQ(values, (Floats{1, endless, 8, 4, 8}));

    Floats positions = start;
    Floats velocities{0, 0, 0, 0, start[2]};
    follow_all(positions, velocities, targets, Spring::with_duration(0), 1);
    EXPECT_EQ(positions, (Floats{1, endless, 8, 8, 8}));
    EXPECT_EQ(velocities, Floats(5));
  });
}

TEST(FollowAll, ArrivesExactly) {
  test::on_every_level([] {
    const Floats targets{100, 0, -1e-3F, 1e9F, 0.1F};
    Floats one(5, 7);
    Floats each = one;
    Floats spring = one;
    Floats spring_each = one;
    Floats velocities(5);
    Floats more_velocities(5);
    for (int frame = 0; frame < 3000; ++frame) {
      follow_all(one, targets, Rate{5}, step);
      follow_all(each, targets, rates(5), step);
      follow_all(spring, velocities, targets, Spring{}, step);
      follow_all(spring_each, more_velocities, targets, springs(100, 3), step);
    }
    for (const Floats& values : {one, each, spring, spring_each}) EXPECT_EQ(values, targets);
    for (const Floats& values : {velocities, more_velocities}) EXPECT_EQ(values, Floats(5));
  });
}

TEST(FollowAll, LeavesElementsWithBadRatesAlone) {
  test::on_every_level([] {
    const Floats settings{-1, test::wants_traps() ? -endless : not_a_number, 0, -0.F, endless};
    Floats by_rate(5, 1);
    Floats by_half_life(5, 1);
    follow_all(by_rate, 2, rates(settings), step);
    follow_all(by_half_life, 2, half_lives(settings), step);
    EXPECT_EQ(by_rate, (Floats{1, 1, 1, 1, 2}));
    EXPECT_EQ(by_half_life, (Floats{1, 1, 2, 2, 1}));
  });
}

TEST(FollowAll, KeepsSpringsStableForAnySetting) {
  test::on_every_level([] {
    const Floats settings{-1, test::wants_traps() ? -endless : not_a_number, 0, 1e-30F, 1, 1e9F, 1e30F, endless};
    for (const float damping : settings) {
      for (const double dt : {1e-300, 0.016, 1e6, math::infinity}) {
        Floats positions(settings.size(), 1);
        Floats velocities(settings.size());
        follow_all(positions, velocities, 0, springs(settings, damping), dt);
        for (std::size_t i = 0; i < settings.size(); ++i) {
          EXPECT_TRUE(std::abs(positions[i]) <= 1.00001F && std::isfinite(velocities[i]))
              << positions[i] << " from " << settings[i] << ' ' << damping << ' ' << dt;
        }
        if (dt > 1) continue;
        EXPECT_NEAR(positions[0], 1, 1e-6);
        EXPECT_NEAR(positions[1], 1, 1e-6);
      }
    }
  });
}

TEST(FollowAll, ChangesNothingForABadStepOrUnequalLengths) {
  Floats values(4, 1);
  Floats velocities(4, 1);
  Floats shorter(3, 5);
  for (const double dt : {0., -1., double{not_a_number}}) {
    follow_all(values, 2, Rate{5}, dt);
    follow_all(values, 2, rates(5), dt);
    follow_all(values, velocities, 2, Spring{}, dt);
    follow_all(values, velocities, 2, springs(1, 1), dt);
  }
  EXPECT_NE(test::misuse_in([&] { follow_all(values, shorter, Rate{5}, step); }), "");
  EXPECT_NE(test::misuse_in([&] { follow_all(values, 2, rates(shorter), step); }), "");
  EXPECT_NE(test::misuse_in([&] { follow_all(values, shorter, 2, Spring{}, step); }), "");
  EXPECT_NE(test::misuse_in([&] { follow_all(values, velocities, 2, springs(1, shorter), step); }), "");
  EXPECT_EQ(values, Floats(4, 1));
  EXPECT_EQ(velocities, Floats(4, 1));
}

} // namespace
