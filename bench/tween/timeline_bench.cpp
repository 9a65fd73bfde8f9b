// Items are steps for "sequence", "cues" and "seek", and tweens touched or added for the rest.
#include <lissom/tween/timeline.hpp>

#include <benchmark/benchmark.h>

#include <random>
#include <span>
#include <vector>

namespace {

using namespace lissom;

constexpr double frame = 1.0 / 60;

auto fade(double seconds) { return Tween{0.F, 1.F, seconds, Out<Cubic>{}}; }
std::vector<float> targets_for(const benchmark::State& state) {
  return std::vector<float>(static_cast<std::size_t>(state.range(0)));
}

/// Rewinding, unlike a restart, has no step that touches every tween.
void play(benchmark::State& state, Timeline& timeline, std::int64_t items_per_step) {
  timeline.loops(-1, Loop::rewind).update(0);
  for ([[maybe_unused]] auto _ : state) {
    timeline.update(frame);
    benchmark::ClobberMemory();
  }
  state.SetItemsProcessed(state.iterations() * items_per_step);
}

void sequence(benchmark::State& state) {
  std::vector<float> targets = targets_for(state);
  Timeline timeline;
  for (float& target : targets) timeline.then(fade(0.25), &target);
  play(state, timeline, 1);
}

/// A sequence with a cue after each tween: one fires in every 15 steps.
void cues(benchmark::State& state) {
  std::vector<float> targets = targets_for(state);
  Timeline timeline;
  for (float& target : targets) timeline.then(fade(0.25), &target).cue([] { benchmark::ClobberMemory(); });
  play(state, timeline, 1);
}

void together(benchmark::State& state) {
  std::vector<float> targets = targets_for(state);
  Timeline timeline;
  for (float& target : targets) timeline.with(fade(10), &target);
  play(state, timeline, state.range(0));
}

/// The starts are spread over nine tweens' length, so a tenth of them run at a time, on average.
void staggered(benchmark::State& state) {
  std::vector<float> targets = targets_for(state);
  Timeline timeline;
  timeline.stagger(fade(1), targets, 9.0 / static_cast<double>(targets.size() - 1));
  play(state, timeline, state.range(0) / 10);
}

/// Timelines of ten tweens each, all running.
void nested(benchmark::State& state) {
  std::vector<float> targets = targets_for(state);
  Timeline timeline;
  for (std::size_t i = 0; i < targets.size(); i += 10) {
    Timeline inner;
    inner.stagger(fade(2), std::span(targets).subspan(i, 10), 0).loops(5, Loop::rewind);
    timeline.with(std::move(inner));
  }
  play(state, timeline, state.range(0));
}

/// To random times of a sequence, which passes a third of the tweens on average.
void seek(benchmark::State& state) {
  std::vector<float> targets = targets_for(state);
  Timeline timeline;
  timeline.stagger(fade(1), targets, 1).update(0);
  std::minstd_rand random(1);
  std::uniform_real_distribution<double> time(0, timeline.duration());
  for ([[maybe_unused]] auto _ : state) timeline.seek(time(random));
  state.SetItemsProcessed(state.iterations());
}

/// At random times, with the first update and the destructor.
void build(benchmark::State& state) {
  std::vector<float> targets = targets_for(state);
  std::minstd_rand random(1);
  std::uniform_real_distribution<double> time(0, 100);
  for ([[maybe_unused]] auto _ : state) {
    Timeline timeline;
    for (float& target : targets) timeline.add(fade(1), &target, At{time(random)});
    timeline.update(frame);
  }
  state.SetItemsProcessed(state.iterations() * state.range(0));
}

void tween_counts(benchmark::internal::Benchmark* benchmark) { benchmark->Arg(10)->Arg(1'000)->Arg(100'000); }

BENCHMARK(sequence)->Name("timeline/sequence")->Apply(tween_counts);
BENCHMARK(cues)->Name("timeline/cues")->Apply(tween_counts);
BENCHMARK(together)->Name("timeline/together")->Apply(tween_counts);
BENCHMARK(staggered)->Name("timeline/staggered")->Apply(tween_counts);
BENCHMARK(nested)->Name("timeline/nested")->Apply(tween_counts);
BENCHMARK(seek)->Name("timeline/seek")->Apply(tween_counts);
BENCHMARK(build)->Name("timeline/build")->Apply(tween_counts);

} // namespace
