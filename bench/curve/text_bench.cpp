#include <lissom/curve/bake.hpp>
#include <lissom/curve/text.hpp>

#include <benchmark/benchmark.h>

namespace lissom {
namespace {

void parse(benchmark::State& state, const std::string& text) {
  for ([[maybe_unused]] auto round : state) benchmark::DoNotOptimize(parse_curve(text));
  state.SetItemsProcessed(state.iterations());
}

void print(benchmark::State& state, const std::string& text) {
  const AnyCurve curve = parse_curve(text).value();
  for ([[maybe_unused]] auto round : state) benchmark::DoNotOptimize(to_string(curve));
  state.SetItemsProcessed(state.iterations());
}

void print_css(benchmark::State& state) {
  for ([[maybe_unused]] auto round : state) benchmark::DoNotOptimize(to_css(Out<Bounce>{}));
  state.SetItemsProcessed(state.iterations());
}

[[maybe_unused]] const bool registered = [] {
  const std::pair<std::string, std::string> samples[] = {
      {"name", "quad.out"},
      {"foreign_name", "ExponentialEaseInOut"},
      {"parameters", "elastic.inOut(1.5, 0.4)"},
      {"css_keyword", "ease-in-out"},
      {"cubic_bezier", "cubic-bezier(0.34, 1.56, 0.64, 1)"},
      {"css_linear", "linear(0, 0.06, 0.25, 0.56, 1 36.4%, 0.81, 0.75, 0.81, 1 72.7%, 0.94, 1)"},
      {"keyframes", "keys(0 0 smooth, 0.3 1.2 smooth, 0.6 0.9 hermite(0, 1), 1 1)"},
      {"table", to_string(bake(Out<Elastic>{}).value())},
  };
  for (const auto& [what, text] : samples) {
    benchmark::RegisterBenchmark(("text/parse/" + what).c_str(), parse, text);
    benchmark::RegisterBenchmark(("text/print/" + what).c_str(), print, text);
  }
  benchmark::RegisterBenchmark("text/print/css_export", print_css);
  return true;
}();

} // namespace
} // namespace lissom
