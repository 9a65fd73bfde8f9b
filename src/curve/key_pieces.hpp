// Turns keys into the polynomial pieces of a table.
#pragma once

#include <lissom/curve/keyframes.hpp>

#include <vector>

namespace lissom::detail {

/// Counts the evaluations of curves that fitting takes.
struct Work {
  std::size_t limit = ~std::size_t{0};
  std::size_t done = 0;

  [[nodiscard]] bool is_spent() const { return done > limit; }
};

/// For keys that have been checked. An Error names the key at fault.
Result<std::vector<Piece>> pieces_between(std::span<const Key> keys, Work& work);

/// What Keyframes::from does, within a limit of work.
Result<SharedTable> tabulate_keys(std::span<const Key> keys, Wrap before, Wrap after, Work& work);

} // namespace lissom::detail
