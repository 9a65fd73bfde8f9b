// The curve stage for tables: Lut, Keyframes and Gradient. Each lane finds its piece, and sums that piece's terms.
#include "batch/kernels/stages.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

/// The depth of the largest table that has columns.
constexpr int register_depth = 5;
/// Stands for all greater depths.
constexpr int deep = 6;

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

template <int Depth> constexpr bool in_registers = Depth <= register_depth && 1 << Depth <= reg::quick_picks;

template <int Depth, class V> LISSOM_INLINE V sum_curve(const Table& table, const Spot<V>& spot) {
  if constexpr (in_registers<Depth>) {
    const float* row = table.columns + std::ptrdiff_t{table.terms - 1} * register_pieces;
    V sum = spot.template pick<1 << Depth>(row);
    while (row != table.columns) {
      row -= register_pieces;
      sum = math::mul_add(sum, spot.x, spot.template pick<1 << Depth>(row));
    }
    return sum;
  } else {
    // The padding in a record is zeros, which change no bit of the sum.
    const RecordReader<V> reader(table, spot);
    const auto continue_sum = [&](V sum, const Four<V>& terms) {
      sum = math::mul_add(sum, spot.x, terms.at[2]);
      sum = math::mul_add(sum, spot.x, terms.at[1]);
      return math::mul_add(sum, spot.x, terms.at[0]);
    };
    const Four<V> high = reader.read(table.records + table.stride() - 4);
    const V sum = continue_sum(high.at[3], high);
    if (table.terms <= 4) return sum;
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

// The compiler cannot vectorize these loops on the scalar level, and there a conditional is quicker than a select.
#if LISSOM_LEVEL == LISSOM_SCALAR
LISSOM_INLINE Lanes<1> clamped(Lanes<1> t, float low, float high) { return math::clamp(t.at[0], low, high); }
LISSOM_INLINE Lanes<1> clamped_unit(Lanes<1> t) { return math::clamp_unit(t.at[0]); }
LISSOM_INLINE Lanes<1> into_unit(Lanes<1> t) { return clamped(t, 0, 1 - 0x1p-24F); }
LISSOM_INLINE Lanes<1> with_ends(Lanes<1> t, Lanes<1> y, float head, const Table& table) {
  if (!(t.at[0] > head)) return table.first;
  return t.at[0] < table.high ? y.at[0] : table.last;
}
#else
template <class V> LISSOM_INLINE V clamped(V t, float low, float high) { return math::clamp(t, V(low), V(high)); }
template <class V> LISSOM_INLINE V clamped_unit(V t) { return math::clamp_unit(t); }
template <class V> LISSOM_INLINE V into_unit(V t) {
  return V::make([&](std::size_t k) { return reg::into_unit(t.at[k]); });
}
template <class V> LISSOM_INLINE V with_ends(V t, V y, float head, const Table& table) {
  return math::select(t > V(head), math::select(t < V(table.high), y, V(table.last)), V(table.first));
}
#endif

template <int Depth, bool Even>
LISSOM_KERNEL void ease_pieces(const Table& shared, const float* t, float* out, std::size_t count) {
  const Table table = shared; // Stores to `out` cannot change a copy.
  // Holding t through the sum would spill registers. This hides from the compiler that it loads the same t again.
  const float* volatile hidden = t;
  const float* reload = hidden;
  const float head = Even ? math::greater(table.head, 0.F) : table.head;
  constexpr bool has_registers_to_spare = in_registers<Depth> && (Even || reg::width == 16);
  constexpr std::size_t unroll = has_registers_to_spare ? long_unroll : short_unroll;
  for_each_vector<unroll>(count, [&]<class Vector>(Vector vector) {
    using V = typename Vector::V;
    // Lanes outside the table are replaced below. Until then they must stay in bounds, and finite.
    const V y = sum_curve<Depth>(table, Even ? divide_evenly<Depth>(table, into_unit(vector.load(t)))
                                             : search<Depth>(table, clamped(vector.load(t), head, table.high)));
    const V time = vector.load(reload);
    vector.store(out, with_ends(time, y, head, table));
  });
}

/// Writes packed bytes if it `Packs`, and otherwise four planes.
template <int Depth, bool Packs>
LISSOM_KERNEL void sample_pieces(const Table& shared, const float* t, float* out, std::size_t count) {
  const Table table = shared;
  const auto with_terms = [&](int terms) {
    for_each_vector<short_unroll>(count, [&](auto vector) {
      const auto color = sum_color<Depth>(table, terms, search<Depth>(table, clamped_unit(vector.load(t))));
      if constexpr (Packs)
        vector.store(out, pack_colors(color.at[0], color.at[1], color.at[2], color.at[3]));
      else
        for (std::size_t channel = 0; channel < 4; ++channel)
          color.at[channel].store(out + channel * block_size + vector.index);
    });
  };
  // The commonest gradient gets a loop with nothing left to decide.
  constexpr bool is_common = Packs && (Depth == 2 || Depth == 3);
  if (is_common && table.terms == 2)
    with_terms(2);
  else
    with_terms(table.terms);
}

LISSOM_KERNEL void wrap_times(const Table& table, const float* t, float* out, std::size_t count) {
  for_each_vector<short_unroll>(count, [&]<class Vector>(Vector vector) {
    using V = typename Vector::V;
    wrap_time(vector.load(t), V(table.low), V(table.high), table.before, table.after).store(out + vector.index);
  });
}

using TableKernel = void (*)(const Table&, const float*, float*, std::size_t);

/// Even tables that are read from records differ only in their count.
template <int Depth> constexpr TableKernel even_kernel = ease_pieces<(in_registers<Depth> ? Depth : deep), true>;

/// By whether the table is even, and by its depth. With two pieces, one comparison is quicker than dividing evenly.
constexpr TableKernel curve_kernels[2][deep + 1] = {
    {ease_pieces<0, false>, ease_pieces<1, false>, ease_pieces<2, false>, ease_pieces<3, false>, ease_pieces<4, false>,
     ease_pieces<5, false>, ease_pieces<deep, false>},
    {even_kernel<0>, ease_pieces<1, false>, even_kernel<2>, even_kernel<3>, even_kernel<4>, even_kernel<5>,
     even_kernel<deep>}};

template <bool Packs>
constexpr TableKernel gradient_kernels[deep + 1] = {
    sample_pieces<0, Packs>, sample_pieces<1, Packs>, sample_pieces<2, Packs>,   sample_pieces<3, Packs>,
    sample_pieces<4, Packs>, sample_pieces<5, Packs>, sample_pieces<deep, Packs>};

LISSOM_KERNEL void ease_wrapped(TableKernel kernel, const Table& table, const float* t, float* out, std::size_t count) {
  Scratch wrapped;
  for_each_block(count, [&](Block block) {
    wrap_times(table, t + block.start, wrapped, block.count);
    kernel(table, wrapped, out + block.start, block.count);
  });
}

} // namespace

LISSOM_KERNEL void ease_table(CurveRef curve, const float* t, float* out, std::size_t count) {
  const Table& table = *static_cast<const Table*>(curve.object);
  const TableKernel kernel = curve_kernels[table.even][math::lesser(table.depth, deep)];
  if (table.needs_wrap) return ease_wrapped(kernel, table, t, out, count);
  kernel(table, t, out, count);
}

void sample_planes(const Table& gradient, const float* t, float* planes, std::size_t count) {
  gradient_kernels<false>[math::lesser(gradient.depth, deep)](gradient, t, planes, count);
}

void sample_bytes(const Table& byte_table, const float* t, float* rgba8, std::size_t count) {
  gradient_kernels<true>[math::lesser(byte_table.depth, deep)](byte_table, t, rgba8, count);
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
