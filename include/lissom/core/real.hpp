#pragma once

#include <lissom/core/config.hpp>

#include <bit>
#include <cstdint>
#include <type_traits>

namespace lissom {

template <class T> concept Real = std::is_same_v<T, float> || std::is_same_v<T, double>;

namespace math {

inline constexpr double pi = 3.141592653589793;
// From its bits, because clang warns of numeric_limits::infinity under -ffast-math.
inline constexpr double infinity = std::bit_cast<double>(std::uint64_t{0x7ff} << 52);

} // namespace math

} // namespace lissom
