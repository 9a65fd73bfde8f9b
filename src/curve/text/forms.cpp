#include "curve/text/forms.hpp"

#include "curve/visit.hpp"

#include <algorithm>
#include <cmath>

namespace lissom::detail {
namespace {

template <class C> const char* hold(const C& family, AnyCurve& curve) {
  curve = family;
  return nullptr;
}

template <class C, class... Parameters> const char* construct(AnyCurve& curve, Parameters... parameters) {
  const char* cause = C::fault(parameters...);
  return cause != nullptr ? cause : hold(C(parameters...), curve);
}

template <class C> const char* make_plain(const Numbers& numbers, AnyCurve& curve) {
  static constexpr C family{};
  return numbers.count != 0 ? "this curve takes no parameters" : hold(family, curve);
}

const char* make_back(const Numbers& numbers, AnyCurve& curve) {
  if (numbers.count > 1) return "back takes one number: the overshoot";
  return construct<Back>(curve, numbers.count == 1 ? numbers.at[0] : Back{}.overshoot());
}

const char* make_elastic(const Numbers& numbers, AnyCurve& curve) {
  if (numbers.count > 2) return "elastic takes at most two numbers: the amplitude and the period";
  return construct<Elastic>(curve, numbers.count > 0 ? numbers.at[0] : Elastic{}.amplitude(),
                            numbers.count > 1 ? numbers.at[1] : Elastic{}.period());
}

const char* make_continuous_elastic(const Numbers& numbers, AnyCurve& curve) {
  if (const char* cause = make_elastic(numbers, curve)) return cause;
  // A large amplitude can start the curve at 1, which Continuous cannot stretch.
  constexpr double start = 0x1p-53, end = 1 - start;
  const double rise = curve.shape(end) - curve.shape(start),
               half_rise = curve.half_shape(end) - curve.half_shape(start);
  if (std::min(math::abs(rise), math::abs(half_rise)) <= 1e-6)
    return "with this amplitude and period, elastic starts where it ends and cannot be made continuous";
  return hold(Continuous{object_as<Elastic>(curve.ref().object)}, curve);
}

const char* make_power(const Numbers& numbers, AnyCurve& curve) {
  if (numbers.count != 1) return "power takes one number, the exponent, as in power.out(2.5)";
  return construct<Power>(curve, numbers.at[0]);
}

const char* make_bezier(const Numbers& numbers, AnyCurve& curve) {
  if (numbers.count != 4) return "cubic-bezier takes four numbers: x1, y1, x2, y2";
  return construct<CubicBezier>(curve, numbers.at[0], numbers.at[1], numbers.at[2], numbers.at[3]);
}

/// The numbers are an int and a Jump.
const char* make_steps(const Numbers& numbers, AnyCurve& curve) {
  if (numbers.count == 0) return "steps needs a count, as in steps(4)";
  return construct<Steps>(curve, static_cast<int>(numbers.at[0]), static_cast<Jump>(static_cast<int>(numbers.at[1])));
}

const char* make_spring(const Numbers& numbers, AnyCurve& curve) {
  if (numbers.count == 0) return make_plain<SpringCurve>(numbers, curve);
  double bounce = numbers.at[0];
  if (numbers.count == 3) {
    const double mass = numbers.at[0], stiffness = numbers.at[1], damping = numbers.at[2];
    if (!std::ranges::all_of(numbers.all(), [](double x) { return math::is_within(x, 1e-30, 1e30); }))
      return "a spring's mass, stiffness and damping must be positive, from 1e-30 to 1e30";
    const double ratio = damping / (2 * std::sqrt(mass * stiffness));
    bounce = math::bounce_of(ratio);
    if (SpringCurve::fault(bounce) != nullptr)
      return "a spring's damping must be from 0.001 to 1000 times the critical 2 sqrt(mass stiffness)";
  } else if (numbers.count != 1) {
    return "spring takes one number, the bounce, or three: mass, stiffness and damping";
  }
  return construct<SpringCurve>(curve, bounce);
}

template <class C>
constexpr Form form(const char* name, const char* type, bool directed, Form::Aliases aliases = {},
                    Form::Make make = make_plain<C>) {
  return {Families::index_of<C>, name, type, directed, aliases, make};
}

constexpr bool directed = true, undirected = false;

constexpr Form all_forms[] = {
    form<Linear>("linear", "Linear", undirected,
                 {"none", "power0", "lineareasenone", "power0easenone", "linearinterpolation", "linearnone"}),
    form<Sine>("sine", "Sine", directed, {"sin", "sinusoidal"}),
    form<Quad>("quad", "Quad", directed, {"quadratic", "power1"}),
    form<Cubic>("cubic", "Cubic", directed, {"power2"}),
    form<Quart>("quart", "Quart", directed, {"quartic", "power3"}),
    form<Quint>("quint", "Quint", directed, {"quintic", "power4", "strong"}),
    form<Expo>("expo", "Expo", directed, {"exp", "exponential"}),
    form<Circ>("circ", "Circ", directed, {"circle", "circular"}),
    form<Back>("back", "Back", directed, {}, make_back),
    form<Elastic>("elastic", "Elastic", directed, {}, make_elastic),
    form<Bounce>("bounce", "Bounce", directed),
    form<Smoothstep>("smoothstep", "Smoothstep", undirected),
    form<Smootherstep>("smootherstep", "Smootherstep", undirected),
    form<Power>("power", "Power", directed, {}, make_power),
    form<Continuous<Expo>>("continuous-expo", "Continuous<Expo>", directed),
    form<Continuous<Elastic>>("continuous-elastic", "Continuous<Elastic>", directed, {}, make_continuous_elastic),
    form<CubicBezier>("cubic-bezier", "CubicBezier", undirected, {}, make_bezier),
    form<Steps>("steps", "Steps", undirected, {}, make_steps),
    form<SpringCurve>("spring", "SpringCurve", undirected, {}, make_spring),
};

static_assert(std::size(all_forms) == Families::size && std::ranges::is_sorted(all_forms, {}, &Form::family),
              "each of the Families needs a Form, in the same order");

template <class C>
  requires std::is_empty_v<C>
constexpr Numbers parameters(const C& /*curve*/) {
  return {};
}
constexpr Numbers parameters(const Back& back) {
  return {back.overshoot() == Back{}.overshoot() ? 0U : 1U, {back.overshoot()}};
}
constexpr Numbers parameters(const Elastic& elastic) {
  const bool usual = elastic.amplitude() == Elastic{}.amplitude() && elastic.period() == Elastic{}.period();
  return {usual ? 0U : 2U, {elastic.amplitude(), elastic.period()}};
}
constexpr Numbers parameters(const Power& power) { return {1, {power.exponent()}}; }
constexpr Numbers parameters(const CubicBezier& curve) { return {4, {curve.x1(), curve.y1(), curve.x2(), curve.y2()}}; }
constexpr Numbers parameters(const Steps& steps) {
  return {2, {static_cast<double>(steps.count()), static_cast<double>(static_cast<int>(steps.jump()))}};
}
constexpr Numbers parameters(const SpringCurve& spring) { return {1, {spring.bounce()}}; }
template <class C> constexpr Numbers parameters(const Continuous<C>& stretched) { return parameters(stretched.curve); }

template <class C> constexpr Keyword keyword(const char* name, const char* constant, const C& curve) {
  return {name, constant, Families::index_of<C>, parameters(curve)};
}

constexpr Keyword all_keywords[] = {
    keyword("ease", "css::ease", css::ease),
    keyword("ease-in", "css::ease_in", css::ease_in),
    keyword("ease-out", "css::ease_out", css::ease_out),
    keyword("ease-in-out", "css::ease_in_out", css::ease_in_out),
    keyword("step-start", nullptr, Steps{1, Jump::start}),
    keyword("step-end", nullptr, Steps{1, Jump::end}),
};

} // namespace

std::span<const Form> forms() { return all_forms; }
std::span<const Keyword> keywords() { return all_keywords; }

Numbers parameters_of(CurveRef curve) {
  return visit_family(curve, [](const auto& family) { return parameters(family); });
}

const Keyword* keyword_of(CurveRef curve) {
  for (const Keyword& word : all_keywords)
    if (word.family == curve.family && std::ranges::equal(word.parameters.at, parameters_of(curve).at, same_bits))
      return &word;
  return nullptr;
}

Numbers handles_of(const Key& key) {
  if (key.segment == Segment::smooth) return {};
  const bool weighted = key.segment == Segment::bezier || key.in_weight != 1. / 3 || key.out_weight != 1. / 3;
  const bool sloped = key.segment == Segment::hermite || !same_bits(key.in_slope, 0) || !same_bits(key.out_slope, 0);
  return {weighted ? 4U : sloped ? 2U : 0U, {key.in_slope, key.out_slope, key.in_weight, key.out_weight}};
}

} // namespace lissom::detail
