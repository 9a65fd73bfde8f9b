// Where layout units meet Dear ImGui, which works in pixels.
#pragma once

#include "ui/box.hpp"
#include "ui/theme.hpp"

#include <imgui.h>

namespace lab {

inline ImVec2 pixels(Vec point) { return {point.x * unit(), point.y * unit()}; }

/// On the pixel grid, so that a level edge is sharp.
inline ImVec2 whole_pixels(Vec point) { return {std::round(point.x * unit()), std::round(point.y * unit())}; }

inline Vec units(ImVec2 point) { return {point.x / unit(), point.y / unit()}; }

} // namespace lab
