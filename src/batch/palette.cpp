#include "batch/palette.hpp"

#include <algorithm>

namespace lissom::detail {
namespace {

constexpr std::size_t fewest_gaps = 256;
constexpr std::size_t most_gaps = 4096;

/// The most that any channel of a piece can change for each unit of t.
float steepness_of(const Table& bytes, int piece) {
  const float width = std::min(bytes.starts[piece + 1], 1.F) - bytes.starts[piece];
  double steepest = 0;
  for (int channel = 0; channel < 4; ++channel) {
    double slope = 0;
    for (int term = bytes.terms - 1; term > 0; --term)
      slope = slope * width + term * double{math::abs(bytes.record_of(piece)[4 * term + channel])};
    steepest = std::max(steepest, slope);
  }
  return math::to_float(steepest);
}

/// Whether a piece takes up the color on which the one before it ends.
bool is_continuous(const Table& bytes, int piece) {
  const float width = bytes.starts[piece] - bytes.starts[piece - 1];
  for (int channel = 0; channel < 4; ++channel) {
    const float reached = sum_terms(bytes.record_of(piece - 1) + channel, bytes.terms, 4, width);
    if (math::abs(reached - bytes.record_of(piece)[channel]) > 0.06F) return false;
  }
  return true;
}

/// An entry is half a gap from t at most. With this many gaps for each step, that and its rounding are under a step.
constexpr float gaps_per_step = 1.25F;

std::size_t gaps_for(const Table& bytes) {
  std::size_t gaps = fewest_gaps;
  for (int piece = 0; piece < bytes.count; ++piece) {
    const float needed = std::min(steepness_of(bytes, piece), 1e9F) * gaps_per_step;
    if (needed <= most_gaps) gaps = std::max(gaps, std::bit_ceil(static_cast<std::size_t>(needed) + 1));
  }
  return std::min(gaps, most_gaps);
}

} // namespace

std::vector<std::uint32_t> palette_of(const Table& bytes) {
  const std::size_t gaps = gaps_for(bytes);
  const Palette layout = Palette::of(nullptr, std::countr_zero(gaps));
  std::vector<std::uint32_t> colors(gaps + 1);
  for (std::size_t i = 0; i <= gaps; ++i) colors[i] = bytes_at(bytes, static_cast<float>(i) / static_cast<float>(gaps));

  const auto entry_at = [&](float t) {
    return colors.begin() + static_cast<std::ptrdiff_t>(layout.entry_at(math::clamp(t, 0.F, 1.F)));
  };
  for (int piece = 0; piece < bytes.count; ++piece) {
    const float start = bytes.starts[piece];
    const bool is_steep = steepness_of(bytes, piece) > static_cast<float>(gaps) / gaps_per_step;
    const bool jumps = piece > 0 && !is_continuous(bytes, piece);
    if (is_steep || jumps || *entry_at(start) != bytes_at(bytes, start))
      std::fill(entry_at(start - 0x1p-22F), entry_at((is_steep ? bytes.starts[piece + 1] : start) + 0x1p-22F) + 1,
                Palette::no_color);
  }
  return colors;
}

} // namespace lissom::detail
