#include "emitter.hpp"

#include <cmath>
#include <numbers>

namespace {

constexpr float turn = 2 * std::numbers::pi_v<float>;
constexpr float ring_radius = 165, jets = 420, shortest_life = 1.6F, longest_life = 3;

/// Drag and a steady swerve, solved exactly for a step of any length.
class Flight {
public:
  explicit Flight(float dt) : kept_(std::exp(rate * dt)), reach_((kept_ - 1.F) / rate) {}

  void move(Point& position, Point& velocity) const {
    position += velocity * reach_;
    velocity *= kept_;
  }

private:
  static constexpr Point rate{-0.35F, 0.3F}; // Per second: the share of speed gained, and the radians turned.

  Point kept_, reach_;
};

/// Waves that run round the ring. Neighboring jets get like gusts, so their trails fold into sheets.
Point gust(float angle, float time) {
  return std::polar(42.F, 3 * angle + 1.9F * time) + std::polar(30.F, -5 * angle + 3.1F * time + 1) +
         std::polar(19.F, 9 * angle - 4.3F * time + 4) + std::polar(8.F, -16 * angle - 6.7F * time);
}

} // namespace

Emitter::Emitter(std::size_t count) : particles_(count) {
  for (std::size_t i = 0; i < count; ++i) {
    const float life = draw(shortest_life, longest_life);
    spawn(i, life, draw(0, life));
  }
}

void Emitter::update(float dt) {
  clock_ += dt;
  const Flight flight(dt);
  Particles& p = particles_;
  for (std::size_t i = 0; i < p.size(); ++i) {
    p.age[i] += dt;
    flight.move(p.position[i], p.velocity[i]);
    if (p.age[i] < p.life[i]) continue;
    ++deaths_;
    spawn(i, draw(shortest_life, longest_life), p.age[i] - p.life[i]);
  }
}

// The standard's distributions differ between libraries, and the frames should not.
float Emitter::draw(float low, float high) { return low + (high - low) * static_cast<float>(random_()) * 0x1p-31F; }

void Emitter::spawn(std::size_t index, float life, float age) {
  const bool is_spark = draw(0, 1) < 0.0006F;
  const float angle = std::floor(draw(0, jets)) * (turn / jets);
  const Point outward = std::polar(1.F, angle);
  const Point wide{1.45F * outward.real(), 0.56F * outward.imag()};
  const float scatter = is_spark ? draw(0, 130) : 30 * std::pow(draw(0, 1), 12.F);

  Particles& p = particles_;
  p.age[index] = age;
  p.life[index] = life;
  p.full_size[index] = is_spark ? draw(6, 18) : draw(1, 3);
  p.full_spin[index] = draw(-turn, turn);
  p.position[index] = ring_radius * outward;
  p.velocity[index] =
      215.F * wide * Point{0.96F, -0.28F} + gust(angle, clock_ - age) + std::polar(scatter, draw(0, turn));
  Flight(age).move(p.position[index], p.velocity[index]);
}
