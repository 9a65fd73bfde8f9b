// The curve stage for tables: Lut and Keyframes.
#include "batch/kernels/pieces.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

using TableKernel = void (*)(const Table&, const float*, float*, std::size_t);

// The compiler cannot vectorize these loops on the scalar level, and there a conditional is quicker than a select.
#if LISSOM_LEVEL == LISSOM_SCALAR
LISSOM_INLINE Lanes<1> clamped(Lanes<1> t, float low, float high) { return math::clamp(t.at[0], low, high); }
LISSOM_INLINE Lanes<1> into_unit(Lanes<1> t) { return clamped(t, 0, 1 - 0x1p-24F); }
LISSOM_INLINE Lanes<1> with_ends(Lanes<1> t, Lanes<1> y, float head, const Table& table) {
  if (!(t.at[0] > head)) return table.first;
  return t.at[0] < table.high ? y.at[0] : table.last;
}
#else
template <class V> LISSOM_INLINE V clamped(V t, float low, float high) { return math::clamp(t, V(low), V(high)); }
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

LISSOM_KERNEL void wrap_times(const Table& table, const float* t, float* out, std::size_t count) {
  for_each_vector<short_unroll>(count, [&]<class Vector>(Vector vector) {
    using V = typename Vector::V;
    wrap_time(vector.load(t), V(table.low), V(table.high), table.before, table.after).store(out + vector.index);
  });
}

/// Even tables that are read from records differ only in their count.
template <int Depth> constexpr TableKernel even_kernel = ease_pieces<(in_registers<Depth> ? Depth : deep), true>;

/// By whether the table is even, and by its depth. With two pieces, one comparison is quicker than dividing evenly.
constexpr TableKernel table_kernels[2][deep + 1] = {
    {ease_pieces<0, false>, ease_pieces<1, false>, ease_pieces<2, false>, ease_pieces<3, false>, ease_pieces<4, false>,
     ease_pieces<5, false>, ease_pieces<deep, false>},
    {even_kernel<0>, ease_pieces<1, false>, even_kernel<2>, even_kernel<3>, even_kernel<4>, even_kernel<5>,
     even_kernel<deep>}};

LISSOM_KERNEL void ease_wrapped(TableKernel kernel, const Table& table, const float* t, float* out, std::size_t count) {
  alignas(64) float wrapped[half_block_size];
  for_each_block<half_block_size>(count, [&](Block block) {
    wrap_times(table, t + block.start, wrapped, block.count);
    kernel(table, wrapped, out + block.start, block.count);
  });
}

} // namespace

LISSOM_KERNEL void ease_table(CurveRef curve, const float* t, float* out, std::size_t count) {
  const Table& table = *static_cast<const Table*>(curve.object);
  const TableKernel kernel = table_kernels[table.even][math::lesser(table.depth, deep)];
  if (table.needs_wrap) return ease_wrapped(kernel, table, t, out, count);
  kernel(table, t, out, count);
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
