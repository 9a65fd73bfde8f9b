// How a curve crosses from a template into the compiled library.
#pragma once

#include <lissom/curve/combinators.hpp>
#include <lissom/curve/cubic_bezier.hpp>
#include <lissom/curve/families.hpp>
#include <lissom/curve/mirror.hpp>
#include <lissom/curve/spring_curve.hpp>
#include <lissom/curve/steps.hpp>
#include <lissom/curve/table.hpp>

#include <cstdint>

namespace lissom::detail {

template <class... Types> struct TypeList {
  static constexpr std::uint32_t size = sizeof...(Types);

  /// `size` for a type that is not in the list.
  template <class T>
  static constexpr std::uint32_t index_of = [] {
    std::uint32_t index = 0;
    (void)((std::is_same_v<T, Types> || (++index, false)) || ...);
    return index;
  }();
};

/// Every formula that the library compiles. A new family gets its kernels, and a place in AnyCurve, from this list.
using Families = TypeList<Linear, Sine, Quad, Cubic, Quart, Quint, Expo, Circ, Back, Elastic, Bounce, Smoothstep,
                          Smootherstep, Power, Continuous<Expo>, Continuous<Elastic>, CubicBezier, Steps, SpringCurve>;

inline constexpr std::uint32_t table_family = Families::size;
inline constexpr int most_mirrors = 16;

/// Points at an object of one of the Families, or at a Table.
struct CurveRef {
  const void* object;
  std::uint32_t family;
  std::uint32_t mirrors; // One Mirror to each two bits, with the innermost lowest.

  [[nodiscard]] LISSOM_INLINE constexpr Mirror innermost() const { return static_cast<Mirror>(mirrors & 3); }

  /// The shift of the outermost mirror.
  [[nodiscard]] LISSOM_INLINE constexpr int top() const {
    return (static_cast<int>(std::bit_width(mirrors | 1)) - 1) & ~1;
  }
  [[nodiscard]] LISSOM_INLINE constexpr Mirror outermost() const { return static_cast<Mirror>(mirrors >> top()); }
  [[nodiscard]] LISSOM_INLINE constexpr CurveRef unmirrored() const {
    return {object, family, mirrors & ~(3U << top())};
  }

  [[nodiscard]] LISSOM_INLINE constexpr CurveRef mirrored(Mirror kind) const {
    const auto digit = static_cast<std::uint32_t>(kind);
    if (mirrors == 0) return {object, family, digit};
    // A curve that is turned over on every click must not run out of room.
    if (top() == 2 * (most_mirrors - 1) && kind == Mirror::out && outermost() == Mirror::out) return unmirrored();
    if (!require(top() < 2 * (most_mirrors - 1), "a curve cannot have more than 16 mirrors")) return *this;
    return {object, family, mirrors | digit << (top() + 2)};
  }
};

/// Whether the two give the same curve, wherever they lie in memory.
bool same_curve(CurveRef a, CurveRef b);

template <class C>
inline constexpr bool is_compiled = Families::index_of<C> != table_family || requires(const C& c) {
  c.table();
  c.shape(0.F);
} || requires(const C& c) { c.ref().mirrors; };
template <class C> inline constexpr bool is_compiled<Out<C>> = is_compiled<C>;
template <class C> inline constexpr bool is_compiled<InOut<C>> = is_compiled<C>;
template <class C> inline constexpr bool is_compiled<OutIn<C>> = is_compiled<C>;

/// Calls `use` with a CurveRef that is valid for that call.
template <class C, class Use> LISSOM_INLINE decltype(auto) with_ref(const C& curve, Use&& use) {
  if constexpr (requires { C::mirror; }) {
    return with_ref(curve.curve, [&use](CurveRef inner) { return use(inner.mirrored(C::mirror)); });
  } else if constexpr (requires { curve.ref(); }) {
    return use(curve.ref());
  } else if constexpr (requires { curve.table(); }) {
    const Table& table = curve.table();
    return use(CurveRef{&table, table_family, 0});
  } else {
    return use(CurveRef{&curve, Families::index_of<C>, 0});
  }
}

} // namespace lissom::detail

namespace lissom {

/// A curve with SIMD kernels in the library: a family, a table or an AnyCurve, under any mirrors.
/// Other curves become one through `bake`.
template <class C> concept CompiledCurve = detail::is_compiled<C>;

} // namespace lissom
