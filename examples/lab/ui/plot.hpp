#pragma once

#include "ui/draw.hpp"

#include <functional>

namespace lab {

using Function = std::function<double(double)>;

struct Range {
  double low = 0, high = 1;

  /// Widened to hold the function's values over [0, 1], but for the infinite slope of a vertical tangent.
  [[nodiscard]] Range holding(const Function& function) const;
  /// Where a value lies, from 0 at `low` to 1 at `high`.
  [[nodiscard]] float share(double value) const { return static_cast<float>(lissom::inverse_lerp(low, high, value)); }
};

/// Maps values onto an area, with y going up.
struct Plot {
  Box area;
  Range x, y;

  /// Draws a grid with numbers on its axes, and returns the plot inside them.
  static Plot with_axes(Box box, Range x, Range y, const char* x_unit = "");

  [[nodiscard]] Vec at(double across, double up) const;
  [[nodiscard]] double x_at(Vec point) const;
  [[nodiscard]] double y_at(Vec point) const;

  void level(double up, Rgba8 color = color::rule) const;
  void cursor(double across) const;
  void curve(const Function& function, Rgba8 color, float width = 2) const;
  /// The same, over a wash of its color.
  void shaded_curve(const Function& function, Rgba8 color, float width = 2.5F) const;
  /// Stays on the edge if the value is past it.
  void dot(double across, double up, Rgba8 color, float radius = 4.5F) const;
};

} // namespace lab
