// Particles and the pool on all cores, through oneTBB.
#include "support/particles.hpp"
#include "support/pooled.hpp"

#include <oneapi/tbb/parallel_for.h>

namespace lissom::bench {
namespace {

struct PooledOnTbb : Pooled {
  using Pooled::Pooled;

  template <class Ended> void update(const Ended& ended) {
    pool.update(frame, [](std::size_t count, const auto& job) { tbb::parallel_for(std::size_t{0}, count, job); });
    report(ended);
  }
};

const Registrar jobs([] {
  static constexpr std::size_t count = 1'000'000;
  Case{"particles", "arrays", count}.add("tbb", [] {
    const auto arrays = std::make_shared<ParticleArrays>(count);
    const auto step = [arrays] {
      tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count, 8192),
                        [&](const auto& range) { arrays->by_lissom(range.begin(), range.size()); });
    };
    return Trial{count, step, [arrays] { return arrays->error(); }};
  });
  Case{"pool", "steady", count}.add("tbb", [] { return scene_trial<PooledOnTbb>(count, Load::steady); });
});

} // namespace
} // namespace lissom::bench
