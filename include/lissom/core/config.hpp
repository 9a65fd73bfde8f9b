#pragma once

/// Inlines whatever the optimizer thinks. For small functions on a hot path.
#ifdef _MSC_VER
#define LISSOM_INLINE __forceinline
#else
#define LISSOM_INLINE [[gnu::always_inline]] inline
#endif

/// Has the compiler check a printf format. To MinGW's g++, plain `printf` means Microsoft's, which lacks %zu.
#if defined(__MINGW32__) && !defined(__clang__)
#define LISSOM_PRINTF(format_at, first) [[gnu::format(gnu_printf, format_at, first)]]
#elif defined(__GNUC__) || defined(__clang__)
#define LISSOM_PRINTF(format_at, first) [[gnu::format(printf, format_at, first)]]
#else
#define LISSOM_PRINTF(format_at, first)
#endif

namespace lissom {

/// Whether every path gives the same bits. Set by the CMake option LISSOM_DETERMINISTIC.
#if defined(LISSOM_DETERMINISTIC) && LISSOM_DETERMINISTIC
inline constexpr bool deterministic = true;
#else
inline constexpr bool deterministic = false;
#endif

} // namespace lissom
