// Which tweens a pool can keep as rows, for its SIMD kernels.
#pragma once

#include <lissom/tween/detail/erase.hpp>

namespace lissom::detail {

/// A tween on its way to a row.
struct RowStart {
  const Clock& clock;
  CurveRef curve;
  RowKind kind;
  const void* from; // Null for a tween_to.
  const void* to;
  const void* ahead; // Null unless it coasts.
  void* target;
};

/// The type of a row's value, or void if the tween needs an AnyTween.
template <class Source, class Target> struct RowValue : std::type_identity<void> {};

template <class T, CompiledCurve C, class Value>
  requires(row_kind<Value> != RowKind::none && std::is_same_v<Blended<T, Value*>, Value>)
struct RowValue<Tween<T, C>, Value*> : std::type_identity<Value> {};

template <class T, CompiledCurve C, class Value>
  requires(row_kind<Value> != RowKind::none)
struct RowValue<TweenTo<T, C>, Value*> : std::type_identity<Value> {};

template <class Source> inline constexpr bool starts_from_target = false;
template <class T, class C> inline constexpr bool starts_from_target<TweenTo<T, C>> = true;

/// Calls `start` with a RowStart that is valid for that call.
template <class Source, class Value, class Start>
LISSOM_INLINE auto with_row_start(const Source& tween, Value* target, const Start& start) {
  const auto& leg = tween.leg();
  const Value ends[] = {static_cast<Value>(leg.from), static_cast<Value>(leg.to), static_cast<Value>(leg.ahead)};
  return with_ref(leg.curve, [&](CurveRef curve) {
    return start(RowStart{tween.clock(), curve, row_kind<Value>, starts_from_target<Source> ? nullptr : ends, ends + 1,
                          leg.is_coasting() ? ends + 2 : nullptr, target});
  });
}

} // namespace lissom::detail
