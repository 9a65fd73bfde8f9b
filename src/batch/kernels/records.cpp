// Reading a track or a gradient from its records: on narrow levels, and for tables too large to pick from registers.
// Each step is a short loop of its own, because one long chain for each lane would leave the processor idle.
#include <lissom/batch/detail/palette.hpp>

#include "batch/kernels/access.hpp"
#include "batch/kernels/pieces.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

constexpr std::size_t record_block_size = 64;

/// A part of a block: where each element's record lies, and how far into that piece it is.
struct alignas(64) Places {
  std::uint32_t offsets[record_block_size];
  float x[record_block_size];
};

LISSOM_INLINE void count_pieces(const Table& table, const float* __restrict t, std::size_t count,
                                Places& __restrict places) {
  using V = Lanes<1>;
  const V pivots[] = {table.pivots[1], table.pivots[2], table.pivots[3]};
  const reg::Floats stride = reg::as_floats(reg::Ints(table.stride()));
  for (std::size_t i = 0; i < count; i += reg::width) {
    const V time = V::load(t + i);
    const auto start_at = [&](int k) { return math::keep_if(time >= pivots[k], pivots[k]); };
    const auto step_at = [&](int k) { return reg::as_ints(reg::keep_if((time >= pivots[k]).at[0], stride)); };
    store_offsets(places.offsets + i, step_at(0) + step_at(1) + step_at(2));
    (time - math::greater(math::greater(start_at(0), start_at(1)), start_at(2))).store(places.x + i);
  }
}

LISSOM_INLINE void look_up_pieces(const Table& shared, const float* __restrict t, std::size_t count,
                                  Places& __restrict places) {
  const Table table = shared; // Stores cannot change a copy.
  const auto stride = static_cast<std::uint32_t>(table.stride());
  for (std::size_t first = 0; first < count; first += reg::width) {
    for (std::size_t i = first; i < first + reg::width; ++i) {
      const std::size_t piece = look_up_piece(table, t[i]);
      places.offsets[i] = static_cast<std::uint32_t>(piece) * stride;
      places.x[i] = t[i] - table.starts[piece];
    }
  }
}

LISSOM_INLINE void find_places(const Table& table, const float* t, std::size_t count, Places& places) {
  if (picked_depth < counted_depth && table.depth <= counted_depth)
    count_pieces(table, t, count, places);
  else
    look_up_pieces(table, t, count, places);
}

/// Calls `use(i, records)` for the register of elements at each i.
template <class Use>
LISSOM_INLINE void for_each_color(const Table& table, const float* t, std::size_t count, const Use& use) {
  Places places;
  find_places(table, t, count, places);
  const auto sum_all = [&, records = table.records](int terms) {
    for (std::size_t i = 0; i < count; i += reg::width) {
      const auto term_at = [records, offsets = places.offsets + i](std::ptrdiff_t term) {
        return read_records(records + 4 * term, offsets);
      };
      use(i, sum_quads(term_at, terms, reg::repeat_in_records(reg::load(places.x + i))));
    }
  };
  if (table.terms == 2)
    sum_all(2);
  else
    sum_all(table.terms);
}

/// Calls `use` with a function that gives the numbers of the register of elements at an index.
template <class Use>
LISSOM_INLINE void with_numbers(const Table& table, const float* t, std::size_t count, const Use& use) {
  using V = Lanes<1>;
  const float* records = table.records;
  const V last = table.last;
  if (picked_depth < 0 && table.count == 1 && table.terms == 4) {
    static constexpr std::uint32_t first_record[reg::width] = {};
    FourTerms<V> only(records, first_record);
    return use([&](std::size_t i) { return with_last(V::load(t + i), only.sum(only.at[3], V::load(t + i)), last); });
  }
  Places places;
  find_places(table, t, count, places);
  use([&, terms = table.terms](std::size_t i) {
    return with_last(V::load(t + i), sum_records(records, terms, places.offsets + i, V::load(places.x + i)), last);
  });
}

template <class Access>
LISSOM_INLINE void write_numbers(const Table& table, const Destination& output, Block block, const float* t) {
  alignas(64) float values[record_block_size];
  const Members out = output_members(output.out);
  const bool is_direct =
      out.is_array() && !output.steps.has_ends && !output.steps.has_scale && block.count == block.padded();
  float* y = is_direct ? out.floats() + block.start : values;
  with_numbers(table, t, block.count, [&](const auto& numbers_at) {
    for (std::size_t i = 0; i < block.count; i += reg::width) numbers_at(i).store(y + i);
  });
  if (!is_direct) store_numbers<Access>(output, block, values);
}

LISSOM_INLINE void write_vectors(const Table& table, const Operand& out, Block block, const float* t) {
  alignas(64) float vectors[4 * record_block_size];
  const bool is_direct = out.is_contiguous() && block.count == block.padded();
  float* to = is_direct ? floats_to_write(out, block.start) : vectors;
  for_each_color(table, t, block.count,
                 [to](std::size_t i, const reg::Quads& records) { reg::store_records(to + 4 * i, records); });
  if (!is_direct)
    copy_strided(vectors, 4 * sizeof(float), bytes_to_write(out, block.start), out.stride,
                 out.format.channels * sizeof(float), block.count);
}

LISSOM_INLINE void write_bytes(const Table& bytes, const Operand& out, Block block, const float* t) {
  alignas(64) float words[record_block_size];
  for_each_color(bytes, t, block.count, [&words](std::size_t i, const reg::Quads& records) {
    reg::store(words + i, reg::pack_records(records));
  });
  store_words(words, out, block);
}

LISSOM_INLINE void write_from_palette(const Source& source, const Operand& out, Block block, const float* t) {
  const Palette palette = source.palette;
  alignas(64) std::uint32_t entries[record_block_size];
  for (std::size_t i = 0; i < block.count; i += reg::width)
    store_offsets(entries + i, reg::to_ints(palette.place_of(Lanes<1>::load(t + i)).at[0]));
  alignas(64) float words[record_block_size];
  const bool is_direct = out.format.order == rgba_order;
  const Members to = is_direct ? members_at(address_of(out, block.start), out.stride) : array_members(words);
  for (std::size_t i = 0; i < block.count; ++i) {
    std::uint32_t word = palette.colors[entries[i]];
    if (word == Palette::no_color) [[unlikely]]
      word = bytes_at(*source.bytes, t[i]);
    std::memcpy(to.at(i), &word, sizeof word);
  }
  if (!is_direct) store_words(words, out, block);
}

template <class Access>
LISSOM_KERNEL void write_part(const Source& source, const Destination& output, std::size_t start, std::size_t count,
                              const float* t) {
  const Block block{start, count};
  if (output.route == Destination::Route::numbers)
    write_numbers<Access>(*source.tables[0], output, block, t);
  else if (output.route == Destination::Route::vectors)
    write_vectors(*source.tables[0], output.out, block, t);
  else if (source.palette.colors != nullptr)
    write_from_palette(source, output.out, block, t);
  else
    write_bytes(*source.bytes, output.out, block, t);
}

} // namespace

LISSOM_KERNEL void write_from_records(const Source& source, const Destination& output, std::size_t start,
                                      std::size_t count, const float* t, bool is_contiguous) {
  const auto write = is_contiguous ? write_part<ContiguousAccess> : write_part<StridedAccess>;
  if (count <= record_block_size) return write(source, output, start, count, t);
  for_each_block<record_block_size>(
      count, [&](Block part) { write(source, output, start + part.start, part.count, t + part.start); });
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
