// The way into the present level's kernels for a fused Pass. That for a staged one is apart, so that they are linked
// apart.
#include "batch/kernels.hpp"

namespace lissom::detail {

void run_fused(const Pass& pass) {
  static constexpr void (*by_level[level_count])(const Pass& pass) = LISSOM_BY_LEVEL(fused_pass);
  by_level[active_level()](pass);
}

} // namespace lissom::detail
