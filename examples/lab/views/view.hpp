#pragma once

#include "ui/controls.hpp"
#include "ui/plot.hpp"
#include "ui/report.hpp"

#include <lissom/lissom.hpp>

#include <memory>

namespace lab {

class View {
public:
  View() = default;
  View(const View&) = delete;
  View& operator=(const View&) = delete;
  virtual ~View() = default;

  /// dt is 0 while the lab is paused.
  virtual void update(double dt) = 0;
  /// Draws, and takes the mouse. `tools` is the room beside the view's title.
  virtual void draw(Box body, Box tools) = 0;
  /// Goes to the same moment, mid-animation, every time.
  virtual void pose() = 0;

  /// Whether a page is open that Esc should close.
  [[nodiscard]] virtual bool has_page_open() const { return false; }
  virtual void close_page() {}

protected:
  void play_frames(int count) {
    for (int frame = 0; frame < count; ++frame) update(1.0 / 60);
  }
};

std::unique_ptr<View> make_race();
std::unique_ptr<View> make_gallery();
std::unique_ptr<View> make_chain();
std::unique_ptr<View> make_follow();
std::unique_ptr<View> make_coin();
std::unique_ptr<View> make_particles();
std::unique_ptr<View> make_editor();

struct ViewEntry {
  const char* name; // For --view.
  const char* title;
  const char* summary;
  std::unique_ptr<View> (*make)();
};

inline constexpr std::array views{
    ViewEntry{"race", "Race", "One t drives every curve, two seconds out and two seconds back.", make_race},
    ViewEntry{"gallery", "Gallery", "The eleven classic families, side by side.", make_gallery},
    ViewEntry{"chain", "Chain", "Each tween hands its spare time to the next, so every frame rate ends together.",
              make_chain},
    ViewEntry{"follow", "Follow", "Chase a moving target the same way at any frame rate.", make_follow},
    ViewEntry{"coin", "Coin", "A pickup effect, with all of its tweens in one pool.", make_coin},
    ViewEntry{"particles", "Particles", "A size curve and a gradient, eased in batches every frame.", make_particles},
    ViewEntry{"editor", "Editor", "Type a curve or shape one by hand, then take it with you.", make_editor},
};

} // namespace lab
