#include <lissom/batch/simd_level.hpp>

#include "batch/levels.hpp"

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <initializer_list>
#include <string_view>

#if defined(LISSOM_HAS_X86_KERNELS) && defined(_MSC_VER)
#include <immintrin.h>
#include <intrin.h>
#endif

namespace lissom {
namespace {

#ifdef LISSOM_HAS_X86_KERNELS
// xsimd's own detection is wrong before version 14.1.
#ifdef _MSC_VER
struct CpuidLeaf {
  unsigned eax = 0, ebx = 0, ecx = 0;
};

CpuidLeaf cpuid(unsigned leaf) {
  int words[4] = {};
  __cpuidex(words, static_cast<int>(leaf), 0);
  return {static_cast<unsigned>(words[0]), static_cast<unsigned>(words[1]), static_cast<unsigned>(words[2])};
}

bool has_bits(unsigned long long word, std::initializer_list<int> bits) {
  return std::ranges::all_of(bits, [word](int bit) { return (word >> bit & 1) != 0; });
}

/// /arch:AVX2 also allows the scalar instructions of that generation, which a virtual machine may hide.
SimdLevel best_x86_level() {
  enum : int { fma = 12, movbe = 22, popcnt = 23, osxsave = 27, avx = 28, f16c = 29 };
  if (cpuid(0).eax < 7 || !has_bits(cpuid(1).ecx, {fma, movbe, popcnt, osxsave, avx, f16c})) return SimdLevel::sse2;

  enum : int { bmi1 = 3, avx2 = 5, bmi2 = 8, lzcnt = 5 };
  const unsigned features = cpuid(7).ebx;
  if (!has_bits(features, {bmi1, avx2, bmi2}) || !has_bits(cpuid(0x80000001).ecx, {lzcnt})) return SimdLevel::sse2;

  enum : int { xmm = 1, ymm = 2, masks = 5, zmm_low = 6, zmm_high = 7 };
  const unsigned long long saved_registers = _xgetbv(0);
  if (!has_bits(saved_registers, {xmm, ymm})) return SimdLevel::sse2;
  if (!has_bits(saved_registers, {masks, zmm_low, zmm_high})) return SimdLevel::avx2;

  enum : int { f = 16, dq = 17, adx = 19, cd = 28, bw = 30, vl = 31 };
  return has_bits(features, {f, dq, adx, cd, bw, vl}) ? SimdLevel::avx512 : SimdLevel::avx2;
}
#else
SimdLevel best_x86_level() {
  __builtin_cpu_init(); // A user's static initializer may get here first.
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma")) return SimdLevel::sse2;
  const bool avx512 = __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512cd") && __builtin_cpu_supports("avx512bw") &&
                      __builtin_cpu_supports("avx512vl");
  return avx512 ? SimdLevel::avx512 : SimdLevel::avx2;
}
#endif
#endif

/// Whether this build has the level, and this processor too.
bool can_run(SimdLevel level) {
#ifdef LISSOM_HAS_X86_KERNELS
  static const SimdLevel best = best_x86_level();
  return level <= best;
#elif defined(LISSOM_HAS_NEON_KERNELS)
  return level == SimdLevel::scalar || level == SimdLevel::neon;
#else
  return level == SimdLevel::scalar;
#endif
}

/// A cap is on the width of registers, so that one setting means something on every processor.
int rank_of(SimdLevel level) { return static_cast<int>(level == SimdLevel::neon ? SimdLevel::sse2 : level); }

int read_cap() {
  const char* setting = std::getenv("LISSOM_SIMD"); // NOLINT(concurrency-mt-unsafe): read once
  std::string_view name = setting != nullptr ? setting : "";
  constexpr std::string_view spaces = " \t\r\n";
  name.remove_prefix(std::min(name.find_first_not_of(spaces), name.size()));
  name = name.substr(0, name.find_last_not_of(spaces) + 1);
  for (const SimdLevel level : simd_levels) {
    const auto lower = [](unsigned char letter) { return std::tolower(letter); };
    if (std::ranges::equal(name, std::string_view(to_string(level)), {}, lower)) return rank_of(level);
  }
  if (!name.empty())
    std::fprintf(stderr, "lissom: ignoring LISSOM_SIMD=%.40s, which is not scalar, sse2, avx2, avx512 or neon\n",
                 setting);
  return rank_of(SimdLevel::avx512);
}

} // namespace

constinit std::atomic<std::size_t> detail::chosen_level = detail::level_count;

std::size_t detail::choose_level() {
  std::size_t best = 0;
  for (const SimdLevel level : simd_levels)
    if (is_available(level)) best = static_cast<std::size_t>(level);
  std::size_t earlier = level_count;
  return chosen_level.compare_exchange_strong(earlier, best) ? best : earlier;
}

bool is_available(SimdLevel level) {
  static const int cap = read_cap();
  return rank_of(level) <= cap && can_run(level);
}

SimdLevel simd_level() { return static_cast<SimdLevel>(detail::active_level()); }

bool set_simd_level(SimdLevel level) {
  if (!is_available(level)) return false;
  detail::chosen_level.store(static_cast<std::size_t>(level));
  return true;
}

const char* to_string(SimdLevel level) {
  constexpr const char* names[] = {"scalar", "sse2", "avx2", "avx512", "neon"};
  return names[static_cast<int>(level)];
}

} // namespace lissom
