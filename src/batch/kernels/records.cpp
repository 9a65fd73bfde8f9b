// Reading a track or a gradient from its records: on narrow levels, and for tables too large to pick from registers.
// Each step is a short loop of its own, because one long chain for each lane would leave the processor idle.
#include <lissom/batch/detail/palette.hpp>

#include "batch/kernels/ends.hpp"
#include "batch/kernels/records.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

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
  const std::size_t padded = Block{0, count}.padded();
  for (std::size_t i = 0; i < padded; i += reg::width)
    store_offsets(places.offsets + i, cell_of(table, reg::as_ints(reg::load(t + i) + reg::Floats(1.F))));
  for (std::size_t first = 0; first < padded; first += reg::width) {
    for (std::size_t lane = 0; lane < reg::width; ++lane) {
      const std::size_t i = first + lane;
      std::uint32_t bits = 0;
      std::memcpy(&bits, t + i, sizeof bits);
      const std::size_t piece = piece_in_cell(table, places.offsets[i], bits);
      places.offsets[i] = static_cast<std::uint32_t>(piece) * stride;
      std::memcpy(places.x + i, table.starts + piece, sizeof(float));
    }
  }
  for (std::size_t i = 0; i < count; i += reg::width)
    reg::store(places.x + i, reg::load(t + i) - reg::load(places.x + i));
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
  const auto sum_with = [&](int terms) {
    use([&, terms](std::size_t i) {
      return with_last(V::load(t + i), sum_records(records, terms, places.offsets + i, V::load(places.x + i)), last);
    });
  };
  // Where all tables come this way, the usual ones get a loop of their own.
  if (picked_depth < 0 && table.terms == 4)
    sum_with(4);
  else
    sum_with(table.terms);
}

} // namespace

LISSOM_KERNEL void read_numbers(const Table& table, const float* t, std::size_t count, Members out,
                                const Members* scale) {
  const bool scales = scale != nullptr;
  const Members by = scales ? Members{scale->first, scale->stride} : out;
  with_numbers(table, t, count, [&](const auto& numbers_at) {
    const auto write_all = [&](bool multiplies) {
      for_each_access<StridedAccessOf<1>>({0, count}, [&](auto access) {
        Lanes<1> y = numbers_at(access.first);
        access.store(out, multiplies ? y * access.load(by) : y);
      });
    };
    // The compiler vectorizes the scalar level's loop only if there is no branch in it.
    if (reg::width == 1 && scales)
      write_all(true);
    else if (reg::width == 1)
      write_all(false);
    else
      write_all(scales);
  });
}

LISSOM_KERNEL void read_planes(const Table& table, const float* t, std::size_t count, float* planes) {
  for_each_color(table, t, count, [planes](std::size_t i, const reg::Quads& records) {
    store_planes(planes + i, reg::transpose(records));
  });
}

LISSOM_KERNEL void write_vectors(const Source& source, const Destination& output, std::size_t start, std::size_t count,
                                 const float* t) {
  const Block block{start, count};
  for_each_color(*source.tables[0], t, block.count, [&](std::size_t i, const reg::Quads& records) {
    const std::size_t lanes = math::lesser(count - i, reg::width);
    if (lanes < reg::width || output.channels() < 4)
      return store_some_records(output.out, block.start + i, lanes, QuadsOf<Lanes<1>>{records});
    char* place = bytes_to_write(output.out, block.start + i);
    reg::store_records(place, output.out.stride, records);
  });
}

LISSOM_KERNEL void write_bytes(const Source& source, const Destination& output, std::size_t start, std::size_t count,
                               const float* t) {
  const Block block{start, count};
  alignas(64) float words[record_block_size];
  if (source.bytes != nullptr) {
    for_each_color(*source.bytes, t, block.count, [&words](std::size_t i, const reg::Quads& records) {
      reg::store(words + i, reg::pack_records(records));
    });
  } else {
    for (std::size_t i = 0; i < block.padded(); ++i) {
      const std::uint32_t word = bytes_at(*source.tables[0], nullptr, t[i]);
      std::memcpy(words + i, &word, sizeof word);
    }
  }
  store_words(words, output.out, block);
}

LISSOM_KERNEL void write_from_palette(const Source& source, const Destination& output, std::size_t start,
                                      std::size_t count, const float* t) {
  const Block block{start, count};
  const Operand& out = output.out;
  const Palette palette = source.palette;
  alignas(64) std::uint32_t entries[record_block_size];
  for (std::size_t i = 0; i < block.count; i += reg::width)
    store_offsets(entries + i, palette.entry_of(reg::as_ints(reg::load(t + i) + reg::Floats(1.F))));
  alignas(64) float words[record_block_size];
  const bool is_direct = out.format.order == rgba_order;
  const Members to = is_direct ? members_at(address_of(out, block.start), out.stride) : array_members(words);
  for (std::size_t i = 0; i < block.count; ++i) {
    std::uint32_t word = palette.colors[entries[i]];
    if (word == Palette::no_color) [[unlikely]]
      word = bytes_at(*source.tables[0], source.bytes, t[i]);
    std::memcpy(to.at(i), &word, sizeof word);
  }
  if (!is_direct) store_words(words, out, block);
}

LISSOM_KERNEL void store_numbers(const Source& source, const Destination& output, std::size_t start, std::size_t count,
                                 const float* y) {
  const Members out = output_members(output.out);
  for_each_access<StridedAccess>({start, count}, [&]<class Each>(Each access) {
    access.store(out, varied(source, output, access, Each::V::load(y + (access.first - start))));
  });
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
