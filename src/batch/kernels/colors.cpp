// The loops that take a table of four channels to memory: as bytes, as vectors of floats, or as planes.
#include "batch/kernels/colors.hpp"

#include <lissom/batch/detail/effect.hpp>

#include "batch/kernels/columns.hpp"
#include "batch/kernels/palettes.hpp"
#include "batch/kernels/records.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

constexpr int linear_terms = least_terms(4);

/// A register of colors, as columns give them.
struct AsPlanes {
  reg::Quads quads;

  [[nodiscard]] LISSOM_INLINE reg::Quads planes() const { return quads; }
  [[nodiscard]] LISSOM_INLINE reg::Quads records() const { return reg::transpose(quads); }
  [[nodiscard]] LISSOM_INLINE reg::Floats bytes() const { return reg::pack_planes(quads); }
};

/// And as records do.
struct AsRecords {
  reg::Quads quads;

  [[nodiscard]] LISSOM_INLINE reg::Quads planes() const { return reg::transpose(quads); }
  [[nodiscard]] LISSOM_INLINE reg::Quads records() const { return quads; }
  [[nodiscard]] LISSOM_INLINE reg::Floats bytes() const { return reg::pack_records(quads); }
};

/// Lines get a loop of their own, whose rows stay in registers as far as they fit.
template <class Access, int Depth, bool IsLinear, class Use>
LISSOM_KERNEL void for_each_picked(const Table& table, const float* t, std::size_t count, Use use) {
  PiecePicker<Depth> picker(table);
  const float* columns = table.columns;
  const int terms = IsLinear ? linear_terms : table.terms;
  for_each_register<Access>(count, [&](Access access) {
    Spot<Register> spot = picker.find(Register::load(t + access.first));
    const auto term_at = [&](std::ptrdiff_t term) {
      const auto channel = [&](int k) {
        return reg::pick<1 << Depth>(columns + (4 * term + k) * register_pieces, spot.piece[0]);
      };
      return reg::Quads{{channel(0), channel(1), channel(2), channel(3)}};
    };
    use(access, AsPlanes{sum_quads(term_at, terms, in_each_plane(spot.x.at[0]))});
  });
}

template <class Access, class Use>
LISSOM_KERNEL void for_each_loaded(const Table& table, const float* t, std::size_t count, Use use) {
  for_each_record<Access, linear_terms>(
      table, t, count, [&](Access access, const reg::Quads& records) { use(access, AsRecords{records}); });
}

/// Calls `use(access, colors)` as for_each_register would, for a table that is not left to AVX2.
template <class Access, int Depth = least_picked_depth, class Use>
LISSOM_INLINE void for_each_color(const Table& table, const float* t, std::size_t count, Use use) {
  if constexpr (Depth <= picked_color_depth) {
    if (table.depth > Depth) return for_each_color<Access, Depth + 1>(table, t, count, use);
    if (table.terms == linear_terms) return for_each_picked<Access, Depth, true>(table, t, count, use);
    for_each_picked<Access, Depth, false>(table, t, count, use);
  } else if constexpr (!leaves_records_to_avx2) {
    for_each_loaded<Access>(table, t, count, use);
  }
}

LISSOM_KERNEL void sum_vectors(const Table& table, const float* t, std::size_t count, Members out) {
  for_each_color<StridedAccess>(table, t, count, [out](StridedAccess access, const auto& colors) {
    char* place = out.at(access.first);
    if (reg::width > 8 && out.stride == 4 * sizeof(float))
      reg::store_records(reinterpret_cast<float*>(place), colors.records());
    else
      reg::store_records(place, out.stride, colors.records());
  });
}

/// The kernels from here on write the bits of Rgba8s, for at least a register of elements.
template <class Access>
LISSOM_INLINE void sum_bytes(const Source& source, const float* t, std::size_t count, Members out) {
  for_each_color<Access>(*source.bytes, t, count,
                         [out](Access access, const auto& colors) { access.store(out, register_of(colors.bytes())); });
}

LISSOM_KERNEL void look_up_bytes(const Source& source, const float* t, std::size_t count, Members out) {
  std::uint32_t entries[block_size];
  find_entries(source.palette, t, count, entries);
  if (source.palette.has_holes)
    write_entries<true>(source, entries, t, count, out);
  else
    write_entries<false>(source, entries, t, count, out);
}

LISSOM_INLINE void read_bytes(const Source& source, const float* t, std::size_t count, Members out) {
  if (reads_palette(source)) return look_up_bytes(source, t, count, out);
  if (source.bytes == nullptr) [[unlikely]] // It is too bright for a table of bytes.
    return write_each_color(source, t, count, out);
  if (out.is_array()) return sum_bytes<ContiguousAccess>(source, t, count, out);
  sum_bytes<StridedAccess>(source, t, count, out);
}

LISSOM_KERNEL void write_bytes_by_way_of_scratch(const Source& source, const Operand& out, std::size_t start,
                                                 std::size_t count, const float* t, float* spare) {
  const Block block{start, count};
  read_bytes(source, t, block.padded(), array_members(spare));
  store_words(spare, out, block);
}

} // namespace

LISSOM_KERNEL void write_each_color(const Source& source, const float* t, std::size_t count, Members out) {
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint32_t word = bytes_at(source, t[i]);
    std::memcpy(out.at(i), &word, sizeof word);
  }
}

LISSOM_KERNEL void read_planes(const Table& table, const float* t, std::size_t count, float* planes) {
  const std::size_t padded = Block{0, count}.padded();
  if constexpr (leaves_records_to_avx2)
    if (table.depth > picked_color_depth) return avx2::read_planes(table, t, padded, planes);
  for_each_color<ContiguousAccess>(table, t, padded, [planes](ContiguousAccess access, const auto& colors) {
    store_planes(planes + access.first, colors.planes());
  });
}

LISSOM_KERNEL void write_vectors(const Table& table, const Operand& out, std::size_t start, std::size_t count,
                                 const float* t, float* spare) {
  if constexpr (leaves_records_to_avx2)
    if (table.depth > picked_color_depth) return avx2::write_vectors(table, out, start, count, t, spare);
  const Members to = members_in(out).from(start);
  if (count >= reg::width && out.format.channels == 4) return sum_vectors(table, t, count, to);
  constexpr std::size_t record_bytes = 4 * sizeof(float);
  for_each_block<wide_block_size>(count, [&](Block part) {
    sum_vectors(table, t + part.start, part.padded(), members_at(spare, record_bytes));
    copy_strided(spare, record_bytes, to.at(part.start), to.stride, out.format.channels * sizeof(float), part.count);
  });
}

LISSOM_KERNEL void write_bytes(const Source& source, const Operand& out, std::size_t start, std::size_t count,
                               const float* t, float* spare) {
  if constexpr (leaves_records_to_avx2)
    if (source.bytes != nullptr && source.bytes->depth > picked_color_depth)
      return avx2::write_bytes(source, out, start, count, t, spare);
  if (count < reg::width || out.format.order != rgba_order) [[unlikely]]
    return write_bytes_by_way_of_scratch(source, out, start, count, t, spare);
  read_bytes(source, t, count, members_in(out).from(start));
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
