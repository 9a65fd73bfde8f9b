// The quick way through a pass, for outputs that go from a table straight to memory.
//
// Where a table can be picked in registers, a few registers of elements at a time go through every track, so that the
// moves to and from structs overlap the arithmetic. Other tables are read from their records, a track at a time.
#include "batch/kernels/columns.hpp"
#include "batch/kernels/ends.hpp"
#include "batch/kernels/life.hpp"
#include "batch/kernels/prefetch.hpp"
#include "batch/kernels/records.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

using Route = Destination::Route;

template <class V> LISSOM_INLINE V in_order(V words, ChannelOrder order) {
  if (order != rgba_order) [[unlikely]]
    for (reg::Floats& each : words.at) each = reg::reorder_bytes(each, order);
  return words;
}

/// Takes a color's planes, and makes records of them, or else bytes in each register.
template <class V> struct ColorSink {
  bool packs;
  QuadsOf<V> made;

  LISSOM_INLINE void take(std::size_t k, const reg::Quads& planes) {
    made.at[k] = packs ? in_each_plane(reg::pack_planes(planes)) : reg::transpose(planes);
  }
};

/// Whether an output and the next are neighboring members of four bytes, which can be stored together.
[[maybe_unused]] LISSOM_INLINE bool pairs_with(const Destination& output, const Destination& next) {
  return output_members(output.out).is_followed_by(output_members(next.out)) && next.route != Route::vectors;
}

template <int Most, class Access>
LISSOM_INLINE void write_picked(const Pass& pass, const Access& access, typename Access::V t) {
  using V = typename Access::V;
  const Source* source = pass.sources;
  const Destination* const end = pass.outputs + pass.output_count;
  [[maybe_unused]] const Destination* waiting = nullptr; // An output that is to be stored along with the next,
  [[maybe_unused]] V waiting_words = 0;                  // and its values.
  for (const Destination* output = pass.outputs; output != end; ++output, ++source) {
    V words;
    if (output->route == Route::numbers) {
      words = varied(*source, *output, access, numbers_at<Most>(*source->tables[0], t));
    } else {
      ColorSink<V> sink;
      sink.packs = output->route == Route::bytes;
      planes_at<Most>(sink.packs ? *source->bytes : *source->tables[0], t, sink);
      if (!sink.packs) {
        access.store(output->out, sink.made);
        continue;
      }
      for (std::size_t k = 0; k < V::registers; ++k) words.at[k] = sink.made.at[k].at[0];
      words = in_order(words, output->out.format.order);
    }
    if constexpr (requires { access.store(Members{}, words, words); }) {
      if (waiting != nullptr) {
        access.store(output_members(waiting->out), waiting_words, words);
        waiting = nullptr;
        continue;
      }
      if (output + 1 != end && pairs_with(*output, output[1])) {
        waiting = output;
        waiting_words = words;
        continue;
      }
    }
    access.store(output_members(output->out), words);
  }
}

/// Structs are taken fewer at a time, so that they are still in the cache when they are written.
constexpr std::size_t struct_block = 64;

/// The t of a block's elements, in scratch. If it is not yet known, the pass's times are simple.
struct BlockTimes {
  float* t;
  bool is_known;
};

/// Runs a block of at least one Access. If that does not divide it, the last one steps back over some elements and runs
/// them again, which is quicker than a LastAccess.
///
/// The block's t is found first, in a loop of its own. Were the tracks to wait on each division, the processor could
/// not look far enough ahead to stay busy.
template <class Access, int Most = picked_depth>
LISSOM_KERNEL void run_whole(const Pass& pass, std::size_t start, std::size_t count, BlockTimes times) {
  using V = typename Access::V;
  const auto access_at = [=](std::size_t i) { return Access{start + math::lesser(i, count - V::width)}; };
  if (!times.is_known)
    for (std::size_t i = 0; i < count; i += V::width) time_at(*pass.times, access_at(i)).store(times.t + i);
  const bool prefetches = Access::is_strided && needs_prefetch(pass);
  for (std::size_t i = 0; i < count; i += V::width) {
    if (prefetches) prefetch_after(pass, start + i, V::width);
    write_picked<Most>(pass, access_at(i), V::load(times.t + i));
  }
}

template <class Access>
LISSOM_KERNEL void run_last(const Pass& pass, std::size_t first, std::size_t count, BlockTimes times) {
  const LastAccess<Access> access{first, count};
  write_picked<picked_depth>(pass, access, times.is_known ? Lanes<1>::load(times.t) : time_at(*pass.times, access));
}

/// Whether an element can be run twice.
[[maybe_unused]] LISSOM_INLINE bool keeps_its_inputs(const Pass& pass) {
  for (const Destination* output = pass.outputs; output != pass.outputs + pass.output_count; ++output) {
    const void* out = output->out.data;
    if (output->steps.has_scale && output->scale.data == out) return false;
    if (output->steps.has_ends && (output->from.data == out || output->to.data == out)) return false;
  }
  return true;
}

