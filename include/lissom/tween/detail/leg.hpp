// A tween without its clock: two ends, and the curve between them.
#pragma once

#include <lissom/curve/families.hpp>
#include <lissom/tween/detail/weight.hpp>
#include <lissom/value/angle.hpp>

namespace lissom::detail {

/// By its numbers where they can be reached, and otherwise by its == if it has one.
template <class T> constexpr bool is_same_value(const T& a, const T& b) {
  if constexpr (value_kind<T> == ValueKind::compound) {
    bool is_same = true;
    for_each_part([&is_same](const auto& x, const auto& y) { is_same = is_same && is_same_value(x, y); }, a, b);
    return is_same;
  } else if constexpr (value_kind<T> == ValueKind::angle) {
    return a.radians == b.radians;
  } else if constexpr (Comparable<T>) {
    return a == b;
  } else if constexpr (std::is_trivially_copyable_v<T>) {
    return !std::is_constant_evaluated() && std::memcmp(&a, &b, sizeof a) == 0; // NOLINT(*-memory-comparison)
  } else {
    return false;
  }
}

template <class T, class C> class Leg {
public:
  template <class Easing>
  // NOLINTNEXTLINE(modernize-pass-by-value): both ends are small, and one is copied twice
  LISSOM_INLINE constexpr Leg(const T& start, const T& end, Easing&& easing)
      : from(start), to(end), ahead(start), curve(std::forward<Easing>(easing)) {
    is_plain_ = time_map_of(curve).is_identity();
  }

  /// With other types for its numbers or its curve.
  template <class U, class D>
  constexpr explicit Leg(const Leg<U, D>& other)
      : Leg(static_cast<T>(other.from), static_cast<T>(other.to), other.curve) {
    if (other.is_coasting()) coast(static_cast<T>(other.ahead));
  }

  [[nodiscard]] LISSOM_INLINE constexpr T value(const Clock& clock) const {
    if (clock.is_plain() && is_plain_) [[likely]]
      return plain_value(clock.plain_t());
    return shaped_value(clock.pose());
  }

  [[nodiscard]] LISSOM_INLINE constexpr T value(const Pose& pose) const {
    if (is_plain_ && !pose.is_swapped && pose.t > 0 && pose.t < 1) [[likely]]
      return plain_value(pose.t);
    return shaped_value(pose);
  }

  /// In the first play. t may have strayed past an end, by rounding.
  [[nodiscard]] LISSOM_INLINE constexpr T value_at(double t) const {
    if (is_plain_ && t > 0 && t < 1) [[likely]]
      return plain_value(t);
    return shaped_value({math::clamp(t, 0.0, 1.0)});
  }

  /// Whether a smooth retarget shapes the first half of the first play.
  [[nodiscard]] constexpr bool is_coasting() const { return is_coasting_; }
  [[nodiscard]] constexpr bool coasts_at(const Pose& pose) const {
    return is_coasting_ && pose.is_first_play && pose.t < 0.5;
  }
  constexpr void coast(const T& value_ahead) {
    ahead = value_ahead;
    is_coasting_ = true;
    is_plain_ = false;
  }

  /// See Tween::retarget.
  constexpr void retarget(Clock& clock, const T& target, bool smoothly) {
    const Pose pose = clock.pose();
    const bool has_turned = clock.is_backward() || (clock.is_finished() && clock.returns_in(clock.phase().play));
    if (is_same_value(target, to) && !has_turned) return;

    const T end = target; // NOLINT(performance-unnecessary-copy-initialization): it may be one of this leg's own
    const T now = value(pose);
    const bool is_moving = (clock.time() > clock.delay() || coasts_at(pose)) && !clock.is_finished() &&
                           clock.pace() > 0 && clock.phase().position <= clock.duration();
    if (smoothly) {
      coast(is_moving ? value_ahead(clock) : now);
    } else {
      is_coasting_ = false;
      is_plain_ = time_map_of(curve).is_identity();
    }
    from = now;
    to = end;
    clock.start_over();
  }

  T from;
  T to;
  T ahead; // Where the old velocity would have led, after a smooth retarget.
  C curve;

private:
  /// The share of a play by which `ahead` leads. It is short, so that bytes seldom saturate and rotations do not wrap.
  static constexpr double lead = 0.2;

  /// The value is `from`, plus these shares of the ways to `to` and to `ahead`.
  template <class V> struct Shares {
    V to;
    V ahead;
  };

  [[nodiscard]] LISSOM_INLINE constexpr T plain_value(double t) const {
    if constexpr (!is_compiled<C>)
      if (t == 0) return shaped_value(Pose{});
    return lissom::lerp(from, to, evaluate(curve, static_cast<Precision<T>>(t)));
  }

  [[nodiscard]] constexpr T shaped_value(const Pose& pose) const {
    if (coasts_at(pose)) return combine(coasting_shares(pose.t));
    const T& start = pose.is_swapped ? to : from;
    const T& end = pose.is_swapped ? from : to;
    const auto weight = weight_at<Precision<T>>(curve, pose);
    return is_stepped(curve) ? lerp_step(start, end, weight) : lissom::lerp(start, end, weight);
  }

  template <class V> [[nodiscard]] constexpr V shape_at(V t) const {
    const TimeMap map = time_map_of(curve);
    return shape_of(curve, V(map.start) + V(map.length) * t);
  }

  /// A cubic that leaves at the old velocity fades into the curve. The fade starts flat, so the curve's own start,
  /// however steep, adds no velocity.
  template <class V> [[nodiscard]] constexpr Shares<V> coasting_shares(V t) const {
    const V merged = Smoothstep::shape(math::lesser(t + t, V(1)));
    const V rest = V(1) - merged;
    return {rest * Smoothstep::shape(t) + merged * shape_at(t), rest * t * (V(1) - t) * (V(1) - t) * V(1 / lead)};
  }

  /// Made of lerps alone, so that it serves every value type.
  [[nodiscard]] constexpr T combine(Shares<double> shares) const {
    if constexpr (std::is_same_v<T, Angle>) { // The two ways may lie more than half a turn apart.
      const auto way = [this](Angle end) { return nearest_turn(from.radians, end.radians) - from.radians; };
      return {static_cast<float>(from.radians + shares.to * way(to) + shares.ahead * way(ahead))};
    }
    if (math::abs(shares.ahead) <= 0.5)
      return lissom::lerp(lissom::lerp(from, to, shares.to / (1 - shares.ahead)), ahead, shares.ahead);
    return lissom::lerp(lissom::lerp(from, to, 2 * shares.to), lissom::lerp(from, ahead, 2 * shares.ahead), 0.5);
  }

  /// Where the present velocity would carry the value in the time of the lead.
  [[nodiscard]] constexpr T value_ahead(const Clock& clock) const {
    const Pose pose = clock.pose();
    const math::Dual t{pose.t, clock.is_t_falling() ? -1.0 : 1.0};
    // At a vertical tangent there is no velocity to keep; a steep one stands in.
    const auto extend = [](math::Dual share) {
      return share.value + lead * math::clamp(math::or_zero(share.slope), -1e3, 1e3);
    };
    if (coasts_at(pose)) {
      const Shares<math::Dual> shares = coasting_shares(t);
      return combine({extend(shares.to), extend(shares.ahead)});
    }
    const double share = extend(shape_at(t));
    return pose.is_swapped ? lissom::lerp(to, from, share) : lissom::lerp(from, to, share);
  }

  bool is_plain_ = false; // The value is a blend by the curve's own value.
  bool is_coasting_ = false;
};

/// The type in which two numbers of different types are tweened: the real one, if the other is whole.
template <class A, class B> using CommonEnd = decltype(lissom::lerp(A{}, B{}, 0.5));

} // namespace lissom::detail
