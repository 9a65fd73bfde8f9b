#include "batch/palette.hpp"

#include <algorithm>
#include <array>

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

/// Whether a color is within a step of the gradient at t.
bool is_near(const Table& bytes, std::uint32_t color, float t) {
  t = math::clamp(t, 0.F, 1.F);
  const std::size_t piece = look_up_piece(bytes, t);
  const auto channels = std::bit_cast<std::array<std::uint8_t, 4>>(color);
  for (std::size_t k = 0; k < 4; ++k) {
    // The table has a half added, to be truncated.
    const float exact =
        sum_terms(bytes.record_of(static_cast<int>(piece)) + k, bytes.terms, 4, t - bytes.starts[piece]) - 0.5F;
    if (math::abs(math::clamp(exact, 0.F, 255.F) - static_cast<float>(channels[k])) > 0.95F) return false;
  }
  return true;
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
    // A stop's own color may stand for its whole entry, unless an end or another stop needs that entry.
    const std::uint32_t own = bytes_at(bytes, start);
    const auto entry = entry_at(start);
    const bool is_free = piece > 0 && entry != entry_at(bytes.starts[piece - 1]) && entry != entry_at(1);
    const auto index = static_cast<float>(entry - colors.begin());
    const auto reaches = [&](float side) { return is_near(bytes, own, (index + side) / static_cast<float>(gaps)); };
    if (is_free && *entry != Palette::no_color && reaches(-0.5F) && reaches(0.5F)) *entry = own;
    if (is_steep || jumps || *entry != own)
      std::fill(entry_at(start - 0x1p-22F), entry_at((is_steep ? bytes.starts[piece + 1] : start) + 0x1p-22F) + 1,
                Palette::no_color);
  }
  return colors;
}

} // namespace lissom::detail
