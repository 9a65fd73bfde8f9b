// Runs up to four tracks of numbers from one table, with one search; see Bundle.
#include "batch/kernels/colors.hpp"
#include "batch/kernels/numbers.hpp"
#include "batch/kernels/records.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

/// A channel whose `out` is null is dropped.
template <class Access>
LISSOM_KERNEL void write_channels(const Table& table, const float* t, std::size_t count, const NumberSink* sinks) {
  for_each_record<Access, cubic_terms>(table, t, count, [sinks](Access access, const reg::Quads& records) {
    const reg::Quads planes = reg::transpose(records);
    LISSOM_UNROLL
    for (std::size_t k = 0; k < 4; ++k)
      if (sinks[k].out.first != nullptr) sinks[k].write(access, register_of(planes.at[k]));
  });
}

[[maybe_unused]] LISSOM_KERNEL void write_by_way_of_planes(const Pass& pass, const Bundle& bundle, std::size_t start,
                                                           std::size_t count, const float* t, float* planes) {
  for_each_block<plane_size>(count, [&](Block part) {
    read_planes(*bundle.table, t + part.start, part.count, planes);
    for (std::size_t k = 0; k < bundle.track_count; ++k) {
      const std::size_t track = bundle.tracks[k];
      if (takes_numbers(pass.outputs[track]))
        store_numbers(pass.sources[track], pass.outputs[track], start + part.start, part.count,
                      planes + k * plane_size);
    }
  });
}

} // namespace

LISSOM_KERNEL void write_bundle(const Pass& pass, const Bundle& bundle, std::size_t start, std::size_t count,
                                const float* t, float* spare) {
  if constexpr (leaves_records_to_avx2) {
    avx2::write_bundle(pass, bundle, start, count, t, spare);
  } else {
    NumberSink sinks[4] = {};
    bool are_contiguous = true;
    bool are_all_staged = true;
    for (std::size_t k = 0; k < bundle.track_count; ++k) {
      const Destination& output = pass.outputs[bundle.tracks[k]];
      if (!takes_numbers(output)) continue;
      if (!is_direct(output, count)) return write_by_way_of_planes(pass, bundle, start, count, t, spare);
      sinks[k] = NumberSink::of(&output, start, nullptr);
      are_contiguous = are_contiguous && sinks[k].out.is_array();
      are_all_staged = false;
    }
    if (are_all_staged) return;
    if (are_contiguous) return write_channels<ContiguousAccess>(*bundle.table, t, count, sinks);
    write_channels<StridedAccess>(*bundle.table, t, count, sinks);
  }
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
