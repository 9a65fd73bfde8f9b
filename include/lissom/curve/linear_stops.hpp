// CSS's piecewise linear() easing.
#pragma once

#include <lissom/curve/keyframes.hpp>

#include <initializer_list>
#include <optional>
#include <span>

namespace lissom {

/// CSS's `0.25 75%` is {0.25, 0.75}. A CSS stop with two percentages is two LinearStops.
struct LinearStop {
  double output = 0;
  std::optional<double> input = std::nullopt;
};

/// Linear keys over exactly [0, 1] that give what a browser gives there. Missing inputs are spaced evenly, an input is
/// raised to the largest before it, and the end segments extend. An Error names the stop at fault, counting from 0.
Result<Keyframes> css_linear(std::span<const LinearStop> stops);

inline Result<Keyframes> css_linear(std::initializer_list<LinearStop> stops) {
  return css_linear(std::span{stops.begin(), stops.size()});
}

} // namespace lissom
