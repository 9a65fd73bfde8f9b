#pragma once

#include <cstddef>

namespace lissom::test {

/// How often this thread has called the global operator new.
std::size_t allocation_count();

template <class Action> std::size_t allocations_in(const Action& action) {
  const std::size_t before = allocation_count();
  action();
  return allocation_count() - before;
}

} // namespace lissom::test
