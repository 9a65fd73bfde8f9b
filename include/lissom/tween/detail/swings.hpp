// How much of its amount an additive tween adds, to each number of its target.
#pragma once

#include <lissom/core/math.hpp>
#include <lissom/curve/families.hpp>
#include <lissom/tween/detail/weight.hpp>

namespace lissom::detail {

/// For tween_by.
template <class C> struct Travel {
  static constexpr bool stays = true; // What it has added is not taken back when it ends.
  C curve;

  [[nodiscard]] double share_at(const Pose& pose, std::size_t /*number*/) const {
    const auto weight = weight_at<double>(curve, pose);
    return pose.is_swapped ? 1 - weight : weight;
  }
};

/// For punch: a sine that reaches 1 in its first swing, and dies down from there.
struct Swings {
  static constexpr bool stays = false;
  int count;

  [[nodiscard]] double share_at(const Pose& pose, std::size_t /*number*/) const {
    if (pose.t <= 0 || pose.t >= 1) return 0;
    const double left = math::lesser((1 - pose.t) / (1 - 0.5 / count), 1.0);
    return left * left * math::sin_turns(0.5 * count * pose.t);
  }
};

/// For shake: smooth noise that dies down. Each number of the target has its own.
struct Noise {
  static constexpr bool stays = false;
  double knots; // In a play.
  std::uint64_t seed;

  [[nodiscard]] double share_at(const Pose& pose, std::size_t number) const {
    const double place = pose.t * knots;
    const double knot = math::floor(place);
    const auto index = static_cast<std::uint64_t>(knot);
    const double blend = Smoothstep::shape(place - knot);
    return (1 - pose.t) * math::lerp(value_of(index, number), value_of(index + 1, number), blend);
  }

  /// From -1 to 1, by the SplitMix64 finalizer. It starts at rest.
  [[nodiscard]] double value_of(std::uint64_t knot, std::size_t number) const {
    if (knot == 0) return 0;
    const auto mix = [](std::uint64_t x) {
      x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
      x = (x ^ x >> 27) * 0x94d049bb133111eb;
      return x ^ x >> 31;
    };
    const std::uint64_t bits = mix(mix(mix(seed + 0x9e3779b97f4a7c15) + number) + knot);
    return static_cast<double>(bits >> 11) * 0x1p-52 - 1;
  }
};

} // namespace lissom::detail
