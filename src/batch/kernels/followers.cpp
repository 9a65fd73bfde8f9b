// Batches of followers and springs.
#include <lissom/value/spring.hpp>

#include "batch/kernels/stages.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

/// Packed operands need no scratch, and so no blocks.
template <class Body, class... Operands>
LISSOM_INLINE void for_each_span(std::size_t count, const Body& body, const Operands*... operands) {
  const std::size_t span = ((operands == nullptr || is_packed(*operands)) && ...) ? count : block_size;
  for (std::size_t start = 0; start < count; start += span) body(Block{start, math::lesser(count - start, span)});
}

/// Lets `change` update an operand's floats: in place if they are packed, or else in scratch.
template <class Change>
LISSOM_INLINE void update(const Operand& operand, Block block, float* scratch, const Change& change) {
  read(operand, block, scratch);
  write(operand, block, scratch, 1, change);
}

LISSOM_KERNEL void close_gaps(float* values, const float* targets, std::size_t count, float share, float snap) {
  const auto with_snap = [&](float distance) {
    sweep<light>(count, [&]<class Run>(Run run) {
      using V = typename Run::V;
      run.store(values, close_gap(run.load(values), run.load(targets), V(share), V(distance)));
    });
  };
  snap > 0 ? with_snap(snap) : with_snap(-0.F); // Adding -0 is no work.
}

template <bool HalfLives>
LISSOM_KERNEL void close_gaps_each(float* values, const float* targets, const float* rates, std::size_t count, float dt,
                                   float snap) {
  sweep<light>(count, [&]<class Run>(Run run) {
    using V = typename Run::V;
    const V value = run.load(values), rate = run.load(rates);
    const V halvings = HalfLives ? V(-dt) / math::abs(rate) : math::abs(rate) * V(-dt * math::log2_e);
    const V share = math::decay(halvings).lost;
    run.store(values,
              math::select(rate >= V(0) && share > V(0), close_gap(value, run.load(targets), share, V(snap)), value));
  });
}

template <class SwingOf>
LISSOM_KERNEL void swing_all(float* positions, float* velocities, const float* targets, std::size_t count,
                             SwingOf swing_of) {
  sweep<light>(count, [&]<class Run>(Run run) {
    const auto next =
        swing_once<typename Run::V>({run.load(positions), run.load(velocities)}, run.load(targets), swing_of(run));
    run.store(positions, next.position);
    run.store(velocities, next.velocity);
  });
}

} // namespace

LISSOM_KERNEL void follow_job(const FollowJob& job) {
  Scratch<3> scratch;
  const float snap = math::greater(job.snap, 0.F);
  const auto follow_block = [&](Block block) {
    const float* targets = read(*job.targets, block, scratch.plane(0));
    update(*job.values, block, scratch.plane(1), [&](float* values) {
      if (job.rates == nullptr) return close_gaps(values, targets, block.count, job.share, snap);
      const float* rates = read(*job.rates, block, scratch.plane(2));
      (job.are_half_lives ? close_gaps_each<true> : close_gaps_each<false>)(values, targets, rates, block.count, job.dt,
                                                                            snap);
    });
  };
  for_each_span(job.values->count, follow_block, job.values, job.targets, job.rates);
}

LISSOM_KERNEL void spring_job(const SpringJob& job) {
  Scratch<5> scratch;
  const auto pull = [&](Block block, float* positions, float* velocities) {
    const float* targets = read(*job.targets, block, scratch.plane(0));
    if (job.stiffness == nullptr)
      return swing_all(positions, velocities, targets, block.count, [swing = narrow<float>(job.swing)]<class Run>(Run) {
        return math::Swing<typename Run::V>{swing.x_x, swing.x_v, swing.v_x, swing.v_v};
      });
    const float *stiffness = read(*job.stiffness, block, scratch.plane(1)),
                *damping = read(*job.damping, block, scratch.plane(2));
    swing_all(positions, velocities, targets, block.count, [stiffness, damping, dt = job.dt]<class Run>(Run run) {
      using V = typename Run::V;
      const auto sane = [&](const float* settings) { return math::clamp(run.load(settings), V(0), V(1e18)); };
      return math::swing(sane(stiffness), V(0.5) * sane(damping), V(dt));
    });
  };
  const auto pull_block = [&](Block block) {
    update(*job.positions, block, scratch.plane(3), [&](float* positions) {
      update(*job.velocities, block, scratch.plane(4), [&](float* velocities) { pull(block, positions, velocities); });
    });
  };
  for_each_span(job.positions->count, pull_block, job.positions, job.velocities, job.targets, job.stiffness,
                job.damping);
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
