// A fountain whose sizes and colors come from an Effect, on a level of the user's choice.
#include "stopwatch.hpp"
#include "ui/sparks.hpp"
#include "views/view.hpp"

#include <algorithm>
#include <format>

namespace lab {
namespace {

using namespace lissom;

constexpr std::array count_names{"1k", "10k", "50k", "250k", "1M"};
constexpr std::array<std::size_t, count_names.size()> counts{1'000, 10'000, 50'000, 250'000, 1'000'000};

constexpr Out<Elastic> size_curve{};

/// A way to ease the particles, and how long it took when it was last used.
struct Path {
  std::string name;
  SimdLevel level;
  bool in_two_calls = false;
  std::optional<double> seconds = std::nullopt;
};

/// Steady enough to read.
void smooth(std::optional<double>& mean, double sample) { mean = lerp(mean.value_or(sample), sample, 0.1); }

std::string milliseconds(std::optional<double> seconds) {
  if (!seconds) return "—";
  const int decimals = *seconds < 1e-3 ? 3 : *seconds < 0.1 ? 2 : 0;
  return std::format("{:.{}f} ms", *seconds * 1e3, decimals);
}

class Particles final : public View {
public:
  Particles() {
    for (const SimdLevel level : simd_levels) {
      if (level == best_) path_ = paths_.size();
      if (is_available(level)) paths_.push_back({to_string(level), level});
    }
    paths_.push_back({"Apart", best_, true});
    fountain_.resize(counts[count_]);
  }

  void update(double dt) override { fountain_.advance(static_cast<float>(dt)); }
  void pose() override { timed_ = false; }

  void draw(Box body, Box tools) override {
    if (timed_ && sparks_.seconds() > 0) smooth(drawing_, sparks_.seconds());
    if (chips(tools, count_names, count_)) {
      fountain_.resize(counts[count_]);
      for (Path& path : paths_) path.seconds.reset();
      drawing_.reset();
    }
    Box side = body.cut_right(body.width() * 0.32F, gutter);
    draw_times(side.cut_top(120, gutter));
    draw_paths(side.cut_top(66 + 32 * static_cast<float>(paths_.size()), gutter));
    draw_over_life(side);

    ease_particles();
    const Box stage = panel(body, "Fountain", std::format("{} particles", count_names[count_])).content;
    fill(stage, color::page, 8);
    sparks_.draw(fountain_, stage, std::clamp(2.2F * thinning(), 0.16F, 0.9F));
  }

private:
  /// A crowd is drawn smaller and fainter, to stay a fountain.
  [[nodiscard]] float thinning() const { return std::pow(1e3F / static_cast<float>(counts[count_]), 0.3F); }

  void ease_particles() {
    Path& path = paths_[path_];
    const Times life = age_over(fountain_.ages, fountain_.lives);
    const float full_size = 11 * thinning();
    set_simd_level(path.level);
    const double seconds = seconds_taken([&] {
      if (path.in_two_calls) {
        ease(size_curve, life, 0.F, full_size, fountain_.sizes);
        sample(gradient_, life, fountain_.colors);
      } else {
        ease(effect_, life, scaled(fountain_.sizes, full_size), fountain_.colors);
      }
    });
    report("particles.level", to_string(simd_level()));
    set_simd_level(best_);

    if (timed_) smooth(path.seconds, seconds);
    report("particles.path", path.name);
    report("particles.count", std::to_string(fountain_.sizes.size()));
    report("particles.first_size", fountain_.sizes.front());
  }

  void draw_times(Box box) const {
    const Box content = panel(box, "Time per frame", timed_ ? "" : "not measured in a screenshot").content;
    const auto show = [&](std::size_t column, const char* name, std::optional<double> seconds, Rgba8 ink) {
      Box cell = content.column(column, 2);
      label(cell.cut_top(18), name, Font::small, color::muted);
      label(cell, milliseconds(seconds), Font::title, ink);
      report(std::string("particles.") + name, seconds.value_or(0));
    };
    show(0, "Easing", paths_[path_].seconds, color::mint);
    show(1, "Drawing", drawing_, color::muted);
  }

  void draw_paths(Box box) {
    const Box content = panel(box, "Ease on", std::format("Apart is two calls, on {}", to_string(best_))).content;
    double slowest = 0;
    for (const Path& path : paths_) slowest = std::max(slowest, path.seconds.value_or(0));
    for (std::size_t i = 0; i < paths_.size(); ++i) {
      const Path& path = paths_[i];
      Box row = content.row(i, paths_.size());
      const Touch state = touch(path.name, row.inset(-8, 0));
      if (state.clicked) path_ = i;
      if (i == path_ || state.hovered) fill(row.inset(-8, 1), color::raised, 8);
      const Vec radio = row.cut_left(16, 10).center();
      ring(radio, 7, i == path_ ? color::accent : color::faint, 1.5F);
      if (i == path_) disc(radio, 3.5F, color::accent);
      label(row.cut_left(64), path.name, Font::body);
      label(row.cut_right(76, 8), milliseconds(path.seconds), Font::figure, color::muted, Align::right);
      if (!path.seconds) continue;
      row.right = std::max(row.at(static_cast<float>(*path.seconds / slowest), 0).x, row.left + 6);
      fill(row.with_height(6), i == path_ ? color::mint : color::faint, 3);
    }
  }

  void draw_over_life(Box box) const {
    Box content = panel(box, "Over a life", "size by elastic out, and color").content;
    std::array<Rgba8, 49> colors;
    for (std::size_t i = 0; i < colors.size(); ++i) {
      const Rgba8 ink = gradient_.rgba8(static_cast<float>(i) / (colors.size() - 1));
      colors[i] = lerp(color::page, Rgba8{ink.r, ink.g, ink.b}, static_cast<float>(ink.a) / 255);
    }
    color_bar(content.cut_bottom(14, 12), colors);
    const Plot plot{content.inset(2), {}, Range{}.holding(size_curve)};
    plot.level(0);
    plot.level(1);
    plot.shaded_curve(size_curve, color::amber, 2);
  }

  const Gradient gradient_ = Gradient::from({{0.F, Rgba8{255, 246, 214}},
                                             {0.18F, Rgba8{255, 190, 80}},
                                             {0.45F, Rgba8{255, 96, 110}},
                                             {0.72F, Rgba8{150, 100, 255}},
                                             {1.F, Rgba8{60, 110, 255, 0}}})
                                 .value();
  const Effect effect_ = Effect::from({size_curve, gradient_}).value();
  const SimdLevel best_ = simd_level();
  std::vector<Path> paths_;
  std::size_t path_ = 0, count_ = 2;
  Fountain fountain_;
  Sparks sparks_;
  std::optional<double> drawing_;
  bool timed_ = true; // A screenshot has to repeat, and times do not.
};

} // namespace

std::unique_ptr<View> make_particles() { return std::make_unique<Particles>(); }

} // namespace lab
