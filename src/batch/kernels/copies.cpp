// Copies between the caller's layout and packed scratch. They touch no byte outside an element.
#include "batch/kernels/access.hpp"

#include <cstring>

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

template <std::size_t Bytes>
LISSOM_INLINE void copy_elements(const void* from, std::size_t from_stride, void* to, std::size_t to_stride,
                                 std::size_t count) {
  const auto* source = static_cast<const char*>(from);
  auto* target = static_cast<char*>(to);
  const auto copy = [&](std::size_t k) { std::memcpy(target + k * to_stride, source + k * from_stride, Bytes); };
  for (; count > 4; count -= 4) {
    copy(0);
    copy(1);
    copy(2);
    copy(3);
    source += 4 * from_stride;
    target += 4 * to_stride;
  }
  if (count > 0) copy(0);
  if (count > 1) copy(1);
  if (count > 2) copy(2);
  if (count > 3) copy(3);
}

} // namespace

LISSOM_KERNEL void copy_strided(const void* from, std::size_t from_stride, void* to, std::size_t to_stride,
                                std::size_t bytes, std::size_t count) {
  switch (bytes) {
  case 1: return copy_elements<1>(from, from_stride, to, to_stride, count);
  case 2: return copy_elements<2>(from, from_stride, to, to_stride, count);
  case 4: return copy_elements<4>(from, from_stride, to, to_stride, count);
  case 6: return copy_elements<6>(from, from_stride, to, to_stride, count);
  case 8: return copy_elements<8>(from, from_stride, to, to_stride, count);
  case 12: return copy_elements<12>(from, from_stride, to, to_stride, count);
  default: return copy_elements<16>(from, from_stride, to, to_stride, count);
  }
}

/// It stores whole registers, so that the next loads need not wait for many small stores.
LISSOM_KERNEL void gather_words(const char* place, std::size_t stride, std::size_t count, float* scratch) {
  std::size_t index = 0;
  for (; index + reg::width <= count; index += reg::width)
    reg::store(scratch + index, reg::load_members(place, stride));
  if (index < count) reg::store(scratch + index, reg::load_last_members(place, stride, count - index));
}

LISSOM_KERNEL void store_words(const float* words, const Operand& operand, Block block) {
  const Members out = members_in(operand).from(block.start);
  const auto store = [=, order = operand.format.order](auto access) {
    const reg::Floats rgba = reg::load(words + access.first);
    access.store(out, register_of(order == rgba_order ? rgba : reg::reorder_bytes(rgba, order)));
  };
  if (out.is_array())
    for_each_once<ContiguousAccess>(block.count, store);
  else
    for_each_once<StridedAccess>(block.count, store);
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
