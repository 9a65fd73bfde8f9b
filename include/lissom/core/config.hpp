#pragma once

/// Inlines whatever the optimizer thinks. For small functions on a hot path.
#ifdef _MSC_VER
#define LISSOM_INLINE __forceinline
#else
#define LISSOM_INLINE [[gnu::always_inline]] inline
#endif

namespace lissom {

/// Whether every path gives the same bits. Set by the CMake option LISSOM_DETERMINISTIC.
#if defined(LISSOM_DETERMINISTIC) && LISSOM_DETERMINISTIC
inline constexpr bool deterministic = true;
#else
inline constexpr bool deterministic = false;
#endif

} // namespace lissom
