#include "ui/plot.hpp"

#include <algorithm>
#include <format>
#include <vector>

namespace lab {
namespace {

/// Round numbers in the range, at least `spacing` units apart along an axis of this length.
std::vector<double> ticks(Range range, float length, float spacing) {
  const double least = (range.high - range.low) * double{std::clamp(spacing / length, 0.09F, 0.5F)};
  const double decade = std::pow(10, std::floor(std::log10(least)));
  double step = 10 * decade;
  for (const double factor : {5.0, 2.5, 2.0, 1.0})
    if (factor * decade >= least) step = factor * decade;
  std::vector<double> values;
  for (auto i = std::llround(std::ceil(range.low / step - 1e-6)); static_cast<double>(i) <= range.high / step + 1e-6;
       ++i)
    values.push_back(static_cast<double>(i) * step);
  return values;
}

/// A point to each pixel. Those far outside the area are pulled in, to keep infinities from the rasterizer.
std::vector<Vec> trace(const Plot& plot, const Function& function) {
  const int steps = std::max(static_cast<int>(plot.area.width() * unit()), 2);
  const double reach = plot.y.high - plot.y.low;
  std::vector<Vec> points;
  for (int step = 0; step <= steps; ++step) {
    const double across = lissom::lerp(plot.x.low, plot.x.high, static_cast<double>(step) / steps);
    const double up = function(across);
    if (!std::isnan(up)) points.push_back(plot.at(across, std::clamp(up, plot.y.low - reach, plot.y.high + reach)));
  }
  return points;
}

} // namespace

Range Range::holding(const Function& function) const {
  Range range = *this;
  const auto hold = [&range](double value, double limit) {
    if (std::abs(value) <= limit) range = {std::min(range.low, value), std::max(range.high, value)};
  };
  // Between the round numbers, which is where vertical tangents lie.
  constexpr int steps = 256;
  for (int step = 0; step < steps; ++step) hold(function((step + 0.5) / steps), 1e30);
  for (const double end : {0.0, 1.0}) hold(function(end), 100 * (range.high - range.low));
  return range;
}

Plot Plot::with_axes(Box box, Range x, Range y, const char* x_unit) {
  const Box numbers = box.cut_bottom(16, 8);
  box.top += 8;
  box.right -= 10;
  const std::vector<double> levels = ticks(y, box.height(), 34);
  float widest = 28;
  for (const double up : levels) widest = std::max(widest, text_width(std::format("{:g}", up), Font::small));
  const Box margin = box.cut_left(widest, 12);

  const Plot plot{box, x, y};
  for (const double across : ticks(x, box.width(), 64)) {
    const float place = plot.at(across, 0).x;
    hairline({place, box.top, place, box.bottom}, faded(color::rule, 0.6F));
    label(Vec{place, numbers.center().y}, std::format("{:g}{}", across, x_unit), Font::small, color::faint);
  }
  for (const double up : levels) {
    const float place = plot.at(0, up).y;
    plot.level(up, up == 0 ? color::hover : faded(color::rule, 0.6F));
    label({margin.left, place, margin.right, place}, std::format("{:g}", up), Font::small, color::faint, Align::right);
  }
  return plot;
}

Vec Plot::at(double across, double up) const { return area.at(x.share(across), 1 - y.share(up)); }

double Plot::x_at(Vec point) const { return lissom::remap(double{point.x}, area.left, area.right, x.low, x.high); }

double Plot::y_at(Vec point) const { return lissom::remap(double{point.y}, area.bottom, area.top, y.low, y.high); }

void Plot::level(double up, Rgba8 color) const { hairline({area.left, at(0, up).y, area.right, at(0, up).y}, color); }

void Plot::cursor(double across) const {
  line({at(across, 0).x, area.top}, {at(across, 0).x, area.bottom}, faded(color::text, 0.35F), 1);
}

void Plot::curve(const Function& function, Rgba8 color, float width) const {
  const Clip clip(area.inset(-width));
  polyline(trace(*this, function), color, width);
}

void Plot::shaded_curve(const Function& function, Rgba8 color, float width) const {
  const Clip clip(area.inset(-width));
  const std::vector<Vec> points = trace(*this, function);
  shade(points, at(0, std::clamp(0.0, y.low, y.high)).y, area.height(), faded(color, 0.24F));
  polyline(points, color, width);
}

void Plot::dot(double across, double up, Rgba8 color, float radius) const {
  if (!std::isnan(up)) bead(at(across, std::clamp(up, y.low, y.high)), radius, color);
}

} // namespace lab
