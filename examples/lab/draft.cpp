#include "draft.hpp"

#include <cstdio>

namespace lab {
namespace {

using namespace lissom;

// An AnyCurve tells its parameters through its text, which has one spelling and all the digits.

std::optional<CubicBezier> bezier_of(const AnyCurve& curve, const std::string& text) {
  for (const CubicBezier& keyword : {css::ease, css::ease_in, css::ease_out, css::ease_in_out})
    if (curve == keyword) return keyword;
  double x1 = 0, y1 = 0, x2 = 0, y2 = 0;
  if (std::sscanf(text.c_str(), "cubic-bezier(%lf, %lf, %lf, %lf)", &x1, &y1, &x2, &y2) != 4) return std::nullopt;
  return CubicBezier{x1, y1, x2, y2};
}

std::optional<double> bounce_of(const AnyCurve& curve, const std::string& text) {
  double bounce = SpringCurve{}.bounce();
  std::sscanf(text.c_str(), "spring(%lf)", &bounce);
  return curve == SpringCurve{bounce} ? std::optional{bounce} : std::nullopt;
}

/// What CSS has a name for keeps that name. The rest is traced as a linear().
Result<std::string> css_of(const AnyCurve& curve, const std::string& text) {
  for (const char* start : {"cubic-bezier(", "ease", "step", "linear"})
    if (text.starts_with(start)) return text;
  return to_css(curve);
}

} // namespace

Draft::Draft(const AnyCurve& from)
    : curve(from), text(to_string(from)), cpp(to_cpp(from)), css(css_of(from, text)), table(bake(from)),
      bezier(bezier_of(from, text)), bounce(bounce_of(from, text)) {}

} // namespace lab
