#pragma once

#include <lissom/core/config.hpp>

#include <cstddef>

namespace lissom {

/// Why some data was refused. Holds its own text, and never allocates.
class Error {
public:
  constexpr Error() = default;
  constexpr explicit Error(const char* message, std::size_t position = 0) : position_(position) {
    for (std::size_t i = 0; message[i] != '\0' && i + 1 < sizeof text_; ++i) text_[i] = message[i];
  }

  /// Formats a message as printf does.
  LISSOM_PRINTF(2, 3) static Error at(std::size_t position, const char* format, ...);

  [[nodiscard]] constexpr const char* message() const { return text_; }

  /// The offending byte of a text, or the index of the offending key or stop, from 0.
  [[nodiscard]] constexpr std::size_t position() const { return position_; }

private:
  char text_[200]{};
  std::size_t position_ = 0;
};

} // namespace lissom
