// What curve text means, and what is refused.
#include <lissom/curve/catalog.hpp>
#include <lissom/curve/keyframes.hpp>

#include "support/allocations.hpp"
#include "support/misuse.hpp"
#include "support/parsed.hpp"

#include <clocale>
#include <cmath>

namespace lissom {
namespace {

using test::parsed;

void expect_spellings(const AnyCurve& curve, std::initializer_list<const char*> texts) {
  for (const char* text : texts) EXPECT_EQ(parsed(text), curve) << text;
}

std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

/// A ^ in the text marks the position at fault.
void expect_refusal(std::string text, std::string_view cause) {
  SCOPED_TRACE(text.substr(0, 100));
  const std::size_t position = text.find('^');
  const Result<AnyCurve> curve = parse_curve(text.erase(position, 1));
  ASSERT_FALSE(curve);
  const std::string message = curve.error().message();
  EXPECT_EQ(curve.error().position(), position) << message;
  EXPECT_TRUE(message.starts_with("position " + std::to_string(position) + ": ")) << message;
  EXPECT_NE(message.find(cause), std::string::npos) << message;
}

TEST(CurveText, ReadsAndWritesTheCatalogsNames) {
  for (const NamedCurve& named : builtin_curves()) {
    EXPECT_EQ(parsed(named.name), named.curve);
    EXPECT_EQ(to_string(named.curve), named.name);
  }
}

TEST(CurveText, ReadsOtherLibrariesNames) {
  expect_spellings(Out<Quad>{}, {"easeOutQuad", "OutQuad", "outQuad", "quadraticOut", "QuadraticEaseOut", "EaseQuadOut",
                                 "quad_out", "ease-out-quad", "power1.out", "EASE_OUT_QUAD", "Ease.OutQuad", "Out Quad",
                                 "Power1.easeOut", "out(quad)"});
  expect_spellings(Sine{}, {"sinIn", "inSin", "easeSinIn", "sinusoidalIn", "easeInSine"});
  expect_spellings(Out<Sine>{}, {"sinOut", "easeSinOut"});
  expect_spellings(InOut<Sine>{}, {"sinInOut", "easeInOutSine", "sineEaseInOut"});
  expect_spellings(OutIn<Circ>{}, {"OutInCirc", "circularOutIn", "easeCircleOutIn"});
  expect_spellings(InOut<Expo>{}, {"exponentialInOut", "easeExpInOut", "ease-in-out-expo"});
  expect_spellings(Quart{}, {"quarticIn", "power3.in"});
  expect_spellings(Out<Quint>{}, {"quinticEaseOut", "power4.out", "strong.out"});
  expect_spellings(Linear{}, {"Linear", "none", "power0", "Power0.easeNone", "easeLinear", "linearInterpolation"});
}

TEST(CurveText, TellsGsapsPowersFromAnExponent) {
  EXPECT_EQ(parsed("power2.in"), Cubic{});
  EXPECT_EQ(parsed("power.in(2)"), Power{2});
  expect_refusal("power2.in(^3)", "takes no parameters");
  expect_refusal("^power.out", "the exponent");
  expect_refusal("^power5.out", "unknown curve");
}

TEST(CurveText, ABareNameMeansWhatItsOwnerMeans) {
  for (const char* text : {"^Bounce", "^bounce(2)", "^Easing.Bounce", "keys(0 0 eased(^bounce), 1 1)"})
    expect_refusal(text, R"("bounce.in", "bounce.out")");
  EXPECT_EQ(parsed("out(bounce)"), Out<Bounce>{});
  EXPECT_EQ(parsed("power(2.5)"), Power{2.5});
  EXPECT_EQ(parsed("power2"), Out<Cubic>{});
  expect_refusal("^easeQuad", "needs a direction");
}

TEST(CurveText, ACurveThatHasNoDirectionTakesNone) {
  for (const char* text : {"^spring.out", "^spring.out(1, 0.5)", "^easeInSpring", "^steps.out(4)", "^smoothstep.inOut",
                           "^linear.out(0, 1)"})
    expect_refusal(text, "takes no direction");
  EXPECT_EQ(parsed("out(spring)"), Out<SpringCurve>{});
  EXPECT_EQ(parsed("Linear.easeOut")(0.25), 0.25);
}

TEST(CurveText, ReadsQualifiedNames) {
  expect_spellings(Out<Back>{},
                   {"QEasingCurve::OutBack", "QEasingCurve::Type::OutBack", "QEasingCurve.Type.OutBack", "Ease.OutBack",
                    "DG.Tweening.Ease.OutBack", "TWEEN.Easing.Back.Out", "d3.easeBackOut", "glm::backEaseOut",
                    "tweeny::easing::backOut", "back.out()", "Back.easeOut.config(1.70158)"});
  expect_spellings(Linear{}, {"Easing.Linear.None", "Ease.Linear", "QEasingCurve::Linear"});
  expect_refusal("^Curves.easeOutBack", "unknown curve"); // Flutter's are Beziers that only look like Penner's.
  expect_refusal("^LeanTweenType.easeSpring", "unknown curve");
  expect_refusal("^Easing.ease", "unknown curve");
  expect_refusal("Ease^:OutBack", "the end of the text");
}

TEST(CurveText, ReadsABeziersNumbersAsTheyArePasted) {
  expect_spellings(CubicBezier{0.2, -0.5, 0.38, 1},
                   {"[0.2, -0.5, 0.38, 1]", "[\r\n\t.2,\n\t-.5,\n\t.38,\n\t1,\n],", "0.2, -0.5, 0.38, 1",
                    "(0.2,-0.5,0.38,1);", "{0.2f, -.5F, 38e-2f, 1.f}", "'0.2, -0.5, 0.38, 1f'",
                    "cubic-bezier(0.2f, \xE2\x88\x92"
                    "0.5f, 0.38f, 1.0f)",
                    "cubic\xE2\x80\x91"
                    "bezier(0.2,\xC2\xA0\xE2\x80\x93"
                    "0.5, 38e\xE2\x88\x92"
                    "2, 1)"});
  expect_refusal("[^0, 0, 1]", "four numbers");
  expect_refusal("[0, 0, 1, 1^)", R"(expected "]")");
  expect_refusal("0 ^0 1 1", R"(expected ",")");
  expect_refusal("0, 0, 1, 1, ^1", "too many numbers");
  expect_refusal("[0, 0, 1, 1f^f]", "cannot go on");
  expect_refusal("steps(4^f)", "cannot go on");
}

TEST(CurveText, ReadsAnEasingWithItsQuotesAndSemicolon) {
  expect_spellings(css::ease_out, {"ease-out;", "ease-out ;\r\n", "\"ease-out\"", "'ease-out';", "`ease-out`,",
                                   "\xE2\x80\x9C"
                                   "ease-out\xE2\x80\x9D"});
  expect_spellings(css::ease_out, {"\xC2\xAB\xE2\x80\x83"
                                   "ease\xE2\x80\x94out\xC2\xBB"});
  expect_refusal("\"ease-out^'", "expected");
  expect_refusal("ease-out; ^linear", "the end of the text");
  expect_refusal("ease-out^,", "the end of the text");
  expect_refusal("\xE2\x80\x9C"
                 "back.in(\xE2\x88\x92"
                 "1, ^x)",
                 "expected a number");
}

std::string elastic_keys(int count, double period_step) {
  std::string text = "keys(";
  for (int i = 0; i < count; ++i)
    text += std::to_string(i) + " " + std::to_string(i % 3) + " eased(" +
            to_string(Out{Elastic{1, 0.005 + i * period_step}}) + "), ";
  return text + "1e4 0)";
}

TEST(CurveText, FitsARepeatedCurveOnce) {
  std::size_t enough_for_two = 1000;
  while (!parse_curve(elastic_keys(2, 1e-9), enough_for_two)) enough_for_two *= 2;
  EXPECT_TRUE(parse_curve(elastic_keys(200, 0), 2 * enough_for_two));
  EXPECT_TRUE(parse_curve(elastic_keys(200, 0)));
}

TEST(CurveText, RefusesTooMuchWorkUnlessTheLimitIsLifted) {
  const Result<AnyCurve> refused = parse_curve(elastic_keys(200, 1e-9));
  ASSERT_FALSE(refused);
  EXPECT_NE(std::string(refused.error().message()).find("limit of " + std::to_string(default_parse_work)),
            std::string::npos);
  EXPECT_FALSE(parse_curve("keys(0 0 eased(" + elastic_keys(2, 1e-9) + "), 1 1)", 1000));
  EXPECT_TRUE(parse_curve(elastic_keys(2, 1e-9), unlimited_work));
  EXPECT_TRUE(parse_curve("keys(0 0 hermite(1, 2), 1 1)", 0));
}

TEST(CurveText, ReadsCssKeywordsAndSteps) {
  expect_spellings(CubicBezier{0.25, 0.1, 0.25, 1}, {"ease", "EASE", "cubic-bezier(.25,1e-1,+.25,+1)"});
  expect_spellings(CubicBezier{0.42, 0, 1, 1}, {"ease-in", "easeIn"});
  expect_spellings(CubicBezier{0, 0, 0.58, 1}, {"ease-out", "cubicBezier(0, 0, 58E-2, 1)"});
  expect_spellings(CubicBezier{0.42, 0, 0.58, 1}, {"Ease-In-Out"});
  expect_spellings(Steps{1, Jump::start}, {"step-start", "steps(1, start)", "steps(+1, JUMP-START)"});
  expect_spellings(Steps{4}, {"steps(4)", "steps(4, end)", "steps(4, jump-end)"});
  EXPECT_EQ(parsed("step-end"), Steps{1});
  EXPECT_EQ(parsed("steps(4, jump-start)")(0.0), 0.25);
  EXPECT_NEAR(parsed("ease-out")(0.8964), 0.9817883, 1e-7);
}

TEST(CurveText, IgnoresSpacesCommentsAndAByteOrderMark) {
  expect_spellings(Out{Elastic{1.5, 0.4}},
                   {"elastic.out(1.5,0.4)", " elastic.out ( 1.5 , 0.4 ) ", "\xEF\xBB\xBF elastic.out(1.5, 0.4)\r\n",
                    "/* pop */elastic.out(\r\n\t1.5/**/,\n\t0.4 /* s */\f)/***/"});
}

TEST(CurveText, ReadsNoFurtherThanItsView) { EXPECT_EQ(parsed(std::string_view{"quad.inOut", 7}), Quad{}); }

TEST(CurveText, ASpringsPhysicsGiveItsBounce) {
  EXPECT_EQ(parsed("spring(1, 100, 10)"), SpringCurve{0.5});
  EXPECT_EQ(parsed("spring(4, 100, 40)"), SpringCurve{0});
  EXPECT_EQ(parsed("spring(1, 100, 80)"), SpringCurve{-0.75});
  EXPECT_EQ(parsed("spring"), SpringCurve{0.5});
}

TEST(CurveText, ATablesTermsArePowersOfTheTimeSinceThePiecesStart) {
  const AnyCurve table = parsed("table(0: 1 2, 0.25: 3 0 16, ends(-1, 7))");
  EXPECT_EQ(table(0.F), -1);
  EXPECT_EQ(table(0.125F), 1.25F);
  EXPECT_EQ(table(0.25F), 3);
  EXPECT_EQ(table(0.75F), 7);
  EXPECT_EQ(table(1.F), 7);
}

TEST(CurveText, ShortTextAllocatesNothing) {
  for (const char* text : {"QuadraticEaseInOut", "out(back.inOut(2.5))", "cubic-bezier(0, 1, 1, 0)", "steps(3, start)"})
    EXPECT_EQ(test::allocations_in([text] { EXPECT_TRUE(parse_curve(text)); }), 0U) << text;
}

TEST(CurveText, IgnoresACommaDecimalLocale) {
  const std::string original = std::setlocale(LC_NUMERIC, nullptr);
  for (const char* name : {"de_DE.UTF-8", "fr_FR.UTF-8", "German"})
    if (std::setlocale(LC_NUMERIC, name) != nullptr) break;
  if (*std::localeconv()->decimal_point != ',') GTEST_SKIP() << "no locale with a decimal comma is installed";
  EXPECT_EQ(parsed("back.in(2.5)"), Back{2.5});
  EXPECT_EQ(to_string(Back{2.5}), "back.in(2.5)");
  EXPECT_EQ(to_cpp(Back{2.5}), "Back{2.5}");
  EXPECT_EQ(to_css([](double t) { return Steps{2}(t); }).value(), "linear(0, 0 50%, 0.5 50% 100%, 1)");
  std::setlocale(LC_NUMERIC, original.c_str());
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
    // A whole turn before its crest near the end, this one starts at 1024 * 2^-10.
    const double period = 1 / (1 + Elastic{-1024}.knobs().at[2]);
    expect_refusal("continuous-elastic.in(^" + to_string(Elastic{-1024, period}).substr(11), "starts where it ends");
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
