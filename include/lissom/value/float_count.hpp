#pragma once

#include <lissom/value/detail/float_vector.hpp>

namespace lissom {

/// How many floats a type is, from 1 to 4, if it is nothing else and blends float by float; otherwise 0. Such types
/// run on SIMD kernels. Aggregates of floats are recognized, and so are classes with x, y, z and w or with r, g, b and
/// a, in either case. Specialize it for others.
template <class T> inline constexpr int float_count = detail::count_floats<T>();

} // namespace lissom
