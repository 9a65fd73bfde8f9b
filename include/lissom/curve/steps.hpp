#pragma once

#include <lissom/curve/detail/parametric.hpp>

namespace lissom {

/// Which ends of a staircase jump, as CSS's jump-end, jump-start, jump-none and jump-both.
enum class Jump : unsigned char { end, start, none, both };

/// CSS's steps(): `count` flat steps of equal length.
class Steps : public detail::Parametric<Steps, 2> {
public:
  static constexpr detail::Parameter parameters[] = {
      {"the count", 1, 1e9, 1, "the count of steps must be from 1 to 1e9"},
      {"the position", 0, 3, 0, "the position of steps must be one of Jump's"}};

  constexpr Steps() = default;
  constexpr explicit Steps(int count, Jump jump = Jump::end)
      : Parametric({static_cast<double>(count), static_cast<double>(jump)}) {
    if (jump == Jump::none) values_.at[0] = math::greater(values_.at[0], 2.0);
  }

  static constexpr const char* fault_of(const Values& values) {
    const bool needs_two = jump_of(values) == Jump::none && values.at[0] < 2;
    return needs_two ? "steps with jump-none need a count of at least 2" : Parametric::fault_of(values);
  }

  static constexpr Steps from_values(const Values& values) { return Steps(count_of(values), jump_of(values)); }

  [[nodiscard]] constexpr int count() const { return count_of(values_); }
  [[nodiscard]] constexpr Jump jump() const { return jump_of(values_); }
  [[nodiscard]] static constexpr bool is_stepped() { return true; }
  [[nodiscard]] constexpr detail::Doubles<3> coefficients() const { return {values_.at[0], first_, jumps_}; }

  /// `first` is the step that it starts on.
  template <class V> static constexpr V formula(V t, V count, V first, V jumps) {
    const V y = (math::truncate(t * count) + first) / jumps;
    return math::pin(t >= V(1), V(1), math::lesser(y, V(1)));
  }

private:
  static constexpr int count_of(const Values& values) { return static_cast<int>(values.at[0]); }
  static constexpr Jump jump_of(const Values& values) { return static_cast<Jump>(static_cast<int>(values.at[1])); }

  [[nodiscard]] constexpr double count_jumps() const {
    if (jump() == Jump::none) return math::greater(count() - 1, 1);
    return jump() == Jump::both ? count() + 1 : count();
  }

  double first_ = jump() == Jump::start || jump() == Jump::both ? 1 : 0;
  double jumps_ = count_jumps();
};

} // namespace lissom
