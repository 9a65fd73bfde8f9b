#pragma once

#include <lissom/curve/any_curve.hpp>
#include <lissom/curve/calculus.hpp>
#include <lissom/tween/playhead.hpp>
#include <lissom/value/angle.hpp>

namespace lissom {

/// Eases a value from one end to the other over time. With a curve type it is constexpr and never allocates;
/// `Tween<float>` holds an AnyCurve. A negative or NaN duration is reported as misuse, and taken as 0.
template <Lerpable T, Curve C = AnyCurve> class Tween : public detail::Playable<Tween<T, C>> {
  using Base = detail::Playable<Tween>;
  using Base::playhead_;
  using Share = detail::Precision<T>;

public:
  using value_type = T;

  // NOLINTBEGIN(modernize-pass-by-value): a copy and a move of an AnyCurve cost twice a copy
  constexpr Tween(const T& from, const T& to, Seconds duration, const std::type_identity_t<C>& easing)
      : Base(duration), from_(from), to_(to), ahead_(from), curve_(easing) {}

  constexpr Tween(const T& from, const T& to, Seconds duration, std::type_identity_t<C>&& easing = C{})
      : Base(duration), from_(from), to_(to), ahead_(from), curve_(std::move(easing)) {}

  constexpr Tween(const T& from, const T& to, const detail::Playhead& playhead, C easing)
      : Base(playhead), from_(from), to_(to), ahead_(from), curve_(std::move(easing)) {}

  // NOLINTEND(modernize-pass-by-value)

  /// The same tween, in the same state, with its curve as an AnyCurve.
  template <CompiledCurve Other>
    requires(std::is_same_v<C, AnyCurve> && !std::is_same_v<Other, AnyCurve>)
  Tween(const Tween<T, Other>& other)
      : Base(other.playhead()), from_(other.from_), to_(other.to_), ahead_(other.ahead_), coasting_(other.coasting_),
        curve_(other.curve_) {}

  /// Returns the part of dt that was left over when it finished. A negative or NaN dt changes nothing.
  LISSOM_INLINE constexpr double update(Seconds dt) { return playhead_.advance(dt.count); }

  /// As a link of a chain, whose earlier links took this long. See update_chain.
  constexpr double update_after(Seconds dt, double earlier) { return playhead_.advance(dt.count, earlier); }

  [[nodiscard]] LISSOM_INLINE constexpr T value() const { return value_for(playhead_); }

  /// The value that `seek(time)` would give.
  [[nodiscard]] constexpr T value_at(Seconds time) const {
    detail::Playhead playhead = playhead_;
    playhead.reversed = false;
    playhead.seek(time.count);
    return value_for(playhead);
  }

  /// Goes to a time, counted as `time()` is.
  constexpr Tween& seek(Seconds time) {
    playhead_.seek(time.count);
    return *this;
  }
  /// Goes to the start of the delay, facing forward.
  constexpr Tween& restart() {
    playhead_.restart();
    return *this;
  }
  /// Goes to the end. An endless loop ends with the play that it is in.
  constexpr Tween& finish() {
    playhead_.finish();
    return *this;
  }

  /// Starts over from the present value toward a new end, with the same duration, curve and loops. A delay that has
  /// passed is not waited again.
  constexpr Tween& retarget(const T& to) {
    const T target = to; // NOLINT(performance-unnecessary-copy-initialization): it may be this tween's own end
    from_ = value();
    to_ = target;
    coasting_ = false;
    playhead_.delay = playhead_.reversed ? 0 : math::greater(playhead_.delay - playhead_.time(), 0.0);
    playhead_.restart();
    return *this;
  }

  /// The same, but it keeps its velocity too, whatever the curve, and merges into the new motion by half time.
  constexpr Tween& retarget_smoothly(const T& to) {
    const bool under_way = playhead_.time() > playhead_.delay || coasts(playhead_);
    const T ahead = under_way && !playhead_.finished && !playhead_.is_instant() ? value_ahead() : value();
    retarget(to);
    ahead_ = ahead;
    coasting_ = true;
    return *this;
  }

  [[nodiscard]] constexpr const T& from() const { return from_; }
  [[nodiscard]] constexpr const T& to() const { return to_; }
  [[nodiscard]] constexpr const C& curve() const { return curve_; }
  /// Whether a smooth retarget shapes the first play.
  [[nodiscard]] constexpr bool coasting() const { return coasting_; }

  /// The value under another clock, for the pool and the timeline.
  [[nodiscard]] LISSOM_INLINE constexpr T value_for(const detail::Playhead& playhead) const {
    if (playhead.is_plain() && !coasting_) [[likely]] {
      const auto t = static_cast<Share>(playhead.progress);
      return blend(from_, to_, ease_at(t));
    }
    return turned_value(playhead);
  }

private:
  template <Lerpable, Curve> friend class Tween;

  /// The share of a play by which ahead_ leads. It is short, so that bytes seldom saturate and rotations do not wrap.
  static constexpr double lead = 0.2;

  /// The value is from_, plus these shares of the ways to to_ and to ahead_.
  template <class V> struct Shares {
    V to, ahead;
  };

  [[nodiscard]] constexpr bool coasts(const detail::Playhead& playhead) const {
    return coasting_ && playhead.play == 0;
  }

  /// A cubic that leaves at the old velocity fades into the curve. The fade starts flat, so the curve's own start,
  /// however steep, adds no velocity.
  template <class V> [[nodiscard]] constexpr Shares<V> coasting_shares(V t) const {
    const V merged = Smoothstep::shape(math::lesser(t + t, V(1)));
    const V rest = V(1) - merged;
    return {rest * Smoothstep::shape(t) + merged * detail::shape_of(curve_, t),
            rest * t * (V(1) - t) * (V(1) - t) * V(1 / lead)};
  }

  /// Made of lerps alone, so that it serves every value type.
  [[nodiscard]] constexpr T combine(Shares<double> shares) const {
    if constexpr (std::is_same_v<T, Angle>) { // The two ways may lie more than half a turn apart.
      const auto way = [this](Angle end) { return detail::nearest_turn(from_.radians, end.radians) - from_.radians; };
      return {static_cast<float>(from_.radians + shares.to * way(to_) + shares.ahead * way(ahead_))};
    }
    if (math::abs(shares.ahead) <= 0.5)
      return lissom::lerp(lissom::lerp(from_, to_, shares.to / (1 - shares.ahead)), ahead_, shares.ahead);
    return lissom::lerp(lissom::lerp(from_, to_, 2 * shares.to), lissom::lerp(from_, ahead_, 2 * shares.ahead), 0.5);
  }

  [[nodiscard]] LISSOM_INLINE constexpr Share ease_at(Share t) const {
    const Share eased = detail::evaluate(curve_, t);
    if constexpr (!CompiledCurve<C>) // A callable such as 1 - cos(pi t / 2) may round to just off its end.
      if ((t == 0 || t == 1) && math::abs(eased - t) < Share(1e-6)) return t;
    return eased;
  }

  [[nodiscard]] LISSOM_INLINE constexpr T blend(const T& start, const T& end, Share eased) const {
    if (detail::is_stepped(curve_)) [[unlikely]]
      return detail::lerp_step(start, end, eased);
    return lissom::lerp(start, end, eased);
  }

  [[nodiscard]] constexpr T turned_value(const detail::Playhead& playhead) const {
    const auto t = playhead.curve_input<Share>();
    if (coasts(playhead) && t < Share(0.5)) return combine(coasting_shares(double{t}));
    const bool swapped = playhead.is_swapped();
    return blend(swapped ? to_ : from_, swapped ? from_ : to_, ease_at(t));
  }

  /// Where the present velocity would carry the value in the time of the lead.
  [[nodiscard]] constexpr T value_ahead() const {
    const math::Dual t{playhead_.template curve_input<double>(), playhead_.is_backward() ? -1.0 : 1.0};
    // At a vertical tangent there is no velocity to keep; a steep one stands in.
    const auto extend = [](math::Dual share) {
      return share.value + lead * math::clamp(math::or_zero(share.slope), -1e3, 1e3);
    };
    if (coasts(playhead_) && t.value < 0.5) {
      const Shares<math::Dual> shares = coasting_shares(t);
      return combine({extend(shares.to), extend(shares.ahead)});
    }
    const double share = extend(detail::shape_of(curve_, t));
    return playhead_.is_swapped() ? lissom::lerp(to_, from_, share) : lissom::lerp(from_, to_, share);
  }

  T from_, to_, ahead_;
  bool coasting_ = false;
  C curve_;
};

template <class T, class C> Tween(T, T, Seconds, C) -> Tween<T, C>;
template <class T> Tween(T, T, Seconds) -> Tween<T, Linear>;

} // namespace lissom
