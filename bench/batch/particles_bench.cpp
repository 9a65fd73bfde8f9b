// Particles in arrays, in structs and in small emitters, beside the loop that an engine has today.
#include "support/particles.hpp"

#include <numeric>

namespace lissom::bench {
namespace {

using Method = void (ParticleArrays::*)(std::size_t, std::size_t);

template <Method Update> Trial emitters_trial(const std::vector<std::size_t>& sizes) {
  const auto arrays = std::make_shared<ParticleArrays>(std::accumulate(sizes.begin(), sizes.end(), std::size_t{0}));
  const auto step = [arrays, sizes] {
    std::size_t start = 0;
    for (const std::size_t size : sizes) {
      (*arrays.*Update)(start, size);
      start += size;
    }
  };
  return {arrays->ages.size(), step, [arrays] { return arrays->error(); }};
}

void add_emitters(const Case& at, const std::vector<std::size_t>& sizes) {
  at.add("engine", [sizes] { return emitters_trial<&ParticleArrays::by_engine>(sizes); });
  at.add_levels("simd", [sizes] { return emitters_trial<&ParticleArrays::by_lissom>(sizes); });
}

template <std::size_t Bytes> struct Particle {
  float age, life, size;
  Rgba8 color;
  char rest[Bytes - 16];
};

template <class P, class Update> Trial structs_trial(std::size_t count, const Update& update) {
  const ParticleArrays source(count);
  const auto particles = std::make_shared<std::vector<P>>(count);
  for (std::size_t i = 0; i < count; ++i) {
    (*particles)[i].age = source.ages[i];
    (*particles)[i].life = source.lives[i];
  }
  const auto miss = [particles](std::size_t i) {
    const P& particle = (*particles)[i];
    return particle_miss(particle.age, particle.life, particle.size, particle.color);
  };
  return {count, [particles, update] { update(std::span(*particles)); },
          [count, miss] { return worst_error(count, miss); }};
}

template <std::size_t Bytes> void add_structs(std::size_t count) {
  using P = Particle<Bytes>;
  const Case at{"particles", "structs-" + std::to_string(Bytes), count};
  at.add("engine", [count] {
    return structs_trial<P>(count, [](std::span<P> all) {
      for (P& particle : all) engine_particle(particle.age, particle.life, particle.size, particle.color);
    });
  });
  at.add_levels("simd", [count] {
    return structs_trial<P>(count, [fire = fire_gradient()](std::span<P> all) {
      lissom_particles(fire, age_over(field(all, &P::age), field(all, &P::life)), field(all, &P::size),
                       field(all, &P::color));
    });
  });
}

const Registrar particles([] {
  for (const std::size_t count : {10'000U, 250'000U, 1'000'000U}) {
    add_emitters({"particles", "arrays", count}, {count});
    add_structs<32>(count);
    add_structs<168>(count);
  }
  std::vector<std::size_t> sizes;
  for (int round = 0; round < 200; ++round) sizes.insert(sizes.end(), {1, 3, 15, 15, 20, 400});
  add_emitters({"particles", "emitters", sizes.size()}, sizes);
});

} // namespace
} // namespace lissom::bench
