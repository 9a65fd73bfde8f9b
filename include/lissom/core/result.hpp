#pragma once

#include <lissom/core/detail/error_room.hpp>
#include <lissom/core/detail/misuse.hpp>
#include <lissom/core/error.hpp>

#include <optional>
#include <type_traits>
#include <utility>

namespace lissom {

/// A value, or the Error that says why there is none. Spelled like std::expected.
template <class T> class [[nodiscard]] Result {
public:
  constexpr Result(const T& value) : value_(value) {}
  constexpr Result(T&& value) : value_(static_cast<T&&>(value)) {}
  constexpr Result(const Error& error) : room_(error) {}

  // A success has no error to copy.
  constexpr Result(const Result& other)
      : value_(other.value_), room_(detail::ErrorRoom::copy_if(!other, other.room_)) {}
  constexpr Result(Result&& other) noexcept(std::is_nothrow_move_constructible_v<T>)
      : value_(std::move(other.value_)), room_(detail::ErrorRoom::copy_if(!other, other.room_)) {}
  constexpr Result& operator=(Result other) {
    if (!other) room_ = other.room_;
    value_ = std::move(other.value_);
    return *this;
  }
  ~Result() = default;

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
  [[nodiscard]] constexpr const Error& error() const { return has_value() ? detail::no_error : room_.error; }

private:
  template <class Self> static constexpr auto& checked(Self& self) {
    if (!self.value_) detail::abort_on_misuse(self.error().message());
    return *self.value_;
  }

  std::optional<T> value_;
  detail::ErrorRoom room_;
};

/// Success, or the Error that says why nothing was done. It may be ignored where the data is known to be good.
template <> class Result<void> {
public:
  constexpr Result() : failed_(false) {} // NOLINT(*-default-member-init): `= default` would zero the whole room
  constexpr Result(const Error& error) : failed_(true), room_(error) {}

  [[nodiscard]] constexpr bool has_value() const { return !failed_; }
  constexpr explicit operator bool() const { return has_value(); }

  /// Has an empty message after a success.
  [[nodiscard]] constexpr const Error& error() const { return failed_ ? room_.error : detail::no_error; }

private:
  bool failed_;
  detail::ErrorRoom room_;
};

} // namespace lissom
