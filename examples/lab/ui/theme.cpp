#include "ui/theme.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <fstream>

namespace lab {
namespace {

struct Face {
  const char* file;
  float line_height;
  bool even_digits = false;
};

constexpr const char* regular = LAB_FONT_DIR "/Inter-Regular.otf";
constexpr const char* medium = LAB_FONT_DIR "/Inter-Medium.otf";
constexpr const char* semibold = LAB_FONT_DIR "/Inter-SemiBold.otf";

/// In the order of Font.
constexpr std::array faces{Face{regular, 15}, Face{regular, 17},  Face{semibold, 17},      Face{medium, 16, true},
                           Face{medium, 20},  Face{semibold, 29}, Face{semibold, 52, true}};

constexpr ImWchar digits[] = {'0', '9', 0};
// Latin, Greek, Cyrillic, punctuation, arrows and the minus sign.
constexpr ImWchar letters[] = {0x20,   0x17F,  0x391,  0x3C9,  0x400,  0x45F, 0x2010,
                               0x2026, 0x2190, 0x2193, 0x2212, 0x2212, 0};
constexpr ImWchar headline_letters[] = {0x20, 0x7E, 0x2014, 0x2014, 0};

float pixels_per_unit = 0;

void add_font(ImFontAtlas& atlas, const Face& face) {
  const float size = face.line_height * pixels_per_unit;
  ImFontConfig config;
  config.OversampleH = size < 32 ? 3 : 1;
  config.RasterizerMultiply = 1.12F; // Light strokes on a dark ground look thinner than they are.
  if (face.even_digits) {
    ImFontConfig even = config;
    even.GlyphMinAdvanceX = even.GlyphMaxAdvanceX = size * 0.52F;
    atlas.AddFontFromFileTTF(face.file, size, &even, digits);
    config.MergeMode = true;
  }
  atlas.AddFontFromFileTTF(face.file, size, &config, face.line_height > 20 ? headline_letters : letters);
}

} // namespace

ImFont* font_of(Font font) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)]; }

float unit() { return pixels_per_unit; }

const char* missing_font() {
  for (const Face& face : faces)
    if (!std::ifstream(face.file)) return face.file;
  return nullptr;
}

bool fit_theme(int width, int height) {
  const auto fit = [&](float across, float down) {
    return std::min(static_cast<float>(width) / across, static_cast<float>(height) / down);
  };
  // A window under the default size gives up spare room first, and only then shrinks the type.
  const float wanted = std::max(fit(1280, 800), std::min(fit(least_across, least_down), 1.F));
  // In steps, so that dragging the window's edge seldom redraws the fonts.
  const float stepped = std::clamp(std::floor(wanted * 16) / 16, 0.5F, 4.F);
  if (stepped == pixels_per_unit) return false;
  pixels_per_unit = stepped;

  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  atlas.Clear();
  for (const Face& face : faces) add_font(atlas, face);

  ImGuiStyle& style = ImGui::GetStyle();
  style.WindowPadding = {0, 0};
  style.WindowBorderSize = 0;
  style.AntiAliasedLinesUseTex = false;
  style.CircleTessellationMaxError = 0.08F;
  const auto set = [&style](ImGuiCol which, lissom::Color to) { style.Colors[which] = {to.r, to.g, to.b, to.a}; };
  set(ImGuiCol_WindowBg, color::page);
  set(ImGuiCol_FrameBg, faded(color::page, 0));
  set(ImGuiCol_Text, color::text);
  set(ImGuiCol_TextDisabled, color::faint);
  set(ImGuiCol_TextSelectedBg, faded(color::accent, 0.35F));
  return true;
}

} // namespace lab
