#pragma once

#include <lissom/core/detail/lazy_error.hpp>
#include <lissom/core/detail/misuse.hpp>
#include <lissom/core/error.hpp>

#include <optional>

namespace lissom {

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
  [[nodiscard]] constexpr const Error& error() const { return error_.get(); }

private:
  template <class Self> static constexpr auto& checked(Self& self) {
    if (!self.value_) detail::abort_on_misuse(self.error().message());
    return *self.value_;
  }

  std::optional<T> value_;
  detail::LazyError error_;
};

} // namespace lissom
