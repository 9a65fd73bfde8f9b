#pragma once

#include <lissom/curve/detail/bezier.hpp>
#include <lissom/curve/detail/parametric.hpp>

namespace lissom {

/// CSS's cubic-bezier(): a curve from (0, 0) to (1, 1) with two handles. The default is CSS's `ease`.
class CubicBezier : public detail::Parametric<CubicBezier, 4> {
public:
  static constexpr detail::Parameter parameters[] = {
      {"x1", 0, 1, 0.25, "a cubic Bezier's x1 must be in [0, 1]"},
      {"y1", -1e30, 1e30, 0.1, "a cubic Bezier's y1 must be a number from -1e30 to 1e30"},
      {"x2", 0, 1, 0.25, "a cubic Bezier's x2 must be in [0, 1]"},
      {"y2", -1e30, 1e30, 1, "a cubic Bezier's y2 must be a number from -1e30 to 1e30"}};

  constexpr CubicBezier() = default;
  constexpr CubicBezier(double x1, double y1, double x2, double y2) : Parametric({x1, y1, x2, y2}) {}

  [[nodiscard]] constexpr double x1() const { return values_.at[0]; }
  [[nodiscard]] constexpr double y1() const { return values_.at[1]; }
  [[nodiscard]] constexpr double x2() const { return values_.at[2]; }
  [[nodiscard]] constexpr double y2() const { return values_.at[3]; }

  [[nodiscard]] constexpr detail::Doubles<10> coefficients() const {
    return detail::bezier::coefficients(anchors_, y1(), y2());
  }

  template <class V, class... Coefficients> static constexpr V formula(V t, Coefficients... coefficients) {
    return detail::bezier::ease(t, coefficients...);
  }

private:
  detail::bezier::Anchors anchors_ = detail::bezier::find_anchors(x1(), x2());
};

/// The curves that CSS has keywords for.
namespace css {
inline constexpr CubicBezier ease{0.25, 0.1, 0.25, 1};
inline constexpr CubicBezier ease_in{0.42, 0, 1, 1};
inline constexpr CubicBezier ease_out{0, 0, 0.58, 1};
inline constexpr CubicBezier ease_in_out{0.42, 0, 0.58, 1};
} // namespace css

} // namespace lissom
