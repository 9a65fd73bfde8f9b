// Where a batch's t comes from. Each argument is a range or a view of float or double, or one number for all.
// The result holds views, not copies, and may be used for any number of calls.
#pragma once

#include <lissom/batch/operand.hpp>

namespace lissom {

struct Times {
  enum class Kind : unsigned char {
    plain,
    age,
    age_by_reciprocal,
    remaining,
    remaining_by_reciprocal,
    share,
    clamped_share,
    ramp
  };

  Kind kind;
  detail::Operand first, second, third;

  [[nodiscard]] LISSOM_INLINE bool fits(std::size_t length) const {
    return first.fits(length) && (kind == Kind::plain || second.fits(length)) &&
           ((kind != Kind::share && kind != Kind::clamped_share) || third.fits(length));
  }
};

/// Lifetimes that are stored as 1 / lifetime. 0 never ages.
struct Reciprocal {
  detail::Operand rates;
};

namespace detail {

template <class T> concept TimeInput = std::is_same_v<T, Times> || TimeValue<T>;

template <class T> concept Lifetime = std::is_same_v<T, Reciprocal> || TimeValue<T>;

/// A double stays one, so that a range can subtract it, or keyframes wrap it, before it is rounded.
template <TimeValue T> LISSOM_INLINE Operand time_operand(const T& input) {
  if constexpr (std::is_same_v<T, double>) {
    Operand operand{{nullptr}, 0, Operand::any_count, Format::double1};
    std::memcpy(operand.value, &input, sizeof input);
    return operand;
  } else {
    return operand_of(input);
  }
}

template <class... Input> LISSOM_INLINE Times make_times(Times::Kind kind, const Input&... inputs) {
  Times times;
  times.kind = kind;
  Operand* const operands[] = {&times.first, &times.second, &times.third};
  std::size_t next = 0;
  const auto set = [&]<class T>(const T& input) {
    if constexpr (std::is_same_v<T, Reciprocal>)
      *operands[next++] = input.rates;
    else
      *operands[next++] = time_operand(input);
  };
  (set(inputs), ...);
  return times;
}

template <TimeInput T> LISSOM_INLINE decltype(auto) times_of(const T& t) {
  if constexpr (std::is_same_v<T, Times>)
    return (t);
  else
    return make_times(Times::Kind::plain, t);
}

} // namespace detail

template <detail::TimeValue Rates> LISSOM_INLINE Reciprocal reciprocal(const Rates& one_over_life) {
  return {detail::time_operand(one_over_life)};
}

/// age / life, clamped to [0, 1]. A life that is zero, negative or NaN is over, and gives 1.
template <detail::TimeValue Age, detail::Lifetime Life> LISSOM_INLINE Times age_over(const Age& age, const Life& life) {
  return detail::make_times(std::is_same_v<Life, Reciprocal> ? Times::Kind::age_by_reciprocal : Times::Kind::age, age,
                            life);
}

/// 1 - remaining / life, for particles that count down: t still runs from 0 at birth to 1 at death.
template <detail::TimeValue Remaining, detail::Lifetime Life>
LISSOM_INLINE Times remaining_over(const Remaining& remaining, const Life& life) {
  return detail::make_times(std::is_same_v<Life, Reciprocal> ? Times::Kind::remaining_by_reciprocal
                                                             : Times::Kind::remaining,
                            remaining, life);
}

/// How far each value is from `low` to `high`, clamped to [0, 1]: size by speed, say.
template <detail::TimeValue Value, detail::TimeValue Low, detail::TimeValue High>
LISSOM_INLINE Times in_range(const Value& value, const Low& low, const High& high) {
  return detail::make_times(Times::Kind::clamped_share, value, low, high);
}

} // namespace lissom
