#include "tween/row_kernels.hpp"

namespace lissom::detail {

const RowKernels& row_kernels_for(const CurveKernels& kernels) {
  static constexpr const RowKernels* by_level[level_count] = LISSOM_BY_LEVEL(row_kernels);
  return *by_level[static_cast<std::size_t>(kernels.level)];
}

} // namespace lissom::detail
