// Picking code by SIMD level. Each group of kernels has its own table, so a program links only those that it can reach.
#pragma once

#include <lissom/batch/simd_level.hpp>

#include <atomic>
#include <cstddef>
#include <iterator>

/// Repeats a declaration in each level's namespace.
// clang-format off
#define LISSOM_ON_EACH_LEVEL(declaration) \
  namespace scalar { declaration; } \
  namespace sse2 { declaration; } \
  namespace avx2 { declaration; } \
  namespace avx512 { declaration; } \
  namespace neon { declaration; }

/// The address of each level's `name`, in the order of SimdLevel. It is null for the levels that this build lacks.
#ifdef LISSOM_HAS_X86_KERNELS
#define LISSOM_BY_LEVEL(name) {&scalar::name, &sse2::name, &avx2::name, &avx512::name, nullptr}
#elif defined(LISSOM_HAS_NEON_KERNELS)
#define LISSOM_BY_LEVEL(name) {&scalar::name, nullptr, nullptr, nullptr, &neon::name}
#else
#define LISSOM_BY_LEVEL(name) {&scalar::name, nullptr, nullptr, nullptr, nullptr}
#endif
// clang-format on

namespace lissom::detail {

inline constexpr std::size_t level_count = std::size(simd_levels);

/// A SimdLevel, or level_count until the first use.
extern constinit std::atomic<std::size_t> chosen_level;
std::size_t choose_level();

inline std::size_t active_level() {
  const std::size_t chosen = chosen_level.load(std::memory_order_relaxed);
  return chosen != level_count ? chosen : choose_level();
}

} // namespace lissom::detail
