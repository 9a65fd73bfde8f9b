// A ring of fire: the part of a particle system that an engine already has. It does not use Lissom.
#pragma once

#include <complex>
#include <cstddef>
#include <random>
#include <vector>

/// In pixels from the middle of the picture.
using Point = std::complex<float>;

/// One array for each property.
struct Particles {
  std::vector<float> age, life; // Seconds.
  std::vector<float> full_size; // Pixels.
  std::vector<float> full_spin; // Radians over a whole life.
  std::vector<Point> position, velocity;

  explicit Particles(std::size_t count)
      : age(count), life(count), full_size(count), full_spin(count), position(count), velocity(count) {}

  [[nodiscard]] std::size_t size() const { return age.size(); }
};

class Emitter {
public:
  /// Starts with particles of every age, as if it had been burning for a while.
  explicit Emitter(std::size_t count);

  /// Ages and moves every particle. One that dies makes room for a new one.
  void update(float dt);

  [[nodiscard]] const Particles& particles() const { return particles_; }
  [[nodiscard]] std::size_t deaths() const { return deaths_; }

private:
  float draw(float low, float high);
  void spawn(std::size_t index, float life, float age);

  Particles particles_;
  std::minstd_rand random_;
  float clock_ = 0;
  std::size_t deaths_ = 0;
};
