// The one table form: polynomial pieces, laid out for SIMD. Lut, Keyframes and Gradient are all tables.
#pragma once

#include <lissom/core/detail/dual.hpp>
#include <lissom/core/detail/math.hpp>
#include <lissom/curve/wrap.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>

namespace lissom::detail {

inline constexpr int most_terms = 8;

/// Tables of up to this many pieces also have a layout that fits vector registers.
inline constexpr int register_pieces = 32;

/// The depth of the largest such table, and one that stands for all greater depths.
inline constexpr int register_depth = 5;
inline constexpr int deep = 6;

/// The head of a table on [0, 1]: just under least_input, as clamp_unit has it.
inline constexpr float unit_head = 0x1.fffffep-25F;

/// A polynomial in t - start, from the constant up. It holds until the next piece starts.
struct Piece {
  float start = 0;
  float terms[most_terms]{};
};

class TableOwner;

/// The node at which the path to a leaf last went right, which holds the start of the leaf's piece. It is node 0 for
/// the first piece.
LISSOM_INLINE constexpr int last_right_turn(int leaf) {
  return leaf >> (std::countr_zero(static_cast<unsigned>(leaf)) + 1);
}

/// A view of a table. Coefficient `row` of a piece is its term `row / channels` in channel `row % channels`.
struct Table {
  const float* pivots = nullptr;     // The pieces' starts as a search tree: node n has children 2n and 2n + 1.
  const float* columns = nullptr;    // [row][register_pieces], for kernels that pick from registers.
  const float* records = nullptr;    // [piece][stride()], for everything else.
  const TableOwner* owner = nullptr; // Null for a Lut.

  // Tracks and gradients have these too, to find the piece of a t in [0, 1] without a search; see cells.hpp. A track of
  // numbers has one more start and record than pieces: those of its `last`, at 1.
  const std::int32_t* cells = nullptr;
  const float* starts = nullptr; // Of each piece, and then 2.

  int count = 1; // Of pieces.
  int depth = 0; // Of the search tree.
  int terms = 1;
  int channels = 1;

  float low = 0;
  float high = 1;
  float head = 0; // Inputs up to this one give `first`, and those from `high` on give `last`.
  float first = 0;
  float last = 0;
  float max_error = 0;

  bool even = true;     // 2^depth pieces of one width on [0, 1], which need no search. It gives `first` at 0.
  bool stepped = false; // Every piece is constant.
  bool needs_wrap = false;
  bool needs_wide_time = false; // Rounding a double time to float first would lose digits that matter.
  Wrap before = Wrap::clamp;
  Wrap after = Wrap::clamp;

  // For a table with cells.
  unsigned char form = 0;    // See form_of.
  bool sums_to_last = false; // It is one piece, whose sum at 1 is exactly `last`.

