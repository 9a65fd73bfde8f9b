#include <lissom/core/result.hpp>

#include "support/misuse.hpp"

#include <gtest/gtest.h>

#include <memory>
#include <string>

namespace {

using namespace lissom;

constexpr Result<int> half_of(int number) {
  if (number % 2 != 0) return Error{"odd", 3};
  return number / 2;
}

static_assert(half_of(8) && *half_of(8) == 4 && half_of(8).value() == 4 && half_of(8).value_or(0) == 4);
static_assert(!half_of(7) && half_of(7).value_or(-1) == -1 && half_of(7).error().position() == 3);

TEST(Result, HoldsAValueOrAMessage) {
  Result<std::string> text = std::string("abc");
  text->push_back('d');
  EXPECT_EQ(*text, "abcd");
  EXPECT_STREQ(text.error().message(), "");
  text = Error::at(5, "key %d: %s", 5, "late");
  EXPECT_FALSE(text.has_value());
  EXPECT_STREQ(text.error().message(), "key 5: late");
  EXPECT_EQ(text.error().position(), 5U);
}

TEST(Result, GivesUpAValueThatCannotBeCopied) {
  EXPECT_EQ(*Result<std::unique_ptr<int>>(std::make_unique<int>(4)).value(), 4);
}

TEST(Result, CutsALongMessageShort) {
  const std::string endless(1000, 'x');
  EXPECT_EQ(Error{endless.c_str()}.message(), endless.substr(0, 199));
  EXPECT_EQ(Error::at(0, "%s", endless.c_str()).message(), endless.substr(0, 199));
}

TEST(Misuse, GoesToTheInstalledHandler) {
  EXPECT_EQ(test::misuse_in([] { EXPECT_TRUE(detail::require(true, "unseen")); }), "");
  EXPECT_EQ(test::misuse_in([] { EXPECT_FALSE(detail::require(false, "broken")); }), "broken\n");

  const MisuseHandler quiet = [](const char*) {};
  const MisuseHandler original = set_misuse_handler(quiet);
  EXPECT_EQ(set_misuse_handler(nullptr), quiet);
  EXPECT_EQ(set_misuse_handler(original), original);
}

TEST(MisuseDeathTest, PrintsTheCauseAndAbortsByDefault) {
  EXPECT_DEATH_IF_SUPPORTED(detail::require(false, "broken"), "lissom: broken");
  EXPECT_DEATH_IF_SUPPORTED((void)half_of(7).value(), "lissom: odd");
}

TEST(MisuseDeathTest, AbortsOnAMissingValueEvenIfTheHandlerReturns) {
  EXPECT_DEATH_IF_SUPPORTED(test::misuse_in([] { (void)*half_of(7); }), "");
}

static_assert(sizeof(Result<int>) <= 216);

TEST(Result, ASuccessLeavesTheErrorsRoomAlone) {
  constexpr unsigned char untouched = 0xAB;
  alignas(Result<int>) unsigned char room[sizeof(Result<int>)];
  const auto bytes_written_by = [&room](const auto& construct) {
    volatile unsigned char* bytes = room;
    for (std::size_t i = 0; i < sizeof room; ++i) bytes[i] = untouched;
    construct();
    int written = 0;
    for (std::size_t i = 0; i < sizeof room; ++i) written += bytes[i] != untouched ? 1 : 0;
    return written;
  };
  const volatile int unknown = 3;
  const Result<int> success = int{unknown};
  EXPECT_LT(bytes_written_by([&] { new (room) Result<int>(int{unknown}); }), 24);
  EXPECT_LT(bytes_written_by([&] { new (room) Result<int>(success); }), 24);
  EXPECT_GT(bytes_written_by([&] { new (room) Result<int>(Error{"no"}); }), 200);
}

TEST(Result, AssignmentCarriesTheErrorOrClearsIt) {
  Result<int> result = 1;
  result = Result<int>(Error{"no", 7});
  EXPECT_TRUE(!result && result.error().position() == 7);
  result = Result<int>(2);
  EXPECT_TRUE(*result == 2 && *result.error().message() == '\0');
}

} // namespace
