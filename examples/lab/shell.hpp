#pragma once

#include "views/view.hpp"
#include "window.hpp"

namespace lab {

/// What is around every view: the tabs, the title, the keys and the pause.
class Shell {
public:
  explicit Shell(std::size_t first_view) : shown_(first_view) {}

  void obey(Command command);
  void frame(Box window, double dt);

  /// Made when it is first shown, and then kept as the user left it.
  View& view();
  [[nodiscard]] std::string title() const;
  [[nodiscard]] bool running() const { return running_; }

private:
  void draw_tabs(Box& bar, double dt);
  void draw_keys(Box bar);

  std::array<std::unique_ptr<View>, views.size()> made_;
  std::size_t shown_;
  std::optional<Box> underline_;
  bool paused_ = false, running_ = true;
};

} // namespace lab
