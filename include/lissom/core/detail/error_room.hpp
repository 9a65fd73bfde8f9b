#pragma once

#include <lissom/core/error.hpp>

namespace lissom::detail {

inline constexpr Error no_error;

/// Room for an Error. While it is empty, that room is not initialized, as std::optional's may be.
union ErrorRoom {
  char nothing;
  Error error;

  constexpr ErrorRoom() : nothing() {}
  constexpr explicit ErrorRoom(const Error& held) : error(held) {}

  /// Copies the error only if there is one.
  static constexpr ErrorRoom copy_if(bool has_error, const ErrorRoom& room) {
    return has_error ? ErrorRoom(room.error) : ErrorRoom();
  }
};

} // namespace lissom::detail
