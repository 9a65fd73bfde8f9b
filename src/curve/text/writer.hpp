#pragma once

#include <string>
#include <string_view>

namespace lissom::detail {

/// Builds text. A number gets the fewest digits that read back as the same bits, in any locale.
class Writer {
public:
  Writer& operator<<(std::string_view words);
  Writer& operator<<(double number);
  Writer& operator<<(float number);

  /// Without an exponent.
  Writer& plain(double number);

  [[nodiscard]] std::string take() { return std::move(text_); }

private:
  template <class... Arguments> Writer& digits(Arguments... arguments);

  std::string text_;
};

} // namespace lissom::detail
