// Batches of followers and springs.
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

/// One block's arrays. Those that the job has no use for are null.
struct Followers {
  float* values;
  const float* now;
  const float* last;
  const float* settings;
  std::size_t count;
};

/// The rate times dt, and the part of the gap that this closes.
template <class V> struct Closing {
  V decay;
  V weight;
};

/// A setting that is negative or NaN closes nothing.
template <class V> LISSOM_INLINE Closing<V> closing_of(V setting, bool is_half_life, float dt) {
  // Nothing is left after so many halvings, and a limit keeps the arithmetic finite.
  const V size = math::abs(setting);
  const V halvings = is_half_life ? V(dt) / math::greater(size, V(dt * 0x1p-24F))
                                  : math::lesser(size, V(0x1p24F / dt)) * V(dt * math::log2_e);
  return {halvings * V(1 / math::log2_e), math::keep_if(setting >= V(0), math::decay(-halvings).lost)};
}

LISSOM_KERNEL void close_gaps(const Followers& followers, float weight, float snap) {
  const auto with_snap = [weight, values = followers.values, targets = followers.now,
                          count = followers.count](float distance) {
    const auto close = [&]<class Run>(Run run, auto sizes) {
      using V = typename Run::V;
      run.store(values, close_gap<sizes()>(run.load(values), run.load(targets), V(weight), V(distance)));
    };
    sweep_sized<light>(count, close, targets);
  };
  snap > 0 ? with_snap(snap) : with_snap(-0.F); // Adding -0 is no work.
}

template <bool HalfLives> LISSOM_KERNEL void close_gaps_each(const Followers& shared, float dt, float snap) {
  const Followers followers = shared; // Stores cannot change a copy.
  const auto close = [&]<class Run>(Run run, auto sizes) {
    using V = typename Run::V;
    const V value = run.load(followers.values);
    const V weight = closing_of(run.load(followers.settings), HalfLives, dt).weight;
    const V next = close_gap<sizes()>(value, run.load(followers.now), weight, V(snap));
    run.store(followers.values, math::select(weight > V(0), next, value));
  };
  sweep_sized<light>(followers.count, close, followers.now);
}

LISSOM_KERNEL void close_moving_gaps(const Followers& shared, const FollowJob& shared_job) {
  const Followers followers = shared;
  const FollowJob job = shared_job;
  sweep<1>(followers.count, [&]<class Run>(Run run) {
    using V = typename Run::V;
    V weight = job.weight;
    V aim = job.aim;
    if (job.kind != FollowJob::Kind::one_rate) {
      const Closing<V> closing =
          closing_of(run.load(followers.settings), job.kind == FollowJob::Kind::half_lives, job.dt);
      weight = closing.weight;
      aim = aim_weight(closing.decay, weight);
    }
    const V value = run.load(followers.values);
    const V now = run.load(followers.now);
    V next = close_gap(value, aim_between(run.load(followers.last), now, aim), weight, V(0));
    if (job.snap > 0)
      next = math::select(!math::is_huge(now) && math::abs(travel_between(next, now)) <= V(job.snap), now, next);
    run.store(followers.values, math::select(weight > V(0), next, value));
  });
}

struct Sprung {
  float* positions;
  float* velocities;
  const float* now;
  const float* last;
  const float* stiffness;
  const float* damping;
  std::size_t count;
};

template <bool Moving, class Run>
LISSOM_INLINE SpringStep<typename Run::V> own_step(const Sprung& sprung, Run run, float dt) {
  using V = typename Run::V;
  const V stiffness = math::clamp(run.load(sprung.stiffness), V(0), V(1e18));
  // As in a Spring, one that is infinitely stiff is critically damped.
  const V least_friction = math::keep_if(stiffness == V(1e18), V(1e9));
  const V friction = math::clamp(V(0.5) * run.load(sprung.damping), least_friction, V(1e18));
  SpringStep<V> step{math::swing(stiffness, friction, V(dt)), {V(0), V(0)}};
  if constexpr (Moving) step.drag = math::drag(step.swing, stiffness, friction, V(dt));
  return step;
}

template <bool Moving, SpringJob::Kind Kind> LISSOM_KERNEL void pull_all(const Sprung& shared, const SpringJob& job) {
  const Sprung sprung = shared;
  const auto pull_run = [&, one_step = job.step, dt = job.dt]<class Run>(Run run, auto sizes) {
    using V = typename Run::V;
    const SpringStep<V> step =
        Kind == SpringJob::Kind::springs ? own_step<Moving>(sprung, run, dt) : one_step.template as<V>();
    V position = run.load(sprung.positions);
    V velocity = run.load(sprung.velocities);
    const V now = run.load(sprung.now);
    if constexpr (Moving) {
      const V travel = travel_between(run.load(sprung.last), now);
      pull<sizes()>(position, velocity, now, [&](const Deflection<V>& from) { return step(from, travel); });
    } else {
      pull<sizes()>(position, velocity, now, step);
    }
    run.store(sprung.positions, position);
    run.store(sprung.velocities, velocity);
  };
  sweep_sized<Moving ? 1 : light>(sprung.count, pull_run, sprung.now);
}

LISSOM_INLINE const float* read_if(bool wanted, const Operand* operand, Block block, float* scratch) {
  return wanted ? read(*operand, block, scratch) : nullptr;
}

} // namespace

LISSOM_KERNEL void follow_job(const FollowJob& job) {
  using Kind = FollowJob::Kind;
  Scratch<4> scratch;
  const Targets& targets = *job.targets;
  const auto follow_block = [&](Block block) {
    update(*job.values, block, scratch.plane(0), [&](float* values) {
      const Followers followers{values, read(targets.now, block, scratch.plane(1)),
                                read_if(targets.move, &targets.last, block, scratch.plane(2)),
                                read_if(job.kind != Kind::one_rate, job.settings, block, scratch.plane(3)),
                                block.count};
      if (targets.move)
        close_moving_gaps(followers, job);
      else if (job.kind == Kind::one_rate)
        close_gaps(followers, job.weight, job.snap);
      else if (job.kind == Kind::rates)
        close_gaps_each<false>(followers, job.dt, job.snap);
      else
        close_gaps_each<true>(followers, job.dt, job.snap);
    });
  };
  for_each_span(job.values->count, follow_block, job.values, &targets.now, &targets.last, job.settings);
}

LISSOM_KERNEL void spring_job(const SpringJob& job) {
  using Kind = SpringJob::Kind;
  Scratch<6> scratch;
  const Targets& targets = *job.targets;
  const bool each = job.kind == Kind::springs;
  const auto pull_sprung = targets.move ? (each ? pull_all<true, Kind::springs> : pull_all<true, Kind::one_spring>)
                                        : (each ? pull_all<false, Kind::springs> : pull_all<false, Kind::one_spring>);
  const auto pull_block = [&](Block block) {
    update(*job.positions, block, scratch.plane(0), [&](float* positions) {
      update(*job.velocities, block, scratch.plane(1), [&](float* velocities) {
        pull_sprung({positions, velocities, read(targets.now, block, scratch.plane(2)),
                     read_if(targets.move, &targets.last, block, scratch.plane(3)),
                     read_if(each, job.stiffness, block, scratch.plane(4)),
                     read_if(each, job.damping, block, scratch.plane(5)), block.count},
                    job);
      });
    });
  };
  for_each_span(job.positions->count, pull_block, job.positions, job.velocities, &targets.now, &targets.last,
                job.stiffness, job.damping);
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
