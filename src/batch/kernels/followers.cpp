// Batches of followers and springs.
#include "batch/kernels/stages.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

/// Packed operands need no scratch, and so no blocks.
template <class Body> LISSOM_INLINE void for_each_span(std::size_t count, bool all_packed, const Body& body) {
  const std::size_t span = all_packed ? count : half_block_size;
  for (std::size_t start = 0; start < count; start += span) body(Block{start, math::lesser(count - start, span)});
}

LISSOM_INLINE bool are_packed(const Targets& targets) { return targets.now.is_packed() && targets.last.is_packed(); }

/// Lets `change` update an operand's floats: in place if they are packed, or else in scratch.
template <class Change>
LISSOM_INLINE void update(const Operand& operand, Block block, float* scratch, const Change& change) {
  read(operand, block, scratch);
  write(operand, block, scratch, change);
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
    const auto close = [&]<class Vector>(Vector vector, auto sizes) {
      using V = typename Vector::V;
      vector.store(values, close_gap<sizes()>(vector.load(values), vector.load(targets), V(weight), V(distance)));
    };
    for_each_sized_vector<short_unroll>(count, close, targets);
  };
  if (snap > 0)
    with_snap(snap);
  else
    with_snap(-0.F); // The compiler knows that adding -0 is no work.
}

template <bool HalfLives> LISSOM_KERNEL void close_gaps_each(const Followers& shared, float dt, float snap) {
  const Followers followers = shared; // Stores cannot change a copy.
  const auto close = [&]<class Vector>(Vector vector, auto sizes) {
    using V = typename Vector::V;
    const V value = vector.load(followers.values);
    const V weight = closing_of(vector.load(followers.settings), HalfLives, dt).weight;
    const V next = close_gap<sizes()>(value, vector.load(followers.now), weight, V(snap));
    vector.store(followers.values, math::select(weight > V(0), next, value));
  };
  for_each_sized_vector<short_unroll>(followers.count, close, followers.now);
}

LISSOM_KERNEL void close_moving_gaps(const Followers& shared, const FollowJob& shared_job) {
  const Followers followers = shared;
  const FollowJob job = shared_job;
  for_each_vector<1>(followers.count, [&]<class Vector>(Vector vector) {
    using V = typename Vector::V;
    V weight = job.weight;
    V aim = job.aim;
    if (job.kind != FollowJob::Kind::one_rate) {
      const Closing<V> closing =
          closing_of(vector.load(followers.settings), job.kind == FollowJob::Kind::half_lives, job.dt);
      weight = closing.weight;
      aim = aim_weight(closing.decay, weight);
    }
    const V value = vector.load(followers.values);
    const V now = vector.load(followers.now);
    V next = close_gap(value, aim_between(vector.load(followers.last), now, aim), weight, V(0));
    if (job.snap > 0)
      next = math::select(!math::is_huge(now) && math::abs(travel_between(next, now)) <= V(job.snap), now, next);
    vector.store(followers.values, math::select(weight > V(0), next, value));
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

template <bool Moving, class Vector>
LISSOM_INLINE SpringStep<typename Vector::V> own_step(const Sprung& sprung, Vector vector, float dt) {
  using V = typename Vector::V;
  const V stiffness = math::clamp(vector.load(sprung.stiffness), V(0), V(1e18));
  // As in a Spring, one that is infinitely stiff is critically damped.
  const V least_friction = math::keep_if(stiffness == V(1e18), V(1e9));
  const V friction = math::clamp(V(0.5) * vector.load(sprung.damping), least_friction, V(1e18));
  SpringStep<V> step{math::swing(stiffness, friction, V(dt)), {V(0), V(0)}};
  if constexpr (Moving) step.drag = math::drag(step.swing, stiffness, friction, V(dt));
  return step;
}

template <bool Moving, SpringJob::Kind Kind> LISSOM_KERNEL void pull_all(const Sprung& shared, const SpringJob& job) {
  const Sprung sprung = shared;
  const auto pull_vector = [&, one_step = job.step, dt = job.dt]<class Vector>(Vector vector, auto sizes) {
    using V = typename Vector::V;
    const SpringStep<V> step =
        Kind == SpringJob::Kind::springs ? own_step<Moving>(sprung, vector, dt) : one_step.template as<V>();
    V position = vector.load(sprung.positions);
    V velocity = vector.load(sprung.velocities);
    const V now = vector.load(sprung.now);
    if constexpr (Moving) {
      const V travel = travel_between(vector.load(sprung.last), now);
      pull<sizes()>(position, velocity, now, [&](const Deflection<V>& from) { return step(from, travel); });
    } else {
      pull<sizes()>(position, velocity, now, step);
    }
    vector.store(sprung.positions, position);
    vector.store(sprung.velocities, velocity);
  };
  for_each_sized_vector<Moving ? 1 : short_unroll>(sprung.count, pull_vector, sprung.now);
}

LISSOM_INLINE const float* read_if(bool wanted, const Operand* operand, Block block, float* scratch) {
  return wanted ? read(*operand, block, scratch) : nullptr;
}

} // namespace

LISSOM_KERNEL void follow_job(const FollowJob& job) {
  using Kind = FollowJob::Kind;
  Scratch<4, half_block_size> scratch;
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
  const bool settings_are_packed = job.kind == Kind::one_rate || job.settings->is_packed();
  for_each_span(job.values->count, job.values->is_packed() && are_packed(targets) && settings_are_packed, follow_block);
}

LISSOM_KERNEL void spring_job(const SpringJob& job) {
  using Kind = SpringJob::Kind;
  Scratch<6, half_block_size> scratch;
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
  const bool motion_is_packed = job.positions->is_packed() && job.velocities->is_packed();
  const bool settings_are_packed = !each || (job.stiffness->is_packed() && job.damping->is_packed());
  for_each_span(job.positions->count, motion_is_packed && are_packed(targets) && settings_are_packed, pull_block);
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
