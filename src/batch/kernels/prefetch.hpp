// Asking ahead for large structs, of which the processor's own prefetching loses track.
#pragma once

#include "batch/kernels/stages.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {

/// In bytes.
inline constexpr std::size_t large_struct = 64;

/// The processor can wait on only so many lines, so blocks are short while it does.
LISSOM_INLINE std::size_t prefetch_block_for(std::size_t stride) { return stride < large_struct ? 64 : 16; }

/// Structs that fit the caches need none. Nor do small ones on a narrow level, which is slow enough for the processor.
LISSOM_INLINE bool needs_prefetch(const Pass& pass) {
  constexpr std::size_t cache_bytes = 16 << 20;
  constexpr std::size_t least_stride = reg::width > 4 ? large_struct / 2 : large_struct;
  const Operand& structs = pass.outputs->out;
  return structs.stride >= least_stride && structs.stride * structs.count > cache_bytes;
}

/// Asks for some structs, if there are so many. Their members may lie on two lines, and the clock and the
/// last output are the best guess at both.
LISSOM_INLINE void prefetch_structs(const Pass& pass, std::size_t index, std::size_t count) {
  const Operand& last = pass.outputs[pass.output_count - 1].out;
  const Operand& first = pass.times->first.stride >= last.stride ? pass.times->first : pass.outputs->out;
  if (index + count > last.count) return;
  const std::size_t step = last.stride <= large_struct / 2 ? 2 : 1;
  for (std::size_t i = index; i < index + count; i += step) {
    LISSOM_PREFETCH(address_of(first, i));
    LISSOM_PREFETCH(address_of(last, i));
  }
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
