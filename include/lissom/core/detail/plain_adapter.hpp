// The operations of xsimd_adapter.hpp on a register of one float, for processors without a SIMD level.
#pragma once

#include <lissom/core/detail/level.hpp>
#include <lissom/core/detail/primitives.hpp>

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace lissom::detail::LISSOM_LEVEL_NAME::reg {

using Floats = float;
using Ints = std::int32_t;
using Mask = bool;

inline constexpr std::size_t width = 1;
inline constexpr int quick_picks = 32;

using math::any, math::nearest, math::quick_sqrt, math::sqrt;

LISSOM_INLINE void prefetch(const void* /*line*/) {}

LISSOM_INLINE Ints as_ints(Floats x) { return std::bit_cast<Ints>(x); }
LISSOM_INLINE Floats as_floats(Ints x) { return std::bit_cast<Floats>(x); }

/// By bits. The compiler would move arithmetic into both arms of a conditional, where it could raise a trap.
LISSOM_INLINE Floats select(Mask mask, Floats yes, Floats no) {
  const Ints chosen = -static_cast<Ints>(mask);
  return as_floats((as_ints(yes) & chosen) | (as_ints(no) & ~chosen));
}
LISSOM_INLINE Floats keep_if(Mask mask, Floats x) { return as_floats(as_ints(x) & -static_cast<Ints>(mask)); }
LISSOM_INLINE Floats lesser(Floats a, Floats b) { return select(a < b, a, b); }
LISSOM_INLINE Floats greater(Floats a, Floats b) { return select(a > b, a, b); }
LISSOM_INLINE Mask exceeds(Floats a, Floats b) { return as_ints(a) > as_ints(b); }
LISSOM_INLINE Floats quick_lesser(Floats a, Floats b) { return lesser(a, b); }
LISSOM_INLINE Floats quick_greater(Floats a, Floats b) { return greater(a, b); }

LISSOM_INLINE Floats load(const float* from) {
  float x = 0;
  std::memcpy(&x, static_cast<const void*>(from), sizeof x); // It may point at Rgba8s, which have no alignment.
  return x;
}
LISSOM_INLINE void store(float* to, Floats x) { std::memcpy(static_cast<void*>(to), &x, sizeof x); }
LISSOM_INLINE Floats load_first(const float* /*from*/, std::size_t /*count*/) { return 0; }
LISSOM_INLINE void store_first(float* /*to*/, std::size_t /*count*/, Floats /*x*/) {}

LISSOM_INLINE Ints to_ints(Floats x) { return static_cast<Ints>(x); }
LISSOM_INLINE Floats to_floats(Ints x) { return static_cast<Floats>(x); }
LISSOM_INLINE Mask both(Mask a, Mask b) { return a && b; }
LISSOM_INLINE Mask either(Mask a, Mask b) { return a || b; }
LISSOM_INLINE Mask opposite(Mask mask) { return !mask; }
LISSOM_INLINE Floats divide(Floats a, Floats b) { return a / b; }
LISSOM_INLINE Floats fused_add(Floats a, Floats b, Floats c) { return a * b + c; }
LISSOM_INLINE Floats fused_subtract(Floats a, Floats b, Floats c) { return c - a * b; }
LISSOM_INLINE Ints count_if(Mask mask, Ints n) { return n + static_cast<Ints>(mask); }

struct Indices {
  std::int32_t at[width];

  LISSOM_INLINE explicit Indices(Ints index) : at{index} {}
};

struct Quads {
  Floats at[4];
};

template <class Place> LISSOM_INLINE Floats collect(const Place& place) {
  return load(static_cast<const float*>(place(0)));
}
template <int Size> LISSOM_INLINE Floats pick(const float* row, Ints index) { return row[index]; }

template <class Place> LISSOM_INLINE Quads load_quads(const Place& place) {
  return {{load(place(0)), load(place(0) + 1), load(place(0) + 2), load(place(0) + 3)}};
}
LISSOM_INLINE void store_quads(float* to, const Quads& planes) { std::memcpy(to, planes.at, sizeof planes.at); }

LISSOM_INLINE Floats pack_bytes(const Quads& channels) {
  const auto byte = [&](int k) {
    return static_cast<std::uint32_t>(math::clamp(channels.at[k], 0.F, 255.F)) << (8 * k);
  };
  return std::bit_cast<Floats>(byte(0) | byte(1) | byte(2) | byte(3));
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME::reg
