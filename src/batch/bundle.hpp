#pragma once

#include <lissom/batch/detail/pass.hpp>
#include <lissom/curve/detail/shared_table.hpp>

#include <span>
#include <vector>

namespace lissom::detail {

struct OwnedBundle {
  SharedTable table;
  Bundle bundle;
};

/// Bundles the tracks of numbers that have the most pieces, four at a time.
std::vector<OwnedBundle> bundles_of(std::span<const Source> tracks);

} // namespace lissom::detail
