// Size, spin and color over a particle's lifetime, worked out in several ways.
#pragma once

#include "emitter.hpp"

#include <lissom/value/color.hpp>

#include <functional>
#include <string>

/// What a renderer needs of each particle.
struct Looks {
  std::vector<float> size, spin;
  std::vector<lissom::Rgba8> color;

  explicit Looks(std::size_t count) : size(count), spin(count), color(count) {}
};

struct Path {
  std::string name;
  std::function<void(const Particles&, Looks&)> ease;
};

extern const char* const effect_description;

/// The scalar path comes first.
std::vector<Path> paths();

/// The worst differences from the same effect in double precision.
struct Errors {
  double curve = 0; // As a share of the full size or spin.
  double color = 0; // In steps of a byte, where rounding alone makes 0.5.

  /// A Lut's default tolerance is 1e-5, and age / life is rounded to a float before any curve sees it. An
  /// Effect's bytes are within one step.
  [[nodiscard]] bool are_as_promised() const { return curve <= 1.1e-5 && color <= 1; }
};

Errors errors_of(const Particles& particles, const Looks& looks);
