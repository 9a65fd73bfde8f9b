// The batch entry points: they check a call, and pass it to the present level's kernels.
#include <lissom/batch/detail/job.hpp>
#include <lissom/batch/follow.hpp>

#include "batch/kernels.hpp"

#include <cstdint>

namespace lissom::detail {
namespace {

template <class... Operands> bool all_fit(std::size_t count, const Operands&... operands) {
  return require((operands.fits(count) && ...), unequal_lengths);
}

bool lengths_agree(const Job& job) {
  const std::size_t count = job.out->count;
  if (job.has_factor() && !all_fit(count, *job.factor)) return false;
  if (job.has_ends() && !all_fit(count, *job.from, *job.to)) return false;
  if (job.finish == Finish::shaded_colors && !all_fit(count, job.shading->tint)) return false;
  return all_fit(count, *job.times);
}

/// From this length on, it pays to reach a cache line's start first: a store that straddles two costs double.
constexpr std::size_t long_batch = 1024;

LISSOM_NOINLINE void ease_aligned(CurveRef curve, const float* t, float* out, std::size_t count) {
  constexpr std::size_t line = 64;
  const std::size_t to_next_line = (line - reinterpret_cast<std::uintptr_t>(out) % line) % line;
  const std::size_t head = count < long_batch ? 0 : to_next_line / sizeof(float);
  const Kernels& kernels = active_kernels();
  if (head != 0) kernels.ease_with(curve, t, out, head);
  kernels.ease_with(curve, t + head, out + head, count - head);
}

// The kernels' floats stay finite within these limits.
float step_of(double dt) { return static_cast<float>(math::clamp(dt, 1e-30, 1e15)); }
float snap_of(float snap) { return static_cast<float>(math::nearest_within(snap, 0, 1e37, 0)); }

} // namespace

constinit const Kernels* const kernels_by_level[level_count] = LISSOM_BY_LEVEL(kernels);

void ease_floats(CurveRef curve, const float* t, float* out, std::size_t count) {
  const std::size_t level = chosen_level.load(std::memory_order_relaxed);
  // Choosing the level is left to the slow path, so that this one needs no stack frame.
  if (level == level_count || count >= long_batch) return ease_aligned(curve, t, out, count);
  kernels_by_level[level]->ease_with(curve, t, out, count);
}

void run(const Job& job) {
  if (lengths_agree(job)) active_kernels().run(job);
}

void follow_all(const Operand& values, const Targets& targets, const Rate& rate, double dt, float snap) {
  const auto weight = rate.weight<float>(dt);
  if (!all_fit(values.count, targets) || !(weight > 0)) return;
  const float aim = targets.move ? static_cast<float>(aim_weight(rate.decay(dt), rate.weight(dt))) : 1;
  active_kernels().follow({.kind = FollowJob::Kind::one_rate,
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
  active_kernels().follow({.kind = kind,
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
  active_kernels().spring({.kind = SpringJob::Kind::one_spring,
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
  active_kernels().spring({.kind = SpringJob::Kind::springs,
                           .positions = &positions,
                           .velocities = &velocities,
                           .targets = &targets,
                           .stiffness = &springs.stiffness,
                           .damping = &springs.damping,
                           .dt = step});
}

} // namespace lissom::detail
