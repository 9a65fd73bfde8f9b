#include "support/harness.hpp"

#include <lissom/batch/simd_level.hpp>

#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <random>

namespace lissom::bench {
namespace {

/// Google Benchmark calls a benchmark several times over. A trial may take a second to make, so the last one is kept.
struct Prepared {
  std::string name;
  Trial trial;
  double error = 0;
};

Prepared& prepare(const std::string& name, const std::function<Trial()>& make) {
  static Prepared last;
  if (last.name == name) return last;
  last = {}; // Frees the old one's memory first.
  last = {name, make()};
  for (int step = 0; step < 3; ++step) last.trial.step();
  last.error = last.trial.error();
  return last;
}

void run(benchmark::State& state, const Prepared& prepared) {
  using Clock = std::chrono::steady_clock;
  const Trial& trial = prepared.trial;
  Clock::duration slowest{};
  while (state.KeepRunning()) {
    const auto start = trial.times_frames ? Clock::now() : Clock::time_point{};
    trial.step();
    benchmark::ClobberMemory();
    if (trial.times_frames) slowest = std::max(slowest, Clock::now() - start);
  }
  state.SetItemsProcessed(state.iterations() * static_cast<std::int64_t>(trial.items));
  state.counters["error"] = prepared.error;
  if (trial.times_frames)
    state.counters["worst_ns"] =
        std::chrono::duration<double, std::nano>(slowest).count() / static_cast<double>(trial.items);
}

void add_on(SimdLevel level, const Case& to, const std::string& contender, const std::function<Trial()>& make) {
  const std::string name = to.workload + "/" + to.name + "/" + std::to_string(to.size) + "/" + contender;
  benchmark::RegisterBenchmark(name.c_str(), [=](benchmark::State& state) {
    const SimdLevel best = simd_level();
    set_simd_level(level);
    run(state, prepare(name, make));
    set_simd_level(best);
  })->UseRealTime();
}

/// The first place in `room` whose offset in its page is half a page from that of `other`.
float* half_a_page_from(const float* other, float* room) {
  constexpr std::uintptr_t page = 4096;
  const std::uintptr_t wanted = reinterpret_cast<std::uintptr_t>(other) + page / 2;
  const std::uintptr_t floats_to_skip = (wanted - reinterpret_cast<std::uintptr_t>(room)) % page / sizeof(float);
  return room + floats_to_skip;
}

} // namespace

void Case::add(const std::string& contender, const std::function<Trial()>& make) const {
  add_on(simd_level(), *this, contender, make);
}

void Case::add_levels(const std::string& contender, const std::function<Trial()>& make) const {
  for (const SimdLevel level : simd_levels)
    if (is_available(level)) add_on(level, *this, contender + "-" + to_string(level), make);
}

std::vector<float> shuffled(std::size_t count, unsigned seed, float low, float high) {
  std::mt19937 random(seed);
  std::vector<float> values(count);
  for (float& value : values) value = low + (high - low) * static_cast<float>(random() >> 8) * 0x1p-24F;
  return values;
}

double worst_error(std::size_t count, const std::function<double(std::size_t)>& miss) {
  double worst = 0;
  for (std::size_t i = 0; i < count; i += count / 2000 + 1) {
    const double size = std::abs(miss(i));
    worst = std::max(worst, std::isnan(size) ? 1e30 : size);
  }
  return worst;
}

Arrays::Arrays(std::size_t size, bool sorted)
    : t(shuffled(values_for(size))), room(t.size() + 1024), out(half_a_page_from(t.data(), room.data())) {
  if (sorted) std::ranges::sort(t);
}

double Arrays::error(const Reference& reference) const {
  return worst_error(t.size(), [&](std::size_t i) { return out[i] - reference(t[i]); });
}

} // namespace lissom::bench

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 1;
  benchmark::AddCustomContext("simd_level", to_string(lissom::simd_level()));
  benchmark::RunSpecifiedBenchmarks();
  benchmark::Shutdown();
}