  [[nodiscard]] constexpr int rows() const { return terms * channels; }
  /// The rows, padded to whole groups of four.
  [[nodiscard]] constexpr int stride() const { return (rows() + 3) & ~3; }
  [[nodiscard]] constexpr int node_of(int piece) const { return last_right_turn(piece + (1 << depth)); }
  [[nodiscard]] constexpr float start_of(int piece) const { return pivots[node_of(piece)]; }
  [[nodiscard]] constexpr const float* record_of(int piece) const { return records + std::ptrdiff_t{piece} * stride(); }
};

/// Kernels load whole registers of pivots, so there are never fewer than this.
constexpr std::size_t pivot_count(std::size_t pieces) {
  return math::greater<std::size_t>(register_pieces, std::bit_ceil(pieces));
}

/// Fills the arrays of a table whose count, terms, channels and high are set. Each piece is `channels` Pieces.
constexpr void lay_out(Table& table, const Piece* pieces, float* pivots, float* columns, float* records) {
  table.depth = static_cast<int>(std::bit_width(static_cast<unsigned>(table.count - 1)));
  table.low = pieces->start;
  table.even =
      table.high == 1 && table.count == 1 << table.depth && (table.head > 0 || pieces->terms[0] == table.first);
  table.stepped = table.count > 1;
  // No input passes a node that no piece takes.
  for (std::size_t node = 0; node < pivot_count(static_cast<std::size_t>(table.count)); ++node)
    pivots[node] = static_cast<float>(math::largest_float);

  for (int index = 0; index < table.count; ++index) {
    const Piece* channels = pieces + std::ptrdiff_t{index} * table.channels;
    pivots[table.node_of(index)] = channels->start;
    if (channels->start * static_cast<float>(table.count) != static_cast<float>(index)) table.even = false;
    for (int row = 0; row < table.rows(); ++row) {
      const int term = row / table.channels;
      const float coefficient = channels[row % table.channels].terms[term];
      records[index * table.stride() + row] = coefficient;
      if (table.count <= register_pieces) columns[row * register_pieces + index] = coefficient;
      if (term > 0 && coefficient != 0) table.stepped = false;
    }
  }
}

/// The piece that holds t, with no branch that depends on t.
template <Real T> LISSOM_INLINE constexpr int search_pieces(const Table& table, T t, T& start) {
  int node = 1;
  for (int level = 0; level < table.depth; ++level) node = 2 * node + (t >= static_cast<T>(table.pivots[node]));
  start = static_cast<T>(table.pivots[last_right_turn(node)]);
  return node - (1 << table.depth);
}

/// The piece that holds a t in [low, high), which an even table need not search for.
template <Real T> LISSOM_INLINE constexpr int piece_at(const Table& table, T t, T& start) {
  if (!table.even) return search_pieces(table, t, start);
  const int piece = static_cast<int>(t * static_cast<T>(table.count));
  start = static_cast<T>(piece) * math::power_of_two(static_cast<T>(-table.depth));
  return piece;
}

/// Sums `count` terms that lie `step` apart.
template <class V> LISSOM_INLINE constexpr V sum_terms(const float* terms, int count, int step, V x) {
  V sum = V(terms[std::ptrdiff_t{count - 1} * step]);
  for (std::ptrdiff_t term = count - 2; term >= 0; --term) sum = sum * x + V(terms[term * step]);
  return sum;
}

/// A table of one channel at any t, after any wrapping.
template <class V> LISSOM_INLINE constexpr V read_table(const Table& table, V t) {
  if constexpr (math::is_dual<V>) {
    double start = 0;
    const int piece = piece_at(table, math::lesser(t.value, table.high - 1e-12), start);
    return {read_table(table, t.value), sum_terms(table.record_of(piece), table.terms, 1, t - V(start)).slope};
  } else {
    if (t >= V(table.high)) return V(table.last);
    if (!(t > V(table.head))) return V(table.first);
    V start = 0;
    const int piece = piece_at(table, t, start);
    return sum_terms(table.record_of(piece), table.terms, 1, t - start);
  }
}

/// Brings a time outside [low, high] back inside, where the wrap on that side asks for it. NaN is 0.
template <class V> LISSOM_INLINE constexpr V wrap_time(V t, V low, V high, Wrap before, Wrap after) {
  t = math::or_zero(t);
  const auto wrapped = [&](Wrap wrap) {
    if (wrap == Wrap::clamp) return t;
    const V length = math::greater(high - low, V(math::least_normal<V>));
    const V period = wrap == Wrap::loop ? length : length + length;
    const V farthest = math::lesser(period, V(1)) * V(1e30);
    const V since = math::clamp(math::clamp(t, V(-1e37), V(1e37)) - low, -farthest, farthest);
    // A time that misses a loop's end by its rounding alone starts the next one.
    const V cycles = since / period;
    const V slack = math::lesser(math::abs(cycles) * V(4 * math::rounding_unit<V>), V(0.01));
    const V phase = math::clamp(math::neg_mul_add(math::floor(cycles + slack), period, since), V(0), period);
    return math::lesser(low + (wrap == Wrap::loop ? phase : math::lesser(phase, period - phase)), high);
  };
  V inside = t;
  if (math::any(t < low)) inside = math::select(t < low, wrapped(before), inside);
  if (math::any(t > high)) inside = math::select(t > high, wrapped(after), inside);
  return inside;
}

/// A table of one channel at any t.
LISSOM_INLINE constexpr float sample_table(const Table& table, float t) {
  t = table.needs_wrap ? wrap_time(t, table.low, table.high, table.before, table.after) : math::or_zero(t);
  return read_table(table, t);
}

} // namespace lissom::detail
