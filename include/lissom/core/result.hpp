#pragma once

#include <lissom/core/config.hpp>
#include <lissom/core/misuse.hpp>

#include <cstddef>
#include <optional>
#include <type_traits>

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

/// A value, or the Error that says why there is none. Spelled like std::expected.
template <class T> class [[nodiscard]] Result {
public:
  constexpr Result(const T& value) : value_(value) {}
  constexpr Result(T&& value) : value_(static_cast<T&&>(value)) {}
  constexpr Result(const Error& error) : error_(error) {}

  [[nodiscard]] constexpr bool has_value() const { return value_.has_value(); }
  constexpr explicit operator bool() const { return has_value(); }

  /// Without a value there is nothing to return: this reports the error as misuse, then aborts.
  [[nodiscard]] constexpr const T& value() const& { return checked(*this); }
  [[nodiscard]] constexpr T& value() & { return checked(*this); }
  [[nodiscard]] constexpr T value() && { return static_cast<T&&>(checked(*this)); }
  [[nodiscard]] constexpr T value_or(const T& fallback) const { return value_.value_or(fallback); }

  constexpr const T& operator*() const& { return value(); }
  constexpr T& operator*() & { return value(); }
  constexpr T operator*() && { return static_cast<T&&>(value()); }
  constexpr const T* operator->() const { return &value(); }
  constexpr T* operator->() { return &value(); }

  /// Has an empty message when there is a value.
  [[nodiscard]] constexpr const Error& error() const { return error_; }

private:
  template <class Self> static constexpr auto& checked(Self& self) {
    if (!self.value_) detail::abort_on_misuse(self.error_.message());
    return *self.value_;
  }

  std::optional<T> value_;
  Error error_;
};

} // namespace lissom
