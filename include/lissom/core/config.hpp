#pragma once

#include <lissom/core/detail/compiler.hpp>

namespace lissom {

/// Whether every path gives the same bits. Set by the CMake option LISSOM_DETERMINISTIC.
#if defined(LISSOM_DETERMINISTIC) && LISSOM_DETERMINISTIC
inline constexpr bool deterministic = true;
#else
inline constexpr bool deterministic = false;
#endif

} // namespace lissom
