// Walks every float in [0, 1] through each built-in curve on each SIMD level, and prints the worst errors.
// Arguments name the curves to walk; none means all.
//
// The truth is computed only at multiples of 2^-24, which cut [0, 1] into cells. Each float in a cell is compared with
// the grid points within 2^-23 of it. The promise allows any input that near, so the printed errors are upper bounds.
#include <lissom/batch/ease.hpp>
#include <lissom/batch/simd_level.hpp>
#include <lissom/curve/catalog.hpp>

#include "support/oracle.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace {

using namespace lissom;
namespace oracle = test::oracle;

constexpr int cells = 1 << 24;
constexpr double cell_width = 1.0 / cells;
constexpr double promised_error = 1e-6;
constexpr std::uint32_t block_size = 2048;
constexpr std::uint32_t bits_of_one = std::bit_cast<std::uint32_t>(1.F);

struct Findings {
  double error = 0;
  float lowest = 0;
  float highest = 1;
};

class Judge {
public:
  explicit Judge(const NamedCurve& curve) : truth_(oracle::family(curve.family, curve.mirror)), grid_(cells + 1) {
    const auto quick = oracle::family<double>(curve.family, curve.mirror);
    for (std::size_t i = 0; i < grid_.size(); ++i) grid_[i] = quick(static_cast<double>(i) * cell_width);
  }

  /// Takes the results for floats of one cell, from `t` on.
  void judge(float t, std::span<const float> results, Findings& findings) const {
    const int cell = static_cast<int>(t * cells);
    const int first = std::max(cell - (t >= 0.5F ? 2 : 1), 0);
    const int last = std::min(cell + 2, cells);
    const auto [low, high] = std::minmax_element(grid_.begin() + first, grid_.begin() + last + 1);
    const bool may_jump = *high - *low > 1e-4;

    // Four floats in five are under 2^-24, where a whole block often gives the same result. Then one is enough.
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): equal bits are meant
    if (results.size() == block_size && std::memcmp(results.data(), &results[1], (block_size - 1) * sizeof(float)) == 0)
      results = results.first(1);
    for (const float y : results) {
      const double error =
          may_jump || std::isnan(y)
              ? static_cast<double>(oracle::distance_between(truth_, first * cell_width, last * cell_width, y))
              : std::max(*low - y, y - *high);
      if (error > findings.error) findings.error = error;
      if (y < findings.lowest) findings.lowest = y;
      if (y > findings.highest) findings.highest = y;
    }
  }

private:
  oracle::Truth truth_;
  std::vector<double> grid_;
};

std::vector<Findings> walk(const NamedCurve& curve, std::span<const SimdLevel> levels) {
  const Judge judge(curve);
  std::vector<Findings> findings(levels.size());
  std::vector<float> t(block_size);
  std::vector<float> y(block_size);
  for (std::uint32_t bits = 0; bits <= bits_of_one; bits += block_size) {
    if (bits == bits_of_one) {
      t.resize(1);
      y.resize(1);
    }
    for (std::uint32_t i = 0; i < t.size(); ++i) t[i] = std::bit_cast<float>(bits + i);
    const int doublings = t[0] < 0x1p-24F ? 24 : std::max(-std::ilogb(t[0]) - 1, 0);
    const std::size_t per_cell = std::min(std::size_t{1} << doublings, t.size());
    for (std::size_t level = 0; level < levels.size(); ++level) {
      set_simd_level(levels[level]);
      ease(curve.curve, t, y);
      for (std::size_t i = 0; i < t.size(); i += per_cell)
        judge.judge(t[i], std::span(y).subspan(i, per_cell), findings[level]);
    }
  }
  return findings;
}

/// Prints a row of the table, and returns whether the curve keeps its promises.
bool report(const NamedCurve& curve, std::span<const Findings> findings) {
  Findings all;
  std::printf("| `%s` |", curve.name);
  for (const Findings& each : findings) {
    std::printf(" %.1e |", each.error);
    all.error = std::max(all.error, each.error);
    all.lowest = std::min(all.lowest, each.lowest);
    all.highest = std::max(all.highest, each.highest);
  }
  const std::string_view family = curve.family;
  const bool overshoots = family == "Back" || family == "Elastic";
  const bool kept = all.error <= promised_error && (overshoots || (all.lowest == 0 && all.highest == 1));
  std::printf(" %.8g to %.8g |%s\n", double{all.lowest}, double{all.highest}, kept ? "" : " BROKEN");
  std::fflush(stdout);
  return kept;
}

} // namespace

int main(int argc, char** argv) {
  std::vector<NamedCurve> curves;
  for (const std::string_view name : std::span(argv + 1, argv + argc)) {
    const auto found = std::ranges::find(builtin_curves(), name, &NamedCurve::name);
    if (found == builtin_curves().end()) {
      std::fprintf(stderr, "No built-in curve is named %s. Names are like linear, quad.in and back.inOut.\n",
                   std::string(name).c_str());
      return 2;
    }
    curves.push_back(*found);
  }
  if (curves.empty()) curves.assign(builtin_curves().begin(), builtin_curves().end());

  std::vector<SimdLevel> levels;
  std::ranges::copy_if(simd_levels, std::back_inserter(levels), is_available);
  std::printf("| Curve |");
  for (const SimdLevel level : levels) std::printf(" %s |", to_string(level));
  std::printf(" Range |\n|");
  for (std::size_t column = 0; column < levels.size() + 2; ++column) std::printf("---|");
  std::printf("\n");

  bool kept = true;
  for (const NamedCurve& curve : curves) {
    if (!report(curve, walk(curve, levels))) kept = false;
  }
  return kept ? 0 : 1;
}
