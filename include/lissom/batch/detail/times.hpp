#pragma once

#include <lissom/batch/detail/operand.hpp>
#include <lissom/curve/wrap.hpp>

namespace lissom::detail {

struct Pass;

/// The way through a pass that can do anything; see pass.hpp.
void run_staged(const Pass& pass);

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
  std::size_t count; // Operand::any_count if each operand is one value for all.
  /// Null for simple times: t is given, or comes from a life, in floats. Others need the stages, and name them here, so
  /// that a program with none of those does not link them.
  void (*stages)(const Pass& pass);
  Operand first;
  Operand second;
  Operand third;
  Operand shift;

  /// Takes note of an operand after the first.
  LISSOM_INLINE void add(const Operand& operand) {
    if (count == Operand::any_count) count = operand.count;
    operands.add(operand, count);
  }

  [[nodiscard]] LISSOM_INLINE bool fits(std::size_t length) const {
    return operands.lengths_agree && (count == length || count == Operand::any_count);
  }
  [[nodiscard]] LISSOM_INLINE bool is_range() const { return kind == Kind::range || kind == Kind::clamped_range; }
  [[nodiscard]] LISSOM_INLINE bool is_changed() const { return changes.flips_first || changes.shifts; }
  /// A t that is given in doubles.
  [[nodiscard]] LISSOM_INLINE bool is_wide() const {
    return kind == Kind::plain && first.format.type == NumberType::float64;
  }
  /// Such a t lies in [0, 1].
  [[nodiscard]] LISSOM_INLINE bool is_life() const {
    return kind != Kind::plain && kind < Kind::range && !is_changed();
  }
};

struct Reciprocal {
  Operand rates;
};

template <class T> concept TimeInput = std::is_same_v<T, Times> || TimeValue<T>;

template <class T> concept ManyTimes = TimeInput<T> && !Number<T> && !LikeHalf<T>;

template <class T> concept Lifetime = std::is_same_v<T, Reciprocal> || TimeValue<T>;

/// A double stays one, so that a range can subtract it, or keyframes wrap it, before it is rounded.
template <Lifetime T> LISSOM_INLINE Operand time_operand(const T& input) {
  if constexpr (std::is_same_v<T, Reciprocal>) {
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

/// One number, or floats. A Reciprocal can be of anything, so its operand is asked.
template <class T> inline constexpr bool may_need_conversion = Lifetime<T> && !PlainFloats<T> && !LikeHalf<T>;

/// The operands that a kind does not use are left unset, since a small batch would feel the stores.
template <class First, class Second = void*, class Third = void*>
LISSOM_INLINE Times make_times(Times::Kind kind, const First& first, const Second& second = {},
                               const Third& third = {}) {
  Times times;
  times.kind = kind;
  times.changes = {false, false, Wrap::clamp, false};
  times.first = time_operand(first);
  times.operands = Summary::of(times.first);
  times.count = times.first.count;
  if constexpr (Lifetime<Second>) {
    times.second = time_operand(second);
    times.add(times.second);
  }
  if constexpr (Lifetime<Third>) {
    times.third = time_operand(third);
    times.add(times.third);
  }
  times.stages = nullptr;
  if constexpr (Lifetime<Third> || may_need_conversion<First> || may_need_conversion<Second>)
    if (Lifetime<Third> || !times.operands.are_floats) times.stages = run_staged;
  return times;
}

// NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter)
LISSOM_INLINE const Times& times_of(const Times& times) { return times; }
template <TimeValue T> LISSOM_INLINE Times times_of(const T& t) { return make_times(Times::Kind::plain, t); }

} // namespace lissom::detail
