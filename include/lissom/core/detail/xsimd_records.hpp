// Moving lanes to and from memory that is not an array of floats: members of structs, records of four floats, and
// bytes. Wide registers do this by their quarters or halves of 128 bits, which are called parts here.
// Include it through lanes.hpp, which picks the level.
#pragma once

#include <lissom/core/detail/xsimd_memory.hpp>
#include <lissom/core/primitives.hpp>

namespace lissom::detail::LISSOM_LEVEL_NAME::reg {

/// Steps a pointer on, and hides from the compiler where it then is. g++ would otherwise work out each lane's address
/// ahead of the loop, for every branch in it, and run out of registers.
template <class Byte> LISSOM_INLINE void advance(Byte*& place, std::size_t bytes) {
  place += bytes;
#ifdef __GNUC__
  __asm__("" : "+r"(place));
#endif
}

#if LISSOM_LEVEL == LISSOM_NEON
using Part = float32x4_t;

LISSOM_INLINE Part load_part(const void* from) {
  return vreinterpretq_f32_u8(vld1q_u8(static_cast<const std::uint8_t*>(from)));
}
LISSOM_INLINE void store_part(void* to, Part x) { vst1q_u8(static_cast<std::uint8_t*>(to), vreinterpretq_u8_f32(x)); }

LISSOM_INLINE Part load_lanes(const char* a, const char* b, const char* c, const char* d) {
  const char* const places[] = {a, b, c, d};
  return collect([&places](std::size_t lane) { return places[lane]; });
}
template <int Lane> LISSOM_INLINE void store_lane(char* to, Part x) {
  const float value = vgetq_lane_f32(x, Lane);
  std::memcpy(to, &value, sizeof value);
}

LISSOM_INLINE Part load_halves(const void* low, const void* high) {
  return vreinterpretq_f32_u8(
      vcombine_u8(vld1_u8(static_cast<const std::uint8_t*>(low)), vld1_u8(static_cast<const std::uint8_t*>(high))));
}
LISSOM_INLINE void store_halves(void* low, void* high, Part x) {
  vst1_u8(static_cast<std::uint8_t*>(low), vget_low_u8(vreinterpretq_u8_f32(x)));
  vst1_u8(static_cast<std::uint8_t*>(high), vget_high_u8(vreinterpretq_u8_f32(x)));
}

// These five work within each part.
LISSOM_INLINE Floats zip_low(Floats a, Floats b) { return vzip1q_f32(a, b); }
LISSOM_INLINE Floats zip_high(Floats a, Floats b) { return vzip2q_f32(a, b); }
LISSOM_INLINE Floats even_lanes(Floats a, Floats b) { return vuzp1q_f32(a, b); }
LISSOM_INLINE Floats odd_lanes(Floats a, Floats b) { return vuzp2q_f32(a, b); }
template <int Lane> LISSOM_INLINE Floats repeat_lane(Floats x) { return vdupq_laneq_f32(x, Lane); }
#else
using Part = __m128;

LISSOM_INLINE Part load_part(const void* from) { return _mm_loadu_ps(static_cast<const float*>(from)); }
LISSOM_INLINE void store_part(void* to, Part x) { _mm_storeu_ps(static_cast<float*>(to), x); }

LISSOM_INLINE Part load_lanes(const char* a, const char* b, const char* c, const char* d) {
  return _mm_setr_ps(load_float(a), load_float(b), load_float(c), load_float(d));
}
template <int Lane> LISSOM_INLINE void store_lane(char* to, Part x) {
#if LISSOM_LEVEL == LISSOM_SSE2
  const float value = _mm_cvtss_f32(_mm_shuffle_ps(x, x, Lane));
#else
  const int value = _mm_extract_epi32(_mm_castps_si128(x), Lane);
#endif
  std::memcpy(to, &value, sizeof value);
}

LISSOM_INLINE Part load_halves(const void* low, const void* high) {
  return _mm_loadh_pi(_mm_castsi128_ps(_mm_loadu_si64(low)), static_cast<const __m64*>(high));
}
LISSOM_INLINE void store_halves(void* low, void* high, Part x) {
  _mm_storeu_si64(low, _mm_castps_si128(x));
  _mm_storeh_pi(static_cast<__m64*>(high), x);
}

// These five work within each part.
LISSOM_INLINE Floats zip_low(Floats a, Floats b) { return LISSOM_X86(unpacklo_ps)(a, b); }
LISSOM_INLINE Floats zip_high(Floats a, Floats b) { return LISSOM_X86(unpackhi_ps)(a, b); }
LISSOM_INLINE Floats even_lanes(Floats a, Floats b) { return LISSOM_X86(shuffle_ps)(a, b, 0x88); }
LISSOM_INLINE Floats odd_lanes(Floats a, Floats b) { return LISSOM_X86(shuffle_ps)(a, b, 0xdd); }
template <int Lane> LISSOM_INLINE Floats repeat_lane(Floats x) { return LISSOM_X86(shuffle_ps)(x, x, Lane * 0x55); }
#endif

inline constexpr std::size_t part_count = width / 4;

struct Parts {
  Part at[part_count];
};

LISSOM_INLINE Floats join(const Parts& parts) {
#if LISSOM_LEVEL == LISSOM_AVX512
  return _mm512_insertf32x8(_mm512_castps256_ps512(_mm256_set_m128(parts.at[1], parts.at[0])),
                            _mm256_set_m128(parts.at[3], parts.at[2]), 1);
#elif LISSOM_LEVEL == LISSOM_AVX2
  return _mm256_set_m128(parts.at[1], parts.at[0]);
#else
  return parts.at[0];
#endif
}

LISSOM_INLINE Parts split(Floats x) {
#if LISSOM_LEVEL == LISSOM_AVX512
  return {{_mm512_castps512_ps128(x), _mm512_extractf32x4_ps(x, 1), _mm512_extractf32x4_ps(x, 2),
           _mm512_extractf32x4_ps(x, 3)}};
#elif LISSOM_LEVEL == LISSOM_AVX2
  return {{_mm256_castps256_ps128(x), _mm256_extractf128_ps(x, 1)}};
#else
  return {{x}};
#endif
}

// These move a float for each of `width` structs, and step `place` on to the next struct.

LISSOM_INLINE Floats load_members(const char*& place, std::size_t stride) {
  Parts parts;
  for (Part& part : parts.at) {
    part = load_lanes(place, place + stride, place + 2 * stride, place + 3 * stride);
    advance(place, 4 * stride);
  }
  return join(parts);
}

LISSOM_INLINE void store_members(char*& place, std::size_t stride, Floats x) {
  for (const Part part : split(x).at) {
    store_lane<0>(place, part);
    store_lane<1>(place + stride, part);
    store_lane<2>(place + 2 * stride, part);
    store_lane<3>(place + 3 * stride, part);
    advance(place, 4 * stride);
  }
}

/// Two neighboring floats take no more moves than one.
LISSOM_INLINE void load_neighbors(const char*& place, std::size_t stride, Floats& a, Floats& b) {
  Parts low;
  Parts high;
  for (std::size_t part = 0; part < part_count; ++part) {
    low.at[part] = load_halves(place, place + stride);
    high.at[part] = load_halves(place + 2 * stride, place + 3 * stride);
    advance(place, 4 * stride);
  }
  a = even_lanes(join(low), join(high));
  b = odd_lanes(join(low), join(high));
}

LISSOM_INLINE void store_neighbors(char*& place, std::size_t stride, Floats a, Floats b) {
  Parts low = split(zip_low(a, b));
  Parts high = split(zip_high(a, b));
  for (std::size_t part = 0; part < part_count; ++part) {
    store_halves(place, place + stride, low.at[part]);
    store_halves(place + 2 * stride, place + 3 * stride, high.at[part]);
    advance(place, 4 * stride);
  }
}

/// The offsets of a part's lanes among the last `count` structs. Lanes past the end take the last struct's.
struct LastOffsets {
  std::size_t at[4];