template <class Access> LISSOM_INLINE void run_picked(const Pass& pass, Block block, BlockTimes times) {
  if constexpr (picked_depth >= 0) {
    const Block rest = rest_of<Access>(block);
    const std::size_t whole = block.count - rest.count;
    if (rest.count == 0 || (whole > 0 && !times.is_known && keeps_its_inputs(pass)))
      return run_whole<Access>(pass, block.start, block.count, times);
    if (whole > 0) run_whole<Access>(pass, block.start, whole, times);
    for_each_last<Access>(rest, [&](LastAccess<Access> last) {
      run_last<Access>(pass, last.first, last.count, {times.t + (last.first - block.start), times.is_known});
    });
  }
}

/// For record_block_size elements at most.
template <class Access>
LISSOM_KERNEL void run_one_by_one(const Pass& pass, std::size_t start, std::size_t count, BlockTimes times) {
  if (!times.is_known) find_simple_times(*pass.times, start, count, times.t);
  const bool prefetches = Access::is_strided && needs_prefetch(pass);
  for (std::size_t i = 0; i < pass.output_count; ++i) {
    if (prefetches) { // A share for each track, because the processor can wait on only so many lines.
      const std::size_t share = (count + pass.output_count - 1) / pass.output_count;
      prefetch_after(pass, start + i * share, share);
    }
    const Source& source = pass.sources[i];
    const Destination& output = pass.outputs[i];
    if (picked_depth >= 0 && depth_for(source, output) <= picked_depth)
      run_picked<Access>({pass.times, &source, &output, 1}, {start, count}, {times.t, true});
    else if (output.route == Route::numbers)
      write_numbers(source, output, start, count, times.t);
    else if (output.route == Route::vectors)
      write_vectors(source, output, start, count, times.t);
    else if (source.palette.colors != nullptr)
      write_from_palette(source, output, start, count, times.t);
    else
      write_bytes(source, output, start, count, times.t);
  }
}

template <class Access> LISSOM_INLINE void run_block(const Pass& pass, Block block, BlockTimes times) {
  if (picked_depth >= 0 && pass.depth <= picked_depth) return run_picked<Access>(pass, block, times);
  const std::size_t step = Access::is_strided && needs_prefetch(pass) ? record_block_size / 2 : record_block_size;
  for (std::size_t done = 0; done < block.count; done += step) {
    const std::size_t count = math::lesser(block.count - done, step);
    run_one_by_one<Access>(pass, block.start + done, count, {times.t + done, times.is_known});
  }
}

/// Long passes over small tables gain from twice as many lanes at a time, where there are registers for them.
template <class Access> constexpr bool has_long_form = Access::is_strided ? reg::width == 16 : reg::width >= 8;
template <class Access>
using LongAccess = std::conditional_t<Access::is_strided, StridedAccessOf<2>, ContiguousAccessOf<4>>;

template <class Access> LISSOM_KERNEL void run_blocks(const Pass& pass, float* t) {
  const Operand& first = pass.outputs->out;
  const std::size_t step = Access::is_strided ? struct_block : block_size;
  std::size_t start = first.stride == sizeof(float) ? floats_before_line(first.data, first.count) : 0;
  if (start > 0) run_block<Access>(pass, {0, start}, {t, false});
  if constexpr (has_long_form<Access>)
    if (pass.depth <= least_picked_depth && first.stride < large_struct)
      for (; start + step <= first.count; start += step)
        run_whole<LongAccess<Access>, least_picked_depth>(pass, start, step, {t, false});
  for (; start < first.count; start += step)
    run_block<Access>(pass, {start, math::lesser(first.count - start, step)}, {t, false});
}

/// A small emitter skips the loop over blocks.
template <class Access> LISSOM_INLINE void run_pass(const Pass& pass) {
  Scratch t;
  const std::size_t count = pass.outputs->out.count;
  if (count <= struct_block)
    run_block<Access>(pass, {0, count}, {t, false});
  else
    run_blocks<Access>(pass, t);
}

} // namespace

LISSOM_KERNEL void contiguous_pass(const Pass& pass) { run_pass<ContiguousAccess>(pass); }

LISSOM_KERNEL void strided_pass(const Pass& pass) { run_pass<StridedAccess>(pass); }

LISSOM_KERNEL void fused_block(const Pass& pass, std::size_t start, std::size_t count, float* t) {
  for (std::size_t i = 0; i < pass.output_count; ++i)
    if (!pass.outputs[i].operands.are_contiguous) return run_block<StridedAccess>(pass, {start, count}, {t, true});
  run_block<ContiguousAccess>(pass, {start, count}, {t, true});
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
