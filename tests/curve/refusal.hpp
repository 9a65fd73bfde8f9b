#pragma once

#include <lissom/curve/text.hpp>

#include <gtest/gtest.h>

#include <string>
#include <string_view>

namespace lissom::test {

/// Checks that the text is refused with `cause` in the message. A ^ in the text marks the position at fault.
inline void expect_refusal(std::string text, std::string_view cause) {
  SCOPED_TRACE(text.substr(0, 100));
  const std::size_t position = text.find('^');
  const Result<AnyCurve> curve = parse_curve(text.erase(position, 1));
  ASSERT_FALSE(curve);
  const std::string message = curve.error().message();
  EXPECT_EQ(curve.error().position(), position) << message;
  EXPECT_TRUE(message.starts_with("position " + std::to_string(position) + ": ")) << message;
  EXPECT_NE(message.find(cause), std::string::npos) << message;
}

} // namespace lissom::test
