// The t of a block whose times are simple.
#include "batch/kernels/life.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

template <class Access>
LISSOM_KERNEL void find_all(Times::Kind kind, Members clocks, Members lives, std::size_t start, std::size_t count,
                            float* t) {
  const auto find_as = [=](Times::Kind of) {
    for_each_access<Access>({start, count}, [=](auto access) {
      auto both = access.load(clocks, lives);
      time_of_life(of, both.first, both.second).store(t + (access.first - start));
    });
  };
  // The compiler vectorizes the scalar level's loop only if there is no branch in it.
  if (reg::width == 1 && kind == Times::Kind::age)
    find_as(Times::Kind::age);
  else
    find_as(kind);
}

template <class Access> LISSOM_INLINE void clamp_all(Members from, Block block, float* t) {
  for_each_access<Access>(
      block, [=](auto access) { math::clamp_unit(access.load(from)).store(t + (access.first - block.start)); });
}

} // namespace

LISSOM_KERNEL void clamp_times(const float* from, std::size_t count, float* t) {
  clamp_all<ContiguousAccess>(array_members(from), {0, count}, t);
}

void find_times_of_life(Times::Kind kind, const float* clocks, const float* lives, std::size_t count, float* t) {
  find_all<ContiguousAccess>(kind, array_members(clocks), array_members(lives), 0, count, t);
}

LISSOM_KERNEL void find_simple_times(const Times& times, std::size_t start, std::size_t count, float* t) {
  const Members first = input_members(times.first);
  if (times.kind == Times::Kind::plain) {
    if (first.is_array()) return clamp_times(first.floats() + start, count, t);
    return clamp_all<StridedAccess>(first, {start, count}, t);
  }
  const Members second = input_members(times.second);
  if (times.first.is_contiguous() && times.second.is_contiguous())
    find_all<ContiguousAccess>(times.kind, first, second, start, count, t);
  else
    find_all<StridedAccess>(times.kind, first, second, start, count, t);
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
