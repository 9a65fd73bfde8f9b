// Which SIMD level this translation unit is compiled for. The library sets LISSOM_LEVEL for each build of its
// kernels; elsewhere it follows the compiler's flags.
#pragma once

#include <lissom/core/config.hpp>

#define LISSOM_SCALAR 0
#define LISSOM_SSE2 1
#define LISSOM_AVX2 2
#define LISSOM_AVX512 3
#define LISSOM_NEON 4

// MSVC's /arch:AVX2 and /arch:AVX512 allow FMA, and define no macro for it.
#ifndef LISSOM_LEVEL
#if defined(__AVX512BW__) && defined(__AVX512DQ__) && defined(__AVX512CD__) && (defined(__FMA__) || LISSOM_MSVC)
#define LISSOM_LEVEL LISSOM_AVX512
#elif defined(__AVX2__) && (defined(__FMA__) || LISSOM_MSVC)
#define LISSOM_LEVEL LISSOM_AVX2
#elif defined(__x86_64__) || defined(_M_X64)
#define LISSOM_LEVEL LISSOM_SSE2
#elif defined(__aarch64__) || defined(_M_ARM64)
#define LISSOM_LEVEL LISSOM_NEON
#else
#define LISSOM_LEVEL LISSOM_SCALAR
#endif
#endif

// Each level has its own namespace, so that the linker never swaps one level's code for another's.
#if LISSOM_LEVEL == LISSOM_AVX512
#define LISSOM_LEVEL_NAME avx512
#elif LISSOM_LEVEL == LISSOM_AVX2
#define LISSOM_LEVEL_NAME avx2
#elif LISSOM_LEVEL == LISSOM_SSE2
#define LISSOM_LEVEL_NAME sse2
#elif LISSOM_LEVEL == LISSOM_NEON
#define LISSOM_LEVEL_NAME neon
#else
#define LISSOM_LEVEL_NAME scalar
#endif
