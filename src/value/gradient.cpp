#include <lissom/value/gradient.hpp>

#include <lissom/curve/detail/cover.hpp>
#include <lissom/value/detail/color_table.hpp>

#include "curve/function_ref.hpp"
#include "curve/table_owner.hpp"
#include "value/byte_table.hpp"

#include <algorithm>
#include <optional>
#include <vector>

namespace lissom {
namespace {

using detail::FunctionRef;
using detail::Piece;
using Fitter = detail::Fitter<FunctionRef>;

constexpr int channels = 4;
constexpr int fitted_terms = 4;
constexpr std::size_t most_pieces = 65'536;
constexpr std::size_t most_pieces_between_stops = 4096;

bool is_sane(float channel) { return math::is_within(channel, -1e6, 1e6); }
bool is_sane(const AlphaStop& stop) { return is_sane(stop.alpha); }
bool is_sane(const ColorStop& stop) {
  return is_sane(stop.color.r) && is_sane(stop.color.g) && is_sane(stop.color.b) && is_sane(stop.color.a);
}

template <class Stop> std::optional<Error> check(std::span<const Stop> stops, const char* kind) {
  for (std::size_t i = 0; i < stops.size(); ++i) {
    const char* cause = nullptr;
    if (i >= Gradient::most_stops)
      cause = "a gradient holds at most 4096 stops";
    else if (!math::is_within(stops[i].position, 0, 1))
      cause = "its position is not in [0, 1]";
    else if (i > 0 && stops[i].position < stops[i - 1].position)
      cause = "it lies before the stop ahead of it; sort the stops by position";
    else if (!is_sane(stops[i]))
      cause = "a channel is NaN, or beyond 1e6";
    if (cause != nullptr) return Error::at(i, "%s %zu: %s", kind, i, cause);
  }
  return std::nullopt;
}

/// Curves take inputs this small as 0, so a stop there is at 0.
double position_of(const auto& stop) { return math::clamp_unit(stop.position); }

/// The stops on either side of a position. Outside the stops, both are the nearest one.
template <class Stop> struct Bracket {
  const Stop* left;
  const Stop* right;

  Bracket(std::span<const Stop> stops, double position) {
    const auto after =
        std::ranges::upper_bound(stops, position, {}, [](const Stop& stop) { return position_of(stop); });
    left = after == stops.begin() ? &*after : &after[-1];
    right = after == stops.end() ? left : &*after;
  }

  [[nodiscard]] bool is_linear() const { return left == right || left->easing == Linear{}; }
  [[nodiscard]] double weight(double t) const {
    return left == right ? 0 : left->easing((t - position_of(*left)) / (position_of(*right) - position_of(*left)));
  }
};

/// The exact gradient between two neighboring stops of either kind.
class Stretch {
public:
  Stretch(std::span<const ColorStop> colors, std::span<const AlphaStop> alphas, Blend blend, double start)
      : colors_(colors, start), span_(colors_.left->color, colors_.right->color, blend), blend_(blend) {
    if (!alphas.empty()) alphas_.emplace(alphas, start);
  }

  [[nodiscard]] double channel(int index, double t) const {
    if (index == 3 && alphas_)
      return math::lerp<double>(alphas_->left->alpha, alphas_->right->alpha, alphas_->weight(t));
    const double weight = colors_.weight(t);
    if (index == 3) return span_.alpha(weight);
    const detail::Triple rgb =
        weight == 0 || keeps_rgb() ? detail::encoded(colors_.left->color, blend_.encoding) : span_.rgb(weight);
    const double each[] = {rgb.x, rgb.y, rgb.z};
    return each[index];
  }

  [[nodiscard]] bool is_linear() const {
    const bool keeps_alpha = colors_.left->color.a == colors_.right->color.a;
    const Space of_output = blend_.encoding == Encoding::srgb ? Space::channel : Space::linear_light;
    const bool plain = blend_.space == of_output && (blend_.alpha == Alpha::straight || keeps_alpha);
    const bool rgb_is_linear = keeps_rgb() || (plain && colors_.is_linear());
    return rgb_is_linear && (alphas_ ? alphas_->is_linear() : keeps_alpha || colors_.is_linear());
  }

private:
  [[nodiscard]] bool keeps_rgb() const {
    const Color& a = colors_.left->color;
    const Color& b = colors_.right->color;
    return a.r == b.r && a.g == b.g && a.b == b.b;
  }

