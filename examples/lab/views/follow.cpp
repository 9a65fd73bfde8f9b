// Dots that chase the mouse, and why a fixed share per frame is the wrong way to do it.
#include "views/view.hpp"

#include <algorithm>
#include <deque>
#include <format>
#include <vector>

namespace lab {
namespace {

using namespace lissom;

constexpr double trail_time = 0.9, trail_step = 1.0 / 120; // Seconds.
constexpr double share_per_frame = 0.1;

struct Footprint {
  double time;
  Vec place;
};

/// Places are shares of the stage, so that they keep when the window is resized.
struct Chaser {
  const char* name;
  Rgba8 color;
  float radius;
  std::optional<HalfLife> half_life; // Without one, it is on the spring.
  Motion<Vec> motion = {{0.5F, 0.5F}, {}};
  std::deque<Footprint> trail{{0, motion.position}};

  void chase(Vec target, double dt, double now) {
    constexpr Spring spring = Spring::with_duration(0.6, 0.55);
    if (half_life)
      motion.position = follow(motion.position, target, *half_life, dt);
    else
      motion = follow(motion, target, spring, dt);
    trail.push_back({now, motion.position});
    while (trail.front().time < now - trail_time) trail.pop_front();
  }
};

/// Plots what is left of a gap of 1 through a second of frames, each of which applies `step`.
void draw_gaps(Box box, const char* name, const char* note, double (*step)(double gap, double dt)) {
  const Plot plot = Plot::with_axes(panel(box, name, note).content, {}, {}, " s");
  Box key = Box{plot.area.right - 212, plot.area.top + 10, plot.area.right - 6, plot.area.top + 90};
  fill(key, color::raised, 8);
  key = key.inset(12, 7);
  label(key.cut_top(22), "Gap left after 0.5 s", Font::small, color::faint);

  for (const int fps : {144, 30}) {
    const Rgba8 ink = fps == 30 ? color::coral : color::sky;
    std::vector<double> gaps{1};
    std::vector<Vec> points{plot.at(0, 1)};
    for (int frame = 1; frame <= fps; ++frame) {
      gaps.push_back(step(gaps.back(), 1.0 / fps));
      points.push_back(plot.at(static_cast<double>(frame) / fps, gaps.back()));
    }
    polyline(points, faded(ink, fps == 30 ? 0.4F : 1), fps == 30 ? 1 : 2.2F);
    if (fps == 30)
      for (const Vec point : points) disc(point, 2.8F, ink);

    Box row = key.cut_top(22);
    const double left = gaps[gaps.size() / 2];
    label(row, std::format("{:.2f}%", 100 * left), Font::figure, color::text, Align::right);
    legend(row, std::format("{} fps", fps), ink);
    report(std::format("follow.{} at {}", name, fps), left);
  }
}

class Follow final : public View {
public:
  void update(double dt) override {
    // The followers need no small steps. These only keep the trails round when frames are slow.
    const int steps = static_cast<int>(std::ceil(dt / trail_step));
    const Vec before = target_;
    for (int step = 1; step <= steps; ++step) {
      time_ += dt / steps;
      target_ = pointed_ ? lerp(before, *pointed_, static_cast<double>(step) / steps) : wandering();
      for (Chaser& chaser : chasers_) chaser.chase(target_, dt / steps, time_);
    }
  }
  void pose() override { play_frames(226); }

  void draw(Box body, Box /*tools*/) override {
    const Box side = body.cut_right(body.width() * 0.38F, gutter);
    draw_gaps(side.row(0, 2, gutter), "A fixed share per frame", "depends on the frame rate",
              [](double gap, double) { return lerp(gap, 0.0, share_per_frame); });
    draw_gaps(side.row(1, 2, gutter), "follow", "is the same at any frame rate",
              [](double gap, double dt) { return follow(gap, 0.0, SharePerFrame{share_per_frame, 60}, dt); });

    Box stage = panel(body, "Stage", pointed_ ? "chasing the mouse" : "move the mouse here").content;
    Box key = stage.cut_bottom(20, 12);
    for (const Chaser& chaser : chasers_) legend(key, chaser.name, chaser.color);
    draw_stage(stage);
  }

private:
  [[nodiscard]] Vec wandering() const {
    return {static_cast<float>(0.5 + 0.36 * std::sin(1.7 * time_)),
            static_cast<float>(0.5 + 0.3 * std::sin(3.4 * time_))};
  }

  void draw_stage(Box stage) {
    pointed_.reset();
    if (touch("stage", stage).hovered)
      pointed_ = {inverse_lerp(stage.left, stage.right, mouse().x), inverse_lerp(stage.top, stage.bottom, mouse().y)};
    fill(stage, color::page, 8);
    const Clip clip(stage);
    constexpr float pitch = 32;
    for (int row = 1; pitch * static_cast<float>(row) < stage.height(); ++row)
      for (int column = 1; pitch * static_cast<float>(column) < stage.width(); ++column)
        fill(Box::around(stage.at(0, 0) + Vec{static_cast<float>(column), static_cast<float>(row)} * pitch, 2, 2),
             color::raised);
    const auto place = [&](Vec share) { return stage.at(share.x, share.y); };

    for (const Chaser& chaser : chasers_) {
      for (std::size_t i = 1; i < chaser.trail.size(); ++i) {
        const auto fresh = static_cast<float>(1 - (time_ - chaser.trail[i].time) / trail_time);
        line(place(chaser.trail[i - 1].place), place(chaser.trail[i].place), faded(chaser.color, 0.8F * fresh),
             lerp(1.5F, 4.F, fresh));
      }
    }
    for (const Chaser& chaser : chasers_) {
      const Vec dot = place(chaser.motion.position);
      bead(dot, chaser.radius, chaser.color);
      report(std::string("follow.") + chaser.name, std::format("{:.0f} {:.0f}", dot.x * unit(), dot.y * unit()));
    }
    const Vec aim = place(target_);
    for (const Vec way : {Vec{1, 0}, Vec{0, 1}, Vec{-1, 0}, Vec{0, -1}})
      line(aim + way * 4, aim + way * 11, color::text, 1.5F);
  }

  // The largest first, so that all of them show when they meet.
  std::array<Chaser, 4> chasers_{Chaser{"Spring", color::violet, 17, std::nullopt},
                                 Chaser{"Half-life 0.3 s", color::amber, 13.5F, HalfLife{0.3}},
                                 Chaser{"Half-life 0.1 s", color::mint, 10, HalfLife{0.1}},
                                 Chaser{"Half-life 0.05 s", color::sky, 6.5F, HalfLife{0.05}}};
  std::optional<Vec> pointed_;
  Vec target_{0.5F, 0.5F};
  double time_ = 0;
};

} // namespace

std::unique_ptr<View> make_follow() { return std::make_unique<Follow>(); }

} // namespace lab
