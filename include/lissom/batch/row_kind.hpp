#pragma once

#include <lissom/batch/operand.hpp>
#include <lissom/value/angle.hpp>

namespace lissom::detail {

/// The values that the pool's kernels can blend and deliver. All but the last match a Format.
enum class RowKind : unsigned char { none, float1, float2, float3, float4, rgba8, angle };

template <class T> inline constexpr RowKind row_kind = static_cast<RowKind>(format_of<T>);
template <> inline constexpr RowKind row_kind<double> = RowKind::none;
template <> inline constexpr RowKind row_kind<Angle> = RowKind::angle;

} // namespace lissom::detail
