// The quick way through a pass, for outputs that go from a table straight to memory.
//
// It takes a block at a time. One short loop finds t, and then each output gets a loop that is made for its size of
// table. That beats one loop over all outputs, which would have to make the same decisions for every register.
#include "batch/kernels/colors.hpp"
#include "batch/kernels/numbers.hpp"
#include "batch/kernels/palettes.hpp"
#include "batch/kernels/prefetch.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

using Route = Destination::Route;

LISSOM_INLINE bool is_bundled(const Source& source) { return source.bundle != nullptr && reads(*source.bundle); }

/// For a direct output that is not the last.
LISSOM_INLINE bool has_neighbor(const Source* source, const Destination* output) {
  return members_in(output[0].out).is_followed_by(members_in(output[1].out)) && !output[0].steps.has_scale &&
         output[1].route == Route::member_numbers && !is_bundled(source[1]);
}

/// Runs the first `count` outputs, but for staged ones, and calls `prepare()` before each loop. The first track of a
/// bundle runs all of them.
template <class Prepare>
LISSOM_INLINE void write_outputs(const Pass& pass, std::size_t count, Block block, const float* t, float* spare,
                                 const Prepare& prepare) {
  const Source* source = pass.sources;
  const Destination* const end = pass.outputs + count;
  for (const Destination* output = pass.outputs; output != end; ++output) {
    prepare();
    if (is_bundled(*source)) [[unlikely]] {
      if (source == pass.sources + source->bundle->tracks[0])
        write_bundle(pass, *source->bundle, block.start, block.count, t, spare);
    } else if (is_direct(*output, block.count)) [[likely]] {
      float* before = nullptr;
      if (stores_neighbors && output->route == Route::member_numbers && output + 1 != end &&
          has_neighbor(source, output)) {
        // This output's numbers wait in scratch, and the next one's kernel stores both.
        before = spare;
        read_numbers(*source->tables[0], t, block.count, before);
        ++source;
        ++output;
        prepare();
      }
      const Table& table = *source->tables[0];
      kernel_for(table, output->route)(table, t, block.start, block.count, output, before);
    } else if (output->route == Route::bytes) {
      write_bytes(*source, output->out, block.start, block.count, t, spare);
    } else if (output->route == Route::vectors) {
      write_vectors(*source->tables[0], output->out, block.start, block.count, t, spare);
    } else if (takes_numbers(*output)) {
      read_numbers(*source->tables[0], t, block.count, spare);
      store_numbers(*source, *output, block.start, block.count, spare);
    }
    ++source;
  }
}

/// Calls `body(block)` for blocks of `size`, after a first one of `head` if that is not 0.
template <class Body>
LISSOM_INLINE void for_each_block_after(std::size_t head, std::size_t size, std::size_t count, const Body& body) {
  Block block{0, head > 0 ? head : math::lesser(count, size)};
  while (block.count > 0) {
    body(block);
    block.start += block.count;
    block.count = math::lesser(count - block.start, size);
  }
}

/// Before each output, it asks for a share of the structs three blocks on.
LISSOM_KERNEL void run_with_prefetch(const Pass& pass, float* t, float* spare) {
  const Operand& first = pass.outputs->out;
  const std::size_t size = prefetch_block_for(first.stride);
  const std::size_t share = (size + pass.output_count - 1) / pass.output_count;
  for_each_block_after(0, size, first.count, [&](Block block) {
    find_simple_times(*pass.times, block.start, block.count, t);
    std::size_t asked = block.start + 3 * size;
    write_outputs(pass, pass.output_count, block, t, spare, [&] {
      prefetch_structs(pass, asked, share);
      asked += share;
    });
  });
}

constexpr std::size_t least_block = 64;

/// Large structs are taken fewer at a time, so that they are still in the first cache when they are written.
LISSOM_INLINE std::size_t block_size_for(std::size_t stride) {
  if (stride < large_struct) return block_size;
  return stride < 2 * large_struct ? half_block_size : least_block;
}

LISSOM_KERNEL void run_blocks(const Pass& pass) {
  Scratch t;
  Scratch<2> spare;
  if (needs_prefetch(pass)) return run_with_prefetch(pass, t, spare);
  const Operand& first = pass.outputs->out;
  const std::size_t head = first.stride == sizeof(float) ? floats_before_line(first.data, first.count) : 0;
  for_each_block_after(head, block_size_for(first.stride), first.count, [&](Block block) {
    find_simple_times(*pass.times, block.start, block.count, t);
    fused_block(pass, block.start, block.count, t, spare);
  });
}

} // namespace

LISSOM_KERNEL void fused_block(const Pass& pass, std::size_t start, std::size_t count, const float* t, float* spare) {
  write_outputs(pass, pass.output_count, {start, count}, t, spare, [] {});
}

LISSOM_KERNEL void fused_pass(const Pass& pass) {
  const std::size_t count = pass.outputs->out.count;
  if (count < reg::width || count > least_block) return run_blocks(pass);
  // A small emitter skips the loop over blocks.
  // A Scratch would align the stack further than a narrow level needs.
  alignas(reg::Floats) float t[least_block];
  alignas(reg::Floats) float spare[2 * block_size];
  find_simple_times(*pass.times, 0, count, t);
  // Most effects end in a color. Its entries are found first, so that they are long stored when they are read.
  const std::size_t last = pass.output_count - 1;
  const Operand& colors = pass.outputs[last].out;
  const bool ends_in_palette = pass.outputs[last].route == Route::bytes && colors.format.order == rgba_order &&
                               reads_palette(pass.sources[last]) && !pass.sources[last].palette.has_holes;
  std::uint32_t entries[least_block];
  if (ends_in_palette) find_entries(pass.sources[last].palette, t, count, entries);
  write_outputs(pass, ends_in_palette ? last : last + 1, {0, count}, t, spare, [] {});
  if (ends_in_palette) write_entries<false>(pass.sources[last], entries, t, count, members_in(colors));
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