  LISSOM_INLINE LastOffsets(std::size_t part, std::size_t stride, std::size_t count) {
    for (std::size_t lane = 0; lane < 4; ++lane)
      at[lane] = math::lesser((4 * part + lane) * stride, (count - 1) * stride);
  }
};

/// From at least one struct. Lanes past the end repeat some other lane.
LISSOM_INLINE Floats load_last_members(const char* first, std::size_t stride, std::size_t count) {
  Parts parts;
  for (std::size_t part = 0; part < part_count; ++part) {
    LastOffsets offset(part, stride, count);
    const bool is_used = part == 0 || 4 * part < count;
    parts.at[part] =
        is_used ? load_lanes(first + offset.at[0], first + offset.at[1], first + offset.at[2], first + offset.at[3])
                : parts.at[0];
  }
  return join(parts);
}

LISSOM_INLINE void store_last_members(char* first, std::size_t stride, std::size_t count, Floats x) {
  Parts parts = split(x);
  for (std::size_t part = 0; part < part_count && 4 * part < count; ++part) {
    // Backward, so that the last struct's own lane comes after those past the end.
    LastOffsets offset(part, stride, count);
    store_lane<3>(first + offset.at[3], parts.at[part]);
    store_lane<2>(first + offset.at[2], parts.at[part]);
    store_lane<1>(first + offset.at[1], parts.at[part]);
    store_lane<0>(first + offset.at[0], parts.at[part]);
  }
}

/// Four floats for each lane. As planes, register k holds float k of every lane. As records, each part holds the four
/// floats of one lane: those of lane 4p + k are in part p of register k.
struct Quads {
  Floats at[4];
};

/// From planes to records, or back.
LISSOM_INLINE Quads transpose(const Quads& q) {
  const Floats a = zip_low(q.at[0], q.at[2]);
  const Floats b = zip_low(q.at[1], q.at[3]);
  const Floats c = zip_high(q.at[0], q.at[2]);
  const Floats d = zip_high(q.at[1], q.at[3]);
  return {{zip_low(a, b), zip_high(a, b), zip_low(c, d), zip_high(c, d)}};
}

/// Records in which each lane's float stands four times.
LISSOM_INLINE Quads repeat_in_records(Floats x) {
  return {{repeat_lane<0>(x), repeat_lane<1>(x), repeat_lane<2>(x), repeat_lane<3>(x)}};
}

/// From each of `width` places, which `place(lane)` gives. This and a transpose beat four gathers.
template <class Place> LISSOM_INLINE Quads load_records(const Place& place) {
  Quads records;
  for (std::size_t k = 0; k < 4; ++k) {
    Parts parts;
    for (std::size_t part = 0; part < part_count; ++part) parts.at[part] = load_part(place(4 * part + k));
    records.at[k] = join(parts);
  }
  return records;
}

LISSOM_INLINE void store_records(char*& place, std::size_t stride, const Quads& records) {
  Parts each[] = {split(records.at[0]), split(records.at[1]), split(records.at[2]), split(records.at[3])};
  for (std::size_t part = 0; part < part_count; ++part) {
    for (std::size_t k = 0; k < 4; ++k) store_part(place + k * stride, each[k].at[part]);
    advance(place, 4 * stride);
  }
}

/// The same with no gaps between the records.
LISSOM_INLINE void store_records(float* to, const Quads& records) {
#if LISSOM_LEVEL == LISSOM_AVX512
  const __m512 a = _mm512_shuffle_f32x4(records.at[0], records.at[1], 0x44);
  const __m512 b = _mm512_shuffle_f32x4(records.at[2], records.at[3], 0x44);
  const __m512 c = _mm512_shuffle_f32x4(records.at[0], records.at[1], 0xee);
  const __m512 d = _mm512_shuffle_f32x4(records.at[2], records.at[3], 0xee);
  store(to, _mm512_shuffle_f32x4(a, b, 0x88));
  store(to + 16, _mm512_shuffle_f32x4(a, b, 0xdd));
  store(to + 32, _mm512_shuffle_f32x4(c, d, 0x88));
  store(to + 48, _mm512_shuffle_f32x4(c, d, 0xdd));
#else
  auto* place = reinterpret_cast<char*>(to);
  store_records(place, 4 * sizeof(float), records);
#endif
}

/// Truncates records, whose floats are under 2^31, to four bytes for each lane. It saturates, and NaN is 0.
LISSOM_INLINE Floats pack_records(const Quads& records) {
#if LISSOM_LEVEL == LISSOM_NEON
  const auto half = [&](int k) { return vqmovn_u32(vcvtq_u32_f32(records.at[k])); };
  return vreinterpretq_f32_u8(
      vcombine_u8(vqmovn_u16(vcombine_u16(half(0), half(1))), vqmovn_u16(vcombine_u16(half(2), half(3)))));
#else
  // NaN converts to the least integer.
  const auto whole = [&](int k) { return to_ints(records.at[k]); };
  return as_floats(LISSOM_X86(packus_epi16)(LISSOM_X86(packs_epi32)(whole(0), whole(1)),
                                            LISSOM_X86(packs_epi32)(whole(2), whole(3))));
#endif
}

#if LISSOM_LEVEL == LISSOM_SSE2
/// Byte k of each lane becomes the one that byte k of `order` names.
LISSOM_INLINE Floats reorder_bytes(Floats x, std::uint32_t order) {
  Ints moved(0);
  for (int place = 0; place < 32; place += 8)
    moved |= ((as_ints(x) >> static_cast<int>(8 * (order >> place & 3))) & Ints(255)) << place;
  return as_floats(moved);
}

/// As pack_records, for planes.
LISSOM_INLINE Floats pack_planes(const Quads& planes) { return pack_records(transpose(planes)); }
#else
/// Byte k of each part becomes the one that byte k of `from` names.
LISSOM_INLINE Floats shuffle_bytes(Floats x, Ints from) {
#if LISSOM_LEVEL == LISSOM_NEON
  return vreinterpretq_f32_u8(vqtbl1q_u8(vreinterpretq_u8_f32(x), vreinterpretq_u8_s32(from)));
#else
  return as_floats(LISSOM_X86(shuffle_epi8)(as_ints(x), from));
#endif
}

/// The same four numbers in each part.
template <std::int32_t... Four> LISSOM_INLINE Ints in_each_part() {
  static constexpr std::int32_t lanes[16] = {Four..., Four..., Four..., Four...};
  return Ints::load_unaligned(lanes);
}

/// Byte k of each lane becomes the one that byte k of `order` names.
LISSOM_INLINE Floats reorder_bytes(Floats x, std::uint32_t order) {
  return shuffle_bytes(x,
                       Ints(static_cast<std::int32_t>(order)) + in_each_part<0, 0x04040404, 0x08080808, 0x0c0c0c0c>());
}

/// As pack_records, for planes. Bytes are quicker to transpose than floats.
LISSOM_INLINE Floats pack_planes(const Quads& planes) {
  return shuffle_bytes(pack_records(planes), in_each_part<0x0c080400, 0x0d090501, 0x0e0a0602, 0x0f0b0703>());
}
#endif

} // namespace lissom::detail::LISSOM_LEVEL_NAME::reg
