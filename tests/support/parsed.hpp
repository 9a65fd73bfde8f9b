#pragma once

#include <lissom/curve/text.hpp>

#include <gtest/gtest.h>

namespace lissom {

/// Lets GoogleTest show a curve.
inline std::ostream& operator<<(std::ostream& out, const AnyCurve& curve) { return out << to_string(curve); }

namespace test {

/// Fails the test if the text is refused.
inline AnyCurve parsed(std::string_view text) {
  const Result<AnyCurve> curve = parse_curve(text);
  EXPECT_TRUE(curve) << text.substr(0, 200) << "\n" << curve.error().message();
  return curve.value_or({});
}

} // namespace test
} // namespace lissom
