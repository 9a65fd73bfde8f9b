// How a loop reaches the caller's numbers, or colors of four bytes, with no copy in between. An access stands for the
// elements that one turn of the loop works on.
#pragma once

#include "batch/kernels/stages.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {

LISSOM_INLINE char* stepped(char* place, std::size_t bytes) {
  reg::advance(place, bytes);
  return place;
}

/// Where an operand's elements lie. One value for all has no stride. A loop can keep this in registers.
struct Members {
  char* first;
  std::size_t stride;

  [[nodiscard]] LISSOM_INLINE char* at(std::size_t index) const { return stepped(first, index * stride); }
  [[nodiscard]] LISSOM_INLINE Members from(std::size_t index) const { return {first + index * stride, stride}; }
  [[nodiscard]] LISSOM_INLINE float* floats() const { return reinterpret_cast<float*>(first); }
  [[nodiscard]] LISSOM_INLINE bool is_array() const { return stride == sizeof(float); }
  [[nodiscard]] LISSOM_INLINE bool is_followed_by(Members next) const {
    return stride == next.stride && first + sizeof(float) == next.first;
  }
};

LISSOM_INLINE Members members_at(const void* first, std::size_t stride) {
  return {static_cast<char*>(const_cast<void*>(first)), stride}; // NOLINT(*-const-cast): only outputs are written
}
LISSOM_INLINE Members array_members(const float* array) { return members_at(array, sizeof(float)); }
LISSOM_INLINE Members output_members(const Operand& operand) { return members_at(operand.data, operand.stride); }
LISSOM_INLINE Members input_members(const Operand& operand) {
  if (operand.is_single()) [[unlikely]]
    return members_at(operand.value, 0);
  return output_members(operand);
}

template <class V> struct Two {
  V first;
  V second;
};

/// Four floats for each lane of a V; see reg::Quads.
template <class V> struct QuadsOf {
  reg::Quads at[V::registers];
};

/// For fewer than all lanes, or for vectors of fewer than four floats.
template <class V>
LISSOM_INLINE void store_some_records(const Operand& operand, std::size_t index, std::size_t count,
                                      const QuadsOf<V>& records) {
  alignas(64) float buffer[4 * V::width];
  for (std::size_t k = 0; k < V::registers; ++k) reg::store_records(buffer + 4 * k * reg::width, records.at[k]);
  copy_strided(buffer, 4 * sizeof(float), bytes_to_write(operand, index), operand.stride,
               operand.format.channels * sizeof(float), count);
}

/// For operands that are all arrays, or one value for all.
template <std::size_t Registers> struct ContiguousAccessOf {
  using V = Lanes<Registers>;
  static constexpr bool is_strided = false;

  std::size_t first;

  [[nodiscard]] LISSOM_INLINE V load(Members from) const {
    if constexpr (reg::width == 1)
      return V::load(reinterpret_cast<const float*>(from.at(first))); // With no branch, for the vectorizer.
    if (from.stride == 0) [[unlikely]]
      return *from.floats();
    return V::load(from.floats() + first);
  }
  [[nodiscard]] LISSOM_INLINE Two<V> load(Members a, Members b) const { return {load(a), load(b)}; }

  LISSOM_INLINE void store(Members to, V x) const { x.store(to.floats() + first); }
  LISSOM_INLINE void store(const Operand& operand, const QuadsOf<V>& records) const {
    auto* to = reinterpret_cast<float*>(output_members(operand).at(first));
    for (std::size_t k = 0; k < V::registers; ++k) reg::store_records(to + 4 * k * reg::width, records.at[k]);
  }
};

