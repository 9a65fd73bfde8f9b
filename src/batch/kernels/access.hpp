// How a loop reaches the caller's numbers, or colors of four bytes, with no copy in between. An access stands for the
// register of elements that one turn of the loop works on.
#pragma once

#include "batch/kernels/stages.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {

using Register = Lanes<1>;

LISSOM_INLINE Register register_of(reg::Floats floats) {
  return Register::make([floats](std::size_t) { return floats; });
}

template <class V> struct Two {
  V first;
  V second;
};

/// For operands that are all arrays, or one value for all.
struct ContiguousAccess {
  std::size_t first;

  [[nodiscard]] LISSOM_INLINE Register load(Members from) const {
    if constexpr (reg::width == 1) return Register::load(from.from(first).floats()); // No branch, for the vectorizer.
    if (from.stride == 0) [[unlikely]]
      return *from.floats();
    return Register::load(from.floats() + first);
  }
  LISSOM_INLINE void store(Members to, Register x) const { x.store(to.floats() + first); }
};

/// For any layout.
struct StridedAccess {
  std::size_t first;

  [[nodiscard]] LISSOM_INLINE Register load(Members from) const {
    const char* place = from.at(first);
    return register_of(reg::load_members(place, from.stride));
  }
  /// From each member, and the one after it.
  [[nodiscard]] LISSOM_INLINE Two<Register> load_neighbors(Members from) const {
    Two<Register> both;
    const char* place = from.at(first);
    reg::load_neighbors(place, from.stride, both.first.at[0], both.second.at[0]);
    return both;
  }
  LISSOM_INLINE void store(Members to, Register x) const {
    char* place = to.at(first);
    reg::store_members(place, to.stride, x.at[0]);
  }
  LISSOM_INLINE void store_neighbors(Members to, Register first_member, Register second_member) const {
    char* place = to.at(first);
    reg::store_neighbors(place, to.stride, first_member.at[0], second_member.at[0]);
  }
};

/// For the last few elements, which do not fill a register.
struct LastAccess {
  std::size_t first;
  std::size_t count;

  [[nodiscard]] LISSOM_INLINE Register load(Members from) const {
    if (from.is_array()) return register_of(reg::load_first(from.floats() + first, count));
    return register_of(reg::load_last_members(from.at(first), from.stride, count));
  }
  LISSOM_INLINE void store(Members to, Register x) const {
    if (to.is_array())
      reg::store_first(to.floats() + first, count, x.at[0]);
    else
      reg::store_last_members(to.at(first), to.stride, count, x.at[0]);
  }
};

/// For at least a register of elements. If registers do not divide them, the last one steps back and runs some of them
/// again, which is quicker than a LastAccess. So no output may be an input.
template <class Access, class Body> LISSOM_INLINE void for_each_register(std::size_t count, const Body& body) {
  if constexpr (reg::width == 1) {
    for (std::size_t i = 0; i < count; ++i) body(Access{i});
  } else {
    const std::size_t last = count - reg::width;
    LISSOM_ASSUME(count >= reg::width);
    // In this form the compiler steps pointers on, and multiplies by no stride.
    for (std::size_t i = 0;; i = last) {
      do {
        body(Access{i});
        i += reg::width;
      } while (i <= last);
      if (i == count) break;
    }
  }
}

/// For any count. It runs each element once.
template <class Access, class Body> LISSOM_INLINE void for_each_once(std::size_t count, const Body& body) {
  const std::size_t whole = count - count % reg::width;
  for (std::size_t i = 0; i < whole; i += reg::width) body(Access{i});
  if (whole < count) body(LastAccess{whole, count - whole});
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
