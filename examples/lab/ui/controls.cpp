#include "ui/controls.hpp"

#include "ui/pixels.hpp"
#include "ui/report.hpp"

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <format>
#include <utility>

namespace lab {
namespace {

constexpr float rounding = 8;

/// Puts Dear ImGui's next item on the box, and returns its size.
ImVec2 place(const std::string& name, Box box) {
  const ImVec2 from = whole_pixels(box.at(0, 0));
  const ImVec2 to = whole_pixels(box.at(1, 1));
  report("box." + name, std::format("{:.0f} {:.0f} {:.0f} {:.0f}", from.x, from.y, to.x, to.y));
  ImGui::SetCursorScreenPos(from);
  return {std::max(to.x - from.x, 1.F), std::max(to.y - from.y, 1.F)};
}

} // namespace

Touch touch(const std::string& name, Box box) {
  const bool clicked = ImGui::InvisibleButton(name.c_str(), place(name, box));
  if (ImGui::IsItemHovered()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  const bool held = (ImGui::IsItemActive() || ImGui::IsItemDeactivated()) && ImGui::IsMousePosValid();
  return {ImGui::IsItemHovered(), ImGui::IsItemActivated(), held, clicked};
}

Vec mouse() { return ImGui::IsMousePosValid() ? units(ImGui::GetMousePos()) : Vec{-1e6F, -1e6F}; }

bool button(Box box, const std::string& name, std::string_view text, bool lit) {
  const Touch state = touch(name, box);
  const Rgba8 plain = state.hovered ? color::hover : color::raised;
  fill(box, lit ? faded(color::accent, state.hovered ? 0.32F : 0.2F) : plain, rounding);
  if (lit) outline(box, faded(color::accent, 0.6F), rounding);
  label(box.inset(4, 0), text, box.height() < 28 ? Font::small : Font::body, color::text, Align::center);
  return state.clicked;
}

bool button(Box box, const std::string& name, bool lit) { return button(box, name, name, lit); }

float button_width(std::string_view text) { return text_width(text, Font::body) + 28; }

bool chips(Box& row, std::span<const char* const> names, std::size_t& chosen) {
  float width = 6;
  for (const char* name : names) width += button_width(name);
  const Box tray = row.cut_right(width, 12).with_height(control_height);
  fill(tray, color::raised, rounding);

  const std::size_t before = chosen;
  Box rest = tray.inset(3);
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Box chip = rest.cut_left(button_width(names[i]));
    const Touch state = touch(names[i], chip);
    if (state.clicked) chosen = i;
    if (i == before) fill(chip, color::accent, rounding - 2);
    const Rgba8 ink = state.hovered ? color::text : color::muted;
    label(chip, names[i], i == before ? Font::strong : Font::body, i == before ? color::page : ink, Align::center);
  }
  return chosen != before;
}

bool slider(Box box, const std::string& name, std::string_view shown, double& value, Scale scale) {
  const Box words = box.cut_top(20);
  label(words, name, Font::small, color::muted);
  label(words, shown, Font::figure, color::text, Align::right);

  const Touch state = touch(name, box);
  const Box track = box.inset(7, 0).with_height(4);
  const double before = value;
  if (state.held) {
    const double pointed = lissom::remap(double{mouse().x}, track.left, track.right, scale.low, scale.high);
    // Dividing by a whole number gives the double that is shown; a product with 0.01 may not.
    const double per_unit = 1 / scale.step;
    value = std::clamp(std::round(pointed * per_unit) / per_unit, scale.low, scale.high) + 0.0;
  }
  const auto share = static_cast<float>(std::clamp(lissom::inverse_lerp(scale.low, scale.high, value), 0.0, 1.0));
  const Vec knob = track.at(share, 0.5F);
  fill(track, color::hover, 2);
  fill({track.left, track.top, knob.x, track.bottom}, color::accent, 2);
  if (state.hovered || state.held) disc(knob, 11, faded(color::accent, 0.25F));
  disc(knob, 7, color::text);
  return value != before;
}

Edit text_field(Box box, const std::string& name, std::string& text, FieldLook look) {
  fill(box, color::page, rounding);
  const ImVec2 size = place(name, box);
  ImGui::PushFont(font_of(Font::entry));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {12 * unit(), std::floor((size.y - ImGui::GetFontSize()) / 2)});
  ImGui::SetNextItemWidth(size.x);
  if (look.take_focus) ImGui::SetKeyboardFocusHere();
  const std::string before = text;
  ImGui::InputTextWithHint(("##" + name).c_str(), "", &text);
  const bool entered = ImGui::IsItemDeactivated() &&
                       (ImGui::IsKeyPressedMap(ImGuiKey_Enter) || ImGui::IsKeyPressedMap(ImGuiKey_KeyPadEnter));
  ImGui::PopStyleVar();
  ImGui::PopFont();

  if (text.empty()) label(box.inset(14, 0), look.hint, Font::body, color::faint);
  const Rgba8 edge = ImGui::IsItemActive() ? color::accent : color::hover;
  outline(box, look.faulty ? color::coral : edge, rounding);
  return {text != before, entered};
}

bool is_typing() { return ImGui::GetActiveID() != 0 && ImGui::GetInputTextState(ImGui::GetActiveID()) != nullptr; }

void stop_typing() { ImGui::ClearActiveID(); }

void copy_to_clipboard(const std::string& text) { ImGui::SetClipboardText(text.c_str()); }

} // namespace lab
