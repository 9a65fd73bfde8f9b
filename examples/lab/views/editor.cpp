// The text is the curve: handles and sliders write it, and everything else is read from it.
#include "draft.hpp"
#include "views/view.hpp"

#include <algorithm>
#include <cstdio>
#include <format>
#include <utility>

namespace lab {
namespace {

using namespace lissom;

constexpr double rest = 0.6; // Seconds between plays.

constexpr std::pair<const char*, const char*> presets[] = {
    {"Bézier", "cubic-bezier(0.6, -0.3, 0.25, 1.35)"},
    {"Spring", "spring(1, 180, 12)"},
    {"Elastic", "elastic.out(1.2, 0.35)"},
    {"Steps", "steps(6, jump-end)"},
    {"Keys", "keys(0 0 smooth, 0.35 0.8 smooth, 0.65 0.45 smooth, 1 1)"}};

class Editor final : public View {
public:
  void update(double dt) override { time_ = std::fmod(time_ + dt, duration() + rest); }
  void pose() override { time_ = 0.55 * duration(); }

  void draw(Box body, Box tools) override {
    for (std::size_t i = std::size(presets); i-- > 0;)
      if (button(tools.cut_right(button_width(presets[i].first), 6), presets[i].first)) rewrite(presets[i].second);
    draw_text(body.cut_top(96, gutter));

    const float width = body.width();
    const Box side = body.cut_right(width * 0.27F, gutter);
    const Box graphs = body.cut_right(width * 0.32F, gutter);
    draw_spring(side.row(0, 2, gutter));
    draw_curve(body);
    draw_slope(graphs.row(0, 2, gutter));
    draw_error(graphs.row(1, 2, gutter));
    draw_copies(side.row(1, 2, gutter));

    report("editor.typed", typed_);
    report("editor.curve", draft_.text);
    report("editor.message", message_);
  }

private:
  [[nodiscard]] Spring spring() const { return {stiffness_, damping_, mass_}; }
  /// A spring plays at its own pace.
  [[nodiscard]] double duration() const {
    return draft_.bounce ? std::clamp(spring().settling_time(), 0.1, 10.0) : 1.4;
  }
  [[nodiscard]] double progress() const { return std::min(time_ / duration(), 1.0); }

  void rewrite(std::string text) {
    typed_ = std::move(text);
    read_text();
  }

  /// Bad text leaves the last good curve on show.
  void read_text() {
    const Result<AnyCurve> curve = parse_curve(typed_);
    message_ = curve.error().message();
    if (!curve) return;
    draft_ = Draft(*curve);
    copied_ = {};
    if (!draft_.bounce) return;

    double mass = 0;
    double stiffness = 0;
    double damping = 0;
    // NOLINTNEXTLINE(*-unchecked-string-to-number-conversion): parse_curve has accepted these numbers
    if (std::sscanf(typed_.c_str(), " %*[^(](%lf ,%lf ,%lf", &mass, &stiffness, &damping) == 3) {
      mass_ = mass;
      stiffness_ = stiffness;
      damping_ = damping;
    } else {
      const Spring same_bounce = Spring::with_duration(1.0, *draft_.bounce);
      damping_ = same_bounce.damping() * std::sqrt(mass_ * stiffness_ / same_bounce.stiffness());
    }
  }

  void draw_text(Box box) {
    Box content = panel(box);
    if (text_field(content.cut_top(42, 6), "curve", typed_,
                   {"back.out(2.5), easeInOutQuad, steps(4), …", !message_.empty()})
            .changed)
      read_text();
    content = content.inset(13, 0);
    if (message_.empty())
      label(content, "Any library's name for a curve, any CSS easing, a spring or keys.", Font::small, color::faint);
    else
      label(content, message_, Font::small, color::coral);
  }

  void draw_curve(Box box) {
    auto [header, content] = panel(box, "Curve", draft_.bezier ? "drag the handles" : "");
    const double t = progress();
    const double value = draft_.curve(t);
    label(header, std::format("f({:.2f}) = ", t) + reading(value), Font::figure, color::text, Align::right);

    // The axis holds still under a drag. Afterward it leaves room to pull the handles farther.
    if (!dragging_) range_ = Range{}.holding(draft_.curve);
    if (!dragging_ && draft_.bezier)
      for (const double y : {draft_.bezier->y1(), draft_.bezier->y2()})
        range_ = {std::min({range_.low, y - 0.15, -0.45}), std::max({range_.high, y + 0.15, 1.45})};
    const float rail = content.cut_right(24, 8).center().x;
    const Plot plot = Plot::with_axes(content, {}, range_);
    dragging_ = false;
    if (draft_.bezier) drag_handles(plot);

    plot.level(1, color::hover);
    plot.shaded_curve(draft_.curve, message_.empty() ? color::accent : color::faint, 3);
    if (draft_.bezier) {
      draw_handle(plot.at(0, 0), plot.at(draft_.bezier->x1(), draft_.bezier->y1()), color::coral);
      draw_handle(plot.at(1, 1), plot.at(draft_.bezier->x2(), draft_.bezier->y2()), color::mint);
    }
    plot.dot(t, value, color::text, 5.5F);
    const auto on_rail = [&](double up) { return Vec{rail, plot.at(0, std::clamp(up, range_.low, range_.high)).y}; };
    line(on_rail(0), on_rail(1), color::raised, 3);
    square(on_rail(value), 22, color::accent);
  }

