// A pickup effect. The pool writes every animated number here through a pointer.
#include "views/view.hpp"

#include <algorithm>
#include <deque>
#include <format>
#include <list>
#include <numbers>
#include <vector>

namespace lab {
namespace {

using namespace lissom;

constexpr float coin_radius = 56;
constexpr int coin_worth = 10;
constexpr double history_time = 3; // Seconds.

/// What a click leaves behind: the coin that was taken, and its "+10".
struct Pickup {
  float scale = 1, opacity = 1;
  float rise = 0, text_opacity = 1;
};

struct Sample {
  double time, shown;
  int earned;
};

void draw_coin(Vec center, float scale, float opacity) {
  const float radius = coin_radius * scale;
  if (radius < 1 || opacity <= 0) return;
  const auto ink = [opacity](Rgba8 color) { return faded(color, opacity); };
  glow(center, radius * 2.4F, faded(color::amber, 0.3F * opacity));
  ring(center, radius * 0.9F, ink({255, 214, 120}), radius * 0.2F);
  disc(center, radius * 0.81F, ink({238, 166, 48}));
  ring(center, radius * 0.8F, ink({205, 133, 28}), std::max(radius * 0.04F, 1.F));
  arc(center, radius * 0.91F, -1.25F, -0.3F, ink({255, 246, 214}), radius * 0.06F);
  constexpr float right_angle = std::numbers::pi_v<float> / 2;
  square(center + Vec{0, radius * 0.05F}, radius * 0.62F, ink({205, 133, 28}), right_angle / 2);
  square(center, radius * 0.62F, ink({255, 226, 150}), right_angle / 2);
}

class Coin final : public View {
public:
  void update(double dt) override {
    if (dt == 0) return;
    pool_.update(dt);
    time_ += dt;
    history_.push_back({time_, shown_score_, score_});
    while (history_.size() > 1 && history_[1].time < time_ - history_time) history_.pop_front();
  }

  void pose() override {
    for (const int frames : {30, 50, 14, 12, 14, 50, 19}) {
      play_frames(frames);
      take();
    }
    play_frames(3);
  }

  void draw(Box body, Box /*tools*/) override {
    Box side = body.cut_right(body.width() * 0.38F, gutter);
    draw_stage(body);
    draw_tweens(side.cut_top(side.height() * 0.52F, gutter));
    draw_history(side);
    report("coin.score", score_);
    report("coin.shown", shown_score_);
    report("coin.scale", coin_scale_);
    report("coin.tweens", std::to_string(pool_.size()));
    report("coin.pickups", std::to_string(pickups_.size()));
  }

private:
  void take() {
    // A list keeps each target in place, as the pool requires.
    const auto pickup = pickups_.emplace(pickups_.end());
    const Group group(&*pickup);
    grow_ = pool_.start(Tween{1.F, 1.6F, 0.25, Out<Back>{}}, &pickup->scale, group);
    pool_.start(Tween{1.F, 0.F, 0.25, Quad{}}, &pickup->opacity, group);
    rise_ = pool_.start(Tween{0.F, 40.F, 0.6, Out<Cubic>{}}, &pickup->rise, group);
    pool_.start(Tween{1.F, 0.F, 0.6, Quad{}}, &pickup->text_opacity, group);
    pool_.on_finish(rise_, [this, pickup, group] {
      pool_.cancel(group);
      pickups_.erase(pickup);
    });

    // A roll that is under way keeps its place and its speed.
    score_ += coin_worth;
    const auto goal = static_cast<double>(score_);
    if (!pool_.retarget_smoothly(roll_, goal))
      roll_ = pool_.start(Tween{shown_score_, goal, 0.5, Out<Quad>{}}, &shown_score_);

    pool_.cancel(pop_);
    coin_scale_ = 0;
    pop_ = pool_.start(Tween{0.F, 1.F, 0.35, Out<Back>{}}.delay(0.12), &coin_scale_);
  }

  void draw_stage(Box box) {
    const Box stage = panel(box, "Stage", "click the coin, as fast as you like").content;
    fill(stage, color::page, 8);
    const Vec center = stage.at(0.5F, 0.66F);
    // The place takes clicks while the next coin is still small.
    if (touch("coin", Box::around(center, 2 * coin_radius, 2 * coin_radius)).pressed) take();

    label(stage.at(0.5F, 0.15F) - Vec{0, 36}, "SCORE", Font::small, color::faint);
    label(stage.at(0.5F, 0.15F), std::format("{:.0f}", shown_score_), Font::display);
    draw_coin(center, coin_scale_, 1);
    for (const Pickup& pickup : pickups_) draw_coin(center, pickup.scale, pickup.opacity);
    for (const Pickup& pickup : pickups_)
      label(center - Vec{0, 1.6F * coin_radius + 14 + pickup.rise}, std::format("+{}", coin_worth), Font::title,
            faded(color::amber, pickup.text_opacity));
  }

  void draw_tweens(Box box) const {
    const auto [header, content] = panel(box, "The pool", "the last click's tweens");
    label(header, std::format("{} running", pool_.size()), Font::figure, color::text, Align::right);
    std::size_t index = 0;
    const auto row = [&, rows = content](const char* name, const char* how, TweenId id, Rgba8 ink) {
      Box place = rows.row(index++, 4).with_height(34);
      const Box words = place.cut_top(22, 6);
      label(words, name, Font::body);
      label(words, how, Font::small, color::faint, Align::right);
      fill(place, color::raised, 3);
      place.right = place.at(static_cast<float>(pool_.progress(id).value_or(0)), 0).x;
      fill(place, ink, 3);
    };
    row("Grow and fade", "to 1.6×, back out, 0.25 s", grow_, color::amber);
    row("+10 rises and fades", "40 px, cubic out, 0.6 s", rise_, color::coral);
    row("Score rolls", "quad out, 0.5 s", roll_, color::mint);
    row("New coin pops in", "back out, 0.35 s", pop_, color::violet);
  }

  void draw_history(Box box) const {
    auto [header, content] = panel(box, "Score");
    Box key = header.cut_right(140);
    legend(key, "earned", color::faint);
    legend(key, "shown", color::mint);
    const double low = history_.front().shown;
    const Plot plot = Plot::with_axes(content, {-history_time, 0}, {low, std::max<double>(score_, low + 40)}, " s");
    std::vector<Vec> earned;
    std::vector<Vec> shown;
    for (const Sample& sample : history_) {
      const Vec point = plot.at(sample.time - time_, sample.earned);
      if (!earned.empty() && earned.back().y != point.y) earned.push_back({earned.back().x, point.y});
      earned.push_back(point);
      shown.push_back(plot.at(sample.time - time_, sample.shown));
    }
    {
      const Clip clip(plot.area.inset(0, -3));
      polyline(earned, color::faint, 1.2F);
      polyline(shown, color::mint, 2.5F);
    }
    plot.dot(0, shown_score_, color::mint);
  }

  std::list<Pickup> pickups_;
  float coin_scale_ = 1;
  int score_ = 0;
  double shown_score_ = 0;
  TweenPool pool_;
  TweenId grow_, rise_, roll_, pop_;

  double time_ = 0;
  std::deque<Sample> history_{{-history_time, 0, 0}, {0, 0, 0}};
};

} // namespace

std::unique_ptr<View> make_coin() { return std::make_unique<Coin>(); }

} // namespace lab
