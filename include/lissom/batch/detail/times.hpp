#pragma once

#include <lissom/batch/detail/operand.hpp>
#include <lissom/curve/wrap.hpp>

namespace lissom::detail {

/// How to find each element's t. A kind uses as many of the operands as it names.
struct Times {
  enum class Kind : unsigned char {
    plain,                   // t
    age,                     // age, life
    age_by_reciprocal,       // age, 1 / life
    remaining,               // time left, life
    remaining_by_reciprocal, // time left, 1 / life
    range,                   // value, low, high
    clamped_range,           // value, low, high
    ramp,                    // the first t, and the step to each next one
  };

  /// What is done to t once it is found, in this order.
  struct Changes {
    bool flips_first;
    bool shifts;
    Wrap wrap;
    bool flips_last;
  };

  Kind kind;
  Changes changes;
  Summary operands;
  Operand first;
  Operand second;
  Operand third;
  Operand shift;

  [[nodiscard]] LISSOM_INLINE bool is_range() const { return kind == Kind::range || kind == Kind::clamped_range; }
  [[nodiscard]] LISSOM_INLINE bool is_changed() const { return changes.flips_first || changes.shifts; }
  /// Such a t lies in [0, 1].
  [[nodiscard]] LISSOM_INLINE bool is_life() const {
    return kind != Kind::plain && kind < Kind::range && !is_changed();
  }

  /// Whether t is given, or comes from a life, in floats. Then it needs no stage of its own.
  [[nodiscard]] LISSOM_INLINE bool is_simple() const {
    return kind < Kind::range && !is_changed() && operands.are_floats;
  }
};

/// Times whose type tells that they are simple.
struct SimpleTimes : Times {};

template <bool InFloats> struct Reciprocal {
  Operand rates;
};

template <class T> concept AnyReciprocal = std::is_same_v<T, Reciprocal<true>> || std::is_same_v<T, Reciprocal<false>>;

template <class Clock, class Life>
using TimesOfLife =
    std::conditional_t<PlainFloats<Clock> && (PlainFloats<Life> || std::is_same_v<Life, Reciprocal<true>>), SimpleTimes,
                       Times>;

template <class T> concept TimeInput = std::is_base_of_v<Times, T> || TimeValue<T>;

template <class T> concept ManyTimes = TimeInput<T> && !Number<T> && !LikeHalf<T>;

template <class T> concept Lifetime = AnyReciprocal<T> || TimeValue<T>;

/// A double stays one, so that a range can subtract it, or keyframes wrap it, before it is rounded.
template <Lifetime T> LISSOM_INLINE Operand time_operand(const T& input) {
  if constexpr (AnyReciprocal<T>) {
    return input.rates;
  } else if constexpr (std::is_same_v<T, double>) {
    Operand operand = single_of(math::to_float(input));
    operand.format.type = NumberType::float64;
    std::memcpy(operand.value + 2, &input, sizeof input);
    return operand;
  } else {
    return operand_of(input);
  }
}

/// The operands that a kind does not use are left unset, since a small batch would feel the stores.
template <class Made = Times, class First, class Second = void*, class Third = void*>
LISSOM_INLINE Made make_times(Times::Kind kind, const First& first, const Second& second = {},
                              const Third& third = {}) {
  Made times;
  times.kind = kind;
  times.changes = {false, false, Wrap::clamp, false};
  times.first = time_operand(first);
  times.operands = Summary::of(times.first);
  if constexpr (Lifetime<Second>) {
    times.second = time_operand(second);
    times.operands.add(times.second);
  }
  if constexpr (Lifetime<Third>) {
    times.third = time_operand(third);
    times.operands.add(times.third);
  }
  return times;
}

// NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter)
LISSOM_INLINE const Times& times_of(const Times& times) { return times; }
template <TimeValue T> LISSOM_INLINE Times times_of(const T& t) { return make_times(Times::Kind::plain, t); }

} // namespace lissom::detail
