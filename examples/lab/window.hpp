// The desktop's side: SDL, OpenGL and Dear ImGui's frame.
#pragma once

#include "ui/box.hpp"

#include <functional>
#include <string>

struct SDL_Window;
union SDL_Event;

namespace lab {

enum class Command : unsigned char { none, next_view, previous_view, space, escape, close };

/// Its members throw std::runtime_error, with a message for the user.
class Window {
public:
  /// A hidden window draws into memory, at exactly the size given, and takes no input.
  Window(int width, int height, bool hidden);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  /// Reads input up to the next click or key that acts, so that even a slow frame loses none.
  Command poll();
  /// Calls `draw` with the whole window, and shows the result.
  void frame(const std::function<void(Box)>& draw);
  void set_title(const std::string& title);
  void save_png(const std::string& path) const;

private:
  void track(const SDL_Event& event);

  SDL_Window* window_ = nullptr;
  void* context_ = nullptr;
  int width_, height_; // In pixels.
  bool hidden_;
  std::string title_;

  // As of the last event that was read. SDL's own state runs ahead, to the last that has arrived.
  Vec mouse_;
  bool mouse_inside_ = false, button_down_ = false;
  unsigned modifiers_ = 0;
};

} // namespace lab
