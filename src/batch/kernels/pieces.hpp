// Reading a table: each lane finds its piece, and sums that piece's terms.
#pragma once

#include "batch/kernels/stages.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {

/// The depth of the largest table that has columns.
inline constexpr int register_depth = 5;
/// Stands for all greater depths.
inline constexpr int deep = 6;

using TableKernel = void (*)(const Table&, const float*, float*, std::size_t);

/// Where each lane's t lies in a table.
template <class V> struct Spot {
  reg::Ints piece[V::registers];
  V x; // From the piece's start.

  template <int Size> [[nodiscard]] LISSOM_INLINE V pick(const float* row) const {
    return V::make([&](std::size_t k) { return reg::pick<Size>(row, piece[k]); });
  }
};

template <int Depth, class V> LISSOM_INLINE Spot<V> divide_evenly(const Table& table, V t) {
  Spot<V> spot{{}, t};
  if constexpr (Depth > 0) {
    const auto count = static_cast<float>(Depth == deep ? table.count : 1 << Depth);
    const V scaled = t * V(count);
    for (std::size_t k = 0; k < V::registers; ++k) spot.piece[k] = reg::to_ints(scaled.at[k]);
    spot.x = math::neg_mul_add(V::make([&](std::size_t k) { return reg::to_floats(spot.piece[k]); }), V(1 / count), t);
  }
  return spot;
}

/// Walks down the tree of pivots. The last pivot that t has passed is its piece's start.
template <int Depth, class V> LISSOM_INLINE Spot<V> search(const Table& table, V t) {
  Spot<V> spot;
  if constexpr (V::width == 1) { // The compiler would turn the selects below into branches.
    float start = 0;
    spot.piece[0] = search_pieces(table, t.at[0], start);
    spot.x = t - V(start);
    return spot;
  }
  for (reg::Ints& piece : spot.piece) piece = reg::Ints(0);
  V start = V(table.low);
  const auto descend = [&](V pivot) {
    const auto passed = t >= pivot;
    start = math::select(passed, pivot, start);
    for (std::size_t k = 0; k < V::registers; ++k)
      spot.piece[k] = reg::count_if(passed.at[k], spot.piece[k] + spot.piece[k]);
  };
  constexpr int levels_in_registers = math::lesser(Depth, register_depth);
  [&]<int... Level>(std::integer_sequence<int, Level...>) {
    (descend(spot.template pick<1 << Level>(table.pivots + (1 << Level))), ...);
  }(std::make_integer_sequence<int, levels_in_registers>{});
  [[maybe_unused]] constexpr int any_size = 1 << 30;
  if constexpr (Depth == deep)
    for (int level = register_depth; level < table.depth; ++level)
      descend(spot.template pick<any_size>(table.pivots + (std::size_t{1} << level)));
  spot.x = t - start;
  return spot;
}

template <class V> struct Four {
  V at[4];
};

/// Reads four rows at a time from the records, for tables too large to pick from registers.
template <class V> class RecordReader {
public:
  LISSOM_INLINE RecordReader(const Table& table, const Spot<V>& spot) {
    for (std::size_t k = 0; k < V::registers; ++k) {
      const reg::Indices offsets(
          reg::to_ints(reg::to_floats(spot.piece[k]) * reg::Floats(static_cast<float>(table.stride()))));
      std::memcpy(offsets_[k], offsets.at, sizeof offsets.at);
    }
  }

  [[nodiscard]] LISSOM_INLINE Four<V> read(const float* rows) const {
    Four<V> four;
    for (std::size_t k = 0; k < V::registers; ++k) {
      const reg::Quads quads = reg::load_quads([&](std::size_t lane) { return rows + offsets_[k][lane]; });
      for (std::size_t row = 0; row < 4; ++row) four.at[row].at[k] = quads.at[row];
    }
    return four;
  }

private:
  std::uint32_t offsets_[V::registers][reg::width];
};

template <int Depth> inline constexpr bool in_registers = Depth <= register_depth && 1 << Depth <= reg::quick_picks;

template <int Depth, class V> LISSOM_INLINE V sum_curve(const Table& table, int terms, const Spot<V>& spot) {
  if constexpr (in_registers<Depth>) {
    const auto row = [&](std::ptrdiff_t term) {
      return spot.template pick<1 << Depth>(table.columns + term * register_pieces);
    };
    V sum = row(terms - 1);
    for (int term = terms - 2; term >= 0; --term) sum = math::mul_add(sum, spot.x, row(term));
    return sum;
  } else {
    // The padding in a record is zeros, which change no bit of the sum.
    const RecordReader<V> reader(table, spot);
    const auto continue_sum = [&](V sum, const Four<V>& four) {
      sum = math::mul_add(sum, spot.x, four.at[2]);
      sum = math::mul_add(sum, spot.x, four.at[1]);
      return math::mul_add(sum, spot.x, four.at[0]);
    };
    const Four<V> high = reader.read(table.records + (terms <= 4 ? 0 : 4));
    const V sum = continue_sum(high.at[3], high);
    if (terms <= 4) return sum;
    const Four<V> low = reader.read(table.records);
    return continue_sum(math::mul_add(sum, spot.x, low.at[3]), low);
  }
}

template <int Depth, class V> LISSOM_INLINE Four<V> sum_color(const Table& table, int terms, const Spot<V>& spot) {
  const auto sum = [&](const auto& read_term) {
    Four<V> color = read_term(terms - 1);
    for (int term = terms - 2; term >= 0; --term) {
      const Four<V> next = read_term(term);
      for (std::size_t channel = 0; channel < 4; ++channel)
        color.at[channel] = math::mul_add(color.at[channel], spot.x, next.at[channel]);
    }
    return color;
  };
  if constexpr (in_registers<Depth>) {
    return sum([&](std::ptrdiff_t term) {
      const auto row = [&](int channel) {
        return spot.template pick<1 << Depth>(table.columns + (4 * term + channel) * register_pieces);
      };
      return Four<V>{{row(0), row(1), row(2), row(3)}};
    });
  } else {
    const RecordReader<V> reader(table, spot);
    return sum([&](std::ptrdiff_t term) { return reader.read(table.records + 4 * term); });
  }
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
