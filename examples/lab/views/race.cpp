// Curves on tracks and in a graph, and what the same t does to a color, a health bar and an angle.
#include "views/view.hpp"

#include <algorithm>
#include <format>
#include <utility>
#include <vector>

namespace lab {
namespace {

using namespace lissom;

constexpr double one_way = 2; // Seconds.
constexpr Rgba8 green{47, 158, 68}, red{224, 49, 49};

struct Track {
  std::string name;
  AnyCurve curve;
  Rgba8 color;
};

void draw_blends(Box box, float t) {
  constexpr std::pair<const char*, Space> spaces[] = {
      {"By channel", Space::channel}, {"Linear light", Space::linear_light}, {"Oklab", Space::oklab}};
  const Box content = panel(box, "Green to red", "in each blend space").content;
  for (std::size_t i = 0; i < std::size(spaces); ++i) {
    const auto color_at = [space = spaces[i].second](float share) { return lerp(green, red, share, space); };
    Box row = content.row(i, std::size(spaces));
    label(row.cut_left(92), spaces[i].first, Font::small, color::muted);
    const Rgba8 now = color_at(t);
    label(row.cut_right(96, 8), std::format("{}, {}, {}", now.r, now.g, now.b), Font::figure, color::muted,
          Align::right);

    std::array<Rgba8, 33> colors;
    for (std::size_t stop = 0; stop < colors.size(); ++stop) colors[stop] = color_at(static_cast<float>(stop) / 32);
    color_bar(row.with_height(14), colors);
    const Vec marker = row.inset(7, 0).at(t, 0.5F);
    disc(marker, 11, color::text);
    disc(marker, 9, now);
  }
}

void draw_health(Box box, float t) {
  static const Gradient warning =
      Gradient::from({{0.F, green}, {0.5F, Rgba8{250, 176, 5}}, {1.F, red}}, Space::oklab).value();
  Box content = panel(box, "Health", "through amber").content;
  const float health = lerp(100.F, 0.F, t);
  const Box bar = content.cut_bottom(28, 6).with_height(16);
  const std::string number = std::format("{:.0f}", health);
  label(content.cut_left(text_width(number, Font::display), 8), number, Font::display, warning.rgba8(t));
  content.top += 20;
  label(content, "of 100", Font::small, color::faint);
  fill(bar, color::raised, 5);
  fill({bar.left, bar.top, bar.at(health / 100, 0).x, bar.bottom}, warning.rgba8(t), 5);
  report("race.health", health);
}

void draw_dial(Box box, float t) {
  Box content = panel(box, "300° to 60°").content;
  const Box face = Box{box}.cut_right(box.height()).inset(18);
  const Vec hub = face.center();
  const float radius = face.width() / 2;
  content.right = face.left;
  disc(hub, radius, color::page);
  for (int degrees = 0; degrees < 360; degrees += 30) {
    const Vec way = heading(Angle::from_degrees(degrees).radians);
    const bool end = degrees == 300 || degrees == 60;
    line(hub + way * (radius - (end ? 13.F : 10.F)), hub + way * (radius - 5), end ? color::text : color::hover, 1.5F);
  }

  const float from = Angle::from_degrees(300).radians;
  const float to = Angle::from_degrees(60).radians;
  const auto needle = [&](std::size_t row, const char* name, float radians, Rgba8 ink) {
    arc(hub, radius, from, radians, ink, 2.5F);
    line(hub, hub + heading(radians) * (radius - 16), ink, 3);
    Box words = content.row(row, 2).with_height(40);
    Box first = words.cut_top(20);
    legend(first, name, ink);
    label(words.inset(15, 0), std::format("{:.0f}°", Angle{radians}.degrees()), Font::figure);
    report(std::string("race.") + name, std::round(Angle{radians}.degrees()));
  };
  needle(0, "The long way", lerp(from, to, t), color::coral);
  needle(1, "The short way", lerp_angle(from, to, t), color::mint);
  disc(hub, 5, color::text);
}

class Race final : public View {
public:
  Race() {
    clock_.loops(-1, Loop::rewind);
    for (const char* name : {"linear", "quad.in", "quad.out", "smoothstep", "cubic.inOut"}) add(name);
  }

