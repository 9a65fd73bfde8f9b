#include <lissom/curve/linear_stops.hpp>

#include <algorithm>
#include <vector>

namespace lissom {
namespace {

struct Point {
  double input;
  double output;
};

/// Gives every stop an input, in order.
std::vector<Point> place(std::span<const LinearStop> stops) {
  std::vector<Point> points(stops.size());
  points[0] = {stops[0].input.value_or(0), stops[0].output};
  std::size_t placed = 0;
  for (std::size_t next = 1; next < stops.size(); ++next) {
    points[next].output = stops[next].output;
    if (!stops[next].input && next + 1 < stops.size()) continue;
    const double from = points[placed].input;
    const double to = std::max(from, stops[next].input.value_or(1));
    for (std::size_t i = placed + 1; i <= next; ++i) {
      const double t = static_cast<double>(i - placed) / static_cast<double>(next - placed);
      points[i].input = std::min(math::lerp(from, to, t), to);
    }
    placed = next;
  }
  return points;
}

/// The value at t of the segment that ends at point `end`, or of the nearest segment if there is no such one.
double along(std::span<const Point> points, std::ptrdiff_t end, double t) {
  const auto index = static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(end, 1, std::ssize(points) - 1));
  const Point left = points[index - 1];
  const Point right = points[index];
  if (left.input == right.input) return t < left.input ? left.output : right.output;
  if (t == left.input) return left.output;
  return math::lerp(left.output, right.output, (t - left.input) / (right.input - left.input));
}

} // namespace

Result<Keyframes> css_linear(std::span<const LinearStop> stops) {
  if (stops.size() < 2) return Error{"linear() needs at least two stops"};
  // Extending the ends may add a key to each.
  constexpr std::size_t most_stops = Keyframes::most_keys - 2;
  if (stops.size() > most_stops) return Error::at(most_stops, "linear() holds at most %zu stops", most_stops);
  for (std::size_t i = 0; i < stops.size(); ++i)
    if (!math::is_within(stops[i].output, -1e30, 1e30) || !math::is_within(stops[i].input.value_or(0), -1e30, 1e30))
      return Error::at(i, "stop %zu: its output and input must be numbers from -1e30 to 1e30", i);

  const std::vector<Point> points = place(stops);
  const auto after = [&](double t) { return std::ranges::upper_bound(points, t, {}, &Point::input) - points.begin(); };
  const std::ptrdiff_t first_inside = after(0);
  const std::ptrdiff_t past_inside = after(1 - 0x1p-53);

  // A jump at 0 leaves only its later side: inputs are clamped, so the earlier one is never reached.
  std::vector<Key> keys{Key::linear(0, along(points, first_inside, 0))};
  for (auto point = points.begin() + first_inside; point != points.begin() + past_inside; ++point)
    keys.push_back(Key::linear(point->input, point->output));
  const bool starts_late = past_inside == 0 && points[0].input == 1;
  keys.push_back(Key::linear(1, starts_late ? points[0].output : along(points, past_inside, 1)));
  if (const double last = along(points, after(1), 1); last != keys.back().value) keys.push_back(Key::linear(1, last));

  Result<Keyframes> curve = Keyframes::from(keys);
  if (curve) return curve;
  // The keys start at the first stop inside, so a key's index leads back to its stop.
  const std::size_t stop =
      std::clamp<std::size_t>(static_cast<std::size_t>(first_inside) + curve.error().position(), 1, stops.size()) - 1;
  return Error::at(stop, "stop %zu: the line through it is too steep for a float", stop);
}

} // namespace lissom
