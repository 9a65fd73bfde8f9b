// Points and rectangles, in layout units. A unit is one pixel in a window of the default size.
#pragma once

#include <lissom/value/lerp.hpp>

#include <cmath>

namespace lab {

struct Vec {
  float x = 0, y = 0;

  friend constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec operator*(Vec a, float factor) { return {a.x * factor, a.y * factor}; }
};

/// Clockwise from straight up, as on a dial.
inline Vec heading(float radians) { return {std::sin(radians), -std::cos(radians)}; }

/// The space between panels.
inline constexpr float gutter = 16;

/// A view lays itself out by cutting strips off a Box, so it fits any window.
struct Box {
  float left = 0, top = 0, right = 0, bottom = 0;

  static constexpr Box around(Vec center, float width, float height) {
    return {center.x - width / 2, center.y - height / 2, center.x + width / 2, center.y + height / 2};
  }

  [[nodiscard]] constexpr float width() const { return right - left; }
  [[nodiscard]] constexpr float height() const { return bottom - top; }

  /// (0, 0) is the top left corner, and (1, 1) the bottom right.
  [[nodiscard]] constexpr Vec at(float x, float y) const {
    return {lissom::lerp(left, right, x), lissom::lerp(top, bottom, y)};
  }
  [[nodiscard]] constexpr Vec center() const { return at(0.5F, 0.5F); }
  [[nodiscard]] constexpr bool contains(Vec p) const {
    return left <= p.x && p.x < right && top <= p.y && p.y < bottom;
  }

  [[nodiscard]] constexpr Box inset(float x, float y) const { return {left + x, top + y, right - x, bottom - y}; }
  [[nodiscard]] constexpr Box inset(float margin) const { return inset(margin, margin); }
  [[nodiscard]] constexpr Box with_height(float tall) const { return around(center(), width(), tall); }

  // Each takes a strip, and a gap after it, out of this box.
  constexpr Box cut_top(float size, float gap = 0) {
    const Box strip{left, top, right, top + size};
    top += size + gap;
    return strip;
  }
  constexpr Box cut_bottom(float size, float gap = 0) {
    const Box strip{left, bottom - size, right, bottom};
    bottom -= size + gap;
    return strip;
  }
  constexpr Box cut_left(float size, float gap = 0) {
    const Box strip{left, top, left + size, bottom};
    left += size + gap;
    return strip;
  }
  constexpr Box cut_right(float size, float gap = 0) {
    const Box strip{right - size, top, right, bottom};
    right -= size + gap;
    return strip;
  }

  /// One of `count` equal parts.
  [[nodiscard]] constexpr Box column(std::size_t index, std::size_t count, float gap = 0) const {
    const float pitch = (width() + gap) / static_cast<float>(count);
    const float start = left + pitch * static_cast<float>(index);
    return {start, top, start + pitch - gap, bottom};
  }
  [[nodiscard]] constexpr Box row(std::size_t index, std::size_t count, float gap = 0) const {
    const Box turned = Box{top, left, bottom, right}.column(index, count, gap);
    return {left, turned.left, right, turned.right};
  }
};

} // namespace lab
