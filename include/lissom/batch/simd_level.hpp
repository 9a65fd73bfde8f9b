#pragma once

#include <lissom/core/config.hpp>

namespace lissom {

enum class SimdLevel : unsigned char { scalar, sse2, avx2, avx512, neon };

inline constexpr SimdLevel simd_levels[] = {SimdLevel::scalar, SimdLevel::sse2, SimdLevel::avx2, SimdLevel::avx512,
                                            SimdLevel::neon};

/// The level that batches run on: the best that the processor has, capped by the environment variable LISSOM_SIMD.
SimdLevel simd_level();

/// Whether this processor, and LISSOM_SIMD, allow a level.
bool is_available(SimdLevel level);

/// Switches all threads to an available level, to compare or test them. Returns false for any other.
bool set_simd_level(SimdLevel level);

/// "scalar", "sse2", "avx2", "avx512" or "neon".
const char* to_string(SimdLevel level);

} // namespace lissom
