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

/// How a family is written.
struct Form {
  using Aliases = std::array<std::string_view, 6>;
  /// Sets the curve and returns null, or returns what is wrong with the numbers.
  using Make = const char* (*)(const Numbers&, AnyCurve&);

  std::uint32_t family;
  const char* name;
  const char* type; // In C++.
  bool directed;    // Written with .in, .out, .inOut or .outIn.
  Aliases aliases;  // Other libraries' names for it, folded.
  Make make;
};

/// In the order of Families.
std::span<const Form> forms();

/// What `make` takes to give this curve, which is not a table, without its mirrors. Defaults are left out.
Numbers parameters_of(CurveRef curve);

/// A curve that CSS has a keyword for.
struct Keyword {
  const char* name;
  const char* constant; // In C++, if there is one.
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