  void update(double dt) override { clock_.update(dragging_ ? 0 : dt); }
  void pose() override { clock_.seek(0.7); }
  [[nodiscard]] bool has_page_open() const override { return picking_; }
  void close_page() override { picking_ = false; }

  void draw(Box body, Box tools) override {
    const bool toggled = button(tools.cut_right(120), "add", picking_ ? "Done" : "Add a curve", true);
    if (toggled) {
      picking_ = !picking_;
      message_.clear();
    }

    Box below = body.cut_bottom(std::min(body.height() * 0.27F, 176.F), gutter);
    const Box side = body.cut_right(body.width() * 0.42F, gutter);
    dragging_ = false;
    picking_ ? draw_picker(side, toggled) : draw_graph(side);
    draw_tracks(body);

    const auto t = static_cast<float>(clock_.value());
    Box gauges = below.cut_right(side.width(), gutter);
    draw_blends(below, t);
    draw_dial(gauges.cut_right(gauges.width() * 0.6F, gutter), t);
    draw_health(gauges, t);
    report("race.t", clock_.value());
  }

private:
  /// Says why, if it cannot.
  bool add(const std::string& text) {
    const Result<AnyCurve> curve = parse_curve(text);
    message_ = curve.error().message();
    if (!curve) return false;
    const auto* const free_color = std::ranges::find_if(
        color::series, [this](Rgba8 ink) { return std::ranges::count(tracks_, ink, &Track::color) == 0; });
    if (std::ranges::count(tracks_, *curve, &Track::curve) > 0)
      message_ = "That curve is in the race already.";
    else if (free_color == color::series.end())
      message_ = std::format("There is room for {} tracks. Remove one first.", color::series.size());
    else
      tracks_.push_back({to_string(*curve), *curve, *free_color});
    return message_.empty();
  }

  [[nodiscard]] Function graphed(const Track& track) const {
    if (graph_ == 0) return track.curve;
    return [&track](double t) { return slope(track.curve, t); };
  }

  void draw_tracks(Box box) {
    const double t = clock_.value();
    const auto [header, content] = panel(box, "Tracks", "rings are a tenth of the time apart");
    label(header, std::format("t = {:.3f}", t), Font::figure, color::text, Align::right);
    Range range;
    float name_width = 100;
    for (const Track& track : tracks_) {
      range = range.holding(track.curve);
      name_width = std::clamp(text_width(track.name, Font::strong), name_width, content.width() * 0.36F);
    }

    std::optional<std::size_t> removed;
    for (std::size_t i = 0; i < tracks_.size(); ++i) {
      const Track& track = tracks_[i];
      Box row = content.row(i, std::max<std::size_t>(tracks_.size(), 5));
      hairline({row.left, row.top, row.right, row.top}, faded(color::rule, 0.6F));
      if (cross(row.cut_right(20, 8).with_height(20), i)) removed = i;
      label(row.cut_left(name_width, 24), track.name, Font::strong, track.color);
      label(row.cut_right(56, 16), reading(track.curve(t)), Font::figure, color::text, Align::right);

      const auto place = [&](double value) { return row.at(std::clamp(range.share(value), 0.F, 1.F), 0.5F); };
      line(place(0), place(1), color::raised, 3);
      line(place(track.curve(0.0)), place(track.curve(t)), faded(track.color, 0.5F), 3);
      for (int tenth = 0; tenth <= 10; ++tenth) disc(place(track.curve(tenth / 10.0)), 5, color::panel);
      for (int tenth = 0; tenth <= 10; ++tenth)
        ring(place(track.curve(tenth / 10.0)), 5, faded(track.color, tenth <= t * 10 ? 0.9F : 0.45F), 1.4F);
      bead(place(track.curve(t)), std::min(row.height() * 0.25F, 9.F), track.color);
      report(std::format("race.name{}", i), track.name);
      report(std::format("race.value{}", i), track.curve(t));
    }
    if (tracks_.empty()) label(content.center(), "Add a curve to start a race.", Font::body, color::faint);
    report("race.tracks", std::to_string(tracks_.size()));
    if (removed) {
      tracks_.erase(tracks_.begin() + static_cast<std::ptrdiff_t>(*removed));
      message_.clear();
    }
  }

