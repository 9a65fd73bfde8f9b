// Loads, stores and shuffles of one SIMD register. Include it through lanes.hpp, which picks the level.
#pragma once

#include <lissom/core/detail/xsimd_adapter.hpp>

#include <cstring>
#include <utility>

namespace lissom::detail::LISSOM_LEVEL_NAME::reg {

/// The bytes may be of any type, and any alignment.
LISSOM_INLINE float load_float(const void* from) {
  float value = 0;
  std::memcpy(&value, from, sizeof value);
  return value;
}

// The first `count` lanes, fewer than all. No other byte is touched, and the other lanes load as 0.
#if LISSOM_LEVEL == LISSOM_AVX512
LISSOM_INLINE __mmask16 first_lanes(std::size_t count) { return static_cast<__mmask16>((1U << count) - 1); }
LISSOM_INLINE Floats load_first(const float* from, std::size_t count) {
  return _mm512_maskz_loadu_ps(first_lanes(count), from);
}
LISSOM_INLINE void store_first(float* to, std::size_t count, Floats x) {
  _mm512_mask_storeu_ps(to, first_lanes(count), x);
}
#elif LISSOM_LEVEL == LISSOM_NEON
LISSOM_INLINE Floats load_first(const float* from, std::size_t count) {
  float lanes[width] = {};
  std::memcpy(lanes, from, 4);
  if (count > 1) std::memcpy(lanes + 1, from + 1, 4);
  if (count > 2) std::memcpy(lanes + 2, from + 2, 4);
  return load(lanes);
}
LISSOM_INLINE void store_first(float* to, std::size_t count, Floats x) {
  float lanes[width];
  store(lanes, x);
  std::memcpy(to, lanes, 4);
  if (count > 1) std::memcpy(to + 1, lanes + 1, 4);
  if (count > 2) std::memcpy(to + 2, lanes + 2, 4);
}
#else
/// Stands in for _mm_loadu_si32, which fills the wrong lane in g++ 11.2 (GCC bug 99754).
LISSOM_INLINE __m128 load_one(const void* from) { return _mm_set_ss(load_float(from)); }
// AVX2's masked moves are slow on AMD, and emulators fault on the lanes that they skip.
/// The last `count % 4` floats of a tail, from where they start.
LISSOM_INLINE __m128 load_few(const float* from, std::size_t count) {
  const __m128 odd = (count & 1) != 0 ? load_one(from + (count & 2)) : _mm_setzero_ps();
  return (count & 2) != 0 ? _mm_movelh_ps(_mm_castsi128_ps(_mm_loadu_si64(from)), odd) : odd;
}
LISSOM_INLINE void store_few(float* to, std::size_t count, __m128 x) {
  if ((count & 2) != 0) {
    _mm_storeu_si64(to, _mm_castps_si128(x));
    x = _mm_movehl_ps(x, x);
  }
  if ((count & 1) != 0) _mm_storeu_si32(to + (count & 2), _mm_castps_si128(x));
}
#if LISSOM_LEVEL == LISSOM_SSE2
LISSOM_INLINE Floats load_first(const float* from, std::size_t count) { return load_few(from, count); }
LISSOM_INLINE void store_first(float* to, std::size_t count, Floats x) { store_few(to, count, x); }
#else
LISSOM_INLINE Floats load_first(const float* from, std::size_t count) {
  const __m128 few = load_few(from + (count & 4), count);
  return (count & 4) != 0 ? _mm256_set_m128(few, _mm_loadu_ps(from)) : _mm256_set_m128(_mm_setzero_ps(), few);
}
LISSOM_INLINE void store_first(float* to, std::size_t count, Floats x) {
  __m128 few = _mm256_castps256_ps128(x);
  if ((count & 4) != 0) {
    _mm_storeu_ps(to, few);
    few = _mm256_extractf128_ps(x, 1);
  }
  store_few(to + (count & 4), count, few);
}
#endif
#endif

/// `pick` is quick for rows of up to this many floats.
inline constexpr int quick_picks = LISSOM_LEVEL == LISSOM_AVX512 ? 32 : LISSOM_LEVEL == LISSOM_SSE2 ? 2 : 8;

/// A lane from each of `width` places, which `place(lane)` gives.
template <class Place> LISSOM_INLINE Floats collect(const Place& place) {
  const auto at = [&place](std::size_t lane) { return load_float(place(lane)); };
  return [&at]<std::size_t... Lane>(std::index_sequence<Lane...>) {
#if LISSOM_LEVEL == LISSOM_NEON
    // MSVC's vector types are unions, which a list of floats does not initialize.
    float32x4_t lanes = vdupq_n_f32(at(0));
    lanes = vsetq_lane_f32(at(1), lanes, 1);
    lanes = vsetq_lane_f32(at(2), lanes, 2);
    lanes = vsetq_lane_f32(at(3), lanes, 3);
    return Floats(lanes);
#elif LISSOM_LEVEL == LISSOM_AVX512
    return Floats(_mm512_set_ps(at(15), at(14), at(13), at(12), at(11), at(10), at(9), at(8), at(7), at(6), at(5),
                                at(4), at(3), at(2), at(1), at(0)));
#else
    return Floats(LISSOM_X86(setr_ps)(at(Lane)...));
#endif
  }(std::make_index_sequence<width>{});
}

/// A register of indices, spilled so that each lane can be read.
struct Indices {
  alignas(Ints) std::int32_t at[width];

