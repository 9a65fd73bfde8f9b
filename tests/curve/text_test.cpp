// What curve text means.
#include <lissom/curve/catalog.hpp>
#include <lissom/curve/keyframes.hpp>

#include "curve/refusal.hpp"
#include "support/allocations.hpp"
#include "support/parsed.hpp"

#include <clocale>

namespace lissom {
namespace {

using test::expect_refusal;
using test::parsed;

void expect_spellings(const AnyCurve& curve, std::initializer_list<const char*> texts) {
  for (const char* text : texts) EXPECT_EQ(parsed(text), curve) << text;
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
                                   "\342\200\234ease-out\342\200\235"});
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

} // namespace
} // namespace lissom
