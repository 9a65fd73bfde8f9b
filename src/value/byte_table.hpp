#pragma once

#include <lissom/curve/detail/shared_table.hpp>

#include <vector>

namespace lissom::detail {

/// The same colors, scaled so that truncation makes them bytes. There is none if they are too bright for that.
/// The last of the pieces has no width, and is the color at 1.
SharedTable byte_table_of(const Table& layout, std::vector<Piece> pieces);

} // namespace lissom::detail
