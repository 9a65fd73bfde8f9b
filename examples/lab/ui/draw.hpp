// Anti-aliased shapes and text, in layout units. Text is drawn as it is: nothing in it is markup.
#pragma once

#include "ui/box.hpp"
#include "ui/theme.hpp"

#include <span>
#include <string>
#include <string_view>

namespace lab {

/// A curve's value or slope, in a few characters whatever its size.
std::string reading(double value);

void fill(Box box, Rgba8 color, float rounding = 0);
void outline(Box box, Rgba8 color, float rounding = 0, float width = 1);
/// A whole number of pixels thick, and sharp, along a box of no width or no height.
void hairline(Box along, Rgba8 color = color::rule);
void line(Vec from, Vec to, Rgba8 color, float width);
void polyline(std::span<const Vec> points, Rgba8 color, float width);
/// The area between the points and a level line, fading toward that line.
void shade(std::span<const Vec> points, float level, float fade_height, Rgba8 color);
void disc(Vec center, float radius, Rgba8 color);
void ring(Vec center, float radius, Rgba8 color, float width);
/// Angles are as for `heading`.
void arc(Vec center, float radius, float from, float to, Rgba8 color, float width);
void glow(Vec center, float radius, Rgba8 color);
/// A disc with a halo, which stands clear of the lines under it.
void bead(Vec center, float radius, Rgba8 color);
void square(Vec center, float side, Rgba8 color, float radians = 0);
/// A bar with round ends, in colors that are evenly spaced along it.
void color_bar(Box box, std::span<const Rgba8> colors);

enum class Align : unsigned char { left, center, right };

float text_width(std::string_view text, Font font);
/// One line, centered in the box's height, and cut short with an ellipsis if it is too wide.
void label(Box box, std::string_view text, Font font, Rgba8 color = color::text, Align align = Align::left);
/// One line, centered on a point.
void label(Vec center, std::string_view text, Font font, Rgba8 color = color::text);
/// Wrapped lines, from the top of the box.
void paragraph(Box box, std::string_view text, Font font = Font::small, Rgba8 color = color::muted);
/// A colored dot and a name, cut from the left of `row`.
void legend(Box& row, std::string_view text, Rgba8 color);

struct Panel {
  Box header; // What the title leaves of its row.
  Box content;
};

/// Returns the room inside it.
Box panel(Box box);
/// The note is left out where it does not fit.
Panel panel(Box box, std::string_view title, std::string_view note = {});

/// Keeps drawing inside a box while it lives.
class Clip {
public:
  explicit Clip(Box box);
  Clip(const Clip&) = delete;
  Clip& operator=(const Clip&) = delete;
  ~Clip();
};

} // namespace lab