/// For any layout.
template <std::size_t Registers> struct StridedAccessOf {
  using V = Lanes<Registers>;
  static constexpr bool is_strided = true;

  std::size_t first;

  [[nodiscard]] LISSOM_INLINE V load(Members from) const {
    if (reg::width > 1 && from.stride == 0) [[unlikely]]
      return *from.floats();
    if (reg::width > 1 && from.is_array()) return V::load(from.floats() + first);
    const char* place = from.at(first);
    V x;
    for (reg::Floats& members : x.at) members = reg::load_members(place, from.stride);
    return x;
  }
  [[nodiscard]] LISSOM_INLINE Two<V> load(Members a, Members b) const {
    if (reg::width == 1 || !a.is_followed_by(b)) return {load(a), load(b)};
    Two<V> both;
    const char* place = a.at(first);
    for (std::size_t k = 0; k < V::registers; ++k)
      reg::load_neighbors(place, a.stride, both.first.at[k], both.second.at[k]);
    return both;
  }

  LISSOM_INLINE void store(Members to, V x) const {
    if (reg::width > 1 && to.is_array()) return x.store(to.floats() + first);
    char* place = to.at(first);
    for (const reg::Floats& members : x.at) reg::store_members(place, to.stride, members);
  }

  /// To two neighboring members.
  LISSOM_INLINE void store(Members to, V a, V b) const {
    char* place = to.at(first);
    for (std::size_t k = 0; k < V::registers; ++k) reg::store_neighbors(place, to.stride, a.at[k], b.at[k]);
  }

  LISSOM_INLINE void store(const Operand& operand, const QuadsOf<V>& records) const {
    if (operand.format.channels < 4) return store_some_records(operand, first, V::width, records);
    const Members to = output_members(operand);
    char* place = to.at(first);
    for (const reg::Quads& each : records.at) reg::store_records(place, to.stride, each);
  }
};

using ContiguousAccess = ContiguousAccessOf<short_unroll>;
/// More than sixteen structs at a time would leave their cache lines too little time to arrive.
using StridedAccess = StridedAccessOf<math::lesser<std::size_t>(16 / reg::width, short_unroll)>;

/// One register of the last few elements of a block that `Access` runs.
template <class Access> struct LastAccess {
  using V = Lanes<1>;

  std::size_t first;
  std::size_t count; // From here to the block's end.

  [[nodiscard]] LISSOM_INLINE V load(Members from) const {
    if (from.stride == 0) [[unlikely]]
      return *from.floats();
    if constexpr (Access::is_strided)
      return V::make([&](std::size_t) { return reg::load_last_members(from.at(first), from.stride, count); });
    return TailVector{first, count}.load(from.floats());
  }
  [[nodiscard]] LISSOM_INLINE Two<V> load(Members a, Members b) const { return {load(a), load(b)}; }

  LISSOM_INLINE void store(Members to, V x) const {
    if constexpr (Access::is_strided)
      reg::store_last_members(to.at(first), to.stride, count, x.at[0]);
    else
      TailVector{first, count}.store(to.floats(), x);
  }
  LISSOM_INLINE void store(const Operand& operand, const QuadsOf<V>& records) const {
    store_some_records(operand, first, math::lesser(count, reg::width), records);
  }
};

/// The elements at the end of a block that do not fill an Access.
template <class Access> LISSOM_INLINE Block rest_of(Block block) {
  const std::size_t count = block.count % Access::V::width;
  return {block.start + block.count - count, count};
}

/// Leaves out that rest.
template <class Access, class Body> LISSOM_INLINE void for_each_whole(Block block, const Body& body) {
  const std::size_t end = rest_of<Access>(block).start;
  for (std::size_t first = block.start; first != end; first += Access::V::width) body(Access{first});
}

template <class Access, class Body> LISSOM_INLINE void for_each_last(Block rest, const Body& body) {
  const std::size_t end = rest.start + rest.count;
  if constexpr (Access::V::width > 1)
    for (std::size_t first = rest.start; first < end; first += reg::width) body(LastAccess<Access>{first, end - first});
}

template <class Access, class Body> LISSOM_INLINE void for_each_access(Block block, const Body& body) {
  for_each_whole<Access>(block, body);
  for_each_last<Access>(rest_of<Access>(block), body);
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
