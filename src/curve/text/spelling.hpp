// Finds the family in a name, whichever library's way it is spelled, and the nearest name to a misspelled one.
#pragma once

#include "curve/text/forms.hpp"
#include "curve/text/scanner.hpp"

#include <string>

namespace lissom::detail {

struct Spelled {
  const FamilyText* family = nullptr; // Null if the name is no family's.
  Mirror mirror = Mirror::none;
  bool has_direction = false;
  bool has_ease = false; // D3's easeQuad is an in-out, and its easeBounce an out.

  [[nodiscard]] std::uint32_t index() const { return static_cast<std::uint32_t>(family - families.text); }
};

/// A family and a direction in either order, with or without "ease" before or between them, after any qualifiers such
/// as "QEasingCurve::".
Spelled family_named(const Name& qualified);

/// As to_string writes it, without parameters: "quad.out", "smoothstep".
std::string name_of(Spelled curve);

/// Empty if none is near.
std::string nearest_curve_name(const Name& typo);
const char* nearest_among(std::span<const char* const> names, const Name& typo);

} // namespace lissom::detail
