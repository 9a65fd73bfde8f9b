#include "tween/row_kernels.hpp"

namespace lissom::detail {

const RowKernels& row_kernels_for([[maybe_unused]] const Kernels& kernels) {
#ifdef LISSOM_HAS_X86_KERNELS
  if (kernels.level == SimdLevel::sse2) return sse2::row_kernels;
  if (kernels.level == SimdLevel::avx2) return avx2::row_kernels;
  if (kernels.level == SimdLevel::avx512) return avx512::row_kernels;
#elif defined(LISSOM_HAS_NEON_KERNELS)
  if (kernels.level == SimdLevel::neon) return neon::row_kernels;
#endif
  return scalar::row_kernels;
}

} // namespace lissom::detail
