// Checks a call of follow_all, and passes it to the present level's kernels.
#include <lissom/batch/follow.hpp>

#include "batch/kernels.hpp"

namespace lissom::detail {
namespace {

template <class... Operands> bool all_fit(std::size_t count, const Operands&... operands) {
  return require((operands.fits(count) && ...), unequal_lengths);
}

void run(const FollowJob& job) {
  static constexpr void (*by_level[level_count])(const FollowJob&) = LISSOM_BY_LEVEL(follow_job);
  by_level[active_level()](job);
}

void run(const SpringJob& job) {
  static constexpr void (*by_level[level_count])(const SpringJob&) = LISSOM_BY_LEVEL(spring_job);
  by_level[active_level()](job);
}

// The kernels' floats stay finite within these limits.
float step_of(double dt) { return static_cast<float>(math::clamp(dt, 1e-30, 1e15)); }
float snap_of(float snap) { return static_cast<float>(math::nearest_within(snap, 0, 1e37, 0)); }

} // namespace

void follow_all(const Operand& values, const Targets& targets, const Rate& rate, double dt, float snap) {
  const auto weight = rate.weight<float>(dt);
  if (!all_fit(values.count, targets) || !(weight > 0)) return;
  const float aim = targets.move ? static_cast<float>(aim_weight(rate.decay(dt), rate.weight(dt))) : 1;
  run(FollowJob{.kind = FollowJob::Kind::one_rate,
                .values = &values,
                .targets = &targets,
                .weight = weight,
                .aim = aim,
                .dt = step_of(dt),
                .snap = snap_of(snap)});
}

void follow_all(const Operand& values, const Targets& targets, const Rates& rates, double dt, float snap) {
  if (!all_fit(values.count, targets, rates.each) || !math::is_positive(dt)) return;
  const auto kind = rates.are_half_lives ? FollowJob::Kind::half_lives : FollowJob::Kind::rates;
  run(FollowJob{.kind = kind,
                .values = &values,
                .targets = &targets,
                .settings = &rates.each,
                .dt = step_of(dt),
                .snap = snap_of(snap)});
}

void spring_all(const Operand& positions, const Operand& velocities, const Targets& targets, const Spring& spring,
                double dt) {
  if (!all_fit(positions.count, velocities, targets) || !math::is_positive(dt)) return;
  const SpringStep<double> step = targets.move ? moving_step(spring, dt) : standing_step(spring, dt);
  run(SpringJob{.kind = SpringJob::Kind::one_spring,
                .positions = &positions,
                .velocities = &velocities,
                .targets = &targets,
                .step = step.as<float>()});
}

void spring_all(const Operand& positions, const Operand& velocities, const Targets& targets, const Springs& springs,
                double dt) {
  if (!all_fit(positions.count, velocities, targets, springs.stiffness, springs.damping) || !math::is_positive(dt))
    return;
  const float step = math::lesser(step_of(dt), 1e8F);
  run(SpringJob{.kind = SpringJob::Kind::springs,
                .positions = &positions,
                .velocities = &velocities,
                .targets = &targets,
                .stiffness = &springs.stiffness,
                .damping = &springs.damping,
                .dt = step});
}

} // namespace lissom::detail
