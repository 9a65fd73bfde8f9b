#pragma once

#include <lissom/batch/detail/palette.hpp>

#include <vector>

namespace lissom::detail {

/// The entries of a Palette, from a table that byte_table_of gave. Its ends, stops and jumps stay exact.
std::vector<std::uint32_t> palette_of(const Table& bytes);

} // namespace lissom::detail
