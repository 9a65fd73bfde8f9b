#pragma once

#include <lissom/curve/curve.hpp>

namespace lissom {

/// Which ends of a staircase jump, as CSS's jump-end, jump-start, jump-none and jump-both.
enum class Jump : unsigned char { end, start, none, both };

/// CSS's steps(): `count` flat steps of equal length.
class Steps : public detail::Tunable<Steps> {
public:
  constexpr Steps() = default;
  constexpr explicit Steps(int count, Jump jump = Jump::end) {
    detail::refuse_constant(fault(count, jump));
    count_ = math::clamp(count, jump == Jump::none ? 2 : 1, 1'000'000'000);
    jump_ = jump;
  }
  static constexpr const char* fault(int count, Jump jump = Jump::end) {
    if (jump == Jump::none && count < 2) return "steps with jump-none need a count of at least 2";
    return count >= 1 && count <= 1'000'000'000 ? nullptr : "the count of steps must be from 1 to 1e9";
  }

  [[nodiscard]] constexpr int count() const { return count_; }
  [[nodiscard]] constexpr Jump jump() const { return jump_; }
  [[nodiscard]] static constexpr bool is_stepped() { return true; }
  [[nodiscard]] constexpr detail::Knobs<3> knobs() const {
    const double count = count_, first = jump_ == Jump::start || jump_ == Jump::both ? 1 : 0;
    return {count, first, count + (jump_ == Jump::both ? 1 : 0) - (jump_ == Jump::none ? 1 : 0)};
  }

  template <class V> static constexpr V formula(V t, V count, V first, V jumps) {
    const V y = (math::truncate(t * count) + first) / jumps;
    return math::pin(t >= V(1), V(1), math::lesser(y, V(1)));
  }

private:
  int count_ = 1;
  Jump jump_ = Jump::end;
};

} // namespace lissom
