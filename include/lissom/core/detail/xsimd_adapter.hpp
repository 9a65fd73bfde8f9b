// Arithmetic on one SIMD register, over xsimd 8.1 to 14. The xsimd_ files are the only ones with raw
// intrinsics: they stand in where some version of xsimd has no such operation, or one that differs between processors.
// Include it through lanes.hpp, which picks the level.
#pragma once

#include <lissom/core/config.hpp>
#include <lissom/core/detail/level.hpp>

#include <xsimd/xsimd.hpp>

#include <cstddef>
#include <cstdint>

namespace lissom::detail::LISSOM_LEVEL_NAME::reg {

#if LISSOM_LEVEL == LISSOM_AVX512
using Arch = xsimd::avx512bw;
#define LISSOM_X86(operation) _mm512_##operation
#elif LISSOM_LEVEL == LISSOM_AVX2
#if LISSOM_MSVC
using Arch = xsimd::avx2; // xsimd's fma3 needs __FMA__, which MSVC lacks. The fused operations below need neither.
#else
using Arch = xsimd::fma3<xsimd::avx2>;
#endif
#define LISSOM_X86(operation) _mm256_##operation
#elif LISSOM_LEVEL == LISSOM_SSE2
using Arch = xsimd::sse2;
#define LISSOM_X86(operation) _mm_##operation
#else
using Arch = xsimd::neon64;
#endif

using Floats = xsimd::batch<float, Arch>;
using Ints = xsimd::batch<std::int32_t, Arch>;
using Mask = xsimd::batch_bool<float, Arch>;

inline constexpr std::size_t width = Floats::size;

#if XSIMD_VERSION_MAJOR < 11
LISSOM_INLINE Ints as_ints(Floats x) { return xsimd::bitwise_cast<Ints>(x); }
LISSOM_INLINE Floats as_floats(Ints x) { return xsimd::bitwise_cast<Floats>(x); }
#else
LISSOM_INLINE Ints as_ints(Floats x) { return xsimd::bitwise_cast<std::int32_t>(x); }
LISSOM_INLINE Floats as_floats(Ints x) { return xsimd::bitwise_cast<float>(x); }
#endif

LISSOM_INLINE Floats load(const float* from) { return Floats::load_unaligned(from); }
LISSOM_INLINE void store(float* to, Floats x) { x.store_unaligned(to); }
LISSOM_INLINE Ints to_ints(Floats x) { return xsimd::to_int(x); }
LISSOM_INLINE Floats to_floats(Ints x) { return xsimd::to_float(x); }
LISSOM_INLINE Floats select(Mask mask, Floats yes, Floats no) { return xsimd::select(mask, yes, no); }
LISSOM_INLINE Mask both(Mask a, Mask b) { return a & b; }
LISSOM_INLINE Mask either(Mask a, Mask b) { return a | b; }
LISSOM_INLINE Mask opposite(Mask mask) { return ~mask; }
LISSOM_INLINE bool any(Mask mask) { return xsimd::any(mask); }
LISSOM_INLINE bool any_equal(Ints a, Ints b) { return xsimd::any(a == b); }

#if LISSOM_LEVEL == LISSOM_NEON
LISSOM_INLINE Floats lesser(Floats a, Floats b) { return select(a < b, a, b); }
LISSOM_INLINE Floats greater(Floats a, Floats b) { return select(a > b, a, b); }
LISSOM_INLINE Floats sqrt(Floats x) { return vsqrtq_f32(x); }
LISSOM_INLINE Floats divide(Floats a, Floats b) { return vdivq_f32(a, b); }
LISSOM_INLINE Floats nearest(Floats x) { return vrndnq_f32(x); }
LISSOM_INLINE Floats fused_add(Floats a, Floats b, Floats c) { return vfmaq_f32(c, a, b); }
LISSOM_INLINE Floats fused_subtract(Floats a, Floats b, Floats c) { return vfmsq_f32(c, a, b); }
LISSOM_INLINE Ints mask_bits(Mask mask) {
  const uint32x4_t bits = mask; // MSVC's vreinterpret may be a macro, which converts nothing.
  return vreinterpretq_s32_u32(bits);
}
#else
LISSOM_INLINE Floats lesser(Floats a, Floats b) { return LISSOM_X86(min_ps)(a, b); }
LISSOM_INLINE Floats greater(Floats a, Floats b) { return LISSOM_X86(max_ps)(a, b); }
LISSOM_INLINE Floats sqrt(Floats x) { return xsimd::sqrt(x); }
LISSOM_INLINE Floats divide(Floats a, Floats b) { return a / b; }
#endif

#if LISSOM_LEVEL == LISSOM_SSE2
LISSOM_INLINE Floats nearest(Floats x) { return to_floats(_mm_cvtps_epi32(x)); }
LISSOM_INLINE Floats fused_add(Floats a, Floats b, Floats c) { return a * b + c; }
LISSOM_INLINE Floats fused_subtract(Floats a, Floats b, Floats c) { return c - a * b; }
#elif LISSOM_LEVEL != LISSOM_NEON
LISSOM_INLINE Floats nearest(Floats x) { return xsimd::nearbyint(x); }
LISSOM_INLINE Floats fused_add(Floats a, Floats b, Floats c) { return LISSOM_X86(fmadd_ps)(a, b, c); }
LISSOM_INLINE Floats fused_subtract(Floats a, Floats b, Floats c) { return LISSOM_X86(fnmadd_ps)(a, b, c); }
#endif

#if LISSOM_LEVEL == LISSOM_AVX512
LISSOM_INLINE Floats keep_if(Mask mask, Floats x) { return _mm512_maskz_mov_ps(mask, x); }
LISSOM_INLINE Ints count_if(Mask mask, Ints n) { return _mm512_mask_sub_epi32(n, mask, n, Ints(-1)); }
#else
#if LISSOM_LEVEL != LISSOM_NEON
LISSOM_INLINE Ints mask_bits(Mask mask) { return as_ints(Floats(static_cast<Floats::register_type>(mask))); }
#endif
LISSOM_INLINE Floats keep_if(Mask mask, Floats x) { return x & as_floats(mask_bits(mask)); }
/// Adds 1 where the mask holds.
LISSOM_INLINE Ints count_if(Mask mask, Ints n) { return n - mask_bits(mask); }
#endif

#if LISSOM_LEVEL == LISSOM_AVX2 || LISSOM_LEVEL == LISSOM_AVX512
LISSOM_INLINE Floats quick_lesser(Floats a, Floats b) { return as_floats(xsimd::min(as_ints(a), as_ints(b))); }
LISSOM_INLINE Floats quick_greater(Floats a, Floats b) { return as_floats(xsimd::max(as_ints(a), as_ints(b))); }
#else
LISSOM_INLINE Floats quick_lesser(Floats a, Floats b) { return lesser(a, b); }
LISSOM_INLINE Floats quick_greater(Floats a, Floats b) { return greater(a, b); }
#endif

#if LISSOM_LEVEL == LISSOM_AVX2
LISSOM_INLINE Mask exceeds(Floats a, Floats b) {
  return _mm256_castsi256_ps(_mm256_cmpgt_epi32(as_ints(a), as_ints(b)));
}
#else
LISSOM_INLINE Mask exceeds(Floats a, Floats b) { return a > b; }
#endif

/// A number with the larger of two exponents, for numbers that have no sign. NaN has the largest.
#if LISSOM_LEVEL == LISSOM_SSE2
LISSOM_INLINE Floats larger_exponent(Floats a, Floats b) { return as_floats(_mm_max_epi16(as_ints(a), as_ints(b))); }
#else
LISSOM_INLINE Floats larger_exponent(Floats a, Floats b) { return as_floats(xsimd::max(as_ints(a), as_ints(b))); }
#endif

/// x where it is in [0, 1), and some number in that range elsewhere.
LISSOM_INLINE Floats into_unit(Floats x) {
  const Floats most(1 - 0x1p-24F);
#if LISSOM_LEVEL == LISSOM_AVX2 || LISSOM_LEVEL == LISSOM_AVX512
  return as_floats(LISSOM_X86(min_epu32)(as_ints(x), as_ints(most))); // A sign makes the bits larger.
#else
  return lesser(greater(x, Floats(0.F)), most);
#endif
}

/// Whether any of some numbers without a sign is NaN, or at least the limit.
LISSOM_INLINE bool any_from(Floats sizes, Floats limit) {
  return xsimd::any(as_ints(sizes) > as_ints(limit) - Ints(1));
}

#if LISSOM_LEVEL == LISSOM_AVX512
/// One of Newton's steps from an estimate of 14 bits, which is exact at 1.
LISSOM_INLINE Floats quick_sqrt(Floats x) {
  const Floats inverse = _mm512_maskz_rsqrt14_ps(x > Floats(0.F), x), root = x * inverse;
  return fused_add(fused_subtract(root, root, x), inverse * Floats(0.5F), root);
}
#else
LISSOM_INLINE Floats quick_sqrt(Floats x) { return sqrt(x); }
#endif

} // namespace lissom::detail::LISSOM_LEVEL_NAME::reg
