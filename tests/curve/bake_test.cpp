#include <lissom/curve/bake.hpp>
#include <lissom/curve/catalog.hpp>

#include "curve/checks.hpp"
#include "support/allocations.hpp"

#include <string>

namespace {

using namespace lissom;
using namespace lissom::test;
using Function = std::function<double(double)>;

constexpr Lut compiled = bake(Out<Bounce>{}).value();
static_assert(compiled(0.F) == 0 && compiled(1.0) == 1 && compiled.max_error() <= 1e-5);
static_assert(math::abs(compiled(0.3) - 0.680625) <= compiled.max_error());
static_assert(bake(InOut<Elastic>{}).has_value(), "a built-in curve that comes close to the limit on steps in clang");
static_assert(!bake(Quad{}, 0) && !bake<1>(Bounce{}));

/// Checks that a table stays within the error it reports: at scattered inputs, around every joint, and around `spot`.
template <int Capacity>
void expect_truthful(const Result<BasicLut<Capacity>>& baked, const Function& function, double tolerance,
                     double spot = 0.5) {
  ASSERT_TRUE(baked) << baked.error().message();
  const BasicLut<Capacity>& table = *baked;
  EXPECT_LE(table.max_error(), tolerance);
  std::vector<float> inputs = awkward_inputs(2000);
  add_inputs_around(inputs, spot);
  for (int piece = 1; piece < table.pieces(); ++piece) add_inputs_around(inputs, table.table().start_of(piece));
  const auto truth = [&](oracle::Exact t) -> oracle::Exact { return function(static_cast<double>(t)); };
  const double bound = table.max_error();
  expect_matches(table, truth, {bound, bound, 0x1p-23}, inputs);
}

template <int Capacity = 32> void expect_bakes(const Function& function, double tolerance = 1e-5, double spot = 0.5) {
  const auto table = bake<Capacity>(function, tolerance);
  expect_truthful(table, function, tolerance, spot);
  if (!table) return;
  EXPECT_EQ((*table)(0.F), static_cast<float>(function(0)));
  EXPECT_EQ((*table)(1.F), static_cast<float>(function(1)));
}

Function in_double(const oracle::Truth& truth) {
  return [truth](double t) { return static_cast<double>(truth(t)); };
}

TEST(Bake, FitsEveryBuiltInCurve) {
  for (const NamedCurve& each : builtin_curves()) {
    SCOPED_TRACE(each.name);
    const Result<Lut> table = bake(each.curve);
    expect_truthful(table, oracle::family<double>(each.family, each.mirror), 1e-5);
    if (table) expect_ends(*table);
  }
  expect_truthful<32>(compiled, oracle::family<double>("Bounce", Mirror::out), 1e-5);
  expect_truthful(bake(AnyCurve{CubicBezier{1, 0, 0, 1}}), in_double(oracle::bezier(1, 0, 0, 1)), 1e-5);
}

TEST(Bake, MeetsEveryToleranceThatAFloatCan) {
  for (const double tolerance : {1e-2, 1e-3, 1e-4, 1e-6, 3e-7, 1e-7}) {
    SCOPED_TRACE(tolerance);
    for (const char* family : {"Sine", "Circ", "Bounce"}) expect_bakes<256>(oracle::family<double>(family), tolerance);
  }
}

TEST(Bake, IsTruthfulAboutHostileCallables) {
  Dice dice(9);
  for (int trial = 0; trial < 16; ++trial) {
    const double at = trial % 2 == 0 ? dice.between(0, 1) : dice.magnitude(1e-7, 1);
    const double size = dice.magnitude(1e-5, 1);
    const double width = dice.magnitude(1e-3, 0.1);
    const double tolerance = dice.magnitude(2e-6, 1e-2);
    const Function hostile[] = {
        [=](double t) { return std::sin(t) + size * std::abs(t - at); },
        [=](double t) { return t * t + (t < at ? 0 : size); },
        [=](double t) { return std::exp(-t) - (t > 1 - at ? size : 0); },
        [=](double t) { return size * std::cbrt(t - at); },
        [=](double t) { return t - size * std::sqrt(std::abs(t - at)); },
        [=](double t) { return t + size * std::exp(-std::pow((t - at) / width, 2)); },
        [=](double t) { return t + (std::abs(t - at) < width / 2 ? size : 0); },
        [=](double t) { return size * std::max(0.0, 1 - std::abs(t - at) / width); },
        [=](double t) { return std::sin(20 * at * t) * 2 * std::exp(-t); },
        [=](double t) { return std::floor(t / (width + 0.02)) * size / 50; },
        [=](double t) { return double{std::sin(static_cast<float>(t) * 3) * static_cast<float>(1 - at)}; }};
    for (const Function& function : hostile) {
      SCOPED_TRACE(testing::Message() << "callable " << &function - hostile << " at " << at << ", size " << size
                                      << ", width " << width << ", tolerance " << tolerance);
      expect_bakes<256>(function, tolerance, at);
    }
  }
}

TEST(Bake, SeesACuspThatHidesAtTheEndOfAPiece) {
  const double cases[][3] = {{0.9767364652222883, 0.51994332619296257, 0.00049911772516774886},
                             {0.04732755883204165, 0.013819379464491919, 3.5967205787021663e-05},
                             {2.9547436219987535e-06, 0.17359699610191232, 6.6831295336041875e-05}};
  for (const auto& [at, size, tolerance] : cases)
    expect_bakes([a = at, s = size](double t) { return t - s * std::sqrt(std::abs(t - a)); }, tolerance, at);
}

TEST(Bake, TakesValuesOfAnySize) {
  for (const double size : {1e-25, 1e-6, 1e4, 1e25}) {
    SCOPED_TRACE(size);
    expect_bakes([size](double t) { return size * (std::sin(7 * t) + (t < 0.3 ? 0 : 1)); }, size * 1e-5, 0.3);
  }
  expect_bakes([](double) { return 0.0; });
  expect_bakes([](double) { return -7.25; });
}

TEST(Bake, KeepsEndsThatStandApart) {
  const Function function = [](double t) {
    if (t == 0) return 5.0;
    if (t == 1) return -2.0;
    return t;
  };
  expect_bakes(function);
  expect_ends(bake(function).value(), 5, -2);
}

float float_wave(float t) { return 1 - std::cos(t * 1.5707964F); }

TEST(Bake, TakesACallableOfFloatAndAllocatesNothing) {
  std::optional<Result<Lut>> table;
  EXPECT_EQ(allocations_in([&] { table = bake(float_wave); }), 0U);
  expect_truthful(*table, [](double t) { return double{float_wave(static_cast<float>(t))}; }, 1e-5);
}

TEST(Bake, GivesAPolynomialOnePiece) {
  const Lut table = bake(Function([](double t) { return t * t * t; })).value();
  EXPECT_EQ(table.pieces(), 1);
  EXPECT_EQ(table.degree(), 3);
}

void expect_refused(const Function& function, double tolerance, std::initializer_list<const char*> phrases) {
  const Result<Lut> table = bake(function, tolerance);
  ASSERT_FALSE(table);
  const std::string message = table.error().message();
  for (const char* phrase : phrases) EXPECT_NE(message.find(phrase), std::string::npos) << message;
}

TEST(Bake, SaysWhyItCannot) {
  const Function line = [](double t) { return t; };
  const Function wave = [](double t) { return std::sin(400 * t); };
  for (const double tolerance : {0.0, -1.0, undefined}) expect_refused(line, tolerance, {"tolerance must be"});
  expect_refused([](double t) { return std::sqrt(0.5 - t); }, 1e-5, {"NaN", "t = 1"});
  expect_refused([](double t) { return std::abs(t - 0.305) < 0.004 ? undefined : t; }, 1e-5, {"NaN", "t = 0.30"});
  expect_refused([](double t) { return 1 / t; }, 1e-5, {"infinite", "t = 0"});
  expect_refused([](double t) { return 1e300 * t; }, 1e-5, {"too large"});
  expect_refused(wave, 1e-5, {"within 1e-05", "32 pieces", "the error is", "at t = 0.", "more pieces"});
  expect_refused([](double t) { return 1000 + t; }, 1e-5, {"a float", "at t = ", "larger tolerance"});
  expect_refused(line, 1e-9, {"a float"});
  Dice dice(10);
  expect_refused([&dice](double) { return dice.between(0, 1); }, 1e-5, {"the error is"});
  expect_bakes<1024>(wave, 1e-4);
}

} // namespace
