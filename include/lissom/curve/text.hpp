// Curves as text: Lissom's own grammar, CSS and C++. See docs/curve-text.md.
#pragma once

#include <lissom/core/result.hpp>
#include <lissom/curve/any_curve.hpp>
#include <lissom/curve/detail/css.hpp>

#include <cstddef>
#include <string>
#include <string_view>

namespace lissom {

/// In bytes. It is more than to_string writes for the largest Keyframes.
inline constexpr std::size_t longest_curve_text = std::size_t{32} << 20;

/// Eased and weighted keys are fitted as they are read, and a unit of work is one evaluation of a curve. The default is
/// enough for thousands of such keys, and is spent in a fraction of a second.
inline constexpr std::size_t default_parse_work = 4'000'000;
inline constexpr std::size_t unlimited_work = ~std::size_t{0};

/// Reads a name in any library's spelling ("back.out(2.5)", "Ease.OutQuad"), a CSS easing, a Bézier's four numbers, or
/// what to_string wrote. An Error gives the offending byte, from 0. Short ASCII text allocates nothing.
Result<AnyCurve> parse_curve(std::string_view text, std::size_t most_work = default_parse_work);

/// Text that parse_curve turns back into an equal curve, in this version and in later ones.
std::string to_string(const AnyCurve& curve);

/// A C++ expression for the curve, such as `Out{Back{2.5}}`, to be used inside namespace lissom.
std::string to_cpp(const AnyCurve& curve);

/// A Bézier, steps, Linear or linear() keeps CSS's own form, which is exact.
/// Any other curve or callable over [0, 1] becomes a linear(), within `tolerance` of it at some input within 1e-7 of
/// the one given. Kinks, jumps and vertical tangents are found by sampling: a spike under 1/25,000 wide may be missed.
template <Curve C> Result<std::string> to_css(const C& curve, double tolerance = 1e-3) {
  return detail::write_css(curve, tolerance);
}

} // namespace lissom
