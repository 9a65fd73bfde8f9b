#pragma once

#include <lissom/core/config.hpp>

namespace lissom {

/// What every second play of a loop does.
enum class Loop : unsigned char {
  restart, // Jumps back and plays again.
  rewind,  // Time runs backward, so an ease-in comes back as an ease-out.
  replay,  // The ends swap, and the curve plays forward again.
};

#ifndef forever
/// A name for the -1 of `loops(-1)`. Qt has a macro of this name, so Lissom itself never uses it.
inline constexpr int forever = -1;
#endif

} // namespace lissom
