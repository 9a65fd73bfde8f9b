// What curve text is refused, and what the error says.
#include <lissom/curve/text.hpp>

#include "curve/refusal.hpp"
#include "support/misuse.hpp"
#include "support/parsed.hpp"

#include <cmath>

namespace lissom {
namespace {

using test::expect_refusal;
using test::parsed;

std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

TEST(CurveTextErrors, SuggestTheNearestName) {
  expect_refusal("^qaud.out", R"(unknown curve "qaud.out"; did you mean "quad.out"?)");
  expect_refusal("^easeInOutBonce", R"("bounce.inOut"?)");
  expect_refusal("^ExponentailEaseIn", R"("expo.in"?)");
  expect_refusal("out( ^cubic-beizer(0, 0, 1, 1))", R"("cubic-bezier"?)");
  expect_refusal("^ease-inn", R"("ease-in"?)");
  expect_refusal("^key(0 0)", R"("keys"?)");
  expect_refusal("steps(2, ^jump-strat)", R"("jump-start"?)");
  expect_refusal("keys(0 0 ^hermit(0, 0))", R"("hermite"?)");
  expect_refusal("keys(0 0, wrap(^lop))", R"("loop"?)");
  EXPECT_STREQ(parse_curve("wobble").error().message(), R"(position 0: unknown curve "wobble")");
}

TEST(CurveTextErrors, NameWhatWasExpected) {
  expect_refusal(" ^", "expected the name of a curve, but the text ends");
  expect_refusal("ease^!", R"(expected the end of the text, but found "!")");
  expect_refusal("ease^, linear", "the end of the text");
  expect_refusal("^ease-in linear", "unknown curve");
  expect_refusal("^ease linear", "unknown curve");
  expect_refusal("ease^()", "the end of the text");
  expect_refusal("out^", R"(expected "(")");
  expect_refusal("back.in(2^", R"-(expected "," or ")")-");
  expect_refusal("ease ^/* open", "never closed");
  expect_refusal("cubic-bezier(0 ^0 1 1)", R"(expected ",")");
  expect_refusal("cubic-bezier(0, ^calc(1), 1, 1)", R"(expected a number, but found "calc")");
  expect_refusal("cubic-bezier(0, 0, 1, 1, ^1)", "too many numbers");
}

TEST(CurveTextErrors, RefuseWhatCssDoesNotCallANumber) {
  expect_refusal("back.in(^nan)", "expected a number");
  expect_refusal("back.in(^+-1)", "expected a number");
  expect_refusal("back.in(^1e999)", "out of range");
  expect_refusal("back.in(1^.)", "cannot go on");
  expect_refusal("back.in(0^x10)", "cannot go on");
  expect_refusal("back.in(1^e)", "cannot go on");
  expect_refusal("keys(0.5^.5)", "cannot go on");
  expect_refusal("steps(^2.0)", "whole number");
  expect_refusal("steps(^inf)", "whole number");
  expect_refusal("steps(^4294967297)", "out of range");
}

TEST(CurveTextErrors, BadParametersAreNeverMisuse) {
  const std::string misuse = test::misuse_in([] {
    expect_refusal("back.in(^inf)", "overshoot");
    expect_refusal("back.in(^2,5)", "one number");
    expect_refusal("elastic.in(^1, 0)", "period");
    expect_refusal("power.in(^-1)", "exponent");
    expect_refusal("cubic-bezier(^1.1, 0, 1, 1)", "[0, 1]");
    expect_refusal("cubic-bezier(^0, 0, 1)", "four numbers");
    expect_refusal("^steps", "count");
    expect_refusal("steps(^0)", "count");
    expect_refusal("steps(^1, jump-none)", "at least 2");
    expect_refusal("spring(^1)", "bounce");
    expect_refusal("spring(^1, 100, 0)", "positive");
    expect_refusal("spring(^1, 100, 1e9)", "critical");
    expect_refusal("spring(^1, 100, 10, 0)", "or three");
    // With this period the curve starts a whole turn before its last crest, at 1024 * 2^-10, which is 1.
    const double period = 1 / (1 + Elastic{-1024}.coefficients().at[2]);
    const std::string parameters = to_string(Elastic{-1024, period}).substr(std::string_view{"elastic.in("}.size());
    expect_refusal("continuous-elastic.in(^" + parameters, "starts where it ends");
  });
  EXPECT_EQ(misuse, "");
}

TEST(CurveTextErrors, PointAtTheKeyOrStop) {
  expect_refusal("keys(^)", "expected a number");
  expect_refusal("keys(0 0, 2 1, ^1 0)", "key 2");
  expect_refusal("keys(0 0 eased(keys(0 0, ^1 inf)), 1 1)", "key 1");
  expect_refusal("keys(0 0 hermite(^1), 1 1)", "an in and an out slope");
  expect_refusal("keys(0 0, wrap(loop)^, 1 1)", R"-(expected ")")-");
  expect_refusal("linear(^)", "expected a number");
  expect_refusal("linear(^0 0% 100%)", "two stops");
  expect_refusal("linear(0 ^1)", "percentage");
  expect_refusal("linear(0, 1 ^50 %)", "percentage");
  expect_refusal("linear(0, 50%^)", "expected a number");
  expect_refusal("linear(0, 25% 1 ^75%)", "side by side");
  expect_refusal("linear(0, 1 1% 2% ^3%)", "at most two");
  expect_refusal("linear(0, ^1 inf%, 2)", "stop 1");
}

TEST(CurveTextErrors, HandMadeTablesAreChecked) {
  expect_refusal("table(^ends(0, 1))", "expected a number");
  expect_refusal("table(0: 0 1^)", "ends(first, last)");
  expect_refusal("table(^0.5: 0, ends(0, 1))", "start at 0");
  expect_refusal("table(0: 0, 0.5: 0, ^0.5: 1, ends(0, 1))", "later than the last");
  expect_refusal("table(0: 0, ^1: 1, ends(0, 1))", "before 1");
  expect_refusal("table(0: 1 2 3 4 5 6 7 8 ^9, ends(0, 1))", "at most 8 terms");
  expect_refusal("table(0: ^3e38 3e38, ends(0, 1))", "4e37");
  expect_refusal("table(0: 0, ends(0, ^inf))", "4e37");
  expect_refusal("table(0: 0, ends(0, 1), error(^-1))", "negative");
  const AnyCurve largest = parsed("inOut(table(0:" + repeated(" 4e37", 8) + ", ends(-4e37, 4e37)))");
  for (const float t : {0.F, 0.25F, 0.4999999F, 0.5F, 1.F}) EXPECT_TRUE(std::isfinite(largest(t)));
}

TEST(CurveTextErrors, NeverEchoControlBytes) {
  for (int byte = 0; byte < 256; ++byte) {
    for (const std::string before : {"", "quadd", "back.in(", "back.in(1", "steps(1, "}) {
      const std::string message = parse_curve(before + static_cast<char>(byte) + "?").error().message();
      EXPECT_FALSE(message.empty());
      for (const char c : message) ASSERT_TRUE(c >= ' ' && c <= '~') << byte;
    }
  }
  expect_refusal("back.in(^\xE2\x88\x9E)", "the byte 0xE2");
  expect_refusal("^" + repeated("a", 1000), '"' + repeated("a", 56) + '"');
}

TEST(CurveTextErrors, LimitsAreMetWhereTheyAreStated) {
  expect_refusal(repeated("out(", 16) + "^quad.out" + repeated(")", 16), "16 mirrors");
  expect_refusal(repeated("out(", 16) + "^" + repeated("out(", 100'000), "16 mirrors");
  expect_refusal(repeated("keys(0 0 eased(", 8) + "^" + repeated("keys(0 0 eased(", 100'000), "8 deep");
  expect_refusal("keys(" + repeated("0 0,", 65'536) + "^0 0)", "65536");
  std::string table = "table(0: 0, ";
  for (int piece = 1; piece < 4096; ++piece) table += std::to_string(piece) + "e-4: 0, ";
  EXPECT_TRUE(parse_curve(table + "ends(0, 1))"));
  expect_refusal(table + "^0.9: 0, ends(0, 1))", "4096");
  expect_refusal(std::string(longest_curve_text, ' ') + "^ ", "32 MiB");
}

} // namespace
} // namespace lissom
