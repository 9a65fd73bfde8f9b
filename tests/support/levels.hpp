#pragma once

#include <lissom/batch/simd_level.hpp>

#include "support/traps.hpp"

#include <gtest/gtest.h>

namespace lissom::test {

/// Runs the checks once on every level that this processor has, and names the level in any failure.
template <class Checks> void on_every_level(const Checks& checks) {
  const SimdLevel original = simd_level();
  for (const SimdLevel level : simd_levels) {
    if (!set_simd_level(level)) continue;
    SCOPED_TRACE(to_string(level));
    const Traps traps(wants_traps());
    checks();
  }
  set_simd_level(original);
}

} // namespace lissom::test
