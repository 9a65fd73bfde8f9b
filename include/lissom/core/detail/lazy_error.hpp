#pragma once

#include <lissom/core/error.hpp>

namespace lissom::detail {

inline constexpr Error no_error;

/// Room for an Error. While there is none, that room is neither initialized nor copied, as std::optional's may be.
class LazyError {
public:
  constexpr LazyError() {} // NOLINT(modernize-use-equals-default): `= default` lets `{}` fill it with zeros
  constexpr explicit LazyError(const Error& error) : room_(error), is_set_(true) {}
  constexpr LazyError(const LazyError& other)
      : room_(other.is_set_ ? Room(other.get()) : Room()), is_set_(other.is_set_) {}

  constexpr LazyError& operator=(const LazyError& other) { // NOLINT(bugprone-unhandled-self-assignment): plain bytes
    if (other.is_set_) room_ = other.room_;
    is_set_ = other.is_set_;
    return *this;
  }

  [[nodiscard]] constexpr const Error& get() const { return is_set_ ? room_.error : no_error; }

private:
  union Room {
    char nothing;
    Error error;

    constexpr Room() : nothing() {}
    constexpr explicit Room(const Error& held) : error(held) {}
  };

  Room room_;
  bool is_set_ = false;
};

} // namespace lissom::detail
