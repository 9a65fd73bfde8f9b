#include "batch/kernels.hpp"

namespace lissom::detail {

void run_staged(const Pass& pass) {
  static constexpr void (*by_level[level_count])(const Pass&) = LISSOM_BY_LEVEL(staged_pass);
  by_level[active_level()](pass);
}

} // namespace lissom::detail
