// The operations of xsimd_adapter.hpp on a register of one float, for processors without a SIMD level.
#pragma once

#include <lissom/core/detail/byte_words.hpp>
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
LISSOM_INLINE bool any_equal(Ints a, Ints b) { return a == b; }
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
  return load(reinterpret_cast<const float*>(place(0)));
}
template <int Size> using Row = const float*;
template <int Size> LISSOM_INLINE Floats pick(const float* row, Ints index) { return row[index]; }

template <class Byte> LISSOM_INLINE void advance(Byte*& place, std::size_t bytes) { place += bytes; }

LISSOM_INLINE Floats load_members(const char*& place, std::size_t stride) {
  const Floats x = load(reinterpret_cast<const float*>(place));
  place += stride;
  return x;
}
LISSOM_INLINE void store_members(char*& place, std::size_t stride, Floats x) {
  store(reinterpret_cast<float*>(place), x);
  place += stride;
}
LISSOM_INLINE void load_neighbors(const char*& place, std::size_t stride, Floats& a, Floats& b) {
  b = load(reinterpret_cast<const float*>(place + sizeof(float)));
  a = load_members(place, stride);
}
LISSOM_INLINE void store_neighbors(char*& place, std::size_t stride, Floats a, Floats b) {
  store(reinterpret_cast<float*>(place + sizeof(float)), b);
  store_members(place, stride, a);
}
LISSOM_INLINE Floats load_last_members(const char* first, std::size_t stride, std::size_t /*count*/) {
  return load_members(first, stride);
}
LISSOM_INLINE void store_last_members(char* first, std::size_t stride, std::size_t /*count*/, Floats x) {
  store_members(first, stride, x);
}

// With one lane, planes and records are the same.
LISSOM_INLINE Quads transpose(const Quads& quads) { return quads; }
LISSOM_INLINE Quads repeat_in_records(Floats x) { return {{x, x, x, x}}; }

template <class Place> LISSOM_INLINE Quads load_records(const Place& place) {
  Quads record;
  std::memcpy(record.at, place(0), sizeof record.at);
  return record;
}
LISSOM_INLINE void store_records(char*& place, std::size_t stride, const Quads& record) {
  std::memcpy(place, record.at, sizeof record.at);
  place += stride;
}
LISSOM_INLINE void store_records(float* to, const Quads& record) { std::memcpy(to, record.at, sizeof record.at); }

LISSOM_INLINE Floats reorder_bytes(Floats x, std::uint32_t order) {
  return std::bit_cast<Floats>(detail::reorder_bytes(std::bit_cast<std::uint32_t>(x), order));
}

LISSOM_INLINE Floats pack_records(const Quads& record) {
  return std::bit_cast<Floats>(pack_bytes(record.at[0], record.at[1], record.at[2], record.at[3]));
}
LISSOM_INLINE Floats pack_planes(const Quads& planes) { return pack_records(planes); }

} // namespace lissom::detail::LISSOM_LEVEL_NAME::reg