  LISSOM_INLINE explicit Indices(Ints index) { index.store_aligned(at); }
};

/// A row of floats in registers, to pick from. It may read all of the row's first max(Size, width) floats.
template <int Size> class Row {
public:
  /// Whether this level has a permute for so many.
  static constexpr bool exists = Size <= (LISSOM_LEVEL == LISSOM_AVX512 ? 32
                                          : LISSOM_LEVEL == LISSOM_AVX2 ? 16
                                          : LISSOM_LEVEL == LISSOM_NEON ? 8
                                                                        : 2);

#if LISSOM_LEVEL == LISSOM_SSE2
  LISSOM_INLINE explicit Row(const float* row) : low_(row[0]), high_(row[1]) {}
#else
  LISSOM_INLINE explicit Row(const float* row)
      : low_(load_low(row)), high_(std::size_t{Size} > width ? load(row + width) : low_) {}
#endif

  /// For indices under Size.
  LISSOM_INLINE Floats operator[](Ints index) const {
#if LISSOM_LEVEL == LISSOM_AVX512
    if constexpr (Size <= 16) return _mm512_permutexvar_ps(index, low_);
    return _mm512_permutex2var_ps(low_, index, high_);
#elif LISSOM_LEVEL == LISSOM_AVX2
    if constexpr (Size <= 4) return _mm256_permutevar_ps(low_, index);
    const __m256 low = _mm256_permutevar8x32_ps(low_, index);
    if constexpr (Size <= 8) return low;
    return _mm256_blendv_ps(low, _mm256_permutevar8x32_ps(high_, index), as_floats(index << 28));
#elif LISSOM_LEVEL == LISSOM_SSE2
    return select(Mask(as_floats((index << 31) >> 31)), high_, low_);
#else
    const uint8x16_t bytes = vreinterpretq_u8_s32(index * Ints(0x04040404) + Ints(0x03020100));
    const float32x4_t low = low_;
    const float32x4_t high = high_;
    if constexpr (Size <= 4) return vreinterpretq_f32_u8(vqtbl1q_u8(vreinterpretq_u8_f32(low), bytes));
    const uint8x16x2_t both{{vreinterpretq_u8_f32(low), vreinterpretq_u8_f32(high)}};
    return vreinterpretq_f32_u8(vqtbl2q_u8(both, bytes));
#endif
  }

private:
  LISSOM_INLINE static Floats load_low(const float* row) {
#if LISSOM_LEVEL == LISSOM_AVX2
    // A permute within each half is the quicker one.
    if constexpr (Size <= 4) return _mm256_broadcast_ps(reinterpret_cast<const __m128*>(row));
#endif
    return load(row);
  }

  Floats low_;
  Floats high_;
};

/// row[index] for an index under Size. It may read as much as a Row does.
template <int Size> LISSOM_INLINE Floats pick(const float* row, Ints index) {
  if constexpr (Size == 1) return Floats(*row);
  if constexpr (Row<Size>::exists) return Row<Size>(row)[index];
  const Indices lanes(index);
  return collect([&](std::size_t lane) { return row + lanes.at[lane]; });
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME::reg
