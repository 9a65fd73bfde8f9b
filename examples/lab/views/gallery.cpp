// A card to each family, and a page that tries one on an object.
#include "views/view.hpp"

#include <algorithm>
#include <format>
#include <numbers>
#include <vector>

namespace lab {
namespace {

using namespace lissom;

constexpr std::array form_names{"In", "Out", "In-out"};
constexpr std::array mirrors{Mirror::none, Mirror::out, Mirror::in_out};
constexpr std::array form_notes{"starts slowly and arrives fast. It suits things that leave.",
                                "starts fast and arrives slowly. It suits things that enter.",
                                "is slow at both ends. It suits things that move across."};

constexpr double card_duration = 1.6, rest = 0.6, ghost_spacing = 0.04; // Seconds.
constexpr int ghost_count = 12;

/// Linear, which is its own mirror, and each of Penner's families in one form.
std::vector<const NamedCurve*> families(Mirror mirror) {
  const std::span<const NamedCurve> curves = builtin_curves();
  std::vector<const NamedCurve*> chosen{&curves.front()};
  for (const NamedCurve& named : curves) {
    const auto same_family = [&](const NamedCurve& other) { return std::string_view(other.family) == named.family; };
    if (named.mirror == mirror && std::ranges::count_if(curves, same_family) > 1) chosen.push_back(&named);
  }
  return chosen;
}

/// One sweep of hue across the cards.
Rgba8 card_color(std::size_t index) {
  static const Gradient hues =
      Gradient::from(
          {{0.F, color::mint}, {0.28F, color::sky}, {0.55F, color::violet}, {0.8F, color::coral}, {1.F, color::amber}},
          Space::oklab)
          .value();
  return hues.rgba8(static_cast<float>(index) / 10);
}

class Gallery final : public View {
public:
  void update(double dt) override {
    time_ += dt;
    const double cycle = duration() + rest;
    time_ = opened_ && play_ == 1 ? std::min(time_, cycle) : std::fmod(time_, cycle);
  }
  void pose() override { time_ = 0.56; }
  [[nodiscard]] bool has_page_open() const override { return opened_.has_value(); }
  void close_page() override { opened_.reset(); }

  void draw(Box body, Box tools) override {
    if (chips(tools, form_names, form_) && opened_) time_ = 0;
    if (opened_ && button(tools.cut_right(140), "back", "← All families", false)) close_page();
    const std::vector<const NamedCurve*> curves = families(mirrors[form_]);
    report("gallery.open", opened_ ? curves[*opened_]->name : "none");
    report("gallery.t", progress(time_));
    if (opened_)
      draw_detail(body, *curves[*opened_], card_color(*opened_));
    else
      draw_cards(body, curves);
  }

private:
  [[nodiscard]] double duration() const { return opened_ ? duration_ : card_duration; }
  [[nodiscard]] double progress(double time) const { return std::clamp(time / duration(), 0.0, 1.0); }

  void draw_cards(Box body, std::span<const NamedCurve* const> curves) {
    const auto cell = [&](std::size_t i) { return body.row(i / 4, 3, gutter).column(i % 4, 4, gutter); };
    for (std::size_t i = 0; i < curves.size(); ++i)
      if (draw_card(cell(i), *curves[i], card_color(i))) {
        opened_ = i;
        time_ = 0;
      }
    report("gallery.cards", std::to_string(curves.size()));

    Box note = cell(curves.size()).inset(20, 16);
    label(note.cut_top(24, 10), "Click a card to try it", Font::strong, color::muted);
    paragraph(note, std::format("{} {}", form_names[form_], form_notes[form_]), Font::body, color::faint);
  }

