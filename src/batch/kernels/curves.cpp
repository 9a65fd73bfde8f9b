// The curve stage: a kernel for each family and mirror.
#include "batch/kernels/stages.hpp"
#include "curve/visit.hpp"

namespace lissom::detail::LISSOM_LEVEL_NAME {
namespace {

/// These cost so much that a mirror around them is lost in it, so they take their mirrors as stages.
template <class C>
constexpr bool is_costly = std::is_same_v<C, CubicBezier> || std::is_same_v<C, SpringCurve> || std::is_same_v<C, Power>;

/// These are seldom mirrored.
template <class C>
constexpr bool is_symmetric = std::is_same_v<C, Linear> || std::is_same_v<C, Smoothstep> ||
                              std::is_same_v<C, Smootherstep> || std::is_same_v<C, Steps>;

/// As measured: a long formula gains from more registers, until they spill.
template <class C, Mirror Kind> constexpr std::size_t registers_for() {
  if (std::is_same_v<C, Back>) return Kind == Mirror::in_out ? light : heavy;
  if (std::is_same_v<C, Expo>) return Kind == Mirror::in_out ? heavy : light;
  return std::is_same_v<C, Sine> || std::is_same_v<C, Elastic> || std::is_same_v<C, Power> ||
                 std::is_same_v<C, CubicBezier>
             ? heavy
             : light;
}

template <class C, Mirror Kind>
LISSOM_KERNEL void ease_family(CurveRef ref, const float* t, float* out, std::size_t count) {
  const C curve = object_as<C>(ref.object); // Stores to `out` cannot change a copy, so its knobs stay in registers.
  sweep<registers_for<C, Kind>()>(count, [&](auto run) { run.store(out, mirrored<Kind>(curve, run.load(t))); });
}

template <class C> LISSOM_KERNEL void ease_by_knobs(const float* knobs, const float* t, float* out, std::size_t count) {
  if constexpr (requires(const C& curve) { curve.knobs(); }) {
    constexpr std::size_t knob_count = decltype(C{}.knobs())::count;
    static_assert(knob_count <= most_knobs);
    for (std::size_t index = 0; index < count; index += Lanes<2>::width) {
      const Whole<2> run{index};
      Lanes<2> own[knob_count];
      for (std::size_t k = 0; k < knob_count; ++k) own[k] = run.load(knobs + k * block_size);
      run.store(out, apply_formula<C>(math::clamp_unit(run.load(t)), own, std::make_index_sequence<knob_count>{}));
    }
  }
}

void ease_loop(CurveRef ref, const float* t, float* out, std::size_t count) {
  const auto* loop = static_cast<const CurveLoop*>(ref.object);
  loop->ease(loop->curve, t, out, count);
}

LISSOM_KERNEL void fold_block(Mirror mirror, const float* t, float* folded, std::size_t count) {
  visit_mirror(mirror, [&](auto kind) {
    sweep<light>(count, [&](auto run) { fold<kind()>(run.load(t)).store(folded + run.index); });
  });
}

LISSOM_KERNEL void unfold_block(Mirror mirror, const float* t, const float* y, float* out, std::size_t count) {
  visit_mirror(mirror, [&](auto kind) {
    sweep<light>(count,
                 [&]<class Run>(Run run) { run.store(out, unfold<kind()>(run.load(t), Run::V::load(y + run.index))); });
  });
}

/// Runs `inner` under a curve's outermost mirror, for one block.
template <class Inner>
LISSOM_INLINE void under_mirror(CurveRef curve, const float* t, float* out, std::size_t count, const Inner& inner) {
  Scratch y;
  fold_block(curve.outermost(), t, y, count);
  inner(curve.unmirrored(), y, Block{0, count}.padded());
  unfold_block(curve.outermost(), t, y, out, count);
}

template <class C, Mirror Kind> constexpr EaseKernel kernel_for() {
  // OutIn is rare enough that only the wide levels spend code on it.
  if constexpr ((Kind != Mirror::none && (is_costly<C> || is_symmetric<C>)) ||
                (Kind == Mirror::out_in && LISSOM_LEVEL <= LISSOM_SSE2))
    return ease_nested;
  else
    return ease_family<C, Kind>;
}

template <class... C> constexpr EaseKernels list_kernels(TypeList<C...> /*families*/) {
  return {{{kernel_for<C, Mirror::none>(), kernel_for<C, Mirror::out>(), kernel_for<C, Mirror::in_out>(),
            kernel_for<C, Mirror::out_in>()}...,
           {ease_table, ease_nested, ease_nested, ease_nested},
           {ease_loop}}};
}

template <class... C>
LISSOM_INLINE void ease_by_family(TypeList<C...> /*families*/, std::uint32_t family, const float* knobs, const float* t,
                                  float* out, std::size_t count) {
  static constexpr void (*by_family[])(const float*, const float*, float*, std::size_t) = {ease_by_knobs<C>...};
  by_family[family](knobs, t, out, count);
}

} // namespace

constinit const EaseKernels ease_kernels = list_kernels(Families{});

LISSOM_KERNEL void ease_nested(CurveRef curve, const float* t, float* out, std::size_t count) {
  for_each_block(count, [&](Block block) {
    under_mirror(curve, t + block.start, out + block.start, block.count,
                 [](CurveRef inner, float* y, std::size_t padded) { kernels.ease_with(inner, y, y, padded); });
  });
}

/// For at most one mirror. All arrays are scratch, and `count` is a multiple of 32.
LISSOM_KERNEL void ease_each(CurveRef curve, const float* knobs, const float* t, float* out, std::size_t count) {
  under_mirror(curve, t, out, count, [knobs](CurveRef inner, float* y, std::size_t padded) {
    ease_by_family(Families{}, inner.family, knobs, y, y, padded);
  });
}

} // namespace lissom::detail::LISSOM_LEVEL_NAME
