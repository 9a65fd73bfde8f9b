// What the kernels call to read keyframes at times in double.
#pragma once

#include <lissom/curve/detail/table.hpp>

namespace lissom::detail {

/// Wraps times in double, and then rounds them for the table. False, with nothing written, if the keys lie far from 0.
bool narrow_key_times(const Table& table, const double* times, float* narrowed, std::size_t count);

/// From the keys themselves, one time after another.
void ease_keys_in_double(const Table& table, const double* times, float* out, std::size_t count);

} // namespace lissom::detail
