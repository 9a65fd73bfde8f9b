// What a batch call hands to the compiled library.
#pragma once

#include <lissom/batch/times.hpp>
#include <lissom/curve/curve_ref.hpp>

namespace lissom {

/// What happens to colors on their way out: `tinted(tints)`, `premultiplied()`, or `tinted(tints).premultiplied()`.
struct Shading {
  detail::Operand tint;
  bool premultiplies;

  /// Multiplies red, green and blue by alpha, after any tint.
  [[nodiscard]] Shading premultiplied() const { return {tint, true}; }
};

/// Multiplies each channel by a color's: one Color or Rgba8, or one for each element.
template <detail::InputFor<detail::Format::float4> Tint> LISSOM_INLINE Shading tinted(const Tint& tint) {
  return {detail::operand_of<detail::Format::float4>(tint), false};
}

inline Shading premultiplied() { return {{{nullptr}, 0, detail::Operand::any_count, detail::Format::none}, true}; }

/// Two curves or two gradients, and where each element lies between them. Made by `between`.
template <class A, class B> struct Between {
  A first;
  B second;
  detail::Operand factor;
};

/// Blends two curves or two gradients by a factor for each element, such as a particle's random number: 0 is the
/// first and 1 the second. It refers to arguments that have a name, and keeps temporaries.
template <class A, class B, detail::FloatInput Factor>
LISSOM_INLINE Between<A, B> between(A&& first, B&& second, const Factor& factor) {
  return {std::forward<A>(first), std::forward<B>(second), detail::operand_of(factor)};
}

namespace detail {

/// A curve that the library has no kernel for. The caller's own loop stands in.
struct CurveLoop {
  void (*ease)(const void* curve, const float* t, float* out, std::size_t count);
  const void* curve;
};

inline constexpr std::uint32_t loop_family = table_family + 1;

enum class Blending : unsigned char {
  plain,
  stepped, // By a stepped curve; see math::mend_step.
  radians, // The floats are angles, which end unwrapped.
};

struct Job {
  const Times* times = nullptr;
  const CurveRef* curves = nullptr; // None, one, or two with a factor.
  const Table* gradients[2] = {};
  const Table* byte_table = nullptr; // Stands in for a single gradient that goes straight to bytes.
  const Operand* factor = nullptr;
  const Operand* from = nullptr; // With `to`, or neither.
  const Operand* to = nullptr;
  const Shading* shading = nullptr;
  const Operand* out = nullptr;
  Blending blending = Blending::plain;
  void (*blend_others)(const Job& job, std::size_t first, std::size_t count, const float* t) = nullptr;
};

/// Checks the lengths, and runs the job on the present SIMD level.
void run(const Job& job);

/// The shortest way to a kernel, for contiguous floats.
void ease_floats(CurveRef curve, const float* t, float* out, std::size_t count);

inline constexpr const char* unequal_lengths = "a batch's ranges have different lengths";

template <class C> void ease_one_by_one(const void* curve, const float* t, float* out, std::size_t count) {
  const C& function = *static_cast<const C*>(curve);
  if constexpr (requires { function.ease_block(t, out, count); })
    function.ease_block(t, out, count);
  else
    for (std::size_t i = 0; i < count; ++i) out[i] = evaluate(function, t[i]);
}

/// Blends a block of a job whose values have no kernel.
template <class T> void blend_one_by_one(const Job& job, std::size_t first, std::size_t count, const float* t) {
  const auto view = [](const Operand* operand) {
    return Strided{static_cast<T*>(const_cast<void*>(operand->data)), operand->stride, operand->count};
  };
  const Strided<const T> from = view(job.from);
  const Strided<const T> to = view(job.to);
  const Strided<T> out = view(job.out);
  const bool stepped = job.blending == Blending::stepped;
  for (std::size_t i = first; i < first + count; ++i)
    out[i] = stepped ? lerp_step(from[i], to[i], t[i - first]) : lerp_value(from[i], to[i], t[i - first]);
}

template <class Out> constexpr auto blend_others_for() {
  if constexpr (element_format<Out> == Format::other)
    return blend_one_by_one<ElementOf<Out>>;
  else
    return nullptr;
}

/// As with_ref, for any curve.
template <Curve C, class Use> LISSOM_INLINE void with_kernel(const C& curve, const Use& use) {
  if constexpr (CompiledCurve<C>) {
    with_ref(curve, use);
  } else if constexpr (std::is_function_v<C>) {
    with_kernel(&curve, use);
  } else {
    const CurveLoop loop{ease_one_by_one<C>, static_cast<const void*>(&curve)};
    use(CurveRef{&loop, loop_family, 0});
  }
}

} // namespace detail
} // namespace lissom
