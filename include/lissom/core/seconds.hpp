#pragma once

#include <lissom/core/config.hpp>

#include <type_traits>

namespace lissom {

/// A span of time: a number of seconds, or any std::chrono duration.
struct Seconds {
  double count = 0;

  constexpr Seconds() = default;

  template <class Number>
    requires std::is_arithmetic_v<Number>
  constexpr Seconds(Number seconds) : count(static_cast<double>(seconds)) {}

  // Matched by shape, because <chrono> takes longer to compile than all of Lissom.
  template <class Duration>
    requires requires(Duration duration) { duration.count() * Duration::period::num; }
  constexpr Seconds(Duration duration)
      : count(static_cast<double>(duration.count()) * static_cast<double>(Duration::period::num) /
              static_cast<double>(Duration::period::den)) {}
};

} // namespace lissom
