// Colors, type and the size of a layout unit.
#pragma once

#include <lissom/value/color.hpp>

#include <array>

struct ImFont;

namespace lab {

using lissom::Rgba8;

namespace color {

inline constexpr Rgba8 page{13, 15, 21}, panel{22, 26, 35}, raised{33, 39, 52}, hover{44, 52, 69}, rule{39, 45, 59};
inline constexpr Rgba8 text{234, 238, 245}, muted{157, 167, 185}, faint{116, 127, 148};
inline constexpr Rgba8 accent{129, 156, 255}, coral{255, 122, 133}, amber{255, 195, 96}, mint{78, 217, 168},
    sky{92, 188, 255}, violet{188, 150, 255}, slate{178, 188, 206}, pink{255, 143, 212}, lime{184, 226, 96},
    orange{255, 153, 89}, teal{84, 221, 226};

/// For curves that share a picture, in the order that keeps neighbors apart.
inline constexpr std::array series{slate, coral, amber, mint, sky, violet, lime, pink, teal, orange};

} // namespace color

constexpr Rgba8 faded(Rgba8 color, float opacity) {
  return lissom::lerp(Rgba8{color.r, color.g, color.b, 0}, color, opacity);
}

/// `figure` and `display` have digits of one width, so a number that changes stands still.
enum class Font : unsigned char { small, body, strong, figure, entry, title, display };

ImFont* font_of(Font font);

/// Every view fits in this many units.
inline constexpr float least_across = 1120, least_down = 700;

/// Pixels to a layout unit.
float unit();

/// Null if the font's files are all there, or else the first that is not.
const char* missing_font();

/// Picks the unit for a window of this many pixels. True if that changed, and the fonts have to be uploaded again.
bool fit_theme(int width, int height);

} // namespace lab
