// How a curve crosses from a template into the compiled library.
#pragma once

#include <lissom/curve/detail/family_list.hpp>
#include <lissom/curve/detail/table.hpp>

#include <cstdint>

namespace lissom::detail {

inline constexpr std::uint32_t table_family = Families::size;
inline constexpr int most_mirrors = 16;

/// Points at an object of one of the Families, or at a Table.
struct CurveRef {
  const void* object;
  std::uint32_t family;
  std::uint32_t mirrors; // One Mirror to each two bits, with the innermost lowest.

  [[nodiscard]] LISSOM_INLINE constexpr int mirror_count() const {
    return (static_cast<int>(std::bit_width(mirrors)) + 1) / 2;
  }
  [[nodiscard]] LISSOM_INLINE constexpr bool has_nested_mirrors() const { return mirrors > 3; }
  [[nodiscard]] LISSOM_INLINE constexpr Mirror innermost() const { return static_cast<Mirror>(mirrors & 3); }
  [[nodiscard]] LISSOM_INLINE constexpr Mirror outermost() const {
    return static_cast<Mirror>(mirrors >> outermost_shift());
  }

  /// Null unless it is a table under no mirror.
  [[nodiscard]] LISSOM_INLINE const Table* bare_table() const {
    return family == table_family && mirrors == 0 ? static_cast<const Table*>(object) : nullptr;
  }

  /// Without the outermost mirror.
  [[nodiscard]] LISSOM_INLINE constexpr CurveRef unmirrored() const {
    return {object, family, mirrors & ~(3U << outermost_shift())};
  }

  [[nodiscard]] LISSOM_INLINE constexpr CurveRef mirrored(Mirror kind) const {
    const auto digit = static_cast<std::uint32_t>(kind);
    if (mirrors == 0) return {object, family, digit};
    // A curve that is turned over on every click must not run out of room.
    if (mirror_count() == most_mirrors && kind == Mirror::out && outermost() == Mirror::out) return unmirrored();
    if (!require(mirror_count() < most_mirrors, "a curve cannot have more than 16 mirrors")) return *this;
    return {object, family, mirrors | digit << (2 * mirror_count())};
  }

private:
  [[nodiscard]] LISSOM_INLINE constexpr int outermost_shift() const { return 2 * math::greater(mirror_count() - 1, 0); }
};

/// Whether the two give the same curve, wherever they lie in memory.
bool same_curve(CurveRef a, CurveRef b);

/// A Lut or Keyframes. A Gradient has a table too, but it is no curve.
template <class C> concept TableCurve = Shaped<C> && requires(const C& curve) { curve.table(); };

/// An AnyCurve.
template <class C> concept ErasedCurve = requires(const C& curve) { curve.ref().mirrors; };

template <class C>
inline constexpr bool is_compiled = Families::index_of<C> != table_family || TableCurve<C> || ErasedCurve<C>;
template <class C> inline constexpr bool is_compiled<Out<C>> = is_compiled<C>;
template <class C> inline constexpr bool is_compiled<InOut<C>> = is_compiled<C>;
template <class C> inline constexpr bool is_compiled<OutIn<C>> = is_compiled<C>;

/// Calls `use` with a CurveRef that is valid for that call.
template <class C, class Use> LISSOM_INLINE decltype(auto) with_ref(const C& curve, Use&& use) {
  if constexpr (requires { C::mirror; }) {
    return with_ref(curve.curve, [&use](CurveRef inner) { return use(inner.mirrored(C::mirror)); });
  } else if constexpr (ErasedCurve<C>) {
    return use(curve.ref());
  } else if constexpr (TableCurve<C>) {
    const Table& table = curve.table();
    return use(CurveRef{&table, table_family, 0});
  } else {
    return use(CurveRef{&curve, Families::index_of<C>, 0});
  }
}

} // namespace lissom::detail
