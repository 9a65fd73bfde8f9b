#pragma once

#include <lissom/core/config.hpp>

namespace lissom {

/// What keyframes do outside their range of time.
enum class Wrap : unsigned char { clamp, loop, ping_pong };

} // namespace lissom
