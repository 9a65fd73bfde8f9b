// The editor's curve, and everything that is worked out once per change of it.
#pragma once

#include <lissom/lissom.hpp>

#include <optional>
#include <string>

namespace lab {

struct Draft {
  explicit Draft(const lissom::AnyCurve& from);

  lissom::AnyCurve curve;
  std::string text, cpp;
  lissom::Result<std::string> css;
  lissom::Result<lissom::Lut> table;

  // Set if the curve is of this kind.
  std::optional<lissom::CubicBezier> bezier;
  std::optional<double> bounce;
};

} // namespace lab
