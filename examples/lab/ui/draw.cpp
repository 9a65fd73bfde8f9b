#include "ui/draw.hpp"

#include "ui/pixels.hpp"

#include <algorithm>
#include <cfloat>
#include <format>
#include <numbers>

namespace lab {
namespace {

constexpr float turn = 2 * std::numbers::pi_v<float>;

ImDrawList& canvas() { return *ImGui::GetWindowDrawList(); }

ImU32 packed(Rgba8 color) { return IM_COL32(color.r, color.g, color.b, color.a); }

struct Corner {
  Vec point;
  Rgba8 color;
};

void triangle(const Corner& a, const Corner& b, const Corner& c) {
  canvas().PrimReserve(3, 3);
  for (const Corner& corner : {a, b, c})
    canvas().PrimVtx(pixels(corner.point), ImGui::GetFontTexUvWhitePixel(), packed(corner.color));
}

/// Changes the vertices that `draw` adds.
template <class Draw, class Change> void reshape(const Draw& draw, const Change& change) {
  const int first = canvas().VtxBuffer.Size;
  draw();
  for (int i = first; i < canvas().VtxBuffer.Size; ++i) change(canvas().VtxBuffer[i]);
}

bool turns_sharply(Vec a, Vec b, Vec c) {
  const Vec in = b - a;
  const Vec out = c - b;
  return in.x * out.x + in.y * out.y < 0.7F * std::hypot(in.x, in.y) * std::hypot(out.x, out.y);
}

void put_text(ImVec2 corner, std::string_view text, Font font, Rgba8 color) {
  canvas().AddText(font_of(font), font_of(font)->FontSize, {std::round(corner.x), std::round(corner.y)}, packed(color),
                   text.data(), text.data() + text.size());
}

/// How many bytes of the text fit in this width. It never ends inside a character.
std::size_t fitting(std::string_view text, Font font, float width) {
  const char* end = nullptr;
  const ImFont& face = *font_of(font);
  face.CalcTextSizeA(face.FontSize, width * unit(), 0, text.data(), text.data() + text.size(), &end);
  return static_cast<std::size_t>(end - text.data());
}

std::string shortened(std::string_view text, Font font, float width) {
  if (fitting(text, font, width + 0.5F) == text.size()) return std::string(text);
  return std::string(text.substr(0, fitting(text, font, width - text_width("…", font)))) + "…";
}

} // namespace

std::string reading(double value) {
  return std::abs(value) < 100 ? std::format("{:.3f}", value) : std::format("{:.3g}", value);
}

void fill(Box box, Rgba8 color, float rounding) {
  canvas().AddRectFilled(whole_pixels(box.at(0, 0)), whole_pixels(box.at(1, 1)), packed(color), rounding * unit());
}

void outline(Box box, Rgba8 color, float rounding, float width) {
  canvas().AddRect(whole_pixels(box.at(0, 0)), whole_pixels(box.at(1, 1)), packed(color), rounding * unit(), 0,
                   std::max(width * unit(), 1.F));
}

void hairline(Box along, Rgba8 color) {
  const ImVec2 from = whole_pixels(along.at(0, 0));
  const ImVec2 to = whole_pixels(along.at(1, 1));
  const float thickness = std::max(std::round(unit() - 0.1F), 1.F);
  canvas().AddRectFilled(from, {to.x + thickness, to.y + thickness}, packed(color));
}

void line(Vec from, Vec to, Rgba8 color, float width) { polyline(std::array{from, to}, color, width); }

void polyline(std::span<const Vec> points, Rgba8 color, float width) {
  for (std::size_t i = 0; i < points.size(); ++i) {
    canvas().PathLineTo(pixels(points[i]));
    // A mitered join grows a spike at a bounce or a step, so the stroke starts afresh there.
    if (i == 0 || i + 1 == points.size() || !turns_sharply(points[i - 1], points[i], points[i + 1])) continue;
    canvas().PathStroke(packed(color), 0, width * unit());
    disc(points[i], width / 2, color);
    canvas().PathLineTo(pixels(points[i]));
  }
  canvas().PathStroke(packed(color), 0, width * unit());
}

void shade(std::span<const Vec> points, float level, float fade_height, Rgba8 color) {
  const auto corner = [&](float x, float y) {
    return Corner{{x, y}, faded(color, std::min(std::abs(y - level) / fade_height, 1.F))};
  };
  for (std::size_t i = 1; i < points.size(); ++i) {
    const Vec a = points[i - 1];
    const Vec b = points[i];
    triangle(corner(a.x, a.y), corner(b.x, b.y), corner(b.x, level));
    triangle(corner(a.x, a.y), corner(b.x, level), corner(a.x, level));
  }
}

void disc(Vec center, float radius, Rgba8 color) {
  canvas().AddCircleFilled(pixels(center), radius * unit(), packed(color));
}

void ring(Vec center, float radius, Rgba8 color, float width) {
  // Dear ImGui strokes half a pixel inside the radius.
  canvas().AddCircle(pixels(center), radius * unit() + 0.5F, packed(color), 0, width * unit());
}

void arc(Vec center, float radius, float from, float to, Rgba8 color, float width) {
  if (std::abs(to - from) < 1e-3F) return;
  canvas().PathArcTo(pixels(center), radius * unit(), from - turn / 4, to - turn / 4, 64);
  canvas().PathStroke(packed(color), 0, width * unit());
}

void glow(Vec center, float radius, Rgba8 color) {
  constexpr int spokes = 32;
  constexpr int bands = 6;
  const auto corner = [&](int spoke, int band) {
    const float out = static_cast<float>(band) / bands;
    return Corner{center + heading(turn * static_cast<float>(spoke) / spokes) * (radius * out),
                  faded(color, (1 - out) * (1 - out))};
  };
  for (int spoke = 0; spoke < spokes; ++spoke) {
    for (int band = 0; band < bands; ++band) {
      triangle(corner(spoke, band), corner(spoke, band + 1), corner(spoke + 1, band + 1));
      triangle(corner(spoke, band), corner(spoke + 1, band + 1), corner(spoke + 1, band));
    }
  }
}

void bead(Vec center, float radius, Rgba8 color) {
  disc(center, radius + 1.5F, color::panel);
  glow(center, radius * 3.2F, faded(color, 0.45F));
  disc(center, radius, color);
}

void square(Vec center, float side, Rgba8 color, float radians) {
  const float half = side * unit() / 2;
  const float cosine = std::cos(radians);
  const float sine = std::sin(radians);
  if (half < 1) return;
  const ImVec2 middle = pixels(center);
  const auto draw = [&] {
    canvas().PathRect({-half, -half}, {half, half}, half * 0.42F);
    canvas().PathFillConvex(packed(color));
  };
  reshape(draw, [&](ImDrawVert& vertex) {
    const ImVec2 p = vertex.pos;
    vertex.pos = {middle.x + p.x * cosine - p.y * sine, middle.y + p.x * sine + p.y * cosine};
  });
}

void color_bar(Box box, std::span<const Rgba8> colors) {
  const float radius = box.height() / 2;
  fill({box.left, box.top, box.left + 4 * radius, box.bottom}, colors.front(), radius);
  fill({box.right - 4 * radius, box.top, box.right, box.bottom}, colors.back(), radius);
  for (std::size_t i = 0; i + 1 < colors.size(); ++i) {
    const Box part = box.inset(radius, 0).column(i, colors.size() - 1);
    const ImU32 from = packed(colors[i]);
    const ImU32 to = packed(colors[i + 1]);
    canvas().AddRectFilledMultiColor(whole_pixels(part.at(0, 0)), whole_pixels(part.at(1, 1)), from, to, to, from);
  }
}

float text_width(std::string_view text, Font font) {
  if (text.empty()) return 0;
  const ImFont& face = *font_of(font);
  return face.CalcTextSizeA(face.FontSize, FLT_MAX, 0, text.data(), text.data() + text.size()).x / unit();
}

void label(Box box, std::string_view text, Font font, Rgba8 color, Align align) {
  if (text.empty()) return;
  const std::string shown = shortened(text, font, box.width());
  const float indent = (box.width() - text_width(shown, font)) * static_cast<float>(align) / 2;
  const ImVec2 start = pixels({box.left + indent, box.center().y});
  put_text({start.x, start.y - font_of(font)->FontSize / 2 - 0.5F}, shown, font, color);
}

void label(Vec center, std::string_view text, Font font, Rgba8 color) {
  label(Box::around(center, text_width(text, font), 0), text, font, color);
}

void paragraph(Box box, std::string_view text, Font font, Rgba8 color) {
  const float leading = font_of(font)->FontSize / unit() * 1.25F;
  while (!text.empty()) {
    const Box row = box.cut_top(leading);
    // At spaces only: Dear ImGui's own wrapping would break a number at its point.
    const std::size_t fits = fitting(text, font, row.width());
    const std::size_t space = text.rfind(' ', fits);
    const bool last = fits == text.size() || space == std::string_view::npos || box.height() < leading - 1;
    label(row, last ? text : text.substr(0, space), font, color);
    text.remove_prefix(last ? text.size() : space + 1);
  }
}

void legend(Box& row, std::string_view text, Rgba8 color) {
  disc(row.cut_left(8, 7).center(), 4, color);
  label(row.cut_left(text_width(text, Font::small), 18), text, Font::small, color::muted);
}

Box panel(Box box) {
  fill(box, color::panel, 12);
  outline(box, faded(color::rule, 0.7F), 12);
  return box.inset(20, 16);
}

Panel panel(Box box, std::string_view title, std::string_view note) {
  Box content = panel(box);
  Box header = content.cut_top(24, 10);
  label(header.cut_left(text_width(title, Font::strong), 10), title, Font::strong);
  if (text_width(note, Font::small) <= header.width()) label(header, note, Font::small, color::faint);
  return {header, content};
}

Clip::Clip(Box box) { canvas().PushClipRect(whole_pixels(box.at(0, 0)), whole_pixels(box.at(1, 1)), true); }

Clip::~Clip() { canvas().PopClipRect(); }

} // namespace lab
