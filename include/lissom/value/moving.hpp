#pragma once

#include <lissom/value/lerp.hpp>

#include <utility>

namespace lissom {

/// A target that went evenly from `last` to `now` during a step. Made by `moving`.
template <class T> struct Moving {
  T last;
  T now;

  /// The tag keeps a target in braces, such as {4, 2}, from being read as a Moving.
  // NOLINTNEXTLINE(modernize-pass-by-value)
  constexpr Moving(std::in_place_t /*tag*/, const T& was, const T& is) : last(was), now(is) {}

  /// So that moving(0, 1) can lead a float.
  template <detail::Number Other>
    requires(detail::Number<T> && !std::is_same_v<Other, T>)
  constexpr operator Moving<Other>() const {
    return {std::in_place, static_cast<Other>(last), static_cast<Other>(now)};
  }
};

/// Tells a follower or a spring where its target was a step ago, so that it lags by the same distance at any frame
/// rate. After a teleport, pass the target alone.
template <Lerpable T> constexpr Moving<T> moving(const T& last, const T& now) { return {std::in_place, last, now}; }

template <detail::Number A, detail::Number B>
  requires(!std::is_same_v<A, B>)
constexpr auto moving(A last, B now) {
  using T = std::common_type_t<A, B>;
  return Moving<T>{std::in_place, static_cast<T>(last), static_cast<T>(now)};
}

} // namespace lissom