  Bracket<ColorStop> colors_;
  std::optional<Bracket<AlphaStop>> alphas_;
  detail::ColorSpan span_;
  Blend blend_;
};

void add_line(const Stretch& stretch, double start, double end, std::vector<Piece>& pieces) {
  for (int index = 0; index < channels; ++index) {
    const double first = stretch.channel(index, start);
    const double slope = end > start ? (stretch.channel(index, end) - first) / (end - start) : 0;
    pieces.push_back({static_cast<float>(start), {static_cast<float>(first), static_cast<float>(slope)}});
  }
}

struct Channel {
  const Stretch& stretch;
  int index;

  double operator()(double t) const { return stretch.channel(index, t); }
};

/// False if it takes too many pieces.
bool add_fitted(const Stretch& stretch, double start, double end, std::vector<Piece>& pieces) {
  const Channel exact[] = {{stretch, 0}, {stretch, 1}, {stretch, 2}, {stretch, 3}};
  const FunctionRef functions[] = {FunctionRef(exact), FunctionRef(exact + 1), FunctionRef(exact + 2),
                                   FunctionRef(exact + 3)};
  const auto fitter_of = [&](int index) { return Fitter(functions[index], math::least_input<float>, start); };
  Fitter fitters[] = {fitter_of(0), fitter_of(1), fitter_of(2), fitter_of(3)};
  const detail::FitGoal goal{
      .terms = fitted_terms, .tolerance = 1e-4, .density = 64 / (end - start), .is_relative = true};
  detail::Cover<FunctionRef, channels> cover(fitters, start, end, end - start, goal);
  const std::size_t room = most_pieces - std::min(most_pieces, pieces.size() / channels);
  cover.extend(std::min(room, most_pieces_between_stops), [&pieces](const detail::SharedPiece<channels>& piece) {
    pieces.insert(pieces.end(), std::begin(piece.channels), std::end(piece.channels));
    return true;
  });
  return cover.is_complete() && std::ranges::none_of(fitters, &Fitter::failed);
}

template <class Stop> Error too_detailed(std::span<const Stop> stops, const char* kind, double position) {
  const auto stop = static_cast<std::size_t>(Bracket(stops, position).left - stops.data());
  return Error::at(stop, "%s %zu: the easing after it is too detailed or too large for a gradient", kind, stop);
}

} // namespace

Gradient::Gradient() : Gradient(*from({{0, Color{1, 1, 1, 1}}})) {}

Result<Gradient> Gradient::from(std::span<const ColorStop> colors, std::span<const AlphaStop> alphas, Blend blend) {
  if (colors.empty()) return Error{"a gradient needs at least one color stop"};
  if (const auto error = check(colors, "stop")) return *error;
  if (const auto error = check(alphas, "alpha stop")) return *error;
  if (!alphas.empty()) blend.alpha = Alpha::straight; // The colors' own alpha is replaced, so it weighs nothing.

  std::vector<double> edges{0, 1};
  for (const ColorStop& stop : colors) edges.push_back(position_of(stop));
  for (const AlphaStop& stop : alphas) edges.push_back(position_of(stop));
  std::ranges::sort(edges);
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  edges.push_back(1); // A last piece of no width makes the color at 1 exact.

  detail::Table layout;
  layout.channels = channels;
  layout.terms = 2;
  std::vector<Piece> pieces;
  for (std::size_t i = 0; i + 1 < edges.size(); ++i) {
    const Stretch stretch(colors, alphas, blend, edges[i]);
    if (stretch.is_linear()) {
      add_line(stretch, edges[i], edges[i + 1], pieces);
      continue;
    }
    layout.terms = fitted_terms;
    if (add_fitted(stretch, edges[i], edges[i + 1], pieces)) continue;
    if (pieces.size() >= most_pieces * channels)
      return Error{"the gradient needs more than 65536 pieces; use fewer stops or simpler easings"};
    // If the colors fit by themselves, the alpha stops are at fault.
    pieces.clear();
    if (!alphas.empty() && add_fitted(Stretch(colors, {}, blend, edges[i]), edges[i], edges[i + 1], pieces))
      return too_detailed(alphas, "alpha stop", edges[i]);
    return too_detailed(colors, "stop", edges[i]);
  }
  const detail::SharedTable table = detail::TableOwner::share_with_cells(layout, pieces);
  return Gradient(table, detail::byte_table_of(layout, std::move(pieces)));
}

Color Gradient::at(float t) const { return detail::color_at(table(), detail::clamp_life(t)); }

Rgba8 Gradient::bytes_at(float t) const {
  return std::bit_cast<Rgba8>(detail::bytes_at(table(), byte_table(), detail::clamp_life(t)));
}

} // namespace lissom