  void drag_handles(const Plot& plot) {
    const CubicBezier bezier = *draft_.bezier;
    std::array<double, 4> numbers{bezier.x1(), bezier.y1(), bezier.x2(), bezier.y2()};
    const auto hundredths = [](double x) { return std::round(x * 100) / 100 + 0.0; }; // The sum turns -0 into 0.
    for (std::size_t i = 0; i < 2; ++i) {
      double& x = numbers[2 * i];
      double& y = numbers[2 * i + 1];
      const Touch state = touch(std::format("handle {}", i + 1), Box::around(plot.at(x, y), 28, 28));
      if (state.pressed) grip_ = plot.at(x, y) - mouse();
      if (!state.held) continue;
      dragging_ = true;
      x = hundredths(std::clamp(plot.x_at(mouse() + grip_), 0.0, 1.0));
      y = hundredths(std::clamp(plot.y_at(mouse() + grip_), std::max(range_.low, -1e6), std::min(range_.high, 1e6)));
    }
    const CubicBezier dragged{numbers[0], numbers[1], numbers[2], numbers[3]};
    if (draft_.curve != dragged) rewrite(to_string(dragged));
  }

  static void draw_handle(Vec anchor, Vec handle, Rgba8 ink) {
    line(anchor, handle, faded(ink, 0.7F), 1.5F);
    disc(anchor, 3.5F, ink);
    bead(handle, 8, ink);
    disc(handle, 3.5F, color::panel);
  }

  void draw_slope(Box box) const {
    const Function speed = [this](double t) { return slope(draft_.curve, t); };
    const auto [header, content] = panel(box, "Slope");
    label(header, reading(speed(progress())), Font::figure, color::text, Align::right);
    const Plot plot = Plot::with_axes(content, {}, Range{}.holding(speed));
    plot.shaded_curve(speed, color::amber, 2);
    plot.dot(progress(), speed(progress()), color::text);
  }

  void draw_error(Box box) const {
    const auto [header, content] = panel(box, "Baked error", draft_.table ? "in millionths" : "");
    report("editor.pieces", draft_.table ? draft_.table->pieces() : 0);
    if (!draft_.table) {
      paragraph(content, draft_.table.error().message(), Font::body, color::amber);
      return;
    }

    const Lut& table = *draft_.table;
    const double bound = 1e6 * double{table.max_error()};
    const double reach = std::max(1.1 * bound, 0.1);
    Box graph = content;
    label(graph.cut_top(14, 8),
          std::format("{} piece{} of degree {}, off by at most {:.2g}", table.pieces(), table.pieces() == 1 ? "" : "s",
                      table.degree(), bound),
          Font::small, color::muted);
    const Plot plot = Plot::with_axes(graph, {}, {-reach, reach});
    plot.level(bound, faded(color::violet, 0.3F));
    plot.level(-bound, faded(color::violet, 0.3F));
    const auto error = [&](double t) {
      const auto input = static_cast<float>(t);
      const auto gap = [&](double nudge) { return double{table(input)} - draft_.curve(double{input} + nudge); };
      // A table may take a jump one float step early or late, and that is no error in its height.
      const double slack = 1e6 * std::abs(gap(0)) > bound ? 0x1p-23 : 0;
      return 1e6 * std::ranges::min({gap(0), gap(-slack), gap(slack)}, {}, [](double x) { return std::abs(x); });
    };
    plot.curve(error, color::violet, 1.5F);
  }

  void draw_spring(Box box) {
    const std::string note =
        draft_.bounce ? std::format("settles in {:.3g} s", spring().settling_time()) : "drag to make one";
    const Box content = panel(box, "Spring", note).content;
    std::size_t row = 0;
    const auto knob = [&](const char* name, double& value, Scale scale) {
      if (slider(content.row(row++, 3).with_height(42), name, std::format("{:.4g}", value), value, scale))
        rewrite(std::format("spring({:.4g}, {:.4g}, {:.4g})", mass_, stiffness_, damping_));
    };
    knob("Mass", mass_, {0.1, 5, 0.1});
    knob("Stiffness", stiffness_, {10, 500, 1});
    knob("Damping", damping_, {1, 60, 0.5});
  }

  void draw_copies(Box box) {
    const Box content = panel(box, "Take it with you").content;
    std::size_t index = 0;
    const auto offer = [&](std::string_view kind, const std::string& text, bool possible) {
      Box row = content.row(index++, 3).with_height(44);
      const Box action = row.cut_right(72, 10).with_height(control_height);
      label(row.cut_top(20), kind, Font::small, color::faint);
      label(row, std::string_view(text).substr(0, 200), Font::small, possible ? color::text : color::amber);
      const bool copied = copied_ == kind;
      if (!possible || !button(action, "copy " + std::string(kind), copied ? "Copied" : "Copy", copied)) return;
      copy_to_clipboard(text);
      copied_ = kind;
    };
    offer("C++", draft_.cpp, true);
    offer("Curve text", draft_.text, true);
    offer("CSS", draft_.css.value_or(draft_.css.error().message()), draft_.css.has_value());
  }

  std::string typed_ = presets[0].second, message_;
  Draft draft_{parse_curve(typed_).value()};
  double mass_ = 1, stiffness_ = 180, damping_ = 12;
  double time_ = 0;
  Range range_;
  Vec grip_; // From the mouse to the handle that it holds.
  bool dragging_ = false;
  std::string_view copied_;
};

} // namespace

std::unique_ptr<View> make_editor() { return std::make_unique<Editor>(); }

} // namespace lab
