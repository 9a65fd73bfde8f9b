#pragma once

#include <algorithm>
#include <memory_resource>
#include <vector>

namespace lissom::detail {

/// Makes room for `count` items, in steps that keep the cost of many calls linear.
template <class T> void make_room(std::pmr::vector<T>& items, std::size_t count) {
  if (count > items.capacity()) items.reserve(std::max(count, 2 * items.capacity()));
}

} // namespace lissom::detail
