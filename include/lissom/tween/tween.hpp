#pragma once

#include <lissom/curve/any_curve.hpp>
#include <lissom/tween/detail/leg.hpp>
#include <lissom/tween/playable.hpp>

namespace lissom {

/// Eases a value from one end to the other over time. With a curve type it is constexpr and never allocates;
/// `Tween<float>` holds an AnyCurve. A negative or NaN duration is 0, and an infinite one never moves.
template <Lerpable T, Curve C = AnyCurve> class Tween : public Playable<Tween<T, C>> {
public:
  using value_type = T;

  /// Finished, at `T{}`.
  constexpr Tween() : Tween(T{}, T{}, 0) { clock_.finish(); }

  LISSOM_INLINE constexpr Tween(const T& from, const T& to, Seconds duration, const std::type_identity_t<C>& easing)
      : clock_(duration.count), leg_(from, to, easing) {}

  LISSOM_INLINE constexpr Tween(const T& from, const T& to, Seconds duration, std::type_identity_t<C>&& easing = C{})
      : clock_(duration.count), leg_(from, to, std::move(easing)) {}

  /// Numbers of two types, as in `Tween{x, 100, 0.5}`.
  template <detail::Number From, detail::Number To>
    requires(detail::Number<T> && !std::is_same_v<From, To>)
  constexpr Tween(From from, To to, Seconds duration, std::type_identity_t<C> easing = C{})
      : Tween(static_cast<T>(from), static_cast<T>(to), duration, std::move(easing)) {}

  /// The same tween, in the same state, with its curve as an AnyCurve.
  template <CompiledCurve Other>
    requires(std::is_same_v<C, AnyCurve> && !std::is_same_v<Other, AnyCurve>)
  Tween(const Tween<T, Other>& other) : clock_(other.clock()), leg_(other.leg()) {}

  /// Returns the part of dt that was left over when it finished. A negative or NaN dt changes nothing.
  LISSOM_INLINE constexpr double update(Seconds dt) { return clock_.advance(dt.count); }

  [[nodiscard]] LISSOM_INLINE constexpr T value() const { return leg_.value(clock_); }

  /// The value that a fresh tween has after this time.
  [[nodiscard]] constexpr T value_at(Seconds time) const {
    detail::Clock forward = clock_;
    forward.head(false);
    forward.seek(time.count);
    return leg_.value(forward);
  }

  /// Goes to a time, counted as `time()` is.
  constexpr Tween& seek(Seconds time) & {
    clock_.seek(time.count);
    return *this;
  }
  /// Goes to the start of the delay, and undoes any `reverse`.
  constexpr Tween& restart() & {
    clock_.restart();
    return *this;
  }
  /// Goes to the end. An endless loop ends with the play that it is in.
  constexpr Tween& finish() & {
    clock_.finish();
    return *this;
  }
  /// Starts over from the present value toward a new end, with the same duration, curve and loops. A delay that has
  /// passed is not waited again. Its own `to()` changes nothing, unless it has turned round.
  constexpr Tween& retarget(const T& to) & {
    leg_.retarget(clock_, to, false);
    return *this;
  }
  /// The same, but it keeps its velocity too, whatever the curve, and merges into the new motion by half time.
  constexpr Tween& retarget_smoothly(const T& to) & {
    leg_.retarget(clock_, to, true);
    return *this;
  }

  constexpr Tween seek(Seconds time) && { return std::move(seek(time)); }
  constexpr Tween restart() && { return std::move(restart()); }
  constexpr Tween finish() && { return std::move(finish()); }
  constexpr Tween retarget(const T& to) && { return std::move(retarget(to)); }
  constexpr Tween retarget_smoothly(const T& to) && { return std::move(retarget_smoothly(to)); }

  [[nodiscard]] constexpr const T& from() const { return leg_.from; }
  [[nodiscard]] constexpr const T& to() const { return leg_.to; }
  [[nodiscard]] constexpr const C& curve() const { return leg_.curve; }

  // The rest is for Lissom's own use.

  /// As a link of a chain, whose earlier links took this long.
  constexpr double update_after(Seconds dt, double earlier) { return clock_.advance(dt.count, earlier); }

  [[nodiscard]] constexpr detail::Clock& clock() { return clock_; }
  [[nodiscard]] constexpr const detail::Clock& clock() const { return clock_; }
  [[nodiscard]] constexpr const detail::Leg<T, C>& leg() const { return leg_; }

private:
  detail::Clock clock_;
  detail::Leg<T, C> leg_;
};

template <class T, class C> Tween(T, T, Seconds, C) -> Tween<T, C>;
template <class T> Tween(T, T, Seconds) -> Tween<T, Linear>;
template <detail::Number A, detail::Number B, class C>
  requires(!std::is_same_v<A, B>)
Tween(A, B, Seconds, C) -> Tween<detail::CommonEnd<A, B>, C>;
template <detail::Number A, detail::Number B>
  requires(!std::is_same_v<A, B>)
Tween(A, B, Seconds) -> Tween<detail::CommonEnd<A, B>, Linear>;

} // namespace lissom
