// What the families with parameters share.
#pragma once

#include <lissom/core/result.hpp>
#include <lissom/curve/curve.hpp>

#include <cstddef>
#include <initializer_list>
#include <utility>

namespace lissom::detail {

/// Describes one of a family's parameters. Its checks, its equality and its text all follow from this.
struct Parameter {
  const char* name;
  double low;
  double high;
  double default_value;
  const char* message; // For a number out of range.
};

template <std::size_t Count> struct Doubles {
  static constexpr std::size_t size = Count;
  double at[Count];

  friend constexpr bool operator==(const Doubles&, const Doubles&) = default;
};

template <class C> concept HasParameters = requires { C::parameters; };

/// Calls a family's formula with its coefficients as values of V.
template <class C, class V, class Coefficient, std::size_t... Index>
LISSOM_INLINE constexpr V apply_formula(V t, const Coefficient* coefficients, std::index_sequence<Index...> /*each*/) {
  return C::formula(t, V(coefficients[Index])...);
}

/// The base of a family with `Count` parameters. The family supplies:
///   parameters           a Parameter for each;
///   coefficients()       the numbers that its formula takes after t, if they are not the parameters themselves;
///   half_coefficients()  those for one half of an InOut, if they differ;
///   formula(t, ...)      which takes them as values of V, so that each SIMD lane can have its own.
template <class Family, std::size_t Count> class Parametric : public Clamped<Family> {
public:
  using Values = Doubles<Count>;

  /// As the constructor, but gives an Error for bad parameters instead of taking the nearest good ones.
  template <class... Arguments>
    requires std::is_constructible_v<Family, Arguments...>
  static constexpr Result<Family> from(Arguments... arguments) {
    Values values = default_values();
    const std::initializer_list<double> given{static_cast<double>(arguments)...};
    for (std::size_t i = 0; i < given.size(); ++i) values.at[i] = given.begin()[i];
    if (const char* cause = Family::fault_of(values)) return Error{cause};
    return Family::from_values(values);
  }

  static constexpr Values default_values() {
    Values values{};
    for (std::size_t i = 0; i < Count; ++i) values.at[i] = Family::parameters[i].default_value;
    return values;
  }

  /// Null if all are in range.
  static constexpr const char* fault_of(const Values& values) {
    for (std::size_t i = 0; i < Count; ++i) {
      const Parameter& parameter = Family::parameters[i];
      if (!math::is_within(values.at[i], parameter.low, parameter.high)) return parameter.message;
    }
    return nullptr;
  }

  static constexpr Family from_values(const Values& values) {
    return construct(values, std::make_index_sequence<Count>{});
  }

  [[nodiscard]] constexpr const Values& values() const { return values_; }
  [[nodiscard]] constexpr Values coefficients() const { return values_; }
  [[nodiscard]] constexpr auto half_coefficients() const { return self().coefficients(); }

  template <class V> LISSOM_INLINE constexpr V shape(V t) const { return apply(t, self().coefficients()); }
  template <class V> LISSOM_INLINE constexpr V half_shape(V t) const { return apply(t, self().half_coefficients()); }

protected:
  constexpr Parametric() = default;

  /// Takes the nearest numbers in range, and the default for NaN.
  constexpr explicit Parametric(const Values& given) {
    refuse_constant(Family::fault_of(given));
    for (std::size_t i = 0; i < Count; ++i) {
      const Parameter& parameter = Family::parameters[i];
      values_.at[i] = math::nearest_within(given.at[i], parameter.low, parameter.high, parameter.default_value);
    }
  }

  Values values_ = default_values();

private:
  [[nodiscard]] LISSOM_INLINE constexpr const Family& self() const { return static_cast<const Family&>(*this); }

  template <std::size_t... Index>
  static constexpr Family construct(const Values& values, std::index_sequence<Index...> /*each*/) {
    return Family(values.at[Index]...);
  }

  template <class V, std::size_t Size> LISSOM_INLINE static constexpr V apply(V t, const Doubles<Size>& coefficients) {
    return apply_formula<Family>(t, coefficients.at, std::make_index_sequence<Size>{});
  }
};

} // namespace lissom::detail
