// Tables of every size, so that each table kernel runs.
#pragma once

#include <lissom/curve/keyframes.hpp>

#include "support/samples.hpp"

namespace lissom::test {

inline constexpr std::size_t table_sizes[] = {1, 2, 3, 4, 5, 8, 9, 16, 17, 32, 33, 64, 200};

/// Keys from time 0 to 1 with random values and slopes, all of which are floats.
inline std::vector<Key> random_keys(std::size_t pieces, bool even, Segment segment) {
  const Floats values = drawn(pieces + 1, 2);
  const Floats slopes = drawn(pieces + 1, 3, -2, 2);
  const Floats jitter = drawn(pieces + 1, 4, 0, 0.7);
  std::vector<Key> keys;
  for (std::size_t i = 0; i <= pieces; ++i) {
    const float place = static_cast<float>(i) + (even || i == 0 || i == pieces ? 0 : jitter[i]);
    keys.push_back({place / static_cast<float>(pieces), values[i], segment, slopes[i], slopes[i]});
  }
  return keys;
}

} // namespace lissom::test