  static bool cross(Box box, std::size_t index) {
    const Touch state = touch(std::format("remove {}", index), box);
    const Rgba8 ink = state.hovered ? color::text : faded(color::faint, 0.7F);
    line(box.at(0.3F, 0.3F), box.at(0.7F, 0.7F), ink, 1.4F);
    line(box.at(0.3F, 0.7F), box.at(0.7F, 0.3F), ink, 1.4F);
    return state.clicked;
  }

  void draw_graph(Box box) {
    auto [header, content] = panel(box, "Graph", "drag to set t");
    chips(header, std::array{"Value", "Slope"}, graph_);
    Range range;
    for (const Track& track : tracks_) range = range.holding(graphed(track));
    const Plot plot = Plot::with_axes(content, {}, range);

    dragging_ = touch("graph", plot.area.inset(-8)).held;
    if (dragging_) {
      const double t = std::clamp(plot.x_at(mouse()), 0.0, 1.0);
      const bool returning = clock_.loops_done() % 2 == 1;
      clock_.seek(one_way * (returning ? 2 - t : t));
    }
    const double t = clock_.value();
    for (const Track& track : tracks_) plot.curve(graphed(track), track.color);
    plot.cursor(t);
    for (std::size_t i = 0; i < tracks_.size(); ++i) {
      plot.dot(t, graphed(tracks_[i])(t), tracks_[i].color);
      report(std::format("race.dot{}", i), graphed(tracks_[i])(t));
    }
  }

  void draw_picker(Box box, bool just_opened) {
    Box content = panel(box, "Add a curve", "type any, or pick one").content;
    const Edit edit = text_field(
        content.cut_top(36, 4), "curve", typed_,
        {"cubic-bezier(0.2, 0, 0, 1), then Enter", !message_.empty(), just_opened || std::exchange(refused_, false)});
    if (edit.changed) message_.clear();
    refused_ = edit.entered && !add(typed_);
    if (edit.entered && !refused_) {
      typed_.clear();
      picking_ = false;
    }
    paragraph(content.cut_top(message_.empty() ? 6 : 40), message_, Font::small, color::coral);
    report("race.message", message_);

    // A row to each family with four forms, and one for the curves that have only one.
    const std::span<const NamedCurve> curves = builtin_curves();
    const std::size_t rows = (curves.size() + 3) / 4;
    std::size_t next_form = 0;
    std::size_t next_single = 4 * (rows - 1);
    for (const NamedCurve& named : curves) {
      const std::size_t cell = std::ranges::count(std::string_view(named.name), '.') > 0 ? next_form++ : next_single++;
      const auto racing = std::ranges::find(tracks_, named.curve, &Track::curve);
      if (!button(content.row(cell / 4, rows, 3).column(cell % 4, 4, 3), named.name, racing != tracks_.end())) continue;
      message_.clear();
      if (racing == tracks_.end())
        add(named.name);
      else
        tracks_.erase(racing);
    }
  }

  Tween<double, Linear> clock_{0.0, 1.0, one_way};
  std::vector<Track> tracks_;
  std::size_t graph_ = 0; // Values, or slopes.
  bool dragging_ = false, picking_ = false;
  bool refused_ = false; // Enter took the focus from text that needs another try.
  std::string typed_, message_;
};

} // namespace

std::unique_ptr<View> make_race() { return std::make_unique<Race>(); }

} // namespace lab
