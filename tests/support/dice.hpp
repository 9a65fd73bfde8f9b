#pragma once

#include <cmath>
#include <cstdint>

namespace lissom::test {

/// Random numbers, drawn one at a time, that are the same with every standard library. Only `magnitude` uses <cmath>.
class Dice {
public:
  constexpr explicit Dice(std::uint64_t seed) : state_(seed) {}

  constexpr double between(double low, double high) {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    return low + (high - low) * static_cast<double>(state_ >> 11) * 0x1p-53;
  }
  double magnitude(double low, double high) { return std::exp(between(std::log(low), std::log(high))); }
  constexpr int below(int count) { return static_cast<int>(between(0, count)); }

private:
  std::uint64_t state_;
};

} // namespace lissom::test
