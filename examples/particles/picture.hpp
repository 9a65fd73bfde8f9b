#pragma once

#include "effect.hpp"

#include <ostream>

/// Draws the particles as glowing slivers, and writes them as a PNG. False if that fails.
[[nodiscard]] bool save_picture(const Particles& particles, const Looks& looks, std::ostream& file);
