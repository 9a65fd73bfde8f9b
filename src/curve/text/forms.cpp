#include "curve/text/forms.hpp"

#include "curve/visit.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace lissom::detail {
namespace {

Error wrong_count(const FamilyText& family, std::span<const Parameter> parameters) {
  constexpr const char* counts[] = {"no parameters", "one number", "two numbers", "three numbers", "four numbers"};
  const bool at_most = family.arguments != Arguments::required && parameters.size() > 1;
  std::string message = std::string(family.name) + " takes " + (at_most ? "at most " : "") + counts[parameters.size()];
  for (std::size_t i = 0; i < parameters.size(); ++i) message.append(i == 0 ? ": " : ", ").append(parameters[i].name);
  return Error{message.c_str()};
}

/// A large amplitude can start Elastic at 1, and then there is nothing to stretch.
template <class C> bool ends_where_it_starts(const C& curve) {
  constexpr double start = 0x1p-53;
  constexpr double end = 1 - start;
  const double rise = curve.shape(end) - curve.shape(start);
  const double half_rise = curve.half_shape(end) - curve.half_shape(start);
  return std::min(math::abs(rise), math::abs(half_rise)) <= 1e-6;
}

template <class C> Result<AnyCurve> make(const Numbers& given) {
  const FamilyText& family = families.text[Families::index_of<C>];
  if constexpr (TakesParameters<C>) {
    using Unwrapped = typename ParametersOf<C>::Unwrapped;
    auto values = Unwrapped::default_values();
    static_assert(values.size <= std::tuple_size_v<decltype(given.at)>);
    if (given.count > values.size || (family.arguments == Arguments::required && given.count < values.size))
      return wrong_count(family, Unwrapped::parameters);
    std::ranges::copy(given.all(), values.at);
    if (const char* cause = Unwrapped::fault_of(values)) return Error{cause};
    constexpr bool is_continuous = std::is_same_v<C, Continuous<Unwrapped>>;
    if (is_continuous && ends_where_it_starts(Unwrapped::from_values(values)))
      return Error{"with these parameters, the curve starts where it ends and cannot be made continuous"};
    return AnyCurve(from_values<C>(values));
  } else {
    if (given.count > 0) return wrong_count(family, {});
    static constexpr C curve{};
    return AnyCurve(CurveRef{&curve, Families::index_of<C>, 0});
  }
}

template <class... C> constexpr auto list_makers(const FamilyList<C...>& /*list*/) { return std::array{make<C>...}; }

constexpr auto makers = list_makers(families);

/// A spring may be given by its mass, stiffness and damping too.
Result<AnyCurve> make_spring(const Numbers& given) {
  if (given.count <= 1) return make<SpringCurve>(given);
  if (given.count != 3) return Error{"spring takes one number, the bounce, or three: mass, stiffness and damping"};
  if (!std::ranges::all_of(given.all(), [](double x) { return math::is_within(x, 1e-30, 1e30); }))
    return Error{"a spring's mass, stiffness and damping must be positive, from 1e-30 to 1e30"};
  const double mass = given.at[0];
  const double stiffness = given.at[1];
  const double damping = given.at[2];
  Result<AnyCurve> curve = make<SpringCurve>({1, {math::bounce_of(damping / (2 * std::sqrt(mass * stiffness)))}});
  if (!curve) return Error{"a spring's damping must be from 0.001 to 1000 times the critical 2 sqrt(mass stiffness)"};
  return curve;
}

template <class C> constexpr Numbers written_parameters(const C& curve) {
  Numbers numbers;
  if constexpr (TakesParameters<C>) {
    const auto& values = values_of(curve);
    const bool is_optional = families.text[Families::index_of<C>].arguments == Arguments::optional;
    numbers.count = is_optional && values == ParametersOf<C>::Unwrapped::default_values() ? 0 : values.size;
    std::ranges::copy(values.at, numbers.at.begin());
  }
  return numbers;
}

template <class C>
constexpr Keyword keyword(const char* name, std::string_view folded, const char* constant, const C& curve) {
  return {name, folded, constant, Families::index_of<C>, written_parameters(curve)};
}

constexpr Keyword all_keywords[] = {
    keyword("ease", "ease", "css::ease", css::ease),
    keyword("ease-in", "easein", "css::ease_in", css::ease_in),
    keyword("ease-out", "easeout", "css::ease_out", css::ease_out),
    keyword("ease-in-out", "easeinout", "css::ease_in_out", css::ease_in_out),
    keyword("step-start", "stepstart", nullptr, Steps{1, Jump::start}),
    keyword("step-end", "stepend", nullptr, Steps{1, Jump::end}),
};

} // namespace

Result<AnyCurve> make_curve(std::uint32_t family, const Numbers& parameters) {
  return family == Families::index_of<SpringCurve> ? make_spring(parameters) : makers[family](parameters);
}

Numbers parameters_of(CurveRef curve) {
  return visit_family(curve, [](const auto& family) { return written_parameters(family); });
}

std::span<const Keyword> keywords() { return all_keywords; }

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
  Numbers handles{0, {key.in_slope, key.out_slope, key.in_weight, key.out_weight}};
  if (sloped) handles.count = 2;
  if (weighted) handles.count = 4;
  return handles;
}

} // namespace lissom::detail
