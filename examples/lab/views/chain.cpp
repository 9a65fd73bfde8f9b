// One chain of three tweens, played at three frame rates.
#include "views/view.hpp"

#include <algorithm>
#include <format>
#include <vector>

namespace lab {
namespace {

using namespace lissom;

constexpr double rest = 1.2; // Seconds between runs.
constexpr float name_width = 128, status_width = 148;

struct Links {
  Tween<float> move{0.F, 1.F, 0.8, Out<Back>{}};
  Tween<float> grow{0.5F, 1.F, 0.6, Out<Elastic>{}};
  Tween<Rgba8> tint{color::sky, color::coral, 0.6, InOut<Quad>{}};

  [[nodiscard]] double duration() const { return move.duration() + grow.duration() + tint.duration(); }
};

struct Lane {
  const char* name;
  int fps; // 0 for every frame that the window draws.
  Links links;
  std::vector<double> frames; // When each was.

  Lane(const char* title, int rate) : name(title), fps(rate) {}

  void catch_up(double clock) {
    const auto time_of_next = [&] { return fps == 0 ? clock : static_cast<double>(frames.size() + 1) / fps; };
    for (double last = frames.empty() ? 0 : frames.back(); !links.tint.finished(); last = frames.back()) {
      const double next = time_of_next();
      if (next <= last || next > clock) return;
      update_chain(next - last, links.move, links.grow, links.tint);
      frames.push_back(next);
    }
  }
};

/// Between the lanes' names and their status.
Box middle_of(Box row) { return {row.left + name_width, row.top, row.right - status_width, row.bottom}; }

class Chain final : public View {
public:
  void update(double dt) override {
    clock_ += dt;
    if (clock_ > duration_ + rest) restart();
    for (Lane& lane : lanes_) lane.catch_up(clock_);
  }
  void pose() override { play_frames(106); }

  void draw(Box body, Box tools) override {
    if (button(tools.cut_right(button_width("Restart")), "Restart")) restart();
    draw_links(body.cut_top(body.height() * 0.3F, gutter));
    const Box content = panel(body, "Three frame rates", "each dot and each tick is a frame").content;
    for (std::size_t i = 0; i < lanes_.size(); ++i) draw_lane(content.inset(0, 4).row(i, lanes_.size()), lanes_[i]);
  }

private:
  void restart() {
    clock_ = 0;
    for (Lane& lane : lanes_) lane = {lane.name, lane.fps};
  }

  void draw_links(Box box) const {
    const Box content = panel(box, "The chain").content;
    const double now = std::min(clock_, duration_);
    label(box.inset(20), std::format("{:.2f} s", now), Font::display, color::text, Align::right);
    paragraph(Box{content}.cut_left(name_width - 20), "Move, then grow, then tint.", Font::small, color::faint);

    const Plot timeline{middle_of({content.left, box.top + 16, content.right, content.bottom}), {0, duration_}, {}};
    double start = 0;
    const auto link = [&](const char* name, const char* curve_name, const auto& tween, Rgba8 ink) {
      const double t = (now - start) / tween.duration();
      Box block = timeline.area;
      block.left = timeline.at(start, 0).x;
      block.right = timeline.at(start += tween.duration(), 0).x;
      const bool playing = t >= 0 && clock_ < start;
      fill(block.inset(3, 0), faded(ink, playing ? 0.14F : 0.05F), 8);
      block = block.inset(16, 10);
      const Box words = block.cut_top(24, 8);
      label(words, name, Font::strong, ink);
      label(words, std::format("{}, {:.1f} s", curve_name, tween.duration()), Font::small, color::muted, Align::right);
      const Plot plot{block.inset(0, 4), {}, Range{}.holding(tween.curve())};
      plot.level(0, faded(ink, 0.15F));
      plot.level(1, faded(ink, 0.15F));
      plot.curve(tween.curve(), ink);
      if (playing) plot.dot(t, tween.curve()(t), color::text);
    };
    const Links& links = lanes_.front().links;
    link("Move", "back out", links.move, color::sky);
    link("Grow", "elastic out", links.grow, color::violet);
    link("Tint", "quad in-out", links.tint, color::coral);
  }

  void draw_lane(Box row, const Lane& lane) const {
    const Links& links = lane.links;
    const bool ended = links.tint.finished();
    hairline({row.left, row.bottom, row.right, row.bottom});
    label(row, lane.name, Font::entry);
    const Box status = row.with_height(44);
    const char* doing = ended                   ? "Ended"
                        : links.grow.finished() ? "Tinting"
                        : links.move.finished() ? "Growing"
                                                : "Moving";
    label(status.row(0, 2), doing, Font::strong, ended ? color::mint : color::text, Align::right);
    label(status.row(1, 2), std::format("frame {}", lane.frames.size()), Font::figure, color::muted, Align::right);

    Box stage = middle_of(row);
    const Plot ruler{stage.cut_bottom(10), {0, duration_}, {}};
    line(ruler.at(duration_, 0), ruler.at(duration_, 2.4), ended ? color::mint : color::faint, 2);
    for (const double time : lane.frames) {
      const float x = ruler.at(std::min(time, duration_), 0).x;
      const double spent = time - links.move.duration();
      const Rgba8 ink = spent <= 0 ? color::sky : spent <= links.grow.duration() ? color::violet : color::coral;
      hairline({x, ruler.area.top, x, ruler.area.bottom}, ink);
    }

    stage.bottom = row.bottom;
    const float side = std::min(stage.height() * 0.52F, 64.F);
    const Vec from = stage.at(0.04F, 0.5F);
    const Vec to = stage.at(0.86F, 0.5F);
    line(from, to, color::raised, 3);
    disc(from, 4, color::hover);
    disc(to, 4, color::hover);
    for (const double time : lane.frames)
      if (time < links.move.duration()) disc(lerp(from, to, links.move.value_at(time)), 2.5F, faded(color::sky, 0.5F));
    const Vec place = lerp(from, to, links.move.value());
    glow(place, side * links.grow.value() * 1.2F, faded(links.tint.value(), 0.3F));
    square(place, side * links.grow.value(), links.tint.value());
    report(std::string("chain.") + lane.name, std::format("{} on frame {}", doing, lane.frames.size()));
  }

  std::array<Lane, 3> lanes_{Lane{"Full rate", 0}, Lane{"20 fps", 20}, Lane{"5 fps", 5}};
  double duration_ = Links{}.duration();
  double clock_ = 0;
};

} // namespace

std::unique_ptr<View> make_chain() { return std::make_unique<Chain>(); }

} // namespace lab
