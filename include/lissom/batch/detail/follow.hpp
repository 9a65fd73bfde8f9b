// What follow_all hands to the compiled library.
#pragma once

#include <lissom/batch/detail/operand.hpp>
#include <lissom/value/spring.hpp>

namespace lissom::detail {

/// What a batch of followers or springs chases.
struct Targets {
  Operand now;
  Operand last;
  bool move;

  [[nodiscard]] LISSOM_INLINE bool fits(std::size_t length) const { return now.fits(length) && last.fits(length); }
};

struct Rates {
  Operand each;
  bool are_half_lives;
};

struct Springs {
  Operand stiffness;
  Operand damping;
};

template <FloatInput T> Targets targets_of(const T& standing) {
  return {operand_of(standing), operand_of(standing), false};
}
template <FloatInput T> Targets targets_of(const Moving<T>& moving) {
  return {operand_of(moving.now), operand_of(moving.last), true};
}
inline Targets targets_of(const Targets& moving) { return moving; }

template <class T> concept TargetInput = requires(const T& targets) { targets_of(targets); };

void follow_all(const Operand& values, const Targets& targets, const Rate& rate, double dt, float snap);
void follow_all(const Operand& values, const Targets& targets, const Rates& rates, double dt, float snap);
void spring_all(const Operand& positions, const Operand& velocities, const Targets& targets, const Spring& spring,
                double dt);
void spring_all(const Operand& positions, const Operand& velocities, const Targets& targets, const Springs& springs,
                double dt);

} // namespace lissom::detail
