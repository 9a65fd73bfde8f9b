// What a tween should do, worked out naively. Nothing here uses the library. Times are in ticks: the tests keep them to
// small binary fractions, so every sum is exact and nothing needs a tolerance.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <numbers>

namespace lissom::test::model {

enum class Repeat { restart, rewind, replay };

struct Clock {
  double delay = 0, period = 0, gap = 0;
  double tail = 0; // How much later the last element of an array ends than the first.
  int plays = 1;   // Negative for no end.
  Repeat repeat = Repeat::restart;
  double scale = 1;
  double place = 0; // Since the first play began, so negative in the delay.
  bool is_turned = false, is_paused = false, is_finished = false;
  bool ends_play = false; // An endless loop that was told to finish is not yet at the start of its next play.

  /// Where the curve is read, and whether its ends are swapped.
  struct Pose {
    double t = 0;
    bool is_swapped = false;
  };

  [[nodiscard]] bool is_backward() const { return is_turned != (scale < 0); }
  [[nodiscard]] double time() const { return std::max(place + delay, 0.); }
  [[nodiscard]] double span() const { return plays < 0 ? HUGE_VAL : plays * (period + gap) - gap + tail; }
  [[nodiscard]] double room() const { return std::max(is_backward() ? place : span() - place, 0.); }

  [[nodiscard]] Pose pose(double lag = 0) const {
    if (period == 0) return {is_finished && !is_backward() ? 1. : 0.};
    double rest = std::max(place - lag, 0.);
    int play = 0;
    for (; rest >= period + gap && play + 1 != plays && !(ends_play && rest == period); ++play) rest -= period + gap;
    const double t = std::min(rest / period, 1.);
    if (play % 2 == 0 || repeat == Repeat::restart) return {t};
    return repeat == Repeat::rewind ? Pose{1 - t} : Pose{t, true};
  }

  /// `outer` is a group's speed. Returns the ticks that it did not need.
  double advance(double ticks, double outer = 1) {
    const double speed = std::abs(scale * outer);
    if (is_finished) return ticks;
    if (is_paused || speed == 0) return 0;
    const double left = ticks - room() / speed;
    ends_play = false;
    place += (is_backward() ? -ticks : ticks) * speed;
    if (left >= 0) finish();
    return std::max(left, 0.);
  }

  void finish() {
    if (is_finished) return;
    is_finished = true;
    if (is_backward())
      place = 0;
    else if (plays > 0)
      place = span();
    else if (!ends_play)
      place = std::floor(std::max(place, 0.) / (period + gap)) * (period + gap) + period;
    ends_play = !is_backward();
  }

  void seek(double ticks) {
    place = std::min(std::max(ticks, 0.) - delay, span());
    is_finished = ends_play = false;
    if (room() == 0 && (is_backward() || place >= 0)) finish();
  }

  void reverse() {
    is_turned = !is_turned;
    is_finished = false;
  }

  void set_scale(double factor) {
    if ((factor < 0) != (scale < 0)) is_finished = false;
    scale = factor;
  }

  void start_over() {
    place = is_backward() ? 0 : std::min(place, 0.);
    delay = -place;
    scale = std::abs(scale);
    is_turned = is_finished = ends_play = false;
  }
};

using Parts = std::array<double, 4>;
using Formula = std::function<double(double)>;

/// How the parts of a value blend.
enum class Blend { plain, angle, bytes };

struct Motion {
  Clock clock;
  Parts from{}, to{};
  Formula curve;
  Blend blend = Blend::plain;
  int retargets = 0;
  bool coasts = false;
  bool is_unknown = false; // It began at a value that the rules leave open.

  [[nodiscard]] Parts value(double lag = 0) const {
    const Clock::Pose pose = clock.pose(lag);
    const double y = pose.t <= 0 || pose.t >= 1 ? pose.t : curve(pose.t);
    const Parts& first = pose.is_swapped ? to : from;
    const Parts& last = pose.is_swapped ? from : to;
    Parts parts{};
    for (std::size_t i = 0; i < parts.size(); ++i) {
      parts[i] = first[i] + y * difference(last[i], first[i]);
      if (blend == Blend::bytes) parts[i] = std::clamp(parts[i], 0., 255.);
    }
    return parts;
  }

  [[nodiscard]] double difference(double a, double b) const {
    return blend == Blend::angle ? std::remainder(a - b, 2 * std::numbers::pi) : a - b;
  }

  /// The way in which a smooth retarget merges is not modeled, only that it has by half time.
  [[nodiscard]] bool is_merging() const { return coasts && 2 * clock.place < clock.period; }

  /// How far a part of the library's value may be off. The start of a retarget is rounded once more.
  [[nodiscard]] double slack() const {
    if (is_merging() || is_unknown) return HUGE_VAL;
    // A staggered element that is just beginning may round to either side of the jump in Expo or Elastic.
    const double jump = clock.tail > 0 ? (blend == Blend::bytes ? 0.26 : 0.01) : 0;
    return jump + (blend == Blend::bytes ? 0.6 : 2e-4) * (1 + retargets);
  }

  void retarget(const Parts& end, bool smoothly) {
    from = value();
    to = end;
    coasts = smoothly;
    ++retargets;
    clock.start_over();
  }
};

} // namespace lissom::test::model
