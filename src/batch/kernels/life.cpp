// The t of a block whose times are simple: it is given, or it is how far through its life each element is.
#include "batch/kernels/access.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

using Kind = Times::Kind;
using V = Register;

/// part / whole where the mask holds, and `otherwise` elsewhere. It divides nothing that could raise a trap.
LISSOM_INLINE V quotient_or(V::Mask mask, V part, V whole, V otherwise) {
  return math::select(mask, part, otherwise) / math::select(mask, whole, V(1));
}

/// time * rate, up to 1, for numbers that are finite and not negative.
LISSOM_INLINE V product_up_to_one(V time, V rate) {
  // Two factors over 1 could overflow.
  return math::lesser(time * math::select(time > V(1), math::lesser(rate, V(1)), rate), V(1));
}

/// A clock that is NaN stands at the time of birth.
LISSOM_INLINE V time_of_life(Kind kind, V clock, V life) {
  const V most = V(math::largest_float);
  if (kind == Kind::age) {
    const V age = math::greater(clock, V(0));
    return quotient_or(age < life, age, life, V(1));
  }
  if (kind == Kind::plain) return math::clamp_unit(clock);
  if (kind == Kind::remaining) {
    const V left = math::lesser(clock, life);
    const auto alive = V(0) < left;
    return V(1) - quotient_or(alive && left < life, left, life, math::one_if<V>(alive));
  }
  const auto alive = life >= V(0) && life <= most;
  const V rate = math::keep_if(alive, life);
  if (kind == Kind::age_by_reciprocal)
    return math::select(alive, product_up_to_one(math::clamp(clock, V(0), most), rate), V(1));
  const V left = math::greater(math::lesser(clock, most), V(0));
  return math::select(alive, math::keep_if(rate > V(0), V(1) - product_up_to_one(left, rate)), V(1));
}

template <class Access>
LISSOM_INLINE void find_register(Kind kind, Members clocks, Members lives, Access access, float* t) {
  const V clock = access.load(clocks);
  time_of_life(kind, clock, kind == Kind::plain ? clock : access.load(lives)).store(t + access.first);
}

// These take at least a register of elements.

/// A loop for each kind, which the compiler can vectorize on the scalar level.
template <Kind Of> LISSOM_KERNEL void find_in_arrays(const float* clocks, Members lives, std::size_t count, float* t) {
  pad_with_zeros(t, count);
  for_each_register<ContiguousAccess>(count,
                                      [=](auto access) { find_register(Of, array_members(clocks), lives, access, t); });
}

/// For a life that lies just after its clock. Ages get a loop of their own.
template <bool IsAge> LISSOM_KERNEL void find_in_pairs(Kind kind, Members clocks, std::size_t count, float* t) {
  pad_with_zeros(t, count);
  for_each_register<StridedAccess>(count, [=](StridedAccess access) {
    Two<V> both = access.load_neighbors(clocks);
    time_of_life(IsAge ? Kind::age : kind, both.first, both.second).store(t + access.first);
  });
}

/// For any layout, and any count.
LISSOM_KERNEL void find_in_members(Kind kind, const Operand& clocks, const Operand& lives, std::size_t start,
                                   std::size_t count, float* t) {
  const Members first = input_members(clocks).from(start);
  const Members second = input_members(lives).from(start);
  if (count < reg::width) return find_register(kind, first, second, LastAccess{0, count}, t);
  pad_with_zeros(t, count);
  for_each_register<StridedAccess>(count, [=](auto access) { find_register(kind, first, second, access, t); });
}

} // namespace

LISSOM_KERNEL void find_lives(Kind kind, const Operand& clocks, const Operand& lives, std::size_t start,
                              std::size_t count, float* t) {
  using ArrayKernel = decltype(&find_in_arrays<Kind::plain>);
  static constexpr ArrayKernel by_kind[] = {find_in_arrays<Kind::plain>, find_in_arrays<Kind::age>,
                                            find_in_arrays<Kind::age_by_reciprocal>, find_in_arrays<Kind::remaining>,
                                            find_in_arrays<Kind::remaining_by_reciprocal>};
  static_assert(std::size(by_kind) == static_cast<std::size_t>(Kind::range), "the simple kinds come first");
  if (count >= reg::width) [[likely]] {
    // One value for all has no stride, so it is neither an array nor one of a pair.
    const Members first = members_in(clocks);
    if (first.is_array() && members_in(lives).is_contiguous()) [[likely]]
      return by_kind[static_cast<int>(kind)](first.floats() + start, input_members(lives).from(start), count, t);
    if (first.stride > 0 && first.is_followed_by(members_in(lives))) [[likely]] {
      if (kind == Kind::age) [[likely]]
        return find_in_pairs<true>(kind, first.from(start), count, t);
      return find_in_pairs<false>(kind, first.from(start), count, t);
    }
  }
  find_in_members(kind, clocks, lives, start, count, t);
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
