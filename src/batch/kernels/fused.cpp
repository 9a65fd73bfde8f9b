// The quick way through a pass, for outputs that go from a table straight to memory.
//
// Where a table can be picked in registers, a few registers of elements at a time go through every track, so that the
// moves to and from structs overlap the arithmetic. Other tables are read from their records, a track at a time.
#include "batch/kernels/columns.hpp"
#include "batch/kernels/life.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

using Route = Destination::Route;

template <class V> LISSOM_INLINE V in_order(V words, ChannelOrder order) {
  if (order != rgba_order) [[unlikely]]
    for (reg::Floats& each : words.at) each = reg::reorder_bytes(each, order);
  return words;
}

template <class V> struct WordSink {
  V words;

  LISSOM_INLINE void take(std::size_t k, const reg::Quads& planes) { words.at[k] = reg::pack_planes(planes); }
};

template <class V> struct RecordSink {
  QuadsOf<V> records;

  LISSOM_INLINE void take(std::size_t k, const reg::Quads& planes) { records.at[k] = reg::transpose(planes); }
};

template <class Access> LISSOM_INLINE void write_picked(const Pass& pass, const Access& access, typename Access::V t) {
  using V = typename Access::V;
  const Source* source = pass.sources;
  const Destination* const end = pass.outputs + pass.output_count;
  [[maybe_unused]] V held = 0; // An output that waits to be stored along with its neighbor.
  [[maybe_unused]] bool holds = false;
  for (const Destination* output = pass.outputs; output != end; ++output, ++source) {
    V words;
    if (output->route == Route::numbers) {
      words = varied(*output, access, numbers_at(*source->tables[0], t));
    } else if (output->route == Route::bytes) {
      WordSink<V> sink;
      planes_at(*source->bytes, t, sink);
      words = in_order(sink.words, output->out.format.order);
    } else {
      RecordSink<V> sink;
      planes_at(*source->tables[0], t, sink);
      access.store(output->out, sink.records);
      continue;
    }
    if constexpr (std::is_same_v<Access, StridedAccess>) {
      if (holds) {
        access.store(output_members(output[-1].out), held, words);
        holds = false;
        continue;
      }
      holds = output + 1 != end && output_members(output->out).is_followed_by(output_members(output[1].out)) &&
              output[1].route != Route::vectors;
      held = words;
      if (holds) continue;
    }
    access.store(output_members(output->out), words);
  }
}

/// Structs are taken fewer at a time, so that the next ones can be on their way from memory meanwhile.
constexpr std::size_t struct_block = 64;

/// The processor's own prefetching loses track of large structs.
LISSOM_INLINE void prefetch_structs(const Operand& operand, std::size_t index, std::size_t count) {
  constexpr std::size_t large_struct = 64;
  if (operand.stride < large_struct || index + struct_block + count > operand.count) return;
  for (std::size_t i = 0; i < count; ++i) reg::prefetch(address_of(operand, index + struct_block + i));
}

// In these, `given` is the t of the first element, or null if the times are simple and have yet to be found.

/// A block's t is found first, in a loop of its own. Were the tracks to wait on each division, the processor could not
/// look far enough ahead to stay busy.
template <class Access>
LISSOM_KERNEL void run_whole(const Pass& pass, std::size_t start, std::size_t count, const float* given) {
  const Block block{start, count};
  Scratch found;
  if (given == nullptr)
    for_each_whole<Access>(block,
                           [&](Access access) { time_at(*pass.times, access).store(found + (access.first - start)); });
  const float* t = given != nullptr ? given : found.at;
  for_each_whole<Access>(block, [&](Access access) {
    if constexpr (std::is_same_v<Access, StridedAccess>)
      prefetch_structs(pass.outputs->out, access.first, Access::V::width);
    write_picked(pass, access, Access::V::load(t + (access.first - start)));
  });
}

template <class Access>
LISSOM_KERNEL void run_last(const Pass& pass, std::size_t first, std::size_t count, const float* given) {
  const LastAccess<Access> access{first, count};
  write_picked(pass, access, given != nullptr ? Lanes<1>::load(given) : time_at(*pass.times, access));
}

template <class Access> LISSOM_INLINE void run_picked(const Pass& pass, Block block, const float* given) {
  if constexpr (picked_depth >= 0) {
    if (block.count >= Access::V::width) run_whole<Access>(pass, block.start, block.count, given);
    for_each_last<Access>(rest_of<Access>(block), [&](LastAccess<Access> last) {
      run_last<Access>(pass, last.first, last.count, given != nullptr ? given + (last.first - block.start) : nullptr);
    });
  }
}

template <class Access>
LISSOM_KERNEL void run_one_by_one(const Pass& pass, std::size_t start, std::size_t count, const float* given) {
  constexpr bool is_contiguous = std::is_same_v<Access, ContiguousAccess>;
  Scratch found;
  if (given == nullptr) find_simple_times(*pass.times, start, count, found);
  const float* t = given != nullptr ? given : found.at;
  if (!is_contiguous) prefetch_structs(pass.outputs->out, start, count);
  for (std::size_t i = 0; i < pass.output_count; ++i) {
    const Source& source = pass.sources[i];
    const Destination& output = pass.outputs[i];
    if (picked_depth >= 0 && depth_for(source, output) <= picked_depth)
      run_picked<Access>({pass.times, &source, &output, 1}, {start, count}, t);
    else
      write_from_records(source, output, start, count, t, is_contiguous);
  }
}

template <class Access> LISSOM_INLINE void run_block(const Pass& pass, Block block, const float* given) {
  if (picked_depth >= 0 && pass.depth <= picked_depth)
    run_picked<Access>(pass, block, given);
  else
    run_one_by_one<Access>(pass, block.start, block.count, given);
}

template <class Access, std::size_t Size> LISSOM_KERNEL void run_blocks(const Pass& pass, std::size_t head) {
  if (head > 0) run_block<Access>(pass, {0, head}, nullptr);
  for_each_block<Size>(pass.outputs->out.count - head,
                       [&](Block block) { run_block<Access>(pass, {head + block.start, block.count}, nullptr); });
}

} // namespace

LISSOM_KERNEL void contiguous_pass(const Pass& pass) {
  const Operand& first = pass.outputs->out;
  if (first.count <= block_size) return run_block<ContiguousAccess>(pass, {0, first.count}, nullptr);
  run_blocks<ContiguousAccess, block_size>(pass, floats_before_line(first.data, first.count));
}

LISSOM_KERNEL void strided_pass(const Pass& pass) {
  const std::size_t count = pass.outputs->out.count;
  if (count <= struct_block) return run_block<StridedAccess>(pass, {0, count}, nullptr);
  run_blocks<StridedAccess, struct_block>(pass, 0);
}

LISSOM_KERNEL void fused_block(const Pass& pass, std::size_t start, std::size_t count, const float* t) {
  for (std::size_t i = 0; i < pass.output_count; ++i)
    if (!pass.outputs[i].operands.are_contiguous) return run_block<StridedAccess>(pass, {start, count}, t);
  run_block<ContiguousAccess>(pass, {start, count}, t);
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
