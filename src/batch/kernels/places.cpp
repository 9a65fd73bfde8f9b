// Finds each element's piece, for the loops that read records.
#include <lissom/curve/detail/cells.hpp>

#include "batch/kernels/records.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

LISSOM_KERNEL void look_up_pieces(const Table& table, const float* __restrict t, std::size_t count,
                                  Places& __restrict places) {
  const std::int32_t* cells = table.cells;
  const float* starts = table.starts;
  const auto stride = static_cast<std::uint32_t>(table.stride());
  const std::size_t padded = Block{0, count}.padded();
  for (std::size_t i = 0; i < padded; i += reg::width)
    store_offsets(places.offsets + i, reg::to_ints(reg::load(t + i) * reg::Floats(ticks_in_life)));
  for (std::size_t first = 0; first < padded; first += reg::width) {
    for (std::size_t lane = 0; lane < reg::width; ++lane) {
      const std::size_t i = first + lane;
      const std::uint32_t piece = piece_at_tick(table, cells, places.offsets[i], t[i]);
      places.offsets[i] = piece * stride;
      std::memcpy(places.starts + i, starts + piece, sizeof(float));
    }
  }
}

} // namespace

LISSOM_KERNEL void find_places(const Table& table, const float* t, std::size_t count, Places& places) {
  constexpr int linear_color_stride = 4 * least_terms(4); // Also that of numbers with more terms than a cubic.
  if (counts_pieces && table.depth <= counted_depth && table.stride() == linear_color_stride)
    return count_pieces<linear_color_stride>(table, t, count, places);
  look_up_pieces(table, t, count, places);
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
