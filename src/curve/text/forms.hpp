// The vocabulary of curve text, which the parser and the printers share. Users store it, so it may only grow.
#pragma once

#include <lissom/curve/keyframes.hpp>

#include <array>
#include <span>
#include <string_view>

namespace lissom::detail {

/// The numbers between a pair of parentheses.
struct Numbers {
  std::size_t count = 0;
  std::array<double, 4> at{};

  [[nodiscard]] std::span<const double> all() const { return {at.data(), count}; }
};

/// The curve of a family with these parameters, and its defaults for those that are left out.
Result<AnyCurve> make_curve(std::uint32_t family, const Numbers& parameters);

/// What make_curve takes to give this curve, which is not a table, without its mirrors.
Numbers parameters_of(CurveRef curve);

/// Whether to_string adds a direction to the family's name.
constexpr bool is_directed(const FamilyText& family) {
  return family.naming == Naming::directed || family.naming == Naming::penner;
}

/// A curve that CSS has a keyword for.
struct Keyword {
  const char* name;
  std::string_view folded; // As a Name compares it.
  const char* constant;    // In C++, if there is one.
  std::uint32_t family;
  Numbers parameters;
};

std::span<const Keyword> keywords();

/// Null if the curve, without its mirrors, has none.
const Keyword* keyword_of(CurveRef curve);

/// A key's slopes and then its weights, as far as they are needed to give the key again.
Numbers handles_of(const Key& key);

// Each is in the order of its enum.
inline constexpr const char* mirror_names[] = {"in", "out", "inOut", "outIn"};
inline constexpr const char* jump_names[] = {"jump-end", "jump-start", "jump-none", "jump-both", "end", "start"};
inline constexpr const char* segment_names[] = {"linear", "hold", "hermite", "bezier", "smooth", "eased"};
inline constexpr const char* wrap_names[] = {"clamp", "loop", "ping-pong"};

/// Tells 0 from -0, so that text keeps every bit.
inline bool same_bits(double a, double b) { return math::bits_of(a) == math::bits_of(b); }

} // namespace lissom::detail
