#pragma once

#include <lissom/curve/any_curve.hpp>

#include <span>

namespace lissom {

struct NamedCurve {
  const char* name;   // "linear", "quad.in", "quad.out", "quad.inOut": text that parse_curve reads.
  const char* family; // "Quad"
  Mirror mirror;
  AnyCurve curve;
};

/// Linear; Penner's ten families from Sine to Bounce, each in, out, in-out and out-in; Smoothstep and Smootherstep.
std::span<const NamedCurve> builtin_curves();

} // namespace lissom
