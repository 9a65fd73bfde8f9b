// Followers and springs over arrays, beside the compiler's vector code and the scalar loop.
#include <lissom/batch/follow.hpp>

#include "rivals/compiler.hpp"
#include "support/harness.hpp"

#include <cmath>

namespace lissom::bench {
namespace {

constexpr float dt = 1.F / 60;

struct Followers {
  std::vector<float> values;
  std::vector<float> velocities;
  std::vector<float> targets;
  std::vector<float> other_targets;
  std::vector<float> rates;
  std::vector<float> stiffness;
  std::vector<float> damping;
  int frames = 0;

  Followers(std::size_t count, bool varied)
      : values(count), velocities(count), targets(shuffled(count, 1, 1, 2)), other_targets(shuffled(count, 2, -2, -1)),
        rates(shuffled(count, 3, varied ? 1 : 5, varied ? 20 : 5)),
        stiffness(shuffled(count, 4, varied ? 20 : 100, varied ? 400 : 100)),
        damping(shuffled(count, 5, varied ? 2 : 10, varied ? 40 : 10)) {}

  [[nodiscard]] double follow_miss(std::size_t i) const {
    return values[i] - follow(0.0, targets[i], Rate{rates[i]}, frames * dt_wide);
  }
  [[nodiscard]] double spring_miss(std::size_t i) const {
    return values[i] -
           follow(Motion<double>{}, targets[i], Spring{stiffness[i], damping[i]}, frames * dt_wide).position;
  }

  static constexpr double dt_wide = dt;
};

using Step = void (*)(Followers&);

std::function<Trial()> trial_of(const Case& at, Step step) {
  return [size = at.size, springs = at.workload == "spring", varied = at.name == "each", step] {
    const auto all = std::make_shared<Followers>(size, varied);
    const auto frame = [all, step] {
      // New targets twice a second: a rival that has arrived would slow down on denormals.
      if (++all->frames % 30 == 0) all->targets.swap(all->other_targets);
      step(*all);
    };
    const auto miss = [all, springs](std::size_t i) { return springs ? all->spring_miss(i) : all->follow_miss(i); };
    return Trial{size, frame, [size, miss] { return worst_error(size, miss); }};
  };
}

void follow_each_by_libm(Followers& f) {
  for (std::size_t i = 0; i < f.values.size(); ++i)
    f.values[i] += (f.targets[i] - f.values[i]) * (1 - std::exp(-f.rates[i] * dt));
}

void follow_each_by_calls(Followers& f) {
  for (std::size_t i = 0; i < f.values.size(); ++i)
    f.values[i] = follow(f.values[i], f.targets[i], Rate{f.rates[i]}, dt);
}

void spring_each_by_calls(Followers& f) {
  for (std::size_t i = 0; i < f.values.size(); ++i) {
    const auto next =
        follow(Motion<float>{f.values[i], f.velocities[i]}, f.targets[i], Spring{f.stiffness[i], f.damping[i]}, dt);
    f.values[i] = next.position;
    f.velocities[i] = next.velocity;
  }
}

void follow_by_compiler(Followers& f) {
  compiler::follow(f.values.data(), f.targets.data(), f.values.size(), 1 - std::exp(-5 * dt));
}

void follow_by_batch(Followers& f) { follow_all(f.values, f.targets, Rate{5}, dt); }

void follow_each_by_batch(Followers& f) { follow_all(f.values, f.targets, rates(f.rates), dt); }

void spring_by_batch(Followers& f) { follow_all(f.values, f.velocities, f.targets, Spring{100, 10}, dt); }

void spring_each_by_batch(Followers& f) {
  follow_all(f.values, f.velocities, f.targets, springs(f.stiffness, f.damping), dt);
}

void spring_by_compiler(Followers& f) {
  const auto swing = detail::standing_step(Spring{100, 10}, dt).as<float>().swing;
  compiler::spring(f.values.data(), f.velocities.data(), f.targets.data(), f.values.size(),
                   {swing.x_x, swing.x_v, swing.v_x, swing.v_v});
}

const Registrar followers([] {
  for (const std::size_t size : {1000U, 65'536U, 1'048'576U}) {
    const Case one_rate{"follow", "one", size};
    one_rate.add("compiler", trial_of(one_rate, follow_by_compiler));
    one_rate.add_levels("simd", trial_of(one_rate, follow_by_batch));

    const Case rate_each{"follow", "each", size};
    rate_each.add("libm", trial_of(rate_each, follow_each_by_libm));
    rate_each.add("call", trial_of(rate_each, follow_each_by_calls));
    rate_each.add_levels("simd", trial_of(rate_each, follow_each_by_batch));

    const Case one_spring{"spring", "one", size};
    one_spring.add("compiler", trial_of(one_spring, spring_by_compiler));
    one_spring.add_levels("simd", trial_of(one_spring, spring_by_batch));

    const Case spring_each{"spring", "each", size};
    spring_each.add("call", trial_of(spring_each, spring_each_by_calls));
    spring_each.add_levels("simd", trial_of(spring_each, spring_each_by_batch));
  }
});

} // namespace
} // namespace lissom::bench
