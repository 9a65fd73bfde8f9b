// The controls. Each has a name that is unique in its view and is never the user's text.
#pragma once

#include "ui/draw.hpp"

namespace lab {

inline constexpr float control_height = 32;

struct Touch {
  bool hovered = false;
  bool pressed = false; // The button went down here in this frame.
  bool held = false;    // From the press through the release, wherever the mouse goes.
  bool clicked = false;
};

/// An unseen area that takes the mouse. Where two overlap, the first wins.
Touch touch(const std::string& name, Box box);

/// Far outside the window if the mouse is.
Vec mouse();

/// `lit` marks the main action, or a switch that is on.
bool button(Box box, const std::string& name, bool lit = false);
bool button(Box box, const std::string& name, std::string_view text, bool lit);
float button_width(std::string_view text);

/// A row of choices, cut from the right of `row`. Each of these returns true when its value has changed.
bool chips(Box& row, std::span<const char* const> names, std::size_t& chosen);

struct Scale {
  double low, high, step;
};

/// The name and the value, as it is to be shown, stand over the track.
bool slider(Box box, const std::string& name, std::string_view shown, double& value, Scale scale);

struct Edit {
  bool changed = false, entered = false;
};

struct FieldLook {
  const char* hint = "";
  bool faulty = false;
  bool take_focus = false;
};

Edit text_field(Box box, const std::string& name, std::string& text, FieldLook look);

/// Whether a text field has the focus.
bool is_typing();
void stop_typing();

void copy_to_clipboard(const std::string& text);

} // namespace lab
