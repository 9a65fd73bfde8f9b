// The curve stage: a kernel for each family and mirror.
#include "batch/kernels/stages.hpp"
#include "curve/visit.hpp"
#include "curve/wide_time.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

template <class C> constexpr FamilyKernels tuning = families.kernels[Families::index_of<C>];

template <class C, Mirror Kind>
LISSOM_KERNEL void ease_family(CurveRef ref, const float* t, float* out, std::size_t count) {
  constexpr std::size_t unroll = unroll_by(Kind == Mirror::in_out ? tuning<C>.unroll_in_out : tuning<C>.unroll);
  const C curve = object_as<C>(ref.object); // Stores to `out` cannot change a copy, so it stays in registers.
  for_each_vector<unroll>(count, [&](auto vector) { vector.store(out, mirrored<Kind>(curve, vector.load(t))); });
}

void ease_loop(CurveRef ref, const float* t, float* out, std::size_t count) {
  const auto* loop = static_cast<const CurveLoop*>(ref.object);
  loop->ease(loop->curve, t, out, count);
}

template <class C, Mirror Kind> constexpr EaseKernel kernel_for() {
  // OutIn is rare enough that only the wide levels spend code on it.
  constexpr bool is_rare = Kind == Mirror::out_in && LISSOM_LEVEL <= LISSOM_SSE2;
  if constexpr (Kind != Mirror::none && (is_rare || !tuning<C>.has_mirror_kernels))
    return ease_nested;
  else
    return ease_family<C, Kind>;
}

template <class... C> constexpr EaseKernels list_kernels(const FamilyList<C...>& /*list*/) {
  return {{{kernel_for<C, Mirror::none>(), kernel_for<C, Mirror::out>(), kernel_for<C, Mirror::in_out>(),
            kernel_for<C, Mirror::out_in>()}...,
           {ease_table, ease_nested, ease_nested, ease_nested},
           {ease_loop}}};
}

constexpr EaseKernels ease_kernels = list_kernels(families);

/// Keyframes wrap a time in double before it is rounded. Those that lie far from 0 cannot do with a float at all.
LISSOM_KERNEL void ease_at_wide_times(CurveRef keyframes, const Times& times, std::size_t start, std::size_t count,
                                      float* out) {
  for_each_block<wide_block_size>(count, [&](Block part) {
    double wide[wide_block_size];
    find_wide_times(times, start + part.start, part.count, wide);
    float* y = out + part.start;
    if (narrow_key_times(*keyframes.bare_table(), wide, y, part.count))
      ease_table(keyframes, y, y, part.count);
    else
      ease_keys_in_double(*keyframes.bare_table(), wide, y, part.count);
  });
}

} // namespace

constinit const CurveKernels curve_kernels = {SimdLevel::LISSOM_LEVEL_NAME, &ease_kernels, ease_nested,
                                              ease_at_wide_times};

LISSOM_KERNEL void fold_block(Mirror mirror, const float* t, float* folded, std::size_t count) {
  visit_mirror(mirror, [&](auto kind) {
    for_each_vector<short_unroll>(count,
                                  [&](auto vector) { fold<kind()>(vector.load(t)).store(folded + vector.index); });
  });
}

LISSOM_KERNEL void unfold_block(Mirror mirror, const float* t, const float* y, float* out, std::size_t count) {
  visit_mirror(mirror, [&](auto kind) {
    for_each_vector<short_unroll>(count, [&]<class Vector>(Vector vector) {
      vector.store(out, unfold<kind()>(vector.load(t), Vector::V::load(y + vector.index)));
    });
  });
}

/// Runs a curve's outermost mirror as stages around the rest of it.
LISSOM_KERNEL void ease_nested(CurveRef curve, const float* t, float* out, std::size_t count) {
  for_each_block<half_block_size>(count, [&](Block block) {
    alignas(64) float y[half_block_size];
    fold_block(curve.outermost(), t + block.start, y, block.count);
    curve_kernels.ease_with(curve.unmirrored(), y, y, block.padded());
    unfold_block(curve.outermost(), t + block.start, y, out + block.start, block.count);
  });
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
