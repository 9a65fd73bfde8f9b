// An effect, a block at a time: t is found once, and each track writes its output while the block is in the cache.
// One loop for all tracks is slower on long arrays, where each vector then runs from its division to its last store
// before the next one starts.
#include "batch/kernels/life.hpp"
#include "batch/kernels/pieces.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

/// `t` is scratch, and is in [0, 1], padding and all. `scale` may be null.
template <int Depth>
LISSOM_KERNEL void write_numbers(const Table& shared, const float* t, const float* scale, float* out,
                                 std::size_t count) {
  const Table table = shared; // Stores to `out` cannot change a copy.
  const auto with_terms = [&](int terms) {
    for_each_vector<short_unroll>(count, [&]<class Vector>(Vector vector) {
      using V = typename Vector::V;
      const V time = V::load(t + vector.index);
      const V inside = sum_curve<Depth>(table, terms, search<Depth>(table, time));
      const V y = math::select(time < V(1), inside, V(table.last));
      vector.store(out, scale != nullptr ? y * vector.load(scale) : y);
    });
  };
  if (Depth <= 4 && table.terms == 4)
    with_terms(4);
  else
    with_terms(table.terms);
}

using NumberKernel = void (*)(const Table&, const float*, const float*, float*, std::size_t);

constexpr NumberKernel number_kernels[deep + 1] = {write_numbers<0>,   write_numbers<1>, write_numbers<2>,
                                                   write_numbers<3>,   write_numbers<4>, write_numbers<5>,
                                                   write_numbers<deep>};

/// Colors in floats, and bytes from a gradient too bright for a table of them. Only these need the planes' stack.
LISSOM_KERNEL void write_wide_colors(const Table& table, const float* t, const Operand& out, std::size_t start,
                                     std::size_t count, float* scratch) {
  Scratch<4> planes;
  sample_planes(table, t, planes, count);
  store_colors(planes, out, {start, count}, 1, scratch);
}

LISSOM_INLINE void find_times(const Times& times, Block block, float* t, float* scratch) {
  if (times.kind == Times::Kind::age) {
    const float* age = read(times.first, block, t);
    const float* life = read(times.second, block, scratch);
    return for_each_vector<short_unroll>(block.count, [&](auto vector) {
      time_of_life<Times::Kind::age>(vector.load(age), vector.load(life)).store(t + vector.index);
    });
  }
  const bool is_plain = times.kind == Times::Kind::plain;
  if (!is_plain) compute_times(times, block.start, block.count, t);
  const float* unclamped = is_plain ? read(times.first, block, t) : t;
  for_each_vector<short_unroll>(block.count,
                                [&](auto vector) { math::clamp_unit(vector.load(unclamped)).store(t + vector.index); });
}

LISSOM_INLINE void write_track(const CompiledTrack& track, const EffectOutput& output, Block block, const float* t,
                               float* scratch) {
  const Table& table = *track.values.get();
  if (output.out.format == Format::float1) {
    const float* scale = output.is_scaled ? read(output.scale, block, scratch) : nullptr;
    write(output.out, block, scratch, 1,
          [&](float* out) { number_kernels[math::lesser(table.depth, deep)](table, t, scale, out, block.count); });
  } else if (const Table* bytes = track.bytes.get(); bytes != nullptr && output.out.format == Format::rgba8) {
    write(output.out, block, scratch, 1, [&](float* out) { sample_bytes(*bytes, t, out, block.count); });
  } else {
    write_wide_colors(table, t, output.out, block.start, block.count, scratch);
  }
}

/// Structs are taken fewer at a time, so that the next ones can be on their way from memory meanwhile.
constexpr std::size_t struct_block = 64;
constexpr std::size_t least_struct = 64;

LISSOM_INLINE void prefetch(const Operand& operand, std::size_t start, std::size_t end) {
  for (std::size_t i = start; i < end; ++i) reg::prefetch(address_of(operand, i));
}

} // namespace

LISSOM_KERNEL void effect_job(const EffectJob& job) {
  Scratch t;
  Scratch scratch;
  const Operand& first = job.outputs->out;
  const bool in_structs = first.stride >= least_struct;
  const std::size_t step = in_structs ? struct_block : block_size;
  for (std::size_t start = 0; start < first.count; start += step) {
    const Block block{start, math::lesser(first.count - start, step)};
    find_times(*job.times, block, t, scratch);
    if (in_structs) prefetch(first, start + step, math::lesser(start + 2 * step, first.count));
    for (std::size_t i = 0; i < job.track_count; ++i) write_track(job.tracks[i], job.outputs[i], block, t, scratch);
  }
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