  [[nodiscard]] bool draw_card(Box box, const NamedCurve& named, Rgba8 ink) const {
    const Touch state = touch(named.family, box);
    auto [header, content] = panel(box, named.family);
    if (state.hovered) outline(box, faded(ink, 0.7F), 12);
    label(header, named.name, Font::small, color::faint, Align::right);

    const Box rail = content.cut_right(20, 18);
    const Plot plot{content.inset(2, 6), {}, Range{}.holding(named.curve)};
    plot.level(0);
    plot.level(1);
    plot.shaded_curve(named.curve, ink, 2.2F);

    const double t = progress(time_);
    const double value = named.curve(t);
    const auto on_rail = [&](double up) { return Vec{rail.center().x, plot.at(0, up).y}; };
    line(on_rail(0), on_rail(1), color::raised, 3);
    line(plot.at(t, value), on_rail(value), faded(ink, 0.22F), 1);
    plot.dot(t, value, color::text, 4);
    square(on_rail(value), 18, ink);
    return state.clicked;
  }

  void draw_detail(Box body, const NamedCurve& named, Rgba8 ink) {
    const double t = progress(time_);
    const double value = named.curve(t);
    const auto [header, content] = panel(body.cut_left(body.width() * 0.48F, gutter), named.family, named.name);
    label(header, std::format("f({:.2f}) = ", t) + reading(value), Font::figure, color::text, Align::right);
    const Range range = Range{}.holding(named.curve);
    const Plot plot = Plot::with_axes(content, {}, range);
    plot.shaded_curve(named.curve, ink, 3);
    plot.cursor(t);

    draw_playback(body.cut_bottom(168, gutter));
    auto [switches, stage] = panel(body, "Object");
    constexpr std::array traits{"Position", "Scale", "Rotation"};
    for (std::size_t i = traits.size(); i-- > 0;)
      if (button(switches.cut_right(button_width(traits[i]), 6).with_height(control_height), traits[i], eased_[i]))
        eased_[i] = !eased_[i];

    const Box lane = stage.inset(72, 0);
    const auto place = [&](double share) { return eased_[0] ? lane.at(range.share(share), 0.5F) : lane.center(); };
    line(place(0), place(1), color::raised, 3);
    disc(place(0), 4, color::hover);
    disc(place(1), 4, color::hover);
    const int ghosts = ghosts_ ? ghost_count : 0;
    for (int back = ghosts; back >= 0; --back) {
      const double time = time_ - back * ghost_spacing;
      if (back > 0 && time < 0) continue;
      const double share = named.curve(progress(time));
      const float opacity = back == 0 ? 1 : 0.3F * (1 - static_cast<float>(back - 1) / ghost_count);
      square(place(share), eased_[1] ? lerp(36.F, 84.F, share) : 64, faded(ink, opacity),
             eased_[2] ? lerp(0.F, std::numbers::pi_v<float> / 2, share) : 0);
      if (back > 0) disc(plot.at(progress(time), share), 3.5F, faded(color::text, 2 * opacity));
    }
    plot.dot(t, value, color::text, 6);
    report("gallery.duration", duration_);
    report("gallery.stopped", time_ == duration_ + rest ? "yes" : "no");
    report("gallery.ghosts", ghosts);
  }

  void draw_playback(Box box) {
    Box content = panel(box, "Playback").content;
    const double t = progress(time_);
    if (slider(content.cut_top(44), "Duration", std::format("{:.2f} s", duration_), duration_, {0.1, 4, 0.05}))
      time_ = t * duration_;
    Box row = content.cut_bottom(control_height);
    if (button(row.cut_left(button_width("Replay")), "Replay")) time_ = 0;
    if (chips(row, std::array{"Loop", "Once"}, play_)) time_ = 0;
    constexpr const char* ghosts = "Ghosts, 40 ms apart";
    if (button(row.cut_right(button_width(ghosts)), "ghosts", ghosts, ghosts_)) ghosts_ = !ghosts_;
  }

  std::size_t form_ = 1;
  std::size_t play_ = 0; // Loop, or once.
  std::optional<std::size_t> opened_;
  double time_ = 0, duration_ = 1.2;
  std::array<bool, 3> eased_{true, true, true};
  bool ghosts_ = true;
};

} // namespace

std::unique_ptr<View> make_gallery() { return std::make_unique<Gallery>(); }

} // namespace lab
