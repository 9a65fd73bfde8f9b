// How any curve becomes a CurveRef that the library can run.
#pragma once

#include <lissom/batch/detail/pass.hpp>

namespace lissom::detail {

/// A curve that the library has no kernel for. The caller's own loop stands in.
struct CurveLoop {
  void (*ease)(const void* curve, const float* t, float* out, std::size_t count);
  const void* curve;
};

/// The family of a CurveRef that points at a CurveLoop.
inline constexpr std::uint32_t loop_family = table_family + 1;

/// The shortest way to a kernel, for contiguous floats.
void ease_floats(CurveRef curve, const float* t, float* out, std::size_t count);

/// The present level's.
const CurveKernels& active_curve_kernels();

template <class C> void ease_one_by_one(const void* curve, const float* t, float* out, std::size_t count) {
  const C& function = *static_cast<const C*>(curve);
  if constexpr (requires { function.ease_block(t, out, count); })
    function.ease_block(t, out, count);
  else
    for (std::size_t i = 0; i < count; ++i) out[i] = evaluate(function, t[i]);
}

/// As with_ref, for any curve.
template <Curve C, class Use> LISSOM_INLINE void with_kernel(const C& curve, const Use& use) {
  if constexpr (is_compiled<C>) {
    with_ref(curve, use);
  } else if constexpr (std::is_function_v<C>) {
    with_kernel(&curve, use);
  } else {
    const CurveLoop loop{ease_one_by_one<C>, static_cast<const void*>(&curve)};
    use(CurveRef{&loop, loop_family, 0});
  }
}

} // namespace lissom::detail
