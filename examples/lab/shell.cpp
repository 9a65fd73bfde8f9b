#include "shell.hpp"

namespace lab {
namespace {

void draw_logo(Box& bar) {
  const Box mark = bar.cut_left(28, 10).with_height(28);
  fill(mark, color::accent, 8);
  Plot{mark.inset(6, 8), {}, {}}.curve(lissom::InOut<lissom::Cubic>{}, color::page, 2.4F);
  label(bar.cut_left(text_width("Ease Lab", Font::entry), 28), "Ease Lab", Font::entry);
}

void draw_key(Box& bar, const char* key, const char* action, Rgba8 ink = color::faint) {
  label(bar.cut_right(text_width(action, Font::small), 7), action, Font::small, ink);
  const Box cap = bar.cut_right(text_width(key, Font::small) + 14, 16).with_height(22);
  fill(cap, color::raised, 5);
  label(cap, key, Font::small, color::muted, Align::center);
}

} // namespace

void Shell::obey(Command command) {
  if (command == Command::none) return;
  if (is_typing() && command != Command::close) {
    if (command != Command::space) stop_typing();
    return;
  }
  if (command == Command::next_view) shown_ = (shown_ + 1) % views.size();
  if (command == Command::previous_view) shown_ = (shown_ + views.size() - 1) % views.size();
  if (command == Command::space) paused_ = !paused_;
  if (command == Command::escape && view().has_page_open())
    view().close_page();
  else if (command == Command::escape || command == Command::close)
    running_ = false;
}

void Shell::frame(Box window, double dt) {
  constexpr float margin = 24;
  Box bar = window.cut_top(56);
  hairline({bar.left, bar.bottom, bar.right, bar.bottom});
  bar = bar.inset(margin, 0);
  draw_logo(bar);
  draw_tabs(bar, dt);
  draw_keys(bar);

  Box body = window.inset(margin, 0);
  body.bottom = std::fmin(body.bottom - margin, body.top + body.width()); // Curves are hard to read when very tall.
  Box heading = body.cut_top(68).inset(2, 0);
  const ViewEntry& entry = views[shown_];
  label(heading.cut_left(text_width(entry.title, Font::title), 16), entry.title, Font::title);
  Box summary = heading.cut_left(text_width(entry.summary, Font::body), 16);
  summary.top += 6; // Down to the title's baseline.
  label(summary, entry.summary, Font::body, color::muted);

  heading.right = body.right;
  view().update(paused_ ? 0 : dt);
  view().draw(body, heading.with_height(control_height));
  report("view", entry.name);
  report("typing", is_typing() ? "yes" : "no");
}

View& Shell::view() {
  if (!made_[shown_]) made_[shown_] = views[shown_].make();
  return *made_[shown_];
}

std::string Shell::title() const {
  return std::string("Ease Lab: ") + views[shown_].name + (paused_ ? " (paused)" : "");
}

void Shell::draw_tabs(Box& bar, double dt) {
  const std::size_t current = shown_;
  for (std::size_t i = 0; i < views.size(); ++i) {
    Box tab = bar.cut_left(button_width(views[i].title));
    const Touch state = touch(std::string("tab ") + views[i].name, tab);
    if (state.clicked) shown_ = i;
    label(tab, views[i].title, Font::body, i == current || state.hovered ? color::text : color::muted, Align::center);
    if (i != current) continue;
    const Box goal = tab.cut_bottom(2).inset(10, 0);
    underline_ = lissom::follow(underline_.value_or(goal), goal, lissom::HalfLife{0.03}, dt, 0.5);
    fill(*underline_, color::accent);
  }
}

void Shell::draw_keys(Box bar) {
  if (is_typing()) {
    draw_key(bar, "Esc", "leave the field");
    return;
  }
  draw_key(bar, "Esc", view().has_page_open() ? "back" : "quit");
  draw_key(bar, "Space", paused_ ? "resume" : "pause", paused_ ? color::amber : color::faint);
  draw_key(bar, "Tab", "next view");
}

} // namespace lab
